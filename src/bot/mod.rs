//! A bot that plays the whole game through the same inputs as a person.
//!
//! It is the game's most thorough test: the evidence that monsters can be dodged, that prices can be
//! met, and that the story can be finished. It may allocate, and it never changes a game itself.

mod dungeon;
mod errands;
mod lookahead;
mod menus;
mod mine;
mod walking;

pub(crate) use dungeon::clear_room;
pub(crate) use mine::descend;

use crate::engine::{Actions, Input};
use crate::game::Game;
use crate::game::place::Place;

/// The bot, and the plans that it is in the middle of.
#[derive(Default)]
pub struct Bot {
    runner: Option<dungeon::Runner>,
    walker: walking::Walker,
    errand: Option<errands::Errand>,
    /// It takes every stair down, however bruised it is.
    reckless: bool,
}

impl Bot {
    fn forget_plans(&mut self) {
        *self = Bot {
            reckless: self.reckless,
            ..Bot::default()
        };
    }

    /// The actions to hold in the next tick. `last` is the input of the one before.
    pub fn play(&mut self, game: &Game, last: Input) -> Actions {
        let state = &game.state;
        // A key that is held acts only once, so every tap ends with a tick of letting go.
        let tap = |actions: Actions| {
            if last.held == Actions::NONE {
                actions
            } else {
                Actions::NONE
            }
        };
        if state.blackout.is_some() {
            self.forget_plans();
            Actions::NONE
        } else if state.menus.top().is_some() || state.talk.is_some() {
            self.forget_plans();
            tap(menus::answer(game, errands::next(game), self.reckless))
        } else {
            match state.place {
                Place::Title(_) => Actions::NONE,
                Place::Mine(_) => tap(mine::steer(game)),
                Place::Area(area, _) => {
                    let errand = *self.errand.get_or_insert_with(|| errands::next(game));
                    self.walker.steer(game, area, errand, last)
                }
                Place::Dungeon(_) => {
                    let runner = self.runner.get_or_insert_with(|| {
                        dungeon::Runner::new(&game.dungeon, &state.scene, &game.content)
                    });
                    runner.steer(&state.scene, last, &game.context())
                }
            }
        }
    }
}
