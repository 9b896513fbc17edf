//! Follows a survey's guidance with ordinary keys, from wherever the pear happens to be.

use super::moves::{Move, Performance};
use super::survey::Survey;
use crate::engine::{Actions, Fx, Vec2};
use crate::game::dungeon::movement::{Course, Footing, Runner, Tuning};
use crate::game::entity::feet_in;

/// How near the middle of a cell counts as lined up. A fumble is worth over three times as much.
const NEAR_ENOUGH: Fx = Fx::ONE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pilot {
    performing: Option<Performance>,
}

impl Pilot {
    /// The keys to hold in this tick.
    pub fn steer(&mut self, at: Vec2, runner: &Runner, survey: &Survey, course: Course) -> Actions {
        if let Some(keys) = self
            .performing
            .as_mut()
            .and_then(|performance| performance.keys(runner))
        {
            return keys;
        }
        self.performing = None;
        let Some(node) = survey.locate(course, at, runner) else {
            return Actions::NONE;
        };
        let cell = survey.cell_of(node);
        let gap = feet_in(cell) - at;
        let too_high = runner.footing == Footing::Ladder && gap.y > course.tuning.step_off();
        match survey.guidance(node).and_then(|(_, by)| by) {
            Some(Move::Step(step)) if step.y != 0 && course.tiles.cell_at(at).x == cell.x => {
                Actions::towards(0, step.y)
            }
            _ if too_high => Actions::towards(0, 1),
            Some(Move::Step(step)) if step.x != 0 => Actions::towards(step.x, 0),
            Some(Move::Timed(timing))
                if gap.x.abs() <= NEAR_ENOUGH && runner.velocity == Vec2::ZERO =>
            {
                self.performing = Some(Performance::new(timing));
                Actions::NONE
            }
            _ => Actions::towards(line_up(gap.x, runner, course.tuning), 0),
        }
    }

    /// Whether it has lined up for a move, and pressed no key of it yet.
    pub fn is_about_to_start(&self) -> bool {
        self.performing.is_some_and(Performance::is_fresh)
    }

    /// Whether it is in the middle of a move that should not be broken off.
    pub fn is_busy(&self) -> bool {
        self.performing.is_some()
    }
}

/// The direction to press so as to come to rest `gap` from here.
fn line_up(gap: Fx, runner: &Runner, tuning: &Tuning) -> i32 {
    let miss = |direction: i32| {
        if runner.footing == Footing::Ladder {
            return (gap - tuning.climb * direction).abs();
        }
        let (mut speed, mut left) = (tuning.steered(runner.velocity.x, direction, true), gap);
        while speed != Fx::ZERO {
            left -= speed;
            speed = tuning.steered(speed, 0, true);
        }
        left.abs()
    };
    if miss(0) <= NEAR_ENOUGH {
        0
    } else {
        [0, -1, 1]
            .into_iter()
            .min_by_key(|&direction| miss(direction))
            .unwrap_or(0)
    }
}
