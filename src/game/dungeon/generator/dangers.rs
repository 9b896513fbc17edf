//! Spikes and monsters, only where there is floor, headroom and distance from the start.

use arrayvec::ArrayVec;

use super::{Growing, Plan, Prefab};
use crate::engine::{Aabb, Cell, Fx, Rect, Size, Tile, Vec2};
use crate::game::TILE;
use crate::game::dungeon::prover::Rejection;
use crate::game::dungeon::room::MAX_SPAWNS;
use crate::game::entity::Entity;
use crate::game::entity::feet_in;

/// Nothing dangerous is nearer to the start than this many steps.
const SAFE_STEPS: u32 = 4;
/// Monsters start at least this many cells apart.
const ELBOW_ROOM: i32 = 4;
/// Nothing hangs from a ceiling higher than this, where it could not be seen from the floor.
const HIGHEST_PERCH: i32 = 6;

/// `density` is the chance, in percent, that a row of spikes starts on a cell where one fits.
pub fn spikes(plan: &mut Plan, density: Growing) -> Result<(), Rejection> {
    let chance = plan.amount(density);
    plan.shuffled(
        |plan, cell| plan.is_bare_floor(cell),
        |plan, cell| {
            if plan.random.chance(chance) {
                lay_spikes(plan, cell);
            }
        },
    );
    Ok(())
}

/// Lays a row that starts at `first`, sunk in a pit if the rock is thick enough. Does nothing unless
/// there is room to jump it, and floor on both sides to jump from and to land on.
pub fn lay_spikes(plan: &mut Plan, first: Cell) -> bool {
    let length = plan.random.range(1..=2);
    let along = |range: std::ops::Range<i32>| range.map(move |dx| first.offset(dx, 0));
    let sunk = along(-1..length + 1).all(|cell| {
        plan.interior().contains(cell.corner(1).offset(0, 1))
            && !plan.room.is_open(cell.offset(0, 2))
    });
    let headroom = if sunk { 3 } else { 2 + length };
    let fits = along(-2..length + 2)
        .all(|cell| plan.room.can_stand(cell) && is_far_from_start(plan, cell))
        && along(-1..length + 1)
            .all(|cell| plan.is_bare_floor(cell) && plan.room.headroom(cell) >= headroom)
        && along(-1..length + 1)
            .all(|cell| (1..=3).all(|up| !plan.tile(cell.offset(0, -up)).has(Tile::ONE_WAY)));
    if fits {
        along(0..length).for_each(|cell| {
            plan.room
                .tiles
                .set(cell.offset(0, sunk.into()), Tile::HAZARD)
        });
    }
    fits
}

fn is_far_from_start(plan: &Plan, cell: Cell) -> bool {
    plan.notes
        .from_start
        .get(cell)
        .is_some_and(|steps| steps >= SAFE_STEPS)
}

/// Places `count` monsters, taking `kinds` in turn. The first must find a place on the path.
pub fn monsters(
    plan: &mut Plan,
    kinds: ArrayVec<Prefab, 16>,
    count: Growing,
) -> Result<(), Rejection> {
    plan.notes.marks.reset(plan.room.tiles.size(), false);
    let mut misses = 0;
    for (number, &kind) in kinds
        .iter()
        .cycle()
        .take(plan.amount(count) as usize)
        .enumerate()
    {
        let placed =
            place_monster(plan, kind, 1) || number > 0 && place_monster(plan, kind, u32::MAX);
        if !placed && number == 0 {
            return Err(Rejection::NoPlaceForMonster);
        }
        // Each try searches the whole room, so it stops once every kind has surely found it full.
        misses = if placed { 0 } else { misses + 1 };
        if misses == kinds.capacity() || plan.room.spawns.len() == MAX_SPAWNS {
            break;
        }
    }
    Ok(())
}

/// Looks for a place within `detour` steps of the path. Marks the floor that the monster claims.
fn place_monster(plan: &mut Plan, kind: Prefab, detour: u32) -> bool {
    let (monster, mut placed) = (&plan.content.prefabs[kind], false);
    let habitat = monster.habitat.unwrap_or_default();
    let near_path = |plan: &Plan, cell| {
        plan.notes
            .from_path
            .get(cell)
            .is_some_and(|steps| steps <= detour)
    };
    plan.shuffled(
        |plan, cell| plan.room.can_stand(cell) && plan.is_free(cell) && near_path(plan, cell),
        |plan, cell| {
            if placed {
                return;
            }
            let (ledge, above) = (ledge_through(plan, cell), plan.room.headroom(cell));
            let roams =
                monster.patrol.is_some() || monster.leap.is_some() || monster.charge.is_some();
            // One that stays put needs room only to be passed, and can share a long ledge.
            let claim = if roams {
                ledge
            } else {
                ledge.intersect(Rect::new(cell.x - 2, cell.y, 5, 1))
            };
            let perch = if habitat.hangs {
                Fx::px(above * TILE - monster.hitbox.unwrap_or_default().height)
            } else {
                Fx::ZERO
            };
            let at = feet_in(cell) - Vec2::new(Fx::ZERO, perch);
            let suits = |cell| {
                plan.room.headroom(cell) >= habitat.headroom.into() && !plan.notes.marks[cell]
            };
            // Whoever comes up a ladder cannot step aside from what drops on them.
            let is_ladder_top = plan.tile(cell.below()).has(Tile::LADDER);
            placed = claim.width >= habitat.floor.into()
                && (!habitat.hangs
                    || above <= HIGHEST_PERCH
                        && !is_ladder_top
                        && (0..above).all(|up| plan.is_free(cell.offset(0, -up))))
                && Cell::all_in(claim).all(|cell| suits(cell) && is_far_from_start(plan, cell))
                && !could_notice_start(plan, monster, at, claim)
                && is_uncrowded(plan, at);
            if placed {
                Cell::all_in(claim).for_each(|cell| plan.notes.marks[cell] = true);
                plan.place_at(kind, cell, at);
            }
        },
    );
    placed
}

/// The whole stretch of safe, flat floor that a cell is on.
fn ledge_through(plan: &Plan, cell: Cell) -> Rect {
    let reach = |side: i32| {
        (1..)
            .take_while(|along| plan.room.can_stand(cell.offset(side * along, 0)))
            .count() as i32
    };
    Rect::new(cell.x - reach(-1), cell.y, reach(-1) + 1 + reach(1), 1)
}

fn could_notice_start(plan: &Plan, monster: &Entity, at: Vec2, claim: Rect) -> bool {
    let Some(alarm) = monster.alarm else {
        return false;
    };
    let arrival = Aabb::standing(feet_in(plan.room.start), Size::new(3 * TILE, 2 * TILE));
    Cell::all_in(claim).any(|cell| {
        alarm
            .watched(Vec2::new(feet_in(cell).x, at.y))
            .overlaps(arrival)
    })
}

fn is_uncrowded(plan: &Plan, at: Vec2) -> bool {
    let mut others = plan
        .room
        .spawns
        .iter()
        .filter(|spawn| plan.content.prefabs[spawn.prefab].harm.is_some());
    others.all(|other| (other.at - at).length() >= Fx::px(ELBOW_ROOM * TILE))
}
