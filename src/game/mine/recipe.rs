//! The mine as a world's `mine.ron` describes it.

use serde::Deserialize;

use crate::assets::Id;
use crate::engine::{Bitmap, Size, Terrain};
use crate::game::components::Picture;
use crate::game::content::{Content, Item, Sound};
use crate::game::entity::Entity;

const SMALLEST: Size = Size::new(16, 12);
const MAX_FLOORS: usize = 99;
const MAX_CHAMBERS: u16 = 64;
/// The most monsters, veins and finds on one floor.
const MAX_THINGS: usize = 2000;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mine {
    /// The player.
    pub miner: Id<Entity>,
    /// The way on from each floor, and the way out of the first and the last.
    pub stairs: Id<Entity>,
    pub rope: Id<Entity>,
    /// The health that comes back on each stair.
    pub rest: u8,
    /// How many steps away digging is heard.
    pub noise: u8,
    pub tune: Option<Sound>,
    pub floors: Vec<Recipe>,
}

/// How to make one floor.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub name: String,
    /// In cells.
    pub size: Size,
    pub ground: Id<Terrain>,
    pub wall: Id<Terrain>,
    /// Pictures that are strewn on the ground.
    #[serde(default)]
    pub litter: Vec<Picture>,
    /// How many chambers are square, and how many are ragged.
    pub rooms: u8,
    pub caves: u8,
    /// Prefabs, each with how many there are.
    #[serde(default)]
    pub monsters: Vec<(Id<Entity>, u16)>,
    #[serde(default)]
    pub veins: Vec<(Id<Entity>, u16)>,
    /// How many items lie about, and the list that each is picked from.
    #[serde(default)]
    pub finds: (u16, Vec<Id<Item>>),
    /// Stands by the way on.
    pub guardian: Option<Id<Entity>>,
    /// Shown on arriving, until a deeper floor has been reached.
    pub hint: Option<String>,
}

impl Recipe {
    /// How many things it asks for, stairs aside.
    pub fn things(&self) -> usize {
        let counts = self
            .monsters
            .iter()
            .chain(&self.veins)
            .map(|&(_, count)| count);
        counts.chain([self.finds.0]).map(usize::from).sum::<usize>()
            + usize::from(self.guardian.is_some())
    }

    fn check(&self) -> Result<(), (&'static str, String)> {
        let (size, largest) = (self.size, Bitmap::LARGEST);
        if size.max(SMALLEST) != size || size.max(largest) != largest {
            let [small, large] = [SMALLEST, largest].map(<(u16, u16)>::from);
            Err((
                "size",
                format!("a floor is from {small:?} to {large:?} cells"),
            ))
        } else if !(1..=MAX_CHAMBERS).contains(&(u16::from(self.rooms) + u16::from(self.caves))) {
            Err((
                "rooms",
                format!("rooms and caves come to between 1 and {MAX_CHAMBERS}"),
            ))
        } else if self.things() > MAX_THINGS {
            Err(("size", format!("a floor holds at most {MAX_THINGS} things")))
        } else if self.finds.0 > 0 && self.finds.1.is_empty() {
            Err(("finds", "there is no item to pick from".to_owned()))
        } else {
            Ok(())
        }
    }
}

impl Mine {
    /// The recipe of a floor, counted from 1.
    pub fn floor(&self, depth: u8) -> Option<&Recipe> {
        self.floors.get(usize::from(depth).checked_sub(1)?)
    }

    /// The most entities that a floor starts with.
    pub fn fullest(&self) -> usize {
        const WAYS_OUT: usize = 2;
        self.floors
            .iter()
            .map(Recipe::things)
            .max()
            .unwrap_or(0)
            .min(MAX_THINGS)
            + WAYS_OUT
    }

    /// Each mistake, with the words that lead to it in the file.
    pub fn mistakes<'a>(&'a self, content: &'a Content) -> Vec<([&'a str; 2], String)> {
        let mut found = Vec::new();
        if !(1..=MAX_FLOORS).contains(&self.floors.len()) {
            found.push((
                ["floors", ""],
                format!("a mine has 1 to {MAX_FLOORS} floors"),
            ));
        }
        let mut needs = |place: &'a str, prefab: Id<Entity>, components: &[&str]| {
            if let Err(message) = content.require(prefab, components) {
                found.push(([place, content.names.name(prefab)], message));
            }
        };
        needs("miner", self.miner, &["miner", "health"]);
        needs("stairs", self.stairs, &["stairs"]);
        needs("rope", self.rope, &["stairs"]);
        for floor in &self.floors {
            for monster in floor
                .monsters
                .iter()
                .map(|kind| kind.0)
                .chain(floor.guardian)
            {
                needs(&floor.name, monster, &["mind", "health"]);
            }
            for &(vein, _) in &floor.veins {
                needs(&floor.name, vein, &["health", "loot"]);
            }
        }
        for floor in &self.floors {
            if let Err((field, message)) = floor.check() {
                found.push(([&floor.name, field], message));
            }
        }
        found
    }
}
