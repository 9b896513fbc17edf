//! `seckel replay`: a recording in a window, or checked with none.

mod viewer;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::profile::{Profiler, Samples, Trace};
use super::window;
use super::{Outcome, Playback, Recording, WorldOptions, warn};
use crate::platform;
use viewer::Viewer;

#[derive(clap::Args)]
pub struct Options {
    /// A recording, from `--record FILE` or the console's `record`
    file: PathBuf,
    /// Plays it with no window, and names the first checkpoint that differs
    #[arg(long, conflicts_with = "trace")]
    verify: bool,
    /// Opens paused at this tick. With --verify, stops there
    #[arg(long, value_name = "TICK")]
    at: Option<u64>,
    /// Plays to the end, prints the frame times, and writes a trace that Perfetto opens
    #[arg(long, value_name = "OUT.json")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    window: window::Options,
}

/// Stands at the start of the recording in a file, and warns of whatever is amiss with it.
pub fn open(path: &Path, world: &WorldOptions) -> Outcome<Playback> {
    let (recording, sources) = (Recording::open(path)?, world.sources()?);
    let content = Arc::new(sources.load()?);
    let playback = Playback::new(recording, sources, content)?;
    let warnings = [
        playback.difference(),
        playback
            .is_cut_off()
            .then_some("it was cut off, and plays as far as it got"),
        playback
            .is_damaged()
            .then_some("it is damaged, and plays as far as it can be read"),
    ];
    for warning in warnings.into_iter().flatten() {
        warn(format_args!("warning: {}: {warning}", path.display()));
    }
    Ok(playback)
}

pub fn run(options: &Options, world: &WorldOptions) -> Outcome {
    let playback = open(&options.file, world)?;
    if options.at > Some(playback.length()) {
        return Err(format!("the recording ends at tick {}", playback.length()).into());
    } else if options.verify {
        return verify(playback, options.at);
    }
    let mut viewer = Viewer::new(playback, options.at, options.trace.is_some())?;
    let folder = platform::data_folder("seckel")?;
    if let Some(path) = &options.trace {
        let (mut samples, mut trace) = (Samples::default(), Trace::default());
        samples.begin_round();
        trace.begin_track("replay");
        let mut listener = |profiler: &Profiler| {
            samples.add(profiler);
            trace.add(profiler);
        };
        options
            .window
            .run(&mut viewer, &folder, Some(&mut listener))?;
        trace.write(path)?;
        write!(
            io::stdout(),
            "{}",
            samples.report(&options.file.display().to_string())
        )?;
    } else {
        options.window.run(&mut viewer, &folder, None)?;
    }
    if let Some((_, drift)) = viewer.rewinder.playback().drift() {
        warn(format_args!("warning: {drift}"));
    }
    viewer.failure.map_or(Ok(()), |failure| Err(failure.into()))
}

fn verify(mut playback: Playback, last: Option<u64>) -> Outcome {
    while Some(playback.tick()) != last
        && playback.drift().is_none()
        && playback.step(&mut ())?.is_some()
    {}
    if let Some((_, drift)) = playback.drift() {
        return Err(drift.into());
    } else if playback.is_damaged() {
        return Err(format!(
            "the file is damaged; its first {} ticks agree",
            playback.tick()
        )
        .into());
    }
    let (ticks, checkpoints, status) = (
        playback.tick(),
        playback.checkpoints(),
        playback.game().status(),
    );
    Ok(writeln!(
        io::stdout(),
        "verified ticks={ticks} checkpoints={checkpoints}\n{status}"
    )?)
}
