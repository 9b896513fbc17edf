//! The rasterizer: pictures, shapes and text on a canvas of one byte a pixel.
//!
//! A byte is an index into a [`Palette`], so one 16-byte register holds a whole row of a tile, and a
//! recolouring is a table of 256 bytes. Everything is drawn through a [`View`], which clips once and
//! then runs a loop with no decisions in it.

mod animation;
mod blit;
mod canvas;
mod chunk;
mod font;
mod palette;
mod panel;
mod shapes;
mod sprite;
mod terrain;
#[cfg(test)]
mod tests;

pub use animation::Animation;
pub use blit::{Flip, Paint, Style};
pub use canvas::{Canvas, View};
pub(super) use chunk::{CHUNK, Chunk};
pub use font::{Font, Text};
pub use palette::{Colour, Palette, Remap, Rgb};
pub use panel::Panel;
pub use sprite::Sprite;
pub use terrain::Terrain;
