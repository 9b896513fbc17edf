//! Where one can stand in a draft: a place to start, and whether its exits and signs are in reach.

use super::draft::{Draft, Notes, bounding};
use crate::engine::{Aabb, Cell, Point, Rect};
use crate::game::overworld::area::{is_open, points_around};
use crate::game::overworld::ground::FOOT_BOX;

/// A start should have this many pixels free on every side.
const ELBOW_ROOM: i32 = 8;

struct Footing<'a> {
    draft: &'a Draft,
    blocked: Vec<Aabb>,
}

/// Moves arrivals out of walls and `props`, and returns where the player starts.
pub fn settle(draft: &mut Draft, mut props: Vec<Aabb>, notes: &mut Notes) -> Result<Point, String> {
    props.extend(draft.walls.iter().map(|&wall| Aabb::from(wall)));
    let mut arrivals = std::mem::take(&mut draft.arrivals);
    let footing = Footing {
        draft,
        blocked: props,
    };
    let start = footing.start().ok_or(format!(
        "there is nowhere to stand: the player needs {}x{} pixels of walkable ground",
        FOOT_BOX.width, FOOT_BOX.height
    ))?;
    let mut mend = |wanted: Point| {
        let at = points_around(wanted).find(|&at| footing.is_clear(at));
        let at = at.unwrap_or(start);
        if at != wanted {
            notes.add(format!(
                "moved the arrival at ({}, {}), which cannot be stood on, to ({}, {})",
                wanted.x, wanted.y, at.x, at.y
            ));
        }
        at
    };
    let arrive = draft.arrive.map_or(start, &mut mend);
    for at in arrivals.values_mut() {
        *at = mend(*at);
    }
    let exits = draft.exits.iter().map(|exit| ("exit", exit.zone));
    let signs = draft.signs.iter().map(|sign| ("sign", sign.zone));
    for (kind, zone) in exits.chain(signs) {
        if !lattice(zone.intersect(draft.pixels()), 24).any(|at| footing.is_clear(at)) {
            let Rect { x, y, .. } = zone;
            notes.add(format!(
                "the {kind} at ({x}, {y}) seems to have no ground to stand on"
            ));
        }
    }
    draft.arrivals = arrivals;
    Ok(arrive)
}

impl Footing<'_> {
    fn is_clear(&self, at: Point) -> bool {
        let feet = Aabb::standing(at.into(), FOOT_BOX);
        is_open(&self.draft.tiles, self.draft.walkable.as_ref(), at)
            && !self.blocked.iter().any(|block| block.overlaps(feet))
    }

    fn is_roomy(&self, at: Point) -> bool {
        let beside = |step: &Cell| at.offset(step.x * ELBOW_ROOM, step.y * ELBOW_ROOM);
        Cell::AROUND.iter().all(|step| self.is_clear(beside(step)))
            && !self.draft.exits.iter().any(|exit| exit.zone.contains(at))
    }

    /// Near the middle: with room to move if there is such a place, and otherwise anywhere.
    fn start(&self) -> Option<Point> {
        let Draft {
            walkable, middle, ..
        } = self.draft;
        let edges = walkable.iter().flat_map(|polygon| polygon.edges());
        let corners: Vec<Point> = edges.map(|(corner, _)| corner).collect();
        let region = bounding(corners.clone()).unwrap_or(self.draft.pixels());
        let mut places: Vec<Point> = lattice(region.intersect(self.draft.pixels()), 128).collect();
        places.extend(points_around(*middle));
        places.sort_by_key(|at| {
            i64::from(at.x - middle.x).pow(2) + i64::from(at.y - middle.y).pow(2)
        });
        // A polygon can be thin enough to slip through the lattice.
        places.extend(corners);
        let mut clear = places.into_iter().filter(|&at| self.is_clear(at));
        clear.clone().find(|&at| self.is_roomy(at)).or(clear.next())
    }
}

/// Up to `most` by `most` pixels, spread evenly over a rectangle and its edges.
fn lattice(rect: Rect, most: i32) -> impl Iterator<Item = Point> {
    let (across, down) = (rect.width.min(most), rect.height.min(most));
    let spread = |index: i32, count: i32, length: i32| index * (length - 1) / (count - 1).max(1);
    Rect::new(0, 0, across, down).points().map(move |at| {
        let (x, y) = (
            spread(at.x, across, rect.width),
            spread(at.y, down, rect.height),
        );
        rect.corner().offset(x, y)
    })
}
