//! Saves, settings and console lines with random damage give a message or work, and never panic.
//! `SECKEL_CASES=100000` makes it a long run.

use seckel::engine::{Random, stable_hash};
use seckel::game::{Save, Settings};

use crate::{Player, new_game};

const EXTREMES: [&str; 12] = [
    "0",
    "1",
    "-1",
    "255",
    "65535",
    "32767",
    "-32768",
    "262143",
    "-262143",
    "4294967295",
    "18446744073709551615",
    "0.001",
];
const PLACES: [&str; 6] = [
    "area:village",
    "area:store",
    "dungeon:3",
    "dungeon:6",
    "mine:4",
    "mine:8",
];

fn cases() -> u32 {
    std::env::var("SECKEL_CASES").map_or(300, |cases| cases.parse().unwrap())
}

/// Mostly a number is made extreme, since that is the damage that gets past a parser.
fn damaged(text: &str, random: &mut Random) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..random.range(1..=3) {
        let at = random.range(0..=letters.len() as i32) as usize;
        let is_digit = |place: &usize| letters[*place].is_ascii_digit();
        match ((at..letters.len()).find(is_digit), random.range(0..=9)) {
            (Some(start), 0..8) => {
                let end = (start..letters.len())
                    .find(|place| !is_digit(place))
                    .unwrap_or(letters.len());
                letters.splice(start..end, random.pick(&EXTREMES).unwrap().chars());
            }
            (_, 8) => letters.insert(at, random.pick(&['"', '(', ',', '-', 'é', '\0']).unwrap()),
            _ => drop(letters.drain(at..letters.len().min(at + 5))),
        }
    }
    letters.into_iter().collect()
}

fn play_on(player: &mut Player) {
    for lines in [
        "hold right+jump 20",
        "tap up; tap confirm; tap jump",
        "tap explore; wait 12",
        "tap menu",
    ] {
        player.run(lines);
        player.0.screen();
    }
}

#[test]
fn a_damaged_save_is_refused_or_can_be_played() {
    let (mut random, mut opened) = (Random::new(1), 0);
    let saves = [
        include_str!("../fixtures/save-1.ron"),
        include_str!("../fixtures/save-1-mine.ron"),
    ];
    for _ in 0..cases() {
        let (progress, resume) = random.pick(&saves).unwrap().split_once("resume:").unwrap();
        let text = format!("{}resume:{resume}", damaged(progress, &mut random));
        if let Ok(save) = Save::parse(&text) {
            let mut game = new_game(1);
            game.resume(&save);
            play_on(&mut Player::of(game));
            opened += 1;
        }
        let _ = Settings::parse(&damaged(
            include_str!("../fixtures/settings-1.ron"),
            &mut random,
        ));
    }
    assert!(opened > cases() / 10, "only {opened}");
}

/// The resume section, with its fingerprint made to fit the damage.
#[test]
fn a_forged_moment_is_resumed_or_started_again() {
    const MOMENTS: [&str; 5] = [
        "goto area:store; hold up 90; tap confirm; wait 20",
        "give coins 900; goto area:store; hold up 90; auto 400",
        "goto dungeon:3; hold right+jump 30",
        "goto dungeon:6; auto 300; tap pause",
        "goto mine:5; auto 400",
    ];
    let saves = MOMENTS.map(|lines| Player::new(lines).save_text());
    let (mut random, mut resumed) = (Random::new(1), 0);
    for _ in 0..cases() {
        let save = &saves[random.range(0..=4) as usize];
        let (progress, resume) = save.split_once("fingerprint:").unwrap();
        let state = resume.split_once("state:").unwrap().1;
        let state = state.lines().next().unwrap().trim().trim_end_matches(',');
        // Most of it is entities, so half of the damage goes to what comes before them.
        let end = random
            .pick(&[state.find("entities").unwrap(), state.len()])
            .unwrap();
        let state = damaged(&state[..end], &mut random) + &state[end..];
        let mut game = new_game(1);
        let fingerprint = stable_hash((game.content().rules_and_world(), state.trim()));
        let text = format!("{progress}fingerprint: {fingerprint}, state: {state}))");
        if let Ok(save) = Save::parse(&text) {
            resumed += u32::from(game.restore(&save));
            play_on(&mut Player::of(game));
        }
    }
    assert!(resumed > cases() / 10, "only {resumed}");
}

#[test]
fn a_component_set_to_anything_is_refused_or_can_be_played() {
    let (mut random, mut accepted) = (Random::new(1), 0);
    for _ in 0..cases() / 2 {
        let mut player = Player::new(&format!("goto {}; tap jump", random.pick(&PLACES).unwrap()));
        let found = player.ask("find");
        let labels: Vec<&str> = found
            .lines()
            .filter_map(|line| line.split(' ').next())
            .collect();
        for _ in 0..6 {
            // A component of one entity goes, damaged, to the same one or to the player.
            let from = random.pick(&labels).unwrap();
            let shown = player.ask(&format!("show {from}"));
            let components: Vec<_> = shown
                .lines()
                .filter_map(|line| line.trim().split_once(':'))
                .collect();
            let Some((name, value)) = random.pick(&components) else {
                continue;
            };
            let to = random.pick(&[from, from, "player"]).unwrap();
            let line = format!("set {to} {name} {}", damaged(value, &mut random));
            println!("{line}");
            accepted += u32::from(player.0.run(&line).is_ok());
        }
        play_on(&mut player);
    }
    assert!(accepted > cases() / 4, "only {accepted}");
}
