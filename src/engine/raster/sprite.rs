//! Pictures, stored the way that they are drawn.
//!
//! A sprite is cut into upright strips one chunk wide, the last padded with clear pixels, so every
//! width takes the same fast path. Its mirror image is made once, here, and clear rows at its top
//! and bottom are not stored.

use super::{CHUNK, Chunk, Colour};
use crate::engine::{Point, Rect, Size};

/// A picture of any size, in which [`Colour::CLEAR`] is not drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    size: Size,
    /// The first row that is stored, and how many are.
    pub(super) top: i32,
    pub(super) rows: i32,
    /// Whether it can be copied, with no look at what lies under it.
    pub(super) opaque: bool,
    /// Strip after strip, each from top to bottom: the picture, and then its mirror image.
    chunks: [Box<[Chunk]>; 2],
}

impl Sprite {
    /// A sprite with the colour that `paint` gives for each pixel.
    pub fn new(size: Size, paint: impl Fn(Point) -> Colour) -> Sprite {
        let Size { width, height } = size;
        let pixels: Vec<u8> = Rect::from(size)
            .points()
            .map(|point| paint(point).0)
            .collect();
        let row = |y: i32| &pixels[(y * width) as usize..][..width as usize];
        let inked = |y: &i32| row(*y).iter().any(|&pixel| pixel != 0);
        let top = (0..height).find(inked).unwrap_or(0);
        let rows = (0..height).rfind(inked).map_or(0, |last| last + 1 - top);
        let cut = |mirrored: bool| {
            let mut chunks = vec![[0; CHUNK]; (width as usize).div_ceil(CHUNK) * rows as usize];
            for y in 0..rows {
                for (x, &pixel) in row(top + y).iter().enumerate() {
                    let x = if mirrored { width as usize - 1 - x } else { x };
                    chunks[x / CHUNK * rows as usize + y as usize][x % CHUNK] = pixel;
                }
            }
            chunks.into_boxed_slice()
        };
        Sprite {
            size,
            top,
            rows,
            opaque: !pixels.contains(&0),
            chunks: [cut(false), cut(true)],
        }
    }

    /// Its size in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many clear rows lie above the first pixel.
    pub fn headroom(&self) -> i32 {
        self.top
    }

    /// The colour of a pixel. Outside the sprite it is clear.
    pub fn get(&self, point: Point) -> Colour {
        if !Rect::new(0, self.top, self.size.width, self.rows).contains(point) {
            return Colour::CLEAR;
        }
        let (x, y) = (point.x as usize, (point.y - self.top) as usize);
        Colour(self.strip(x / CHUNK, false)[y][x % CHUNK])
    }

    /// A part of it, as a sprite of its own.
    pub fn cut(&self, part: Rect) -> Sprite {
        Sprite::new(part.size(), |point| self.get(point + part.corner()))
    }

    /// Where its top left corner goes if the middle of its bottom edge is to be at `feet`.
    pub fn standing_at(&self, feet: Point) -> Point {
        feet.offset(-self.size.width / 2, -self.size.height)
    }

    #[inline]
    pub(super) fn strip(&self, number: usize, mirrored: bool) -> &[Chunk] {
        &self.chunks[usize::from(mirrored)][number * self.rows as usize..][..self.rows as usize]
    }
}
