//! Sprites and text: `cargo run --example sprites`. Left and right walk a duck and her ducklings.
//!
//! One picture is drawn many ways: animated, flipped, and recoloured through a table.

use std::sync::Arc;

use seckel::assets::text_font;
use seckel::engine::{
    Animation, Canvas, Colour, Flip, Flow, Font, Game, Input, Paint, Palette, Point, Rect, Remap,
    Rgb, Size, Sprite, Style, Text,
};
use seckel::platform::{self, WindowError, WindowOptions};

const CANVAS: Size = Size::new(240, 135);
const WHITE: Colour = Colour(1);
const YELLOW: Colour = Colour(4);
const GRASS: Colour = Colour(5);
const COLOURS: [Rgb; 5] = [
    Rgb::new(244, 246, 240),
    Rgb::new(212, 122, 30),
    Rgb::new(28, 24, 48),
    Rgb::new(255, 216, 79),
    Rgb::new(47, 122, 60),
];

/// Each digit is a colour. 0 is not drawn.
const BODY: &str = "000001110 000001312 100001110 111111100 111111100 011111000";
const LEGS: [&str; 2] = ["002020000", "020002000"];

fn sprite(rows: &str) -> Sprite {
    let rows: Vec<&[u8]> = rows.split(' ').map(str::as_bytes).collect();
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    Sprite::new(size, |at| Colour(rows[at.y as usize][at.x as usize] - b'0'))
}

struct Ducks {
    waddle: Animation,
    duckling: Remap,
    font: Font,
    x: i32,
    direction: i32,
    steps: u32,
}

impl Game for Ducks {
    fn update(&mut self, input: Input) -> Flow {
        if input.held.x() != 0 {
            self.direction = input.held.x();
            self.x = (self.x + self.direction).rem_euclid(CANVAS.width);
            self.steps += 1;
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.palette = Palette::new(COLOURS);
        let mut screen = canvas.screen();
        screen.clear(GRASS);

        // An animation has no state: a time goes in, and a frame comes out.
        let frame = self.waddle.frame(self.steps);
        let flip = Flip {
            x: self.direction < 0,
            y: false,
        };
        for place in 0..4 {
            let paint = if place == 0 {
                Paint::Plain
            } else {
                Paint::Remapped(&self.duckling)
            };
            let feet = Point::new(self.x - 14 * place * self.direction, 90);
            screen.styled(frame, frame.standing_at(feet), Style { flip, paint });
        }

        let story = "Text wraps by itself, and knows “quotes”, Ελληνικά, русский and déjà vu.";
        screen.paragraph(&self.font, story, Rect::new(10, 10, 170, 50), WHITE);
        // `Text` formats on the stack, where `format!` would allocate.
        let steps = Text::<24>::of(format_args!("{} steps", self.steps));
        screen.text(&self.font, &steps, Point::new(10, 115), YELLOW);
    }
}

fn main() -> Result<(), WindowError> {
    let frames = LEGS.map(|legs| (Arc::new(sprite(&format!("{BODY} {legs}"))), 6));
    let mut game = Ducks {
        waddle: Animation::new(frames, false).expect("there are two frames"),
        duckling: Remap::new([(WHITE, YELLOW)]),
        font: text_font(),
        x: 120,
        direction: 1,
        steps: 0,
    };
    platform::run(
        &mut game,
        &WindowOptions {
            scale: 4,
            ..WindowOptions::new("Sprites", CANVAS)
        },
    )
}
