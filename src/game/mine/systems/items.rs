//! Things that are used, stolen and picked up.

use super::Turn;
use crate::engine::Cell;
use crate::game::TILE;
use crate::game::content::Use;
use crate::game::entity::{Entity, feet_in};
use crate::game::mine::components::{Intent, Mood};
use crate::game::mine::generator::take_one;
use crate::game::mine::log::Event;
use crate::game::scene::Scene;

/// The error says why using an item now would be a waste.
pub fn check_use(effect: Use, scene: &Scene, turn: &Turn) -> Result<(), &'static str> {
    let health = scene.player_health().unwrap_or_default();
    let (notebook, open) = (&turn.notebook, turn.floor.open);
    let sees_a_monster = || {
        scene
            .entities
            .values()
            .any(|entity| entity.is_monster() && notebook.sees(entity))
    };
    match effect {
        Use::Heal { health: amount, .. } => health.healed(amount).map(drop),
        Use::Shield => health.shielded().map(drop),
        Use::Throw(_) if target(scene, turn).is_none() => {
            Err("There is nothing in sight to throw it at.")
        }
        Use::Sleep(_) if !sees_a_monster() => Err("There is nobody in sight to hear it."),
        Use::Map if (open & !notebook.known).count() == 0 => Err("You know this floor already."),
        Use::Blink if (open & !notebook.seen).count() == 0 => Err("There is nowhere else to go."),
        Use::Throw(_) | Use::Sleep(_) | Use::Map | Use::Blink => Ok(()),
    }
}

/// Where a throw lands: on the nearest monster in sight, or else the nearest vein.
fn target(scene: &Scene, turn: &Turn) -> Option<Cell> {
    let here = scene.player_cell();
    let targets = scene
        .entities
        .values()
        .filter(|entity| (entity.is_monster() || entity.is_vein()) && turn.notebook.sees(entity));
    let steps_to = |entity: &Entity| entity.cell().map(|cell| cell.distance(here));
    targets
        .min_by_key(|entity| (entity.is_vein(), steps_to(entity)))?
        .cell()
}

pub fn apply(scene: &mut Scene, turn: &mut Turn) {
    let Some(mut player) = scene.player().copied() else {
        return;
    };
    let Some(Intent::Use(item)) = player.intent else {
        return;
    };
    let (open, seen, health) = (
        turn.floor.open,
        turn.notebook.seen,
        player.health.unwrap_or_default(),
    );
    match turn.content.items[item].effect {
        Some(Use::Heal { health: amount, .. }) => {
            player.health = health.healed(amount).ok().or(player.health)
        }
        Some(Use::Shield) => player.health = health.shielded().ok().or(player.health),
        Some(Use::Map) => turn.notebook.known = open | open.neighbours(&Cell::AROUND),
        Some(Use::Throw(prefab)) => {
            let (here, mut thrown) = (scene.player_cell(), turn.content.prefabs[prefab]);
            let there = target(scene, turn).unwrap_or(here);
            thrown.nudge((here - there).corner(TILE), scene.tick);
            scene.spawn(&thrown, feet_in(there));
        }
        Some(Use::Blink) => {
            let mut spots = open & !seen;
            for cell in scene.entities.values().filter_map(Entity::cell) {
                spots.set(cell, false);
            }
            player.at = take_one(&mut spots, &mut scene.random)
                .map(feet_in)
                .or(player.at);
        }
        Some(Use::Sleep(turns)) => {
            for monster in scene
                .entities
                .iter_mut()
                .filter(|entity| turn.notebook.sees(entity))
            {
                if let Some(mind) = &mut monster.mind {
                    (mind.mood, mind.timer) = (Mood::Asleep, turns);
                    monster.intent = Some(Intent::Sleep);
                }
            }
        }
        None => return,
    }
    turn.progress.use_up(item);
    turn.report(Event::Used(item), player.at);
    if let Some((user, _)) = scene.player_mut() {
        *user = player;
    }
}

/// A thief takes the best gem: the one that its world lists last.
pub fn steal(scene: &mut Scene, turn: &mut Turn) {
    let here = scene.player_cell();
    for thief in scene
        .entities
        .iter_mut()
        .filter(|entity| entity.intent == Some(Intent::Steal))
    {
        let in_reach = thief.cell().is_some_and(|cell| cell.distance(here) <= 1);
        match turn.progress.gems(turn.content).last().filter(|_| in_reach) {
            Some((gem, _)) => {
                turn.progress.use_up(gem);
                thief.loot = Some(gem);
                turn.report(Event::Robbed(thief.title, gem), thief.at);
            }
            None => turn.report(Event::Missed(thief.title), thief.at),
        }
    }
}

pub fn pick_up(scene: &mut Scene, turn: &mut Turn) {
    let here = scene.player_cell();
    let has_walked = scene
        .player()
        .and_then(|player| player.intent?.step())
        .is_some();
    scene.remove_where(|entity, _| {
        let Some(item) = entity.find().filter(|_| entity.cell() == Some(here)) else {
            return false;
        };
        let is_taken = turn.progress.has_room_for(item, turn.content);
        if is_taken {
            turn.progress.holdings[item.index()].haul += 1;
            turn.report(Event::Found(item), entity.at);
        } else if has_walked {
            turn.report(Event::Full(item), entity.at);
        }
        is_taken
    });
}
