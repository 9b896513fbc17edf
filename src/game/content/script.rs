//! The small language that dialogue, shops, exits and goals share: conditions and effects.

use serde::Deserialize;

use super::{Item, Shop};
use crate::assets::{Id, Kind};
use crate::game::dungeon::level::Level;

/// Something that has happened. To mention a flag is to declare it.
#[derive(Debug)]
pub enum Flag {}

impl Kind for Flag {
    const NOUN: &'static str = "flag";
    const OPEN: bool = true;
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Condition {
    /// At least this many are owned.
    Has(Id<Item>, u32),
    Flag(Id<Flag>),
    Cleared(Id<Level>),
    /// At least this many trips have been made, to dungeons or the mine.
    Trips(u32),
    /// This floor of the mine has been reached.
    Depth(u8),
    /// The item has been owned for at least this many trips.
    Aged(Id<Item>, u32),
    Not(Box<Condition>),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Effect {
    Set(Id<Flag>),
    Unset(Id<Flag>),
    Give(Id<Item>, u32),
    Take(Id<Item>, u32),
    Shop(Id<Shop>),
}
