//! `seckel preview`: a picture of a whole place, or of an image file as the engine holds it.

use std::path::{Path, PathBuf};

use super::{Outcome, WorldOptions, write_file};
use crate::assets::{encode_png, preview_image};
use crate::game::{Game, Settings};

#[derive(clap::Args)]
pub struct Options {
    /// area:NAME, dungeon:LEVEL, mine:DEPTH, or a PNG or Aseprite file
    #[arg(value_name = "PLACE|IMAGE")]
    subject: String,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Which room of a dungeon's run, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    room: Option<u32>,
    /// Draws a room's proven route over it
    #[arg(long)]
    route: bool,
    /// Shows a room after each stage of its recipe, side by side
    #[arg(long)]
    stages: bool,
}

pub fn run(options: &Options, world: &WorldOptions) -> Outcome {
    let (subject, path) = (&options.subject, Path::new(&options.subject));
    let is_place = ["area:", "dungeon:", "mine:"]
        .iter()
        .any(|kind| subject.starts_with(kind));
    let picture = if !is_place && path.extension().is_some() {
        preview_image(path)?
    } else {
        let mut game = Game::new(world.load()?, Settings::default(), world.seed());
        game.go_to(subject)?;
        options
            .room
            .map_or(Ok(()), |room| game.skip_to_room(room - 1))?;
        encode_png(&if options.stages {
            game.preview_stages()
        } else {
            game.preview(options.route)
        }?)?
    };
    Ok(write_file(&options.output, &picture)?)
}
