//! Where one can stand in an area, and how a step slides along whatever is in the way.
//!
//! Tiles, props and the walkable polygon all answer one question: is this pixel clear? A walker only
//! ever steps onto a clear pixel, so it cannot escape at a sharp corner, and can always step back.

use super::area::{Area, is_open};
use crate::engine::{Aabb, Cell, Overlaps, Point, Rect, Size, Vec2};
use crate::game::content::Content;
use crate::game::scene::Scene;

/// The part of a walker that bumps into things.
pub const FOOT_BOX: Size = Size::new(10, 6);
/// A walker slides this many pixels sideways to get past an edge.
const SLIDE_REACH: i32 = 5;

/// Scratch memory: the rectangles that props block.
pub struct Ground {
    blocks: Overlaps<Aabb>,
}

impl Ground {
    pub fn new(content: &Content) -> Ground {
        Ground {
            blocks: Overlaps::new(content.scene_capacity().into(), 32),
        }
    }

    /// Takes note of the props, each as its feet and what it blocks.
    pub fn survey(&mut self, props: impl Iterator<Item = (Vec2, Rect)>) {
        self.blocks.clear();
        for (feet, blocks) in props {
            let bounds = Aabb::from(blocks).shifted(feet);
            self.blocks.insert(bounds, bounds);
        }
    }

    /// The same, for the props that a scene has now.
    pub fn survey_scene(&mut self, scene: &Scene) {
        self.survey(
            scene
                .entities
                .values()
                .filter_map(|it| Some((it.at?, it.blocks?))),
        );
    }

    /// Whether feet can be `at`. A prop that has appeared on top of `from` lets its captive go.
    pub fn is_clear(&self, area: &Area, at: Point, from: Option<Point>) -> bool {
        let box_at = |feet: Point| Aabb::standing(feet.into(), FOOT_BOX);
        let mut clear = is_open(&area.tiles, area.walkable.as_ref(), at);
        if clear {
            self.blocks.query(box_at(at), |block| {
                clear &= from.is_some_and(|from| block.overlaps(box_at(from)))
            });
        }
        clear
    }

    /// Where one step of a pixel towards `heading` ends.
    pub fn step(&self, area: &Area, from: Point, heading: Cell) -> Point {
        let Cell { x, y } = heading;
        let clear = |dx, dy| self.is_clear(area, from.offset(dx, dy), Some(from));
        if clear(x, y) {
            return from.offset(x, y);
        }
        if x != 0 && y != 0 {
            return [(x, 0), (0, y)]
                .into_iter()
                .find(|&(dx, dy)| clear(dx, dy))
                .map_or(from, |(dx, dy)| from.offset(dx, dy));
        }
        // Head on: go sideways if the way ahead opens within reach. That follows a slanted wall, and
        // rounds the corner of a prop.
        let mut sides = [Some(-1), Some(1)];
        for reach in 1..=SLIDE_REACH {
            for open in &mut sides {
                let Some(side) = *open else { continue };
                let (dx, dy) = (y.abs() * side, x.abs() * side);
                if clear(dx * reach + x, dy * reach + y)
                    && (reach == 1 || clear(dx * reach, dy * reach))
                {
                    return if reach == 1 {
                        from.offset(dx + x, dy + y)
                    } else {
                        from.offset(dx, dy)
                    };
                }
                *open = open.filter(|_| clear(dx * reach, dy * reach));
            }
        }
        from
    }
}
