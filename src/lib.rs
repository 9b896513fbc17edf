//! Seckel: a small software-rendered 2D engine, and a complete game on it.
//!
//! The engine aims to be fast on slow machines and short enough to read in an evening. It needs no
//! GPU, does its physics in fixed point, and allocates nothing once it is running.
//!
//! ```
//! use seckel::engine::{Canvas, Colour, Palette, Point, Rgb, Size};
//!
//! let mut canvas = Canvas::new(Size::new(400, 300));
//! canvas.palette = Palette::new([Rgb::new(198, 217, 74)]);
//! canvas.screen().disc(Point::new(200, 150), 20, Colour(1));
//! assert_eq!(canvas.get(Point::new(210, 150)), Some(Colour(1)));
//! ```
//!
//! Imports run one way: [`cli`] to [`bot`] to [`game`] to [`assets`] to [`engine`], and [`cli`] to
//! [`platform`] to [`engine`]. A game of your own needs only [`engine`] and [`platform`].

pub mod assets;
pub mod bot;
pub mod cli;
pub mod engine;
pub mod game;
pub mod platform;

/// The tour's examples are compiled and run with the tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/tour.md")]
struct Tour;
