//! Dungeons: side-view rooms, generated from a recipe and proven before they are played.

pub mod audit;
pub mod components;
mod draw;
pub mod generator;
pub mod level;
pub mod movement;
pub mod prover;
pub mod room;
mod run;
pub mod systems;
#[cfg(test)]
mod tests;

pub use run::{Run, Tally};

use crate::game::entity::feet_in;
use generator::{Address, Failure, Generator};
use room::Room;

use super::VIEWPORT;
use super::content::Content;
use super::entity::Entity;
use super::scene::Scene;
use crate::engine::{Camera, Size};

/// The current room, and the memory in which the next is made.
pub struct Dungeon {
    pub room: Room,
    pub generator: Generator,
    /// Why the last room that was asked for could not be made.
    pub failure: Option<Failure>,
}

impl Dungeon {
    pub fn new(largest: Size) -> Dungeon {
        Dungeon {
            room: Room::new(largest),
            generator: Generator::new(largest),
            failure: None,
        }
    }

    pub fn build(&mut self, address: Address, content: &Content) -> Result<(), Failure> {
        self.generator
            .generate(&mut self.room, address, content)
            .map(drop)
    }
}

impl Room {
    /// Starts a scene with the player, and those of the room's things that are `wanted`.
    pub fn populate(
        &self,
        scene: &mut Scene,
        player: &Entity,
        content: &Content,
        wanted: impl Fn(&Entity) -> bool,
    ) {
        let start = feet_in(self.start);
        scene.begin(0, player, start);
        scene.camera = Camera::new(
            Camera::area_within(self.pixels(), VIEWPORT.size()),
            start.floor(),
        );
        for spawn in self
            .spawns
            .iter()
            .filter(|spawn| wanted(&content.prefabs[spawn.prefab]))
        {
            let prefab = content.prefabs[spawn.prefab];
            scene.spawn(
                &Entity {
                    facing: prefab.facing.and(Some(spawn.facing)),
                    ..prefab
                },
                spawn.at,
            );
        }
    }
}

/// Whether the player has gone through the finish.
pub fn is_finished(scene: &Scene) -> bool {
    scene
        .entities
        .values()
        .any(|entity| entity.door.is_some_and(|door| door.entered))
}
