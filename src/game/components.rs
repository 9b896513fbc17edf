//! The components that more than one mode uses. They are plain data: systems give them meaning.

use serde::{Deserialize, Serialize};

use crate::assets::{Id, Kind};
use crate::engine::{Animation, Handle};

pub type Picture = Id<Animation>;

/// A few words that a component holds. The words are their own name, so the id is all there is.
#[derive(Debug)]
pub enum Phrase {}

impl Kind for Phrase {
    const NOUN: &'static str = "phrase";
    const OPEN: bool = true;
}

/// Art is drawn facing right, and mirrored to face left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Facing {
    Left,
    #[default]
    Right,
    Up,
    Down,
}

impl Facing {
    /// Sideways if `x` is not zero, else up or down if `y` is not, else as before.
    pub fn turned(self, x: i32, y: i32) -> Facing {
        match (x.signum(), y.signum()) {
            (-1, _) => Facing::Left,
            (1, _) => Facing::Right,
            (_, -1) => Facing::Up,
            (_, 1) => Facing::Down,
            _ => self,
        }
    }

    /// -1 for left, else 1.
    pub fn sign(self) -> i32 {
        if self == Facing::Left { -1 } else { 1 }
    }
}

/// The render graph's layers, from the back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Layer {
    Ground,
    #[default]
    Standing,
    Air,
}

/// How an entity is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// Its picture, unless its `poses` have one for the moment.
    pub art: Picture,
    #[serde(default)]
    pub layer: Layer,
    #[serde(default)]
    pub shadow: bool,
    #[serde(default)]
    pub pose: Pose,
    /// The scene's tick at which the pose began.
    #[serde(default)]
    pub since: u32,
}

impl Look {
    pub fn new(art: Picture, layer: Layer) -> Look {
        Look {
            art,
            layer,
            shadow: false,
            pose: Pose::Idle,
            since: 0,
        }
    }

    /// Takes up a pose. Its animation starts from the beginning, unless it is already playing.
    pub fn strike(&mut self, pose: Pose, now: u32) {
        if self.pose != pose {
            (self.pose, self.since) = (pose, now);
        }
    }
}

/// What an entity is seen to be doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pose {
    #[default]
    Idle,
    Moving,
    Rising,
    Falling,
    Landing,
    Climbing,
    Hurt,
    Warning,
    Acting,
    Resting,
}

/// A picture for each pose that has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Poses {
    idle: Option<Picture>,
    moving: Option<Picture>,
    idle_up: Option<Picture>,
    moving_up: Option<Picture>,
    idle_down: Option<Picture>,
    moving_down: Option<Picture>,
    rising: Option<Picture>,
    falling: Option<Picture>,
    landing: Option<Picture>,
    climbing: Option<Picture>,
    hurt: Option<Picture>,
    warning: Option<Picture>,
    acting: Option<Picture>,
    resting: Option<Picture>,
}

impl Poses {
    pub fn picture(&self, pose: Pose, facing: Facing) -> Option<Picture> {
        match (pose, facing) {
            (Pose::Idle, Facing::Up) => self.idle_up.or(self.idle),
            (Pose::Idle, Facing::Down) => self.idle_down.or(self.idle),
            (Pose::Idle, _) => self.idle,
            (Pose::Moving, Facing::Up) => self.moving_up.or(self.moving),
            (Pose::Moving, Facing::Down) => self.moving_down.or(self.moving),
            (Pose::Moving, _) => self.moving,
            (Pose::Rising, _) => self.rising,
            (Pose::Falling, _) => self.falling,
            (Pose::Landing, _) => self.landing,
            (Pose::Climbing, _) => self.climbing,
            (Pose::Hurt, _) => self.hurt,
            (Pose::Warning, _) => self.warning,
            (Pose::Acting, _) => self.acting,
            (Pose::Resting, _) => self.resting,
        }
    }
}

/// What a child in the render graph shows about its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Badge {
    /// The player's skin: the parent is recoloured, and the child is the hat.
    Costume,
    /// A mark while the parent is about to act.
    Warning,
    /// In the mine: how much health the parent has, and what it will do next.
    Vitals,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Child {
    pub parent: Handle,
    pub shows: Badge,
}

/// Hearts in a dungeon, hit points in the mine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Health {
    pub max: u8,
    pub lost: u8,
    /// The next hit breaks this, and nothing else.
    pub shield: bool,
    /// The title of whatever hurt it last.
    pub blame: Option<Id<Phrase>>,
}

impl Health {
    pub fn left(self) -> u8 {
        self.max.saturating_sub(self.lost)
    }

    pub fn percent(self) -> i32 {
        i32::from(self.left()) * 100 / i32::from(self.max.max(1))
    }

    /// With the `extra` that gear gives, and as the last room or floor left it, short of death.
    pub fn carried_on(self, extra: u8, lost: u8, shield: bool) -> Health {
        let max = self.max.saturating_add(extra);
        Health {
            max,
            lost: lost.min(max.saturating_sub(1)),
            shield,
            ..self
        }
    }

    /// The error, here and below, says why it would be a waste.
    pub fn healed(self, amount: u8) -> Result<Health, &'static str> {
        match self.lost {
            0 => Err("You are as fresh as can be."),
            _ if self.left() == 0 => Err("It is too late for that."),
            lost => Ok(Health {
                lost: lost.saturating_sub(amount),
                ..self
            }),
        }
    }

    pub fn shielded(self) -> Result<Health, &'static str> {
        match self.left() {
            0 => Err("It is too late for that."),
            _ if self.shield => Err("You are in a bubble already."),
            _ => Ok(Health {
                shield: true,
                ..self
            }),
        }
    }

    pub fn hurt(&mut self, amount: u8, blame: Option<Id<Phrase>>) {
        self.lost = self.lost.saturating_add(amount).min(self.max);
        self.blame = blame;
    }
}
