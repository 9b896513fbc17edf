//! Field of view, by symmetric shadowcasting: whatever you can see can see you.
//!
//! Each quarter of the view is scanned row by row, outward, between two slopes that walls narrow.
//! An open cell is seen only if its very centre lies between them, and that is what makes it
//! symmetric: the line between two centres is the same from either end. Slopes are exact fractions.

use super::{Bitmap, Cell};

/// The cells within `radius` that can be seen from `eye`, when light passes only through `open` ones.
pub fn field_of_view(open: &Bitmap, eye: Cell, radius: i32) -> Bitmap {
    let mut seen = Bitmap::of(open.size(), [eye]);
    for outward in Cell::STRAIGHT {
        let mut quarter = Quarter {
            open,
            seen: &mut seen,
            eye,
            outward,
            radius: radius.min(2 * Bitmap::LARGEST.width),
        };
        quarter.scan(1, Slope(-1, 1), Slope(1, 1));
    }
    seen
}

/// Columns across, over rows outward.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

struct Quarter<'a> {
    open: &'a Bitmap,
    seen: &'a mut Bitmap,
    eye: Cell,
    outward: Cell,
    radius: i32,
}

impl Quarter<'_> {
    fn cell(&self, row: i32, column: i32) -> Cell {
        let Cell { x, y } = self.outward;
        self.eye.offset(x * row + y * column, y * row + x * column)
    }

    fn scan(&mut self, row: i32, mut start: Slope, end: Slope) {
        if row > self.radius {
            return;
        }
        // The columns where the slopes cross this row. Ties are rounded inward.
        let first = (2 * row * start.0 + start.1).div_euclid(2 * start.1);
        let last = -(end.1 - 2 * row * end.0).div_euclid(2 * end.1);
        let mut was_open = None;
        for column in first..=last {
            let cell = self.cell(row, column);
            let is_open = self.open.has(cell);
            let centre_is_lit = column * start.1 >= row * start.0 && column * end.1 <= row * end.0;
            let is_near = row * row + column * column <= self.radius * (self.radius + 1);
            if is_near && (centre_is_lit || !is_open) {
                self.seen.set(cell, true);
            }
            let near_edge = Slope(2 * column - 1, 2 * row);
            match (was_open, is_open) {
                (Some(false), true) => start = near_edge,
                (Some(true), false) => self.scan(row + 1, start, near_edge),
                _ => {}
            }
            was_open = Some(is_open);
        }
        if was_open == Some(true) {
            self.scan(row + 1, start, end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Random, Size};

    #[test]
    fn whatever_can_be_seen_can_see_back() {
        let (size, mut random) = (Size::new(17, 13), Random::new(1));
        for walls in (0..60).map(|map| 5 + map % 40) {
            let cells = Cell::all_in(size.into()).filter(|_| !random.chance(walls));
            let open = Bitmap::of(size, cells);
            let views: Vec<_> = open
                .cells()
                .map(|eye| (eye, field_of_view(&open, eye, 9)))
                .collect();
            for (a, from_a) in &views {
                for (b, from_b) in &views {
                    assert_eq!(from_a.has(*b), from_b.has(*a), "{a:?} {b:?} in\n{open}");
                }
            }
        }
    }

    #[test]
    fn a_pillar_is_seen_and_casts_a_shadow_that_widens() {
        let open = "######## ######## ##.##### ######## ########"
            .parse()
            .unwrap();
        let seen = "######## #####... ###..... #####... ########".parse();
        assert_eq!(Ok(field_of_view(&open, Cell::new(0, 2), 9)), seen);
    }

    #[test]
    fn in_the_open_the_view_is_a_disc() {
        let open = !Bitmap::new(Size::new(5, 5));
        let disc = ".###. ##### ##### ##### .###.".parse();
        assert_eq!(Ok(field_of_view(&open, Cell::new(2, 2), 2)), disc);
    }
}
