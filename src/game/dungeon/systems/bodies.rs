//! Things that fall, bounce and break.

use super::Context;
use crate::engine::{Aabb, OneWay};
use crate::game::cue::Cue;
use crate::game::scene::Scene;

pub fn advance(scene: &mut Scene, context: &Context) {
    let fastest = context.tuning.fastest_fall;
    for (motion, at, body) in scene
        .entities
        .with(|e| Some((e.motion.as_mut()?, e.at.as_mut()?, e.hitbox?)))
    {
        let velocity = &mut motion.velocity;
        velocity.y = (velocity.y + motion.gravity).min(fastest);
        let contacts = context
            .tiles
            .sweep(Aabb::standing(*at, body), *velocity, OneWay::Land);
        *at += contacts.moved;
        if contacts.wall {
            velocity.x = -velocity.x * motion.bounce;
        }
        if contacts.floor || contacts.ceiling {
            velocity.y = -velocity.y * motion.bounce;
        }
        motion.grounded = contacts.floor;
    }
}

pub fn expire(scene: &mut Scene) {
    scene.remove_where(|entity, cues| {
        let Some(lifetime) = &mut entity.lifetime else {
            return false;
        };
        *lifetime = lifetime.saturating_sub(1);
        if *lifetime == 0 {
            cues.give(Cue::Shatter, entity.at.unwrap_or_default());
        }
        *lifetime == 0
    });
}
