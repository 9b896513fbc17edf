//! The systems of a dungeon. Each is a function over the scene, and none calls another.

mod bodies;
mod hazards;
mod monsters;
mod pickups;
mod player;

use super::movement::{Course, Tuning};
use crate::engine::{Input, Probe, Size, TileMap};
use crate::game::content::{Bonus, Content};
use crate::game::scene::Scene;

/// What systems read and never change.
pub struct Context<'a> {
    pub tiles: &'a TileMap,
    pub content: &'a Content,
    /// The world's movement, with the player's gear.
    pub tuning: Tuning,
    pub gear: Bonus,
    /// Whether nothing hurts: an assist.
    pub harmless: bool,
}

impl<'a> Context<'a> {
    pub fn new(tiles: &'a TileMap, content: &'a Content, gear: Bonus) -> Self {
        let mut tuning = content.world.movement;
        tuning.air_jump_recharge = tuning
            .air_jump_recharge
            .saturating_sub(gear.recharge.into());
        Context {
            tiles,
            content,
            tuning,
            gear,
            harmless: false,
        }
    }

    /// As rooms are proven: no gear, and no double jump.
    pub fn plain(tiles: &'a TileMap, content: &'a Content) -> Self {
        Context {
            tuning: super::prover::plain_tuning(content),
            ..Context::new(tiles, content, Bonus::default())
        }
    }

    pub fn course(&self, body: Size) -> Course<'_> {
        Course {
            tiles: self.tiles,
            tuning: &self.tuning,
            body,
        }
    }
}

/// One tick in a dungeon.
pub fn update(scene: &mut Scene, input: Input, context: &Context, probe: &mut dyn Probe) {
    if hazards::is_frozen(scene) {
        return hazards::recover(scene);
    }
    scene.tick = scene.tick.wrapping_add(1);
    systems! { probe:
        player::steer(scene, input, context);
        monsters::notice(scene, context);
        monsters::patrol(scene, context);
        monsters::leap(scene, context);
        monsters::throw(scene, context);
        monsters::charge(scene, context);
        monsters::swoop(scene, context);
        bodies::advance(scene, context);
        bodies::expire(scene);
        pickups::attract(scene, context);
        pickups::collect(scene);
        pickups::open_doors(scene);
        hazards::hurt(scene, input, context);
        hazards::recover(scene);
        player::follow_with_camera(scene);
    }
}
