//! From files to engine values, with errors that point at the line.
//!
//! A [`Folder`] holds files, built in or from disk. A [`Loader`] reads them as RON, turns the names
//! in them into [`Id`]s, and gathers every [`Problem`] on the way. [`Art`] is the sprites folder,
//! loaded.

mod art;
#[cfg(feature = "authoring")]
mod aseprite;
mod budget;
mod colours;
mod cuts;
mod files;
mod fonts;
mod image;
mod loader;
mod names;
mod picture;
mod problem;
mod sheet;
mod sounds;
mod source;
#[cfg(test)]
mod sprite_tests;
mod syntax;
mod trail;

pub use art::{Art, Letters};
pub use colours::Approximated;
pub(crate) use files::composed;
pub use files::{File, Folder};
pub use fonts::{heading_font, text_font};
pub(crate) use image::Rgba;
#[cfg(feature = "authoring")]
pub(crate) use image::TrueColour;
pub use loader::{Entries, Loader, from_ron, to_ron};
pub use names::{Id, Kind, Names, Table, did_you_mean};
#[cfg(feature = "authoring")]
pub use picture::GifWriter;
#[cfg(feature = "authoring")]
pub(crate) use picture::decode_image;
pub use picture::{encode_png, preview_image};
pub use problem::{Problem, Problems};
pub use sounds::load_sounds;
