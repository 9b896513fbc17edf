//! Things to pick up: coins that show the way, treasure that tempts one off it, and keys.

use super::dangers::lay_spikes;
use super::{Growing, Plan, Prefab};
use crate::engine::{Cell, Tile, Vec2};
use crate::game::dungeon::prover::Rejection;
use crate::game::entity::feet_in;

/// Pickups float this many pixels above the bottom of their cell.
const HOVER: i32 = 3;
/// Treasure and keys lie at least this many steps off the path, and this many cells apart.
const DETOUR: u32 = 3;
const APART: i32 = 6;

/// Coins come in threes, spread evenly along the path. They arch over spikes, and now and then anyway.
pub fn coins(plan: &mut Plan, prefab: Prefab, count: Growing) -> Result<(), Rejection> {
    let mut left = plan.amount(count);
    let (groups, length) = ((left as usize).div_ceil(3), plan.notes.path.len());
    for group in 0..groups {
        for index in (2 * group + 1) * length / (2 * groups)..length {
            let floor = plan.room.landing_under(plan.notes.path[index]);
            let spiked = (-1..=1).any(|dx| plan.tile(floor.offset(dx, 0)).has(Tile::HAZARD));
            let arch = i32::from(spiked || plan.random.chance(40));
            let cells =
                [(0, 2 * arch), (-1, arch), (1, arch)].map(|(dx, up)| floor.offset(dx, -up));
            if cells.iter().all(|&cell| plan.is_free(cell)) {
                cells
                    .iter()
                    .take(left as usize)
                    .for_each(|&cell| float(plan, prefab, cell));
                left = (left - 3).max(0);
                break;
            }
        }
    }
    Ok(())
}

/// Treasure goes as far from the path as it can, behind spikes if they fit.
pub fn treasure(plan: &mut Plan, prefab: Prefab, count: Growing) -> Result<(), Rejection> {
    for _ in 0..plan.amount(count) {
        let Some(cell) = hiding_place(plan) else {
            break;
        };
        float(plan, prefab, cell);
        [2, -3, 3, -4, 4, -5]
            .into_iter()
            .any(|dx| lay_spikes(plan, cell.offset(dx, 0)));
    }
    Ok(())
}

/// With this chance, swaps the finish for a locked one and hides its key.
pub fn lock(plan: &mut Plan, chance: u8, key: Prefab, finish: Prefab) -> Result<(), Rejection> {
    if let Some(cell) = hiding_place(plan).filter(|_| plan.random.chance(chance)) {
        float(plan, key, cell);
        let door = feet_in(plan.room.finish);
        plan.room
            .spawns
            .iter_mut()
            .filter(|spawn| spawn.at == door)
            .for_each(|spawn| spawn.prefab = finish);
    }
    Ok(())
}

fn hiding_place(plan: &Plan) -> Option<Cell> {
    let from_path = &plan.notes.from_path;
    let mut remote = from_path
        .reached()
        .iter()
        .rev()
        .copied()
        .take_while(|&cell| from_path.get(cell) >= Some(DETOUR));
    remote.find(|&cell| {
        let mut pickups = plan
            .room
            .spawns
            .iter()
            .filter(|spawn| plan.content.prefabs[spawn.prefab].pickup.is_some());
        plan.is_free(cell)
            && plan.room.can_stand(cell)
            && pickups.all(|other| plan.room.tiles.cell_at(other.at).distance(cell) >= APART)
    })
}

fn float(plan: &mut Plan, prefab: Prefab, cell: Cell) {
    plan.place_at(prefab, cell, feet_in(cell) - Vec2::px(0, HOVER));
}
