//! Exits, dialogue, shops and menus.

use std::sync::Arc;

use seckel::engine::{Input, Key};
use seckel::game::{Game, Settings, Sources, action};

use crate::{Player, edited, new_game};

#[test]
fn a_held_key_carries_on_through_a_half_second_blackout_and_the_link_leads_back() {
    let mut player = Player::new("");
    let start = player.until("hold right 1", |now| now.page == "blackout");
    let end = player.until("hold right 1", |now| now.page == "none");
    assert_eq!((end.tick - start.tick, &*end.place), (30, "area:village"));
    assert!(player.run("hold right 10").at.x >= end.at.x + 14);
    player.until("hold left 1", |now| &*now.place == "area:orchard");
}

/// A world with one more conversation, begun.
fn in_conversation(branches: &str) -> Player {
    let mut sources = Sources::built_in();
    sources.world.insert(
        "dialogue/test.ron",
        format!("{{\"test\": (branches: [{branches}])}}").into_bytes(),
    );
    let mut player = Player::of(Game::new(
        Arc::new(sources.load().unwrap()),
        Settings::default(),
        1,
    ));
    player.run(r#"set player talk (conversation: "test"); tap confirm"#);
    player
}

#[test]
fn confirm_finishes_a_line_and_then_turns_the_page_and_a_long_line_has_several() {
    let taps_to_end = |line: &str| {
        let mut player = in_conversation(&format!("(lines: [\"{line}\"])"));
        (1..)
            .find(|_| player.run("tap confirm").page == "none")
            .unwrap()
    };
    assert_eq!(taps_to_end("A line that takes a while to type."), 2);
    assert_eq!(taps_to_end(&"word ".repeat(80)), 6);
}

#[test]
fn effects_come_at_the_end_all_or_nothing_and_leaving_early_has_none() {
    let gift = r#"(lines: ["Here you are, then."], then: [Give("coins", 7), Take("jam", 1)])"#;
    let finish = "; wait 60; tap confirm";
    assert_eq!(in_conversation(gift).run(finish).coins, 0);
    assert_eq!(
        in_conversation(gift)
            .run("give jam 1; wait 60; tap back")
            .coins,
        0
    );
    assert_eq!(
        in_conversation(gift)
            .run(&format!("give jam 1 {finish}"))
            .coins,
        7
    );
}

#[test]
fn a_choice_is_offered_only_while_its_conditions_hold() {
    let ask = r#"(lines: ["Well?"], choices: [
        (text: "Rich", when: [Has("jam", 1)], then: [Give("coins", 100)]),
        (text: "One", then: [Give("coins", 1)]), (text: "Two", then: [Give("coins", 2)]),
    ])"#;
    assert_eq!(
        in_conversation(ask)
            .run("wait 30; tap down; tap confirm")
            .coins,
        2
    );
    assert_eq!(
        in_conversation(ask)
            .run("give jam 1; wait 30; tap confirm")
            .coins,
        100
    );
}

#[test]
fn holding_confirm_across_a_change_of_mode_does_one_thing_only() {
    let mut player = Player::new("give coins 500");
    player.stand_by("talk", "quince", (0, 12));
    let mut pages = vec![];
    while pages.last() != Some(&"trade") {
        let first = player.run("wait 1; hold confirm 1");
        let later = player.run("hold confirm 300");
        assert_eq!((later.page, later.coins), (first.page, first.coins));
        pages.push(first.page);
    }
    assert!(pages.contains(&"dialogue") && pages.contains(&"shop"));
    assert_eq!(
        in_conversation(r#"(lines: ["Bye."])"#)
            .run("wait 60; hold confirm 300")
            .page,
        "none"
    );
}

#[test]
fn a_trade_completes_or_changes_nothing() {
    const BUY: &str = "tap confirm; tap confirm";
    let mut player = Player::new("give coins 11");
    player.open_shop("store", "bramley");
    let poor = player.progress();
    player.run(BUY);
    assert_eq!(player.progress(), poor);
    assert_eq!(
        player
            .run(&format!("give coins 13; give jam 8; {BUY}"))
            .coins,
        12
    );
    let full = player.progress();
    player.run(BUY);
    assert!(full.contains("\"jam\": (count: 9") && player.progress() == full);
}

#[test]
fn gems_sell_one_at_a_time_or_all_at_once() {
    let mut player = Player::new("give quartz 4");
    player.open_shop("quarry", "russet");
    let one = player.run("tap confirm; tap confirm").coins;
    let all = player.run("tap down; tap confirm");
    assert!(one > 0);
    assert_eq!((all.coins, all.page), (4 * one, "shop"));
}

#[test]
fn a_world_in_which_a_cycle_of_trades_gains_is_refused_at_its_line() {
    let problems = edited(
        "shops",
        r#"buys: [("quartz""#,
        r#"buys: [("jam", 999), ("quartz""#,
    )
    .load()
    .unwrap_err()
    .to_string();
    assert!(
        problems.contains("endless money")
            && problems.contains("shops.ron:")
            && problems.contains("^^^^^"),
        "{problems}"
    );
}

#[test]
fn each_plot_puts_a_tree_in_the_orchard_that_grows_with_every_trip() {
    let mut player = Player::new("");
    let mut looks = vec![player.ask("find look")];
    for step in ["give plot_1 1", "goto dungeon:1", "goto dungeon:1"] {
        looks.push(player.ask(&format!("{step}; goto area:orchard; find look")));
    }
    assert!(looks.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_friends_seed_gives_the_same_rooms_and_a_locked_level_stays_shut() {
    let mut player = Player::new("");
    player.until("auto 1", |now| now.page == "levels");
    assert_eq!(
        player.run("wait 1; tap down; tap confirm; wait 40").page,
        "levels"
    );
    // Up to the seed, 1 and 2 on the keypad, and round to the first level.
    player.run("tap up; tap up; tap confirm; tap confirm; tap right; tap confirm; tap back; tap down; tap confirm; wait 20");
    let mut friend = Player::of(new_game(12));
    assert_eq!(
        player.ask("find pickup"),
        friend.ask("goto dungeon:1; find pickup")
    );
    assert_eq!(player.run("").seed, 12);
}

#[test]
fn a_held_arrow_repeats_in_the_games_own_time() {
    let opened = |ticks| {
        Player::new("tap menu")
            .run(&format!("hold down {ticks}; tap confirm"))
            .page
    };
    assert_eq!(
        [opened(18), opened(19), opened(24)],
        ["status", "skins", "pause"]
    );
}

#[test]
fn a_key_can_be_chosen_anew_but_not_one_that_is_taken() {
    let mut game = new_game(1);
    let mut press = |keys: &[Key]| {
        for &key in keys {
            let bound = game
                .settings()
                .bindings()
                .iter()
                .filter(|binding| binding.0 == key);
            game.update(
                Input {
                    key: Some(key),
                    ..Input::default().then(bound.map(|binding| binding.1).collect())
                },
                &mut (),
            );
        }
        game.settings().bindings().to_vec()
    };
    let (down, enter) = (Key::Down, Key::Enter);
    // From the pause page through Options and Keys to the row of the jump.
    let choose = |row: usize| std::iter::repeat_n(down, row).chain([enter]);
    let keys: Vec<Key> = [Key::Escape]
        .into_iter()
        .chain([1, 6, 4].into_iter().flat_map(choose))
        .collect();
    let before = press(&keys);
    assert_eq!(press(&[Key::Tab, Key::Up]), before);
    let after = press(&[Key::RightCtrl]);
    assert!(
        after.contains(&(Key::RightCtrl, action::JUMP))
            && !after.contains(&(Key::Space, action::JUMP))
    );
}
