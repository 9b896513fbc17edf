//! A sprite stress test: `cargo run --release --example stress`. Hold up for more, down for fewer.
//!
//! Entities live in a registry whose memory is taken once. The engine reads no clock, so this
//! program reads one itself, to show what drawing costs.

use std::time::Instant;

use seckel::assets::text_font;
use seckel::engine::{
    Action, Canvas, Colour, Flow, Font, Fx, Game, Input, Palette, Point, Random, Rect, Registry,
    Rgb, Size, Sprite, Text, Vec2,
};
use seckel::platform::{self, WindowError, WindowOptions};

const CANVAS: Size = Size::new(400, 300);
const BALL: i32 = 16;
const MOST: u16 = 60_000;
const A_TICK: usize = 100;
const NIGHT: Colour = Colour(1);
const WHITE: Colour = Colour(2);
const COLOURS: [Rgb; 5] = [
    Rgb::new(28, 24, 48),
    Rgb::WHITE,
    Rgb::new(242, 106, 84),
    Rgb::new(140, 200, 75),
    Rgb::new(69, 154, 224),
];

#[derive(Clone, Copy)]
struct Ball {
    at: Vec2,
    velocity: Vec2,
    picture: usize,
}

struct Stress {
    balls: Registry<Ball>,
    pictures: [Sprite; 3],
    font: Font,
    random: Random,
}

impl Stress {
    /// A full registry refuses the rest.
    fn spawn(&mut self, count: usize) {
        for number in 0..count {
            let [x, y] = [(); 2].map(|()| Fx::ratio(self.random.range(-200..=200), 100));
            self.balls.spawn(Ball {
                at: Vec2::px(192, 142),
                velocity: Vec2::new(x, y),
                picture: number % 3,
            });
        }
    }
}

fn bounce(at: Fx, speed: &mut Fx, side: i32) {
    if !(0..side - BALL).contains(&(at + *speed).floor()) {
        *speed = -*speed;
    }
}

impl Game for Stress {
    fn update(&mut self, input: Input) -> Flow {
        if input.held.has(Action::UP) {
            self.spawn(A_TICK);
        } else if input.held.has(Action::DOWN) {
            let mut numbers = 0..;
            self.balls.retain(|_| numbers.next() >= Some(A_TICK));
        }
        for ball in self.balls.iter_mut() {
            bounce(ball.at.x, &mut ball.velocity.x, CANVAS.width);
            bounce(ball.at.y, &mut ball.velocity.y, CANVAS.height);
            ball.at += ball.velocity;
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.palette = Palette::new(COLOURS);
        let (mut screen, start) = (canvas.screen(), Instant::now());
        screen.clear(NIGHT);
        for ball in self.balls.values() {
            screen.sprite(&self.pictures[ball.picture], ball.at.floor());
        }
        let (count, time) = (self.balls.len(), start.elapsed().as_micros());
        screen.fill(Rect::new(0, 0, CANVAS.width, 13), NIGHT);
        let report = Text::<64>::of(format_args!("{count} sprites in {time} microseconds"));
        screen.text(&self.font, &report, Point::new(3, 2), WHITE);
    }
}

fn ball(colour: Colour) -> Sprite {
    Sprite::new(Size::new(BALL, BALL), |Point { x, y }| {
        match (2 * x - 15).pow(2) + (2 * y - 15).pow(2) {
            0..190 => colour,
            190..256 => NIGHT,
            _ => Colour::CLEAR,
        }
    })
}

fn main() -> Result<(), WindowError> {
    let mut game = Stress {
        balls: Registry::new(MOST),
        pictures: [3, 4, 5].map(Colour).map(ball),
        font: text_font(),
        random: Random::new(1),
    };
    game.spawn(1000);
    platform::run(&mut game, &WindowOptions::new("Stress", CANVAS))
}
