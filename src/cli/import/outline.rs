//! Ground for an area that comes with no picture: grass inside its polygon, a dark hedge outside,
//! and bare earth at its exits.

use super::atlas::CLEAR;
use super::draft::Draft;
use crate::assets::Rgba;
use crate::engine::{Point, Polygon, Rect, Size};

// Colours of the built-in palette, so that they take up no more of it.
/// The game's black, so that the hedge and what lies beyond the area are one.
const OUTSIDE: Rgba = [0x0d, 0x0b, 0x1a, 255];
const HEDGE: Rgba = [0x1d, 0x50, 0x38, 255];
const EARTH: [Rgba; 2] = [[0xd0, 0x96, 0x5a, 255], [0xa8, 0x68, 0x3e, 255]];
/// The hedge's thickness, in pixels.
const RIM: i32 = 4;

/// For each row of pixels, the columns at which the polygon's edges cross it, in order. This is
/// scanline filling: asking the polygon about every pixel would visit every edge each time.
struct Crossings(Vec<Vec<i32>>);

impl Crossings {
    fn new(polygon: &Polygon, rows: i32) -> Crossings {
        let mut crossings = vec![Vec::new(); rows as usize];
        for (a, b) in polygon.edges() {
            for y in a.y.min(b.y)..a.y.max(b.y) {
                crossings[y as usize].push(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
            }
        }
        for row in &mut crossings {
            row.sort_unstable();
        }
        Crossings(crossings)
    }

    /// How many edges cross row `y` at or before column `x`.
    fn before(&self, x: i32, y: i32) -> usize {
        let row = self.0.get(y as usize).map_or(&[][..], Vec::as_slice);
        row.partition_point(|&crossing| crossing <= x)
    }

    fn is_inside(&self, at: Point) -> bool {
        self.before(at.x, at.y) % 2 == 1
    }

    /// Whether a rectangle is wholly inside or wholly outside.
    fn is_uniform(&self, rect: Rect) -> bool {
        (rect.y..rect.bottom()).all(|y| {
            let before = self.before(rect.x, y);
            before == self.before(rect.right(), y) && before % 2 == self.before(rect.x, rect.y) % 2
        })
    }

    fn colour(&self, at: Point, exits: &[Rect]) -> Rgba {
        if self.is_inside(at) {
            let is_exit = exits.iter().any(|zone| zone.contains(at));
            let is_speck = (at.x + 3 * at.y) % 8 == 0 && at.y % 2 == 0;
            return if is_exit {
                EARTH[usize::from(is_speck)]
            } else {
                CLEAR
            };
        }
        let diagonals = [(-RIM, -RIM), (RIM, -RIM), (-RIM, RIM), (RIM, RIM)];
        let is_near = diagonals
            .iter()
            .any(|&(x, y)| self.is_inside(at.offset(x, y)));
        if is_near { HEDGE } else { OUTSIDE }
    }
}

/// The polygon lies within the draft.
pub fn paint(draft: &mut Draft, polygon: &Polygon) -> Result<(), String> {
    draft.terrain = Some("village/ground/grass");
    let tile = draft.tiles.tile_size();
    let crossings = Crossings::new(polygon, draft.pixels().height);
    let square = Size::new(tile, tile);
    let outside = draft.atlas.still(&vec![OUTSIDE; square.area()])?;
    for cell in draft.cells.cells() {
        let rect = Rect::at(cell.corner(tile), square);
        let zones = draft.exits.iter().map(|exit| exit.zone.intersect(rect));
        let exits: Vec<Rect> = zones.filter(|zone| !zone.is_empty()).collect();
        draft.cells[cell] = if exits.is_empty() && crossings.is_uniform(rect.inset(-RIM)) {
            outside.filter(|_| !crossings.is_inside(rect.corner()))
        } else {
            let pixels: Vec<Rgba> = rect
                .points()
                .map(|at| crossings.colour(at, &exits))
                .collect();
            draft.atlas.still(&pixels)?
        };
    }
    Ok(())
}
