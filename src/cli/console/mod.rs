//! `seckel console`: the real update and draw with no window, driven by lines of text.

mod lines;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

pub use lines::Console;

use super::saves::{Keeper, Saves};
use super::{Outcome, Session, WorldOptions, warn};
use crate::game::{Game, SaveStatus, Settings};

const LONGEST_LINE: u64 = 64 << 10;

#[derive(clap::Args)]
pub struct Options {
    /// Continues the save in this folder, and saves to it. Without it no save is touched
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
}

pub fn run(options: &Options, world: &WorldOptions) -> Outcome {
    let content = world.load()?;
    let new_game = |settings| Game::new(content.clone(), settings, world.seed());
    let mut console = Console::new(match &options.save_dir {
        Some(folder) => continued(Saves::new(folder, content.name()), new_game)?,
        None => Session::new(new_game(Settings::default())),
    });
    let outcome =
        catch_unwind(AssertUnwindSafe(|| read_lines(&mut console))).unwrap_or_else(|panic| {
            let beside_the_save = options
                .save_dir
                .as_ref()
                .map(|folder| folder.join(content.name()));
            console
                .session
                .crash(&beside_the_save.unwrap_or_else(std::env::temp_dir), panic)
        });
    let kept = console.finish();
    outcome.and(Ok(kept?))
}

fn continued(
    (mut saves, settings): (Saves, Settings),
    new_game: impl Fn(Settings) -> Game,
) -> Outcome<Session> {
    if let Some(trouble) = &saves.settings_trouble {
        warn(format_args!("warning: {trouble}"));
    }
    let (status, found) = saves.open()?;
    let trouble = status
        .trouble()
        .map(|trouble| format!("{trouble} ({})", saves.folder().display()));
    match (status, trouble) {
        (SaveStatus::Newer | SaveStatus::InUse, Some(trouble)) => return Err(trouble.into()),
        (_, Some(trouble)) => warn(format_args!("warning: {trouble}")),
        (_, None) => {}
    }
    let mut game = new_game(settings);
    if let Some(save) = &found {
        game.resume(save);
    }
    Ok(Session::new(game).with_saves(Keeper::start(saves), found))
}

/// At a terminal an error is only printed. In a pipe it is the end.
fn read_lines(console: &mut Console) -> Outcome {
    let (interactive, mut out) = (io::stdin().is_terminal(), io::stdout().lock());
    let mut input = io::BufReader::new(
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(io::stdin()),
    );
    let mut number = 0_u64;
    loop {
        if interactive {
            write!(out, "> ").and_then(|()| out.flush())?;
        }
        let (mut bytes, mut limited) = (Vec::new(), input.by_ref().take(LONGEST_LINE + 1));
        if limited.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(());
        } else if bytes.len() as u64 > LONGEST_LINE {
            let number = number + 1;
            return Err(format!("line {number}: a line is at most {LONGEST_LINE} bytes").into());
        }
        // A carriage return on its own ends a line too.
        for line in String::from_utf8_lossy(&bytes).trim_end().split('\r') {
            number += 1;
            let answer = console.run(line);
            // Whoever has read an answer, or is being waited for, may end the program with a kill.
            if input.buffer().is_empty() || answer.as_ref().is_ok_and(|answer| !answer.is_empty()) {
                console.session.flush_recording();
            }
            match answer {
                Ok(answer) if answer.is_empty() => {}
                Ok(answer) => writeln!(out, "{answer}")?,
                Err(error) if interactive => warn(format_args!("error: {error}")),
                Err(error) => return Err(format!("line {number}: {error}").into()),
            }
            if console.has_quit {
                return Ok(());
            }
        }
    }
}
