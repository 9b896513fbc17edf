//! The game: a village, its dungeons and its mine, on one model of entities and systems.
//!
//! [`Content`] is a world, loaded. A [`Game`] plays it: [`Game::update`] is a pure function of
//! state and input, and whatever needs the outside leaves it as a [`Request`].

/// Calls systems in order, and tells a probe as each one ends.
macro_rules! systems {
    ($probe:ident: $($module:ident::$system:ident($($argument:expr),*);)*) => {
        $(
            $module::$system($($argument),*);
            $probe.lap(concat!(stringify!($module), "::", stringify!($system)));
        )*
    };
}

pub mod action;
pub(crate) mod components;
pub(crate) mod content;
pub(crate) mod cue;
pub(crate) mod dungeon;
pub(crate) mod entity;
mod inspect;
pub(crate) mod menu;
pub(crate) mod mine;
mod outbox;
pub(crate) mod overworld;
pub(crate) mod place;
pub(crate) mod progress;
mod save;
pub(crate) mod scene;
mod settings;
mod shell;
mod status;
pub(crate) mod talk;
pub(crate) mod view;

pub use content::{Content, Sources};
pub use dungeon::generator::{CustomStage, Plan};
pub use outbox::Request;
pub use save::{Save, SaveError, SaveStatus, Snapshot};
pub use settings::Settings;
pub use shell::Game;
pub use status::Status;

use crate::engine::{Rect, Size};

/// The size of the picture.
pub const CANVAS: Size = Size::new(400, 300);
/// The side of a tile in dungeons and the mine, in pixels.
pub(crate) const TILE: i32 = 16;
/// The part of the canvas that shows the world. The HUD is above it.
pub(crate) const VIEWPORT: Rect = Rect::new(0, 12, 400, 288);
