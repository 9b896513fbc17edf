//! A game and its outside: the session serves the game's requests after each tick.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use super::recording::{OldFile, Recorder};
use super::saves::{Job, Keeper};
use crate::engine::{self, Binding, Canvas, Flow, Input, Probe};
use crate::game::{Game, Request, Save, Snapshot};
use crate::platform::write_numbered;

/// A running game, with whatever it has been given to save to.
pub struct Session {
    game: Game,
    recorder: Recorder,
    keeper: Option<Keeper>,
    /// What Continue goes back to: the last snapshot, or else the save that was found at the start.
    latest: Option<Arc<Snapshot>>,
    found: Option<Save>,
}

impl Session {
    /// A session that touches no file.
    pub fn new(game: Game) -> Session {
        Session {
            game,
            keeper: None,
            latest: None,
            found: None,
            recorder: Recorder::default(),
        }
    }

    pub(super) fn with_saves(self, keeper: Keeper, found: Option<Save>) -> Session {
        Session {
            keeper: Some(keeper),
            found,
            ..self
        }
    }

    /// The game, to look at.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Changes the game by some other way than its input.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        self.recorder.before_edit(&self.game);
        let result = change(&mut self.game);
        self.serve();
        result
    }

    /// Goes on in `fresh`, a game of a new version of the world. `undo` leads back to the old one.
    pub(super) fn reload(&mut self, fresh: Game, undo: Vec<OldFile>) -> Result<(), String> {
        self.edit(|game| super::reload::move_over(game, fresh))?;
        self.recorder.note_reload(undo);
        Ok(())
    }

    /// One tick, with its systems timed.
    pub(super) fn advance(&mut self, input: Input, probe: &mut dyn Probe) -> Flow {
        // The input goes in first, so that a tick that panics is in the recording.
        self.recorder.before_tick(input, &self.game);
        let flow = self.game.update(input, probe);
        self.recorder.after_tick(&self.game);
        if self.serve() { Flow::Quit } else { flow }
    }

    /// Records to a file from here on, and closes any recording that was under way.
    pub fn record(&mut self, path: &Path) -> Result<(), String> {
        self.recorder.open(path, &self.game)
    }

    /// Waits until every tick so far is in the recording's file.
    pub(super) fn flush_recording(&mut self) {
        self.recorder.flush(&self.game);
    }

    /// Goes on with a panic, after writing the recording that leads up to it into `folder`. The
    /// game may be half way through a tick, so it is not saved.
    pub(super) fn crash(&mut self, folder: &Path, panic: Box<dyn Any + Send>) -> ! {
        let written = self.recorder.salvage().and_then(|bytes| {
            write_numbered(folder, "crash", "rec", &bytes)
                .map_err(|error| format!("cannot write in {}: {error}", folder.display()))
        });
        super::warn(match written {
            Ok(path) => format!(
                "The recording that leads up to this is in {}",
                path.display()
            ),
            Err(cause) => format!("There is no recording of this: {cause}"),
        });
        let _earlier_saves = self.keeper.as_ref().map(Keeper::flush);
        std::panic::resume_unwind(panic)
    }

    fn give(&self, job: Job) {
        if let Some(keeper) = &self.keeper {
            keeper.give(job);
        }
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

    /// Closes any recording, and saves for the last time if there is anywhere to.
    pub fn finish(&mut self) -> Result<(), String> {
        let recorded = self.recorder.close(&self.game);
        if self.keeper.is_some() {
            self.save_now()?;
        }
        recorded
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
        if let Some(failure) = self.recorder.take_news() {
            super::warn(format_args!("warning: {failure}"));
            self.game
                .notify(format_args!("The recording has stopped: {failure}"));
        }
        quit
    }
}

impl engine::Game for Session {
    fn update(&mut self, input: Input) -> Flow {
        self.advance(input, &mut ())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.game.draw(canvas, &mut ());
    }

    fn bindings(&self) -> &[Binding] {
        self.game.settings().bindings()
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::cli::{Playback, Recording};
    use crate::engine::Action;
    use crate::game::content::orchard;
    use crate::game::{Settings, Sources};

    struct Trap;

    impl Probe for Trap {
        fn lap(&mut self, _: &'static str) {
            panic!("half way through a tick");
        }
    }

    #[test]
    fn a_panic_leaves_a_recording_that_includes_its_tick_and_replaces_no_other() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("crash-1.rec"), "earlier").unwrap();
        let mut session = Session::new(Game::new(orchard(), Settings::default(), 1));
        let right = Input::default().then(Action::RIGHT.into());
        for _ in 0..100 {
            session.advance(right, &mut ());
        }
        let before = session.game().hash();
        let panic =
            catch_unwind(AssertUnwindSafe(|| session.advance(right, &mut Trap))).unwrap_err();
        assert!(catch_unwind(AssertUnwindSafe(|| session.crash(folder.path(), panic))).is_err());

        let recording = Recording::open(&folder.path().join("crash-2.rec")).unwrap();
        let mut playback = Playback::new(recording, Sources::built_in(), orchard()).unwrap();
        for _ in 0..100 {
            playback.step(&mut ()).unwrap();
        }
        assert_eq!((playback.length(), playback.game().hash()), (101, before));
    }
}
