//! An area as its file writes it, and how that becomes an [`Area`].

mod exits;
mod layers;

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;

use self::exits::ExitEntry;
use self::layers::{Map, Symbol};
use super::area::{Area, Thing};
use crate::assets::{Art, Entries, File, Folder, Id, Loader, Table};
use crate::engine::{Camera, Name, Point, Polygon, PolygonFlaw, Rect, Size, TileMap};
use crate::game::VIEWPORT;
use crate::game::content::{Condition, Conversation, Sound};
use crate::game::entity::Entity;

const MAX_THINGS: usize = 20_000;
pub const MAX_EXITS: usize = 1000;
/// Every position in an area is within this many pixels of its corner.
pub const MAX_PIXELS: i32 = i16::MAX as i32;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct AreaFile {
    name: String,
    tune: Option<Sound>,
    arrive: Point,
    #[serde(default)]
    arrivals: Entries<String, Point>,
    #[serde(default)]
    origin: Point,
    #[serde(default = "usual_tile")]
    tile: u8,
    legend: Entries<char, Symbol>,
    layers: Vec<Vec<String>>,
    walkable: Option<Vec<Point>>,
    camera: Option<Rect>,
    #[serde(default)]
    things: Vec<ThingEntry>,
    #[serde(default)]
    exits: Vec<ExitEntry>,
}

fn usual_tile() -> u8 {
    crate::game::TILE as u8
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ThingEntry {
    prefab: Id<Entity>,
    at: Point,
    name: Option<Name>,
    #[serde(default)]
    when: Vec<Condition>,
    says: Option<Vec<String>>,
}

/// Reads every area. What signs say is added to `conversations`.
///
/// An area whose ground cannot be made out is left blank, so that those after it keep their ids.
pub fn read_all(
    folder: &Folder,
    art: &Art,
    conversations: &mut Table<Conversation>,
    loader: &mut Loader,
) -> Table<Area> {
    let (mut areas, mut exits) = (Vec::new(), Vec::new());
    for (name, file) in folder.under("areas/") {
        let Some(id) = loader.names.find(name) else {
            continue;
        };
        let mut written = loader.read::<AreaFile>(file).unwrap_or_default();
        if written.exits.len() > MAX_EXITS {
            let message = format!("an area has at most {MAX_EXITS} exits");
            loader.reject(file, &["exits"], message);
            written.exits.clear();
        }
        exits.extend(written.exits.drain(..).map(|exit| (id, exit)));
        let things = std::mem::take(&mut written.things);
        let mut area = written.build(art, file, loader);
        add_things(&mut area, things, (name, file), conversations, loader);
        areas.push(area);
    }
    for (here, exit) in exits {
        exit.connect(here, &mut areas, &loader.names);
    }
    areas.into_iter().collect()
}

fn add_things(
    area: &mut Area,
    things: Vec<ThingEntry>,
    (name, file): (&str, &File),
    conversations: &mut Table<Conversation>,
    loader: &mut Loader,
) {
    if area.things.len() + things.len() > MAX_THINGS {
        let message =
            format!("an area holds at most {MAX_THINGS} things, with those of its layers");
        area.things = Vec::new();
        let field = if things.is_empty() {
            "layers"
        } else {
            "things"
        };
        return loader.reject(file, &[field], message);
    }
    let mut names = HashSet::from([Name::from(crate::game::scene::PLAYER).unwrap_or_default()]);
    for (
        number,
        ThingEntry {
            prefab,
            at,
            name: own,
            when,
            says,
        },
    ) in things.into_iter().enumerate()
    {
        if let Some(own) = own.filter(|&own| !names.insert(own)) {
            let written = format!("name: \"{own}\"");
            loader.report(
                file,
                &["things", &written, &written],
                format!("the name \"{own}\" is taken"),
            );
        }
        let says = says.and_then(|lines| {
            let id = loader.declare(file, &format!("areas/{name}#{number}"))?;
            conversations
                .values_mut()
                .push(Conversation::of_lines(lines));
            Some(id)
        });
        area.things.push(Thing {
            prefab,
            at,
            name: own,
            when,
            says,
        });
    }
}

impl AreaFile {
    fn build(self, art: &Art, file: &File, loader: &mut Loader) -> Area {
        let map = match loader.was_read(file) {
            true => Map::checked(&self.layers, &self.legend, self.tile, file, loader),
            false => None,
        };
        let (size, tile) = match &map {
            Some(map) => (map.size, self.tile.into()),
            None => (Size::new(1, 1), 1),
        };
        let mut arrivals = BTreeMap::new();
        for (name, at) in self.arrivals.0 {
            if arrivals.insert(name.clone(), at).is_some() {
                let message = format!("there is already an arrival called \"{name}\"");
                loader.report(file, &["arrivals", &name, &name], message);
            }
        }
        let mut area = Area {
            name: self.name,
            tune: self.tune,
            arrive: self.arrive,
            arrivals,
            origin: self.origin,
            layers: Vec::new(),
            tiles: TileMap::new(size, tile),
            walkable: self
                .walkable
                .and_then(|corners| polygon(corners, file, loader)),
            camera: self
                .camera
                .unwrap_or(Camera::area_within(size.times(tile), VIEWPORT.size())),
            things: Vec::new(),
            exits: Vec::new(),
            loose_ends: Vec::new(),
        };
        if let Some(map) = map {
            map.lay_out(&mut area, art);
        }
        area
    }
}

fn polygon(corners: Vec<Point>, file: &File, loader: &mut Loader) -> Option<Polygon> {
    let report = |flaw| {
        let corner = match flaw {
            PolygonFlaw::Crossing(corner, _) => written(corner),
            PolygonFlaw::Corners => String::new(),
        };
        loader.report(file, &["walkable", &corner], flaw);
    };
    Polygon::new(corners).map_err(report).ok()
}

/// A point as a file most likely has it.
pub fn written(point: Point) -> String {
    format!("({}, {})", point.x, point.y)
}
