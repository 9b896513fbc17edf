//! Damaged worlds either give a message, or load and survive random play in every place.
//!
//! `SECKEL_MUTATIONS=1000..9000` makes it a long run over those seeds, every fourth on the orchard.

use std::sync::Arc;

use seckel::assets::Folder;
use seckel::cli::Session;
use seckel::engine::{Actions, Canvas, Game as _, Input, Random};
use seckel::game::{CANVAS, Game, Settings, Sources, action};

const TICKS: u32 = 240;
const EXTREMES: &str = "0 0 1 1 2 -1 12 16 64 -64 100 127 128 255 255 256 1024 32767 -32768 65535 \
    262144 -262144 2147483647 -2147483648 4294967295 0.02 0.001 1e30 NaN";

/// Components to graft onto prefabs, with what the game keeps in them as it plays. `#` is a number.
const GRAFTS: &[&str] = &[
    "blocks: (#, #, #, #)",
    "hitbox: (#, #)",
    "health: (max: #, lost: #)",
    "walker: (heading: (#, #), speed: #, stride: #)",
    "wander: (range: #, speed: #, patience: #)",
    "emitter: (art: \"effects/smoke\", every: #, drift: (#, #))",
    "runner: (velocity: (#, #), recharge: #)",
    "recovery: (stunned: #, safe: #, hits: #)",
    "purse: (coins: #)",
    "motion: (velocity: (#, #), gravity: #, bounce: #)",
    "habitat: (floor: #, headroom: #, hangs: true)",
    "patrol: (speed: #, pause: #, paused_for: #)",
    "alarm: (zone: (#, #, #, #), warn: #, act: #, rest: #, elapsed: #)",
    "alarm: (phase: Acting, act: 255, target: (#, #)), swoop: (speed: #, homeward: #)",
    "leap: (forward: #, upward: #, floor: #)",
    "throw: (prefab: \"beetle\", forward: #, upward: #)",
    "charge: (speed: #)",
    "harm: (hearts: #)",
    "lifetime: #",
    "pickup: Coins(#)",
    "door: (locked: true, entered: true)",
    "miner: (attack: #, dig: #, light: #, dimmed: #, noise: #)",
    "mind: (mood: Hunting, flutter: #, timer: #)",
    "shoot: (damage: #, reach: #, reload: #), smash: (damage: #, reach: #)",
    "steal: (stamina: #)",
    "brood: (prefab: \"rat\", count: #)",
    "loot: \"coins\", disguise: \"items/jam\"",
    "fuse: (turns: #, damage: #, reach: #)",
    "stairs: (down: true)",
];

fn index(random: &mut Random, length: usize) -> usize {
    random.range(0..=length as i32 - 1) as usize
}

fn extreme(random: &mut Random) -> &'static str {
    random.pick(&Vec::from_iter(EXTREMES.split(' '))).unwrap()
}

fn mutate(text: &str, random: &mut Random) -> Vec<u8> {
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    let (line, other) = (index(random, lines.len()), index(random, lines.len()));
    match random.range(0..=11) {
        0 => drop(lines.remove(line)),
        1 => lines.insert(line, lines[line]),
        2 => lines.swap(line, other),
        3 => {
            let (mut bytes, start) = (text.as_bytes().to_vec(), index(random, text.len()));
            bytes.drain(start..text.len().min(start + (1 << random.range(0..=10))));
            return bytes;
        }
        4 | 5 => return swap_names(text, random).into(),
        6..=8 if text.contains("look: (") => return graft(text, random).into(),
        _ => return push_a_number(text, random).into(),
    }
    lines.concat().into()
}

fn swap_names(text: &str, random: &mut Random) -> String {
    let mut pieces: Vec<&str> = text.split('"').collect();
    if pieces.len() > 2 {
        let [a, b] = [(); 2].map(|()| 2 * index(random, pieces.len() / 2) + 1);
        pieces[a] = if random.chance(15) { "" } else { pieces[b] };
    }
    pieces.join("\"")
}

fn graft(text: &str, random: &mut Random) -> String {
    let places = Vec::from_iter(text.match_indices("look: (").map(|(at, _)| at));
    let (before, after) = text.split_at(random.pick(&places).unwrap());
    let mut component = random.pick(GRAFTS).unwrap().to_owned();
    while component.contains('#') {
        let number = if random.chance(50) {
            "1"
        } else {
            extreme(random)
        };
        component = component.replacen('#', number, 1);
    }
    format!("{before}{component}, {after}")
}

fn push_a_number(text: &str, random: &mut Random) -> String {
    let is_gap = |letter| " (),".contains(letter);
    let mut words: Vec<String> = text.split_inclusive(is_gap).map(String::from).collect();
    let is_number = |&at: &usize| words[at].trim_end_matches(is_gap).parse::<f64>().is_ok();
    if let Some(at) = random.pick(&Vec::from_iter((0..words.len()).filter(is_number))) {
        let length = words[at].trim_end_matches(is_gap).len();
        words[at].replace_range(..length, extreme(random));
    }
    words.concat()
}

fn places(world: &Folder) -> Vec<String> {
    let areas = world.under("areas/").map(|it| format!("area:{}", it.0));
    let levels = world.under("levels/").map(|it| format!("dungeon:{}", it.0));
    let floors = (1..=8).map(|depth| format!("mine:{depth}"));
    areas.chain(levels).chain(floors).collect()
}

fn play(game: Game, world: &Folder, random: &mut Random) {
    let (mut session, mut canvas) = (Session::new(game), Canvas::new(CANVAS));
    let (mut input, mut held) = (Input::default(), Actions::NONE);
    for item in ["coins", "jam", "magnet", "straw_hat", "bomb", "lantern"] {
        let _may_be_gone = session.edit(|game| game.give(item, 9));
    }
    for place in places(world) {
        // There may be no such floor, or a recipe may make no room. Either is a message.
        if session.edit(|game| game.go_to(&place)).is_err() {
            continue;
        }
        // Chance alone would seldom lead to a talker.
        let talkers = session.game().find(&["talk"]).unwrap();
        if let Some(talker) = talkers.get(index(random, talkers.len().max(1))) {
            let at = Vec::from_iter(talker.split([' ', '=']));
            let at = format!("({}, {})", at[2], at[4]);
            let _may_be_far_out = session.edit(|game| game.set("player", "at", &at));
        }
        for tick in 0..TICKS {
            if random.chance(25) {
                let chances = [30, 30, 20, 20, 35, 30].into_iter().chain([1; 16]);
                let keys = action::ALL.iter().zip(chances);
                let pressed = keys.filter(|&(_, chance)| random.chance(chance));
                held = pressed.map(|(entry, _)| entry.action).collect();
            }
            input = input.then(held);
            session.update(input);
            if tick % 16 == 0 {
                session.draw(&mut canvas);
            }
        }
    }
    session.game().snapshot().to_save().unwrap();
}

/// Whether the world loaded.
fn survives(mut sources: Sources, seed: u64) -> bool {
    let mut random = Random::new(seed);
    let names = Vec::from_iter(sources.world.under("").map(|(name, _)| name.to_owned()));
    for _ in 0..random.range(1..=2) {
        let name = &names[index(&mut random, names.len())];
        let text = sources.world.get(name).unwrap().text().into_owned();
        if !text.is_empty() {
            let damaged = mutate(&text, &mut random);
            sources.world.insert(format!("{name}.ron"), damaged);
        }
    }
    match sources.load() {
        Ok(content) => {
            let game = Game::new(Arc::new(content), Settings::default(), seed);
            play(game, &sources.world, &mut random);
            true
        }
        Err(problems) => {
            assert!(problems.to_string().contains(".ron:"), "{problems}");
            false
        }
    }
}

#[test]
fn a_damaged_world_gives_a_message_or_plays() {
    let long_run = std::env::var("SECKEL_MUTATIONS").ok();
    let seeds = long_run.as_deref().unwrap_or("0..80").split_once("..");
    let (first, end) = seeds
        .map(|(a, b)| (a.parse().unwrap(), b.parse().unwrap()))
        .unwrap();
    let (orchard, mut starter, mut loaded) = (Sources::built_in(), Sources::built_in(), 0);
    starter.world = Folder::built_in_starter();
    for seed in first..end {
        let is_orchard = long_run.is_some() && seed % 4 == 0;
        let sources = if is_orchard { &orchard } else { &starter };
        let outcome = std::panic::catch_unwind(|| survives(sources.clone(), seed));
        loaded += u64::from(outcome.unwrap_or_else(|_| panic!("with the seed {seed}")));
    }
    assert!(0 < loaded && loaded < end - first);
}
