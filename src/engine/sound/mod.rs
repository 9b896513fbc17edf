//! An integer synthesiser: written notes in, mono 16-bit samples out.
//!
//! A [`Score`] is a few tracks of notes, be it an effect or a tune. Each track is played by a voice,
//! and the [`Mixer`] adds the voices up. Pitch and loudness are worked out once a millisecond, so
//! the loops over samples hold little more than an add and a multiply.

mod mixer;
mod notation;
mod score;
#[cfg(test)]
mod tests;
mod voice;

pub use mixer::{Mixer, SoundRequest};
pub use score::{Score, ScoreError, WrittenScore};

/// Samples a second. Most devices run at this rate, and making the samples costs less than having
/// them resampled.
pub const SAMPLE_RATE: u32 = 48_000;

/// The samples in a millisecond, which are made together.
const BLOCK: usize = SAMPLE_RATE as usize / 1000;

/// Gains and waves are fractions of this.
const FULL: i32 = 1 << 15;
