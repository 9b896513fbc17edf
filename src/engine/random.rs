//! Seeded random numbers that are the same on every machine.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

/// A stream of random numbers. It draws no `usize`, whose width would change the stream.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream that `seed` names.
    pub fn new(seed: u64) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Any 64-bit number: a seed for another stream.
    pub fn seed(&mut self) -> u64 {
        self.0.random()
    }

    /// A number in the range, or its start if it is empty.
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        if range.is_empty() {
            *range.start()
        } else {
            self.0.random_range(range)
        }
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: impl Into<i32>) -> bool {
        self.range(0..=99) < percent.into()
    }

    /// -1 or 1.
    pub fn sign(&mut self) -> i32 {
        self.range(0..=1) * 2 - 1
    }

    /// One of the items, unless there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items
            .get(self.range(0..=items.len() as i32 - 1) as usize)
            .copied()
    }

    /// Puts the items in a random order (Fisher and Yates).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last as i32) as usize);
        }
    }
}

impl Hash for Random {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The generator hides its state; the number that it would give next stands for it.
        self.clone().seed().hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_names_the_same_stream_in_every_release() {
        let mut random = Random::new(7);
        let drawn: [i32; 6] = std::array::from_fn(|_| random.range(0..=99));
        assert_eq!(drawn, [5, 17, 71, 42, 96, 46]);
    }

    #[test]
    fn nothing_to_choose_from_is_no_panic() {
        assert_eq!(Random::new(1).pick::<u8>(&[]), None);
    }
}
