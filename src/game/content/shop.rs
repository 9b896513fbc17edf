//! Shops, as `shops.ron` writes them.

use serde::Deserialize;

use super::{Condition, Effect, Item};
use crate::assets::{Id, Kind};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shop {
    pub name: String,
    #[serde(default)]
    pub sells: Vec<Offer>,
    /// Items, each with the money that one brings.
    #[serde(default)]
    pub buys: Vec<(Id<Item>, u32)>,
}

impl Kind for Shop {
    const NOUN: &'static str = "shop";
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub item: Id<Item>,
    /// Everything that it costs.
    pub price: Vec<(Id<Item>, u32)>,
    #[serde(default)]
    pub when: Vec<Condition>,
    /// Shown while `when` does not hold. With none, the offer is hidden until it does.
    pub hint: Option<String>,
}

impl Offer {
    pub fn trade(&self) -> impl Iterator<Item = Effect> + Clone {
        self.price
            .iter()
            .map(|&(item, count)| Effect::Take(item, count))
            .chain([Effect::Give(self.item, 1)])
    }
}
