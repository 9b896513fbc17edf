//! The moves that the prover knows, and how one is tried.
//!
//! A move counts only if a person could make it: it must still work when any one of its keys goes
//! down or comes up [`SLOP`] ticks early or late.

use crate::engine::{Aabb, Actions, Cell, Fx, Input, Vec2};
use crate::game::action;
use crate::game::dungeon::movement::{Course, Footing, Runner};

const SLOP: u8 = 2;
/// As the end of a key's time: held until the pear lands.
const LANDING: u8 = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Walks or climbs to the next cell. It is one key held, with no timing to get wrong.
    Step(Cell),
    Timed(Timing),
}

/// When two keys are down, in ticks from standing still. Both come up on landing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    direction: Cell,
    steer: [u8; 2],
    jump: [u8; 2],
    /// The ticks that the direction stays down after landing.
    linger: u8,
}

const fn timing(direction: Cell, steer: [u8; 2], jump: [u8; 2]) -> Timing {
    Timing {
        direction,
        steer,
        jump,
        linger: 0,
    }
}

const NEVER: [u8; 2] = [0, 0];

pub const JUMP_UP: Timing = timing(Cell::new(0, 0), NEVER, [2, 26]);
pub const DROP: Timing = timing(Cell::new(0, 1), [2, 6], NEVER);

/// Walking off a ledge: close to it, or as far out as the fall allows.
pub fn falls(side: i32) -> [Timing; 2] {
    [[2, 15], [2, LANDING]].map(|steer| timing(Cell::new(side, 0), steer, NEVER))
}

pub fn jumps(side: i32) -> [Timing; 6] {
    let keys = [
        ([10, 24], [2, 26]),      // up first, then onto a ledge close by
        ([2, 22], [2, 26]),       // two cells
        ([2, 31], [2, 26]),       // three cells
        ([10, LANDING], [2, 26]), // up first, then as far as it goes
        ([2, LANDING], [7, 31]),  // with a run-up
        ([2, LANDING], [4, 12]),  // a low hop
    ];
    keys.map(|(steer, jump)| timing(Cell::new(side, 0), steer, jump))
}

impl Timing {
    /// The same move with each of its moments early, and late.
    pub fn fumbles(self) -> impl Iterator<Item = Timing> {
        let slips = (0..4).flat_map(|moment| [(moment, -(SLOP as i8)), (moment, SLOP as i8)]);
        slips.filter_map(move |(moment, slip)| {
            let mut fumble = self;
            let key = if moment < 2 {
                &mut fumble.steer
            } else {
                &mut fumble.jump
            };
            if *key == NEVER {
                return None;
            }
            key[moment % 2] = key[moment % 2].saturating_add_signed(slip);
            fumble.linger = if moment == 1 && slip > 0 { SLOP } else { 0 };
            Some(fumble)
        })
    }
}

/// A timed move under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Performance {
    timing: Timing,
    tick: u8,
    has_flown: bool,
}

impl Performance {
    pub fn new(timing: Timing) -> Performance {
        Performance {
            timing,
            tick: 0,
            has_flown: false,
        }
    }

    pub fn is_fresh(self) -> bool {
        self.tick == 0
    }

    /// The keys for this tick, or `None` once the move is over.
    #[inline]
    pub fn keys(&mut self, runner: &Runner) -> Option<Actions> {
        let Timing {
            direction,
            steer,
            jump,
            linger,
        } = &mut self.timing;
        let (tick, airborne) = (self.tick, runner.footing == Footing::Air);
        self.has_flown |= airborne;
        if !airborne && self.has_flown {
            *linger = linger.checked_sub(1)?;
        } else if !airborne && tick >= steer[1].max(jump[1]) || tick == LANDING {
            return None;
        }
        self.tick += 1;
        let down = |[from, until]: [u8; 2]| (from..until).contains(&tick);
        let steering = if down(*steer) {
            Actions::towards(direction.x, direction.y)
        } else {
            Actions::NONE
        };
        Some(steering.with_if(down(*jump), action::JUMP))
    }
}

/// One move being tried. It fails as soon as it touches spikes.
pub struct Trial<'a> {
    course: Course<'a>,
    pub at: Vec2,
    pub runner: Runner,
    input: Input,
    pub ticks: u16,
    /// Two boxes, and whether each has been touched.
    pub watched: [(Aabb, bool); 2],
}

impl<'a> Trial<'a> {
    pub fn new(course: Course<'a>, at: Vec2, footing: Footing, watched: [Aabb; 2]) -> Self {
        let mut runner = Runner::default();
        runner.footing = footing;
        Trial {
            course,
            at,
            runner,
            input: Input::default(),
            ticks: 0,
            watched: watched.map(|area| (area, false)),
        }
    }

    #[inline]
    pub fn press(&mut self, keys: Actions) -> Option<()> {
        self.input = self.input.then(keys);
        self.course.step(&mut self.at, &mut self.runner, self.input);
        self.ticks += 1;
        let body = self.course.bounds(self.at);
        for (area, touched) in &mut self.watched {
            *touched |= area.overlaps(body);
        }
        (!self.course.is_on_spikes(self.at)).then_some(())
    }

    /// Plays a timed move, and then coasts to a stop. Sliding off the landing is a failure.
    pub fn perform(&mut self, timing: Timing) -> Option<()> {
        let mut performance = Performance::new(timing);
        while let Some(keys) = performance.keys(&self.runner) {
            self.press(keys)?;
        }
        while self.runner.footing != Footing::Air && self.runner.velocity.x != Fx::ZERO {
            self.press(Actions::NONE)?;
        }
        (self.runner.footing != Footing::Air).then_some(())
    }
}
