//! Deciding what to do in the village: the bot's whole strategy. It knows no world by name.

use crate::assets::Id;
use crate::game::Game;
use crate::game::content::{Conversation, Effect, Item, Offer, Shop};
use crate::game::dungeon::level::Level;
use crate::game::overworld::area::{Area, Exit, Target};
use crate::game::place::Place;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    /// Talks to whoever has this conversation, perhaps to trade.
    Visit(Id<Area>, Id<Conversation>, Option<Trade>),
    Dungeon(Id<Level>),
    Mine,
    Rest,
}

/// An entry of a shop's lists, by its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trade {
    Buy(Id<Shop>, u8),
    Sell(Id<Shop>, u8),
}

/// News first, then trade, nearest first. With neither, a trip for whatever the story lacks.
pub fn next(game: &Game) -> Errand {
    let content = &*game.content;
    let areas = reachable_areas(game);
    let things = areas.iter().flat_map(|&(area, _)| {
        content.areas[area]
            .things
            .iter()
            .map(move |thing| (area, thing))
    });
    let present =
        things.filter(|(_, thing)| thing.says.is_none() && game.progress.meets(&thing.when));
    let people: Vec<_> = present
        .filter_map(|(area, thing)| Some((area, content.prefabs[thing.prefab].talk?.conversation)))
        .collect();
    let visit = people.iter().find_map(|&(area, conversation)| {
        let trade = shops_of(game, conversation).find_map(|shop| best_trade(game, shop));
        (has_news(game, conversation) || trade.is_some()).then_some(Errand::Visit(
            area,
            conversation,
            trade,
        ))
    });

    let has_exit = |target| {
        areas
            .iter()
            .any(|&(area, _)| open_exits(game, area).any(|exit| exit.to == target))
    };
    let lacks_gems = wanted_offers(game)
        .filter(|offer| game.progress.meets(&offer.when))
        .flat_map(|offer| &offer.price)
        .any(|&(item, count)| item != content.world.money && game.progress.count(item) < count);
    let open_levels = content
        .levels
        .iter()
        .filter(|(_, level)| level.needs.is_none_or(|map| game.progress.count(map) > 0));
    let dungeon = open_levels
        .last()
        .map(|(level, _)| level)
        .filter(|_| has_exit(Target::Dungeons));
    // Like a person, it would rather take turns than play one level over and over.
    let wants_a_change =
        lacks_gems || dungeon.is_some_and(|level| game.progress.score(level).stars > 0);
    let mine = has_exit(Target::Mine)
        .then_some(Errand::Mine)
        .filter(|_| dungeon.is_none() || wants_a_change && game.progress.trips.is_multiple_of(2));
    let dungeon = dungeon.map(Errand::Dungeon);
    visit.or(mine).or(dungeon).unwrap_or(Errand::Rest)
}

pub fn open_exits(game: &Game, area: Id<Area>) -> impl Iterator<Item = &Exit> {
    game.content.areas[area]
        .exits
        .iter()
        .filter(|exit| game.progress.meets(&exit.when))
}

/// The areas that can be walked to, nearest first, each with the exit to take from here.
pub fn reachable_areas(game: &Game) -> Vec<(Id<Area>, Option<&Exit>)> {
    let here = if let Place::Area(area, _) = game.state.place {
        area
    } else {
        game.state.home.0
    };
    let (mut found, mut next) = (vec![(here, None)], 0);
    while let Some(&(area, first)) = found.get(next) {
        for exit in open_exits(game, area) {
            if let Target::Area(to, _) = exit.to
                && found.iter().all(|&(known, _)| known != to)
            {
                found.push((to, first.or(Some(exit))));
            }
        }
        next += 1;
    }
    found
}

/// Whether talking would set a flag that is not set yet.
fn has_news(game: &Game, conversation: Id<Conversation>) -> bool {
    let (content, progress) = (&*game.content, &game.progress);
    game.branch_of(conversation).is_some_and(|(_, branch)| {
        let sets_a_flag = branch
            .then
            .iter()
            .any(|effect| matches!(effect, Effect::Set(flag) if !progress.flags[flag.index()]));
        sets_a_flag
            && progress
                .allows(branch.then.iter().copied(), content)
                .is_ok()
    })
}

fn shops_of(game: &Game, conversation: Id<Conversation>) -> impl Iterator<Item = Id<Shop>> {
    let branch = game.branch_of(conversation).map(|(_, branch)| branch);
    let conversation = &game.content.conversations[conversation];
    let choices = branch
        .into_iter()
        .flat_map(|branch| conversation.choices_after(branch))
        .filter(|choice| game.progress.meets(&choice.when));
    let effects = branch
        .into_iter()
        .flat_map(|branch| &branch.then)
        .chain(choices.flat_map(|choice| &choice.then));
    effects.filter_map(|effect| {
        if let Effect::Shop(shop) = effect {
            Some(*shop)
        } else {
            None
        }
    })
}

/// Everything that is bought once and is not a skin, until it is owned.
fn is_wanted(game: &Game, offer: &Offer) -> bool {
    let item = &game.content.items[offer.item];
    item.most == 1 && item.costume.is_none() && game.progress.count(offer.item) == 0
}

fn wanted_offers(game: &Game) -> impl Iterator<Item = &Offer> {
    game.content
        .shops
        .values()
        .iter()
        .flat_map(|shop| &shop.sells)
        .filter(|offer| is_wanted(game, offer))
}

/// How many of an item the things that are still to be bought will cost.
pub fn needed(game: &Game, item: Id<Item>) -> u32 {
    let parts = wanted_offers(game)
        .flat_map(|offer| &offer.price)
        .filter(|&&(part, _)| part == item);
    parts.map(|&(_, count)| count).fold(0, u32::saturating_add)
}

fn best_trade(game: &Game, id: Id<Shop>) -> Option<Trade> {
    let (content, progress, shop) = (&*game.content, &game.progress, &game.content.shops[id]);
    let sells = |&(item, pay): &(Id<Item>, u32)| {
        progress.count(item) > needed(game, item)
            && progress
                .allows(
                    [Effect::Give(content.world.money, pay)].into_iter(),
                    content,
                )
                .is_ok()
    };
    let buys = |offer: &Offer| {
        is_wanted(game, offer)
            && progress.meets(&offer.when)
            && progress.allows(offer.trade(), content).is_ok()
    };
    let sale = shop
        .buys
        .iter()
        .position(sells)
        .map(|number| Trade::Sell(id, number as u8));
    sale.or(shop
        .sells
        .iter()
        .position(buys)
        .map(|number| Trade::Buy(id, number as u8)))
}
