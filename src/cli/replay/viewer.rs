//! Watching a recording: its keys, and the bar under the picture.

use crate::cli::window::Show;
use crate::cli::{Playback, Rewinder};
use crate::engine::{
    Action, Binding, Flow, Input, Key, Point, Probe, Rect, Repeat, TICKS_PER_SECOND, Text, View,
};
use crate::game::{CANVAS, Game};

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

/// The keys steer the recording, and the recording steers the game.
pub struct Viewer {
    pub rewinder: Rewinder,
    is_paused: bool,
    /// Then it does nothing that a game would not, and closes at the end.
    is_timed: bool,
    is_bar_hidden: bool,
    speed: u32,
    repeat: Repeat,
    pub failure: Option<String>,
}

impl Viewer {
    /// Opens at the tick `at`: paused there, unless it is timed.
    pub fn new(playback: Playback, at: Option<u64>, is_timed: bool) -> Result<Viewer, String> {
        let mut rewinder = Rewinder::new(playback);
        rewinder.seek(at.unwrap_or(0))?;
        Ok(Viewer {
            rewinder,
            is_paused: at.is_some() && !is_timed,
            is_timed,
            is_bar_hidden: false,
            speed: 1,
            repeat: Repeat::default(),
            failure: None,
        })
    }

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
