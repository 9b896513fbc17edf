//! Dust, sparkles, shakes and notices. They have a random stream of their own, are in no save and
//! no hash, and cannot reach back into play.

use std::fmt::Display;

use arrayvec::ArrayVec;

use super::ui::Ui;
use crate::assets::Art;
use crate::engine::{Fx, Point, Random, Text, Vec2, View};
use crate::game::components::Picture;
use crate::game::cue::Reaction;
use crate::game::{CANVAS, TILE};

/// When the pool is full, the oldest particle makes way.
const MAX_PARTICLES: usize = 96;
/// A notice stays this many ticks, and two more for each letter.
const NOTICE_TICKS: u32 = 90;

struct Particle {
    art: Picture,
    at: Vec2,
    velocity: Vec2,
    age: u32,
}

pub struct Flourishes {
    particles: ArrayVec<Particle, MAX_PARTICLES>,
    random: Random,
    /// The ticks left of each.
    shake: u8,
    flash: u8,
    notice: (Text<400>, u32),
}

impl Default for Flourishes {
    fn default() -> Self {
        Flourishes {
            particles: ArrayVec::new(),
            random: Random::new(0),
            shake: 0,
            flash: 0,
            notice: Default::default(),
        }
    }
}

impl Flourishes {
    /// Forgets what belongs to a place. A notice stays.
    pub fn clear(&mut self) {
        *self = Flourishes {
            notice: self.notice,
            ..Flourishes::default()
        };
    }

    pub fn react(&mut self, reaction: &Reaction, at: Point) {
        (self.shake, self.flash) = (
            self.shake.max(reaction.shake),
            self.flash.max(reaction.flash),
        );
        let Some(art) = reaction.art else { return };
        for _ in 0..reaction.burst.max(1) {
            let spread = i32::from(reaction.burst > 0);
            let [x, y] = [-220..=220, -260..=60]
                .map(|range| Fx::from_units(self.random.range(range) * spread));
            if self.particles.is_full() {
                self.particles.remove(0);
            }
            self.particles.push(Particle {
                art,
                at: at.into(),
                velocity: Vec2::new(x, y),
                age: 0,
            });
        }
    }

    pub fn notify(&mut self, message: impl Display) {
        let text = Text::of(message);
        self.notice = (text, NOTICE_TICKS + 2 * text.len() as u32);
    }

    /// One tick of the screen, even when the place stands still.
    pub fn age(&mut self) {
        (self.shake, self.flash) = (self.shake.saturating_sub(1), self.flash.saturating_sub(1));
        self.notice.1 = self.notice.1.saturating_sub(1);
    }

    /// One tick of the place.
    pub fn advance(&mut self, art: &Art) {
        self.particles.retain(|particle| {
            particle.at += particle.velocity;
            particle.age += 1;
            particle.age < art.pictures[particle.art].duration()
        });
    }

    /// How far the picture is knocked aside.
    pub fn shake(&self) -> Point {
        const KNOCKS: [(i32, i32); 4] = [(1, 0), (-1, 1), (1, -1), (-1, 0)];
        let ((x, y), size) = (
            KNOCKS[usize::from(self.shake) % 4],
            i32::from(self.shake.div_ceil(4)).min(3),
        );
        Point::new(x * size, y * size)
    }

    pub fn is_flashing(&self) -> bool {
        self.flash > 0
    }

    pub fn draw(&self, view: &mut View, art: &Art) {
        for particle in &self.particles {
            let sprite = art.frame(particle.art, particle.age);
            // A large burst is centred on the thing that made it. A small one stands where that did.
            let sink = (sprite.size().height - TILE).max(0) / 2;
            view.sprite(
                sprite,
                sprite.standing_at(particle.at.floor()).offset(0, sink),
            );
        }
    }

    pub fn draw_notice(&self, view: &mut View, ui: &Ui) {
        if self.notice.1 > 0 {
            ui.plate(
                view,
                &self.notice.0,
                Point::new(CANVAS.width / 2, 0),
                ui.gold,
            );
        }
    }
}
