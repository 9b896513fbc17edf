//! From coordinates to the columns and rows of square tiles, and back, with no division.

use crate::engine::Fx;

/// Measures either axis in tiles of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ruler {
    pub tile_size: i32,
    /// 2⁴⁴ over the units in a tile, rounded up. Multiplying by it is several times faster than dividing.
    reciprocal: i64,
}

impl Ruler {
    pub const fn new(tile_size: i32) -> Ruler {
        Ruler {
            tile_size,
            reciprocal: (1_u64 << 44).div_ceil(Fx::px(tile_size).units() as u64) as i64,
        }
    }

    /// The column or row that a coordinate lies in.
    #[inline]
    pub fn line_at(self, coordinate: Fx) -> i32 {
        // The reciprocal's error is less than one for each of a map's 2²⁶ units. The bias outweighs
        // it below zero, and the two stay under the 2²⁸ that a unit is worth in the largest tile.
        const BIAS: i64 = 1 << 27;
        ((i64::from(coordinate.units()).wrapping_mul(self.reciprocal) + BIAS) >> 44) as i32
    }

    /// The coordinate at which a column or row begins.
    #[inline]
    pub fn line_start(self, line: i32) -> Fx {
        Fx::px(line * self.tile_size)
    }
}
