//! F3: the last few seconds of frame times, drawn over the game.

use std::time::Duration;

use arrayvec::ArrayVec;

use super::{Frame, percentile};
use crate::engine::{Colour, Phase, Point, Rect, Rgb, View};
use crate::game::view::ui::Ui;
use crate::game::{CANVAS, Game, TILE, VIEWPORT};

/// One column of pixels each.
const FRAMES: usize = 180;
const BARS_HEIGHT: i32 = 36;
const MARGIN: i32 = 4;
const ROW: i32 = 10;
/// The table's columns: a heading, its percentile, and where its numbers end.
const COLUMNS: [(&str, usize, i32); 3] = [("p50", 50, 92), ("p99", 99, 136), ("worst", 100, 180)];

/// In the order of [`Phase::ALL`].
const COLOURS: [Rgb; Phase::ALL.len()] = [
    Rgb::new(140, 145, 170),
    Rgb::new(140, 200, 75),
    Rgb::new(255, 216, 79),
    Rgb::new(90, 200, 250),
    Rgb::new(242, 106, 84),
];

#[derive(Default)]
pub struct Graph {
    /// The oldest first. Frames that loaded something are not among them.
    frames: ArrayVec<Frame, FRAMES>,
    last_load: Option<Duration>,
}

impl Graph {
    pub fn add(&mut self, frame: Frame) {
        if frame.has_loaded {
            self.last_load = Some(frame.phases[Phase::Update as usize]);
            return;
        }
        if self.frames.is_full() {
            self.frames.remove(0);
        }
        self.frames.push(frame);
    }

    pub fn draw(&self, screen: &mut View, game: &Game, sprites: u32) {
        let content = game.content();
        let (ui, colours) = (
            &content.ui,
            COLOURS.map(|colour| content.art.palette.nearest(colour)),
        );
        let (width, rows) = (FRAMES as i32 + 2 * MARGIN, Phase::ALL.len() as i32 + 4);
        let mut panel = Rect::new(
            CANVAS.width - width,
            VIEWPORT.y,
            width,
            BARS_HEIGHT + rows * ROW + 3 * MARGIN,
        );
        // It moves out of the player's way, to a place under F4's legend.
        let scene = &game.state.scene;
        let player = scene.player_at().floor() - scene.camera.centre + VIEWPORT.centre();
        if panel.shifted(Point::new(0, TILE)).contains(player) {
            (panel.x, panel.y) = (0, panel.y + ui.font.line_height() + 1);
        }
        screen.fill(panel, ui.black);
        let bars = Rect::new(
            panel.x + MARGIN,
            panel.y + MARGIN,
            FRAMES as i32,
            BARS_HEIGHT,
        );
        self.draw_bars(screen, ui, bars, colours);

        let row = |number: i32| Point::new(bars.x, bars.bottom() + MARGIN + number * ROW);
        ui.write(screen, "ms", row(0), ui.soft);
        for (heading, _, end) in COLUMNS {
            ui.write_before(screen, heading, row(0).offset(end, 0), ui.soft);
        }
        for (phase, number) in Phase::ALL.into_iter().zip(1..) {
            let label = (phase.name(), colours[phase as usize]);
            self.draw_row(screen, ui, row(number), label, |frame| {
                frame.phases[phase as usize]
            });
        }
        self.draw_row(screen, ui, row(rows - 3), ("frame", ui.ink), Frame::total);

        let entities = scene.entities.len();
        ui.write(
            screen,
            format_args!("entities {entities}"),
            row(rows - 2),
            ui.soft,
        );
        ui.write_before(
            screen,
            format_args!("sprites {sprites}"),
            row(rows - 2).offset(bars.width, 0),
            ui.soft,
        );
        let allocations: u64 = self.frames.iter().map(|frame| frame.allocations).sum();
        ui.write(
            screen,
            format_args!("allocations {allocations}"),
            row(rows - 1),
            ui.soft,
        );
        if let Some(load) = self.last_load {
            let text = format_args!("load {:.1} ms", milliseconds(load));
            ui.write_before(screen, text, row(rows - 1).offset(bars.width, 0), ui.soft);
        }
    }

    /// The phases of each frame are stacked, the first at the bottom.
    fn draw_bars(
        &self,
        screen: &mut View,
        ui: &Ui,
        area: Rect,
        colours: [Colour; Phase::ALL.len()],
    ) {
        let worst = self
            .frames
            .iter()
            .map(Frame::total)
            .max()
            .unwrap_or_default();
        // A scale that only doubles and halves stands still long enough to be read.
        let mut full = Duration::from_micros(250);
        while full < worst {
            full *= 2;
        }
        let y_of = |time: Duration| {
            area.bottom() - (time.div_duration_f32(full) * area.height as f32).round() as i32
        };
        for (frame, x) in self
            .frames
            .iter()
            .zip(area.right() - self.frames.len() as i32..)
        {
            let mut below = Duration::ZERO;
            for (time, colour) in frame.phases.into_iter().zip(colours) {
                let (top, bottom) = (y_of(below + time), y_of(below));
                screen.fill(Rect::new(x, top, 1, bottom - top), colour);
                below += time;
            }
        }
        screen.fill(Rect { height: 1, ..area }, ui.slate);
        screen.fill(Rect::new(area.x, area.bottom(), area.width, 1), ui.slate);
        ui.write(
            screen,
            format_args!("{} ms", milliseconds(full)),
            area.corner().offset(0, 2),
            ui.soft,
        );
    }

    fn draw_row(
        &self,
        screen: &mut View,
        ui: &Ui,
        at: Point,
        (label, colour): (&str, Colour),
        time_of: impl Fn(&Frame) -> Duration,
    ) {
        let mut times: ArrayVec<Duration, FRAMES> = self.frames.iter().map(time_of).collect();
        ui.write(screen, label, at, colour);
        for (_, percent, end) in COLUMNS {
            let time = milliseconds(percentile(&mut times, percent));
            ui.write_before(screen, format_args!("{time:.3}"), at.offset(end, 0), colour);
        }
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}
