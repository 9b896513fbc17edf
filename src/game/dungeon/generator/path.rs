//! Finding the longest way through whatever has been dug. Its ends are the start and the finish.

use super::{Plan, Prefab};
use crate::engine::Cell;
use crate::game::dungeon::prover::Rejection;

/// The doorway farthest from anywhere is one end, and the one farthest from that is the other.
pub fn longest(plan: &mut Plan, start: Prefab, finish: Prefab) -> Result<(), Rejection> {
    let mut anywhere = None;
    plan.shuffled(fits_a_door, |_, cell| anywhere = Some(cell));
    let one_end = farthest_from(plan, anywhere.ok_or(Rejection::NoEnds)?)?;
    let mut ends = [one_end, farthest_from(plan, one_end)?];
    plan.random.shuffle(&mut ends);
    [plan.room.start, plan.room.finish] = ends;

    let (room, notes) = (&*plan.room, &mut *plan.notes);
    let (size, open) = (room.tiles.size(), |cell| room.is_open(cell));
    notes
        .from_start
        .flood(size, [room.start], &Cell::STRAIGHT, open);
    notes.path.clear();
    notes
        .path
        .extend(std::iter::successors(Some(room.finish), |&cell| {
            notes.from_start.downhill(cell, &Cell::STRAIGHT)
        }));
    // The path runs through the air. The floor under it is where a player will be.
    let trodden = notes
        .path
        .iter()
        .flat_map(|&cell| [cell, room.landing_under(cell)]);
    notes.from_path.flood(size, trodden, &Cell::STRAIGHT, open);
    if notes.path.len() < plan.level.least.tiles.into() {
        return Err(Rejection::TooShort);
    }
    for (prefab, cell) in [(start, ends[0]), (finish, ends[1])] {
        plan.place(prefab, cell);
        for (dx, dy) in [(-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1)] {
            plan.notes.taken.set(cell.offset(dx, dy), true);
        }
    }
    Ok(())
}

fn fits_a_door(plan: &Plan, cell: Cell) -> bool {
    (-1..=1).all(|dx| plan.is_bare_floor(cell.offset(dx, 0)) && plan.is_free(cell.offset(dx, -1)))
}

fn farthest_from(plan: &mut Plan, origin: Cell) -> Result<Cell, Rejection> {
    let room = &*plan.room;
    plan.notes
        .from_start
        .flood(room.tiles.size(), [origin], &Cell::STRAIGHT, |cell| {
            room.is_open(cell)
        });
    let mut farthest_first = plan.notes.from_start.reached().iter().rev().copied();
    farthest_first
        .find(|&cell| cell != origin && fits_a_door(plan, cell))
        .ok_or(Rejection::NoEnds)
}
