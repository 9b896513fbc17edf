//! The components of things in the mine. Distances are in cells, and times in turns.
//!
//! A monster is a [`Mind`] and any mix of [`Bite`], [`Shoot`], [`Smash`], [`Steal`], [`Brood`] and
//! [`Loot`]. A vein is health and loot with no mind. A find is loot alone.

use serde::{Deserialize, Serialize};

use crate::assets::Id;
use crate::engine::{Bitmap, Cell, Handle, Point, Repeat};
use crate::game::content::Item;
use crate::game::entity::Entity;

/// On the entity called `input`: what the player has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Orders {
    pub next: Option<Order>,
    pub repeat: Repeat,
    /// The pear is walking by itself.
    pub exploring: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Order {
    Go(Cell),
    Wait,
    Use(Id<Item>),
    // These two cost no turn.
    ReadLog,
    TakeStairs,
}

/// What an entity will do in the coming turn. A cell here is one step.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Intent {
    Sleep,
    Rest,
    Walk(Cell),
    Chase(Cell),
    Flee(Cell),
    /// The player's blow, at a monster or a vein.
    Hit(Handle),
    Use(Id<Item>),
    Bite,
    Steal,
    Shoot(Cell),
    Smash,
}

impl Intent {
    pub fn step(self) -> Option<Cell> {
        match self {
            Intent::Walk(step) | Intent::Chase(step) | Intent::Flee(step) => Some(step),
            _ => None,
        }
    }
}

/// The player's powers, before gear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Miner {
    pub attack: u8,
    pub dig: u8,
    /// How far the lantern reaches.
    pub light: u8,
    /// The turns until a dimmed lantern is bright again.
    pub dimmed: u8,
    /// How far this turn's noise carries.
    pub noise: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mind {
    pub mood: Mood,
    /// How often it strays while it hunts, in percent.
    pub flutter: u8,
    /// It rests after each step.
    pub slow: bool,
    /// The turns left of a hunt that has lost its quarry, or of a sleep that noise cannot end.
    pub timer: u8,
    /// Whether the player could see it after the last turn.
    pub in_view: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mood {
    Asleep,
    #[default]
    Roaming,
    Hunting,
}

impl Mind {
    /// A hunt goes on for this long without sight or sound of the player.
    const PATIENCE: u8 = 12;

    pub fn rouse(&mut self) {
        (self.mood, self.timer) = (Mood::Hunting, Mind::PATIENCE);
    }
}

/// Hurts the player in a neighbouring cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bite {
    pub damage: u8,
    /// The turns for which it dims the lantern.
    pub dims: u8,
}

/// Hurts along one of the eight lines, as far as `reach` or the rock.
pub type Shoot = Volley;
/// Hurts everywhere within `reach`.
pub type Smash = Volley;

/// An attack that needs time before the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volley {
    pub damage: u8,
    pub reach: u8,
    pub reload: u8,
    pub ready_in: u8,
}

/// Takes a gem from the haul, as its loot, and runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Steal {
    /// While it runs, it stops for breath once in this many turns.
    pub stamina: u8,
}

/// Leaves these behind when it dies.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brood {
    pub prefab: Id<Entity>,
    pub count: u8,
}

/// An item to pick up, or to get by ending whatever holds it.
pub type Loot = Id<Item>;

/// A lit bomb. It hurts all within `reach`: monsters, veins and the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fuse {
    pub turns: u8,
    pub damage: u8,
    pub reach: u8,
}

/// Only for the eye: a move is over at once, and the picture catches up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Slide {
    /// Where the picture was, in pixels from where the entity is, at the tick `since`.
    pub from: Point,
    pub since: u32,
}

impl Slide {
    pub const TICKS: u32 = 6;

    pub fn offset(self, now: u32) -> Point {
        let left = Slide::TICKS.saturating_sub(now.wrapping_sub(self.since)) as i32;
        let part = |whole: i32| whole * left / Slide::TICKS as i32;
        Point::new(part(self.from.x), part(self.from.y))
    }
}

/// A marker: the player can leave the floor from here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stairs {
    /// Whether it also leads down.
    pub down: bool,
}

impl Entity {
    /// Whether the player can tell that it is a monster.
    pub fn is_monster(&self) -> bool {
        self.mind.is_some() && self.disguise.is_none()
    }

    pub fn is_hunter(&self) -> bool {
        self.mind.is_some_and(|mind| mind.mood == Mood::Hunting) && !self.is_fleeing()
    }

    pub fn is_fleeing(&self) -> bool {
        self.steal.is_some() && self.loot.is_some()
    }

    pub fn is_vein(&self) -> bool {
        self.health.is_some() && self.mind.is_none() && self.miner.is_none()
    }

    /// The item, if it is one that lies on the ground.
    pub fn find(&self) -> Option<Loot> {
        self.loot.filter(|_| self.health.is_none())
    }

    /// Starts the picture off from `pixels` further away than it is now.
    pub fn nudge(&mut self, pixels: Point, now: u32) {
        let from = self.slide.unwrap_or_default().offset(now) + pixels;
        self.slide = Some(Slide { from, since: now });
    }

    /// The damage that its plan would do to a player who ends the turn in `target`. Combat, the red
    /// marks on the floor and the bot all ask here, so the marks cannot lie.
    pub fn threat_to(&self, target: Cell, open: &Bitmap) -> Option<u8> {
        let here = self.cell()?;
        let within = |reach: u8| here.distance(target) <= reach.into();
        if let Some(fuse) = self.fuse {
            return within(fuse.reach).then_some(fuse.damage);
        }
        match self.intent? {
            Intent::Bite => Some(self.bite.filter(|_| within(1))?.damage),
            Intent::Smash => Some(self.smash.filter(|smash| within(smash.reach))?.damage),
            Intent::Shoot(step) => {
                let shoot = self.shoot?;
                let hits = line_of_fire(here, step, shoot.reach, open).any(|cell| cell == target);
                hits.then_some(shoot.damage)
            }
            _ => None,
        }
    }

    /// How far its plan threatens, other than by a bite.
    fn reach(&self) -> Option<u8> {
        match self.intent {
            Some(Intent::Smash) => self.smash.map(|smash| smash.reach),
            Some(Intent::Shoot(_)) => self.shoot.map(|shoot| shoot.reach),
            _ => self.fuse.map(|fuse| fuse.reach),
        }
    }

    /// Whether its plan puts a red mark on this cell.
    pub fn marks(&self, cell: Cell, open: &Bitmap) -> bool {
        self.reach().is_some() && open.has(cell) && self.threat_to(cell, open).is_some()
    }

    pub fn marked_cells(&self, open: &Bitmap) -> impl Iterator<Item = Cell> {
        let spot = self.cell().zip(self.reach());
        let around = spot.map(|(cell, reach)| cell.around(reach.into()));
        Cell::all_in(around.unwrap_or_default()).filter(|&cell| self.marks(cell, open))
    }
}

pub fn line_of_fire(
    from: Cell,
    step: Cell,
    reach: u8,
    open: &Bitmap,
) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(from + step), move |&cell| Some(cell + step))
        .take(reach.into())
        .take_while(|&cell| open.has(cell))
}
