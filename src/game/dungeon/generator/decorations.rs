//! Scenery that changes nothing in play: lamps, alcoves, beams, moss.

use super::Plan;
use crate::engine::{Cell, Rect};
use crate::game::TILE;
use crate::game::dungeon::prover::Rejection;

/// The least distance between two lamps, and between two features, in cells.
const LAMP_SPACING: i32 = 9;
const FEATURE_SPACING: i32 = 8;

/// `clutter` is the chance of something on each floor and ceiling cell, `beams` that of a post.
pub fn decorate(plan: &mut Plan, clutter: u8, beams: u8) -> Result<(), Rejection> {
    let theme = &plan.level.theme;
    plan.shuffled(|plan, cell| plan.room.can_stand(cell), hang_lamp);
    plan.shuffled(|plan, cell| plan.is_bare_floor(cell), add_feature);
    for cell in Cell::all_in(plan.interior()) {
        let (on_floor, on_ceiling) = (
            plan.is_bare_floor(cell),
            plan.is_free(cell) && !plan.room.is_open(cell.above()),
        );
        if on_floor && plan.random.chance(beams) {
            raise_beam(plan, cell);
        } else if (on_floor || on_ceiling) && plan.random.chance(clutter) {
            let choices = if on_floor {
                &theme.on_floors
            } else {
                &theme.on_ceilings
            };
            plan.room.dressing[cell].decoration = plan.random.pick(choices);
        }
    }
    Ok(())
}

fn hang_lamp(plan: &mut Plan, floor: Cell) {
    let cell = floor.offset(0, -(plan.room.headroom(floor) / 2).clamp(1, 2));
    let clear =
        plan.is_free(cell) && plan.is_free(cell.offset(-1, 0)) && plan.is_free(cell.offset(1, 0));
    let apart = |lamp: &Cell| {
        (lamp.x - cell.x).abs() >= LAMP_SPACING || (lamp.y - cell.y).abs() > LAMP_SPACING / 2
    };
    if clear && plan.room.lamps.iter().all(apart) {
        plan.room.lamps.push(cell);
        plan.notes.taken[cell] = true;
    }
}

/// A feature is two cells square, and stands on the floor.
fn add_feature(plan: &mut Plan, floor: Cell) {
    let (area, feet) = (
        Rect::new(floor.x, floor.y - 1, 2, 2),
        floor.offset(1, 1).corner(TILE),
    );
    let apart = plan.room.features.iter().all(|&(_, other)| {
        plan.room.tiles.cell_at(other.into()).distance(floor) >= FEATURE_SPACING
    });
    let fits =
        plan.is_bare_floor(floor.offset(1, 0)) && Cell::all_in(area).all(|cell| plan.is_free(cell));
    if apart
        && fits
        && let Some(picture) = plan.random.pick(&plan.level.theme.features)
    {
        plan.room.features.push((picture, feet));
        Cell::all_in(area).for_each(|cell| plan.notes.taken[cell] = true);
    }
}

fn raise_beam(plan: &mut Plan, floor: Cell) {
    let post = (0..plan.room.headroom(floor)).map(|up| floor.offset(0, -up));
    if post.len() <= 5 && post.clone().all(|cell| plan.is_free(cell)) {
        post.for_each(|cell| plan.room.dressing[cell].decoration = Some(plan.level.theme.beam));
    }
}
