//! The components of things in dungeons. Speeds are in pixels a tick, and times in ticks.
//!
//! A monster is an [`Alarm`], which decides when, and one of [`Leap`], [`Throw`], [`Charge`] or
//! [`Swoop`], which says what. Any of them can also [`Patrol`].

use serde::{Deserialize, Serialize};

use crate::assets::Id;
use crate::engine::{Aabb, Fx, Rect, Vec2};
use crate::game::entity::Entity;

/// Getting over a hit: first a moment of shock, then a while in which nothing hurts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recovery {
    pub stunned: u8,
    pub safe: u8,
    /// The hearts that this room has cost.
    pub hits: u8,
}

/// What has been picked up in this room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Purse {
    pub coins: u32,
    pub key: bool,
}

/// Falls, and is stopped by tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Motion {
    pub velocity: Vec2,
    pub gravity: Fx,
    /// The share of its speed that it keeps on hitting something.
    pub bounce: Fx,
    pub grounded: bool,
}

/// Where the generator may put it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Habitat {
    /// The least length of safe, flat floor, in tiles.
    pub floor: u8,
    /// The least height of open space over that floor, in tiles.
    pub headroom: u8,
    /// Whether it starts on the ceiling.
    pub hangs: bool,
}

/// Walks to and fro, and pauses before it turns at a wall, a ledge or spikes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Patrol {
    pub speed: Fx,
    pub pause: u8,
    pub paused_for: u8,
}

/// Notices the player, gives a warning, acts, and rests before it can notice again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Alarm {
    /// What it watches, from its feet. It does not see through rock.
    pub zone: Rect,
    pub warn: u8,
    /// The longest that it acts. What it does may end sooner.
    pub act: u8,
    pub rest: u8,
    pub phase: Phase,
    /// The ticks that the phase has lasted.
    pub elapsed: u8,
    /// Where the player was when it noticed. It commits to that, so it can be baited.
    pub target: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Calm,
    Warning,
    Acting,
    Resting,
}

impl Alarm {
    pub fn watched(&self, feet: Vec2) -> Aabb {
        Aabb::from(self.zone).shifted(feet)
    }

    pub fn enter(&mut self, phase: Phase) {
        (self.phase, self.elapsed) = (phase, 0);
    }

    pub fn just_began_acting(&self) -> bool {
        self.phase == Phase::Acting && self.elapsed == 0
    }
}

/// Acts by jumping forward, but never off its ledge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Leap {
    pub forward: Fx,
    pub upward: Fx,
    /// The height of the floor that it left.
    pub floor: Fx,
}

/// Acts by throwing something forward.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Throw {
    pub prefab: Id<Entity>,
    pub forward: Fx,
    pub upward: Fx,
}

/// Acts by running forward until its floor ends.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charge {
    pub speed: Fx,
}

/// Acts by flying in a straight line, and rests by flying home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Swoop {
    pub speed: Fx,
    pub homeward: Fx,
    /// On a thread it goes straight down. Otherwise it goes at its target.
    pub thread: bool,
}

/// Hurts the player on touch.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Harm {
    pub hearts: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pickup {
    Coins(u16),
    Key,
}

impl Pickup {
    pub fn worth(self) -> u32 {
        if let Pickup::Coins(coins) = self {
            coins.into()
        } else {
            0
        }
    }
}

/// A room's finish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Door {
    pub locked: bool,
    pub entered: bool,
}
