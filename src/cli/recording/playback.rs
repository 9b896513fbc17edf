//! Playing a recording, and noticing where it stops agreeing with its checkpoints.

use std::sync::Arc;

use super::format::{Ending, Entry, Recording, Start, short_hash};
use super::versions;
use crate::engine::{Flow, Input, Probe};
use crate::game::{Content, Game, Save, Settings, Snapshot, Sources};

/// How far a playback has got.
#[derive(Clone, Copy, Default)]
struct Position {
    /// Of the next entry.
    offset: usize,
    tick: u64,
    /// The ticks left of the current run, and the input of the next.
    left: u8,
    input: Input,
    reloads: usize,
    /// The reloads that the game's content comes after. `None` until the first start.
    version: Option<usize>,
    /// The rules and the world that this stretch was recorded under.
    made_under: (u32, u64),
    checkpoints: u64,
    last_agreed: Option<u64>,
}

/// All that it takes to come back to a tick.
pub(super) struct Bookmark {
    position: Position,
    snapshot: Snapshot,
    settings: Settings,
    content: Arc<Content>,
}

/// A game that a recording plays. It touches no file: what the game asks for is left undone.
pub struct Playback {
    recording: Recording,
    sources: Sources,
    /// `sources`, loaded.
    latest: Arc<Content>,
    game: Game,
    at: Position,
    /// The first checkpoint that differed: its tick, and a message.
    drift: Option<(u64, String)>,
}

impl Playback {
    /// Stands at tick 0. `content` is what `sources` loads as.
    pub fn new(
        recording: Recording,
        sources: Sources,
        content: Arc<Content>,
    ) -> Result<Playback, String> {
        let mut playback = Playback {
            recording,
            sources,
            game: Game::new(content.clone(), Settings::default(), 0),
            latest: content,
            at: Position::default(),
            drift: None,
        };
        playback.prepare()?;
        Ok(playback)
    }

    /// Goes back to tick 0.
    pub fn restart(&mut self) -> Result<(), String> {
        self.at = Position::default();
        self.prepare().map(drop)
    }

    /// The game, to look at.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u64 {
        self.at.tick
    }

    /// How many there are.
    pub fn length(&self) -> u64 {
        self.recording.ticks()
    }

    /// How many checkpoints have been compared.
    pub fn checkpoints(&self) -> u64 {
        self.at.checkpoints
    }

    /// The first checkpoint that has differed, if any has: its tick, and a message.
    pub fn drift(&self) -> Option<(u64, &str)> {
        self.drift
            .as_ref()
            .map(|(tick, message)| (*tick, message.as_str()))
    }

    /// Says so if this stretch was recorded under other rules, or in another world.
    pub fn difference(&self) -> Option<&'static str> {
        let ((rules, world), now) = (self.at.made_under, self.game.content().rules_and_world());
        match (rules == now.0, world == now.1) {
            (true, true) => None,
            (true, false) => Some("it was recorded in another world, or the world has changed"),
            (false, true) => Some("it was recorded by a version with other rules"),
            (false, false) => {
                Some("it was recorded by a version with other rules, in another world")
            }
        }
    }

    /// Whether the file stops short, as after a kill.
    pub fn is_cut_off(&self) -> bool {
        self.recording.ending == Ending::CutOff
    }

    /// Whether the file is garbled. What could be read of it still plays.
    pub fn is_damaged(&self) -> bool {
        self.recording.ending == Ending::Damaged
    }

    /// Plays one tick. `None` at the end.
    pub fn step(&mut self, probe: &mut dyn Probe) -> Result<Option<Flow>, String> {
        let mut has_loaded = false;
        if self.at.left == 0 {
            has_loaded = self.prepare()?;
            probe.lap("recording");
        }
        if self.at.left == 0 {
            return Ok(None);
        }
        let flow = self.game.update(self.at.input, probe);
        while self.game.take_request().is_some() {}
        self.at.input = self.at.input.then(self.at.input.held);
        (self.at.tick, self.at.left) = (self.at.tick + 1, self.at.left - 1);
        Ok(Some(if has_loaded { Flow::Loaded } else { flow }))
    }

    /// Does all that lies between the last tick and the next, so that a caller can leave it out of
    /// a timing. Returns whether that included loading a save.
    pub fn prepare(&mut self) -> Result<bool, String> {
        let mut has_loaded = false;
        while self.at.left == 0 {
            match self.recording.entry(&mut self.at.offset) {
                None | Some(Entry::End) => break,
                Some(Entry::Check(hash)) => self.compare(hash),
                Some(Entry::Reload(_)) => self.at.reloads += 1,
                Some(Entry::Start(start)) => {
                    self.start(&start).map_err(|cause| {
                        format!("the save at tick {} cannot be used: {cause}", self.at.tick)
                    })?;
                    has_loaded = true;
                }
                Some(run) => {
                    (self.at.left, self.at.input) = run.as_run(self.at.input).unwrap_or_default()
                }
            }
        }
        Ok(has_loaded)
    }

    fn start(&mut self, start: &Start) -> Result<(), String> {
        let save = Save::parse(&start.save).map_err(|error| error.to_string())?;
        let settings = Settings::parse(&start.settings)?;
        self.adopt(self.content_for(start), settings);
        self.game.restore(&save);
        self.at.version = Some(self.at.reloads);
        (self.at.input, self.at.made_under) = (Input::default(), start.rules_and_world);
        Ok(())
    }

    /// The world as it was when this stretch was recorded, or else as it is.
    fn content_for(&self, start: &Start) -> Arc<Content> {
        let later_reloads = &self.recording.reloads[self.at.reloads..];
        let has_room = |content: &Content| content.world.spare_entities >= start.spare_entities;
        if self.at.version == Some(self.at.reloads) && has_room(self.game.content()) {
            return self.game.content().clone();
        } else if later_reloads.is_empty() && has_room(&self.latest) {
            return self.latest.clone();
        }
        let Ok(mut content) = versions::undo(&self.sources, later_reloads).load() else {
            return self.latest.clone();
        };
        content.world.spare_entities = content.world.spare_entities.max(start.spare_entities);
        Arc::new(content)
    }

    fn adopt(&mut self, content: Arc<Content>, settings: Settings) {
        if Arc::ptr_eq(&content, self.game.content()) {
            self.game.settings = settings;
        } else {
            self.game = Game::new(content, settings, 0);
        }
    }

    fn compare(&mut self, hash: [u8; 4]) {
        self.at.checkpoints += 1;
        let tick = self.at.tick;
        if hash == short_hash(&self.game) {
            self.at.last_agreed = Some(tick);
        } else if self.drift.is_none() {
            let before = self
                .at
                .last_agreed
                .map(|tick| format!(" (that at tick {tick} agrees)"));
            let (then, now) = (
                self.recording.version.escape_debug(),
                env!("CARGO_PKG_VERSION"),
            );
            let message = format!(
                "the checkpoint at tick {tick} is the first that differs{}: {} \
                 (recorded by {then}, played by {now})",
                before.unwrap_or_default(),
                self.difference()
                    .unwrap_or("the rules and the world are the same"),
            );
            self.drift = Some((tick, message));
        }
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        Bookmark {
            position: self.at,
            snapshot: self.game.snapshot(),
            settings: self.game.settings().clone(),
            content: self.game.content().clone(),
        }
    }

    pub(super) fn return_to(&mut self, bookmark: &Bookmark) {
        self.adopt(bookmark.content.clone(), bookmark.settings.clone());
        self.game.rewind(&bookmark.snapshot);
        self.at = bookmark.position;
    }
}
