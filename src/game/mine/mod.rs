//! The mine: a roguelike in which time moves only when the pear does.
//!
//! It has one promise: every blow is shown a turn before it falls. So a turn ends with the monsters
//! planning, and the next begins with the player, who has seen their plans.

pub mod components;
mod descent;
mod draw;
pub mod floor;
mod generator;
pub mod log;
pub mod recipe;
pub mod systems;
#[cfg(test)]
mod tests;

pub use descent::Descent;
pub use draw::Lantern;

use serde::{Deserialize, Serialize};

use components::Intent;

use super::entity::Entity;
use super::scene::Scene;
use crate::engine::{Bitmap, Size};

/// What the player knows of this floor. It is part of the state, so a save keeps it.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Notebook {
    /// The cells that are in sight now.
    pub seen: Bitmap,
    /// Those that ever have been.
    pub known: Bitmap,
    pub log: log::Log,
    /// The turns taken in this descent.
    pub turn: u32,
}

impl Notebook {
    pub fn blank(floor: Size) -> Notebook {
        Notebook {
            seen: Bitmap::new(floor),
            known: Bitmap::new(floor),
            ..Notebook::default()
        }
    }

    pub fn sees(&self, entity: &Entity) -> bool {
        entity.cell().is_some_and(|cell| self.seen.has(cell))
    }

    /// Creatures show only while they are in sight. What lies still is remembered.
    pub fn shows(&self, entity: &Entity) -> bool {
        let moves = entity.is_monster() && entity.intent != Some(Intent::Sleep);
        let cells = if moves { &self.seen } else { &self.known };
        entity.cell().is_some_and(|cell| cells.has(cell))
    }

    /// The entities that are on the player's screen.
    pub fn shown<'s>(&self, scene: &'s Scene) -> impl Iterator<Item = &'s Entity> + Clone {
        scene.entities.values().filter(|entity| self.shows(entity))
    }
}
