//! Blows, blasts and deaths. Nothing is left to chance: a blow does what its numbers say.

use super::Turn;
use crate::engine::Cell;
use crate::game::cue::Cue;
use crate::game::entity::{Entity, feet_in};
use crate::game::mine::components::Intent;
use crate::game::mine::floor::Thing;
use crate::game::mine::log::{Event, Who};
use crate::game::scene::Scene;

/// How far a picture jumps towards what it hits, in pixels.
const LUNGE: i32 = 6;

/// The player fights or digs.
pub fn strike(scene: &mut Scene, turn: &mut Turn) {
    let Some(&Entity {
        intent: Some(Intent::Hit(target)),
        miner: Some(mut miner),
        ..
    }) = scene.player()
    else {
        return;
    };
    let (here, now) = (scene.player_cell(), scene.tick);
    let Some(target) = scene.entities.get_mut(target) else {
        return;
    };
    let (damage, event) = if target.is_vein() {
        miner.noise = turn.content.mine.as_ref().map_or(0, |mine| mine.noise);
        (
            miner.dig.saturating_add(turn.gear.dig),
            Event::Dug(target.title),
        )
    } else {
        let damage = miner.attack.saturating_add(turn.gear.attack);
        (damage, Event::Hit(target.title, damage))
    };
    wound(target, damage);
    turn.report(event, target.at);
    let towards = target.cell().unwrap_or(here) - here;
    if let Some((player, _)) = scene.player_mut() {
        player.miner = Some(miner);
        player.nudge(towards.corner(LUNGE), now);
    }
}

fn wound(target: &mut Entity, damage: u8) {
    if let Some(health) = &mut target.health {
        health.hurt(damage, None);
    }
    if let Some(mind) = &mut target.mind {
        mind.rouse();
    }
}

/// Armour softens every blow, but never to nothing.
fn wound_player(player: &mut Entity, damage: u8, blame: Who, turn: &mut Turn) {
    let Some(health) = player
        .health
        .as_mut()
        .filter(|health| health.left() > 0 && !turn.harmless)
    else {
        return;
    };
    if std::mem::take(&mut health.shield) {
        return turn.report(Event::Shielded, player.at);
    }
    let damage = damage.saturating_sub(turn.gear.armour).max(1);
    health.hurt(damage, blame);
    turn.report(Event::Hurt(blame, damage), player.at);
}

/// Fuses burn down, and bombs go off.
pub fn explode(scene: &mut Scene, turn: &mut Turn) {
    let open = turn.floor.open;
    for slot in scene.entities.slots() {
        let Some(handle) = scene.entities.handle_at(slot) else {
            continue;
        };
        let Some(fuse) = scene
            .entities
            .get_mut(handle)
            .and_then(|entity| entity.fuse.as_mut())
        else {
            continue;
        };
        if fuse.turns > 0 {
            fuse.turns -= 1;
            continue;
        }
        let Some(bomb) = scene.entities.remove(handle) else {
            continue;
        };
        turn.report(Event::Exploded, bomb.at);
        for victim in scene
            .entities
            .iter_mut()
            .filter(|entity| entity.health.is_some())
        {
            match victim.cell().and_then(|cell| bomb.threat_to(cell, &open)) {
                Some(damage) if victim.miner.is_some() => {
                    wound_player(victim, damage, bomb.title, turn)
                }
                Some(damage) => wound(victim, damage),
                None => {}
            }
        }
    }
}

/// The beaten leave their loot and their brood. A vein's gem falls at the player's feet.
pub fn bury(scene: &mut Scene, turn: &mut Turn) {
    let is_dead = |entity: &Entity| {
        entity.miner.is_none() && entity.health.is_some_and(|health| health.left() == 0)
    };
    for slot in scene.entities.slots() {
        let Some(&dead) = scene
            .entities
            .handle_at(slot)
            .and_then(|handle| scene.entities.get(handle))
            .filter(|entity| is_dead(entity))
        else {
            continue;
        };
        let cell = dead.cell().unwrap_or_default();
        if !dead.is_vein() {
            turn.report(Event::Slew(dead.title), dead.at);
        }
        if let Some(item) = dead.loot {
            let spot = if turn.floor.open.has(cell) {
                cell
            } else {
                scene.player_cell()
            };
            scene.spawn(&Thing::Find(item).entity(turn.content), feet_in(spot));
        }
        if let Some(brood) = dead.brood {
            let blocked = turn.blocked;
            let beside = Cell::AROUND.map(|step| cell + step);
            let free = beside
                .into_iter()
                .filter(|&spot| turn.floor.open.has(spot) && !blocked.has(spot));
            for spot in [cell].into_iter().chain(free).take(brood.count.into()) {
                scene.spawn(&turn.content.prefabs[brood.prefab], feet_in(spot));
                turn.blocked.set(spot, true);
            }
        }
    }
    scene.remove_where(|entity, _| is_dead(entity));
}

/// Monsters do what they showed that they would, wherever the player now is.
pub fn retaliate(scene: &mut Scene, turn: &mut Turn) {
    let Some(mut player) = scene.player().copied() else {
        return;
    };
    let (target, open) = (scene.player_cell(), turn.floor.open);
    for monster in scene.entities.iter_mut() {
        let (Some(intent @ (Intent::Bite | Intent::Shoot(_) | Intent::Smash)), Some(cell)) =
            (monster.intent, monster.cell())
        else {
            continue;
        };
        if !scene.cues.0.is_full() {
            let cue = if intent == Intent::Smash {
                Cue::Quake
            } else {
                Cue::Shot
            };
            monster
                .marked_cells(&open)
                .for_each(|cell| scene.cues.give(cue, feet_in(cell)));
        }
        monster.nudge((target - cell).signum().corner(LUNGE), scene.tick);
        let Some(damage) = monster.threat_to(target, &open) else {
            turn.report(Event::Missed(monster.title), monster.at);
            continue;
        };
        wound_player(&mut player, damage, monster.title, turn);
        if let (Intent::Bite, Some(bite), Some(miner)) = (intent, monster.bite, &mut player.miner)
            && bite.dims > miner.dimmed
        {
            miner.dimmed = bite.dims;
            turn.report(Event::Dimmed, player.at);
        }
    }
    if let Some((hurt, _)) = scene.player_mut() {
        *hurt = player;
    }
}
