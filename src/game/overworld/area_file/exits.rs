//! Exits as an area's file writes them. They are connected once every area has been read.

use serde::Deserialize;

use crate::assets::{Id, Names};
use crate::engine::{Point, Rect};
use crate::game::components::Phrase;
use crate::game::content::{Condition, Conversation};
use crate::game::overworld::area::{Area, Exit, LooseEnd, Target, is_open, points_around};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExitEntry {
    zone: Rect,
    prompt: Option<Id<Phrase>>,
    to: Link,
    #[serde(default)]
    when: Vec<Condition>,
    otherwise: Option<Id<Conversation>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Link {
    Area {
        area: Id<Area>,
        at: Point,
        back: Option<WayBack>,
    },
    /// To an area that may not exist yet. Until it does, the exit is shut.
    IfThere {
        area: String,
        /// Counted from that area's `origin`.
        at: Option<Point>,
        /// One of its `arrivals`, in place of `at`. With neither, its `arrive` is used.
        arrival: Option<String>,
    },
    Dungeons,
    Mine,
}

/// The other direction of a link: its zone is in the other area, and its arrival in this one.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct WayBack {
    zone: Rect,
    at: Point,
    prompt: Option<Id<Phrase>>,
}

impl ExitEntry {
    /// Adds each direction to the area that it leads out of.
    pub fn connect(self, here: Id<Area>, areas: &mut [Area], names: &Names) {
        let (to, there) = match self.to {
            Link::Area { area, .. } if area.is_stand_in() => return,
            Link::Area { area, at, back } => {
                if let Some(back) = back {
                    areas[area.index()].exits.push(Exit {
                        zone: back.zone,
                        prompt: back.prompt,
                        to: Target::Area(here, back.at),
                        when: Vec::new(),
                        otherwise: None,
                        written: (here, area),
                    });
                }
                (Target::Area(area, at), area)
            }
            Link::IfThere { area, at, arrival } => {
                let Some(there) = names.find::<Area>(&area) else {
                    let trouble = "is shut until there is an area of that name".to_owned();
                    return note(&mut areas[here.index()], area, trouble);
                };
                let (at, trouble) = landing(&areas[there.index()], at, arrival);
                if let Some(trouble) = trouble {
                    note(&mut areas[here.index()], area, trouble);
                }
                (Target::Area(there, at), there)
            }
            Link::Dungeons => (Target::Dungeons, here),
            Link::Mine => (Target::Mine, here),
        };
        areas[here.index()].exits.push(Exit {
            zone: self.zone,
            prompt: self.prompt,
            to,
            when: self.when,
            otherwise: self.otherwise,
            written: (here, there),
        });
    }
}

fn note(area: &mut Area, target: String, trouble: String) {
    let message = format!("the exit to {target:?} {trouble}");
    area.loose_ends.push(LooseEnd { target, message });
}

/// Where to arrive, and why if that is not what was asked for. The exit was written without a sight
/// of the area, so a place that cannot be stood on is mended and not refused.
fn landing(area: &Area, at: Option<Point>, arrival: Option<String>) -> (Point, Option<String>) {
    let wanted = match (arrival, at) {
        (Some(name), _) => match area.arrivals.get(&name) {
            Some(&at) => at,
            None => {
                return (
                    area.arrive,
                    Some(format!("finds no arrival {name:?} there")),
                );
            }
        },
        (None, Some(at)) => at + area.origin,
        (None, None) => return (area.arrive, None),
    };
    let open = points_around(wanted).find(|&at| is_open(&area.tiles, area.walkable.as_ref(), at));
    let at = open.unwrap_or(area.arrive);
    let trouble = format!(
        "arrives at ({}, {}), since ({}, {}) cannot be stood on",
        at.x, at.y, wanted.x, wanted.y
    );
    (at, (at != wanted).then_some(trouble))
}
