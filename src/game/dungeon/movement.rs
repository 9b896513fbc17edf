//! How the pear runs, jumps and climbs: one pure step of body, input, tiles and tuning.
//!
//! The game and the prover both call [`Course::step`]. There is no other model of a jump.

use serde::{Deserialize, Serialize};

use crate::engine::{Aabb, Contacts, Fx, Input, OneWay, Size, Tile, TileMap, Vec2};
use crate::game::action;
use crate::game::cue::Cue;

/// Spikes hurt only this far below the top of their tile, and this far in from a body's sides.
const SPIKE_DEPTH: Fx = Fx::px(8);
const SPIKE_MERCY: Fx = Fx::px(2);

/// The feel of the pear. Speeds are in pixels a tick, and times in ticks.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub run: Fx,
    /// Speed gained each tick on the ground.
    pub accelerate: Fx,
    /// Speed lost each tick on the ground, with no key or the opposite one.
    pub brake: Fx,
    /// Both of those, in the air.
    pub air_control: Fx,
    pub gravity: Fx,
    pub fastest_fall: Fx,
    pub jump: Fx,
    /// The share of upward speed that is left when the key is let go early.
    pub jump_cut: Fx,
    /// While slower than this, with the key held, gravity is halved: time to aim at the top.
    pub apex: Fx,
    /// The speed of the double jump. At zero there is none.
    pub air_jump: Fx,
    pub air_jump_recharge: u16,
    /// A jump still works this long after walking off a ledge.
    pub grace: u8,
    /// A jump pressed this long before landing still works.
    pub buffer: u8,
    /// A head that clips a corner by this many pixels or fewer slips round it.
    pub nudge: u8,
    pub climb: Fx,
}

impl Tuning {
    pub fn check(&self) -> Result<(), (&'static str, &'static str)> {
        let speeds = [
            ("run", self.run),
            ("accelerate", self.accelerate),
            ("brake", self.brake),
            ("air_control", self.air_control),
            ("gravity", self.gravity),
            ("fastest_fall", self.fastest_fall),
            ("jump", self.jump),
            ("climb", self.climb),
        ];
        match speeds
            .iter()
            .find(|(_, speed)| !(Fx::ratio(1, 50)..=Fx::px(16)).contains(speed))
        {
            Some((name, _)) => Err((name, "this is from 0.02 to 16 pixels a tick")),
            None if !(Fx::ZERO..=Fx::ONE).contains(&self.jump_cut) => {
                Err(("jump_cut", "this is from 0 to 1"))
            }
            None => Ok(()),
        }
    }

    /// The sideways speed after a tick of pressing towards `direction`.
    #[inline]
    pub fn steered(&self, speed: Fx, direction: i32, grounded: bool) -> Fx {
        let slowing = direction == 0 || speed.signum() == -direction;
        let on_ground = if slowing { self.brake } else { self.accelerate };
        speed.approach(
            self.run * direction,
            if grounded {
                on_ground
            } else {
                self.air_control
            },
        )
    }

    /// A climber who stops this close above a floor steps onto it.
    pub fn step_off(&self) -> Fx {
        self.climb + Fx::ONE
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Footing {
    #[default]
    Ground,
    Air,
    Ladder,
}

/// The component that the step works on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Runner {
    pub velocity: Vec2,
    pub footing: Footing,
    /// The ticks left in which a jump counts as from the ground.
    grace: u8,
    /// The ticks left in which an early press of jump is remembered.
    buffer: u8,
    /// Whether letting go of jump would cut the rise short.
    boosting: bool,
    /// The ticks until the double jump is ready.
    pub recharge: u16,
}

/// What a runner moves through, and by what rules.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub tiles: &'a TileMap,
    pub tuning: &'a Tuning,
    pub body: Size,
}

impl Course<'_> {
    /// Advances a runner whose feet are `at` by one tick.
    #[inline]
    pub fn step(&self, at: &mut Vec2, runner: &mut Runner, input: Input) -> Option<Cue> {
        runner.recharge = runner.recharge.saturating_sub(1);
        self.grab_ladder(*at, runner, input);
        let jumped = self.jump(*at, runner, input);
        if runner.footing == Footing::Ladder {
            self.climb(at, runner, input);
            return None;
        }
        let was_falling_fast = runner.velocity.y > self.tuning.fastest_fall / 2;
        self.accelerate(runner, input);
        self.travel(at, runner, input);
        jumped.or((was_falling_fast && runner.footing == Footing::Ground).then_some(Cue::Land))
    }

    #[inline]
    pub fn bounds(&self, at: Vec2) -> Aabb {
        Aabb::standing(at, self.body)
    }

    /// Whether feet at this place are on spikes.
    #[inline]
    pub fn is_on_spikes(&self, at: Vec2) -> bool {
        let reach = (Fx::px(self.body.width) / 2 - SPIKE_MERCY).max(Fx::UNIT);
        let y = at.y - SPIKE_DEPTH - Fx::UNIT;
        let soles = Aabb {
            min: Vec2::new(at.x - reach, y),
            max: Vec2::new(at.x + reach, y + Fx::UNIT),
        };
        self.tiles.touching(soles).has(Tile::HAZARD)
    }

    fn grab_ladder(&self, at: Vec2, runner: &mut Runner, input: Input) {
        // Not in the first rush of a jump, or one could never jump off a ladder with up held.
        let steady = runner.velocity.y >= -self.tuning.climb;
        let grip = match input.held.y() {
            -1 => -Fx::UNIT,
            1 => Fx::ZERO,
            _ => return,
        };
        if steady && self.is_ladder(at, grip) {
            (runner.footing, runner.velocity, runner.boosting) =
                (Footing::Ladder, Vec2::ZERO, false);
        }
    }

    #[inline]
    fn jump(&self, at: Vec2, runner: &mut Runner, input: Input) -> Option<Cue> {
        let tuning = self.tuning;
        let pressed = input.pressed.has(action::JUMP);
        let (wanted, supported) = (pressed || runner.buffer > 0, runner.footing != Footing::Air);
        let allowed = supported || runner.grace > 0;
        runner.buffer = if pressed {
            tuning.buffer
        } else {
            runner.buffer.saturating_sub(1)
        };
        runner.grace = if supported {
            tuning.grace
        } else {
            runner.grace.saturating_sub(1)
        };

        let (speed, cue) = if wanted && allowed {
            (tuning.jump, Cue::Jump)
        } else if pressed
            && runner.recharge == 0
            && tuning.air_jump > Fx::ZERO
            && !self.is_landing(at, runner)
        {
            runner.recharge = tuning.air_jump_recharge;
            (tuning.air_jump, Cue::AirJump)
        } else {
            return None;
        };
        runner.velocity.y = -speed;
        *runner = Runner {
            footing: Footing::Air,
            grace: 0,
            buffer: 0,
            boosting: true,
            ..*runner
        };
        Some(cue)
    }

    /// Whether the buffer will serve a press, so that it need not spend the double jump.
    fn is_landing(&self, at: Vec2, runner: &Runner) -> bool {
        let fall = runner.velocity.y.min(self.tuning.fastest_fall) * i32::from(self.tuning.buffer);
        fall > Fx::ZERO
            && self
                .sweep(at, Vec2::new(Fx::ZERO, fall), OneWay::Land)
                .floor
    }

    #[inline]
    fn accelerate(&self, runner: &mut Runner, input: Input) {
        let (tuning, holding_jump) = (self.tuning, input.held.has(action::JUMP));
        let velocity = &mut runner.velocity;
        velocity.x = tuning.steered(
            velocity.x,
            input.held.x(),
            runner.footing == Footing::Ground,
        );
        if runner.boosting && !holding_jump {
            runner.boosting = false;
            velocity.y = velocity.y.max(velocity.y * tuning.jump_cut);
        }
        let floating = runner.boosting && velocity.y.abs() < tuning.apex;
        velocity.y += if floating {
            tuning.gravity / 2
        } else {
            tuning.gravity
        };
        velocity.y = velocity.y.min(tuning.fastest_fall);
    }

    #[inline]
    fn travel(&self, at: &mut Vec2, runner: &mut Runner, input: Input) {
        // Only the tick of the press lets go, so a held key passes one platform and not the next.
        let dropping = runner.footing == Footing::Ground && input.pressed.has(action::DOWN);
        let contacts = self.sweep(
            *at,
            runner.velocity,
            if dropping { OneWay::Pass } else { OneWay::Land },
        );
        *at += contacts.moved;
        let rise_left = runner.velocity.y - contacts.moved.y;
        if contacts.wall {
            runner.velocity.x = Fx::ZERO;
        }
        if contacts.floor
            || contacts.ceiling && !self.slip_round_corner(at, rise_left, input.held.x())
        {
            (runner.velocity.y, runner.boosting) = (Fx::ZERO, false);
        }
        runner.footing = if contacts.floor {
            Footing::Ground
        } else {
            Footing::Air
        };
    }

    /// Finishes a rise that a corner stopped, if a small shift frees it. Never against the keys.
    fn slip_round_corner(&self, at: &mut Vec2, rise: Fx, steering: i32) -> bool {
        let sides = [-1, 1].into_iter().filter(|&side| side != -steering);
        let shifts = (1..=i32::from(self.tuning.nudge))
            .flat_map(|pixels| sides.clone().map(move |side| side * pixels));
        let mut ways = shifts.map(|pixels| Vec2::new(Fx::px(pixels), rise));
        let free = ways.find(|&way| self.sweep(*at, way, OneWay::Land).moved == way);
        *at += free.unwrap_or_default();
        free.is_some()
    }

    fn climb(&self, at: &mut Vec2, runner: &mut Runner, input: Input) {
        let (speed, vertical) = (self.tuning.climb, input.held.y());
        let tile = self.tiles.tile_size();
        let middle = Fx::px(self.tiles.cell_at(*at).x * tile) + Fx::px(tile) / 2;
        // Going up or down pulls the pear to the middle. Sideways works only on its own.
        let across = if vertical == 0 {
            speed * input.held.x()
        } else {
            at.x.approach(middle, speed) - at.x
        };
        let through = vertical > 0 && self.is_ladder(*at, speed);
        let wanted = Vec2::new(across, speed * vertical);
        let contacts = self.sweep(
            *at,
            wanted,
            if through { OneWay::Pass } else { OneWay::Land },
        );
        *at += contacts.moved;
        runner.velocity = contacts.moved;

        let let_go = !self.is_ladder(*at, -Fx::UNIT);
        if let_go || vertical == 0 || contacts.floor {
            let down = self.sweep(
                *at,
                Vec2::new(Fx::ZERO, self.tuning.step_off()),
                OneWay::Land,
            );
            if down.floor {
                *at += down.moved;
                (runner.footing, runner.velocity.y) = (Footing::Ground, Fx::ZERO);
            } else if let_go {
                runner.footing = Footing::Air;
            }
        }
    }

    fn is_ladder(&self, at: Vec2, below: Fx) -> bool {
        self.tiles
            .get(self.tiles.cell_at(Vec2::new(at.x, at.y + below)))
            .has(Tile::LADDER)
    }

    #[inline]
    fn sweep(&self, at: Vec2, motion: Vec2, one_way: OneWay) -> Contacts {
        self.tiles.sweep(self.bounds(at), motion, one_way)
    }
}
