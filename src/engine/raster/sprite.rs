//! Pictures, stored the way that they are drawn.
//!
//! A sprite is cut into upright strips one chunk wide, the last padded with clear pixels, so every
//! width takes the same fast path. Clear rows at its top and bottom are not stored. If it looks like
//! a character, its mirror image is made once, here. Tiles, letters and scenery are seldom flipped,
//! and a second copy of them would nearly double a game's memory.

use std::ops::RangeInclusive;

use super::{CHUNK, Chunk, Colour};
use crate::engine::{Point, Rect, Size};

/// The widths of the sprites that get a mirror image, unless they are opaque.
const CHARACTER_WIDTHS: RangeInclusive<i32> = 9..=32;

/// A picture of any size, in which [`Colour::CLEAR`] is not drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    size: Size,
    /// The first row that is stored, and how many are.
    pub(super) top: i32,
    pub(super) rows: i32,
    /// Whether it can be copied, with no look at what lies under it.
    pub(super) opaque: bool,
    /// Strip after strip, each from top to bottom: the picture, and then any mirror image.
    chunks: [Box<[Chunk]>; 2],
}

impl Sprite {
    /// A sprite with the colour that `paint` gives for each pixel.
    pub fn new(size: Size, paint: impl Fn(Point) -> Colour) -> Sprite {
        let mut pixels = Vec::with_capacity(size.area());
        for y in 0..size.height {
            pixels.extend((0..size.width).map(|x| paint(Point::new(x, y)).0));
        }
        let is_character = CHARACTER_WIDTHS.contains(&size.width) && pixels.contains(&0);
        Sprite::from_pixels(size, pixels, is_character)
    }

    /// `pixels` are row by row.
    pub(super) fn from_pixels(size: Size, mut pixels: Vec<u8>, keep_mirror_image: bool) -> Sprite {
        let width = size.width.max(1) as usize;
        let is_inked = |row: &[u8]| row.iter().any(|&pixel| pixel != 0);
        let top = pixels.chunks(width).position(is_inked).unwrap_or(0);
        let bottom = pixels
            .chunks(width)
            .rposition(is_inked)
            .map_or(0, |last| last + 1);
        let opaque = !pixels.contains(&0);
        let stored = &mut pixels[top * width..bottom * width];
        let mut chunks = [cut_into_strips(stored, width), Box::default()];
        if keep_mirror_image {
            stored.chunks_mut(width).for_each(<[u8]>::reverse);
            chunks[1] = cut_into_strips(stored, width);
        }
        Sprite {
            size,
            top: top as i32,
            rows: (bottom - top) as i32,
            opaque,
            chunks,
        }
    }

    /// Every pixel, row by row.
    pub(super) fn pixels(&self) -> Vec<u8> {
        Rect::from(self.size)
            .points()
            .map(|point| self.get(point).0)
            .collect()
    }

    /// Whether it has any strips that way round.
    #[inline]
    pub(super) fn is_stored(&self, mirrored: bool) -> bool {
        !self.chunks[usize::from(mirrored)].is_empty()
    }

    /// Its rows that way round, if it is one strip wide. Otherwise none.
    #[inline]
    pub(super) fn only_strip(&self, mirrored: bool) -> &[Chunk] {
        let chunks = &self.chunks[usize::from(mirrored)];
        if self.size.width <= CHUNK as i32 {
            chunks
        } else {
            &[]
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

fn cut_into_strips(pixels: &[u8], width: usize) -> Box<[Chunk]> {
    let rows = pixels.len() / width;
    let mut chunks = vec![[0; CHUNK]; width.div_ceil(CHUNK) * rows];
    for (y, row) in pixels.chunks(width).enumerate() {
        for (strip, part) in row.chunks(CHUNK).enumerate() {
            chunks[strip * rows + y][..part.len()].copy_from_slice(part);
        }
    }
    chunks.into_boxed_slice()
}
