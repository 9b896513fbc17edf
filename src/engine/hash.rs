//! A hash of game state that is the same on every platform, for telling whether two runs agree.

use std::hash::{Hash, Hasher};

/// Takes every integer as 64 bits and bytes as little-endian words, whatever the machine prefers.
///
/// Slices of bare integers wider than a byte reach a hasher as raw memory, so state keeps such
/// numbers in newtypes or structs.
#[derive(Clone, Debug, Default)]
pub struct StableHasher(u64);

impl Hasher for StableHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write_u64(&mut self, word: u64) {
        // Each step can be undone, so no single change to the input is ever lost.
        let mixed = (self.0 ^ word)
            .wrapping_add(1)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = mixed ^ (mixed >> 29);
    }

    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words
            .iter()
            .for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }
}

/// The hash of one value.
pub fn stable_hash(value: impl Hash) -> u64 {
    let mut hasher = StableHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_width_of_a_number_does_not_matter_but_order_does() {
        assert_eq!(stable_hash(5_usize), stable_hash(5_u32));
        assert_ne!(stable_hash((1, 2)), stable_hash((2, 1)));
        assert_ne!(stable_hash((0, 0)), stable_hash(0));
    }
}
