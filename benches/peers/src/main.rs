//! Times the engine beside the fastest crates that do the same work.
//!
//! Each workload first checks that both sides give the same result. Then the two take turns, so that
//! a change in the machine's speed hits both, and the median of each is reported. `--json` prints
//! the figures as JSON.

mod drawing;
mod physics;

use std::time::Instant;

/// Turns that each side takes, and calls in a turn.
const TURNS: usize = 150;
const CALLS: u32 = 8;

/// The median time of one call, in microseconds.
struct Times {
    ours: f64,
    peer: f64,
}

/// Both sides are called with the same run of frame numbers.
fn race(mut ours: impl FnMut(u32), mut peer: impl FnMut(u32)) -> Times {
    let turn = |side: &mut dyn FnMut(u32), number: usize| {
        let start = Instant::now();
        (0..CALLS).for_each(|call| side(number as u32 * CALLS + call));
        start.elapsed().as_secs_f64() * 1e6 / f64::from(CALLS)
    };
    let turns = (0..TURNS).map(|number| (turn(&mut ours, number), turn(&mut peer, number)));
    let (ours, peer): (Vec<_>, Vec<_>) = turns.unzip();
    Times {
        ours: median(ours),
        peer: median(peer),
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() {
    let results = [
        ("scene", "blit", 4.0, drawing::scene()),
        ("sprites", "blit", 4.5, drawing::sprites()),
        (
            "upscale2",
            "fast_image_resize",
            2.5,
            drawing::upscale_only(2),
        ),
        (
            "upscale3",
            "fast_image_resize",
            3.0,
            drawing::upscale_only(3),
        ),
        ("frame", "blit + fast_image_resize", 3.0, drawing::frame()),
        ("physics", "macroquad-platformer", 8.0, physics::walkers()),
    ];
    if std::env::args().any(|argument| argument == "--json") {
        let rows = results.map(|(name, _, _, Times { ours, peer })| {
            (
                name.to_owned(),
                serde_json::json!({"ours_us": ours, "peer_us": peer, "ratio": peer / ours}),
            )
        });
        return println!(
            "{:#}",
            serde_json::Value::Object(rows.into_iter().collect())
        );
    }
    println!("workload   ours µs   peer µs   ratio  target  peer");
    for (name, rival, target, Times { ours, peer }) in results {
        println!(
            "{name:<9}{ours:>9.1}{peer:>10.1}{:>7.1}x{target:>7.1}x  {rival}",
            peer / ours
        );
    }
}
