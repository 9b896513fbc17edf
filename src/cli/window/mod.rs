//! What `play` and `replay` share: the window's options, its sound, and the keys F3, F4 and F12.

mod sound;

use std::cell::RefCell;
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::profile::{Graph, Profiler};
use super::{Outcome, warn};
use crate::assets::encode_png;
use crate::engine::{
    self, Binding, Canvas, Flow, Input, Key, Phase, Point, Probe, Rest, TICKS_PER_SECOND, View,
};
use crate::game::{CANVAS, Game};
use crate::platform::{self, Speaker, WindowError, WindowOptions};
use sound::Sound;

const HEADLESS: &str = "console, preview, prove, bench, check, new, import and replay --verify";

/// How long it says where a screenshot went, in ticks.
const NOTICE_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// What a window shows: a game, and whatever steers it.
pub trait Show {
    fn game(&self) -> &Game;

    /// One tick of the window, with the keys that the player pressed in it.
    fn advance(&mut self, input: Input, probe: &mut dyn Probe) -> Flow;

    /// Draws what is not the game's own.
    fn draw_over(&self, screen: &mut View);

    fn bindings(&self) -> &[Binding];

    /// Whether nothing would happen until the player came back.
    fn is_paused(&self) -> bool;

    /// Whether the game's sounds should be heard.
    fn is_audible(&self) -> bool {
        true
    }

    /// The size of window that the game's options ask for, if they have a say.
    fn scale(&self) -> Option<i32> {
        None
    }

    /// The number of the last tick, as `replay --at` takes it, if it has one.
    fn tick(&self) -> Option<u64> {
        None
    }
}

/// How any command that opens a window wants it.
#[derive(clap::Args, Default, PartialEq)]
#[group(skip)]
pub struct Options {
    /// How many times larger than 400x300 the window starts
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    scale: Option<u8>,
    /// A small window that stays above others, in a corner of the screen
    #[arg(long)]
    on_top: bool,
    /// Frames drawn in a second. The game's speed is the same
    #[arg(long, value_parser = PossibleValuesParser::new(["30", "60"]).try_map(|fps| fps.parse::<u32>()))]
    fps: Option<u32>,
    /// Plays no sound
    #[arg(long)]
    mute: bool,
}

impl Options {
    /// Runs `show` in a window until either ends. Screenshots go under `data_folder`. If there is a
    /// `listener`, it hears how long every frame took.
    pub fn run(
        &self,
        show: &mut dyn Show,
        data_folder: &Path,
        listener: Option<&mut dyn FnMut(&Profiler)>,
    ) -> Outcome {
        let scale = self.scale.map(i32::from).or(self.on_top.then_some(1));
        let usual = WindowOptions::new(&show.game().content().world.title, CANVAS);
        let options = WindowOptions {
            scale: scale.unwrap_or(usual.scale),
            on_top: self.on_top,
            ticks_per_frame: self.fps.map_or(1, |fps| TICKS_PER_SECOND / fps),
            ..usual
        };
        let mut stage = Stage {
            overruled_scale: scale.and(show.scale()),
            scale: options.scale,
            show,
            sound: (!self.mute).then(|| (Sound::default(), Speaker::open())),
            profiler: listener.as_ref().map(|_| RefCell::default()),
            listener: listener.map(|listener| listener as _),
            graph: None,
            shows_shapes: false,
            is_resting: false,
            data_folder,
            notice: (String::new(), 0),
        };
        platform::run(&mut stage, &options).map_err(|error| match error {
            WindowError::Open(_) => format!("{error}\nThese need no display: {HEADLESS}.").into(),
            WindowError::Present(_) => error.into(),
        })
    }
}

/// A show, with all that the window adds to it.
struct Stage<'a> {
    show: &'a mut dyn Show,
    sound: Option<(Sound, Speaker)>,
    /// The scale from the command line holds while the show's own stays at `overruled_scale`.
    scale: i32,
    overruled_scale: Option<i32>,
    /// There is one only while someone wants to know, so that otherwise no clock is read.
    profiler: Option<RefCell<Profiler>>,
    listener: Option<&'a mut dyn FnMut(&Profiler)>,
    graph: Option<Graph>,
    shows_shapes: bool,
    is_resting: bool,
    data_folder: &'a Path,
    /// With the ticks that it has left.
    notice: (String, u32),
}

impl Stage<'_> {
    fn toggle_graph(&mut self) {
        self.graph = self.graph.is_none().then(Graph::default);
        if self.listener.is_none() {
            self.profiler = self.graph.as_ref().map(|_| RefCell::default());
        }
    }

    fn take_screenshot(&mut self) {
        let (mut canvas, folder) = (Canvas::new(CANVAS), self.data_folder.join("screenshots"));
        self.show.game().draw(&mut canvas, &mut ());
        self.draw_tools(&mut canvas);
        let written = encode_png(&canvas)
            .and_then(|png| platform::write_numbered(&folder, "shot", "png", &png));
        let message = match written {
            Ok(path) => format!("The screenshot is in {}", path.display()),
            Err(error) => format!(
                "No screenshot: cannot write in {}: {error}",
                folder.display()
            ),
        };
        warn(&message);
        self.notice = (message, NOTICE_TICKS);
    }

    fn draw_tools(&self, canvas: &mut Canvas) {
        let (game, sprites) = (self.show.game(), canvas.take_sprite_count());
        if self.shows_shapes {
            game.draw_shapes(canvas);
        }
        if let Some(graph) = &self.graph {
            graph.draw(&mut canvas.screen(), game, sprites);
        }
    }

    fn follow_with_sound(&mut self) {
        if let Some((sound, speaker)) = &mut self.sound {
            let is_audible = self.show.is_audible() && !self.is_resting;
            sound.follow(self.show.game(), is_audible, |request| {
                speaker.send(request)
            });
        }
    }
}

impl engine::Game for Stage<'_> {
    fn update(&mut self, input: Input) -> Flow {
        self.notice.1 = self.notice.1.saturating_sub(1);
        // A key that the player has given to an action does only that.
        let free_key = input
            .key
            .filter(|&key| self.bindings().iter().all(|binding| binding.0 != key));
        match free_key {
            Some(Key::F3) => self.toggle_graph(),
            Some(Key::F4) => self.shows_shapes ^= true,
            Some(Key::F12) => self.take_screenshot(),
            _ => {}
        }
        let mut profiler = self.profiler.as_mut().map(RefCell::get_mut);
        let mut flow = self.show.advance(input, &mut profiler);
        if flow == Flow::Continue && free_key == Some(Key::F12) {
            flow = Flow::Loaded;
        }
        if let Some(profiler) = profiler {
            profiler.note_tick(self.show.tick(), flow);
        }
        self.follow_with_sound();
        flow
    }

    fn draw(&self, canvas: &mut Canvas) {
        let game = self.show.game();
        canvas.take_sprite_count();
        let mut profiler = self.profiler.as_ref().map(RefCell::borrow_mut);
        game.draw(canvas, &mut profiler.as_deref_mut());
        if let Some(profiler) = &mut profiler {
            profiler.end(Phase::Draw);
        }
        self.draw_tools(canvas);
        let (screen, ui) = (&mut canvas.screen(), &game.content().ui);
        self.show.draw_over(screen);
        if self.notice.1 > 0 {
            ui.plate(
                screen,
                &self.notice.0,
                Point::new(CANVAS.width / 2, CANVAS.height - 40),
                ui.gold,
            );
        }
    }

    fn bindings(&self) -> &[Binding] {
        self.show.bindings()
    }

    fn tick_rate(&self) -> u32 {
        TICKS_PER_SECOND * u32::from(self.show.game().settings().speed) / 100
    }

    fn scale(&self) -> Option<i32> {
        let own = self
            .show
            .scale()
            .filter(|&own| Some(own) != self.overruled_scale);
        Some(own.unwrap_or(self.scale))
    }

    fn rest(&mut self, unattended: bool) -> Rest {
        let is_paused = self.show.is_paused();
        self.is_resting = unattended && is_paused && self.notice.1 == 0;
        if self.is_resting {
            self.follow_with_sound();
            Rest::Asleep
        } else if is_paused && self.profiler.is_none() {
            Rest::Dozing
        } else {
            Rest::Awake
        }
    }

    fn frame_began(&mut self) {
        if let Some(profiler) = &mut self.profiler {
            profiler.get_mut().begin_frame();
        }
    }

    fn phase_ended(&mut self, phase: Phase) {
        let Some(profiler) = self.profiler.as_mut().map(RefCell::get_mut) else {
            return;
        };
        // `draw` has ended that phase already. The rest was the profiler's own picture.
        if phase == Phase::Draw {
            return profiler.skip();
        }
        profiler.end(phase);
        if phase == Phase::Present {
            if let Some(graph) = &mut self.graph {
                graph.add(profiler.frame);
            }
            if let Some(listener) = &mut self.listener {
                listener(profiler);
            }
        }
    }
}
