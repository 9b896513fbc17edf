//! Who stands where, who may move, and how far it is to the player.

use super::Turn;
use crate::engine::{Bitmap, Cell};
use crate::game::TILE;
use crate::game::cue::Cue;
use crate::game::entity::{Entity, feet_in};
use crate::game::mine::components::Intent;
use crate::game::scene::Scene;

/// Brings the collision bitmap up to date. All that has health is in the way.
pub fn survey(scene: &Scene, turn: &mut Turn) {
    let bodies = scene
        .entities
        .values()
        .filter(|entity| entity.health.is_some());
    let open = turn.floor.open;
    turn.blocked = !open | Bitmap::of(open.size(), bodies.filter_map(Entity::cell));
}

/// Moves are granted in the order of entities, so the player's is first. Whoever the player is
/// hitting is held where it is.
pub fn grant_moves(scene: &mut Scene, turn: &mut Turn) {
    if let Some(Intent::Hit(target)) = scene.player().and_then(|player| player.intent)
        && let Some(target) = scene.entities.get_mut(target)
        && target.intent.and_then(Intent::step).is_some()
    {
        target.intent = Some(Intent::Rest);
    }
    for entity in scene.entities.iter_mut() {
        let Some((step, from)) = entity.intent.and_then(Intent::step).zip(entity.cell()) else {
            continue;
        };
        let to = from + step;
        if from.distance(to) != 1 || !turn.floor.open.has(to) || turn.blocked.has(to) {
            continue;
        }
        turn.blocked.set(from, !turn.floor.open.has(from));
        turn.blocked.set(to, true);
        entity.at = Some(feet_in(to));
        entity.nudge((from - to).corner(TILE), scene.tick);
        if entity.miner.is_some() {
            scene.cues.give(Cue::Step, feet_in(from));
        } else {
            entity.facing = entity.facing.map(|facing| facing.turned(step.x, 0));
        }
    }
}

/// One flood from the player serves every monster, however many there are.
pub fn measure(scene: &Scene, turn: &mut Turn) {
    let open = &turn.floor.open;
    let steps = &mut turn.floor.steps;
    steps.flood(open.size(), [scene.player_cell()], &Cell::AROUND, |cell| {
        open.has(cell)
    });
}
