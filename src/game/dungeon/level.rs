//! A dungeon level as a world describes it: its looks, its sizes and its recipe.

use serde::Deserialize;

use super::generator::Stage;
use crate::assets::{Id, Kind};
use crate::engine::{Remap, Size, Terrain};
use crate::game::components::Picture;
use crate::game::content::{Item, Sound};

/// The smallest and the largest room, in tiles.
const SMALLEST: Size = Size::new(12, 8);
const LARGEST: Size = Size::new(128, 64);
const MAX_ROOMS: usize = 99;
const MAX_STAGES: usize = 32;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub name: String,
    /// A line for the level picker.
    pub about: String,
    pub theme: Theme,
    /// The colour of lamplight: what it multiplies red, green and blue by, in percent.
    pub light: [u16; 3],
    /// The item that opens it.
    #[serde(default)]
    pub needs: Option<Id<Item>>,
    /// The size of each room of a run, in tiles. Rooms after the run repeat the last.
    pub rooms: Vec<Size>,
    /// What a room's proven route must come to, or the room is too dull to play.
    pub least: Effort,
    pub stages: Vec<Stage>,
    pub tune: Option<Sound>,
    /// A line for each of the first rooms, shown until the level has been cleared.
    #[serde(default)]
    pub hints: Vec<String>,
    /// `light` as a shade table, made once the palette is known.
    #[serde(skip)]
    pub lamplight: Option<Remap>,
}

impl Kind for Level {
    const NOUN: &'static str = "level";
}

/// How much a route asks of a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effort {
    pub tiles: u16,
    pub jumps: u16,
}

impl Level {
    pub fn size_of(&self, room: u32) -> Size {
        self.rooms
            .get(room as usize)
            .or(self.rooms.last())
            .copied()
            .unwrap_or(SMALLEST)
    }

    pub fn check(&self) -> Result<(), (&'static str, String)> {
        let fits = |size: &Size| size.max(SMALLEST) == *size && size.max(LARGEST) == LARGEST;
        if !(1..=MAX_ROOMS).contains(&self.rooms.len()) || !self.rooms.iter().all(fits) {
            let (small, large) = (<(u16, u16)>::from(SMALLEST), <(u16, u16)>::from(LARGEST));
            return Err((
                "rooms",
                format!(
                    "a level has 1 to {MAX_ROOMS} rooms, each from {small:?} to {large:?} tiles"
                ),
            ));
        }
        if self.stages.len() > MAX_STAGES {
            return Err((
                "stages",
                format!("a recipe has at most {MAX_STAGES} stages"),
            ));
        }
        Ok(())
    }
}

/// The pictures of one sheet, found by their fixed names.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub struct Theme {
    pub wall: Id<Terrain>,
    pub back: Id<Terrain>,
    /// The left end, the middle and the right end.
    pub platform: [Picture; 3],
    pub ladder: Picture,
    pub vine: Picture,
    pub spikes: Picture,
    pub beam: Picture,
    pub lamp: Picture,
    pub on_floors: Vec<Picture>,
    pub on_ceilings: Vec<Picture>,
    pub features: Vec<Picture>,
}

impl From<String> for Theme {
    fn from(sheet: String) -> Theme {
        let picture = |name: &str| Id::resolve(&format!("{sheet}/{name}"));
        let numbered = |name: &str| {
            (0..)
                .map_while(|n| Id::lookup(&format!("{sheet}/{name}_{n}")))
                .collect()
        };
        Theme {
            wall: Id::resolve(&format!("{sheet}/wall")),
            back: Id::resolve(&format!("{sheet}/back")),
            platform: ["platform_left", "platform", "platform_right"].map(picture),
            ladder: picture("ladder"),
            vine: picture("vine"),
            spikes: picture("spikes"),
            beam: picture("beam"),
            lamp: picture("lamp"),
            on_floors: numbered("floor"),
            on_ceilings: numbered("ceiling"),
            features: numbered("feature"),
        }
    }
}
