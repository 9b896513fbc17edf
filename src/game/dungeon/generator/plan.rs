//! The plan that every stage works on: the room so far, and notes that stages leave for each other.

use serde::Deserialize;

use super::{Address, Prefab};
use crate::engine::{Cell, DistanceMap, Grid, Random, Rect, Size, Tile, Vec2};
use crate::game::components::Facing;
use crate::game::content::Content;
use crate::game::dungeon::level::Level;
use crate::game::dungeon::room::{MAX_SPAWNS, Room, Spawn};
use crate::game::entity::feet_in;

/// A number that grows from a run's first room to its last, and stays there.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Growing(u8, u8);

/// A junction of tunnels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Junction {
    /// Where one would stand in it.
    pub floor: Cell,
    pub linked_right: bool,
    pub linked_up: bool,
}

/// Scratch memory, kept from room to room so that generating allocates nothing.
pub struct Notes {
    pub junctions: Grid<Junction>,
    /// Steps through open space from the start, and from the path between start and finish.
    pub from_start: DistanceMap,
    pub from_path: DistanceMap,
    /// That path, from the finish back.
    pub path: Vec<Cell>,
    /// Cells that something has been put in.
    pub taken: Grid<bool>,
    /// For one stage's own use.
    pub marks: Grid<bool>,
    pub groups: Groups,
    candidates: Vec<Cell>,
}

impl Notes {
    pub fn new(largest: Size) -> Notes {
        Notes {
            junctions: Grid::new(largest, Junction::default()),
            from_start: DistanceMap::new(largest),
            from_path: DistanceMap::new(largest),
            path: Vec::with_capacity(largest.area()),
            taken: Grid::new(largest, false),
            marks: Grid::new(largest, false),
            groups: Groups(Grid::new(largest, None)),
            candidates: Vec::with_capacity(largest.area()),
        }
    }
}

/// Which cells are joined to which (union-find). Each cell points towards its group's leader.
pub struct Groups(Grid<Option<Cell>>);

impl Groups {
    pub fn reset(&mut self, size: Size) {
        self.0.reset(size, None);
    }

    /// Joins two cells' groups. Returns whether they were apart.
    pub fn join(&mut self, a: Cell, b: Cell) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        if a != b {
            self.0[b] = Some(a);
        }
        a != b
    }

    fn leader(&mut self, cell: Cell) -> Cell {
        let leader = std::iter::successors(Some(cell), |&at| self.0[at])
            .last()
            .unwrap_or(cell);
        self.0[cell] = Some(leader).filter(|&leader| leader != cell);
        leader
    }
}

/// A room that is being made, as each stage of a recipe gets it.
pub struct Plan<'a> {
    pub(crate) room: &'a mut Room,
    pub(crate) notes: &'a mut Notes,
    pub(crate) random: &'a mut Random,
    pub(crate) level: &'a Level,
    pub(crate) content: &'a Content,
    room_number: u32,
}

impl<'a> Plan<'a> {
    /// A plan of solid rock.
    pub(crate) fn new(
        room: &'a mut Room,
        notes: &'a mut Notes,
        random: &'a mut Random,
        address: Address,
        content: &'a Content,
    ) -> Self {
        let level = &content.levels[address.level];
        let size = level.size_of(address.room);
        room.reset(size);
        notes.junctions.reset(Size::default(), Junction::default());
        notes.taken.reset(size, false);
        notes.path.clear();
        for map in [&mut notes.from_start, &mut notes.from_path] {
            map.flood(size, [], &[], |_| false);
        }
        Plan {
            room,
            notes,
            random,
            level,
            content,
            room_number: address.room,
        }
    }

    /// A growing number's value in this room.
    pub(crate) fn amount(&self, Growing(first, last): Growing) -> i32 {
        let span = (self.level.rooms.len() as i32 - 1).max(1);
        let along = self.room_number.min(span as u32) as i32;
        (i32::from(first) * (span - along) + i32::from(last) * along + span / 2) / span
    }

    /// All but the outermost cells, which stay rock.
    pub fn interior(&self) -> Rect {
        Rect::from(self.room.tiles.size()).inset(1)
    }

    /// The room's own stream of random numbers.
    pub fn random(&mut self) -> &mut Random {
        self.random
    }

    /// Changes a tile, unless it is outside the interior.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
        if self.interior().contains(cell.corner(1)) {
            self.room.tiles.set(cell, tile);
        }
    }

    /// Empties a rectangle of cells, as far as it lies in the interior.
    pub fn dig(&mut self, area: Rect) {
        Cell::all_in(area.intersect(self.interior()))
            .for_each(|cell| self.room.tiles.set(cell, Tile::EMPTY));
    }

    /// The tile in a cell.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.room.tiles.get(cell)
    }

    /// Whether a cell is empty air that nothing has been put in.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.tile(cell) == Tile::EMPTY && self.notes.taken.get(cell) == Some(false)
    }

    /// Whether a cell is free, with rock under it.
    pub fn is_bare_floor(&self, cell: Cell) -> bool {
        self.is_free(cell) && !self.room.is_open(cell.below())
    }

    /// Visits the cells that are `wanted`, in a random order.
    pub fn shuffled(
        &mut self,
        wanted: impl Fn(&Plan, Cell) -> bool,
        mut visit: impl FnMut(&mut Plan, Cell),
    ) {
        let mut cells = std::mem::take(&mut self.notes.candidates);
        cells.clear();
        cells.extend(Cell::all_in(self.interior()).filter(|&cell| wanted(self, cell)));
        self.random.shuffle(&mut cells);
        for &cell in &cells {
            visit(self, cell);
        }
        self.notes.candidates = cells;
    }

    /// Puts something on the floor of a cell, and takes the cell.
    pub(crate) fn place(&mut self, prefab: Prefab, cell: Cell) {
        self.place_at(prefab, cell, feet_in(cell));
    }

    pub(crate) fn place_at(&mut self, prefab: Prefab, cell: Cell, at: Vec2) {
        let turns = self.content.prefabs[prefab].facing.is_some();
        let facing = Facing::Right.turned(if turns { self.random.sign() } else { 0 }, 0);
        if self.room.spawns.len() < MAX_SPAWNS {
            self.room.spawns.push(Spawn { prefab, at, facing });
            self.notes.taken.set(cell, true);
        }
    }
}
