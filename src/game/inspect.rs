//! Looking at entities and changing them from outside, as the console does.

use super::entity::Entity;
use super::place::Place;
use super::{Game, mine};
use crate::assets::{did_you_mean, from_ron, to_ron};
use crate::engine::{Handle, Point, Tile, Vec2};

fn require_component(name: &str) -> Result<(), String> {
    if Entity::COMPONENTS.contains(&name) {
        return Ok(());
    }
    let hint = did_you_mean(name, Entity::COMPONENTS.iter().copied());
    Err(format!(
        "there is no component called \"{name}\"{hint}\nThe components: {}",
        Entity::COMPONENTS.join(" ")
    ))
}

impl Game {
    /// An entity is called by its name, or else by a number.
    fn label(&self, handle: Handle) -> String {
        self.state
            .scene
            .entities
            .name_of(handle)
            .map_or(handle.slot().to_string(), str::to_owned)
    }

    fn labelled(&self, label: &str) -> Result<(Handle, Entity), String> {
        let entities = &self.state.scene.entities;
        let handle = entities
            .named(label)
            .or_else(|| entities.handle_at(label.parse().ok()?));
        let found = handle.and_then(|handle| Some((handle, *entities.get(handle)?)));
        found.ok_or(format!(
            "there is no entity \"{label}\" here; `find` lists them"
        ))
    }

    /// Whether the player is inside the place and outside its walls, as play should always leave it.
    pub fn player_is_in_the_open(&self) -> bool {
        let Some(player) = self.state.scene.player() else {
            return true;
        };
        match self.state.place {
            Place::Area(area, _) => {
                let at = self.state.scene.player_at().floor();
                self.ground
                    .is_clear(&self.content.areas[area], at, Some(at))
            }
            Place::Mine(_) => self.floor.open.has(self.state.scene.player_cell()),
            Place::Dungeon(_) | Place::Title(_) => player
                .bounds()
                .is_none_or(|body| !self.dungeon.room.tiles.touching(body).has(Tile::SOLID)),
        }
    }

    /// Puts the player's feet `at`, unless that is inside a wall.
    pub(crate) fn move_player_if_open(&mut self, at: Point) {
        let put = |game: &mut Game, at: Vec2| {
            if let Some((player, _)) = game.state.scene.player_mut() {
                player.at = Some(at);
            }
        };
        let before = self.state.scene.player_at();
        put(self, at.into());
        if !self.player_is_in_the_open() {
            return put(self, before);
        }
        self.state.scene.camera.follow(at, Default::default());
        if let Place::Mine(_) = self.state.place {
            self.in_turn(mine::systems::arrive);
        }
    }

    /// A line for each entity that has all these components: what it is called, and where it is.
    pub fn find(&self, components: &[&str]) -> Result<Vec<String>, String> {
        components
            .iter()
            .try_for_each(|name| require_component(name))?;
        let found = self
            .state
            .scene
            .entities
            .iter()
            .filter(|(_, entity)| components.iter().all(|name| entity.has(name)));
        let describe = |(handle, entity): (Handle, &Entity)| {
            let place = entity
                .at
                .map(|at| format!(" x={} y={}", at.x.floor(), at.y.floor()));
            let look = entity
                .look
                .map(|look| format!(" art={}", self.content.names.name(look.art)));
            self.label(handle) + &place.unwrap_or_default() + &look.unwrap_or_default()
        };
        Ok(found.map(describe).collect())
    }

    /// An entity's components, as RON.
    pub fn show(&self, entity: &str) -> Result<String, String> {
        to_ron(&self.labelled(entity)?.1, &self.content.names, 1)
    }

    /// Gives an entity a component written in RON, or takes it away with `None`.
    pub fn set(&mut self, entity: &str, component: &str, value: &str) -> Result<(), String> {
        require_component(component)?;
        let (handle, mut changed) = self.labelled(entity)?;
        changed.copy_component(
            component,
            &from_ron(&format!("({component}:\n{value}\n)"), &self.content.names)?,
        );
        changed.check()?;
        if let Some(entity) = self.state.scene.entities.get_mut(handle) {
            *entity = changed;
        }
        Ok(())
    }

    /// Spawns a prefab with its feet `at`. Returns what it is called.
    pub fn spawn(&mut self, prefab: &str, at: Vec2) -> Result<String, String> {
        let prefab = self.content.prefabs[self.content.names.require(prefab)?];
        let (scene, capacity) = (&mut self.state.scene, self.content.scene_capacity());
        let handle = scene.spawn(&prefab, at).ok_or(format!(
            "the scene is full at {capacity} entities; `spare_entities` in world.ron makes room"
        ))?;
        Ok(self.label(handle))
    }

    /// Gives the player items, as many as can be carried. Returns how many are now owned.
    pub fn give(&mut self, item: &str, count: u32) -> Result<u32, String> {
        let item = self.content.names.require(item)?;
        self.progress.gain(item, count, &self.content);
        self.refresh_things();
        Ok(self.progress.count(item))
    }
}
