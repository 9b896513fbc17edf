//! A scene's figures, as a table or as JSON.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How long one thing took, in microseconds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Figures {
    pub p50_us: f64,
    pub p99_us: f64,
    pub max_us: f64,
    #[serde(default)]
    pub worst_tick: u64,
    /// How often it was timed in a round.
    #[serde(default)]
    pub count: u64,
    /// How much the two percentiles differed between rounds.
    #[serde(default)]
    pub p50_noise_us: f64,
    #[serde(default)]
    pub p99_noise_us: f64,
}

/// A phase, or a system in one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Zone {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<String>,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub name: String,
    #[serde(default)]
    pub frames: u64,
    pub allocations: u64,
    pub frame: Figures,
    #[serde(default)]
    pub phases: Vec<Zone>,
    #[serde(default)]
    pub systems: Vec<Zone>,
    /// The ticks that built a place under the blackout. They are in none of the other figures.
    pub generation: Option<Figures>,
    /// In a window: the time from frame to frame, and how much each differs from the one before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<Figures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jitter: Option<Figures>,
}

impl Report {
    /// Everything that was timed, in the order of the table, each with how deep it is indented.
    pub fn rows(&self) -> Vec<(usize, &str, Figures)> {
        let mut rows = vec![(0, "frame", self.frame)];
        for phase in &self.phases {
            rows.push((1, &phase.name, phase.figures));
            for system in &self.systems {
                if system.phase.as_ref() == Some(&phase.name) {
                    rows.push((2, &system.name, system.figures));
                }
            }
        }
        for (name, figures) in [
            ("generation", self.generation),
            ("interval", self.interval),
            ("jitter", self.jitter),
        ] {
            rows.extend(figures.map(|figures| (0, name, figures)));
        }
        rows
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const NAMES: usize = 34;
        let Report {
            name,
            frames,
            allocations,
            ..
        } = self;
        writeln!(f, "{name}: {frames} frames, {allocations} allocations")?;
        writeln!(
            f,
            "{:NAMES$}{:>10}{:>10}{:>10}{:>12}",
            "microseconds", "p50", "p99", "max", "worst tick"
        )?;
        for (
            depth,
            name,
            Figures {
                p50_us,
                p99_us,
                max_us,
                worst_tick,
                ..
            },
        ) in self.rows()
        {
            let name = "  ".repeat(depth) + name;
            writeln!(
                f,
                "{name:NAMES$}{p50_us:>10.1}{p99_us:>10.1}{max_us:>10.1}{worst_tick:>12}"
            )?;
        }
        Ok(())
    }
}
