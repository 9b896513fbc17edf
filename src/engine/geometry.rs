//! Points, sizes and rectangles in whole pixels. `x` runs to the right and `y` downward.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A pixel, or a step from one pixel to another. Files write it as `(x, y)`, each within ±32,767.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Point {
    /// To the right.
    pub x: i32,
    /// Downward.
    pub y: i32,
}

impl Point {
    /// The top left corner.
    pub const ZERO: Point = Point::new(0, 0);

    /// A point from its parts.
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    /// The point `dx` to the right and `dy` below.
    pub const fn offset(self, dx: i32, dy: i32) -> Point {
        Point::new(self.x + dx, self.y + dy)
    }
}

impl From<(i16, i16)> for Point {
    fn from((x, y): (i16, i16)) -> Point {
        Point::new(x.into(), y.into())
    }
}

impl From<Point> for (i16, i16) {
    fn from(point: Point) -> (i16, i16) {
        (point.x as i16, point.y as i16)
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        self.offset(other.x, other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        self.offset(-other.x, -other.y)
    }
}

/// A width and a height. Files write it as `(width, height)`, each from 0 to 65,535.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(u16, u16)", into = "(u16, u16)")]
pub struct Size {
    /// Across.
    pub width: i32,
    /// Down.
    pub height: i32,
}

impl Size {
    /// A size from its parts.
    pub const fn new(width: i32, height: i32) -> Size {
        Size { width, height }
    }

    /// How many pixels, or cells, it holds.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Both sides multiplied by `factor`.
    pub const fn times(self, factor: i32) -> Size {
        Size::new(self.width * factor, self.height * factor)
    }

    /// The smallest size that holds either.
    pub fn max(self, other: Size) -> Size {
        Size::new(self.width.max(other.width), self.height.max(other.height))
    }
}

impl From<(u16, u16)> for Size {
    fn from((width, height): (u16, u16)) -> Size {
        Size::new(width.into(), height.into())
    }
}

impl From<Size> for (u16, u16) {
    fn from(size: Size) -> (u16, u16) {
        (size.width as u16, size.height as u16)
    }
}

/// A rectangle of pixels. Files write it as `(x, y, width, height)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(i16, i16, u16, u16)", into = "(i16, i16, u16, u16)")]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// How many columns.
    pub width: i32,
    /// How many rows.
    pub height: i32,
}

impl Rect {
    /// A rectangle from its parts.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect {
            x,
            y,
            width,
            height,
        }
    }

    /// The rectangle of `size` with its top left at `corner`.
    pub const fn at(corner: Point, size: Size) -> Rect {
        Rect::new(corner.x, corner.y, size.width, size.height)
    }

    /// The rectangle of `size` with its middle at `centre`.
    pub const fn around(centre: Point, size: Size) -> Rect {
        Rect::at(centre.offset(-size.width / 2, -size.height / 2), size)
    }

    /// The top left pixel.
    pub const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The width and height.
    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The first column past the rectangle.
    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row past the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// The middle pixel.
    pub const fn centre(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether it holds this pixel.
    pub const fn contains(self, point: Point) -> bool {
        self.x <= point.x && point.x < self.right() && self.y <= point.y && point.y < self.bottom()
    }

    /// The same rectangle somewhere else.
    pub const fn shifted(self, by: Point) -> Rect {
        Rect::new(self.x + by.x, self.y + by.y, self.width, self.height)
    }

    /// The rectangle with `margin` taken off every side. A negative margin grows it.
    pub const fn inset(self, margin: i32) -> Rect {
        Rect::new(
            self.x + margin,
            self.y + margin,
            self.width - 2 * margin,
            self.height - 2 * margin,
        )
    }

    /// The pixels that lie in both.
    #[inline]
    pub fn intersect(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        );
        Rect::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    /// Every pixel, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Rect {
        Rect::at(Point::ZERO, size)
    }
}

impl From<(i16, i16, u16, u16)> for Rect {
    fn from((x, y, width, height): (i16, i16, u16, u16)) -> Rect {
        Rect::new(x.into(), y.into(), width.into(), height.into())
    }
}

impl From<Rect> for (i16, i16, u16, u16) {
    fn from(rect: Rect) -> Self {
        (
            rect.x as i16,
            rect.y as i16,
            rect.width as u16,
            rect.height as u16,
        )
    }
}
