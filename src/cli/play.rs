//! `seckel play`: the game in a window.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::saves::{Keeper, Saves};
use super::{Outcome, Session, WorldOptions, warn};
use crate::engine::TICKS_PER_SECOND;
use crate::game::{CANVAS, Game, SaveStatus};
use crate::platform::{self, WindowError, WindowOptions};

#[derive(clap::Args, Default, PartialEq)]
#[group(skip)]
pub struct Options {
    /// Skips the title and starts there, touching no save
    #[arg(long, value_name = "PLACE")]
    start: Option<String>,
    /// Keeps the save and the settings here, and not in the system's data folder
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    #[command(flatten)]
    window: Window,
}

/// How any command that opens a window wants it.
#[derive(clap::Args, Default, PartialEq)]
pub struct Window {
    /// How many times larger than 400x300 the window starts
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    pub scale: Option<u8>,
    /// A small window that stays above others, in a corner of the screen
    #[arg(long)]
    on_top: bool,
    /// Frames drawn in a second. The game's speed is the same
    #[arg(long, value_parser = PossibleValuesParser::new(["30", "60"]).try_map(|fps| fps.parse::<u32>()))]
    fps: Option<u32>,
    /// Plays no sound
    #[arg(long)]
    pub mute: bool,
}

impl Window {
    /// The scale that was asked for, if any was.
    pub fn scale(&self) -> Option<i32> {
        self.scale.map(i32::from).or(self.on_top.then_some(1))
    }

    /// Runs `game` in a window until either ends.
    pub fn run(&self, game: &mut impl crate::engine::Game, title: &str) -> Outcome {
        let usual = WindowOptions::new(title, CANVAS);
        let ticks_per_frame = self.fps.map_or(1, |fps| TICKS_PER_SECOND / fps);
        let options = WindowOptions {
            scale: self.scale().unwrap_or(usual.scale),
            on_top: self.on_top,
            ticks_per_frame,
            ..usual
        };
        platform::run(game, &options).map_err(|error| match error {
            WindowError::Open(_) => format!("{error}\nThese need no display: console, preview, prove, bench, check, new, import and replay --verify.").into(),
            WindowError::Present(_) => error.into(),
        })
    }
}

pub fn run(options: &Options, world: &WorldOptions) -> Outcome {
    let content = world.load()?;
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
    session.override_scale(options.window.scale());
    let shown = options.window.run(&mut session, &content.world.title);
    let kept = session.finish();
    shown.and(Ok(kept?))
}
