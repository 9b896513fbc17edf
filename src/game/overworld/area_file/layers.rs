//! An area's layers of letters, and the tiles and things that they stand for.

use std::collections::HashMap;

use serde::Deserialize;

use super::{MAX_PIXELS, MAX_THINGS};
use crate::assets::{Art, Entries, File, Id, Loader};
use crate::engine::{Cell, Grid, Size, Terrain, Tile, TileMap};
use crate::game::components::Picture;
use crate::game::entity::Entity;
use crate::game::overworld::area::{Area, Brush, Thing};

const MAX_LAYERS: usize = 16;
/// In a layer, a cell with nothing in it.
const NOTHING: char = '.';

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Symbol {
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

/// Layers that are all of one size.
pub struct Map<'a> {
    pub size: Size,
    layers: Vec<Vec<&'a str>>,
    legend: HashMap<char, Symbol>,
}

impl<'a> Map<'a> {
    /// Reports every mistake, before any memory is taken for cells. `None` if it has no one size.
    pub fn checked(
        layers: &'a [Vec<String>],
        written_legend: &Entries<char, Symbol>,
        tile: u8,
        file: &File,
        loader: &mut Loader,
    ) -> Option<Map<'a>> {
        let mut legend = HashMap::new();
        for &(letter, symbol) in &written_legend.0 {
            if letter == NOTHING || legend.insert(letter, symbol).is_some() {
                let (key, message) = (format!("{letter:?}:"), "already has a meaning");
                loader.report(file, &[&key, &key], format!("{letter:?} {message}"));
            }
        }
        if tile == 0 {
            loader.reject(file, &["tile"], "a tile is 1 to 255 pixels square");
            return None;
        }
        let layers: Vec<_> = layers.iter().map(|rows| without_margins(rows)).collect();
        let sides = [
            commonest(layers.iter().flatten().map(|row| width_of(row))),
            commonest(layers.iter().map(Vec::len)),
        ];
        let most = TileMap::MAX_SIDE.min(MAX_PIXELS / i32::from(tile));
        let fits = |side| (1..=most as usize).contains(side);
        if layers.len() > MAX_LAYERS || !sides.iter().all(fits) {
            let message =
                format!("an area has 1 to {MAX_LAYERS} layers, of 1 to {most} tiles each way");
            loader.reject(file, &["layers"], message);
            return None;
        }
        let map = Map {
            size: Size::new(sides[0] as i32, sides[1] as i32),
            layers,
            legend,
        };
        map.report_flaws(file, loader);
        loader.was_read(file).then_some(map)
    }

    fn report_flaws(&self, file: &File, loader: &mut Loader) {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        // Rows repeat, so the way to one leads through all that come before it.
        let mut trail = vec!["layers"];
        let mut strangers = Vec::new();
        for rows in &self.layers {
            for row in rows {
                trail.push(row);
                if width_of(row) != width {
                    let tiles = width_of(row);
                    let message =
                        format!("this row has {tiles} tiles, but the others have {width}");
                    loader.reject(file, &trail, message);
                }
                for letter in row.trim_end().chars() {
                    let is_known = letter == NOTHING || self.legend.contains_key(&letter);
                    if !is_known && !loader.is_full() && !strangers.contains(&letter) {
                        strangers.push(letter);
                        loader.report(file, &trail, format!("the legend has no {letter:?}"));
                    }
                }
            }
            if rows.len() != height {
                let count = rows.len();
                let message = format!("this layer has {count} rows, but another has {height}");
                loader.reject(file, &trail, message);
            }
        }
    }

    /// Gives an area of this size its pictures, its solid tiles and the things that letters place.
    pub fn lay_out(&self, area: &mut Area, art: &Art) {
        let mut symbols = Grid::new(self.size, None);
        for rows in &self.layers {
            for (row, y) in rows.iter().zip(0..) {
                for (letter, x) in row.trim_end().chars().zip(0..) {
                    symbols[Cell::new(x, y)] = self.legend.get(&letter).copied();
                }
            }
            add_layer(area, &symbols, art);
        }
    }
}

/// Blank rows above and below a layer are no part of it.
fn without_margins(rows: &[String]) -> Vec<&str> {
    let is_drawn = |row: &String| !row.trim_end().is_empty();
    let first = rows.iter().position(is_drawn).unwrap_or(0);
    let end = rows.iter().rposition(is_drawn).map_or(0, |last| last + 1);
    rows[first..end].iter().map(String::as_str).collect()
}

fn width_of(row: &str) -> usize {
    row.trim_end().chars().count()
}

/// What most have, so that the odd one is blamed even if it comes first. A tie goes to the larger.
fn commonest(lengths: impl Iterator<Item = usize>) -> usize {
    let mut counts = HashMap::<usize, usize>::new();
    lengths.for_each(|length| *counts.entry(length).or_default() += 1);
    let ranked = counts.into_iter().map(|(length, count)| (count, length));
    ranked.max().map_or(0, |(_, length)| length)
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
                    symbols.get(other).is_none_or(|other| match other {
                        Some(Symbol::Terrain { art, .. }) => art == terrain,
                        _ => false,
                    })
                };
                let tiles = art.terrains.get(terrain);
                let brush = tiles.map(|tiles| Brush::Terrain(terrain, tiles.choose(cell, same)));
                (brush, solid)
            }
        };
        (brushes[cell], shows) = (brush, shows || brush.is_some());
        area.tiles
            .set(cell, if solid { Tile::SOLID } else { Tile::EMPTY });
    }
    area.layers.extend(shows.then_some(brushes));
}
