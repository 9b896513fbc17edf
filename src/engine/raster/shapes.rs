//! Rectangles, lines and circles, filled with a colour or shaded through a table.

use super::{Colour, Remap, View};
use crate::engine::{Point, Rect};

impl View<'_> {
    /// Fills everything that can be seen.
    pub fn clear(&mut self, colour: Colour) {
        self.fill(self.visible(), colour);
    }

    /// Sets one pixel.
    pub fn pixel(&mut self, at: Point, colour: Colour) {
        self.fill(Rect::new(at.x, at.y, 1, 1), colour);
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.spans(area, |span| span.fill(colour.0));
    }

    /// Sends what is already drawn in a rectangle through a table.
    pub fn shade(&mut self, area: Rect, table: &Remap) {
        let shaded = |pixel: u8| table.apply(Colour(pixel)).0;
        self.spans(area, |span| {
            let (fours, rest) = span.as_chunks_mut();
            for four @ &mut [a, b, c, d] in fours {
                *four = [shaded(a), shaded(b), shaded(c), shaded(d)];
            }
            for pixel in rest {
                *pixel = shaded(*pixel);
            }
        });
    }

    /// Draws the outermost pixels of a rectangle.
    pub fn outline(&mut self, area: Rect, colour: Colour) {
        let Rect {
            x,
            y,
            width,
            height,
        } = area;
        let sides = [
            (x, y, width, 1),
            (x, y + height - 1, width, 1),
            (x, y, 1, height),
            (x + width - 1, y, 1, height),
        ];
        for (x, y, width, height) in sides {
            self.fill(Rect::new(x, y, width, height).intersect(area), colour);
        }
    }

    /// Draws a line with both its ends: one pixel for each step along the longer axis.
    pub fn line(&mut self, from: Point, to: Point, colour: Colour) {
        let span = to - from;
        let steps = i64::from(span.x.abs().max(span.y.abs()).max(1));
        let along = |length: i32, step: i64| {
            (2 * i64::from(length) * step + steps).div_euclid(2 * steps) as i32
        };
        for step in 0..=steps {
            self.pixel(
                from.offset(along(span.x, step), along(span.y, step)),
                colour,
            );
        }
    }

    /// Fills a circle.
    pub fn disc(&mut self, centre: Point, radius: i32, colour: Colour) {
        self.disc_rows(centre, radius)
            .for_each(|row| self.fill(row, colour));
    }

    /// Sends what is already drawn in a circle through a table: a pool of light.
    pub fn shade_disc(&mut self, centre: Point, radius: i32, table: &Remap) {
        self.disc_rows(centre, radius)
            .for_each(|row| self.shade(row, table));
    }

    /// Draws the outermost pixels of a circle.
    pub fn circle(&mut self, centre: Point, radius: i32, colour: Colour) {
        for row in self.disc_rows(centre, radius) {
            // Each end reaches in as far as the next row out begins.
            let next = half_width(radius, (row.y - centre.y).abs() + 1).unwrap_or(-1);
            let width = (row.width / 2 - next).max(1);
            self.fill(Rect { width, ..row }, colour);
            self.fill(
                Rect {
                    x: row.right() - width,
                    width,
                    ..row
                },
                colour,
            );
        }
    }

    fn disc_rows(&self, centre: Point, radius: i32) -> impl Iterator<Item = Rect> + use<> {
        let seen = self
            .visible()
            .intersect(Rect::new(centre.x, centre.y, 1, 1).inset(-radius));
        let rows = if seen.is_empty() {
            0..0
        } else {
            seen.y..seen.bottom()
        };
        rows.filter_map(move |y| {
            let half = half_width(radius, y - centre.y)?;
            Some(Rect::new(centre.x - half, y, 2 * half + 1, 1))
        })
    }

    #[inline]
    fn spans(&mut self, area: Rect, mut paint: impl FnMut(&mut [u8])) {
        let seen = area.shifted(self.origin).intersect(self.clip);
        if seen.is_empty() {
            return;
        }
        for y in seen.y..seen.bottom() {
            let start = self.offset(seen.x, y);
            paint(&mut self.pixels[start..][..seen.width as usize]);
        }
    }
}

/// How far a circle reaches sideways, `dy` rows from its centre. The added radius rounds it out by
/// half a pixel; without that, each side would end in a single pixel.
fn half_width(radius: i32, dy: i32) -> Option<i32> {
    let (radius, dy) = (i64::from(radius), i64::from(dy));
    (radius * radius + radius - dy * dy)
        .checked_isqrt()
        .map(|half| half as i32)
}
