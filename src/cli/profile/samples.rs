//! Every timing of a scene, over one or more rounds of the same recording.
//!
//! Each round does exactly the same work. So a tick's time is its least over the rounds, which
//! leaves out the moments when the machine was busy with something else, and keeps a slow tick.

use std::time::Duration;

use super::report::{Figures, Report, Zone};
use super::{Profiler, percentile};
use crate::engine::Phase;

/// What a series is the time of.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Frame,
    Phase(&'static str),
    System(Phase, &'static str),
    Generation,
    Interval,
    Jitter,
}

struct Series {
    subject: Subject,
    ticks: Vec<u32>,
    /// For each round, the nanoseconds at each of `ticks`.
    rounds: Vec<Vec<u32>>,
}

#[derive(Default)]
pub struct Samples {
    series: Vec<Series>,
    rounds: usize,
    /// Of the first round, which is the only one that nothing has warmed up.
    frames: u64,
    allocations: u64,
    last_interval: Option<Duration>,
    was_loading: bool,
}

impl Samples {
    pub fn begin_round(&mut self) {
        self.rounds += 1;
    }

    /// Takes in the frame that the profiler has just timed.
    pub fn add(&mut self, profiler: &Profiler) {
        let frame = &profiler.frame;
        if self.rounds == 1 {
            self.frames += 1;
            self.allocations += frame.allocations;
        }
        let tick = frame.tick.unwrap_or(0) as u32;
        let was_loading = std::mem::replace(&mut self.was_loading, frame.has_loaded);
        if frame.has_loaded {
            return self.push(
                Subject::Generation,
                tick,
                frame.phases[Phase::Update as usize],
            );
        }
        self.push(Subject::Frame, tick, frame.total());
        for span in &profiler.phases {
            self.push(Subject::Phase(span.name), tick, span.length());
        }
        for (span, phase) in &profiler.systems {
            self.push(
                Subject::System(phase.unwrap_or(Phase::Update), span.name),
                tick,
                span.length(),
            );
        }
        // After loading, the loop starts its count afresh.
        if let Some(interval) = profiler.interval().filter(|_| !was_loading) {
            self.push(Subject::Interval, tick, interval);
            if let Some(last) = self.last_interval.replace(interval) {
                self.push(Subject::Jitter, tick, interval.abs_diff(last));
            }
        }
    }

    fn push(&mut self, subject: Subject, tick: u32, time: Duration) {
        let known = self
            .series
            .iter()
            .position(|series| series.subject == subject);
        let index = known.unwrap_or_else(|| {
            self.series.push(Series {
                subject,
                ticks: Vec::new(),
                rounds: Vec::new(),
            });
            self.series.len() - 1
        });
        let series = &mut self.series[index];
        series.rounds.resize_with(self.rounds, Vec::new);
        series.rounds[self.rounds - 1].push(time.as_nanos().try_into().unwrap_or(u32::MAX));
        if self.rounds == 1 {
            series.ticks.push(tick);
        }
    }

    pub fn report(&self, name: &str) -> Report {
        let mut report = Report {
            name: name.to_owned(),
            frames: self.frames,
            allocations: self.allocations,
            ..Report::default()
        };
        for series in &self.series {
            let figures = series.figures();
            let zone = |name: &str, phase: Option<Phase>| Zone {
                name: name.to_owned(),
                phase: phase.map(|phase| phase.name().to_owned()),
                figures,
            };
            match series.subject {
                Subject::Frame => report.frame = figures,
                Subject::Phase(name) => report.phases.push(zone(name, None)),
                Subject::System(phase, name) => report.systems.push(zone(name, Some(phase))),
                Subject::Generation => report.generation = Some(figures),
                Subject::Interval => report.interval = Some(figures),
                Subject::Jitter => report.jitter = Some(figures),
            }
        }
        report
    }
}

impl Series {
    fn figures(&self) -> Figures {
        let least_at = |index: usize| {
            let times = self.rounds.iter().filter_map(|round| round.get(index));
            times.min().copied().unwrap_or_default()
        };
        let mut times: Vec<u32> = (0..self.ticks.len()).map(least_at).collect();
        let worst = times.iter().zip(&self.ticks).max();
        let worst_tick = worst.map_or(0, |(_, &tick)| tick.into());
        let spread = |percent| {
            let mut each: Vec<u32> = self
                .rounds
                .iter()
                .map(|round| percentile(&mut round.clone(), percent))
                .collect();
            microseconds(percentile(&mut each, 100) - percentile(&mut each, 0))
        };
        Figures {
            count: times.len() as u64,
            p50_us: microseconds(percentile(&mut times, 50)),
            p99_us: microseconds(percentile(&mut times, 99)),
            max_us: microseconds(percentile(&mut times, 100)),
            worst_tick,
            p50_noise_us: spread(50),
            p99_noise_us: spread(99),
        }
    }
}

fn microseconds(nanoseconds: u32) -> f64 {
    f64::from(nanoseconds) / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_tick_is_found_and_a_hiccup_or_a_generation_is_not_taken_for_it() {
        let (mut samples, mut profiler) = (Samples::default(), Profiler::default());
        for round in 0..3 {
            samples.begin_round();
            for tick in 1..=200 {
                let time = match tick {
                    50 => 40,
                    60 if round == 1 => 900,
                    70 => 5000,
                    _ => 10,
                };
                profiler.frame.phases[Phase::Update as usize] = Duration::from_micros(time);
                (profiler.frame.tick, profiler.frame.has_loaded) = (Some(tick), tick == 70);
                samples.add(&profiler);
            }
        }
        let Report {
            frame, generation, ..
        } = samples.report("made up");
        assert_eq!(
            (frame.count, frame.p50_us, frame.max_us, frame.worst_tick),
            (199, 10.0, 40.0, 50)
        );
        assert_eq!(
            generation.map(|it| (it.max_us, it.worst_tick)),
            Some((5000.0, 70))
        );
    }
}
