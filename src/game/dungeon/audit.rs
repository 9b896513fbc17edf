//! A second opinion on a proof: the route's inputs, played through a real scene.

use super::is_finished;
use super::room::Room;
use super::systems::{self, Context};
use crate::game::content::{Bonus, Content};
use crate::game::scene::Scene;

/// How a blind run of the route ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Finished,
    Hurt,
    /// The inputs ran out somewhere else than at the finish.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Monsters {
    Aside,
    Alive,
}

impl Room {
    /// Starts a scene with a pear that has no gear. Returns what its systems need.
    pub fn rehearse<'a>(
        &'a self,
        scene: &mut Scene,
        monsters: Monsters,
        content: &'a Content,
    ) -> Context<'a> {
        let pear = &content.prefabs[content.world.runner];
        self.populate(scene, pear, content, |thing| {
            monsters == Monsters::Alive || thing.harm.is_none()
        });
        Context::new(&self.tiles, content, Bonus::default())
    }

    /// Plays the route with no gear, by the game's own rules.
    pub fn run_route(&self, scene: &mut Scene, monsters: Monsters, content: &Content) -> Outcome {
        let context = self.rehearse(scene, monsters, content);
        while let Some(input) = self.route.input(scene.tick) {
            systems::update(scene, input, &context, &mut ());
            if was_hit(scene) {
                return Outcome::Hurt;
            }
        }
        if is_finished(scene) {
            Outcome::Finished
        } else {
            Outcome::Lost
        }
    }
}

pub fn was_hit(scene: &Scene) -> bool {
    scene
        .player()
        .and_then(|player| player.recovery)
        .is_some_and(|recovery| recovery.hits > 0)
}
