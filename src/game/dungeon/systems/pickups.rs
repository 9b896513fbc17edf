//! Coins, keys and the way out.

use super::Context;
use crate::engine::Fx;
use crate::game::components::Pose;
use crate::game::cue::Cue;
use crate::game::dungeon::components::Pickup;
use crate::game::entity::Entity;
use crate::game::scene::Scene;

const MAGNET_PULL: Fx = Fx::px(3);

/// A magnet draws coins in.
pub fn attract(scene: &mut Scene, context: &Context) {
    if context.gear.magnet == 0 {
        return;
    }
    let (target, reach) = (scene.player_at(), Fx::px(context.gear.magnet.into()));
    for (pickup, at) in scene.entities.with(|e| Some((e.pickup?, e.at.as_mut()?))) {
        if pickup == Pickup::Coins(1) && (target - *at).length() <= reach {
            *at += (target - *at).with_length(MAGNET_PULL);
        }
    }
}

pub fn collect(scene: &mut Scene) {
    let Some((body, mut purse)) = scene
        .player()
        .and_then(|player| player.bounds().zip(player.purse))
    else {
        return;
    };
    scene.remove_where(|entity, cues| {
        let touched = entity
            .pickup
            .filter(|_| entity.bounds().is_some_and(|bounds| bounds.overlaps(body)));
        let Some(pickup) = touched else { return false };
        purse.coins = purse.coins.saturating_add(pickup.worth());
        purse.key |= pickup == Pickup::Key;
        let cue = match pickup {
            Pickup::Coins(0 | 1) => Cue::Coin,
            Pickup::Coins(_) => Cue::Treasure,
            Pickup::Key => Cue::Key,
        };
        cues.give(cue, entity.at.unwrap_or_default());
        true
    });
    if let Some((player, _)) = scene.player_mut() {
        player.purse = Some(purse);
    }
}

/// A key unlocks every door at once, so that the player sees the way open.
pub fn open_doors(scene: &mut Scene) {
    let Some((body, purse)) = scene
        .player()
        .and_then(|player| player.bounds().zip(player.purse))
    else {
        return;
    };
    for entity in scene
        .entities
        .iter_mut()
        .filter(|entity| entity.door.is_some())
    {
        let touched = entity.bounds().is_some_and(|bounds| bounds.overlaps(body));
        let Entity {
            door: Some(door),
            look,
            at: Some(at),
            ..
        } = entity
        else {
            continue;
        };
        if door.locked && purse.key {
            door.locked = false;
            if let Some(look) = look {
                look.strike(Pose::Acting, scene.tick);
            }
        }
        if touched && !door.locked && !door.entered {
            door.entered = true;
            scene.cues.give(Cue::Finish, *at);
        }
    }
}
