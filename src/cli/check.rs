//! `seckel check`: every mistake in a world at once, each at its line.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Outcome, WorldOptions, warn};
use crate::game::Sources;

#[derive(clap::Args)]
pub struct Options {
    /// The world's folder [default: that of --world, or else the built-in world]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub fn run(Options { folder }: &Options, world: &WorldOptions) -> Outcome {
    let folder = folder.as_deref().or(world.world.as_deref());
    let review = Sources::read(folder, world.sprites.as_deref())?.review(world.seed())?;
    for problem in review.errors.iter().chain(&review.warnings) {
        warn(format_args!("{problem}\n"));
    }
    let content = &review.content;
    if content.art.approximated.colours > 0 {
        warn(format_args!("note: {}", content.art.approximated));
    }

    let name = folder.map_or("The built-in world".into(), |it| it.to_string_lossy());
    let warnings = counted(review.warnings.len(), "warning");
    if !review.errors.is_empty() {
        let errors = counted(review.errors.len(), "error");
        return Err(format!("{name} has {errors} and {warnings}").into());
    }
    let verdict = match review.warnings.is_empty() {
        true => "has no problems".to_owned(),
        false => format!("plays, with {warnings}"),
    };
    let floors = content.mine.as_ref().map_or(0, |mine| mine.floors.len());
    writeln!(
        io::stdout(),
        "{name} {verdict} ({}, {}, {})",
        counted(content.areas.values().len(), "area"),
        counted(content.levels.values().len(), "level"),
        counted(floors, "mine floor"),
    )?;
    Ok(())
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
