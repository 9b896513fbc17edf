//! From the player's order to the pear's intent.

use super::{Turn, orders_of};
use crate::game::mine::components::{Intent, Order};
use crate::game::scene::Scene;

/// Returns whether a turn is to be taken. Walking into bare rock costs none.
pub fn intend(scene: &mut Scene, turn: &Turn) -> bool {
    let Some(order) = orders_of(scene).and_then(|orders| orders.next.take()) else {
        return false;
    };
    let intent = match order {
        Order::Go(step) => {
            let ahead = scene.player_cell() + step;
            let mut entities = scene.entities.iter();
            match entities
                .find(|(_, entity)| entity.health.is_some() && entity.cell() == Some(ahead))
            {
                Some((target, _)) => Some(Intent::Hit(target)),
                None => turn.floor.open.has(ahead).then_some(Intent::Walk(step)),
            }
        }
        Order::Use(item) => Some(Intent::Use(item)),
        Order::Wait => Some(Intent::Rest),
        Order::ReadLog | Order::TakeStairs => None,
    };
    let Some((player, _)) = scene.player_mut() else {
        return false;
    };
    if let (Order::Go(step), Some(facing)) = (order, &mut player.facing) {
        *facing = facing.turned(step.x, step.y);
    }
    if let (Some(_), Some(miner)) = (intent, &mut player.miner) {
        (miner.noise, miner.dimmed) = (0, miner.dimmed.saturating_sub(1));
    }
    player.intent = intent;
    intent.is_some()
}
