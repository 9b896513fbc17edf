//! What has changed since an earlier run, beyond what two runs of the same program differ by.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::Results;
use crate::cli::profile::{Figures, Report};
use crate::platform::read_at_most;

const LARGEST_FILE: u64 = 16 << 20;
/// A change is more than this many microseconds, and more than the noise of both runs together.
const LEAST_US: f64 = 1.0;

/// A figure that is compared.
struct Measure {
    name: &'static str,
    /// Its value and its noise.
    of: fn(&Figures) -> (f64, f64),
    /// The share of the old value that a change is more than.
    least_share: f64,
    /// With fewer timings than this, it is too much a matter of luck.
    least_count: u64,
}

const MEASURES: [Measure; 2] = [
    Measure {
        name: "p50_us",
        of: |it| (it.p50_us, it.p50_noise_us),
        least_share: 0.1,
        least_count: 1,
    },
    Measure {
        name: "p99_us",
        of: |it| (it.p99_us, it.p99_noise_us),
        least_share: 0.25,
        least_count: 100,
    },
];

#[derive(Debug, Serialize)]
pub struct Change {
    scene: String,
    zone: String,
    figure: &'static str,
    old: f64,
    new: f64,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Change {
            scene,
            zone,
            figure,
            old,
            new,
        } = self;
        let verdict = if new > old { "worse" } else { "better" };
        write!(
            f,
            "{verdict:7}{scene:10} {zone:28} {figure:11} {old:>9.1} -> {new:.1}"
        )?;
        if *old > 0.0 {
            write!(f, " ({:+.0}%)", (new / old - 1.0) * 100.0)?;
        }
        Ok(())
    }
}

pub fn read(path: &Path) -> Result<Results, String> {
    let bytes = read_at_most(path, LARGEST_FILE)
        .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
        .map_err(|error| format!("{} is no output of `bench --json`: {error}", path.display()))
}

/// Scenes and zones that only one side has are passed over.
pub fn compare(baseline: &[Report], reports: &[Report]) -> Result<Vec<Change>, String> {
    let before = |new: &Report| baseline.iter().find(|old| old.name == new.name);
    let pairs: Vec<_> = reports
        .iter()
        .filter_map(|new| Some((before(new)?, new)))
        .collect();
    if pairs.is_empty() {
        return Err("the baseline has none of these scenes".to_owned());
    }
    let mut changes = Vec::new();
    for (before, after) in pairs {
        let mut note = |zone: &str, figure, old, new| {
            changes.push(Change {
                scene: after.name.clone(),
                zone: zone.to_owned(),
                figure,
                old,
                new,
            });
        };
        if before.allocations != after.allocations {
            note(
                "frame",
                "allocations",
                before.allocations as f64,
                after.allocations as f64,
            );
        }
        let old_rows = before.rows();
        for (_, zone, figures) in after.rows() {
            let Some((.., old_figures)) = old_rows.iter().find(|(_, name, _)| *name == zone) else {
                continue;
            };
            for measure in MEASURES.iter().filter(|it| figures.count >= it.least_count) {
                let ((old, old_noise), (new, new_noise)) =
                    ((measure.of)(old_figures), (measure.of)(&figures));
                let least = LEAST_US
                    .max(old_noise + new_noise)
                    .max(old * measure.least_share);
                if (new - old).abs() > least {
                    note(zone, measure.name, old, new);
                }
            }
        }
    }
    Ok(changes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scene(p50_us: f64, p50_noise_us: f64) -> [Report; 1] {
        let frame = Figures {
            p50_us,
            p50_noise_us,
            count: 600,
            ..Figures::default()
        };
        [Report {
            frame,
            ..Report::default()
        }]
    }

    #[test]
    fn a_change_must_be_large_and_beyond_the_noise() {
        let changes = |old, new| compare(old, new).unwrap().len();
        let (quiet, noisy) = (scene(100.0, 1.0), scene(100.0, 60.0));
        let (near, far) = (scene(105.0, 1.0), scene(150.0, 1.0));
        assert_eq!((changes(&quiet, &near), changes(&quiet, &far)), (0, 1));
        assert_eq!((changes(&noisy, &far), changes(&far, &quiet)), (0, 1));
    }
}
