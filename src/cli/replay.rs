//! `seckel replay`: a recording in a window, or checked with none.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::profile::{Profiler, Samples, Trace};
use super::window::{self, Show};
use super::{Outcome, Playback, Recording, Rewinder, WorldOptions, warn};
use crate::engine::{
    Action, Binding, Flow, Input, Key, Point, Probe, Rect, Repeat, TICKS_PER_SECOND, Text, View,
};
use crate::game::{CANVAS, Game};
use crate::platform;

const PAUSE: Action = Action::custom(0);
const STEP_BACK: Action = Action::custom(1);
const STEP: Action = Action::custom(2);
const RESTART: Action = Action::custom(3);
const HIDE: Action = Action::custom(4);
const QUIT: Action = Action::custom(5);

const BINDINGS: &[Binding] = &[
    (Key::Space, PAUSE),
    (Key::Comma, STEP_BACK),
    (Key::PageUp, STEP_BACK),
    (Key::Period, STEP),
    (Key::PageDown, STEP),
    (Key::Left, Action::LEFT),
    (Key::Right, Action::RIGHT),
    (Key::Up, Action::UP),
    (Key::Down, Action::DOWN),
    (Key::Home, RESTART),
    (Key::Tab, HIDE),
    (Key::Escape, QUIT),
];
const HINTS: [(&str, &str); 6] = [
    ("Space", "pause"),
    ("<>", "step"),
    ("Left Right", "seek"),
    ("Up Down", "speed"),
    ("Tab", "hide"),
    ("Esc", "quit"),
];

/// The most ticks of the recording to one of the window.
const FASTEST: u32 = 64;
/// How far one press seeks, in ticks.
const JUMP: u64 = TICKS_PER_SECOND as u64;
/// Key repeat: the ticks until it starts, and between repeats.
const REPEAT: (u8, u8) = (18, 4);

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
    let mut viewer = Viewer {
        rewinder: Rewinder::new(playback),
        is_paused: options.at.is_some() && options.trace.is_none(),
        is_timed: options.trace.is_some(),
        is_bar_hidden: false,
        speed: 1,
        repeat: Repeat::default(),
        failure: None,
    };
    viewer.rewinder.seek(options.at.unwrap_or(0))?;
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

/// The keys steer the recording, and the recording steers the game.
struct Viewer {
    rewinder: Rewinder,
    is_paused: bool,
    /// Then it does nothing that a game would not, and closes at the end.
    is_timed: bool,
    is_bar_hidden: bool,
    speed: u32,
    repeat: Repeat,
    failure: Option<String>,
}

impl Viewer {
    fn obey(&mut self, input: Input, probe: &mut dyn Probe) -> Result<Flow, String> {
        let (pressed, repeated) = (input.pressed, self.repeat.fire(input, REPEAT.0, REPEAT.1));
        self.is_paused ^= pressed.has(PAUSE);
        self.is_paused |= pressed.has(STEP) || pressed.has(STEP_BACK);
        self.is_bar_hidden ^= pressed.has(HIDE);
        self.speed = match pressed.y() {
            -1 => (self.speed * 2).min(FASTEST),
            1 => (self.speed / 2).max(1),
            _ => self.speed,
        };
        let (now, jump) = (
            self.rewinder.playback().tick(),
            JUMP * u64::from(self.speed),
        );
        let goals = [
            (RESTART, 0),
            (STEP_BACK, now.saturating_sub(1)),
            (Action::LEFT, now.saturating_sub(jump)),
            (Action::RIGHT, now + jump),
        ];
        if pressed.has(QUIT) {
            return Ok(Flow::Quit);
        } else if let Some((_, goal)) = goals.into_iter().find(|&(action, _)| repeated.has(action))
        {
            return self.rewinder.seek(goal).map(|()| Flow::Loaded);
        }

        let (ticks, mut flow) = (
            if self.is_paused {
                repeated.has(STEP).into()
            } else {
                self.speed
            },
            Flow::Continue,
        );
        for _ in 0..ticks {
            let stepped = if self.is_timed {
                self.rewinder.step_unmarked(probe)
            } else {
                self.rewinder.step(probe)
            };
            match stepped? {
                None if self.is_timed => return Ok(Flow::Quit),
                None => self.is_paused = true,
                Some(Flow::Loaded) => flow = Flow::Loaded,
                Some(_) => {}
            }
        }
        Ok(flow)
    }
}

impl Show for Viewer {
    fn game(&self) -> &Game {
        self.rewinder.playback().game()
    }

    fn advance(&mut self, input: Input, probe: &mut dyn Probe) -> Flow {
        self.obey(input, probe).unwrap_or_else(|failure| {
            self.failure = Some(failure);
            Flow::Quit
        })
    }

    fn draw_over(&self, screen: &mut View) {
        if self.is_bar_hidden {
            return;
        }
        let (playback, ui) = (self.rewinder.playback(), &self.game().content().ui);
        let (tick, length, line) = (playback.tick(), playback.length(), ui.font.line_height());
        let top = CANVAS.height - 2 * line - 4;
        screen.fill(
            Rect::new(0, top, CANVAS.width, CANVAS.height - top),
            ui.black,
        );
        screen.fill(Rect::new(0, top, CANVAS.width, 2), ui.slate);
        let done = CANVAS.width as u64 * tick / length.max(1);
        screen.fill(Rect::new(0, top, done as i32, 2), ui.gold);

        let state = match self.is_paused {
            true if tick == length && playback.is_cut_off() => "Cut off here",
            true if tick == length => "The end",
            true => "Paused",
            false => "Playing",
        };
        let clock = |ticks: u64| {
            let seconds = ticks / u64::from(TICKS_PER_SECOND);
            Text::<16>::of(format_args!("{}:{:02}", seconds / 60, seconds % 60))
        };
        ui.write(
            screen,
            format_args!("{state}  ×{}", self.speed),
            Point::new(4, top + 4),
            ui.gold,
        );
        let position = format_args!(
            "tick {tick} of {length}    {} of {}",
            clock(tick),
            clock(length)
        );
        ui.write_before(
            screen,
            position,
            Point::new(CANVAS.width - 3, top + 4),
            ui.ink,
        );
        let mut at = Point::new(4, top + 4 + line);
        for (keys, effect) in HINTS {
            at = ui.write(screen, keys, at, ui.green).offset(4, 0);
            at = ui.write(screen, effect, at, ui.soft).offset(7, 0);
        }

        let warning: Text<160> = match (playback.difference(), playback.drift()) {
            (Some(difference), _) => {
                Text::of(format_args!("This may play otherwise: {difference}"))
            }
            (None, Some((since, _))) if since <= tick => Text::of(format_args!(
                "It differs from what was played since tick {since}"
            )),
            _ => return,
        };
        ui.plate(
            screen,
            &warning,
            Point::new(CANVAS.width / 2, top - 1),
            ui.red,
        );
    }

    fn bindings(&self) -> &[Binding] {
        BINDINGS
    }

    fn is_paused(&self) -> bool {
        self.is_paused
    }

    fn is_audible(&self) -> bool {
        !self.is_paused && self.speed == 1
    }

    fn tick(&self) -> Option<u64> {
        Some(self.rewinder.playback().tick())
    }
}
