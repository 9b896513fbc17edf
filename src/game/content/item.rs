//! Items: all that can be owned. Coins, skins, dungeon maps and orchard plots are items too.

use serde::Deserialize;

use crate::assets::{Id, Kind, Letters};
use crate::engine::Remap;
use crate::game::components::{Facing, Picture};
use crate::game::entity::Entity;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    #[serde(default)]
    pub about: String,
    pub icon: Picture,
    /// Where the bag shows it. With none, it does not.
    pub shelf: Option<Shelf>,
    /// The most that can be owned.
    #[serde(default = "one")]
    pub most: u32,
    /// Where it is worn. One item is worn in each slot.
    pub slot: Option<Id<Slot>>,
    /// What wearing it does.
    #[serde(default)]
    pub bonus: Bonus,
    pub costume: Option<Costume>,
    /// What using one up does.
    pub effect: Option<Use>,
}

fn one() -> u32 {
    1
}

impl Kind for Item {
    const NOUN: &'static str = "item";
}

/// A place on the pear. To mention a slot is to declare it.
#[derive(Debug)]
pub enum Slot {}

impl Kind for Slot {
    const NOUN: &'static str = "slot";
    const OPEN: bool = true;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Shelf {
    Supplies,
    Gear,
    Keepsakes,
    Skins,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Use {
    /// Gives back hearts in a dungeon, or health in the mine.
    Heal { hearts: u8, health: u8 },
    /// Takes the next hit.
    Shield,
    // The rest work only in the mine.
    /// Spawns this on the nearest monster in sight, or else on the nearest vein.
    Throw(Id<Entity>),
    /// Shows the whole floor.
    Map,
    /// Moves the player to somewhere out of sight.
    Blink,
    /// Puts every monster in sight to sleep for this many turns.
    Sleep(u8),
}

/// What gear adds. None of it changes the plain jump, which rooms are proven with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bonus {
    /// Ticks off the double jump's recharge.
    pub recharge: u8,
    /// The pixels from which coins are drawn in.
    pub magnet: u8,
    pub hearts: u8,
    // The rest count in the mine.
    pub attack: u8,
    pub dig: u8,
    /// Taken off every blow.
    pub armour: u8,
    pub health: u8,
    /// The cells by which the lantern reaches farther.
    pub light: u8,
}

impl Bonus {
    pub fn plus(self, other: Bonus) -> Bonus {
        Bonus {
            recharge: self.recharge.saturating_add(other.recharge),
            magnet: self.magnet.saturating_add(other.magnet),
            hearts: self.hearts.saturating_add(other.hearts),
            attack: self.attack.saturating_add(other.attack),
            dig: self.dig.saturating_add(other.dig),
            armour: self.armour.saturating_add(other.armour),
            health: self.health.saturating_add(other.health),
            light: self.light.saturating_add(other.light),
        }
    }
}

/// A skin: other colours, and a picture on top. So it fits every frame that the pear has.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Costume {
    /// Palette letters, and those that take their places.
    recolour: (String, String),
    pub overlay: Option<Overlay>,
    #[serde(skip)]
    pub remap: Option<Remap>,
}

impl Costume {
    /// Turns its letters into a table.
    pub fn prepare(&mut self, letters: &Letters) -> Result<(), String> {
        let (from, to) = &self.recolour;
        if from.chars().count() != to.chars().count() {
            return Err("`recolour` needs as many new letters as old ones".to_owned());
        }
        let swaps = from
            .chars()
            .zip(to.chars())
            .map(|(from, to)| Ok((letters.colour(from)?, letters.colour(to)?)));
        self.remap = Some(Remap::new(swaps.collect::<Result<Vec<_>, String>>()?));
        Ok(())
    }
}

/// Three pictures, named for the stem that a file gives.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "String")]
pub struct Overlay([Picture; 3]);

impl Overlay {
    /// The row of an overlay that lies on the topmost pixel of its wearer.
    pub const CROWN: i32 = 8;

    pub fn picture(self, facing: Facing) -> Picture {
        let [side, up, down] = self.0;
        match facing {
            Facing::Left | Facing::Right => side,
            Facing::Up => up,
            Facing::Down => down,
        }
    }
}

impl From<String> for Overlay {
    fn from(stem: String) -> Overlay {
        Overlay(["side", "up", "down"].map(|view| Id::resolve(&format!("{stem}_{view}"))))
    }
}
