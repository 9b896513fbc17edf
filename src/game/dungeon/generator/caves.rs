//! Digging by erosion: noise, smoothed by a cellular automaton into natural caves.

use super::plan::Plan;
use crate::engine::{Cell, Rect, Tile};
use crate::game::dungeon::prover::Rejection;

/// Noise comes in flat blocks of this many cells, which gives long floors and low roofs.
const BLOCK: (i32, i32) = (4, 2);
/// The cave must open this share of the room, in percent.
const LEAST_OPEN: usize = 42;
const TRIES: usize = 20;

/// Starts from noise that is `rock` percent rock, and keeps one large cave.
pub fn dig(plan: &mut Plan, rock: u8) -> Result<(), Rejection> {
    for _ in 0..TRIES {
        scatter(plan, rock);
        smooth(plan);
        level_floors(plan);
        if keep_one_cave(plan) * 100 >= plan.interior().size().area() * LEAST_OPEN {
            return Ok(());
        }
    }
    Err(Rejection::Cramped)
}

fn scatter(plan: &mut Plan, rock: u8) {
    let size = plan.room.tiles.size();
    plan.room.tiles.reset(size, Tile::SOLID);
    for y in (0..size.height).step_by(BLOCK.1 as usize) {
        for x in (-plan.random.range(0..=BLOCK.0 - 1)..size.width).step_by(BLOCK.0 as usize) {
            if !plan.random.chance(rock) {
                plan.dig(Rect::new(x, y + 1, BLOCK.0, BLOCK.1));
            }
        }
    }
}

/// Every cell becomes whatever most of the nine cells around it are.
fn smooth(plan: &mut Plan) {
    plan.notes.marks.reset(plan.room.tiles.size(), false);
    for cell in Cell::all_in(plan.interior()) {
        let open = Cell::AROUND
            .iter()
            .filter(|&&step| plan.room.is_open(cell + step))
            .count();
        plan.notes.marks[cell] = open + usize::from(plan.room.is_open(cell)) >= 5;
    }
    for cell in Cell::all_in(plan.interior()) {
        plan.room.tiles.set(
            cell,
            if plan.notes.marks[cell] {
                Tile::EMPTY
            } else {
                Tile::SOLID
            },
        );
    }
}

/// Makes the cave good to walk in: no potholes, and no crawlways.
fn level_floors(plan: &mut Plan) {
    for cell in Cell::all_in(plan.interior()) {
        let room = &plan.room;
        let wall_within =
            |side: i32| (1..=2).find(|reach| !room.is_open(cell.offset(side * reach, 0)));
        if room.can_stand(cell)
            && wall_within(-1)
                .zip(wall_within(1))
                .is_some_and(|(left, right)| left + right <= 3)
        {
            plan.room.tiles.set(cell, Tile::SOLID);
        }
    }
    for cell in Cell::all_in(plan.interior()) {
        if plan.room.can_stand(cell) {
            plan.dig(Rect::new(cell.x, cell.y - 1, 1, 1));
        }
    }
}

/// Fills every pocket that is not joined to a cell picked at random. Returns how many cells are left.
fn keep_one_cave(plan: &mut Plan) -> usize {
    let mut origin = None;
    plan.shuffled(
        |plan, cell| plan.room.is_open(cell),
        |_, cell| origin = Some(cell),
    );
    let (room, cave) = (&mut *plan.room, &mut plan.notes.from_start);
    cave.flood(room.tiles.size(), origin, &Cell::STRAIGHT, |cell| {
        room.is_open(cell)
    });
    for cell in room
        .tiles
        .grid()
        .cells()
        .filter(|&cell| cave.get(cell).is_none())
    {
        room.tiles.set(cell, Tile::SOLID);
    }
    cave.reached().len()
}
