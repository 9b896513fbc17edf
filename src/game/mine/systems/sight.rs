//! What the lantern shows, and what is worth stopping for.

use super::{Turn, orders_of};
use crate::engine::field_of_view;
use crate::game::content::Bonus;
use crate::game::mine::components::Miner;
use crate::game::mine::log::Event;
use crate::game::scene::Scene;

/// How far a dimmed lantern reaches.
const GLIMMER: u8 = 2;

/// In cells.
pub fn lantern_reach(miner: Miner, gear: Bonus) -> i32 {
    let bright = miner.light.saturating_add(gear.light).max(1);
    i32::from(if miner.dimmed > 0 {
        bright.min(GLIMMER)
    } else {
        bright
    })
}

pub fn look(scene: &Scene, turn: &mut Turn) {
    let miner = scene
        .player()
        .and_then(|player| player.miner)
        .unwrap_or_default();
    let reach = lantern_reach(miner, turn.gear);
    turn.notebook.seen = field_of_view(&turn.floor.open, scene.player_cell(), reach);
}

/// Danger stops a held key. Anything new stops exploring, but a find, which it goes to fetch.
pub fn spot(scene: &mut Scene, turn: &mut Turn) {
    let seen = turn.notebook.seen;
    let fresh = seen & !turn.notebook.known;
    turn.notebook.known = turn.notebook.known | seen;
    let (mut danger, mut interest) = (false, false);
    for entity in scene.entities.iter_mut() {
        let Some(cell) = entity.cell() else { continue };
        let in_view = entity.is_monster() && seen.has(cell);
        let was_in_view = entity
            .mind
            .as_mut()
            .is_some_and(|mind| std::mem::replace(&mut mind.in_view, in_view));
        let is_landmark = entity.is_vein() || entity.stairs.is_some();
        if in_view && !was_in_view {
            turn.report(Event::Spotted(entity.title), entity.at);
        }
        danger |= in_view && (!was_in_view || entity.is_hunter()) || entity.fuse.is_some();
        interest |= is_landmark && fresh.has(cell);
    }
    if let Some(orders) = orders_of(scene) {
        orders.exploring &= !danger && !interest;
        if danger {
            orders.repeat = Default::default();
        }
    }
}
