//! The frame profiler. A [`Profiler`] times one frame at a time, and three things keep what it
//! finds: the [`Graph`] on screen, the [`Samples`] for a [`Report`], and a [`Trace`].

mod graph;
mod report;
mod samples;
mod trace;

use std::time::{Duration, Instant};

use arrayvec::ArrayVec;

pub use graph::Graph;
pub use report::{Figures, Report};
pub use samples::Samples;
pub use trace::Trace;

use crate::engine::{Flow, Phase, Probe};
use crate::platform::CountingAllocator;

/// The systems that one frame can time. Any more, as in fast forward, count only in their phase.
const MAX_LAPS: usize = 256;

/// A piece of work. Its times count from when the profiler was made.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub name: &'static str,
    pub start: Duration,
    pub end: Duration,
}

impl Span {
    fn length(&self) -> Duration {
        self.end - self.start
    }
}

/// What one frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    /// The last tick in it, if it is of a recording.
    pub tick: Option<u64>,
    /// In the order of [`Phase::ALL`].
    pub phases: [Duration; Phase::ALL.len()],
    /// Without those of the window's library, which allocates whenever it polls or presents.
    pub allocations: u64,
    /// It did slow work that a player does not see as a frame, such as generating a room.
    pub has_loaded: bool,
}

impl Frame {
    fn total(&self) -> Duration {
        self.phases.iter().sum()
    }
}

/// A stopwatch for the current frame. It does not allocate.
pub struct Profiler {
    pub frame: Frame,
    phases: ArrayVec<Span, { Phase::ALL.len() }>,
    /// Each with the phase that it was in, once that has ended.
    systems: ArrayVec<(Span, Option<Phase>), MAX_LAPS>,
    clock: Instant,
    phase_start: Duration,
    lap_start: Duration,
    /// When the last two frames were presented, the later one first.
    presented: [Option<Duration>; 2],
    allocated: u64,
}

impl Default for Profiler {
    fn default() -> Profiler {
        Profiler {
            frame: Frame::default(),
            phases: ArrayVec::new(),
            systems: ArrayVec::new(),
            clock: Instant::now(),
            phase_start: Duration::ZERO,
            lap_start: Duration::ZERO,
            presented: [None; 2],
            allocated: CountingAllocator::count(),
        }
    }
}

impl Profiler {
    pub fn begin_frame(&mut self) {
        self.frame = Frame {
            tick: self.frame.tick,
            ..Frame::default()
        };
        self.phases.clear();
        self.systems.clear();
        self.skip();
    }

    /// Leaves out all that was done since the last phase.
    pub fn skip(&mut self) {
        self.allocated = CountingAllocator::count();
        self.phase_start = self.clock.elapsed();
        self.lap_start = self.phase_start;
    }

    pub fn note_tick(&mut self, tick: Option<u64>, flow: Flow) {
        self.frame.tick = tick;
        self.frame.has_loaded |= flow == Flow::Loaded;
    }

    /// All that was done since the last phase was this one.
    pub fn end(&mut self, phase: Phase) {
        let span = Span {
            name: phase.name(),
            start: self.phase_start,
            end: self.clock.elapsed(),
        };
        self.frame.phases[phase as usize] = span.length();
        if !matches!(phase, Phase::Poll | Phase::Present) {
            self.frame.allocations += CountingAllocator::count() - self.allocated;
        }
        let _once_a_frame = self.phases.try_push(span);
        for (_, within) in &mut self.systems {
            within.get_or_insert(phase);
        }
        if phase == Phase::Present {
            self.presented = [Some(span.end), self.presented[0]];
        }
        self.skip();
    }

    /// The time from the frame before to this one, as a window showed them.
    fn interval(&self) -> Option<Duration> {
        Some(self.presented[0]? - self.presented[1]?)
    }
}

impl Probe for Profiler {
    fn lap(&mut self, name: &'static str) {
        let end = self.clock.elapsed();
        let start = std::mem::replace(&mut self.lap_start, end);
        let _too_many = self.systems.try_push((Span { name, start, end }, None));
    }
}

/// The value that `percent` of the samples are at or under.
pub fn percentile<T: Copy + Ord + Default>(samples: &mut [T], percent: usize) -> T {
    let rank = (samples.len() * percent).div_ceil(100).saturating_sub(1);
    if samples.is_empty() {
        T::default()
    } else {
        *samples.select_nth_unstable(rank).1
    }
}
