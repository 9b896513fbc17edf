//! Sixteen pixels at a time. Each function here but one is a few vector instructions, on any
//! processor that has them: `wide` gives the operators, and no `unsafe` is needed.

use wide::u8x16;

use super::{Colour, Remap};

/// Pixels that are read, combined and written as one: the width of an SSE2 or NEON register.
pub const CHUNK: usize = 16;
pub type Chunk = [u8; CHUNK];

/// The sprite's pixels, and the canvas's where the sprite is clear.
#[inline(always)]
pub fn over(source: Chunk, under: Chunk) -> Chunk {
    let (source, under) = (u8x16::from_array(source), u8x16::from_array(under));
    (source | (under & source.simd_eq(u8x16::ZERO))).to_array()
}

/// Every pixel that is not clear becomes `ink`.
#[inline(always)]
pub fn inked(chunk: Chunk, Colour(ink): Colour) -> Chunk {
    (u8x16::splat(ink) & !u8x16::from_array(chunk).simd_eq(u8x16::ZERO)).to_array()
}

/// SSE2 cannot look up a table, so this goes pixel by pixel, and gathers them in two registers.
#[inline(always)]
pub fn remapped(chunk: Chunk, remap: &Remap) -> Chunk {
    let at = |place: usize| u128::from(remap.apply(Colour(chunk[place])).0) << (8 * place);
    let four = |first: usize| at(first) | at(first + 1) | at(first + 2) | at(first + 3);
    (four(0) | four(4) | four(8) | four(12)).to_le_bytes()
}

#[inline(always)]
pub fn mirrored(chunk: Chunk) -> Chunk {
    u128::from_le_bytes(chunk).to_be_bytes()
}

/// Clears the pixels that `keep` does not have.
#[inline(always)]
pub fn masked(chunk: Chunk, keep: Chunk) -> Chunk {
    (u8x16::from_array(chunk) & u8x16::from_array(keep)).to_array()
}

/// A mask that keeps the columns from `first` up to `end`.
#[inline]
pub fn columns(first: i32, end: i32) -> Chunk {
    let before = |column: i32| !u128::MAX.unbounded_shl(8 * column.clamp(0, CHUNK as i32) as u32);
    (before(end) & !before(first)).to_le_bytes()
}
