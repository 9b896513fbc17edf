//! Every frame, phase and system on a timeline, in the JSON of Chrome's trace event format.

use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::{Profiler, Span};
use crate::cli::{Outcome, warn, write_file};

/// About ten minutes of play, and 100 MB of JSON. Later frames are left out.
const MAX_EVENTS: usize = 1_000_000;

#[derive(Serialize)]
struct Event {
    name: &'static str,
    /// `X` is a span, `C` a counter and `M` the name of a track or of the program.
    ph: char,
    /// In microseconds.
    ts: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    dur: Option<f64>,
    pid: u32,
    tid: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    args: Option<Details>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details {
    Track { name: String },
    Frame { tick: Option<u64>, allocations: u64 },
    Interval { ms: f64 },
}

#[derive(Default)]
pub struct Trace {
    events: Vec<Event>,
    track: u32,
    is_full: bool,
}

impl Trace {
    /// The frames that follow get a row of their own.
    pub fn begin_track(&mut self, name: &str) {
        if self.track == 0 {
            let name = "seckel".to_owned();
            self.mark("process_name", 'M', Duration::ZERO, Details::Track { name });
        }
        self.track += 1;
        self.mark(
            "thread_name",
            'M',
            Duration::ZERO,
            Details::Track {
                name: name.to_owned(),
            },
        );
    }

    /// Takes in the frame that the profiler has just timed.
    pub fn add(&mut self, profiler: &Profiler) {
        self.is_full = self.events.len() >= MAX_EVENTS;
        let (Some(first), Some(last), false) = (
            profiler.phases.first(),
            profiler.phases.last(),
            self.is_full,
        ) else {
            return;
        };
        let frame = &profiler.frame;
        let name = if frame.has_loaded {
            "generation"
        } else {
            "frame"
        };
        let details = Details::Frame {
            tick: frame.tick,
            allocations: frame.allocations,
        };
        let whole = Span {
            name,
            start: first.start,
            end: last.end,
        };
        self.span(&whole, 0, Some(details));
        for phase in &profiler.phases {
            self.span(phase, 1, None);
        }
        for (system, _) in &profiler.systems {
            self.span(system, 2, None);
        }
        if let Some(interval) = profiler.interval() {
            self.mark(
                "interval",
                'C',
                last.end,
                Details::Interval {
                    ms: microseconds(interval) / 1000.0,
                },
            );
        }
    }

    /// Perfetto nests spans by their times alone. So that rounding cannot push one out of its parent
    /// or into its neighbour, it ends two nanoseconds early for each level of `depth`.
    fn span(&mut self, span: &Span, depth: u64, args: Option<Details>) {
        let length = span
            .length()
            .saturating_sub(Duration::from_nanos(2 * depth));
        self.events.push(Event {
            name: span.name,
            ph: 'X',
            ts: microseconds(span.start),
            dur: Some(microseconds(length)),
            pid: 1,
            tid: self.track,
            args,
        });
    }

    fn mark(&mut self, name: &'static str, ph: char, time: Duration, details: Details) {
        self.events.push(Event {
            name,
            ph,
            ts: microseconds(time),
            dur: None,
            pid: 1,
            tid: self.track,
            args: Some(details),
        });
    }

    pub fn write(&self, path: &Path) -> Outcome {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct File<'a> {
            trace_events: &'a [Event],
        }
        if self.is_full {
            warn(format_args!(
                "warning: the trace stops after {MAX_EVENTS} events"
            ));
        }
        Ok(write_file(
            path,
            &serde_json::to_vec(&File {
                trace_events: &self.events,
            })?,
        )?)
    }
}

fn microseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1000.0
}
