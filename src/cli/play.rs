//! `seckel play`: the game in a window.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use super::reload::Watcher;
use super::saves::{Keeper, Saves};
use super::window::{self, Show};
use super::{Outcome, Session, WorldOptions, warn};
use crate::engine::{Binding, Flow, Input, Probe, View};
use crate::game::{Game, SaveStatus};
use crate::platform;

#[derive(clap::Args, Default, PartialEq)]
#[group(skip)]
pub struct Options {
    /// Skips the title and starts there, touching no save
    #[arg(long, value_name = "PLACE")]
    start: Option<String>,
    /// Keeps the save and the settings here, and not in the system's data folder
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// Records the game to this file, for `seckel replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    window: window::Options,
}

pub fn run(options: &Options, world: &WorldOptions) -> Outcome {
    let sources = world.sources()?;
    let content = Arc::new(sources.load()?);
    // A game reserves room that it seldom touches, which costs nothing if the pages are fresh.
    platform::return_freed_memory();
    let by_the_clock = || {
        SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .map_or(0, |time| time.subsec_micros().into())
    };
    let folder = options
        .save_dir
        .clone()
        .map_or_else(|| platform::data_folder("seckel"), Ok)?;
    let (mut saves, settings) = Saves::new(&folder, content.name());
    let mut game = Game::new(
        content.clone(),
        settings,
        world.seed.unwrap_or_else(by_the_clock),
    );
    let mut found = None;
    if let Some(place) = &options.start {
        game.go_to(place)?;
    } else {
        let status;
        (status, found) = saves.open().unwrap_or_else(|error| {
            warn(format_args!("warning: {error}"));
            (SaveStatus::Unreachable, None)
        });
        game.show_title(status);
    }
    if let Some(trouble) = saves.settings_trouble.take() {
        game.notify(trouble);
    }

    let mut session = Session::new(game).with_saves(Keeper::start(saves), found);
    if let Some(path) = &options.record {
        session.record(path)?;
    }
    let mut play = Play {
        session,
        watcher: Watcher::start(world, sources),
    };
    let show = AssertUnwindSafe(|| options.window.run(&mut play, &folder, None));
    let shown = catch_unwind(show)
        .unwrap_or_else(|panic| play.session.crash(&folder.join(content.name()), panic));
    let kept = play.session.finish();
    shown.and(Ok(kept?))
}

/// A session that the player steers, in a world whose files may change under it.
struct Play {
    session: Session,
    watcher: Option<Watcher>,
}

impl Show for Play {
    fn game(&self) -> &Game {
        self.session.game()
    }

    fn advance(&mut self, input: Input, probe: &mut dyn Probe) -> Flow {
        let has_reloaded = self
            .watcher
            .as_mut()
            .is_some_and(|watcher| watcher.serve(&mut self.session));
        match self.session.advance(input, probe) {
            Flow::Continue if has_reloaded => Flow::Loaded,
            flow => flow,
        }
    }

    fn draw_over(&self, screen: &mut View) {
        if let Some(watcher) = &self.watcher {
            watcher.draw(screen, &self.game().content().ui);
        }
    }

    fn bindings(&self) -> &[Binding] {
        self.game().settings().bindings()
    }

    fn is_paused(&self) -> bool {
        let page = self.game().state.menus.top();
        page.is_some_and(|page| !page.is_see_through())
            && self.watcher.as_ref().is_none_or(Watcher::is_settled)
    }

    fn scale(&self) -> Option<i32> {
        Some(self.game().settings().scale.into())
    }
}
