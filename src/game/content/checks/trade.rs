//! Checks of items and shops.

use super::{Checker, MAX_EFFECTS};
use crate::assets::Id;
use crate::game::content::{Content, Item, Offer, Shelf};
use crate::game::menu::MAX_ROWS;

impl Checker<'_> {
    pub(super) fn shelves(&mut self) {
        let Content { items, names, .. } = self.content;
        for skins in [false, true] {
            let mut shelved = items.iter().filter(|(_, item)| {
                item.shelf
                    .is_some_and(|shelf| (shelf == Shelf::Skins) == skins)
            });
            if let Some((id, _)) = shelved.nth(MAX_ROWS) {
                let message =
                    format!("the bag shows at most {MAX_ROWS} kinds of item, and as many skins");
                self.report("items", &[names.name(id)], message);
            }
        }
    }

    pub(super) fn shops(&mut self) {
        let Content { shops, names, .. } = self.content;
        let (worths, money) = (Worths::new(self.content), self.content.world.money);
        for (id, shop) in shops.iter() {
            let name = names.name(id);
            if shop.sells.len() + shop.buys.len() > MAX_ROWS {
                let message = format!("a shop deals in at most {MAX_ROWS} things");
                self.report("shops", &[name], message);
            }
            if !money.is_stand_in() && shop.buys.iter().any(|&(item, _)| item == money) {
                self.report("shops", &[name, "buys"], "a shop cannot buy money");
            }
            for offer in &shop.sells {
                let trail = [name, "sells", names.name(offer.item)];
                if offer.price.len() > MAX_EFFECTS {
                    let message = format!("a price has at most {MAX_EFFECTS} parts");
                    self.report("shops", &trail, message);
                }
                if let Some((fetches, costs)) = worths.of(offer.item).zip(worths.cost(offer))
                    && fetches > costs
                {
                    let message = format!(
                        "this sells for {fetches} but costs {costs}, which makes endless money"
                    );
                    self.report("shops", &trail, message);
                }
            }
        }
    }
}

/// What the best buyer pays for each item. If no offer is worth more than its price by this
/// measure, no trade raises the worth of the bag, and so no cycle of trades can.
struct Worths(Vec<u64>);

impl Worths {
    /// Nothing has a known worth unless the money is known.
    fn new(content: &Content) -> Worths {
        let money = content.world.money;
        if money.is_stand_in() {
            return Worths(Vec::new());
        }
        let mut worths = vec![0; content.items.values().len()];
        for &(item, pay) in content.shops.values().iter().flat_map(|shop| &shop.buys) {
            if let Some(worth) = worths.get_mut(item.index()) {
                *worth = u64::max(*worth, pay.into());
            }
        }
        worths[money.index()] = 1;
        Worths(worths)
    }

    fn of(&self, item: Id<Item>) -> Option<u64> {
        self.0.get(item.index()).copied()
    }

    fn cost(&self, offer: &Offer) -> Option<u64> {
        offer.price.iter().try_fold(0_u64, |sum, &(item, count)| {
            Some(sum.saturating_add(self.of(item)? * u64::from(count)))
        })
    }
}
