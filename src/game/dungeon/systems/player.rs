//! The pear: moving it, posing it, and keeping it in the picture.

use super::Context;
use crate::engine::{Fx, Input, Size, Vec2};
use crate::game::components::{Look, Pose};
use crate::game::cue::Cue;
use crate::game::dungeon::movement::{Footing, Runner};
use crate::game::entity::Entity;
use crate::game::scene::Scene;

/// The pear moves this far from the middle of the picture before the camera does, so that a jump or
/// a turn does not move the world.
const CAMERA_SLACK: Size = Size::new(20, 28);
/// The ticks for which a hard landing shows.
const SQUASH: u32 = 6;

pub fn steer(scene: &mut Scene, input: Input, context: &Context) {
    let now = scene.tick;
    let Some((
        Entity {
            at: Some(at),
            runner: Some(runner),
            hitbox: Some(body),
            look,
            facing,
            recovery,
            ..
        },
        cues,
    )) = scene.player_mut()
    else {
        return;
    };
    if recovery.is_some_and(|recovery| recovery.stunned > 0) {
        return;
    }
    if runner.recharge == 1 {
        cues.give(Cue::Recharge, *at);
    }
    let cue = context.course(*body).step(at, runner, input);
    if let Some(cue) = cue {
        cues.give(cue, *at);
    }
    *facing = facing.map(|facing| facing.turned(input.held.x(), 0));
    if let Some(look) = look {
        look.strike(pose_of(runner, look, cue, now), now);
        // Hanging still on a ladder holds the animation where it is.
        look.since = look.since.wrapping_add(
            (runner.footing == Footing::Ladder && runner.velocity == Vec2::ZERO).into(),
        );
    }
}

fn pose_of(runner: &Runner, look: &Look, cue: Option<Cue>, now: u32) -> Pose {
    let squashed = cue == Some(Cue::Land)
        || look.pose == Pose::Landing && now.wrapping_sub(look.since) < SQUASH;
    match runner.footing {
        Footing::Ladder => Pose::Climbing,
        Footing::Air if runner.velocity.y < Fx::ZERO => Pose::Rising,
        Footing::Air => Pose::Falling,
        Footing::Ground if squashed => Pose::Landing,
        Footing::Ground if runner.velocity.x == Fx::ZERO => Pose::Idle,
        Footing::Ground => Pose::Moving,
    }
}

pub fn follow_with_camera(scene: &mut Scene) {
    let target = scene.player_at().floor();
    scene.camera.follow(target, CAMERA_SLACK);
}
