//! A set of cells, as one bit each: what is solid, what has been seen, what is in the way.
//!
//! A row is one machine word, so whole maps are combined or shifted in a few dozen instructions, and
//! a bitmap is a plain value that never allocates. The price is a largest size of 64 by 64.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, Not};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Cell, Size};

const SIDE: usize = u64::BITS as usize;

/// A set of the cells of a rectangle. As text it is rows of `#` and `.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Bitmap {
    size: Size,
    /// Bit `x` of word `y`. The bits outside `size` are always clear.
    rows: [u64; SIDE],
}

impl Bitmap {
    /// The most columns and rows.
    pub const LARGEST: Size = Size::new(SIDE as i32, SIDE as i32);

    /// An empty set. A size past [`Bitmap::LARGEST`] is cut down to it.
    pub fn new(size: Size) -> Bitmap {
        let fit = |side: i32| side.clamp(0, SIDE as i32);
        Bitmap {
            size: Size::new(fit(size.width), fit(size.height)),
            rows: [0; SIDE],
        }
    }

    /// The set of those of `cells` that lie inside `size`.
    pub fn of(size: Size, cells: impl IntoIterator<Item = Cell>) -> Bitmap {
        let mut bitmap = Bitmap::new(size);
        for cell in cells {
            bitmap.set(cell, true);
        }
        bitmap
    }

    /// Columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a cell is in the set. None outside the rectangle is.
    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.covers(cell) && self.rows[cell.y as usize] >> cell.x & 1 == 1
    }

    /// Puts a cell in, or takes it out. Outside the rectangle it does nothing.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: bool) {
        if self.covers(cell) {
            let row = &mut self.rows[cell.y as usize];
            *row = *row & !(1 << cell.x) | u64::from(value) << cell.x;
        }
    }

    /// How many cells are in the set.
    pub fn count(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    /// The cells in the set, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows.into_iter().zip(0..).flat_map(|(mut row, y)| {
            std::iter::from_fn(move || {
                let x = (row != 0).then_some(row.trailing_zeros())?;
                row &= row - 1;
                Some(Cell::new(x as i32, y))
            })
        })
    }

    /// The cells that are one of `steps` away from some cell of the set.
    pub fn neighbours(&self, steps: &[Cell]) -> Bitmap {
        self.with_rows(|y| {
            steps.iter().fold(0, |sum, step| {
                let from = self.rows.get((y as i32 - step.y) as usize).unwrap_or(&0);
                sum | if step.x < 0 {
                    from.unbounded_shr(step.x.unsigned_abs())
                } else {
                    from.unbounded_shl(step.x.unsigned_abs())
                }
            })
        })
    }

    #[inline]
    fn covers(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.size.width as u32 && (cell.y as u32) < self.size.height as u32
    }

    /// A bitmap of the same size, from a function that gives each row.
    fn with_rows(&self, row: impl Fn(usize) -> u64) -> Bitmap {
        let columns = !u64::MAX.unbounded_shl(self.size.width as u32);
        let mut result = Bitmap::new(self.size);
        for y in 0..self.size.height as usize {
            result.rows[y] = row(y) & columns;
        }
        result
    }
}

impl Default for Bitmap {
    fn default() -> Bitmap {
        Bitmap::new(Size::default())
    }
}

impl BitAnd for Bitmap {
    type Output = Bitmap;
    fn bitand(self, other: Bitmap) -> Bitmap {
        self.with_rows(|y| self.rows[y] & other.rows[y])
    }
}

/// The result has the size of the left side.
impl BitOr for Bitmap {
    type Output = Bitmap;
    fn bitor(self, other: Bitmap) -> Bitmap {
        self.with_rows(|y| self.rows[y] | other.rows[y])
    }
}

impl Not for Bitmap {
    type Output = Bitmap;
    fn not(self) -> Bitmap {
        self.with_rows(|y| !self.rows[y])
    }
}

impl Hash for Bitmap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Word by word: a whole array would be hashed in the machine's own byte order.
        self.size.hash(state);
        for row in &self.rows[..self.size.height as usize] {
            row.hash(state);
        }
    }
}

impl fmt::Display for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for cell in Cell::all_in(self.size.into()) {
            f.write_str(if self.has(cell) { "#" } else { "." })?;
            if cell.x == self.size.width - 1 {
                f.write_str("\n")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Bitmap {
    type Err = String;

    /// Any white space parts the rows.
    fn from_str(text: &str) -> Result<Bitmap, String> {
        let rows = text.split_whitespace();
        let (width, height) = (
            rows.clone().next().map_or(0, str::len),
            rows.clone().count(),
        );
        if width > SIDE || height > SIDE {
            return Err(format!("a bitmap is at most {SIDE} cells each way"));
        }
        let mut bitmap = Bitmap::new(Size::new(width as i32, height as i32));
        for (row, y) in rows.zip(0..) {
            if row.len() != width || row.contains(|mark| mark != '#' && mark != '.') {
                return Err(format!("row {} is not {width} of `#` and `.`", y + 1));
            }
            for (mark, x) in row.chars().zip(0..) {
                bitmap.set(Cell::new(x, y), mark == '#');
            }
        }
        Ok(bitmap)
    }
}

impl TryFrom<String> for Bitmap {
    type Error = String;
    fn try_from(text: String) -> Result<Bitmap, String> {
        text.parse()
    }
}

impl From<Bitmap> for String {
    fn from(bitmap: Bitmap) -> String {
        bitmap.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;

    #[test]
    fn every_operation_agrees_with_doing_it_cell_by_cell() {
        let mut random = Random::new(1);
        for size in [(1, 1), (5, 3), (63, 2), (64, 64), (2, 64)].map(Size::from) {
            let all = || Cell::all_in(size.into());
            let [a, b] =
                [20, 60].map(|share| Bitmap::of(size, all().filter(|_| random.chance(share))));
            let by_cells =
                |rule: &dyn Fn(Cell) -> bool| Bitmap::of(size, all().filter(|&cell| rule(cell)));
            assert_eq!(a & b, by_cells(&|cell| a.has(cell) && b.has(cell)));
            assert_eq!(a | b, by_cells(&|cell| a.has(cell) || b.has(cell)));
            assert_eq!(!a, by_cells(&|cell| !a.has(cell)));
            for steps in [&Cell::AROUND[..], &[Cell::new(2, -1), Cell::new(-70, 0)]] {
                let touched = |cell| steps.iter().any(|&step| a.has(cell - step));
                assert_eq!(a.neighbours(steps), by_cells(&touched));
            }
            assert!(a.cells().eq(all().filter(|&cell| a.has(cell))));
            assert_eq!(a.count() as usize, a.cells().count());
            assert_eq!(a.to_string().parse(), Ok(a));
        }
    }

    #[test]
    fn text_that_is_no_bitmap_is_refused() {
        for text in ["#. #", "#x", "é.", &"#".repeat(65), &"# ".repeat(65)] {
            assert!(text.parse::<Bitmap>().is_err(), "{text}");
        }
        assert_eq!("".parse(), Ok(Bitmap::default()));
    }
}
