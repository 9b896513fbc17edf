//! Boxes against tiles, and boxes against each other.
//!
//! There are no slopes, no rotation and no pushing. A box moves along `x` and then along `y`, so a
//! very fast diagonal move goes round two sides of its rectangle, not across it.

mod overlaps;
mod ruler;
mod sweep;
#[cfg(test)]
mod tests;
mod tile_map;

pub use overlaps::Overlaps;
pub use sweep::{Contacts, OneWay};
pub use tile_map::{Tile, TileMap};
