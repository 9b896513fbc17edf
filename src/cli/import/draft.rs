//! What every reader makes: an area in the game's terms and pixels, before it is written as files.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::atlas::{Atlas, Painting};
use crate::cli::warn;
use crate::engine::{Aabb, Grid, Point, Polygon, Rect, Score, Size, TileMap};
use crate::game::Content;
use crate::game::entity::Entity;

/// Past this many, notes are only counted.
const MAX_NOTES: usize = 200;

pub struct Draft {
    pub title: Option<String>,
    pub tune: Option<String>,
    /// Where the source's (0, 0) has gone. Every other position here has been moved already.
    pub origin: Point,
    /// The size of the area and of its cells, and which of them are solid.
    pub tiles: TileMap,
    /// A built-in terrain to lay under everything.
    pub terrain: Option<&'static str>,
    pub cells: Grid<Option<Painting>>,
    pub atlas: Atlas,
    pub walkable: Option<Polygon>,
    pub camera: Option<Rect>,
    /// Where the source says that the player starts.
    pub arrive: Option<Point>,
    /// Where to look for a place to start, if it does not say.
    pub middle: Point,
    pub arrivals: BTreeMap<String, Point>,
    pub exits: Vec<Exit>,
    pub signs: Vec<Sign>,
    pub walls: Vec<Rect>,
    pub things: Vec<Thing>,
}

#[derive(Serialize)]
pub struct Exit {
    pub zone: Rect,
    /// With a prompt it fires on confirm, and otherwise on contact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    pub to: Link,
}

#[derive(Serialize)]
#[cfg_attr(not(feature = "authoring"), allow(dead_code))]
pub enum Link {
    IfThere {
        area: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        at: Option<Point>,
        #[serde(skip_serializing_if = "Option::is_none")]
        arrival: Option<String>,
    },
    Dungeons,
    Mine,
}

/// Something to read.
pub struct Sign {
    /// Where the reader's feet must be.
    pub zone: Rect,
    pub pages: Vec<String>,
    /// A built-in picture, if the map does not show it.
    pub art: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Thing {
    pub prefab: String,
    pub at: Point,
}

impl Draft {
    /// An empty area of `size` cells, each `tile` pixels square.
    pub fn new(size: Size, tile: i32, origin: Point, notes: &mut Notes) -> Draft {
        if origin != Point::ZERO {
            let Point { x, y } = origin;
            notes.add(format!(
                "moved everything by ({x}, {y}), since an area begins at (0, 0)"
            ));
        }
        Draft {
            title: None,
            tune: None,
            origin,
            tiles: TileMap::new(size, tile),
            terrain: None,
            cells: Grid::new(size, None),
            atlas: Atlas::new(tile),
            walkable: None,
            camera: None,
            arrive: None,
            middle: Rect::from(size.times(tile)).centre(),
            arrivals: BTreeMap::new(),
            exits: Vec::new(),
            signs: Vec::new(),
            walls: Vec::new(),
            things: Vec::new(),
        }
    }

    pub fn pixels(&self) -> Rect {
        self.tiles.size().times(self.tiles.tile_size()).into()
    }

    /// Whether it asks for anything that the world may lack.
    pub fn names_content(&self) -> bool {
        self.tune.is_some() || !self.things.is_empty()
    }

    /// Leaves out what the world lacks. Returns the boxes that the remaining things block.
    pub fn fit_to(&mut self, world: &Content, notes: &mut Notes) -> Vec<Aabb> {
        if let Some(tune) = &self.tune
            && let Err(message) = world.names.require::<std::sync::Arc<Score>>(tune)
        {
            notes.add(format!("left out the tune: {message}"));
            self.tune = None;
        }
        let mut blocked = Vec::new();
        self.things.retain(|Thing { prefab, at }| {
            let found = world.names.require::<Entity>(prefab);
            match &found {
                Ok(id) => {
                    let blocks = world.prefabs[*id].blocks;
                    blocked.extend(blocks.map(|blocks| Aabb::from(blocks.shifted(*at))));
                }
                Err(message) => notes.add(format!("left out a thing: {message}")),
            }
            found.is_ok()
        });
        blocked
    }
}

/// The smallest rectangle that has these points inside it or on its edge.
pub fn bounding(points: impl IntoIterator<Item = Point>) -> Option<Rect> {
    let mut points = points.into_iter();
    let first = points.next()?;
    let (mut low, mut high) = (first, first);
    for Point { x, y } in points {
        low = Point::new(low.x.min(x), low.y.min(y));
        high = Point::new(high.x.max(x), high.y.max(y));
    }
    Some(Rect::new(low.x, low.y, high.x - low.x, high.y - low.y))
}

/// A polygon through corners that may repeat, as they do after rounding or in a closed line.
pub fn polygon(mut corners: Vec<Point>) -> Result<Polygon, crate::engine::PolygonFlaw> {
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    Polygon::new(corners)
}

/// What was left out or is still needed: each said once, in the order met.
#[derive(Default)]
pub struct Notes {
    lines: Vec<String>,
    said: HashSet<String>,
}

impl Notes {
    pub fn add(&mut self, note: String) {
        if self.said.insert(note.clone()) && self.lines.len() < MAX_NOTES {
            self.lines.push(note);
        }
    }

    pub fn print(&self) {
        for line in &self.lines {
            warn(format_args!("note: {line}"));
        }
        if self.said.len() > MAX_NOTES {
            warn(format_args!(
                "note: and {} more",
                self.said.len() - MAX_NOTES
            ));
        }
    }
}
