//! Ways up: platforms to jump between, then ladders and vines for whatever is still out of reach.

use super::Plan;
use crate::engine::{Cell, Tile};
use crate::game::dungeon::prover::Rejection;

/// The rows that a jump is taken to climb.
pub const JUMP_ROWS: i32 = 2;
/// A vine hangs from a ceiling at most this far above the ledge that it serves.
const VINE_REACH: i32 = 4;

/// Builds upward through shafts and halls, each platform one jump above some floor.
pub fn platforms(plan: &mut Plan, chance: u8) -> Result<(), Rejection> {
    for y in (1..plan.interior().bottom()).rev() {
        plan.shuffled(
            |plan, cell| cell.y == y && plan.room.is_open(cell),
            |plan, cell| {
                let reachable =
                    (-1..=1).any(|dx| plan.room.can_stand(cell.offset(dx, JUMP_ROWS - 1)));
                let alone = (-1..=1).all(|dy| {
                    (-4..=4).all(|dx| !plan.tile(cell.offset(dx, dy)).has(Tile::ONE_WAY))
                });
                let side = plan.random.sign();
                let longest =
                    (0..plan.random.range(2..=3)).map(|along| cell.offset(side * along, 0));
                let length = longest
                    .take_while(|&cell| fits_a_platform(plan, cell))
                    .count() as i32;
                if reachable && alone && length >= 2 && plan.random.chance(chance) {
                    (0..length).for_each(|along| {
                        plan.room
                            .tiles
                            .set(cell.offset(side * along, 0), Tile::ONE_WAY)
                    });
                }
            },
        );
    }
    Ok(())
}

fn fits_a_platform(plan: &Plan, cell: Cell) -> bool {
    (-3..=1).all(|dy| plan.is_free(cell.offset(0, dy)))
}

/// Joins every floor to every other. `vines` is the chance that a ladder is a vine, where one fits.
///
/// In one open space, any two floors are linked by a chain of falls from the ends of ledges. So a
/// ladder down each fall that joins two groups of floors is enough, however the space was dug.
pub fn ladders(plan: &mut Plan, vines: u8) -> Result<(), Rejection> {
    plan.notes.groups.reset(plan.room.tiles.size());
    for from in Cell::all_in(plan.interior()) {
        if plan.room.can_stand(from) {
            join_by_jumps(plan, from);
        }
    }
    let beside_a_ledge =
        |plan: &Plan, cell: Cell| plan.room.is_open(cell) && !plan.room.can_stand(cell);
    plan.shuffled(beside_a_ledge, |plan, brink| {
        for ledge in [brink.offset(-1, 0), brink.offset(1, 0)] {
            let foot = plan.room.landing_under(brink);
            if plan.room.can_stand(ledge) && plan.notes.groups.join(ledge, foot) {
                hang(plan, brink, foot, vines);
            }
        }
    });
    Ok(())
}

/// A cautious guess at the floors that one can go to and come back from without a ladder.
fn join_by_jumps(plan: &mut Plan, from: Cell) {
    for (rise, reach) in [(0, 3), (1, 2), (JUMP_ROWS, 2)] {
        for across in -reach..=reach {
            let (room, to) = (&plan.room, from.offset(across, -rise));
            let mut columns = from.x.min(to.x)..=from.x.max(to.x);
            let clearance = if across.abs() <= 1 { 1 } else { 3 };
            if room.can_stand(to)
                && room.headroom(from) > rise
                && columns.all(|x| room.headroom(Cell::new(x, to.y)) >= clearance)
            {
                plan.notes.groups.join(from, to);
            }
        }
    }
}

/// A ladder ends level with its ledge, and can be stood on. A vine goes on up to the ceiling.
fn hang(plan: &mut Plan, brink: Cell, foot: Cell, vines: u8) {
    let above = plan.room.headroom(brink);
    let clear = (0..above).all(|up| plan.is_free(brink.offset(0, -up)));
    let vine = clear && (2..=VINE_REACH).contains(&above) && plan.random.chance(vines);
    let top = if vine {
        brink.y - above + 1
    } else {
        brink.y + 1
    };
    for cell in (top..=foot.y).map(|y| Cell::new(foot.x, y)) {
        let cap = if cell.y == top && !vine {
            Tile::ONE_WAY
        } else {
            Tile::EMPTY
        };
        plan.room
            .tiles
            .set(cell, plan.tile(cell) | Tile::LADDER | cap);
        plan.room.dressing[cell].fitting = vine.then_some(plan.level.theme.vine);
    }
    if !vine {
        // Its top is a new place to stand, and belongs with the ledge.
        plan.notes.groups.join(foot, brink);
    }
}
