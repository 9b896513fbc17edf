//! `world.ron` and `goals.ron`: what holds for a whole world.

use serde::Deserialize;

use super::{Condition, Conversation, Flag, Item, Sound};
use crate::assets::Id;
use crate::engine::Fx;
use crate::game::components::{Phrase, Picture};
use crate::game::dungeon::movement::Tuning;
use crate::game::entity::Entity;
use crate::game::overworld::area::Area;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct World {
    /// Names the folder of its saves.
    pub name: String,
    pub title: String,
    pub logo: Option<Picture>,
    /// The title screen's tune.
    pub tune: Option<Sound>,
    pub start: Id<Area>,
    /// The item that dungeons pay in and shops buy with.
    pub money: Id<Item>,
    /// What a new game begins with.
    #[serde(default)]
    pub owned: Vec<(Id<Item>, u32)>,
    /// The player in areas, and in dungeons.
    pub walker: Id<Entity>,
    pub runner: Id<Entity>,
    /// The walker's speed, in pixels a tick.
    pub walk: Fx,
    pub movement: Tuning,
    pub spikes_title: Id<Phrase>,
    /// The first that holds is shown at the foot of an area.
    #[serde(default)]
    pub hints: Vec<Note>,
    pub ending: Option<Ending>,
    /// Room in a scene for what is spawned during play.
    #[serde(default = "usual_spares")]
    pub spare_entities: u16,
}

fn usual_spares() -> u16 {
    256
}

/// Once `when` holds, the player is taken to `area` to hear `conversation` and see the credits.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub when: Vec<Condition>,
    pub area: Id<Area>,
    pub conversation: Id<Conversation>,
    /// Set with the credits, so that they come once.
    pub flag: Id<Flag>,
    pub tune: Option<Sound>,
    /// A line that starts with `#` is a heading.
    pub credits: Vec<String>,
}

/// A line of text that is shown while its conditions hold.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    #[serde(default)]
    pub when: Vec<Condition>,
    pub text: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goals {
    /// The first that holds is what to do next.
    pub story: Vec<Note>,
    /// All that hold are open.
    pub errands: Vec<Note>,
}
