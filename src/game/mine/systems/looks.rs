//! What goes on between turns: pictures catch up with their entities, and the camera with the pear.

use crate::engine::{Point, Size};
use crate::game::TILE;
use crate::game::components::Pose;
use crate::game::scene::Scene;

pub fn animate(scene: &mut Scene) {
    let now = scene.tick;
    let Some((player, _)) = scene.player_mut() else {
        return;
    };
    let lag = player.slide.map_or(Point::ZERO, |slide| slide.offset(now));
    let is_walking =
        player.intent.is_some_and(|intent| intent.step().is_some()) && lag != Point::ZERO;
    if let Some(look) = &mut player.look {
        look.strike(if is_walking { Pose::Moving } else { Pose::Idle }, now);
    }
    // The camera follows a step, but not a lunge.
    let feet = player.at.unwrap_or_default().floor() + if is_walking { lag } else { Point::ZERO };
    scene
        .camera
        .follow(feet.offset(0, -TILE / 2), Size::default());
}
