//! The engine: everything that does not know which game it runs.
//!
//! It makes no call to the operating system and reads no clock, so all of it runs in a test. Memory
//! is taken when a value is made, never when it is used. A frame passes through it in this order:
//!
//! 1. [`Keyboard`] turns key events into one [`Input`] a tick, and [`Pacer`] says how many are due.
//! 2. [`Game::update`] changes entities in a [`Registry`] and moves boxes through a [`TileMap`].
//! 3. [`Game::draw`] paints a [`Canvas`] through a [`View`], in the order of a [`RenderGraph`].
//! 4. [`Screen`] finds what changed and [`upscale`]s it into the window's pixels.
#![forbid(unsafe_code)]

mod bitmap;
mod camera;
mod distance;
mod fixed;
mod game;
mod geometry;
mod grid;
mod hash;
mod input;
mod key;
mod keyboard;
mod motion;
mod pacer;
mod physics;
mod polygon;
mod probe;
mod random;
mod raster;
mod registry;
mod render_graph;
mod screen;
mod sight;
mod sound;
mod upscale;

pub use bitmap::Bitmap;
pub use camera::Camera;
pub use distance::DistanceMap;
pub use fixed::{Aabb, Fx, Vec2};
pub use game::{Flow, Game, Rest};
pub use geometry::{Point, Rect, Size};
pub use grid::{Cell, Grid};
pub use hash::{StableHasher, stable_hash};
pub use input::{Action, Actions, Input, Repeat};
pub use key::Key;
pub use keyboard::{ARROWS_AND_WASD, Binding, KeyEvent, Keyboard};
pub use pacer::{Pacer, TICKS_PER_SECOND};
pub use physics::{Contacts, OneWay, Overlaps, Tile, TileMap};
pub use polygon::{Polygon, PolygonFlaw};
pub use probe::{Phase, Probe};
pub use random::Random;
pub use raster::{
    Animation, Canvas, Colour, Flip, Font, Paint, Palette, Panel, Remap, Rgb, Sprite, Style,
    Terrain, Text, View,
};
pub use registry::{Handle, Name, Registry};
pub use render_graph::{Node, RenderGraph};
pub use screen::{Screen, Scroll};
pub use sight::field_of_view;
pub use sound::{Mixer, SAMPLE_RATE, Score, ScoreError, SoundRequest, WrittenScore};
pub use upscale::{Fit, upscale};

/// Property tests run the same cases every time, and leave no files behind.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
