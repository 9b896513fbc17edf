//! `seckel bench`: plays recordings with no window, and times every part of every frame.

mod baseline;
mod scenes;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use indicatif::{ProgressBar, ProgressFinish};
use serde::{Deserialize, Serialize};

use super::profile::{Profiler, Report, Samples, Trace};
use super::{Outcome, Playback, WorldOptions, replay, warn};
use crate::engine::{Canvas, Phase, Screen};
use crate::game::CANVAS;
use baseline::Change;
use scenes::SCENES;

/// As a window starts.
const SCALE: i32 = 2;

#[derive(clap::Args)]
pub struct Options {
    /// A recording to time, in place of the built-in scenes
    #[arg(conflicts_with_all = ["scene", "keep"])]
    file: Option<PathBuf>,
    /// Times only these built-in scenes
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(SCENES.iter().map(|scene| scene.name)))]
    scene: Vec<String>,
    /// Leaves each built-in scene's recording in this folder, as NAME.rec, for `replay --at`
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// How often to play each. A tick's time is its least over the rounds
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=25))]
    rounds: u8,
    /// Prints JSON, and no tables
    #[arg(long)]
    json: bool,
    /// Shows what has changed beyond noise since this output of --json
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    /// Writes the last round as a trace that Perfetto opens
    #[arg(long, value_name = "OUT.json")]
    trace: Option<PathBuf>,
}

/// What `--json` prints.
#[derive(Default, Serialize, Deserialize)]
struct Results {
    scenes: Vec<Report>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<Change>>,
}

pub fn run(options: &Options, world: &WorldOptions) -> Outcome {
    let baseline = options
        .baseline
        .as_deref()
        .map(baseline::read)
        .transpose()?;
    let recordings = match &options.file {
        Some(path) => {
            let name = path.file_stem().unwrap_or_default().display().to_string();
            vec![(name, replay::open(path, world)?)]
        }
        None => scenes::record(&options.scene, options.keep.as_deref(), world)?,
    };
    let mut trace = options.trace.as_ref().map(|_| Trace::default());
    let mut results = Results {
        scenes: time_all(recordings, options.rounds, trace.as_mut())?,
        changes: None,
    };
    if let Some((trace, path)) = trace.zip(options.trace.as_ref()) {
        trace.write(path)?;
    }
    results.changes = baseline
        .map(|old| baseline::compare(&old.scenes, &results.scenes))
        .transpose()?;

    let out = &mut io::stdout().lock();
    if options.json {
        return Ok(writeln!(
            out,
            "{}",
            serde_json::to_string_pretty(&results)?
        )?);
    }
    for report in &results.scenes {
        writeln!(out, "{report}")?;
    }
    if let Some(worst) = results
        .scenes
        .iter()
        .max_by(|a, b| a.frame.max_us.total_cmp(&b.frame.max_us))
    {
        let kept = options
            .keep
            .as_ref()
            .map(|folder| scenes::file(folder, &worst.name));
        match options.file.clone().or(kept) {
            Some(path) => writeln!(
                out,
                "The worst frame: seckel replay {path:?} --at {}",
                worst.frame.worst_tick
            )?,
            None => writeln!(
                out,
                "To see a worst frame, add --keep DIR, then: seckel replay DIR/NAME.rec --at TICK"
            )?,
        }
    }
    if let Some(changes) = &results.changes {
        writeln!(
            out,
            "\nChanges beyond noise since the baseline: {}",
            changes.len()
        )?;
        changes
            .iter()
            .try_for_each(|change| writeln!(out, "{change}"))?;
    }
    Ok(())
}

/// The scenes take turns, so that a spell in which the machine is busy spoils only one round of each.
fn time_all(
    mut recordings: Vec<(String, Playback)>,
    rounds: u8,
    mut trace: Option<&mut Trace>,
) -> Outcome<Vec<Report>> {
    let ticks: u64 = recordings
        .iter()
        .map(|(_, playback)| playback.length())
        .sum();
    let progress =
        ProgressBar::new(ticks * u64::from(rounds)).with_finish(ProgressFinish::AndClear);
    let mut all: Vec<Samples> = recordings.iter().map(|_| Samples::default()).collect();
    let mut profiler = Profiler::default();
    for round in 1..=rounds {
        for ((name, playback), samples) in recordings.iter_mut().zip(&mut all) {
            let mut trace = trace.as_deref_mut().filter(|_| round == rounds);
            if let Some(trace) = &mut trace {
                trace.begin_track(name);
            }
            samples.begin_round();
            time(playback, &mut profiler, |profiler| {
                samples.add(profiler);
                if let Some(trace) = &mut trace {
                    trace.add(profiler);
                }
                progress.inc(1);
            })?;
            if round < rounds {
                playback.restart()?;
            } else if let Some((_, drift)) = playback.drift() {
                progress.suspend(|| warn(format_args!("warning: {name}: {drift}")));
            }
        }
    }
    Ok(recordings
        .iter()
        .zip(all)
        .map(|((name, _), samples)| samples.report(name))
        .collect())
}

/// Does for each tick what a window would, up to presenting.
fn time(
    playback: &mut Playback,
    profiler: &mut Profiler,
    mut listener: impl FnMut(&Profiler),
) -> Outcome {
    let (mut canvas, mut screen, window) = (
        Canvas::new(CANVAS),
        Screen::new(CANVAS),
        CANVAS.times(SCALE),
    );
    let mut pixels = vec![0; window.area()];
    let mut show_untimed = true;
    loop {
        // Loading a save is no part of play, and nor is the first picture after it.
        if playback.prepare()? | std::mem::take(&mut show_untimed) {
            playback.game().draw(&mut canvas, &mut ());
            screen.refresh(&canvas, window, &mut pixels);
        }
        profiler.begin_frame();
        let Some(flow) = playback.step(profiler)? else {
            return Ok(());
        };
        profiler.end(Phase::Update);
        playback.game().draw(&mut canvas, profiler);
        profiler.end(Phase::Draw);
        // Only there can a window move its own pixels.
        if cfg!(target_os = "linux") {
            screen.scroll(&canvas, window);
        }
        screen.refresh(&canvas, window, std::hint::black_box(&mut pixels));
        profiler.end(Phase::Upscale);
        profiler.note_tick(Some(playback.tick()), flow);
        listener(profiler);
    }
}
