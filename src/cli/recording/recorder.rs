//! Making a recording.
//!
//! Every session records, file or no file: all since the last edit is kept in memory, so that a
//! panic can be played again. That costs a few bytes and one hash a second.

use std::num::NonZeroU8;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::sync_channel;

use super::OldFile;
use super::format::Entry;
use super::scribe::{self, Moment, Part, Scribe};
use crate::engine::{Input, TICKS_PER_SECOND};
use crate::game::Game;

/// When the entries in memory are this many bytes or ticks long, they begin again from a fresh
/// save. That takes hours, and it keeps their buffer from ever growing.
const KEPT_BYTES: usize = 512 << 10;
const KEPT_TICKS: u64 = 12 * 3600 * TICKS_PER_SECOND as u64;
/// More than the entries of a second can take.
const A_SECOND: usize = 1 << 10;

#[derive(Default)]
pub struct Recorder {
    /// Where `entries` begin, unless there have been none yet.
    start: Option<Arc<Moment>>,
    entries: Vec<u8>,
    /// Whether `start` and `entries` lead to the game as it is.
    is_current: bool,
    /// The run that is not in `entries` yet: its length and its first input.
    run: Option<(NonZeroU8, Input)>,
    /// The first input of the run before.
    last: Input,
    ticks: u64,
    /// The bytes and ticks that the file has been given, if there is one.
    passed_on: (usize, u64),
    scribe: Option<Scribe>,
    /// Why the file has stopped early, and whether that is news.
    failure: Option<(String, bool)>,
}

impl Recorder {
    /// Records to a file from here on.
    pub fn open(&mut self, path: &Path, game: &Game) -> Result<(), String> {
        self.close(game)?;
        self.scribe = Some(Scribe::start(path)?);
        self.begin(game);
        Ok(())
    }

    /// Ends the file, if there is one.
    pub fn close(&mut self, game: &Game) -> Result<(), String> {
        if self.scribe.is_some() && !self.is_current {
            self.begin(game);
        }
        self.checkpoint(game);
        match self.failure.take() {
            Some((failure, _)) => Err(failure),
            None => self.scribe.take().map_or(Ok(()), Scribe::finish),
        }
    }

    pub fn before_tick(&mut self, input: Input, game: &Game) {
        if !self.is_current {
            self.begin(game);
        }
        self.ticks += 1;
        match &mut self.run {
            Some((ticks, first)) if input == first.then(first.held) => {
                *ticks = ticks.saturating_add(1)
            }
            _ => {
                self.end_run();
                self.run = Some((NonZeroU8::MIN, input));
            }
        }
    }

    pub fn after_tick(&mut self, game: &Game) {
        if self.ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.checkpoint(game);
        }
    }

    /// The save that follows an edit waits for the next tick, so that a row of edits needs only one.
    pub fn before_edit(&mut self, game: &Game) {
        self.checkpoint(game);
        self.is_current = false;
    }

    pub fn note_reload(&mut self, undo: Vec<OldFile>) {
        self.give(Part::Reload(undo));
    }

    /// Waits until every tick is in the file.
    pub fn flush(&mut self, game: &Game) {
        if self.scribe.is_some() {
            self.checkpoint(game);
            let (done, wait) = sync_channel(1);
            self.give(Part::Report(done));
            let _failed = wait.recv();
        }
    }

    /// Why the file has stopped early. It is said once.
    pub fn take_news(&mut self) -> Option<&str> {
        let (failure, is_news) = self.failure.as_mut()?;
        std::mem::take(is_news).then_some(failure)
    }

    /// After a panic: ends any file, and returns a recording of all since the last edit.
    pub fn salvage(&mut self) -> Result<Vec<u8>, String> {
        self.end_run();
        self.pass_on();
        let _as_far_as_it_got = self.scribe.take().map(Scribe::finish);
        let start = self.start.clone().ok_or("the game had not begun")?;
        let (parts, mut file) = (
            [
                Part::Start(start),
                Part::Played(self.entries.clone(), self.ticks),
            ],
            Vec::new(),
        );
        scribe::write(&mut file, parts).map_err(|error| error.to_string())?;
        Ok(file)
    }

    fn begin(&mut self, game: &Game) {
        let start = Arc::new(Moment::of(game));
        self.give(Part::Start(start.clone()));
        self.entries.clear();
        self.entries.reserve(KEPT_BYTES + A_SECOND);
        (self.start, self.is_current) = (Some(start), true);
        (self.last, self.ticks, self.passed_on) = Default::default();
        Entry::check(game).append_to(&mut self.entries);
        self.pass_on();
    }

    fn end_run(&mut self) {
        if let Some((ticks, input)) = self.run.take() {
            Entry::run(ticks, input, self.last).append_to(&mut self.entries);
            self.last = input;
        }
    }

    /// Adds the state's hash, unless no tick has passed since the last.
    fn checkpoint(&mut self, game: &Game) {
        if self.run.is_some() {
            self.end_run();
            Entry::check(game).append_to(&mut self.entries);
            self.pass_on();
            self.is_current &= self.entries.len() < KEPT_BYTES && self.ticks < KEPT_TICKS;
        }
    }

    fn pass_on(&mut self) {
        let (bytes, ticks) =
            std::mem::replace(&mut self.passed_on, (self.entries.len(), self.ticks));
        if self.scribe.is_some() {
            self.give(Part::Played(
                self.entries[bytes..].to_vec(),
                self.ticks - ticks,
            ));
        }
    }

    fn give(&mut self, part: Part) {
        if let Some(scribe) = self.scribe.take_if(|scribe| !scribe.give(part)) {
            self.failure = scribe.finish().err().map(|failure| (failure, true));
        }
    }
}
