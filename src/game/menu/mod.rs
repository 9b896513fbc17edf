//! One menu system for every screen: a stack of pages.
//!
//! A [`Page`] is only a name. What is on it is worked out afresh from the game, as a [`Sheet`] of
//! rows, whenever it is needed, so no menu can be out of date. Choosing a row does its [`Command`].

mod bag;
mod commands;
mod help;
mod mine;
mod options;
mod pages;
mod sheet;
mod trade;

use std::sync::Arc;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

pub use commands::Command;
pub use sheet::{Layout, MAX_ROWS, Row, Sheet, Subject, Value};

use super::content::{Content, Shop};
use super::cue::Cue;
use super::dungeon::Run;
use super::{Game, Request, action};
use crate::assets::Id;
use crate::engine::{Input, Key, Repeat};

/// Pages that can be open at once. One more is not opened.
const MAX_OPEN: usize = 8;
/// Key repeat: the ticks until it starts, and between repeats.
const REPEAT: (u8, u8) = (18, 5);

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Page {
    Title,
    Pause,
    Bag,
    Inventory,
    Status,
    Skins,
    Options,
    Keys,
    /// Waits for the new key of an action, by its place in [`action::ALL`].
    Rebind(u8),
    Levels,
    Seed,
    Shop(Id<Shop>),
    /// One of a shop's offers, or one of the things that it buys.
    Buy(Id<Shop>, u8),
    Sell(Id<Shop>, u8),
    Confirm(Question),
    GameOver,
    /// With the run as it would go on.
    Cleared(Run),
    Stairs,
    Log,
    Help,
    Credits,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Question {
    NewGame,
    GiveUp,
    GoHome,
}

impl Page {
    pub fn name(self) -> &'static str {
        match self {
            Page::Title => "title",
            Page::Pause => "pause",
            Page::Bag => "menu",
            Page::Inventory => "inventory",
            Page::Status => "status",
            Page::Skins => "skins",
            Page::Options => "options",
            Page::Keys | Page::Rebind(_) => "keys",
            Page::Levels => "levels",
            Page::Seed => "seed",
            Page::Shop(_) => "shop",
            Page::Buy(..) | Page::Sell(..) => "trade",
            Page::Confirm(_) => "confirm",
            Page::GameOver => "game_over",
            Page::Cleared(_) => "cleared",
            Page::Stairs => "stairs",
            Page::Log => "log",
            Page::Help => "help",
            Page::Credits => "credits",
        }
    }

    /// Whether the world has what it is about.
    pub fn is_sound(self, content: &Content) -> bool {
        match self {
            Page::Buy(shop, number) => usize::from(number) < content.shops[shop].sells.len(),
            Page::Sell(shop, number) => usize::from(number) < content.shops[shop].buys.len(),
            _ => true,
        }
    }

    /// Whether the place goes on behind it.
    pub fn is_see_through(self) -> bool {
        matches!(self, Page::Title | Page::Credits)
    }

    /// Whether back closes it. The others wait for an answer.
    pub fn is_optional(self) -> bool {
        !matches!(self, Page::Title | Page::GameOver | Page::Cleared(_))
    }
}

#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Menus {
    /// Each page, with the row that its cursor is on.
    stack: ArrayVec<(Page, u8), MAX_OPEN>,
    /// The ticks since a page was last opened.
    pub age: u32,
    repeat: Repeat,
    /// A friend's seed, for the next run.
    seed: Option<u64>,
}

impl Menus {
    pub fn top(&self) -> Option<Page> {
        self.pages().last()
    }

    pub fn pages(&self) -> impl Iterator<Item = Page> {
        self.stack.iter().map(|&(page, _)| page)
    }

    pub fn close_all(&mut self) {
        self.stack.clear();
        self.seed = None;
    }

    pub fn close_optional(&mut self) {
        while self.top().is_some_and(Page::is_optional) {
            self.stack.pop();
        }
    }
}

impl Game {
    pub(crate) fn open(&mut self, page: Page) {
        let menus = &mut self.state.menus;
        let _full = menus.stack.try_push((page, 0));
        (menus.age, menus.repeat) = Default::default();
    }

    /// Pauses a dungeon, so that a player who has just come back is not thrown into mid-air.
    pub fn pause_if_in_danger(&mut self) {
        if matches!(self.state.place, super::place::Place::Dungeon(_))
            && self.state.blackout.is_none()
        {
            self.pause();
        }
    }

    /// Opens the pause page, unless some page is open already.
    pub(crate) fn pause(&mut self) {
        if self.state.menus.top().is_none() {
            self.open(Page::Pause);
        }
    }

    /// What is on the top page.
    pub(crate) fn sheet<'c>(&self, content: &'c Content) -> Option<Sheet<'c>> {
        let &(page, cursor) = self.state.menus.stack.last()?;
        let mut sheet = Sheet::default();
        pages::write(self, page, &mut sheet, content);
        sheet.put_cursor(cursor.into());
        Some(sheet)
    }

    pub(super) fn update_menu(&mut self, input: Input) {
        let content = Arc::clone(&self.content);
        let (Some(page), Some(sheet)) = (self.state.menus.top(), self.sheet(&content)) else {
            return;
        };
        let menus = &mut self.state.menus;
        menus.age = menus.age.saturating_add(1);
        let (arrows, pressed) = (menus.repeat.fire(input, REPEAT.0, REPEAT.1), input.pressed);
        let chosen = sheet.chosen().and_then(|row| row.command);
        let typed = input
            .key
            .and_then(Key::digit)
            .filter(|_| page == Page::Seed);
        let leaves = pressed.has(action::BACK)
            || pressed.has(action::PAUSE)
            || page == Page::Log && pressed.has(action::LOG);

        if let (Page::Rebind(entry), Some(key)) = (page, input.key) {
            self.rebind(entry, key);
        } else if let Some(digit) = typed {
            self.obey(Command::Digit(digit));
        } else if page == Page::Credits {
            if leaves || menus.age >= super::view::credits::duration(&content) {
                menus.stack.pop();
            }
        } else if let Some(command) = chosen.filter(|_| pressed.has(action::CONFIRM)) {
            self.obey(command);
        } else if leaves && page.is_optional() {
            self.obey(Command::Close);
        } else if pressed.has(action::MENU) && menus.pages().next() == Some(Page::Bag) {
            menus.close_all();
        } else if let (Some(Command::Turn(dial)), steps @ (-1 | 1)) = (chosen, arrows.x()) {
            self.settings.turn(dial, steps as i8);
            self.outbox.ask(Request::KeepSettings);
            self.cue(Cue::Cursor);
        } else if let Some((row, (_, cursor))) = sheet.neighbour(arrows).zip(menus.stack.last_mut())
        {
            *cursor = row as u8;
            self.cue(Cue::Cursor);
        }
    }
}
