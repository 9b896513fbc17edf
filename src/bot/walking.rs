//! Walking to wherever an errand is: exit by exit, and then downhill on a distance map.

use super::errands::{Errand, open_exits, reachable_areas};
use crate::assets::Id;
use crate::engine::{Actions, Cell, DistanceMap, Input, Point, Rect, Size};
use crate::game::content::Conversation;
use crate::game::overworld::Chance;
use crate::game::overworld::area::{Area, Exit, Target};
use crate::game::overworld::ground::Ground;
use crate::game::{Game, action};

/// The side of a cell of the distance map, in pixels.
const GRAIN: i32 = 2;
/// The bot stands still in an area of more pixels than this.
const LARGEST_AREA: usize = 4096 * 4096;

#[derive(Default)]
pub struct Walker {
    /// The steps to a zone, and that zone.
    map: Option<(DistanceMap, Rect)>,
}

#[derive(Clone, Copy)]
enum Stop<'a> {
    Exit(&'a Exit),
    Person(Id<Conversation>),
}

fn next_stop(game: &Game, errand: Errand) -> Option<Stop<'_>> {
    reachable_areas(game)
        .into_iter()
        .find_map(|(area, first_exit)| {
            let exit_to = |target| {
                open_exits(game, area)
                    .find(|exit| exit.to == target)
                    .map(Stop::Exit)
            };
            let last = match errand {
                Errand::Visit(home, conversation, _) => {
                    (home == area).then_some(Stop::Person(conversation))
                }
                Errand::Dungeon(_) => exit_to(Target::Dungeons),
                Errand::Mine => exit_to(Target::Mine),
                Errand::Rest => None,
            }?;
            Some(first_exit.map_or(last, Stop::Exit))
        })
}

impl Walker {
    pub fn steer(&mut self, game: &Game, id: Id<Area>, errand: Errand, last: Input) -> Actions {
        let (area, scene) = (&game.content.areas[id], &game.state.scene);
        let Some(stop) = next_stop(game, errand).filter(|_| area.pixels().area() <= LARGEST_AREA)
        else {
            return Actions::NONE;
        };
        let (zone, has_arrived) = match (stop, Chance::find(scene, area)) {
            (Stop::Exit(exit), chance) => (
                exit.zone,
                matches!(chance, Some(Chance::Leave(near)) if near.zone == exit.zone),
            ),
            (Stop::Person(wanted), chance) => {
                let people = scene
                    .entities
                    .values()
                    .filter_map(|entity| entity.talk.zip(entity.at));
                let zone = people
                    .filter(|(talk, _)| talk.conversation == wanted)
                    .map(|(talk, at)| talk.zone.shifted(at.floor()))
                    .next();
                (
                    zone.unwrap_or_default(),
                    matches!(chance, Some(Chance::Talk(_, talk)) if talk.conversation == wanted),
                )
            }
        };
        if has_arrived {
            return Actions::NONE.with_if(!last.held.has(action::CONFIRM), action::CONFIRM);
        }

        let here = cell_at(scene.player_at().floor());
        // People stroll, so a map is made again once it has led to where someone no longer is.
        self.map
            .take_if(|(map, mapped)| *mapped != zone && map.get(here) == Some(0));
        let (map, _) = self
            .map
            .get_or_insert_with(|| (flood(game, area, zone), zone));
        let around = Cell::AROUND
            .into_iter()
            .filter_map(|step| Some((map.get(here + step)?, step)));
        // Inside the zone, a nearer talker may be in the way: head for its middle.
        let inward = cell_at(zone.centre()) - here;
        let step = if map.get(here) == Some(0) {
            inward
        } else {
            around
                .min_by_key(|&(steps, _)| steps)
                .map_or(inward, |(_, step)| step)
        };
        Actions::towards(step.x, step.y)
    }
}

fn cell_at(point: Point) -> Cell {
    Cell::new(point.x / GRAIN, point.y / GRAIN)
}

/// Straight steps only, so that a diagonal one is worth two and is taken wherever it helps.
fn flood(game: &Game, area: &Area, zone: Rect) -> DistanceMap {
    let mut ground = Ground::new(&game.content);
    ground.survey_scene(&game.state.scene);
    let size = Size::new(
        area.pixels().width / GRAIN + 1,
        area.pixels().height / GRAIN + 1,
    );
    let corners = |cell: Cell| {
        [
            cell.corner(GRAIN),
            cell.corner(GRAIN).offset(GRAIN - 1, GRAIN - 1),
        ]
    };
    let is_wrong_exit = |point| {
        area.exits.iter().any(|exit| {
            exit.prompt.is_none() && exit.zone != zone && exit.zone.inset(-GRAIN).contains(point)
        })
    };
    let open = |cell| {
        corners(cell)
            .into_iter()
            .all(|point| !is_wrong_exit(point) && ground.is_clear(area, point, None))
    };
    let inside = zone
        .intersect(area.pixels().into())
        .points()
        .map(cell_at)
        .filter(|&cell| corners(cell).into_iter().all(|point| zone.contains(point)) && open(cell));
    let mut map = DistanceMap::new(size);
    map.flood(size, inside, &Cell::STRAIGHT, open);
    map
}
