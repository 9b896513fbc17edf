//! Going to any tick of a recording. A game only runs forwards, so this leaves bookmarks on the
//! way, and plays on from the nearest.

use std::collections::BTreeMap;

use super::playback::{Bookmark, Playback};
use crate::engine::{Flow, Probe};

/// The ticks from one bookmark to the next, where none has been dropped.
const SPACING: u64 = 120;
const MAX_BOOKMARKS: usize = 48;

/// A playback that can also go back.
pub struct Rewinder {
    playback: Playback,
    /// By tick. The first is never dropped.
    bookmarks: BTreeMap<u64, Bookmark>,
}

impl Rewinder {
    /// It can go back as far as where `playback` is now.
    pub fn new(playback: Playback) -> Rewinder {
        let bookmarks = BTreeMap::from([(playback.tick(), playback.bookmark())]);
        Rewinder {
            playback,
            bookmarks,
        }
    }

    /// The playback, to look at.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Plays one tick and leaves no bookmark, so it does not allocate. `None` at the end.
    pub fn step_unmarked(&mut self, probe: &mut dyn Probe) -> Result<Option<Flow>, String> {
        self.playback.step(probe)
    }

    /// Plays one tick. `None` at the end.
    pub fn step(&mut self, probe: &mut dyn Probe) -> Result<Option<Flow>, String> {
        let flow = self.playback.step(probe)?;
        let tick = self.playback.tick();
        if tick.is_multiple_of(SPACING) && !self.bookmarks.contains_key(&tick) {
            self.bookmarks.insert(tick, self.playback.bookmark());
            self.thin_out(tick);
        }
        Ok(flow)
    }

    /// Goes to a tick, or to the end if that comes first.
    pub fn seek(&mut self, goal: u64) -> Result<(), String> {
        let now = self.playback.tick();
        if let Some((&tick, bookmark)) = self.bookmarks.range(..=goal).next_back()
            && (goal < now || tick > now)
        {
            self.playback.return_to(bookmark);
        }
        while self.playback.tick() < goal && self.step(&mut ())?.is_some() {}
        Ok(())
    }

    /// Drops the bookmark that leaves the smallest gap for its distance. So they are dense near
    /// `now` and sparse far away, and a short rewind is quick in a recording of any length.
    fn thin_out(&mut self, now: u64) {
        if self.bookmarks.len() > MAX_BOOKMARKS {
            let ticks: Vec<u64> = self.bookmarks.keys().copied().collect();
            let spare = ticks
                .array_windows()
                .max_by_key(|[before, tick, after]| tick.abs_diff(now) * 1000 / (after - before));
            spare.and_then(|[_, tick, _]| self.bookmarks.remove(tick));
        }
    }
}
