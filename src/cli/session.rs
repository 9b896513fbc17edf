//! A game and its outside: the session serves the game's requests after each tick.

use std::sync::Arc;

use super::saves::{Job, Keeper};
use crate::engine::{self, Binding, Canvas, Flow, Input, TICKS_PER_SECOND};
use crate::game::{Game, Request, Save, Snapshot};

/// A running game, with whatever it has been given to save to.
pub struct Session {
    pub(super) game: Game,
    keeper: Option<Keeper>,
    /// What Continue goes back to: the last snapshot, or else the save that was found at the start.
    latest: Option<Arc<Snapshot>>,
    found: Option<Save>,
    /// A scale from the command line, which holds while the setting stays at this value.
    scale: Option<(i32, u8)>,
}

impl Session {
    /// A session that touches no file.
    pub fn new(game: Game) -> Session {
        Session {
            game,
            keeper: None,
            latest: None,
            found: None,
            scale: None,
        }
    }

    pub(super) fn with_saves(self, keeper: Keeper, found: Option<Save>) -> Session {
        Session {
            keeper: Some(keeper),
            found,
            ..self
        }
    }

    pub(super) fn override_scale(&mut self, scale: Option<i32>) {
        self.scale = scale.map(|scale| (scale, self.game.settings().scale));
    }

    /// The game, to look at.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Changes the game by some other way than its input.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        let result = change(&mut self.game);
        self.serve();
        result
    }

    fn give(&self, job: Job) {
        self.keeper
            .iter()
            .zip([job])
            .for_each(|(keeper, job)| keeper.give(job));
    }

    fn save(&mut self) {
        if self.game.is_under_way() {
            let snapshot = Arc::new(self.game.snapshot());
            self.latest = Some(snapshot.clone());
            self.give(Job::Save(snapshot));
        }
    }

    /// Saves now, and waits for the disk.
    pub(super) fn save_now(&mut self) -> Result<(), String> {
        self.save();
        self.keeper
            .as_ref()
            .ok_or("there is nowhere to save: start with --save-dir DIR")?
            .flush()
    }

    /// Saves for the last time, if there is anywhere to.
    pub fn finish(&mut self) -> Result<(), String> {
        if self.keeper.is_some() {
            self.save_now()
        } else {
            Ok(())
        }
    }

    /// Returns whether the game asked to quit.
    fn serve(&mut self) -> bool {
        let mut quit = false;
        while let Some(request) = self.game.take_request() {
            match request {
                Request::Save => self.save(),
                Request::KeepSettings => {
                    self.give(Job::Settings(Box::new(self.game.settings().clone())))
                }
                Request::NewGame => {
                    self.give(Job::Supersede);
                    self.edit(Game::begin);
                }
                Request::Continue => {
                    if let Some(save) = self
                        .latest
                        .as_ref()
                        .and_then(|latest| latest.to_save().ok())
                        .or(self.found.clone())
                    {
                        self.edit(|game| {
                            game.resume(&save);
                            game.pause_if_in_danger();
                        });
                    }
                }
                Request::Quit => quit = true,
            }
        }
        if let Some(failure) = self.keeper.as_ref().and_then(Keeper::failure) {
            super::warn(format_args!("warning: {failure}"));
            self.game.notify(format_args!("Not saved: {failure}"));
        }
        quit
    }
}

impl engine::Game for Session {
    fn update(&mut self, input: Input) -> Flow {
        let flow = self.game.update(input, &mut ());
        if self.serve() { Flow::Quit } else { flow }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.game.draw(canvas, &mut ());
    }

    fn bindings(&self) -> &[Binding] {
        self.game.settings().bindings()
    }

    fn tick_rate(&self) -> u32 {
        TICKS_PER_SECOND * u32::from(self.game.settings().speed) / 100
    }

    fn scale(&self) -> Option<i32> {
        let setting = self.game.settings().scale;
        Some(
            self.scale
                .filter(|&(_, then)| then == setting)
                .map_or(setting.into(), |(scale, _)| scale),
        )
    }
}
