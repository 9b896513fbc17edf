//! Random input, in every mode. `SECKEL_TICKS=50000000` makes it a long run.

use std::collections::BTreeSet;

use seckel::cli::Session;
use seckel::engine::{Actions, Canvas, Game as _, Input, Key, Random};
use seckel::game::{CANVAS, action};

use crate::new_game;

const PLACES: [&str; 16] = [
    "area:orchard",
    "area:village",
    "area:store",
    "area:tailor",
    "area:wood",
    "area:quarry",
    "dungeon:1",
    "dungeon:2",
    "dungeon:3",
    "dungeon:4",
    "dungeon:5",
    "dungeon:6",
    "mine:1",
    "mine:3",
    "mine:5",
    "mine:8",
];
const GIFTS: [&str; 13] = [
    "coins",
    "jam",
    "bubble",
    "magnet",
    "feather",
    "quartz",
    "skin_bee",
    "map_2",
    "bomb",
    "scroll_blink",
    "scroll_sleep",
    "scroll_map",
    "helmet",
];
/// How often the monkey is put somewhere else, in ticks.
const STAY: u64 = 2500;

/// Directions and jumps are likely, and all else happens now and then.
fn random_keys(random: &mut Random) -> Actions {
    let chances = [30, 30, 20, 20, 35, 20]
        .into_iter()
        .chain(std::iter::repeat(2));
    action::ALL
        .iter()
        .zip(chances)
        .filter(|&(_, chance)| random.chance(chance))
        .map(|(entry, _)| entry.action)
        .collect()
}

#[test]
fn random_input_never_panics_or_buries_the_player_or_leaves_no_way_out() {
    let ticks = std::env::var("SECKEL_TICKS").map_or(200_000, |ticks| ticks.parse().unwrap());
    let (mut session, mut random, mut canvas) = (
        Session::new(new_game(1)),
        Random::new(1),
        Canvas::new(CANVAS),
    );
    let (mut input, mut held, mut pages) = (Input::default(), Actions::NONE, BTreeSet::new());
    for tick in 0..ticks {
        if tick % STAY == 0 {
            assert_way_out(&mut session);
            let (place, gift) = (random.pick(&PLACES).unwrap(), random.pick(&GIFTS).unwrap());
            session
                .edit(|game| game.give(gift, 50).and(game.go_to(place)))
                .unwrap();
        }
        if random.chance(12) {
            held = random_keys(&mut random);
        }
        input = input.then(held);
        input.key = random
            .pick(&[Key::Digit7, Key::F5, Key::Escape, Key::A])
            .filter(|_| random.chance(3));
        input.focus_lost = random.range(0..=3000) == 0;
        session.update(input);
        assert!(
            session.game().player_is_in_the_open(),
            "at {}",
            session.game().status()
        );
        if tick % 61 == 0 {
            session.draw(&mut canvas);
            pages.insert(session.game().status().page);
        }
    }
    assert!(pages.len() >= 12, "only {pages:?}");
}

/// From wherever the monkey has got to, Esc and a few confirms lead back to play.
fn assert_way_out(session: &mut Session) {
    let escape = Input {
        key: Some(Key::Escape),
        ..Input::default().then(action::BACK.into())
    };
    let confirm = Input::default().then(action::CONFIRM.into());
    let is_free = (0..400).any(|tick| {
        session.update(if tick % 10 == 9 { confirm } else { escape });
        let now = session.game().status();
        // With no save to continue, the title is as far as this session can go.
        now.page == "none" || now.page == "title"
    });
    assert!(is_free, "stuck at {}", session.game().status());
}
