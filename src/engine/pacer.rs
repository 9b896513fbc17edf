//! The fixed time step: how many ticks are due, and how long to sleep.
//!
//! The caller reads the clock and passes the time in. Deadlines are added up from the last deadline,
//! not from the time of waking, so oversleeping never adds up to drift.

use std::time::Duration;

/// The rate that all speeds and timers are written for.
pub const TICKS_PER_SECOND: u32 = 60;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// A slow machine drops frames to keep the game's speed, down to one frame in this many ticks.
/// Time lost beyond that, as in a suspend, is forgotten.
const MAX_CATCH_UP: u32 = 6;

/// Keeps ticks in step with a clock. Times are counted from any fixed moment.
#[derive(Clone, Debug)]
pub struct Pacer {
    next_tick: Duration,
    tick: Duration,
}

impl Default for Pacer {
    fn default() -> Pacer {
        Pacer {
            next_tick: Duration::ZERO,
            tick: TICK,
        }
    }
}

impl Pacer {
    /// Sets how many ticks a second has from now on.
    pub fn set_rate(&mut self, ticks_per_second: u32) {
        self.tick = Duration::from_secs(1) / ticks_per_second.max(1);
    }

    /// How many ticks to run now.
    pub fn ticks_due(&mut self, now: Duration) -> u32 {
        let mut due = 0;
        while self.next_tick <= now && due < MAX_CATCH_UP {
            self.next_tick += self.tick;
            due += 1;
        }
        if self.next_tick <= now {
            self.forgive(now);
        }
        due
    }

    /// Forgets any time that is owed: the next tick is a whole tick from `now`.
    pub fn forgive(&mut self, now: Duration) {
        self.next_tick = now + self.tick;
    }

    /// Starts again after a rest: one tick is due `now`, and none is owed.
    pub fn restart(&mut self, now: Duration) {
        self.next_tick = now;
    }

    /// How long to sleep until `ticks` ticks are due.
    pub fn time_until(&self, ticks: u32, now: Duration) -> Duration {
        (self.next_tick + self.tick * ticks.saturating_sub(1)).saturating_sub(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_frame_rate_gives_sixty_ticks_a_second() {
        for rate in [10, 30, 50, 59, 60, 75, 144, 240] {
            let mut pacer = Pacer::default();
            let frames = (0..=10 * rate).map(|frame| Duration::from_secs(1) * frame / rate);
            assert_eq!(
                frames.map(|now| pacer.ticks_due(now)).sum::<u32>(),
                601,
                "at {rate} Hz"
            );
        }
    }

    #[test]
    fn a_suspend_does_not_fast_forward() {
        let (mut pacer, later) = (Pacer::default(), Duration::from_secs(8 * 3600));
        assert_eq!(pacer.ticks_due(later), MAX_CATCH_UP);
        assert_eq!(pacer.ticks_due(later), 0);
        assert_eq!(pacer.time_until(2, later), TICK * 2);
    }
}
