//! A voice plays one track, a millisecond at a time.
//!
//! A click is a jump in loudness. Here every note rises from silence and returns to it, and the
//! gain glides from one millisecond's value to the next.

use super::notation::Cents;
use super::score::{Envelope, Track, Wave};
use super::{BLOCK, FULL, SAMPLE_RATE};

/// The shortest attack and release, in milliseconds.
const MIN_RAMP: u16 = 3;
/// The samples that a pulse takes to flip. Upright edges would alias into stray tones.
const PULSE_EDGE: i32 = 4;
/// Noise picks this many new values in each cycle of its pitch.
const NOISE_RATE: u32 = 8;
/// One waver of vibrato, in milliseconds. A note holds steady through the first.
const WAVER: u32 = 180;

/// Equal temperament from `c8` to `c9`, in hundredths of a hertz.
const TOP_OCTAVE: [u64; 13] = [
    418_601, 443_492, 469_864, 497_803, 527_404, 558_765, 591_991, 627_193, 664_488, 704_000,
    745_862, 790_213, 837_202,
];

/// A place in a track, and the state of its oscillator.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Voice {
    note: usize,
    /// Milliseconds since the note began.
    age: u32,
    gain: i32,
    /// The place in the wave. It wraps once a cycle.
    phase: u32,
    /// The random numbers that noise is moving from and to.
    noise: [u32; 2],
}

impl Voice {
    /// Adds the next millisecond of `track` to `mix`. A step lasts `step` milliseconds.
    pub fn play(&mut self, track: &Track, step: u32, level: i32, mix: &mut [i32; BLOCK]) {
        let Some(note) = track.notes.get(self.note) else {
            return;
        };
        let length = note.steps * step;
        self.age += 1;
        if let Some((from, to)) = note.pitch {
            let slid = i64::from(to - from) * i64::from(self.age) / i64::from(length);
            let pitch = from + slid as Cents + vibrato(track.vibrato, self.age);
            let level = level * i32::from(track.volume) / 100;
            let gain = level * track.envelope.at(self.age, length) / FULL;
            if gain != 0 || self.gain != 0 {
                self.oscillate(track.wave, phase_per_sample(pitch), gain, mix);
            }
        }
        if self.age == length {
            (self.note, self.age) = (self.note + 1, 0);
        }
    }

    fn oscillate(&mut self, wave: Wave, speed: u32, gain: i32, mix: &mut [i32; BLOCK]) {
        let (mut phase, [mut from, mut to]) = (self.phase, self.noise);
        let gains = (self.gain, gain);
        match wave {
            Wave::Triangle => add(mix, gains, || {
                phase = phase.wrapping_add(speed);
                triangle(phase)
            }),
            // A pulse is the tip of a triangle, stretched and cut flat, then centred on zero.
            Wave::Pulse(width) => {
                let width = FULL * i32::from(width) / 100;
                let stretch = 16 * FULL / (PULSE_EDGE * (speed / FULL as u32) as i32);
                add(mix, gains, || {
                    phase = phase.wrapping_add(speed);
                    let tip = triangle(phase) - (FULL - 2 * width);
                    (FULL / 2 + ((tip * stretch) >> 4)).clamp(0, FULL) - width
                });
            }
            // Straight lines between random values: a rumble when low, a hiss when high.
            Wave::Noise => add(mix, gains, || {
                let wrapped;
                (phase, wrapped) = phase.overflowing_add(speed.saturating_mul(NOISE_RATE));
                if wrapped {
                    (from, to) = (to, to.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
                }
                let (from, to) = (from as i32 >> 16, to as i32 >> 16);
                from + (((to - from) * (phase >> 18) as i32) >> 14)
            }),
        }
        (self.phase, self.noise, self.gain) = (phase, [from, to], gain);
    }
}

/// Adds a wave to `mix` while its gain glides. At full gain it takes half of the 16-bit range.
fn add(mix: &mut [i32; BLOCK], (from, to): (i32, i32), mut wave: impl FnMut() -> i32) {
    // Eight more bits keep a slow glide from rounding to none.
    let (mut gain, glide) = (from << 8, ((to - from) << 8) / BLOCK as i32);
    for sample in mix {
        gain += glide;
        *sample += (wave() * (gain >> 8)) >> 16;
    }
}

/// From `-FULL` up to `FULL` and back.
fn triangle(phase: u32) -> i32 {
    (phase as i32 >> 15).abs() - FULL
}

fn vibrato(depth: u8, age: u32) -> Cents {
    let waver = triangle(age.wrapping_mul(u32::MAX / WAVER));
    i32::from(depth) * waver / FULL * i32::from(age > WAVER)
}

fn phase_per_sample(pitch: Cents) -> u32 {
    let pitch = pitch.clamp(0, 9 * 1200 - 1) as usize;
    let (octave, semitone, cents) = (pitch / 1200, pitch / 100 % 12, pitch as u64 % 100);
    let (below, above) = (TOP_OCTAVE[semitone], TOP_OCTAVE[semitone + 1]);
    let frequency = below + (above - below) * cents / 100;
    ((frequency << (32 - 8 + octave)) / (100 * u64::from(SAMPLE_RATE))) as u32
}

impl Envelope {
    /// The gain at `age`, in a note that lasts `length`.
    fn at(self, age: u32, length: u32) -> i32 {
        let part = |time: u32, whole: u16| {
            let whole = u32::from(whole.max(MIN_RAMP));
            (time.min(whole) * FULL as u32 / whole) as i32
        };
        let edges = part(age, self.attack).min(part(length - age, self.release));
        if self.decay == 0 {
            return edges;
        }
        // Squared, the fall is quick at first and then gentle, as when a string is plucked.
        let left = FULL - part(age.saturating_sub(self.attack.into()), self.decay);
        let sustain = FULL * i32::from(self.sustain) / 100;
        edges * (sustain + (FULL - sustain) * (left * left / FULL) / FULL) / FULL
    }
}
