//! Tiled maps. The `tiled` crate parses them, once [`vetting`] has looked them over. [`layers`] then
//! gathers their pictures and objects, and [`collage`] flattens the pictures into cells.

mod collage;
mod layers;
mod markers;
mod packing;
mod stamps;
mod vetting;
mod xml;

use std::path::Path;

use tiled::{Map, Orientation};

use self::collage::Collage;
use self::layers::{Imprint, Survey};
use self::markers::text_property;
use self::stamps::Stamp;
use super::atlas::CLEAR;
use super::draft::{Draft, Notes, bounding};
use crate::engine::{Cell, Point, Rect, Size, Tile, TileMap};
use crate::game::overworld::area_file::MAX_PIXELS;

/// The longest side of a map's tile, and of the cells that it is cut into, in pixels.
const MAX_TILE: u32 = 1024;
const MAX_CELL: u32 = 128;
/// Positions are held to this, so that sums of them cannot overflow.
const FURTHEST: f32 = (1 << 26) as f32;

pub fn read(file: &Path, notes: &mut Notes) -> Result<Draft, String> {
    let map = load(file)?;
    let cell = cell_size(&map)?;
    if !map.infinite() {
        // Before any image is read, so that the refusal is quick.
        lay_out(own_extent(&map), cell)?;
    }
    let Survey {
        stamps,
        imprints,
        solids,
        markers,
        ..
    } = Survey::of(&map, notes)?;
    let stamps = &stamps.all;

    let single = imprints
        .iter()
        .filter(|imprint| imprint.repeats == (false, false));
    let pictures =
        single.map(|imprint| Rect::at(imprint.corner, stamps[imprint.stamp].bounds.size()));
    let mut extent = own_extent(&map);
    if map.infinite() {
        let rects = pictures.clone().chain(solids.iter().copied());
        let corners =
            rects.flat_map(|rect| [rect.corner(), Point::new(rect.right(), rect.bottom())]);
        let marked = markers
            .iter()
            .flat_map(|marker| marker.outline.iter().copied());
        extent = bounding(corners.chain(marked))
            .filter(|all| !all.is_empty())
            .unwrap_or(extent);
    }
    let (size, origin) = lay_out(extent, cell)?;
    let mut draft = Draft::new(size, cell, origin, notes);
    let cut = pictures
        .filter(|&rect| rect.intersect(extent) != rect)
        .count();
    if cut > 0 {
        notes.add(format!(
            "the map's edge cuts off {cut} of its tiles and images"
        ));
    }

    draft.title = text_property(&map.properties, "name");
    draft.tune = text_property(&map.properties, "tune");
    paint(&mut draft, &map, stamps, &imprints, notes)?;
    for solid in solids {
        block(&mut draft, solid.shifted(origin), notes);
    }
    for marker in markers {
        marker.add_to(&mut draft, notes);
    }
    if draft.arrive.is_none() {
        draft.arrive = draft.arrivals.values().next().copied();
    }
    Ok(draft)
}

fn load(file: &Path) -> Result<Map, String> {
    let loaded = tiled::Loader::with_reader(vetting::Vetter::default()).load_tmx_map(file);
    let map = loaded.map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path, err } if path == file => err.to_string(),
        tiled::Error::ResourceLoadingError { path, err } => format!("{}: {err}", path.display()),
        error => error.to_string(),
    })?;
    if map.orientation != Orientation::Orthogonal {
        return Err(format!(
            "this map is {}, and only orthogonal ones can be read",
            map.orientation
        ));
    }
    Ok(map)
}

/// The side of the largest square that fits the map's tiles evenly. An area's cells are square.
fn cell_size(map: &Map) -> Result<i32, String> {
    let (width, height) = (map.tile_width, map.tile_height);
    if width.min(height) == 0 || width.max(height) > MAX_TILE {
        return Err(format!(
            "a tile is 1 to {MAX_TILE} pixels each way, not {width}x{height}"
        ));
    }
    let even = (1..=MAX_CELL).rfind(|side| gcd(width, height).is_multiple_of(*side));
    // Tiles of 15x16 would make a cell of every pixel.
    let worthwhile = even.filter(|&side| side >= 4 || width == height && width < 4);
    Ok(worthwhile.unwrap_or(8) as i32)
}

/// The size that the map says it has, in pixels.
fn own_extent(map: &Map) -> Rect {
    let side = |tiles: u32, tile: u32| (tiles.min(1 << 16) * tile) as i32;
    Rect::new(
        0,
        0,
        side(map.width, map.tile_width),
        side(map.height, map.tile_height),
    )
}

/// How many cells cover `extent`, and where among them the map's (0, 0) is.
fn lay_out(extent: Rect, cell: i32) -> Result<(Size, Point), String> {
    let cells = cells_under(extent, cell);
    let most = TileMap::MAX_SIDE.min(MAX_PIXELS / cell);
    let origin = Point::new(-cells.x * cell, -cells.y * cell);
    if cells.is_empty() || cells.width.max(cells.height) > most {
        return Err(format!(
            "this map is {}x{} cells of {cell} pixels, but an area has 1 to {most} each way",
            cells.width, cells.height
        ));
    } else if origin.x.abs().max(origin.y.abs()) > MAX_PIXELS {
        return Err(format!(
            "this map begins more than {MAX_PIXELS} pixels from (0, 0)"
        ));
    }
    Ok((cells.size(), origin))
}

fn paint(
    draft: &mut Draft,
    map: &Map,
    stamps: &[Stamp],
    imprints: &[Imprint],
    notes: &mut Notes,
) -> Result<(), String> {
    let background = map
        .background_color
        .map_or(CLEAR, |c| [c.red, c.green, c.blue, c.alpha]);
    let (mut collage, area) = (Collage::new(stamps, draft, background), draft.pixels());
    for imprint in imprints {
        let (corner, size) = (
            imprint.corner + draft.origin,
            stamps[imprint.stamp].bounds.size(),
        );
        let places = |repeats: bool, at: i32, step: i32, end: i32| {
            let step = step.max(1);
            let range = if repeats {
                -(-at).rem_euclid(step)..end
            } else {
                at..at + 1
            };
            range.step_by(step as usize)
        };
        for y in places(imprint.repeats.1, corner.y, size.height, area.height) {
            for x in places(imprint.repeats.0, corner.x, size.width, area.width) {
                collage.press(imprint.stamp, Point::new(x, y))?;
            }
        }
    }
    draft.middle = collage.middle().unwrap_or(draft.middle);
    collage.paint(draft, notes)
}

/// Makes the cells solid whose middles a tile covers.
fn block(draft: &mut Draft, solid: Rect, notes: &mut Notes) {
    let side = draft.tiles.tile_size();
    let sides = [solid.x, solid.y, solid.width, solid.height];
    if sides.iter().any(|pixels| pixels % side != 0) {
        notes.add(format!(
            "solid tiles that are off the grid block the nearest cells of {side} pixels"
        ));
    }
    for cell in Cell::all_in(cells_under(solid.intersect(draft.pixels()), side)) {
        if solid.contains(cell.corner(side).offset(side / 2, side / 2)) {
            draft.tiles.set(cell, Tile::SOLID);
        }
    }
}

/// The columns and rows that a rectangle of pixels touches.
fn cells_under(pixels: Rect, side: i32) -> Rect {
    if pixels.is_empty() {
        return Rect::default();
    }
    let (x, y) = (pixels.x.div_euclid(side), pixels.y.div_euclid(side));
    let past = |end: i32| (end - 1).div_euclid(side) + 1;
    Rect::new(x, y, past(pixels.right()) - x, past(pixels.bottom()) - y)
}

/// The nearest whole pixel.
fn nearest((x, y): (f32, f32)) -> Point {
    let whole = |value: f32| (value + 0.5).floor().clamp(-FURTHEST, FURTHEST) as i32;
    Point::new(whole(x), whole(y))
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
