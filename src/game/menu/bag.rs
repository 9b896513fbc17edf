//! The pear's bag: its inventory, its status and its skins.

use super::{Command, Layout, Page, Sheet, Subject, Value};
use crate::assets::Id;
use crate::engine::TICKS_PER_SECOND;
use crate::game::content::{Content, Item, Shelf};
use crate::game::place::Place;
use crate::game::{Game, Request};

const COLUMNS: i32 = 8;

pub fn contents(sheet: &mut Sheet) {
    sheet.begin("Bag", Layout::List);
    sheet
        .button("Inventory", Command::Open(Page::Inventory))
        .about("Supplies, gear and keepsakes.");
    sheet
        .button("Status", Command::Open(Page::Status))
        .about("What to do next, and how far you are.");
    sheet
        .button("Skins", Command::Open(Page::Skins))
        .about("Something else to wear.");
    sheet
        .button("Game", Command::Open(Page::Pause))
        .about("Options, saving and leaving.");
}

pub fn inventory<'c>(game: &Game, sheet: &mut Sheet<'c>, content: &'c Content) {
    sheet.begin("Inventory", Layout::Grid(COLUMNS));
    for (shelf, heading) in [
        (Shelf::Supplies, "Supplies"),
        (Shelf::Gear, "Gear"),
        (Shelf::Keepsakes, "Keepsakes"),
    ] {
        let mut owned = content
            .items
            .iter()
            .filter(|&(id, item)| item.shelf == Some(shelf) && game.progress.at_hand(id) > 0)
            .peekable();
        sheet.heading(format_args!(
            "{heading}{}",
            if owned.peek().is_some() {
                ""
            } else {
                ": none yet"
            }
        ));
        owned.for_each(|(id, _)| slot(game, id, sheet, content));
    }
}

pub fn skins<'c>(game: &Game, sheet: &mut Sheet<'c>, content: &'c Content) {
    sheet.begin("Skins", Layout::Grid(COLUMNS));
    let skins = content
        .items
        .iter()
        .filter(|(_, item)| item.shelf == Some(Shelf::Skins));
    skins.for_each(|(id, _)| slot(game, id, sheet, content));
}

fn slot<'c>(game: &Game, id: Id<Item>, sheet: &mut Sheet<'c>, content: &'c Content) {
    let (item, count) = (&content.items[id], game.progress.at_hand(id));
    let command = match (count, item.slot) {
        (0, _) => Command::Refuse("You do not own this yet."),
        (_, Some(_)) if game.progress.count(id) == 0 => Command::Refuse("Bring it home first."),
        (_, Some(_)) => Command::Wear(id),
        (_, None) => Command::Use(id),
    };
    let row = sheet
        .button(&item.name, command)
        .about(&item.about)
        .subject(Subject::Item(id));
    match count {
        0 => row.value(Value::Lock),
        _ if game.progress.holding(id).worn => row.value(Value::Tick),
        1 => row,
        _ => row.text(count),
    }
    .dim = count == 0;
}

pub fn status<'c>(game: &Game, sheet: &mut Sheet<'c>, content: &'c Content) {
    let progress = &game.progress;
    sheet.begin("Status", Layout::List);
    if let Some(goal) = progress.current(&content.goals.story).next() {
        sheet
            .intro
            .push(format_args!("Next: {}", game.settings.keys.fill_in(goal)));
    }
    for errand in progress.current(&content.goals.errands) {
        sheet.intro.push(format_args!(
            "\nErrand: {}",
            game.settings.keys.fill_in(errand)
        ));
    }
    let stars: usize = progress
        .scores
        .iter()
        .map(|score| usize::from(score.stars))
        .sum();
    let minutes = progress.played / u64::from(TICKS_PER_SECOND * 60);
    sheet
        .label("Coins")
        .value(Value::Coins(progress.count(content.world.money)));
    sheet
        .label("Stars")
        .text(format_args!("{stars} of {}", 3 * progress.scores.len()));
    sheet
        .label("Deepest floor of the mine")
        .text(progress.depth);
    sheet.label("Trips").text(progress.trips);
    sheet
        .label("Time played")
        .text(format_args!("{} h {:02} min", minutes / 60, minutes % 60));
    sheet.button("Back", Command::Close);
}

impl Game {
    pub(super) fn use_item(&mut self, item: Id<Item>) {
        let used = match (self.content.items[item].effect, self.state.place) {
            (None, _) => Err("This is only for keeping."),
            (Some(effect), Place::Dungeon(_)) => self.use_in_dungeon(item, effect),
            (Some(effect), Place::Mine(_)) => self.use_in_mine(item, effect),
            (Some(_), Place::Area(..) | Place::Title(_)) => {
                Err("Keep it for a dungeon or the mine.")
            }
        };
        if let Err(reason) = used {
            self.refuse(reason);
        }
    }

    /// Gear that is worn already comes off. A skin only gives way to another.
    pub(super) fn wear(&mut self, item: Id<Item>) {
        if self.progress.holding(item).worn && self.content.items[item].costume.is_none() {
            self.progress.holdings[item.index()].worn = false;
        } else {
            self.progress.wear(item, &self.content);
        }
        self.outbox.ask(Request::Save);
    }
}
