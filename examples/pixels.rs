//! Pixels in a window: `cargo run --example pixels`. The arrows move a sun over a sea.
//!
//! A program is one type with `update` and `draw`. The engine does the rest.

use seckel::engine::{Canvas, Colour, Flow, Game, Input, Palette, Point, Rect, Rgb, Size};
use seckel::platform::{self, WindowError, WindowOptions};

const CANVAS: Size = Size::new(320, 180);
const HORIZON: i32 = 120;

// A canvas holds numbers of colours, and its palette says what they look like.
const SKY: Colour = Colour(1);
const SEA: Colour = Colour(2);
const SUN: Colour = Colour(3);
const COLOURS: [Rgb; 3] = [
    Rgb::new(242, 106, 84),
    Rgb::new(32, 58, 124),
    Rgb::new(255, 216, 79),
];

struct Sunset {
    sun: Point,
    tick: i32,
}

impl Game for Sunset {
    /// Called 60 times a second, however fast the machine is.
    fn update(&mut self, input: Input) -> Flow {
        self.sun = self.sun.offset(input.held.x(), input.held.y());
        self.tick = (self.tick + 1) % 6000;
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        // Night falls by changing three colours, not 57,600 pixels.
        canvas.palette = Palette::new(COLOURS);
        canvas.palette.fade(Rgb::BLACK, (self.sun.y - 70).min(80));

        let mut screen = canvas.screen();
        screen.clear(SKY);
        screen.disc(self.sun, 22, SUN);
        screen.fill(Rect::new(0, HORIZON, CANVAS.width, CANVAS.height), SEA);
        for y in (HORIZON + 3..CANVAS.height).step_by(5) {
            let (sway, half) = ((self.tick / 15 + y) % 4, (CANVAS.height - y) / 3);
            let middle = Point::new(self.sun.x + sway, y);
            screen.line(middle.offset(-half, 0), middle.offset(half, 0), SUN);
        }
    }
}

fn main() -> Result<(), WindowError> {
    let mut game = Sunset {
        sun: Point::new(160, 80),
        tick: 0,
    };
    platform::run(&mut game, &WindowOptions::new("Pixels", CANVAS))
}
