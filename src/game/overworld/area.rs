//! One area of the overworld, ready to play.

use std::collections::BTreeMap;

use super::ground::FOOT_BOX;
use crate::assets::{Art, Id, Kind};
use crate::engine::{
    Aabb, Grid, Name, Point, Polygon, Rect, Size, Sprite, Terrain, Tile, TileMap, View,
};
use crate::game::components::{Phrase, Picture};
use crate::game::content::{Condition, Conversation, Sound};
use crate::game::entity::Entity;

#[derive(Debug)]
pub struct Area {
    pub name: String,
    pub tune: Option<Sound>,
    /// Where the player stands who comes by no exit.
    pub arrive: Point,
    /// More places to arrive at, which `IfThere` exits ask for by name.
    pub arrivals: BTreeMap<String, Point>,
    /// Where (0, 0) is for the `IfThere` exits that lead here. An imported map may reach below zero.
    pub origin: Point,
    /// From the bottom up.
    pub layers: Vec<Grid<Option<Brush>>>,
    pub tiles: TileMap,
    pub walkable: Option<Polygon>,
    /// The camera's following area.
    pub camera: Rect,
    pub things: Vec<Thing>,
    pub exits: Vec<Exit>,
    /// What its `IfThere` exits ask for and do not get. The world plays all the same.
    pub loose_ends: Vec<LooseEnd>,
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

/// How an exit falls short of what was written.
#[derive(Clone, Debug)]
pub struct LooseEnd {
    /// The name of the area that it should lead to.
    pub target: String,
    pub message: String,
}

/// Whether tiles and the polygon let feet be `at`. Props are left to the caller.
pub fn is_open(tiles: &TileMap, walkable: Option<&Polygon>, at: Point) -> bool {
    let feet = Aabb::standing(at.into(), FOOT_BOX);
    !tiles.touching(feet).has(Tile::SOLID) && walkable.is_none_or(|polygon| polygon.contains(at))
}

/// Every second pixel within two tiles of `centre`, from the nearest, which is `centre` itself.
pub fn points_around(centre: Point) -> impl Iterator<Item = Point> {
    let mut steps: Vec<Point> = Rect::new(-16, -16, 33, 33).points().collect();
    steps.sort_by_key(|step| step.x * step.x + step.y * step.y);
    steps.into_iter().map(move |step| centre + step + step)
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
