//! The scene: the part of the state that changes every tick, and that look-ahead copies.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::components::{Child, Health};
use super::cue::Cue;
use super::entity::Entity;
use crate::engine::{Camera, Cell, Handle, Random, Registry, Vec2};

/// The name of the entity that the player steers.
pub const PLAYER: &str = "player";

/// More cues than this in one tick could not be told apart, and are dropped.
const MAX_CUES: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    pub entities: Registry<Entity>,
    /// The stream that play draws from.
    pub random: Random,
    /// Ticks since the place was entered.
    pub tick: u32,
    pub camera: Camera,
    #[serde(skip)]
    pub cues: Cues,
}

/// This tick's cues, each with its place.
#[derive(Clone, Debug, Default)]
pub struct Cues(pub ArrayVec<(Cue, Vec2), MAX_CUES>);

impl Cues {
    pub fn give(&mut self, cue: Cue, at: Vec2) {
        let _dropped = self.0.try_push((cue, at));
    }
}

impl Scene {
    pub fn new(capacity: u16) -> Scene {
        Scene {
            entities: Registry::new(capacity),
            random: Random::new(0),
            tick: 0,
            camera: Camera::default(),
            cues: Cues::default(),
        }
    }

    /// Becomes equal to `other`, in the same memory.
    pub fn copy_from(&mut self, other: &Scene) {
        self.entities.copy_from(&other.entities);
        (self.random, self.tick, self.camera) = (other.random.clone(), other.tick, other.camera);
        self.cues.0.clear();
    }

    /// Empties it for a new place, and spawns the player there.
    pub fn begin(&mut self, seed: u64, player: &Entity, at: Vec2) {
        self.entities.clear();
        (self.random, self.tick) = (Random::new(seed), 0);
        if let Some(handle) = self.spawn(player, at) {
            self.entities.set_name(handle, PLAYER);
        }
    }

    /// Copies a prefab in. When the scene is full, nothing happens.
    pub fn spawn(&mut self, prefab: &Entity, at: Vec2) -> Option<Handle> {
        let parent = self.entities.spawn(Entity {
            at: Some(at),
            home: Some(at),
            ..*prefab
        })?;
        if let Some(shows) = prefab.badge {
            self.entities.spawn(Entity {
                child: Some(Child { parent, shows }),
                ..Entity::default()
            });
        }
        Some(parent)
    }

    /// Removes the entities that are `finished`, and their children.
    pub fn remove_where(&mut self, mut finished: impl FnMut(&mut Entity, &mut Cues) -> bool) {
        let before = self.entities.len();
        self.entities
            .retain(|entity| !finished(entity, &mut self.cues));
        if self.entities.len() == before {
            return;
        }
        for slot in self.entities.slots() {
            if let Some(handle) = self.entities.handle_at(slot)
                && let Some(child) = self.entities.get(handle).and_then(|entity| entity.child)
                && self.entities.get(child.parent).is_none()
            {
                self.entities.remove(handle);
            }
        }
    }

    pub fn player(&self) -> Option<&Entity> {
        self.entities.get(self.entities.named(PLAYER)?)
    }

    /// The player to change, and the cues to give about it.
    pub fn player_mut(&mut self) -> Option<(&mut Entity, &mut Cues)> {
        Some((
            self.entities.get_mut(self.entities.named(PLAYER)?)?,
            &mut self.cues,
        ))
    }

    pub fn player_health(&self) -> Option<Health> {
        self.player()?.health
    }

    pub fn player_cell(&self) -> Cell {
        self.player().and_then(Entity::cell).unwrap_or_default()
    }

    pub fn player_at(&self) -> Vec2 {
        self.player()
            .and_then(|player| player.at)
            .unwrap_or_default()
    }
}

impl Hash for Scene {
    /// Cues are cosmetic, and left out.
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.entities, &self.random, self.tick, self.camera).hash(state);
    }
}
