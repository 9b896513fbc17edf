//! Drawing a floor by lantern light. Entities go on top, at their full brightness, so gems glitter.

use super::Notebook;
use super::floor::Floor;
use super::recipe::Recipe;
use crate::engine::{Cell, Paint, Point, Rect, Remap, View};
use crate::game::TILE;
use crate::game::content::Content;

/// Light is worked out for squares of this side, in pixels.
const GRAIN: i32 = 4;
/// Where each darker band begins, in percent of the lantern's reach.
const BANDS: [i32; 3] = [52, 76, 94];

/// A pool of light, in pixels.
#[derive(Clone, Copy)]
pub struct Lantern {
    pub centre: Point,
    pub reach: i32,
}

impl Lantern {
    /// How many bands out a pixel is.
    fn band(self, point: Point) -> usize {
        let Point { x, y } = point - self.centre;
        let square = i64::from(x).pow(2) + i64::from(y).pow(2);
        let edges = BANDS.map(|percent| i64::from(self.reach * percent / 100));
        edges.iter().filter(|&edge| square > edge * edge).count()
    }

    /// Lights one cell, in runs of squares that are equally bright.
    fn shade(self, view: &mut View, corner: Point, shades: &[Remap; 4]) {
        for y in (corner.y..corner.y + TILE).step_by(GRAIN as usize) {
            let bands: [usize; (TILE / GRAIN) as usize] = std::array::from_fn(|square| {
                self.band(Point::new(
                    corner.x + square as i32 * GRAIN + GRAIN / 2,
                    y + GRAIN / 2,
                ))
            });
            let mut x = corner.x;
            for run in bands.chunk_by(usize::eq) {
                let width = run.len() as i32 * GRAIN;
                view.shade(Rect::new(x, y, width, GRAIN), &shades[run[0]]);
                x += width;
            }
        }
    }
}

impl Floor {
    pub fn draw(
        &self,
        view: &mut View,
        recipe: &Recipe,
        notebook: &Notebook,
        lantern: Lantern,
        content: &Content,
    ) {
        let (art, ui) = (&content.art, &content.ui);
        let on_screen = view.visible().inset(-TILE);
        for cell in notebook.known.cells() {
            let corner = cell.corner(TILE);
            let Some(dressing) = self
                .dressing
                .get(cell)
                .filter(|_| on_screen.contains(corner))
            else {
                continue;
            };
            let terrain = &art.terrains[if self.open.has(cell) {
                recipe.ground
            } else {
                recipe.wall
            }];
            let litter = dressing.litter.map(|litter| art.frame(litter, 0));
            let is_seen = notebook.seen.has(cell);
            let paint = if is_seen {
                Paint::Plain
            } else {
                Paint::Remapped(&ui.memory)
            };
            for sprite in terrain.picture(dressing.terrain).into_iter().chain(litter) {
                view.styled(sprite, corner, paint);
            }
            if is_seen {
                lantern.shade(view, corner, &ui.lantern);
            }
        }
    }

    /// The pixels that a cell has on the small map.
    pub fn map_scale(&self) -> i32 {
        const WIDEST: i32 = 92;
        let size = self.open.size();
        (WIDEST / size.width.max(size.height).max(1)).clamp(1, 2)
    }

    /// Where a cell is on the small map, from its corner.
    pub fn on_map(&self, cell: Cell) -> Rect {
        let scale = self.map_scale();
        Rect::new(cell.x * scale, cell.y * scale, scale, scale)
    }
}
