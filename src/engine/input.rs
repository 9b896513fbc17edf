//! What a game is told each tick: actions, not keys.

use serde::{Deserialize, Serialize};

use super::Key;

/// Something that a player can ask for. The engine knows the four directions; a game adds its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action(u8);

impl Action {
    /// Towards smaller `x`.
    pub const LEFT: Action = Action(0);
    /// Towards larger `x`.
    pub const RIGHT: Action = Action(1);
    /// Towards smaller `y`.
    pub const UP: Action = Action(2);
    /// Towards larger `y`.
    pub const DOWN: Action = Action(3);

    /// A game's own action, numbered from 0 to 27.
    pub const fn custom(number: u8) -> Action {
        assert!(number < 28, "a set of actions has 32 bits");
        Action(number + 4)
    }
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Actions(u32);

impl Actions {
    /// The empty set.
    pub const NONE: Actions = Actions(0);

    /// The directions that point along these signs.
    #[inline]
    pub fn towards(x: i32, y: i32) -> Actions {
        let horizontal = Actions::NONE
            .with_if(x < 0, Action::LEFT)
            .with_if(x > 0, Action::RIGHT);
        horizontal
            .with_if(y < 0, Action::UP)
            .with_if(y > 0, Action::DOWN)
    }

    /// Whether `action` is in the set.
    pub const fn has(self, action: Action) -> bool {
        self.0 & (1 << action.0) != 0
    }

    /// The set with `action` in it.
    pub const fn with(self, action: Action) -> Actions {
        self.with_if(true, action)
    }

    /// The set with `action` in it, if `condition` holds.
    pub const fn with_if(self, condition: bool, action: Action) -> Actions {
        Actions(self.0 | (condition as u32) << action.0)
    }

    /// The actions that are not in `other`.
    pub const fn without(self, other: Actions) -> Actions {
        Actions(self.0 & !other.0)
    }

    /// -1 for left, 1 for right, and 0 for neither or both.
    pub const fn x(self) -> i32 {
        self.has(Action::RIGHT) as i32 - self.has(Action::LEFT) as i32
    }

    /// -1 for up, 1 for down, and 0 for neither or both.
    pub const fn y(self) -> i32 {
        self.has(Action::DOWN) as i32 - self.has(Action::UP) as i32
    }
}

impl From<Action> for Actions {
    fn from(action: Action) -> Actions {
        Actions::NONE.with(action)
    }
}

impl FromIterator<Action> for Actions {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Actions {
        actions.into_iter().fold(Actions::NONE, Actions::with)
    }
}

/// Everything that the player did in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    /// The actions whose keys are down.
    pub held: Actions,
    /// Those of them that went down in this tick.
    pub pressed: Actions,
    /// The key that went down, bound or not: for typing and for choosing keys.
    pub key: Option<Key>,
    /// The player switched to another window.
    pub focus_lost: bool,
}

impl Input {
    /// The input of the next tick, if it holds `held`. Scripts and bots play through this.
    #[inline]
    pub fn then(self, held: Actions) -> Input {
        Input {
            held,
            pressed: held.without(self.held),
            ..Input::default()
        }
    }
}

/// Key repeat, timed in ticks so that it is the same on every machine and in a replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Repeat {
    repeating: Actions,
    countdown: u8,
}

impl Repeat {
    /// The actions that fire now: when pressed, `delay` ticks later, then every `interval` ticks.
    pub fn fire(&mut self, input: Input, delay: u8, interval: u8) -> Actions {
        if input.pressed != Actions::NONE {
            *self = Repeat {
                repeating: input.pressed,
                countdown: delay,
            };
            return input.pressed;
        }
        self.repeating = Actions(self.repeating.0 & input.held.0);
        self.countdown = self.countdown.saturating_sub(1);
        if self.countdown > 0 {
            return Actions::NONE;
        }
        self.countdown = interval;
        self.repeating
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opposite_directions_cancel() {
        let held = Actions::from_iter([Action::LEFT, Action::RIGHT, Action::UP]);
        assert_eq!((held.x(), held.y()), (0, -1));
    }

    #[test]
    fn a_held_action_repeats_after_the_delay_until_it_is_let_go() {
        let (mut repeat, mut input) = (Repeat::default(), Input::default());
        let fired = (0..40).filter(|&tick| {
            input = input.then(Actions::NONE.with_if(tick < 20, Action::UP));
            repeat.fire(input, 10, 4).has(Action::UP)
        });
        assert_eq!(fired.collect::<Vec<_>>(), [0, 10, 14, 18]);
    }
}
