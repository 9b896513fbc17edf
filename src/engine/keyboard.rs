//! From key events to one [`Input`] a tick.
//!
//! Events wait in a queue, and a tick takes them up to the end of one key press. So a tap that is
//! shorter than a frame still lasts a tick, and quick taps arrive one by one, in order.

use std::collections::VecDeque;

use super::{Action, Actions, Input, Key};

/// A key and the action that it stands for.
pub type Binding = (Key, Action);

/// The four directions on their usual keys.
pub const ARROWS_AND_WASD: &[Binding] = &[
    (Key::Left, Action::LEFT),
    (Key::Right, Action::RIGHT),
    (Key::Up, Action::UP),
    (Key::Down, Action::DOWN),
    (Key::A, Action::LEFT),
    (Key::D, Action::RIGHT),
    (Key::W, Action::UP),
    (Key::S, Action::DOWN),
];

/// When more events than this wait, the oldest takes effect without being seen as a press.
const MAX_WAITING: usize = 64;

/// What a window reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyEvent {
    /// A key went down, or the system repeated it.
    Down(Key),
    /// A key came up.
    Up(Key),
    /// The window will not hear of keys that come up from now on.
    FocusLost,
}

/// The keys that are down, and the events that no tick has seen yet.
#[derive(Debug)]
pub struct Keyboard {
    waiting: VecDeque<KeyEvent>,
    /// One bit a key.
    down: u128,
}

impl Default for Keyboard {
    fn default() -> Self {
        Keyboard {
            waiting: VecDeque::with_capacity(MAX_WAITING),
            down: 0,
        }
    }
}

impl Keyboard {
    /// Queues an event for a later tick.
    pub fn push(&mut self, event: KeyEvent) {
        if self.waiting.len() == MAX_WAITING {
            self.take_event();
        }
        self.waiting.push_back(event);
    }

    /// The input for one tick.
    pub fn next_input(&mut self, bindings: &[Binding]) -> Input {
        let mut input = Input::default();
        while let Some(&event) = self.waiting.front() {
            let fresh = match event {
                KeyEvent::Down(key) if !self.is_down(key) => Some(key),
                _ => None,
            };
            let undoes = |key| event == KeyEvent::Up(key) || event == KeyEvent::FocusLost;
            if input.key.is_some_and(|key| fresh.is_some() || undoes(key)) {
                break;
            }
            input.key = input.key.or(fresh);
            input.focus_lost |= event == KeyEvent::FocusLost;
            self.take_event();
        }
        input.held = actions_of(bindings, |key| self.is_down(key));
        input.pressed = actions_of(bindings, |key| Some(key) == input.key);
        input
    }

    /// Whether any key is down, or any event waits.
    pub fn is_in_use(&self) -> bool {
        self.down != 0 || !self.waiting.is_empty()
    }

    fn take_event(&mut self) {
        match self.waiting.pop_front() {
            Some(KeyEvent::Down(key)) => self.down |= 1 << key as u8,
            Some(KeyEvent::Up(key)) => self.down &= !(1 << key as u8),
            Some(KeyEvent::FocusLost) => self.down = 0,
            None => {}
        }
    }

    fn is_down(&self, key: Key) -> bool {
        self.down & (1 << key as u8) != 0
    }
}

fn actions_of(bindings: &[Binding], chosen: impl Fn(Key) -> bool) -> Actions {
    bindings
        .iter()
        .filter(|(key, _)| chosen(*key))
        .map(|&(_, action)| action)
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::KeyEvent::{Down, FocusLost, Up};
    use super::*;

    fn inputs_after(events: &[KeyEvent], ticks: usize) -> Vec<Input> {
        let mut keyboard = Keyboard::default();
        events.iter().for_each(|&event| keyboard.push(event));
        (0..ticks)
            .map(|_| keyboard.next_input(ARROWS_AND_WASD))
            .collect()
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(256))]

        #[test]
        fn each_tap_acts_once_and_in_order_across_frames_of_any_length(
            frames in prop::collection::vec(
                (prop::collection::vec(0..8_usize, 0..3), prop::sample::select(&[0, 1, 3][..])),
                0..15,
            ),
        ) {
            let (mut keyboard, mut tapped, mut inputs) = (Keyboard::default(), vec![], vec![]);
            for (taps, ticks) in frames.into_iter().chain([(vec![], 40)]) {
                for (key, action) in taps.into_iter().map(|tap| ARROWS_AND_WASD[tap]) {
                    keyboard.push(Down(key));
                    keyboard.push(Up(key));
                    tapped.push((Actions::from(action), Actions::from(action)));
                }
                inputs.extend((0..ticks).map(|_| keyboard.next_input(ARROWS_AND_WASD)));
            }
            inputs.retain(|input| *input != Input::default());
            let seen: Vec<_> = inputs.iter().map(|input| (input.pressed, input.held)).collect();
            prop_assert_eq!(seen, tapped);
        }
    }

    #[test]
    fn the_systems_auto_repeat_is_no_new_press() {
        let inputs = inputs_after(&[Down(Key::A); 5], 5);
        assert!(inputs.iter().all(|input| input.held.has(Action::LEFT)));
        assert_eq!(
            inputs
                .iter()
                .filter(|input| input.pressed.has(Action::LEFT))
                .count(),
            1
        );
    }

    #[test]
    fn nothing_is_held_after_focus_is_lost() {
        let inputs = inputs_after(&[Down(Key::A), FocusLost], 3);
        assert!(inputs[1].focus_lost);
        assert_eq!(inputs[2], Input::default());
    }

    #[test]
    fn an_action_is_held_while_either_of_its_keys_is() {
        let inputs = inputs_after(&[Down(Key::A), Down(Key::Left), Up(Key::A)], 3);
        assert!(inputs[2].held.has(Action::LEFT));
    }

    #[test]
    fn a_flood_of_events_leaves_no_key_stuck() {
        let flood = [[Down(Key::A), Up(Key::A)], [Down(Key::W), Up(Key::W)]]
            .repeat(99)
            .concat();
        assert_eq!(
            inputs_after(&flood, MAX_WAITING).pop(),
            Some(Input::default())
        );
    }
}
