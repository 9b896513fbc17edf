//! What each tile does to a box, and which tiles a box lies on.

use std::ops::{BitOr, BitOrAssign};

use super::ruler::Ruler;
use crate::engine::{Aabb, Cell, Fx, Grid, Size, Vec2};

/// What a tile does: any mix of these flags. It also stands for what several tiles do together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile(u8);

impl Tile {
    /// Air.
    pub const EMPTY: Tile = Tile(0);
    /// Stops a box from every side.
    pub const SOLID: Tile = Tile(1);
    /// Stops only a box that comes down on its top edge.
    pub const ONE_WAY: Tile = Tile(2);
    /// Can be climbed. The top of a ladder is also [`Tile::ONE_WAY`], so that it can be stood on.
    pub const LADDER: Tile = Tile(4);
    /// Hurts.
    pub const HAZARD: Tile = Tile(8);
    /// Either of the kinds that can be stood on.
    pub const FLOOR: Tile = Tile(Tile::SOLID.0 | Tile::ONE_WAY.0);

    /// Whether it has any of these flags.
    pub const fn has(self, flags: Tile) -> bool {
        self.0 & flags.0 != 0
    }
}

impl BitOr for Tile {
    type Output = Tile;
    fn bitor(self, other: Tile) -> Tile {
        Tile(self.0 | other.0)
    }
}

impl BitOrAssign for Tile {
    fn bitor_assign(&mut self, other: Tile) {
        self.0 |= other.0;
    }
}

/// A grid of square tiles with its corner at (0, 0). Everything outside it is solid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TileMap {
    tiles: Grid<Tile>,
    pub(super) ruler: Ruler,
}

impl TileMap {
    /// The most tiles along a side.
    pub const MAX_SIDE: i32 = 1024;
    /// The largest tile, in pixels. The largest map of them is [`Fx::LIMIT`] across.
    pub const MAX_TILE: i32 = 256;

    /// An empty map of `size` tiles, each `tile_size` pixels square.
    ///
    /// # Panics
    /// Past [`TileMap::MAX_SIDE`] or [`TileMap::MAX_TILE`], where positions could overflow.
    pub fn new(size: Size, tile_size: i32) -> TileMap {
        assert!(
            (1..=Self::MAX_TILE).contains(&tile_size),
            "tiles are 1 to 256 pixels square"
        );
        let mut map = TileMap {
            tiles: Grid::new(Size::default(), Tile::EMPTY),
            ruler: Ruler::new(tile_size),
        };
        map.reset(size, Tile::EMPTY);
        map
    }

    /// Starts again at another size, in the same memory. It panics as [`TileMap::new`] does.
    pub fn reset(&mut self, size: Size, fill: Tile) {
        assert!(
            size.width.max(size.height) <= Self::MAX_SIDE,
            "a map is at most 1024 tiles across"
        );
        self.tiles.reset(size, fill);
    }

    /// The tiles as a plain grid.
    pub fn grid(&self) -> &Grid<Tile> {
        &self.tiles
    }

    /// Columns and rows.
    pub fn size(&self) -> Size {
        self.tiles.size()
    }

    /// The side of a tile, in pixels.
    pub fn tile_size(&self) -> i32 {
        self.ruler.tile_size
    }

    /// The tile in a cell.
    #[inline]
    pub fn get(&self, cell: Cell) -> Tile {
        self.tiles.get(cell).unwrap_or(Tile::SOLID)
    }

    /// Changes a tile. Outside the map it does nothing.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        self.tiles.set(cell, tile);
    }

    /// The cell that a position lies in.
    #[inline]
    pub fn cell_at(&self, position: Vec2) -> Cell {
        Cell::new(
            self.ruler.line_at(position.x),
            self.ruler.line_at(position.y),
        )
    }

    /// What all the tiles under a box do, together.
    #[inline]
    pub fn touching(&self, body: Aabb) -> Tile {
        let (first, last) = (
            self.cell_at(body.min),
            self.cell_at(body.max - Vec2::new(Fx::UNIT, Fx::UNIT)),
        );
        self.in_block(first, last)
    }

    /// The same for the cells from `first` to `last`, which are opposite corners.
    #[inline]
    pub(super) fn in_block(&self, first: Cell, last: Cell) -> Tile {
        let mut together = Tile::EMPTY;
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                together |= self.get(Cell::new(x, y));
            }
        }
        together
    }
}
