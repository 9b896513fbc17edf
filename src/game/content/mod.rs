//! A world, loaded: everything that a designer tunes. It never changes while the game runs.
//!
//! Every name has become an [`Id`](crate::assets::Id) by now, and every value has been checked, so
//! play never has to ask whether something exists.

mod checks;
mod dialogue;
mod item;
mod load;
mod review;
mod script;
mod shop;
mod world;

pub use dialogue::{Branch, Choice, Conversation};
pub use item::{Bonus, Costume, Item, Overlay, Shelf, Use};
pub use load::Sources;
pub use script::{Condition, Effect, Flag};
pub use shop::{Offer, Shop};
pub use world::{Goals, Note, World};

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cue::{Cue, Reaction};
use super::dungeon::generator::CustomStage;
use super::dungeon::level::Level;
use super::entity::Entity;
use super::mine::recipe::{Mine, Recipe};
use super::overworld::area::Area;
use super::view::ui::Ui;
use crate::assets::{Art, Id, Names, Table};
use crate::engine::{Score, Size};

pub type Sound = Id<Arc<Score>>;

/// A world and its art.
#[derive(Debug)]
pub struct Content {
    pub(crate) names: Names,
    pub(crate) art: Art,
    pub(crate) sounds: Table<Arc<Score>>,
    pub(crate) ui: Ui,
    pub(crate) world: World,
    pub(crate) goals: Goals,
    pub(crate) cues: BTreeMap<Cue, Reaction>,
    pub(crate) prefabs: Table<Entity>,
    pub(crate) items: Table<Item>,
    pub(crate) shops: Table<Shop>,
    pub(crate) conversations: Table<Conversation>,
    pub(crate) areas: Table<Area>,
    pub(crate) levels: Table<Level>,
    pub(crate) custom_stages: Table<CustomStage>,
    pub(crate) mine: Option<Mine>,
    /// Changes whenever the world's files do, layout aside.
    pub(crate) fingerprint: u64,
}

/// The built-in world, loaded once for all tests.
#[cfg(test)]
pub fn orchard() -> Arc<Content> {
    use std::sync::LazyLock;
    static ORCHARD: LazyLock<Arc<Content>> =
        LazyLock::new(|| Arc::new(Sources::built_in().load().unwrap()));
    ORCHARD.clone()
}

impl Content {
    /// The name that the world's saves are filed under.
    pub fn name(&self) -> &str {
        &self.world.name
    }

    /// The error names the first of these components that a prefab lacks. A stand-in passes.
    pub(crate) fn require(&self, prefab: Id<Entity>, components: &[&str]) -> Result<(), String> {
        let prefab = self.prefabs.get(prefab);
        prefab.map_or(Ok(()), |prefab| prefab.require(components))
    }

    pub(crate) fn runner_body(&self) -> Size {
        self.prefabs[self.world.runner]
            .hitbox
            .unwrap_or(Size::new(1, 1))
    }

    pub(crate) fn largest_room(&self) -> Size {
        let rooms = self.levels.values().iter().flat_map(|level| &level.rooms);
        rooms.copied().fold(Size::default(), Size::max)
    }

    /// The mine, and the recipe of one of its floors, counted from 1.
    pub(crate) fn floor(&self, depth: u8) -> Option<(&Mine, &Recipe)> {
        let mine = self.mine.as_ref()?;
        Some((mine, mine.floor(depth)?))
    }

    /// How many entities a scene holds: the fullest place, each thing with a child, and the spares.
    pub(crate) fn scene_capacity(&self) -> u16 {
        let areas = self.areas.values().iter().map(|area| area.things.len());
        let fullest = areas
            .chain(self.mine.as_ref().map(Mine::fullest))
            .fold(super::dungeon::room::MAX_SPAWNS, usize::max);
        u16::try_from(2 * fullest + usize::from(self.world.spare_entities)).unwrap_or(u16::MAX)
    }
}
