//! One generated room: its tiles, what stands in it, how it looks, and the route that proves it.

use super::level::{Effort, Theme};
use crate::assets::{Art, Id};
use crate::engine::{Actions, Cell, Grid, Input, Point, Size, Tile, TileMap, Vec2};
use crate::game::TILE;
use crate::game::components::{Facing, Picture};
use crate::game::entity::Entity;

/// The most things that a recipe can put in a room. Any more are left out.
pub const MAX_SPAWNS: usize = 96;
/// A room whose route takes more ticks than this, two minutes, is rejected.
pub const MAX_ROUTE: usize = 7200;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Spawn {
    pub prefab: Id<Entity>,
    pub at: Vec2,
    pub facing: Facing,
}

/// The pictures of one cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dressing {
    pub back: Option<u16>,
    pub wall: Option<u16>,
    /// Scenery that is no larger than the cell.
    pub decoration: Option<Picture>,
    pub platform: Option<Picture>,
    /// A ladder, a vine or spikes.
    pub fitting: Option<Picture>,
}

/// The inputs that take the pear from the start to the finish, and where each tick leaves its feet.
#[derive(Debug, Default)]
pub struct Route {
    pub ticks: Vec<(Actions, Point)>,
    pub effort: Effort,
}

impl Route {
    /// The input of one tick, counted from 0, until the route is over.
    pub fn input(&self, tick: u32) -> Option<Input> {
        let held = |tick: u32| Some(self.ticks.get(tick as usize)?.0);
        let before = tick.checked_sub(1).and_then(held).unwrap_or_default();
        Some(Input::default().then(before).then(held(tick)?))
    }
}

#[derive(Debug)]
pub struct Room {
    pub tiles: TileMap,
    pub start: Cell,
    pub finish: Cell,
    pub spawns: Vec<Spawn>,
    pub route: Route,
    pub dressing: Grid<Dressing>,
    /// Large pictures on the back wall, each with the middle of its bottom edge.
    pub features: Vec<(Picture, Point)>,
    pub lamps: Vec<Cell>,
}

impl Room {
    /// The memory for any room up to this size.
    pub fn new(largest: Size) -> Room {
        Room {
            tiles: TileMap::new(largest, TILE),
            start: Cell::default(),
            finish: Cell::default(),
            spawns: Vec::with_capacity(MAX_SPAWNS),
            route: Route {
                ticks: Vec::with_capacity(MAX_ROUTE),
                ..Route::default()
            },
            dressing: Grid::new(largest, Dressing::default()),
            features: Vec::with_capacity(largest.area()),
            lamps: Vec::with_capacity(largest.area()),
        }
    }

    /// Starts again as solid rock.
    pub fn reset(&mut self, size: Size) {
        self.tiles.reset(size, Tile::SOLID);
        self.dressing.reset(size, Dressing::default());
        (self.start, self.finish) = Default::default();
        self.spawns.clear();
        self.route.ticks.clear();
        self.features.clear();
        self.lamps.clear();
    }

    pub fn pixels(&self) -> Size {
        self.tiles.size().times(TILE)
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        !self.tiles.get(cell).has(Tile::SOLID)
    }

    pub fn can_stand(&self, cell: Cell) -> bool {
        can_stand(&self.tiles, cell)
    }

    /// How many open cells there are from this one up.
    pub fn headroom(&self, cell: Cell) -> i32 {
        (0..)
            .take_while(|&up| self.is_open(cell.offset(0, -up)))
            .count() as i32
    }

    /// Where something that falls from an open cell comes down.
    pub fn landing_under(&self, mut cell: Cell) -> Cell {
        while !self.tiles.get(cell.below()).has(Tile::FLOOR) {
            cell = cell.below();
        }
        cell
    }

    /// Gives every tile its picture. Walls and platforms choose theirs from their neighbours.
    pub fn dress(&mut self, theme: &Theme, art: &Art) {
        let tiles = &self.tiles;
        let rock = |cell| tiles.get(cell).has(Tile::SOLID);
        for cell in self.dressing.cells() {
            let (tile, dressing) = (tiles.get(cell), &mut self.dressing[cell]);
            // Rock at the edge of open space has rounded corners, and needs something behind them.
            let buried = rock(cell) && Cell::AROUND.iter().all(|&step| rock(cell + step));
            dressing.back = (!buried).then(|| {
                art.terrains[theme.back].choose(cell, |other| !rock(other) && !rock(cell))
            });
            dressing.wall = rock(cell).then(|| art.terrains[theme.wall].choose(cell, rock));
            let joined = |side| tiles.get(cell.offset(side, 0)).has(Tile::FLOOR);
            let piece = if !joined(-1) {
                0
            } else if joined(1) {
                1
            } else {
                2
            };
            dressing.platform = tile.has(Tile::ONE_WAY).then_some(theme.platform[piece]);
            if tile.has(Tile::HAZARD) {
                dressing.fitting = Some(theme.spikes);
            } else if tile.has(Tile::LADDER) {
                dressing.fitting = dressing.fitting.or(Some(theme.ladder));
            }
        }
    }
}

/// Whether a cell is open and safe, with a floor under it.
pub fn can_stand(tiles: &TileMap, cell: Cell) -> bool {
    !tiles.get(cell).has(Tile::SOLID | Tile::HAZARD) && tiles.get(cell.below()).has(Tile::FLOOR)
}
