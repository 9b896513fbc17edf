//! Progress: what the player has earned. It outlives every scene, and it is what a save keeps.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::content::{Bonus, Condition, Content, Costume, Effect, Flag, Item, Note, Shelf};
use super::dungeon::level::Level;
use crate::assets::Id;

/// The player's share of one kind of item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Holding {
    pub count: u32,
    pub worn: bool,
    /// How many trips had been made when the first was got.
    pub since: u32,
    /// How many have been found on this trip to the mine, and are not yet safe.
    pub haul: u32,
}

/// The best that has been done in one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    pub stars: u8,
    pub rooms: u32,
}

/// Each list has an entry for every id, so nothing is ever added to one.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Progress {
    pub holdings: Vec<Holding>,
    pub flags: Vec<bool>,
    pub scores: Vec<Score>,
    pub trips: u32,
    /// The deepest floor of the mine that has been reached.
    pub depth: u8,
    /// Ticks of play, menus aside.
    pub played: u64,
}

/// Why effects could not be had.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// With how many more it would take.
    Lacks(Id<Item>, u64),
    Full(Id<Item>),
}

impl Refusal {
    pub fn describe(self, content: &Content) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Refusal::Lacks(item, short) => {
                write!(f, "{}: you need {short} more", content.items[item].name)
            }
            Refusal::Full(item) => write!(f, "You can carry no more: {}", content.items[item].name),
        })
    }
}

impl Progress {
    /// Nothing at all.
    pub fn empty(content: &Content) -> Progress {
        Progress {
            holdings: vec![Holding::default(); content.items.values().len()],
            flags: vec![false; content.names.all::<Flag>().len()],
            scores: vec![Score::default(); content.levels.values().len()],
            trips: 0,
            depth: 0,
            played: 0,
        }
    }

    /// What a new game begins with.
    pub fn new(content: &Content) -> Progress {
        let mut progress = Progress::empty(content);
        for &(item, count) in &content.world.owned {
            progress.gain(item, count, content);
        }
        progress
    }

    pub fn holding(&self, item: Id<Item>) -> Holding {
        self.holdings[item.index()]
    }

    pub fn count(&self, item: Id<Item>) -> u32 {
        self.holding(item).count
    }

    /// Those that are owned, and those in the haul.
    pub fn at_hand(&self, item: Id<Item>) -> u32 {
        self.count(item).saturating_add(self.holding(item).haul)
    }

    /// Takes one from the haul, which is at risk, or else one that is owned.
    pub fn use_up(&mut self, item: Id<Item>) {
        let Holding { count, haul, .. } = &mut self.holdings[item.index()];
        let pile = if *haul > 0 { haul } else { count };
        *pile = pile.saturating_sub(1);
    }

    pub fn has_room_for(&self, item: Id<Item>, content: &Content) -> bool {
        self.at_hand(item) < content.items[item].most
    }

    /// Each item in the haul, with how many there are.
    pub fn haul(&self, content: &Content) -> impl Iterator<Item = (Id<Item>, u32)> {
        let counts = content
            .items
            .iter()
            .map(|(item, _)| (item, self.holding(item).haul));
        counts.filter(|&(_, count)| count > 0)
    }

    /// The part of the haul that is only for keeping or selling.
    pub fn gems(&self, content: &Content) -> impl Iterator<Item = (Id<Item>, u32)> {
        self.haul(content)
            .filter(|&(item, _)| content.items[item].shelf == Some(Shelf::Keepsakes))
    }

    pub fn bank_haul(&mut self, content: &Content) {
        for (item, _) in content.items.iter() {
            let found = std::mem::take(&mut self.holdings[item.index()].haul);
            self.gain(item, found, content);
        }
    }

    pub fn drop_haul(&mut self) {
        for holding in &mut self.holdings {
            holding.haul = 0;
        }
    }

    pub fn score(&self, level: Id<Level>) -> Score {
        self.scores[level.index()]
    }

    /// Adds as many as fit. Something to wear is put on when it is first got.
    pub fn gain(&mut self, item: Id<Item>, count: u32, content: &Content) {
        let holding = &mut self.holdings[item.index()];
        let before = holding.count;
        holding.count = before
            .saturating_add(count)
            .min(content.items[item].most)
            .max(before);
        if before == 0 && holding.count > 0 {
            holding.since = self.trips;
            self.wear(item, content);
        }
    }

    /// Puts an item on, in place of whatever is in its slot.
    pub fn wear(&mut self, item: Id<Item>, content: &Content) {
        let Some(slot) = content.items[item].slot else {
            return;
        };
        for (other, _) in content
            .items
            .iter()
            .filter(|(_, other)| other.slot == Some(slot))
        {
            self.holdings[other.index()].worn = other == item;
        }
    }

    fn worn<'c>(&self, content: &'c Content) -> impl Iterator<Item = &'c Item> {
        let all = content.items.values().iter().zip(&self.holdings);
        all.filter(|(_, holding)| holding.worn && holding.count > 0)
            .map(|(item, _)| item)
    }

    pub fn gear(&self, content: &Content) -> Bonus {
        self.worn(content)
            .map(|item| item.bonus)
            .fold(Bonus::default(), Bonus::plus)
    }

    pub fn costume<'c>(&self, content: &'c Content) -> Option<&'c Costume> {
        self.worn(content).find_map(|item| item.costume.as_ref())
    }

    pub fn meets(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds(condition))
    }

    fn holds(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::Has(item, count) => self.count(item) >= count,
            Condition::Flag(flag) => self.flags[flag.index()],
            Condition::Cleared(level) => self.score(level).stars > 0,
            Condition::Trips(trips) => self.trips >= trips,
            Condition::Depth(depth) => self.depth >= depth,
            Condition::Aged(item, trips) => {
                self.count(item) > 0 && self.trips.saturating_sub(self.holding(item).since) >= trips
            }
            Condition::Not(ref other) => !self.holds(other),
        }
    }

    /// The texts of the notes whose conditions hold.
    pub fn current<'c>(&self, notes: &'c [Note]) -> impl Iterator<Item = &'c str> {
        notes
            .iter()
            .filter(|note| self.meets(&note.when))
            .map(|note| note.text.as_str())
    }

    /// Whether every one of the effects could be had, in order.
    pub fn allows(
        &self,
        effects: impl Iterator<Item = Effect> + Clone,
        content: &Content,
    ) -> Result<(), Refusal> {
        let changes = effects.filter_map(|effect| match effect {
            Effect::Give(item, count) => Some((item, i64::from(count))),
            Effect::Take(item, count) => Some((item, -i64::from(count))),
            _ => None,
        });
        for (done, (item, change)) in changes.clone().enumerate() {
            let so_far = changes
                .clone()
                .take(done + 1)
                .filter(|&(other, _)| other == item);
            let count = i64::from(self.count(item)) + so_far.map(|(_, change)| change).sum::<i64>();
            if count < 0 {
                return Err(Refusal::Lacks(item, count.unsigned_abs()));
            } else if change > 0 && count > content.items[item].most.into() {
                return Err(Refusal::Full(item));
            }
        }
        Ok(())
    }

    /// Has all the effects, or changes nothing.
    pub fn apply(
        &mut self,
        effects: impl Iterator<Item = Effect> + Clone,
        content: &Content,
    ) -> Result<(), Refusal> {
        self.allows(effects.clone(), content)?;
        for effect in effects {
            match effect {
                Effect::Set(flag) => self.flags[flag.index()] = true,
                Effect::Unset(flag) => self.flags[flag.index()] = false,
                Effect::Give(item, count) => self.gain(item, count, content),
                Effect::Take(item, count) => self.holdings[item.index()].count -= count,
                Effect::Shop(_) => {}
            }
        }
        Ok(())
    }
}
