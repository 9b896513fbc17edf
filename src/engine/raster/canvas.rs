//! The canvas, and the views through which it is drawn on.

use std::ops::Range;

use super::{CHUNK, Colour, Palette};
use crate::engine::{Point, Rect, Size};

/// A picture of palette indices, and the palette to show it with.
#[derive(Clone, Debug, Eq)]
pub struct Canvas {
    /// What the indices look like. Changing it recolours the whole picture at no cost in drawing.
    pub palette: Palette,
    size: Size,
    /// The rows, with a spare chunk before the first and after the last. Sprites are written in
    /// whole chunks, and one that hangs over an edge writes back what it read there.
    pixels: Vec<u8>,
    sprites_drawn: u32,
}

impl PartialEq for Canvas {
    /// Compares the pictures, however they were drawn.
    fn eq(&self, other: &Canvas) -> bool {
        (&self.palette, self.size, &self.pixels) == (&other.palette, other.size, &other.pixels)
    }
}

impl Canvas {
    /// A black canvas, of at least one pixel.
    pub fn new(size: Size) -> Canvas {
        let size = size.max(Size::new(1, 1));
        Canvas {
            palette: Palette::new([]),
            size,
            pixels: vec![0; size.area() + 2 * CHUNK],
            sprites_drawn: 0,
        }
    }

    /// Its size in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All the indices, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels[self.span(0..self.size.height)]
    }

    /// The indices of one row, which must exist.
    pub fn row(&self, y: i32) -> &[u8] {
        &self.pixels[self.span(y..y + 1)]
    }

    /// The colour of a pixel, or `None` outside the canvas.
    pub fn get(&self, point: Point) -> Option<Colour> {
        Rect::from(self.size)
            .contains(point)
            .then(|| Colour(self.row(point.y)[point.x as usize]))
    }

    /// How many sprites have landed on it since this was last asked. Tiles and letters are sprites.
    pub fn take_sprite_count(&mut self) -> u32 {
        std::mem::take(&mut self.sprites_drawn)
    }

    /// A view in screen space: its coordinates are the canvas's own.
    pub fn screen(&mut self) -> View<'_> {
        self.view(self.size.into(), Point::ZERO)
    }

    /// A view that draws only inside `clip`, and has its (0, 0) at the canvas's pixel `origin`.
    pub fn view(&mut self, clip: Rect, origin: Point) -> View<'_> {
        View {
            clip: clip.intersect(self.size.into()),
            origin,
            stride: self.size.width,
            pixels: &mut self.pixels,
            sprites_drawn: &mut self.sprites_drawn,
        }
    }

    /// Copies `part` from a canvas of the same size.
    pub(in crate::engine) fn copy_part(&mut self, other: &Canvas, part: Rect) {
        for y in part.y..part.bottom() {
            let row = self.row_of(part, y);
            self.pixels[row.clone()].copy_from_slice(&other.pixels[row]);
        }
    }

    /// Copies `part` to `step` away, which must be on the canvas too.
    pub(in crate::engine) fn slide(&mut self, part: Rect, step: Point) {
        for number in 0..part.height {
            // A row must be read before it is overwritten.
            let y = if step.y > 0 {
                part.bottom() - 1 - number
            } else {
                part.y + number
            };
            let (from, to) = (
                self.row_of(part, y),
                self.row_of(part.shifted(step), y + step.y),
            );
            self.pixels.copy_within(from, to.start);
        }
    }

    fn row_of(&self, part: Rect, y: i32) -> Range<usize> {
        let start = CHUNK + (y * self.size.width + part.x) as usize;
        start..start + part.width as usize
    }

    fn span(&self, rows: Range<i32>) -> Range<usize> {
        let start = |y: i32| CHUNK + (y * self.size.width) as usize;
        start(rows.start)..start(rows.end)
    }
}

/// A part of a canvas with coordinates of its own. Whatever falls outside it is cut off.
#[derive(Debug)]
pub struct View<'a> {
    pub(super) pixels: &'a mut [u8],
    pub(super) stride: i32,
    /// In the canvas's coordinates.
    pub(super) clip: Rect,
    pub(super) origin: Point,
    pub(super) sprites_drawn: &'a mut u32,
}

impl View<'_> {
    /// The part of this view's coordinates that can be seen.
    pub fn visible(&self) -> Rect {
        self.clip.shifted(Point::ZERO - self.origin)
    }

    /// A view with the same coordinates that draws only inside `area`.
    pub fn clipped(&mut self, area: Rect) -> View<'_> {
        let clip = self.clip.intersect(area.shifted(self.origin));
        View {
            pixels: self.pixels,
            stride: self.stride,
            clip,
            origin: self.origin,
            sprites_drawn: self.sprites_drawn,
        }
    }

    /// Where a pixel of the canvas is in `pixels`. `x` may be up to a chunk left of the canvas.
    #[inline]
    pub(super) fn offset(&self, x: i32, y: i32) -> usize {
        (CHUNK as i32 + y * self.stride + x) as usize
    }
}
