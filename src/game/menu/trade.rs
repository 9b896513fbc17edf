//! Shops: their pages, and the trades. A trade completes or changes nothing.

use std::sync::Arc;

use super::{Command, Layout, Page, Sheet, Subject, Value};
use crate::assets::Id;
use crate::game::content::{Content, Effect, Shop};
use crate::game::cue::Cue;
use crate::game::progress::Refusal;
use crate::game::{Game, Request};

pub fn shop<'c>(game: &Game, id: Id<Shop>, sheet: &mut Sheet<'c>, content: &'c Content) {
    let (shop, progress) = (&content.shops[id], &game.progress);
    sheet.begin(&shop.name, Layout::Catalogue);
    for (&(gem, pay), number) in shop
        .buys
        .iter()
        .zip(0..)
        .filter(|&(&(gem, _), _)| progress.count(gem) > 0)
    {
        let item = &content.items[gem];
        let row = sheet.button(
            format_args!("Sell {} ×{}", item.name, progress.count(gem)),
            Command::Open(Page::Sell(id, number)),
        );
        row.value(Value::Coins(pay))
            .about(&item.about)
            .subject(Subject::Item(gem));
    }
    for (offer, number) in shop.sells.iter().zip(0..) {
        let item = &content.items[offer.item];
        let coins = offer
            .price
            .iter()
            .filter(|(part, _)| *part == content.world.money)
            .map(|&(_, count)| count)
            .next();
        let price = coins.map_or(Value::None, Value::Coins);
        let (command, value, about) = match (progress.allows(offer.trade(), content), &offer.hint) {
            _ if progress.count(offer.item) >= item.most => (
                Command::Refuse("You have all you can use."),
                Value::Tick,
                &item.about,
            ),
            (_, None) if !progress.meets(&offer.when) => continue,
            (_, Some(hint)) if !progress.meets(&offer.when) => (
                Command::Refuse("That is not for sale yet."),
                Value::Lock,
                hint,
            ),
            // Trying is the way to be told what is lacking.
            (Err(_), _) => (Command::Buy(id, number), price, &item.about),
            (Ok(()), _) => (Command::Open(Page::Buy(id, number)), price, &item.about),
        };
        sheet
            .button(&item.name, command)
            .value(value)
            .about(about)
            .subject(Subject::Offer(offer))
            .dim = !matches!(command, Command::Open(_));
    }
    sheet.button("Leave", Command::Close);
}

pub fn buying(shop: Id<Shop>, number: u8, sheet: &mut Sheet, content: &Content) {
    let offer = &content.shops[shop].sells[usize::from(number)];
    sheet.begin(&content.items[offer.item].name, Layout::List);
    for &(part, count) in &offer.price {
        sheet
            .label(&content.items[part].name)
            .text(format_args!("-{count}"));
    }
    sheet.button("Buy it", Command::Buy(shop, number));
    sheet.button("Not now", Command::Close);
}

pub fn selling(game: &Game, shop: Id<Shop>, number: u8, sheet: &mut Sheet, content: &Content) {
    let (item, pay) = content.shops[shop].buys[usize::from(number)];
    let count = game.progress.count(item);
    sheet.begin(&content.items[item].name, Layout::List);
    sheet.intro.push(&content.items[item].about);
    sheet
        .button("Sell one", Command::Sell(shop, number, 1))
        .value(Value::Coins(pay));
    if count > 1 {
        sheet
            .button(
                format_args!("Sell all {count}"),
                Command::Sell(shop, number, count),
            )
            .value(Value::Coins(pay.saturating_mul(count)));
    }
    sheet.button("Keep the rest", Command::Close);
}

impl Game {
    pub(super) fn buy(&mut self, shop: Id<Shop>, number: u8) {
        let content = Arc::clone(&self.content);
        let offer = &content.shops[shop].sells[usize::from(number)];
        let outcome = self.progress.apply(offer.trade(), &content);
        self.settle(outcome);
        if outcome.is_ok() {
            self.state.menus.stack.pop();
            self.notify(format_args!("Bought {}", content.items[offer.item].name));
        }
        if self.ending_is_due() {
            self.state.menus.close_all();
        }
    }

    pub(super) fn sell(&mut self, shop: Id<Shop>, number: u8, count: u32) {
        let (item, pay) = self.content.shops[shop].buys[usize::from(number)];
        let trade = [
            Effect::Take(item, count),
            Effect::Give(self.content.world.money, pay.saturating_mul(count)),
        ];
        let outcome = self.progress.apply(trade.into_iter(), &self.content);
        self.settle(outcome);
        if self.progress.count(item) == 0 {
            self.state.menus.stack.pop();
        }
    }

    fn settle(&mut self, outcome: Result<(), Refusal>) {
        if let Err(refusal) = outcome {
            return self.refuse(refusal.describe(&Arc::clone(&self.content)));
        }
        self.cue(Cue::Trade);
        self.refresh_things();
        self.outbox.ask(Request::Save);
    }
}
