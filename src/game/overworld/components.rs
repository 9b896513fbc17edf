//! The components of things in areas.

use serde::{Deserialize, Serialize};

use crate::assets::Id;
use crate::engine::{Cell, Fx, Rect, Vec2};
use crate::game::components::{Phrase, Picture};
use crate::game::content::Conversation;

/// Walks in eight directions, a whole pixel at a time. So a diagonal is a clean line on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Walker {
    /// The direction that it wants to go in, and how fast, in pixels a tick.
    pub heading: Cell,
    pub speed: Fx,
    /// The part of a pixel that is left over from earlier ticks.
    pub stride: Fx,
    /// Whether it has stood outside every exit since it arrived. Until then, none fires.
    pub clear_of_exits: bool,
}

/// Strolls about, within `range` pixels of where it was put.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wander {
    pub range: u8,
    pub speed: Fx,
    /// The ticks until it changes its mind.
    pub patience: u8,
}

/// Can be talked to, or read.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talker {
    pub conversation: Id<Conversation>,
    /// Where the player's feet must be, from its own.
    #[serde(default = "Talker::usual_zone")]
    pub zone: Rect,
    pub prompt: Option<Id<Phrase>>,
}

impl Talker {
    pub fn usual_zone() -> Rect {
        Rect::new(-18, -16, 36, 34)
    }
}

/// Gives off puffs that drift away. They are drawn from the clock, and are no part of play.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Emitter {
    pub art: Picture,
    /// The ticks from one puff to the next.
    pub every: u8,
    /// In pixels a tick.
    pub drift: Vec2,
}
