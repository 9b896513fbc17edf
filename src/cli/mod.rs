//! The command line: one file for each subcommand, and the [`Session`] that serves a running game.

mod bench;
mod check;
mod console;
mod files;
mod import;
mod new;
mod play;
mod preview;
mod profile;
mod prove;
mod recording;
mod reload;
mod replay;
mod saves;
mod session;
mod window;

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand};

pub use console::Console;
pub use recording::{Playback, Recording, Rewinder};
pub use session::Session;

use files::write_file;

use crate::assets::Problems;
use crate::game::{Content, Sources};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A pear wants an orchard of its own. With no command, plays the game.
#[derive(Parser)]
#[command(
    name = "seckel",
    version,
    after_help = "A PLACE is area:NAME, dungeon:LEVEL or mine:DEPTH."
)]
struct Call {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
    #[command(flatten)]
    world: WorldOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Plays the game in a window
    Play(play::Options),
    /// Plays with no window, driven by lines on stdin (try `help`)
    Console(console::Options),
    /// Draws a whole area, room or floor, or an image file, as the engine sees it
    Preview(preview::Options),
    /// Generates rooms or floors from consecutive seeds, and verifies each
    Prove(prove::Options),
    /// Watches a recording, or checks it with no window
    Replay(replay::Options),
    /// Times every part of a frame with no window, on built-in scenes or a recording
    Bench(bench::Options),
    /// Starts a world of your own: a small, commented one that plays as it is
    New(new::Options),
    /// Looks for mistakes in a world, and shows each at its line
    Check(check::Options),
    /// Adds an area to a world, from a Tiled map or a bounds file
    Import(import::Options),
}

#[derive(Args, Clone, Default)]
struct WorldOptions {
    /// Plays the world in this folder, and not the built-in one
    #[arg(long, global = true, value_name = "DIR")]
    world: Option<PathBuf>,
    /// Reads the built-in art from this folder
    #[arg(long, global = true, value_name = "DIR")]
    sprites: Option<PathBuf>,
    /// The seed of the first trip [default: by the clock in a window, otherwise 1]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
}

impl WorldOptions {
    fn sources(&self) -> Result<Sources, Problems> {
        Sources::read(self.world.as_deref(), self.sprites.as_deref())
    }

    fn load(&self) -> Result<Arc<Content>, Problems> {
        self.sources()?.load().map(Arc::new)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }
}

/// Runs the program. Its status is 1 after an error, and 2 after a wrong call.
pub fn main() -> ExitCode {
    let Call {
        command,
        play,
        world,
    } = Call::parse();
    if command.is_some() && play != play::Options::default() {
        let message = "put the options of `play` after it, or leave the command out";
        <Call as clap::CommandFactory>::command()
            .error(clap::error::ErrorKind::ArgumentConflict, message)
            .exit();
    }
    let outcome = match command.unwrap_or(Command::Play(play)) {
        Command::Play(options) => play::run(&options, &world),
        Command::Console(options) => console::run(&options, &world),
        Command::Preview(options) => preview::run(&options, &world),
        Command::Prove(options) => prove::run(&options, &world),
        Command::Replay(options) => replay::run(&options, &world),
        Command::Bench(options) => bench::run(&options, &world),
        Command::New(options) => new::run(&options),
        Command::Check(options) => check::run(&options, &world),
        Command::Import(options) => import::run(&options),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    // Whoever read the output has seen enough.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    warn(format_args!(
        "{}{error}",
        if error.is::<Problems>() {
            ""
        } else {
            "error: "
        }
    ));
    ExitCode::FAILURE
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when that is closed.
fn warn(message: impl std::fmt::Display) {
    let _nowhere_to_say_so = writeln!(io::stderr(), "{message}");
}

/// A path for a command that the reader may copy.
fn as_typed(path: &Path) -> String {
    let path = path.display().to_string();
    let plain = |letter: char| letter.is_alphanumeric() || "/\\.:-_".contains(letter);
    if path.chars().all(plain) {
        path
    } else {
        format!("\"{path}\"")
    }
}
