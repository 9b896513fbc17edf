//! Moving a box through tiles.
//!
//! The box's leading edge is swept over the columns, then the rows, that it enters, and stops at the
//! first that blocks it. Tiles that it already lies on are never looked at, so it cannot catch on a
//! seam; no line is skipped, so it cannot pass through a wall at any speed.

use std::hint::cold_path;

use super::ruler::Ruler;
use super::{Tile, TileMap};
use crate::engine::{Aabb, Cell, Fx, Vec2};

/// What one-way tiles do to a falling box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OneWay {
    /// They carry it.
    Land,
    /// It drops through.
    Pass,
}

/// How a move went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contacts {
    /// How far the box really went.
    pub moved: Vec2,
    /// It was stopped on its way left or right.
    pub wall: bool,
    /// It was stopped on its way down.
    pub floor: bool,
    /// It was stopped on its way up.
    pub ceiling: bool,
    /// What the tiles that it entered do, however briefly it was in them.
    pub entered: Tile,
}

/// A box's extent along one axis.
#[derive(Clone, Copy)]
struct Span {
    min: Fx,
    max: Fx,
}

impl TileMap {
    /// Moves `body` by as much of `motion` as the tiles allow: sideways first, then up or down.
    #[inline]
    pub fn sweep(&self, body: Aabb, motion: Vec2, one_way: OneWay) -> Contacts {
        // The same code twice. With a constant ruler, the compiler shifts instead of multiplying.
        const USUAL: Ruler = Ruler::new(16);
        if self.tile_size() == USUAL.tile_size {
            Sweep::new(self, USUAL).run(body, motion, one_way)
        } else {
            Sweep::new(self, self.ruler).run(body, motion, one_way)
        }
    }
}

/// A move that is under way.
struct Sweep<'a> {
    map: &'a TileMap,
    ruler: Ruler,
    entered: Tile,
}

impl<'a> Sweep<'a> {
    fn new(map: &'a TileMap, ruler: Ruler) -> Self {
        let entered = Tile::EMPTY;
        Sweep {
            map,
            ruler,
            entered,
        }
    }

    #[inline(always)]
    fn run(mut self, body: Aabb, motion: Vec2, one_way: OneWay) -> Contacts {
        let xs = Span {
            min: body.min.x,
            max: body.max.x,
        };
        let ys = Span {
            min: body.min.y,
            max: body.max.y,
        };
        let x = self.slide(xs, ys, motion.x, Tile::SOLID, Cell::new);

        // Only rows that the feet newly enter are looked at, so a one-way tile carries the box only
        // if its feet were above it.
        let landing = motion.y > Fx::ZERO && one_way == OneWay::Land;
        let blocking = if landing { Tile::FLOOR } else { Tile::SOLID };
        let xs = Span {
            min: xs.min + x,
            max: xs.max + x,
        };
        let y = self.slide(ys, xs, motion.y, blocking, |row, column| {
            Cell::new(column, row)
        });

        Contacts {
            moved: Vec2::new(x, y),
            wall: x != motion.x,
            floor: y < motion.y,
            ceiling: y > motion.y,
            entered: self.entered,
        }
    }

    /// One axis of it. Returns how far the box gets. `cell` takes the line along, then across.
    #[inline(always)]
    fn slide(
        &mut self,
        along: Span,
        across: Span,
        distance: Fx,
        blocking: Tile,
        cell: impl Fn(i32, i32) -> Cell,
    ) -> Fx {
        let Sweep { map, ruler, .. } = *self;
        let forward = distance > Fx::ZERO;
        let (edge, step) = if forward {
            (along.max - Fx::UNIT, 1)
        } else {
            (along.min, -1)
        };
        let (mut line, goal) = (ruler.line_at(edge), ruler.line_at(edge + distance));
        if line == goal {
            return distance;
        }
        let (first, last) = (
            ruler.line_at(across.min),
            ruler.line_at(across.max - Fx::UNIT),
        );
        loop {
            line += step;
            // Most boxes lie on one tile or two. Always reading both ends spares a branch that the
            // processor could not predict.
            let mut tiles = map.get(cell(line, first)) | map.get(cell(line, last));
            if last - first > 1 {
                cold_path();
                tiles |= map.in_block(cell(line, first), cell(line, last));
            }
            if tiles.has(blocking) {
                let flush = if forward { along.max } else { along.min };
                return ruler.line_start(line + i32::from(!forward)) - flush;
            }
            self.entered |= tiles;
            if line == goal {
                return distance;
            }
            cold_path();
        }
    }
}
