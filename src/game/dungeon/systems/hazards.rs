//! Getting hurt, and going back to the start.

use super::Context;
use crate::engine::{Input, Vec2};
use crate::game::action;
use crate::game::components::Pose;
use crate::game::cue::Cue;
use crate::game::dungeon::components::Phase;
use crate::game::dungeon::movement::Runner;
use crate::game::entity::Entity;
use crate::game::scene::Scene;

/// The ticks that the pear hangs in shock, and those for which it is then safe.
const STUN: u8 = 30;
const SAFE: u8 = 90;

/// For the first ticks of the shock, everything stands still.
const FREEZE: u8 = 6;

pub fn is_frozen(scene: &Scene) -> bool {
    scene
        .player()
        .and_then(|player| player.recovery)
        .is_some_and(|state| state.stunned >= STUN - FREEZE)
}

/// Monsters, spikes, and giving up.
pub fn hurt(scene: &mut Scene, input: Input, context: &Context) {
    let Some(&Entity {
        at: Some(at),
        hitbox: Some(size),
        recovery: Some(state),
        ..
    }) = scene.player()
    else {
        return;
    };
    let (course, world) = (context.course(size), &context.content.world);
    let touching = |entity: &Entity| {
        entity
            .bounds()
            .is_some_and(|bounds| bounds.overlaps(course.bounds(at)))
    };
    let monster = || {
        scene.entities.values().find_map(|e| {
            e.harm
                .filter(|_| touching(e))
                .map(|harm| (harm.hearts, e.title))
        })
    };
    let spikes = course
        .is_on_spikes(at)
        .then_some((1, Some(world.spikes_title)));
    let gave_up = input.pressed.has(action::RESPAWN);
    let blow = if gave_up {
        Some((u8::from(!context.harmless), None))
    } else {
        spikes
            .or_else(monster)
            .filter(|_| state.safe == 0 && !context.harmless)
    };
    let Some((hearts, blame)) = blow.filter(|_| state.stunned == 0) else {
        return;
    };

    let now = scene.tick;
    let Some((
        Entity {
            health: Some(health),
            recovery: Some(recovery),
            look,
            ..
        },
        cues,
    )) = scene.player_mut()
    else {
        return;
    };
    if !gave_up && std::mem::take(&mut health.shield) {
        recovery.safe = SAFE;
        return cues.give(Cue::Shield, at);
    }
    health.hurt(hearts, blame);
    (recovery.stunned, recovery.hits) = (STUN, recovery.hits.saturating_add(1));
    if let Some(look) = look {
        look.strike(Pose::Hurt, now);
    }
    cues.give(Cue::Hurt, at);
}

/// When the shock is over, the pear and every monster go back to where they began. So the start is
/// always as safe as it was when the room was made.
pub fn recover(scene: &mut Scene) {
    let Some((
        Entity {
            recovery: Some(recovery),
            health: Some(health),
            home,
            ..
        },
        cues,
    )) = scene.player_mut()
    else {
        return;
    };
    recovery.safe = recovery.safe.saturating_sub(1);
    let waking = recovery.stunned == 1 && health.left() > 0;
    recovery.stunned = recovery.stunned.saturating_sub(1);
    if !waking {
        return;
    }
    recovery.safe = SAFE;
    cues.give(Cue::Return, home.unwrap_or_default());
    scene.remove_where(|entity, _| entity.lifetime.is_some());
    for entity in scene
        .entities
        .iter_mut()
        .filter(|entity| entity.harm.is_some() || entity.runner.is_some())
    {
        entity.at = entity.home.or(entity.at);
        entity.runner = entity.runner.map(|_| Runner::default());
        if let Some(motion) = &mut entity.motion {
            motion.velocity = Vec2::ZERO;
        }
        if let Some(alarm) = &mut entity.alarm {
            alarm.enter(Phase::Calm);
        }
    }
}
