//! An area as its file writes it, and how that becomes an [`Area`].

mod exits;

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Deserialize;

use self::exits::ExitEntry;
use super::area::{Area, Brush, Thing};
use crate::assets::{Art, Entries, File, Folder, Id, Loader, Table};
use crate::engine::{Camera, Cell, Grid, Name, Point, Polygon, Rect, Size, Terrain, Tile, TileMap};
use crate::game::VIEWPORT;
use crate::game::components::Picture;
use crate::game::content::{Condition, Conversation, Sound};
use crate::game::entity::Entity;

const MAX_LAYERS: usize = 16;
const MAX_THINGS: usize = 20_000;
pub const MAX_EXITS: usize = 1000;
/// Every position in an area is within this many pixels of its corner.
pub const MAX_PIXELS: i32 = i16::MAX as i32;
/// In a layer, a cell with nothing in it.
const NOTHING: char = '.';

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AreaFile {
    name: String,
    tune: Option<Sound>,
    arrive: Point,
    #[serde(default)]
    arrivals: BTreeMap<String, Point>,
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

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
enum Symbol {
    Terrain {
        art: Id<Terrain>,
        #[serde(default)]
        solid: bool,
    },
    Tile {
        art: Picture,
        #[serde(default)]
        solid: bool,
    },
    Prefab(Id<Entity>),
    Wall,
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

/// A word to underline, and what is wrong there.
type Mistake = (String, String);

/// Reads every area. What signs say is added to `conversations`.
pub fn read_all(
    folder: &Folder,
    art: &Art,
    conversations: &mut Table<Conversation>,
    loader: &mut Loader,
) -> Table<Area> {
    let (mut areas, mut exits) = (Vec::new(), Vec::new());
    for (name, file) in folder.under("areas/") {
        let (Some(mut written), Some(id)) =
            (loader.read::<AreaFile>(file), loader.names.find(name))
        else {
            continue;
        };
        if written.exits.len() > MAX_EXITS {
            let message = format!("an area has at most {MAX_EXITS} exits");
            loader.reject(file, &["exits"], message);
        }
        exits.extend(written.exits.drain(..).map(|exit| (id, exit)));
        let things = std::mem::take(&mut written.things);
        match written.build(art, loader.all_were_read()) {
            Ok(mut area) => {
                add_things(&mut area, things, (name, file), conversations, loader);
                areas.push(area);
            }
            Err((word, message)) => loader.reject(file, &[&word], message),
        }
    }
    // With an area missing from the list, the ids of those after it would be wrong.
    if loader.all_were_read() {
        for (here, exit) in exits {
            exit.connect(here, &mut areas, &loader.names);
        }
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
            loader.report(
                file,
                &["things", &own],
                format!("the name \"{own}\" is taken"),
            );
        }
        let says = says.and_then(|lines| {
            conversations
                .values_mut()
                .push(Conversation::of_lines(lines));
            loader.declare(file, &format!("areas/{name}#{number}"))
        });
        area.things.push(Thing {
            prefab,
            at,
            name: own,
            when,
            says,
        });
    }
    if area.things.len() > MAX_THINGS {
        loader.reject(
            file,
            &["things"],
            format!("an area holds at most {MAX_THINGS} things"),
        );
    }
}

impl AreaFile {
    /// Unless `ids_are_sound`, only its shape is checked.
    fn build(self, art: &Art, ids_are_sound: bool) -> Result<Area, Mistake> {
        let (size, tile) = (self.size()?, i32::from(self.tile));
        let mut legend = HashMap::new();
        for &(letter, symbol) in &self.legend.0 {
            if letter == NOTHING || legend.insert(letter, symbol).is_some() {
                return Err((
                    letter.to_string(),
                    format!("{letter:?} already has a meaning"),
                ));
            }
        }
        let walkable = self
            .walkable
            .map(Polygon::new)
            .transpose()
            .map_err(|flaw| ("walkable".to_owned(), flaw.to_string()))?;
        let mut area = Area {
            name: self.name,
            tune: self.tune,
            arrive: self.arrive,
            arrivals: self.arrivals,
            origin: self.origin,
            layers: Vec::new(),
            tiles: TileMap::new(size, tile),
            walkable,
            camera: self
                .camera
                .unwrap_or(Camera::area_within(size.times(tile), VIEWPORT.size())),
            things: Vec::new(),
            exits: Vec::new(),
            loose_ends: Vec::new(),
        };
        for rows in &self.layers {
            let symbols = spell_out(rows, size, &legend)?;
            if ids_are_sound {
                add_layer(&mut area, &symbols, art);
            }
        }
        Ok(area)
    }

    fn size(&self) -> Result<Size, Mistake> {
        let rows = self.layers.first().map_or(&[][..], Vec::as_slice);
        let sides = [
            rows.first().map_or(0, |row| row.trim_end().chars().count()),
            rows.len(),
        ];
        let most = TileMap::MAX_SIDE.min(MAX_PIXELS / i32::from(self.tile.max(1)));
        if self.tile == 0 {
            Err((
                "tile".to_owned(),
                "a tile is 1 to 255 pixels square".to_owned(),
            ))
        } else if self.layers.len() > MAX_LAYERS
            || !sides.iter().all(|side| (1..=most as usize).contains(side))
        {
            Err((
                "layers".to_owned(),
                format!("an area has 1 to {MAX_LAYERS} layers, of 1 to {most} tiles each way"),
            ))
        } else {
            Ok(Size::new(sides[0] as i32, sides[1] as i32))
        }
    }
}

fn spell_out(
    rows: &[String],
    size: Size,
    legend: &HashMap<char, Symbol>,
) -> Result<Grid<Option<Symbol>>, Mistake> {
    if rows.len() != size.height as usize {
        let word = rows.last().map_or("layers", String::as_str);
        return Err((
            word.to_owned(),
            format!(
                "this layer has {} rows, but the first has {}",
                rows.len(),
                size.height
            ),
        ));
    }
    let mut symbols = Grid::new(size, None);
    for (row, y) in rows.iter().zip(0..) {
        let letters = row.trim_end().chars();
        if letters.clone().count() != size.width as usize {
            return Err((
                row.clone(),
                format!(
                    "this row has {} tiles, but the first has {}",
                    letters.count(),
                    size.width
                ),
            ));
        }
        for (letter, x) in letters.zip(0..).filter(|&(letter, _)| letter != NOTHING) {
            let symbol = legend
                .get(&letter)
                .ok_or_else(|| (row.clone(), format!("the legend has no {letter:?}")))?;
            symbols[Cell::new(x, y)] = Some(*symbol);
        }
    }
    Ok(symbols)
}

/// Whatever is drawn on top decides whether a cell is solid, so a tile over water is a bridge.
fn add_layer(area: &mut Area, symbols: &Grid<Option<Symbol>>, art: &Art) {
    let (mut brushes, tile, mut shows) = (
        Grid::new(symbols.size(), None),
        area.tiles.tile_size(),
        false,
    );
    for cell in symbols.cells() {
        let (brush, solid) = match symbols[cell] {
            None => continue,
            Some(Symbol::Prefab(prefab)) => {
                let at = cell.corner(tile).offset(tile / 2, tile);
                if area.things.len() <= MAX_THINGS {
                    area.things.push(Thing {
                        prefab,
                        at,
                        name: None,
                        when: Vec::new(),
                        says: None,
                    });
                }
                continue;
            }
            Some(Symbol::Wall) => (None, true),
            Some(Symbol::Tile { art, solid }) => (Some(Brush::Picture(art)), solid),
            Some(Symbol::Terrain {
                art: terrain,
                solid,
            }) => {
                let same = |other| {
                    symbols.get(other).is_none_or(|other| matches!(other, Some(Symbol::Terrain { art, .. }) if art == terrain))
                };
                (
                    Some(Brush::Terrain(
                        terrain,
                        art.terrains[terrain].choose(cell, same),
                    )),
                    solid,
                )
            }
        };
        (brushes[cell], shows) = (brush, shows || brush.is_some());
        area.tiles
            .set(cell, if solid { Tile::SOLID } else { Tile::EMPTY });
    }
    area.layers.extend(shows.then_some(brushes));
}
