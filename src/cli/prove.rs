//! `seckel prove`: generates many rooms or floors, and checks each by other means than made it.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressIterator};

use super::profile::percentile;
use super::{Outcome, WorldOptions, warn};
use crate::assets::Id;
use crate::bot;
use crate::game::Content;
use crate::game::dungeon::Dungeon;
use crate::game::dungeon::audit::{self, Monsters};
use crate::game::dungeon::generator::Address;
use crate::game::dungeon::level::Level;
use crate::game::mine::floor::Floor;
use crate::game::place::Place;
use crate::game::scene::Scene;
use crate::platform::CountingAllocator;

#[derive(clap::Args)]
pub struct Options {
    /// dungeon:LEVEL or mine:DEPTH
    place: String,
    /// How many to generate
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    count: u32,
    /// Also lets the bot play each, with the monsters alive. In the mine it plays from the first floor
    #[arg(long)]
    bot: bool,
}

pub fn run(options: &Options, world: &WorldOptions) -> Outcome {
    let content = world.load()?;
    let seeds = (0..options.count)
        .progress_with(ProgressBar::new(options.count.into()))
        .map(|index| world.seed().wrapping_add(index.into()));
    let (proven, figures) = match Place::parse(&options.place, 0, &content)? {
        Place::Dungeon(run) => rooms(run.address.level, seeds, options.bot, &content)?,
        Place::Mine(descent) => floors(descent.depth, seeds, options.bot, &content)?,
        Place::Area(..) | Place::Title(_) => {
            return Err(
                "only a dungeon or the mine is generated; `seckel check` checks areas".into(),
            );
        }
    };
    writeln!(
        io::stdout(),
        "count={} proven={proven} {figures}",
        options.count
    )?;
    if proven == options.count {
        Ok(())
    } else {
        Err(format!("{} were not proven", options.count - proven).into())
    }
}

/// Each seed gives one room, and consecutive seeds take the rooms of a run in turn.
fn rooms(
    level: Id<Level>,
    seeds: impl Iterator<Item = u64>,
    with_bot: bool,
    content: &Content,
) -> Outcome<(u32, String)> {
    let (mut dungeon, mut scene) = (
        Dungeon::new(content.largest_room()),
        Scene::new(content.scene_capacity()),
    );
    let (mut times, mut lengths, mut jumps) = (Vec::new(), Vec::new(), Vec::new());
    let (mut proven, mut rejected, mut allocations, mut blind_hits, mut unhurt, mut coins_left) =
        (0, 0_u64, 0, 0, 0, 0);
    for seed in seeds {
        let address = Address {
            level,
            seed,
            room: (seed % content.levels[level].rooms.len() as u64) as u32,
        };
        let (start, allocated) = (Instant::now(), CountingAllocator::count());
        let retries = dungeon
            .generator
            .generate(&mut dungeon.room, address, content);
        allocations += CountingAllocator::count() - allocated;
        times.push(start.elapsed());
        rejected += u64::from(
            retries.map_err(|failure| format!("seed {seed}: {}", failure.describe(content)))?,
        );

        let (room, name) = (
            &dungeon.room,
            format_args!("--seed {seed} --room {}", address.room + 1),
        );
        lengths.push(room.route.effort.tiles);
        jumps.push(room.route.effort.jumps);
        match room.run_route(&mut scene, Monsters::Aside, content) {
            audit::Outcome::Finished => proven += 1,
            outcome => warn(format_args!("{name}: the route ended {outcome:?}")),
        }
        blind_hits +=
            u32::from(room.run_route(&mut scene, Monsters::Alive, content) == audit::Outcome::Hurt);
        match with_bot.then(|| bot::clear_room(&dungeon, &mut scene, content)) {
            Some(Some(left)) => (unhurt, coins_left) = (unhurt + 1, coins_left + left),
            Some(None) => warn(format_args!("{name}: the bot did not get through unhurt")),
            None => {}
        }
    }
    let (tiles, jumps) = (spread(&mut lengths), spread(&mut jumps));
    let rate = rejected as f64 * 100.0 / (rejected + times.len() as u64) as f64;
    let bot = if with_bot {
        format!(" bot_unhurt={unhurt} bot_pickups_left={coins_left}")
    } else {
        String::new()
    };
    let figures = format!(
        "rejected={rate:.1}% route_tiles={tiles} jumps={jumps} {}",
        timings(&mut times)
    );
    Ok((
        proven,
        format!("{figures} allocations={allocations} blind_hits={blind_hits}{bot}"),
    ))
}

fn floors(
    depth: u8,
    seeds: impl Iterator<Item = u64>,
    with_bot: bool,
    content: &Arc<Content>,
) -> Outcome<(u32, String)> {
    let (_, recipe) = content.floor(depth).ok_or("there is no such floor")?;
    let (mut floor, mut times, mut cells) = (Floor::new(content), Vec::new(), Vec::new());
    let (mut proven, mut allocations) = (0, 0);
    // With no gear and with the best: how many descents got through each floor.
    let mut survivors = [(); 2].map(|()| vec![0_u32; depth.into()]);
    for seed in seeds {
        let (start, allocated) = (Instant::now(), CountingAllocator::count());
        floor.generate(seed, depth, content);
        allocations += CountingAllocator::count() - allocated;
        times.push(start.elapsed());
        cells.push(floor.open.count());
        match floor.audit(recipe, content) {
            Ok(()) => proven += 1,
            Err(flaw) => warn(format_args!("--seed {seed}: {flaw}")),
        }
        for (counts, geared) in survivors.iter_mut().zip([false, true]).filter(|_| with_bot) {
            match bot::descend(content, seed, geared) {
                Some(floors) => counts
                    .iter_mut()
                    .take(floors.into())
                    .for_each(|count| *count += 1),
                None => warn(format_args!("--seed {seed}: the bot got stuck")),
            }
        }
    }
    let mut figures = format!(
        "open_cells={} {} allocations={allocations}",
        spread(&mut cells),
        timings(&mut times)
    );
    for (counts, name) in survivors
        .iter()
        .zip(["bare", "geared"])
        .filter(|_| with_bot)
    {
        let counts: Vec<_> = counts.iter().map(u32::to_string).collect();
        figures += &format!(" bot_{name}={}", counts.join("/"));
    }
    Ok((proven, figures))
}

/// The least, the median and the most.
fn spread<T: Copy + Ord + Default + ToString>(samples: &mut [T]) -> String {
    [0, 50, 100]
        .map(|rank| percentile(samples, rank).to_string())
        .join("/")
}

fn timings(times: &mut [Duration]) -> String {
    let [p50, p99, max] = [50, 99, 100].map(|rank| percentile(times, rank).as_secs_f64() * 1e3);
    format!("p50_ms={p50:.2} p99_ms={p99:.2} max_ms={max:.2}")
}
