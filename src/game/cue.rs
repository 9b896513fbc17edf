//! Cues: moments that deserve a puff of dust or a sound.
//!
//! Systems only say that one happened, and where. What it looks like is up to the world's
//! `cues.ron`, and nothing that follows from it can reach back into play.

use serde::Deserialize;

use super::components::Picture;
use super::content::Sound;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Cue {
    Jump,
    AirJump,
    Land,
    Recharge,
    Coin,
    Treasure,
    Key,
    Finish,
    Hurt,
    Shield,
    Return,
    Warn,
    Attack,
    Bump,
    Shatter,
    Heal,
    Cursor,
    Choose,
    Refuse,
    Trade,
    Letter,
    Door,
    Defeat,
    Victory,
    // In the mine.
    Step,
    Hit,
    Slay,
    Dig,
    Wound,
    Shot,
    Quake,
    Blast,
    Find,
    Magic,
    Stairs,
}

impl Cue {
    pub fn is_of_menus(self) -> bool {
        matches!(self, Cue::Cursor | Cue::Choose | Cue::Refuse)
    }
}

/// What follows from a cue.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reaction {
    /// An animation that plays once, where it happened.
    pub art: Option<Picture>,
    pub sound: Option<Sound>,
    /// How many copies fly apart. With 0, one stays still.
    pub burst: u8,
    /// The ticks for which the picture shakes.
    pub shake: u8,
    /// The ticks for which the picture flashes.
    pub flash: u8,
}
