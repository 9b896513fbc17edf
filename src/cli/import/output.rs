//! From a draft to a world's files: the area, its sheet and image, and its signs and walls.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::Serialize;

use super::atlas::{Atlas, Painting};
use super::draft::{Draft, Exit, Notes, Thing};
use super::text::legible;
use crate::assets::{Names, to_ron};
use crate::cli::Outcome;
use crate::cli::files::Files;
use crate::engine::{Grid, Point, Rect, Tile};

const HEADER: &str =
    "// Made by `seckel import`. Importing again with --force replaces this file.\n";
const NOTHING: char = '.';
const WALL: char = '#';
const TERRAIN: char = ',';

#[derive(Serialize)]
struct AreaFile {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    tune: Option<String>,
    arrive: Point,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    arrivals: BTreeMap<String, Point>,
    origin: Point,
    tile: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    camera: Option<Rect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    walkable: Option<Vec<Point>>,
    exits: Vec<Exit>,
    things: Vec<Thing>,
    legend: BTreeMap<char, Symbol>,
    layers: Vec<Vec<String>>,
}

#[derive(Serialize)]
enum Symbol {
    Terrain { art: &'static str },
    Tile { art: String },
    Wall,
}

#[derive(Serialize)]
struct SheetFile {
    image: String,
    grid: GridEntry,
    animations: BTreeMap<String, AnimationEntry>,
}

#[derive(Serialize)]
struct GridEntry {
    tile: (usize, usize),
}

#[derive(Serialize)]
struct AnimationEntry {
    frames: Vec<String>,
    ticks: u16,
}

#[derive(Default, Serialize)]
struct Prefab {
    #[serde(skip_serializing_if = "Option::is_none")]
    look: Option<Look>,
    #[serde(skip_serializing_if = "Option::is_none")]
    talk: Option<Talk>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocks: Option<Rect>,
}

#[derive(Serialize)]
struct Look {
    art: &'static str,
}

#[derive(Serialize)]
struct Talk {
    conversation: String,
    zone: Rect,
    prompt: &'static str,
}

#[derive(Serialize)]
struct Conversation {
    branches: Vec<Branch>,
}

#[derive(Serialize)]
struct Branch {
    lines: Vec<String>,
}

/// The files of the area `name`, for the world in `root`.
pub fn files(
    mut draft: Draft,
    name: &str,
    arrive: Point,
    root: &Path,
    notes: &mut Notes,
) -> Outcome<Files> {
    let (sheet, mut files) = (format!("imported/{name}"), Files::new());
    files.insert(format!("sprites/{sheet}.png"), draft.atlas.to_png()?);
    files.insert(
        format!("sprites/{sheet}.ron"),
        ron(&sheet_file(&draft.atlas, name), 2)?,
    );

    let (prefabs, dialogue) = fixtures(&mut draft, &sheet);
    let maps = [
        ("prefabs", prefabs.is_empty(), ron(&prefabs, 1)?),
        ("dialogue", dialogue.is_empty(), ron(&dialogue, 5)?),
    ];
    for (folder, is_empty, bytes) in maps {
        let path = format!("{folder}/{sheet}.ron");
        // An empty file is only needed to replace that of an earlier import.
        if !is_empty || root.join(&path).exists() {
            files.insert(path, bytes);
        }
    }

    let (legend, layers) = layers(&draft, &sheet);
    let corners = |polygon: crate::engine::Polygon| polygon.edges().map(|edge| edge.0).collect();
    let area = AreaFile {
        name: legible(draft.title.as_deref().unwrap_or(name), notes),
        tune: draft.tune,
        arrive,
        arrivals: draft.arrivals,
        origin: draft.origin,
        tile: draft.atlas.tile,
        camera: draft.camera,
        walkable: draft.walkable.map(corners),
        exits: draft.exits,
        things: draft.things,
        legend,
        layers,
    };
    files.insert(format!("areas/{name}.ron"), ron(&area, 3)?);
    Ok(files)
}

fn ron(value: &impl Serialize, depth: usize) -> Result<Vec<u8>, String> {
    let text = to_ron(value, &Names::default(), depth)?;
    Ok(format!("{HEADER}{text}\n").into_bytes())
}

fn picture_name(painting: Painting) -> String {
    match painting {
        Painting::Still(frame) => frame.to_string(),
        Painting::Moving(animation) => format!("moving_{animation}"),
    }
}

fn sheet_file(atlas: &Atlas, name: &str) -> SheetFile {
    let mut animations = BTreeMap::new();
    for (number, (frames, ticks)) in atlas.animations.iter().enumerate() {
        let entry = AnimationEntry {
            frames: frames.iter().map(usize::to_string).collect(),
            ticks: *ticks,
        };
        animations.insert(picture_name(Painting::Moving(number)), entry);
    }
    SheetFile {
        image: format!("{name}.png"),
        grid: GridEntry {
            tile: (atlas.tile, atlas.tile),
        },
        animations,
    }
}

/// Signs and walls each have a size of their own, so each becomes a prefab and one thing.
fn fixtures(
    draft: &mut Draft,
    prefix: &str,
) -> (BTreeMap<String, Prefab>, BTreeMap<String, Conversation>) {
    let (mut prefabs, mut dialogue) = (BTreeMap::new(), BTreeMap::new());
    let mut place = |name: String, at: Point, prefab: Prefab| {
        prefabs.insert(name.clone(), prefab);
        draft.things.push(Thing { prefab: name, at });
    };
    for (sign, number) in draft.signs.drain(..).zip(1..) {
        let (name, at) = (format!("{prefix}/sign_{number}"), sign.zone.centre());
        let branches = vec![Branch { lines: sign.pages }];
        dialogue.insert(name.clone(), Conversation { branches });
        let prefab = Prefab {
            look: sign.art.map(|art| Look { art }),
            talk: Some(Talk {
                conversation: name.clone(),
                zone: sign.zone.shifted(Point::ZERO - at),
                prompt: "Read",
            }),
            blocks: None,
        };
        place(name, at, prefab);
    }
    for (wall, number) in draft.walls.iter().zip(1..) {
        let prefab = Prefab {
            blocks: Some(wall.size().into()),
            ..Prefab::default()
        };
        place(format!("{prefix}/wall_{number}"), wall.corner(), prefab);
    }
    (prefabs, dialogue)
}

/// From the bottom: the terrain if there is one, the picture, and the solid cells if there are any.
fn layers(draft: &Draft, sheet: &str) -> (BTreeMap<char, Symbol>, Vec<Vec<String>>) {
    let (mut legend, mut layers) = (BTreeMap::new(), Vec::new());
    if let Some(art) = draft.terrain {
        legend.insert(TERRAIN, Symbol::Terrain { art });
        layers.push(rows(&draft.cells, |_| TERRAIN));
    }
    // There are more letters and digits in Unicode than an atlas has frames and animations.
    let mut unused = ('0'..=char::MAX).filter(|letter| letter.is_alphanumeric());
    let mut letters = HashMap::new();
    layers.push(rows(&draft.cells, |painting| {
        let Some(painting) = painting else {
            return NOTHING;
        };
        *letters.entry(painting).or_insert_with(|| {
            let letter = unused.next().unwrap_or(NOTHING);
            let art = format!("{sheet}/{}", picture_name(painting));
            legend.insert(letter, Symbol::Tile { art });
            letter
        })
    }));
    let walls = rows(draft.tiles.grid(), |tile| {
        if tile.has(Tile::SOLID) { WALL } else { NOTHING }
    });
    if walls.iter().any(|row| row.contains(WALL)) {
        legend.insert(WALL, Symbol::Wall);
        layers.push(walls);
    }
    (legend, layers)
}

fn rows<T: Copy>(grid: &Grid<T>, mut letter: impl FnMut(T) -> char) -> Vec<String> {
    let row = |y| grid.row(y).iter().map(|&value| letter(value)).collect();
    (0..grid.size().height).map(row).collect()
}
