//! Digging by plan: a grid of junctions, linked by tunnels and shafts, with halls between shafts.

use super::plan::{Junction, Plan};
use crate::engine::{Cell, Rect, Size};
use crate::game::dungeon::prover::Rejection;

/// Links junctions at random, with these chances sideways and upward, and digs the links.
pub fn dig(plan: &mut Plan, horizontal: u8, vertical: u8, spacing: Size) -> Result<(), Rejection> {
    lay_out_junctions(plan, spacing.max(Size::new(5, 4)));
    link(plan, horizontal, vertical);
    for node in plan.notes.junctions.cells() {
        let Junction {
            floor,
            linked_right,
            linked_up,
        } = plan.notes.junctions[node];
        if linked_right {
            dig_tunnel(plan, floor, plan.notes.junctions[node.offset(1, 0)].floor);
        }
        if linked_up {
            let top = plan.notes.junctions[node.above()].floor.y - 1;
            plan.dig(Rect::new(floor.x - 1, top, 3, floor.y - top + 1));
        }
    }
    raise_ceilings(plan, 100);
    raise_ceilings(plan, 75);
    Ok(())
}

/// Takes out the rock between two shafts that are next to each other.
pub fn open_halls(plan: &mut Plan, chance: u8) -> Result<(), Rejection> {
    for node in plan.notes.junctions.cells() {
        let junctions = &plan.notes.junctions;
        let (left, Some(right)) = (junctions[node], junctions.get(node.offset(1, 0))) else {
            continue;
        };
        if left.linked_up && right.linked_up && plan.random.chance(chance) {
            let top = junctions[node.above()]
                .floor
                .y
                .max(junctions[node.offset(1, -1)].floor.y)
                - 2;
            let bottom = left.floor.y.min(right.floor.y);
            plan.dig(Rect::new(
                left.floor.x,
                top,
                right.floor.x - left.floor.x,
                bottom - top + 1,
            ));
        }
    }
    Ok(())
}

/// Columns wander a little, and floors step up where there is height to spare.
fn lay_out_junctions(plan: &mut Plan, spacing: Size) {
    let inside = plan.interior();
    let count = Size::new(
        ((inside.width - 3) / spacing.width + 1).max(2),
        ((inside.height + 1) / spacing.height).max(1),
    );
    let spare_height = ((inside.height + 1) / count.height - 4).clamp(0, 2);
    plan.notes.junctions.reset(count, Junction::default());
    for column in 0..count.width {
        let wander = if column % (count.width - 1) == 0 {
            0
        } else {
            plan.random.range(-1..=1)
        };
        let x = 2 + column * (inside.width - 3) / (count.width - 1) + wander;
        for row in 0..count.height {
            let y = (row + 1) * (inside.height + 1) / count.height
                - 1
                - plan.random.range(0..=spare_height);
            plan.notes.junctions[Cell::new(column, row)].floor = Cell::new(x, y);
        }
    }
}

/// Offers every link its chance, round after round, until all junctions are joined (Kruskal).
fn link(plan: &mut Plan, horizontal: u8, vertical: u8) {
    let count = plan.notes.junctions.size();
    plan.notes.groups.reset(count);
    let mut apart = count.area() - 1;
    for round in 0..100 {
        let is_junction = |_: &Plan, cell: Cell| cell.x <= count.width && cell.y <= count.height;
        plan.shuffled(is_junction, |plan, cell| {
            let node = cell.offset(-1, -1);
            for (other, chance) in [(node.offset(1, 0), horizontal), (node.above(), vertical)] {
                if plan.notes.junctions.get(other).is_none() || !plan.random.chance(chance) {
                    continue;
                }
                let joined = plan.notes.groups.join(node, other);
                apart -= usize::from(joined);
                // Only the first round may close a loop. More would leave no long way round.
                let linked = joined || round == 0;
                let junction = &mut plan.notes.junctions[node];
                *(if other.y == node.y {
                    &mut junction.linked_right
                } else {
                    &mut junction.linked_up
                }) |= linked;
            }
        });
        if apart == 0 {
            return;
        }
    }
}

/// Two cells high, with a step somewhere in the middle if the ends are at different heights.
fn dig_tunnel(plan: &mut Plan, from: Cell, to: Cell) {
    let step = plan.random.range(from.x + 2..=to.x - 2);
    plan.dig(Rect::new(from.x - 1, from.y - 1, step - from.x + 1, 2));
    plan.dig(Rect::new(step, to.y - 1, to.x - step + 2, 2));
    let lower_side = if from.y > to.y { step - 2 } else { step };
    plan.dig(Rect::new(
        lower_side,
        from.y.min(to.y) - 1,
        2,
        (from.y - to.y).abs() + 1,
    ));
}

/// Raises stretches of ceiling by one cell, wherever that leaves rock under whatever is above.
fn raise_ceilings(plan: &mut Plan, chance: u8) {
    let mut raising = true;
    // From the top down, so that a cell just dug is not taken for a ceiling to raise again.
    for cell in Cell::all_in(plan.interior()) {
        if cell.x % 5 == 1 {
            raising = plan.random.chance(chance);
        }
        let rock = |dx, dy| !plan.room.is_open(cell.offset(dx, dy));
        if raising
            && rock(0, 0)
            && !rock(0, 1)
            && rock(0, -1)
            && (-1..=1).all(|dx| rock(dx, -1) || !rock(dx, 0))
        {
            plan.dig(Rect::new(cell.x, cell.y, 1, 1));
        }
    }
}
