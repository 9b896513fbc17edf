//! A rectangle of cells: tile maps, picture layers and the working memory of generators.

use std::ops::{Add, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

use super::{Point, Rect, Size};

/// A place in a grid, or a step between places. Files write it as `(column, row)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row, counted downward.
    pub y: i32,
}

impl Cell {
    /// The steps left, right, up and down.
    pub const STRAIGHT: [Cell; 4] = [
        Cell::new(-1, 0),
        Cell::new(1, 0),
        Cell::new(0, -1),
        Cell::new(0, 1),
    ];
    /// The four straight steps, then the four diagonal ones.
    pub const AROUND: [Cell; 8] = {
        let [left, right, up, down] = Cell::STRAIGHT;
        [
            left,
            right,
            up,
            down,
            Cell::new(-1, -1),
            Cell::new(1, -1),
            Cell::new(-1, 1),
            Cell::new(1, 1),
        ]
    };

    /// A cell from its column and row.
    pub const fn new(x: i32, y: i32) -> Cell {
        Cell { x, y }
    }

    /// The cell `dx` to the right and `dy` below.
    pub const fn offset(self, dx: i32, dy: i32) -> Cell {
        Cell::new(self.x + dx, self.y + dy)
    }

    /// The next cell up.
    pub const fn above(self) -> Cell {
        self.offset(0, -1)
    }

    /// The next cell down.
    pub const fn below(self) -> Cell {
        self.offset(0, 1)
    }

    /// How many moves a chess king needs to reach `other`.
    pub fn distance(self, other: Cell) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The single step that points the same way.
    pub const fn signum(self) -> Cell {
        Cell::new(self.x.signum(), self.y.signum())
    }

    /// The square of cells that are at most `distance` from this one.
    pub const fn around(self, distance: i32) -> Rect {
        Rect::new(self.x, self.y, 1, 1).inset(-distance)
    }

    /// The top left pixel of this cell, when cells are `tile` pixels square.
    pub const fn corner(self, tile: i32) -> Point {
        Point::new(self.x * tile, self.y * tile)
    }

    /// A number that looks random but depends only on the place: for choosing among pictures.
    pub const fn scatter(self) -> u32 {
        let mixed =
            (self.x as u32).wrapping_mul(0x9E37_79B1) ^ (self.y as u32).wrapping_mul(0x85EB_CA77);
        (mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 12
    }

    /// Every cell of a rectangle that is measured in cells, row by row.
    pub fn all_in(area: Rect) -> impl Iterator<Item = Cell> {
        area.points().map(|point| Cell::new(point.x, point.y))
    }
}

impl Add for Cell {
    type Output = Cell;
    fn add(self, step: Cell) -> Cell {
        self.offset(step.x, step.y)
    }
}

impl Sub for Cell {
    type Output = Cell;
    fn sub(self, other: Cell) -> Cell {
        self.offset(-other.x, -other.y)
    }
}

impl From<(i16, i16)> for Cell {
    fn from((x, y): (i16, i16)) -> Cell {
        Cell::new(x.into(), y.into())
    }
}

impl From<Cell> for (i16, i16) {
    fn from(cell: Cell) -> (i16, i16) {
        (cell.x as i16, cell.y as i16)
    }
}

/// One value a cell. Make it at the largest size that it will need, and it never allocates again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// A grid with `fill` in every cell.
    pub fn new(size: Size, fill: T) -> Self {
        Grid {
            size,
            values: vec![fill; size.area()],
        }
    }

    /// Starts again at another size, in the same memory.
    pub fn reset(&mut self, size: Size, fill: T) {
        self.size = size;
        self.values.clear();
        self.values.resize(size.area(), fill);
    }

    /// Becomes equal to `other`, in the same memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.size = other.size;
        self.values.clone_from(&other.values);
    }

    /// Columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value in a cell, or `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.position(cell).map(|position| self.values[position])
    }

    /// Writes a cell. Outside the grid it does nothing.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(position) = self.position(cell) {
            self.values[position] = value;
        }
    }

    /// The values of one row, which must exist.
    pub fn row(&self, y: i32) -> &[T] {
        &self.values[(y * self.size.width) as usize..][..self.size.width as usize]
    }

    /// Every cell, row by row. It does not borrow the grid, so a loop may change it.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        Cell::all_in(self.size.into())
    }
}

impl<T> Grid<T> {
    #[inline]
    fn position(&self, cell: Cell) -> Option<usize> {
        // As unsigned numbers, negative ones are huge: one comparison checks both ends.
        let inside =
            (cell.x as u32) < self.size.width as u32 && (cell.y as u32) < self.size.height as u32;
        inside.then(|| (cell.y * self.size.width + cell.x) as usize)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;
    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.position(cell).expect("the cell is inside the grid")]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let position = self.position(cell).expect("the cell is inside the grid");
        &mut self.values[position]
    }
}
