//! The mine from outside: the haul, the stairs, saves, and monsters made in RON.

use std::sync::Arc;

use seckel::game::{Game, Save, Settings};

use crate::{Player, edited, seckel};

/// On the first floor's stairs, with one ruby in the haul and two at home.
fn on_the_stairs_with_a_ruby() -> Player {
    let mut player = Player::new("give ruby 2; goto mine:1");
    let at = player.stand_by("stairs", "stairs", (0, 0)).at;
    let vein = player.ask(&format!("spawn ruby_vein {} {}", at.x, at.y));
    player.run(&format!("set {vein} health None; tap jump"));
    assert!(
        player
            .progress()
            .contains("count: 2, worn: false, since: 0, haul: 1")
    );
    player
}

#[test]
fn the_haul_is_kept_by_leaving_and_carried_by_going_deeper() {
    let mut player = on_the_stairs_with_a_ruby();
    assert_eq!(player.run("tap confirm").page, "stairs");
    assert_eq!(
        player.run("tap down; tap confirm; wait 40").mode,
        "overworld"
    );
    assert!(
        player
            .progress()
            .contains("count: 3, worn: false, since: 0, haul: 0")
    );

    let mut player = on_the_stairs_with_a_ruby();
    assert_eq!(
        &*player.run("tap confirm; tap confirm; wait 40").place,
        "mine:2"
    );
    assert!(player.progress().contains("haul: 1"));
}

#[test]
fn dying_loses_the_haul_and_nothing_else() {
    let mut player = on_the_stairs_with_a_ruby();
    let at = player.run("give coins 7; set player health (max: 1)").at;
    player.run(&format!("spawn rat {} {}", at.x + 16, at.y));
    assert_eq!(player.run("tap jump; tap jump").page, "game_over");
    let home = player.run("tap up; tap confirm; wait 40");
    assert_eq!((home.mode, home.coins), ("overworld", 7));
    assert!(
        player
            .progress()
            .contains("count: 2, worn: false, since: 0, haul: 0")
    );
}

#[test]
fn in_a_changed_world_the_floor_starts_again_with_the_haul() {
    let player = on_the_stairs_with_a_ruby();
    let text = player.save_text();
    let changed = edited("mine", "rest: 7", "rest: 6").load().unwrap();
    let mut game = Game::new(Arc::new(changed), Settings::default(), 9);
    assert!(!game.restore(&Save::parse(&text).unwrap()));
    assert_eq!(&*game.status().place, "mine:1");
    assert_eq!(Player::of(game).progress(), player.progress());
}

#[test]
fn a_new_monster_needs_only_ron() {
    let mut sources = edited(
        "mine",
        "monsters: [(\"rat\", 4)]",
        "monsters: [(\"hive\", 3)]",
    );
    let hive = r#"{"hive": (
        title: "a hive", look: (art: "mine/monsters/slime"), badge: Vitals, health: (max: 1),
        mind: (slow: true), shoot: (damage: 1, reach: 3), brood: (prefab: "moth", count: 2),
    )}"#;
    sources
        .world
        .insert("prefabs/hive.ron", hive.as_bytes().to_vec());
    let mut player = Player::of(Game::new(
        Arc::new(sources.load().unwrap()),
        Settings::default(),
        1,
    ));
    assert_eq!(
        player.ask("goto mine:1; find shoot brood").lines().count(),
        3
    );

    let at = player.run("").at;
    player.run(&format!("spawn hive {} {}", at.x + 16, at.y));
    let before = player.run("tap jump").hearts;
    assert_eq!(player.run("tap jump").hearts, before - 1);
    assert_eq!(
        player.ask("tap right; find bite").matches("moth").count(),
        2
    );
}

#[test]
fn the_log_has_a_page_and_the_input_is_an_entity() {
    let mut player = Player::new("goto mine:1");
    assert!(player.ask("show input").contains("orders"));
    let before = player.run("").at;
    assert_eq!(
        player.run("set input orders (next: Go((1, 0))); wait 1").at,
        before.offset(16, 0)
    );
    assert_eq!(player.run("tap log").page, "log");
    assert_eq!(player.run("tap log").page, "none");
}

#[test]
fn prove_checks_floors_and_refuses_one_that_is_not_there() {
    let (status, out, _) = seckel(&["prove", "mine:8", "--count", "20"], "");
    assert!(
        status == 0 && out.starts_with("count=20 proven=20 ") && out.contains("allocations=0"),
        "{out}"
    );
    let (status, _, complaint) = seckel(&["prove", "mine:9"], "");
    assert!(status == 1 && complaint.contains("1 to 8"), "{complaint}");
}
