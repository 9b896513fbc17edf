//! Drawing sprites and layers of tiles: the hottest loops in the engine.
//!
//! A row is never drawn pixel by pixel. Sixteen pixels are read from the canvas, combined with
//! sixteen of the sprite, and written back whole. Small changes to these loops can move their time
//! by a third: run `cargo bench` after any.

use super::chunk::{CHUNK, Chunk, columns, inked, masked, mirrored, over, remapped};
use super::{Colour, Remap, Sprite, View};
use crate::engine::{Grid, Point, Rect};

/// Which ways a sprite is turned over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    /// Left becomes right.
    pub x: bool,
    /// Top becomes bottom.
    pub y: bool,
}

/// What becomes of a sprite's colours.
#[derive(Clone, Copy, Debug, Default)]
pub enum Paint<'a> {
    /// They stay.
    #[default]
    Plain,
    /// All become one: a letter, a silhouette, a flash.
    Solid(Colour),
    /// Each goes through a table.
    Remapped(&'a Remap),
}

/// How a sprite is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style<'a> {
    /// How it is turned over.
    pub flip: Flip,
    /// How it is recoloured.
    pub paint: Paint<'a>,
}

impl<'a> From<Paint<'a>> for Style<'a> {
    fn from(paint: Paint<'a>) -> Self {
        Style {
            paint,
            ..Style::default()
        }
    }
}

impl From<Flip> for Style<'_> {
    fn from(flip: Flip) -> Self {
        Style {
            flip,
            ..Style::default()
        }
    }
}

impl View<'_> {
    /// Draws a sprite with its top left corner at `at`.
    #[inline]
    pub fn sprite(&mut self, sprite: &Sprite, at: Point) {
        self.styled(sprite, at, Style::default());
    }

    /// Draws a sprite flipped, recoloured or both.
    #[inline(always)]
    pub fn styled<'s>(&mut self, sprite: &Sprite, at: Point, style: impl Into<Style<'s>>) {
        let style @ Style { paint, .. } = style.into();
        match paint {
            Paint::Plain => self.blit(sprite, at, style, sprite.opaque, |chunk| chunk),
            Paint::Solid(ink) => self.blit(sprite, at, style, false, |chunk| inked(chunk, ink)),
            Paint::Remapped(remap) => {
                self.blit(sprite, at, style, false, |chunk| remapped(chunk, remap))
            }
        }
    }

    /// Draws a layer of `tile`-pixel squares, with cell (0, 0) at the view's (0, 0). Only the cells
    /// that can be seen are looked at, so the cost follows the screen and not the map.
    pub fn tiles<'s, T: Copy>(
        &mut self,
        layer: &Grid<T>,
        tile: i32,
        picture: impl Fn(T) -> Option<&'s Sprite>,
    ) {
        let seen = self.visible().intersect(layer.size().times(tile).into());
        if seen.is_empty() {
            return;
        }
        let (first, last) = (seen.x / tile, (seen.right() - 1) / tile);
        for y in seen.y / tile..=(seen.bottom() - 1) / tile {
            for (&value, x) in layer.row(y)[first as usize..=last as usize]
                .iter()
                .zip(first..)
            {
                if let Some(sprite) = picture(value) {
                    self.sprite(sprite, Point::new(x * tile, y * tile));
                }
            }
        }
    }

    /// Most sprites are one strip that no edge cuts, and those need no clipping at all.
    #[inline(always)]
    fn blit(
        &mut self,
        sprite: &Sprite,
        at: Point,
        style: Style,
        opaque: bool,
        paint: impl Fn(Chunk) -> Chunk,
    ) {
        let (Point { x, y }, clip) = (at.offset(0, sprite.top) + self.origin, self.clip);
        let rows = sprite.only_strip(style.flip.x);
        let is_inside = x >= clip.x
            && y >= clip.y
            && x + CHUNK as i32 <= clip.right()
            && y + sprite.rows <= clip.bottom();
        if !is_inside || rows.is_empty() || style.flip.y {
            return self.clip_and_blit(sprite, at, style, opaque, paint);
        }
        *self.sprites_drawn = self.sprites_drawn.wrapping_add(1);
        if opaque && sprite.size().width == CHUNK as i32 {
            self.strip(self.offset(x, y), rows.iter(), |source, _| source);
        } else {
            self.strip(self.offset(x, y), rows.iter(), |source, under| {
                over(paint(source), under)
            });
        }
    }

    /// Clips once, then draws each strip that can be seen by the cheapest loop that is right for it.
    #[inline(never)]
    fn clip_and_blit(
        &mut self,
        sprite: &Sprite,
        at: Point,
        style @ Style { flip, .. }: Style,
        opaque: bool,
        paint: impl Fn(Chunk) -> Chunk,
    ) {
        if !sprite.is_stored(flip.x) {
            return self.mirror_as_it_goes(sprite, at, style);
        }
        let Some((whole, seen, hidden_rows)) = self.clip_sprite(sprite, at, flip) else {
            return;
        };
        let mut number = (seen.x - whole.x) as usize / CHUNK;
        let mut x = whole.x + (number * CHUNK) as i32;
        while x < seen.right() {
            let rows = &sprite.strip(number, flip.x)[hidden_rows..][..seen.height as usize];
            let (start, end) = (self.offset(x, seen.y), x + CHUNK as i32);
            if flip.y || x < self.clip.x || end > self.clip.right() {
                self.awkward_strip(
                    start,
                    rows,
                    columns(seen.x - x, seen.right() - x),
                    flip.y,
                    &paint,
                );
            } else if opaque && end <= whole.right() {
                self.strip(start, rows.iter(), |source, _| source);
            } else {
                self.strip(start, rows.iter(), |source, under| {
                    over(paint(source), under)
                });
            }
            (number, x) = (number + 1, end);
        }
    }

    /// For a sprite that has no mirror image: the strips from right to left, each turned round.
    #[cold]
    #[inline(never)]
    fn mirror_as_it_goes(&mut self, sprite: &Sprite, at: Point, Style { flip, paint }: Style) {
        let Some((whole, seen, hidden_rows)) = self.clip_sprite(sprite, at, flip) else {
            return;
        };
        let [first, last] =
            [seen.right(), seen.x + 1].map(|x| (whole.right() - x) as usize / CHUNK);
        for number in first..=last {
            let x = whole.right() - ((number + 1) * CHUNK) as i32;
            let rows = &sprite.strip(number, false)[hidden_rows..][..seen.height as usize];
            let keep = mirrored(columns(seen.x - x, seen.right() - x));
            self.awkward_strip(
                self.offset(x, seen.y),
                rows,
                keep,
                flip.y,
                |chunk| match paint {
                    Paint::Plain => mirrored(chunk),
                    Paint::Solid(ink) => inked(mirrored(chunk), ink),
                    Paint::Remapped(remap) => remapped(mirrored(chunk), remap),
                },
            );
        }
    }

    /// Where on the canvas a sprite's stored rows are, the part of that which shows, and how many
    /// rows come before that part. `None` if nothing shows.
    #[inline(always)]
    fn clip_sprite(
        &mut self,
        sprite: &Sprite,
        at: Point,
        flip: Flip,
    ) -> Option<(Rect, Rect, usize)> {
        let top = if flip.y {
            sprite.size().height - sprite.top - sprite.rows
        } else {
            sprite.top
        };
        let whole =
            Rect::new(at.x, at.y + top, sprite.size().width, sprite.rows).shifted(self.origin);
        let seen = whole.intersect(self.clip);
        if seen.is_empty() {
            return None;
        }
        *self.sprites_drawn = self.sprites_drawn.wrapping_add(1);
        let hidden_rows = if flip.y {
            whole.bottom() - seen.bottom()
        } else {
            seen.y - whole.y
        };
        Some((whole, seen, hidden_rows as usize))
    }

    /// A strip that is cut by the edge of the view, or upside down.
    fn awkward_strip(
        &mut self,
        start: usize,
        rows: &[Chunk],
        keep: Chunk,
        upside_down: bool,
        paint: impl Fn(Chunk) -> Chunk,
    ) {
        let combine = |source: Chunk, under| over(paint(masked(source, keep)), under);
        if upside_down {
            self.strip(start, rows.iter().rev(), combine);
        } else {
            self.strip(start, rows.iter(), combine);
        }
    }

    #[inline(always)]
    fn strip<'c>(
        &mut self,
        start: usize,
        rows: impl Iterator<Item = &'c Chunk>,
        combine: impl Fn(Chunk, Chunk) -> Chunk,
    ) {
        let (pixels, stride) = (&mut *self.pixels, self.stride as usize);
        let Some(last) = pixels.len().checked_sub(CHUNK) else {
            return;
        };
        let mut at = start;
        for &source in rows {
            // Clipping has made this true already. Said this way, it is the only check in the loop.
            if at <= last
                && let Some(under) = pixels[at..].first_chunk_mut()
            {
                *under = combine(source, *under);
            } else {
                return;
            }
            at += stride;
        }
    }
}
