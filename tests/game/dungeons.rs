//! The rules of a run.

use std::sync::Arc;

use seckel::engine::Input;
use seckel::game::{Game, Settings};

use crate::{ORCHARD, Player, edited, new_game};

const LAST_HEART: &str = "set player health (max: 3, lost: 2)";

fn hit(player: &mut Player) {
    let at = player.run("").at;
    let monster = player.ask(&format!("spawn walker {} {}", at.x, at.y));
    player.run(&format!("wait 1; set {monster} harm None; wait 40"));
}

#[test]
fn a_hit_costs_a_heart_and_returns_the_pear_to_the_start_safe_for_a_while() {
    let mut player = Player::new("goto dungeon:1");
    let start = player.run("").at;
    assert_ne!(player.run("auto 60").at, start);
    hit(&mut player);
    assert_eq!((player.run("").at, player.run("").hearts), (start, 2));
    hit(&mut player);
    assert_eq!(player.run("wait 60").hearts, 2);
    hit(&mut player);
    assert_eq!(player.run("").hearts, 1);
}

#[test]
fn respawning_costs_a_heart_and_asks_before_taking_the_last() {
    let mut player = Player::new("goto dungeon:1; tap respawn; wait 40; tap respawn; wait 40");
    assert_eq!(
        (player.run("").hearts, player.run("tap respawn").page),
        (1, "confirm")
    );
    assert_eq!(
        player.run("tap confirm; wait 60").hearts,
        1,
        "the first answer is no"
    );
    assert_eq!(
        player
            .run("tap respawn; tap down; tap confirm; wait 40")
            .page,
        "game_over"
    );
}

#[test]
fn a_death_loses_only_the_coins_of_its_room_and_retrying_takes_under_a_second() {
    let mut player = Player::new("goto dungeon:1");
    let first_start = player.run("").at;
    let banked = player.until("auto 10", |now| now.room == 2).coins;
    player.until("auto 10", |now| now.coins > banked && banked > 0);
    player.run(LAST_HEART);
    hit(&mut player);
    assert_eq!(player.run("").page, "game_over");
    let again = player.run("tap confirm; wait 30");
    assert_eq!(
        (again.page, again.room, again.hearts, again.coins, again.at),
        ("none", 1, 3, banked, first_start)
    );
}

#[test]
fn ten_rooms_earn_stars_and_the_run_can_go_on() {
    let mut player = Player::new("goto dungeon:1");
    player.until("auto 1", |now| now.page == "cleared");
    assert!(
        player.progress().contains("(stars: 3, rooms: 10)"),
        "{}",
        player.progress()
    );
    assert_eq!(player.run("tap down; tap confirm; wait 30").room, 11);
    player.until("auto 20", |now| now.room == 12);
    assert!(player.progress().contains("(stars: 3, rooms: 11)"));
}

#[test]
fn a_pause_stops_everything_and_so_does_losing_focus() {
    let mut player = Player::new("goto dungeon:2; hold jump 5; tap pause");
    let paused = player.ask("find motion") + &player.ask("show player");
    assert_eq!(
        player.ask("wait 100; find motion") + &player.ask("show player"),
        paused
    );
    let mut game = new_game(1);
    game.update(
        Input {
            focus_lost: true,
            ..Input::default()
        },
        &mut (),
    );
    assert_eq!(game.status().page, "pause");
}

#[test]
fn supplies_and_gear_have_their_effects() {
    const USE_FIRST: &str = "tap menu; tap confirm; tap confirm";
    let mut player = Player::new("give locket 1; give jam 1; goto dungeon:1");
    assert_eq!(
        player.run(USE_FIRST).page,
        "inventory",
        "jam is not wasted on full hearts"
    );
    assert_eq!(player.run("tap menu; tap respawn; wait 200").hearts, 3);
    assert_eq!(player.run(USE_FIRST).hearts, 4);
    player.run(&format!("give bubble 1; {USE_FIRST}"));
    hit(&mut player);
    assert_eq!(player.run("").hearts, 4);

    let near_a_coin = |gear: &str| {
        let mut player = Player::new(&format!("{gear}; goto dungeon:1"));
        let at = player.run("").at;
        player
            .run(&format!("spawn coin {} {}; wait 30", at.x, at.y - 30))
            .coins
    };
    assert!(near_a_coin("give magnet 1") > near_a_coin(""));
    let recharge = |gear| {
        Player::new(gear).ask("goto dungeon:1; hold jump 8; wait 1; hold jump 1; show player")
    };
    assert!(
        recharge("").contains("recharge: 120")
            && recharge("give feather 1").contains("recharge: 60")
    );
}

#[test]
fn with_no_damage_nothing_hurts() {
    let mut player = Player::of(Game::new(
        ORCHARD.clone(),
        Settings::parse("(no_damage: true)").unwrap(),
        1,
    ));
    player.run("goto dungeon:1");
    hit(&mut player);
    assert_eq!(player.run("tap respawn; wait 60").hearts, 3);
}

#[test]
fn a_recipe_that_cannot_succeed_names_its_level_and_the_cause() {
    let content = edited("world", "jump: 4.7", "jump: 1").load().unwrap();
    let error = Game::new(Arc::new(content), Settings::default(), 1)
        .go_to("dungeon:2")
        .unwrap_err();
    assert!(
        error.contains("Mossy Grotto") && error.contains("check the jump"),
        "{error}"
    );
}
