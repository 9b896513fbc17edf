//! Fixed-point numbers, vectors and boxes: arithmetic that is the same on every machine.
//!
//! There are two roundings, each with its reason. Products round towards zero, so a move to the left
//! mirrors a move to the right. Positions round down to pixels, so nothing changes on crossing zero.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::{Point, Rect, Size};

/// A length or a speed, in steps of 1/256 of a pixel.
///
/// It holds ±8 million pixels. Maps and numbers read from files stop at [`Fx::LIMIT`], 32 times
/// less, so sums of positions, sizes and speeds cannot overflow.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Fx(i32);

impl Fx {
    const FRACTION_BITS: u32 = 8;
    /// Nothing.
    pub const ZERO: Fx = Fx(0);
    /// The smallest step.
    pub const UNIT: Fx = Fx(1);
    /// One pixel.
    pub const ONE: Fx = Fx::px(1);
    /// The side of the largest map, and the largest number that a file may hold.
    pub const LIMIT: Fx = Fx::px(1 << 18);

    /// A whole number of pixels.
    pub const fn px(pixels: i32) -> Fx {
        Fx(pixels << Self::FRACTION_BITS)
    }

    /// `numerator / denominator` pixels.
    pub const fn ratio(numerator: i32, denominator: i32) -> Fx {
        Fx((numerator << Self::FRACTION_BITS) / denominator)
    }

    /// This many of the smallest step.
    pub const fn from_units(units: i32) -> Fx {
        Fx(units)
    }

    /// How many of the smallest step this is.
    pub const fn units(self) -> i32 {
        self.0
    }

    /// The pixel that this position lies in.
    pub const fn floor(self) -> i32 {
        self.0 >> Self::FRACTION_BITS
    }

    /// The size without the sign.
    pub const fn abs(self) -> Fx {
        Fx(self.0.abs())
    }

    /// -1, 0 or 1.
    pub const fn signum(self) -> i32 {
        self.0.signum()
    }

    /// Moves towards `goal` by at most `step`, without passing it.
    #[inline]
    pub fn approach(self, goal: Fx, step: Fx) -> Fx {
        self + (goal - self).min(step).max(-step)
    }
}

impl Neg for Fx {
    type Output = Fx;
    fn neg(self) -> Fx {
        Fx(-self.0)
    }
}

impl Add for Fx {
    type Output = Fx;
    fn add(self, other: Fx) -> Fx {
        Fx(self.0 + other.0)
    }
}

impl Sub for Fx {
    type Output = Fx;
    fn sub(self, other: Fx) -> Fx {
        Fx(self.0 - other.0)
    }
}

impl AddAssign for Fx {
    fn add_assign(&mut self, other: Fx) {
        self.0 += other.0;
    }
}

impl SubAssign for Fx {
    fn sub_assign(&mut self, other: Fx) {
        self.0 -= other.0;
    }
}

impl Mul for Fx {
    type Output = Fx;
    fn mul(self, other: Fx) -> Fx {
        // A shift would round down, and make speeds to the left larger than speeds to the right.
        Fx((i64::from(self.0) * i64::from(other.0) / i64::from(Fx::ONE.0)) as i32)
    }
}

impl Mul<i32> for Fx {
    type Output = Fx;
    fn mul(self, factor: i32) -> Fx {
        Fx(self.0 * factor)
    }
}

impl Div<i32> for Fx {
    type Output = Fx;
    fn div(self, divisor: i32) -> Fx {
        Fx(self.0 / divisor)
    }
}

impl From<Fx> for f64 {
    fn from(value: Fx) -> f64 {
        f64::from(value.0) / f64::from(Fx::ONE.0)
    }
}

impl TryFrom<f64> for Fx {
    type Error = String;

    fn try_from(pixels: f64) -> Result<Fx, String> {
        if pixels.abs() <= f64::from(Fx::LIMIT) {
            Ok(Fx((pixels * f64::from(Fx::ONE.0)).round() as i32))
        } else {
            Err(format!("{pixels} is not a number within ±{}", Fx::LIMIT))
        }
    }
}

impl fmt::Display for Fx {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&f64::from(*self), f)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A position or a velocity. Files write it as `(x, y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(Fx, Fx)", into = "(Fx, Fx)")]
pub struct Vec2 {
    /// To the right.
    pub x: Fx,
    /// Downward.
    pub y: Fx,
}

impl Vec2 {
    /// The origin, or standing still.
    pub const ZERO: Vec2 = Vec2::px(0, 0);

    /// A vector from its parts.
    pub const fn new(x: Fx, y: Fx) -> Vec2 {
        Vec2 { x, y }
    }

    /// A vector of whole pixels.
    pub const fn px(x: i32, y: i32) -> Vec2 {
        Vec2::new(Fx::px(x), Fx::px(y))
    }

    /// The pixel that this position lies in.
    pub const fn floor(self) -> Point {
        Point::new(self.x.floor(), self.y.floor())
    }

    /// The length, rounded down.
    pub fn length(self) -> Fx {
        Fx((i64::from(self.x.0).pow(2) + i64::from(self.y.0).pow(2)).isqrt() as i32)
    }

    /// The same direction at another length. Zero stays zero.
    pub fn with_length(self, length: Fx) -> Vec2 {
        let old = i64::from(self.length().0.max(1));
        let scale = |part: Fx| Fx((i64::from(part.0) * i64::from(length.0) / old) as i32);
        Vec2::new(scale(self.x), scale(self.y))
    }
}

impl From<(Fx, Fx)> for Vec2 {
    fn from((x, y): (Fx, Fx)) -> Vec2 {
        Vec2 { x, y }
    }
}

impl From<Vec2> for (Fx, Fx) {
    fn from(vector: Vec2) -> (Fx, Fx) {
        (vector.x, vector.y)
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Vec2 {
        Vec2::px(point.x, point.y)
    }
}

impl Add for Vec2 {
    type Output = Vec2;
    fn add(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Vec2;
    fn sub(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x - other.x, self.y - other.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Vec2) {
        *self = *self + other;
    }
}

/// An axis-aligned box. It holds `min` and stops short of `max`, so boxes can touch without overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Aabb {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Aabb {
    /// The box of `size` whose bottom edge has its middle at `feet`.
    #[inline]
    pub fn standing(feet: Vec2, size: Size) -> Aabb {
        let half = Fx::px(size.width) / 2;
        Aabb {
            min: Vec2::new(feet.x - half, feet.y - Fx::px(size.height)),
            max: Vec2::new(feet.x + half, feet.y),
        }
    }

    /// The same box somewhere else.
    #[inline]
    pub fn shifted(self, by: Vec2) -> Aabb {
        Aabb {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// Whether the boxes share any area.
    #[inline]
    pub fn overlaps(self, other: Aabb) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }
}

impl From<Rect> for Aabb {
    fn from(rect: Rect) -> Aabb {
        Aabb {
            min: rect.corner().into(),
            max: Vec2::px(rect.right(), rect.bottom()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(512))]

        #[test]
        fn rounding_mirrors_and_shifts(a in -99_999..99_999, b in 1..9_999, pixels in -999..999) {
            let (a, b) = (Fx(a), Fx(b));
            prop_assert_eq!(-a * b, -(a * b));
            prop_assert_eq!(-a / 7, -(a / 7));
            prop_assert_eq!((-a).approach(Fx::ZERO, b), -a.approach(Fx::ZERO, b));
            prop_assert_eq!((a + Fx::px(pixels)).floor(), a.floor() + pixels);
            prop_assert_eq!(Fx::try_from(f64::from(a)), Ok(a));
        }
    }

    #[test]
    fn numbers_that_could_overflow_are_refused() {
        for bad in [f64::NAN, f64::INFINITY, 1e9, -262_145.0] {
            assert!(Fx::try_from(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_vector_keeps_its_direction_at_another_length() {
        assert_eq!(Vec2::px(-30, 40).with_length(Fx::px(5)), Vec2::px(-3, 4));
        assert_eq!(Vec2::ZERO.with_length(Fx::ONE), Vec2::ZERO);
    }
}
