//! What choosing a row does.

use std::fmt::Display;

use super::Page;
use crate::assets::Id;
use crate::engine::Input;
use crate::game::content::{Item, Shop};
use crate::game::cue::Cue;
use crate::game::dungeon::Run;
use crate::game::dungeon::level::Level;
use crate::game::place::Place;
use crate::game::settings::{Dial, Keys};
use crate::game::{Game, Request, SaveStatus, action};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Open(Page),
    Close,
    CloseAll,
    /// Does nothing, and says why.
    Refuse(&'static str),
    Ask(Request),
    ToTitle,
    Travel(Place),
    /// Starts a run from this seed, or from a fresh one.
    Play(Id<Level>, Option<u64>),
    GiveUp,
    /// Starts down the mine from this seed, or from a fresh one.
    Descend(Option<u64>),
    /// Leaves the mine with the haul.
    Surface,
    Turn(Dial),
    ResetKeys,
    Digit(u8),
    Erase,
    Use(Id<Item>),
    Wear(Id<Item>),
    Buy(Id<Shop>, u8),
    /// Sells this many.
    Sell(Id<Shop>, u8, u32),
}

impl Game {
    pub(super) fn obey(&mut self, command: Command) {
        let menus = &mut self.state.menus;
        match command {
            Command::Open(page) => self.open(page),
            Command::Close => drop(menus.stack.pop()),
            Command::CloseAll => menus.close_all(),
            Command::Refuse(reason) => return self.refuse(reason),
            Command::Ask(request) => self.outbox.ask(request),
            Command::ToTitle => {
                self.outbox.ask(Request::Save);
                self.state.saved = SaveStatus::Ready;
                self.travel(self.title());
            }
            Command::Travel(place) => self.travel(place),
            Command::Play(level, seed) => {
                let fresh = self.start_trip();
                self.travel(Place::Dungeon(Run::new(level, seed.unwrap_or(fresh))));
            }
            Command::GiveUp => {
                menus.close_all();
                if let Place::Dungeon(run) = self.state.place {
                    self.play_room(run, Input::default().then(action::RESPAWN.into()), &mut ());
                }
            }
            Command::Descend(seed) => self.start_descent(seed),
            Command::Surface => self.leave_with_haul(),
            Command::Turn(dial) => {
                self.settings.turn(dial, 1);
                self.outbox.ask(Request::KeepSettings);
            }
            Command::ResetKeys => {
                self.settings.keys = Keys::default();
                self.outbox.ask(Request::KeepSettings);
            }
            Command::Digit(digit) => match menus
                .seed
                .unwrap_or(0)
                .checked_mul(10)
                .and_then(|seed| seed.checked_add(digit.into()))
            {
                None => return self.refuse("No seed is that large."),
                seed => menus.seed = seed,
            },
            Command::Erase => {
                menus.seed = menus.seed.filter(|&seed| seed > 9).map(|seed| seed / 10)
            }
            Command::Use(item) => return self.use_item(item),
            Command::Wear(item) => self.wear(item),
            Command::Buy(shop, offer) => return self.buy(shop, offer),
            Command::Sell(shop, entry, count) => return self.sell(shop, entry, count),
        }
        self.cue(Cue::Choose);
    }

    pub(crate) fn refuse(&mut self, reason: impl Display) {
        self.cue(Cue::Refuse);
        self.notify(reason);
    }
}
