//! One area of the overworld, ready to play.

use crate::assets::{Art, Id, Kind};
use crate::engine::{Grid, Name, Point, Polygon, Rect, Size, Sprite, Terrain, TileMap, View};
use crate::game::components::{Phrase, Picture};
use crate::game::content::{Condition, Conversation, Sound};
use crate::game::entity::Entity;

#[derive(Debug)]
pub struct Area {
    pub name: String,
    pub tune: Option<Sound>,
    /// Where the player stands who comes by no exit.
    pub arrive: Point,
    /// From the bottom up.
    pub layers: Vec<Grid<Option<Brush>>>,
    pub tiles: TileMap,
    pub walkable: Option<Polygon>,
    /// The camera's following area.
    pub camera: Rect,
    pub things: Vec<Thing>,
    pub exits: Vec<Exit>,
}

impl Kind for Area {
    const NOUN: &'static str = "area";
}

/// What one cell of a layer shows.
#[derive(Clone, Copy, Debug)]
pub enum Brush {
    /// A terrain, and the picture that its neighbours chose.
    Terrain(Id<Terrain>, u16),
    Picture(Picture),
}

impl Brush {
    #[inline]
    pub fn sprite(self, art: &Art, tick: u32) -> Option<&Sprite> {
        match self {
            Brush::Terrain(terrain, number) => art.terrains[terrain].picture(number),
            Brush::Picture(picture) => Some(art.frame(picture, tick)),
        }
    }
}

#[derive(Debug)]
pub struct Thing {
    pub prefab: Id<Entity>,
    pub at: Point,
    pub name: Option<Name>,
    /// It is there only while these hold.
    pub when: Vec<Condition>,
    /// What there is to read on it.
    pub says: Option<Id<Conversation>>,
}

/// One direction of a link.
#[derive(Clone, Debug)]
pub struct Exit {
    pub zone: Rect,
    /// With a prompt it fires on confirm, and otherwise on contact.
    pub prompt: Option<Id<Phrase>>,
    pub to: Target,
    pub when: Vec<Condition>,
    /// Plays while `when` does not hold.
    pub otherwise: Option<Id<Conversation>>,
    /// The area whose file has the link, and the one that it names there: for messages.
    pub written: (Id<Area>, Id<Area>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Area(Id<Area>, Point),
    Dungeons,
    Mine,
}

impl Area {
    pub fn pixels(&self) -> Size {
        self.tiles.size().times(self.tiles.tile_size())
    }

    pub fn draw(&self, view: &mut View, art: &Art, tick: u32) {
        for layer in &self.layers {
            view.tiles(layer, self.tiles.tile_size(), |brush| {
                brush?.sprite(art, tick)
            });
        }
    }
}
