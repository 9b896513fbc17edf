//! Nothing that the player earned is ever lost.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use seckel::game::{Game, Save, SaveStatus, Settings};
use tempfile::{TempDir, tempdir};

use crate::{ORCHARD, Player, edited, new_game, program, seckel};

fn text_of(game: &Game) -> String {
    game.snapshot().to_save().unwrap().to_text().unwrap()
}

fn resumed(text: &str, mut game: Game) -> Player {
    game.resume(&Save::parse(text).unwrap());
    Player::of(game)
}

fn console(folder: &Path, lines: &str) -> (i32, String, String) {
    seckel(
        &["console", "--save-dir", folder.to_str().unwrap()],
        lines.replace(';', "\n"),
    )
}

/// A folder whose save has 30 coins, and the one before it 10. Also the path of that save.
fn folder_with_saves() -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    assert_eq!(
        console(folder.path(), "give coins 10; save; give coins 20").0,
        0
    );
    let save = folder.path().join("orchard/save.ron");
    (folder, save)
}

#[test]
fn saving_and_continuing_at_any_moment_equals_an_unbroken_run() {
    for seed in [3, u64::MAX] {
        let mut unbroken = Player::of(new_game(seed));
        for step in [
            "auto 45",
            "auto 700",
            "goto dungeon:3; auto 333",
            "tap respawn",
            "auto 1500",
            "goto area:village; wait 50",
            "goto mine:3; auto 1001",
            "tap explore; wait 3",
            "auto 5000",
        ] {
            unbroken.run(step);
            let mut game = new_game(0);
            assert!(game.restore(&Save::parse(&text_of(unbroken.0.game())).unwrap()));
            let next = "wait 1; hold right+jump 30; tap confirm; auto 200";
            assert_eq!(
                Player::of(game).run(next),
                unbroken.run(next),
                "after {step}"
            );
        }
    }
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let mut player = resumed(include_str!("../fixtures/save-1.ron"), new_game(0));
    let now = player.run("");
    assert_eq!(
        (&*now.place, now.room, now.seed, now.coins, now.hearts),
        ("dungeon:2", 3, 4242, 321, 3)
    );
    let progress = player.progress();
    for kept in [
        "\"skin_wizard\": (count: 1, worn: true",
        "\"jam\": (count: 2",
        "\"met_quince\"",
        "\"1\": (stars: 3, rooms: 10)",
        "\"village\"",
    ] {
        assert!(progress.contains(kept), "{kept} is not in {progress}");
    }
}

#[test]
fn editing_a_world_restarts_the_room_and_neither_scrambles_nor_drops_a_thing() {
    let mut player = Player::new("give thimble 1; give pie 3; goto dungeon:1");
    let entered = player.until("auto 1", |now| now.room == 2);
    player.run("auto 200");

    let mut sources = edited(
        "items/dungeon",
        "\"pie\": (",
        "\"added\": (name: \"New\", icon: \"items/jam\"), \"tart\": (",
    );
    let others: Vec<_> = sources
        .world
        .under("")
        .map(|(name, file)| {
            (
                format!("{name}.ron"),
                file.text().replace("\"pie\"", "\"tart\""),
            )
        })
        .collect();
    others
        .into_iter()
        .for_each(|(name, text)| sources.world.insert(name, text.into_bytes()));
    let mut elsewhere = resumed(
        &text_of(player.0.game()),
        Game::new(Arc::new(sources.load().unwrap()), Settings::default(), 0),
    );
    let now = elsewhere.run("");
    assert_eq!(
        (now.room, now.at, now.coins),
        (2, entered.at, entered.coins)
    );

    let back = resumed(&text_of(elsewhere.0.game()), new_game(0)).progress();
    assert!(
        back.contains("\"pie\": (count: 3")
            && back.contains("\"thimble\": (count: 1")
            && !back.contains("added")
    );
}

#[test]
fn a_save_is_written_on_quitting_and_on_a_change_of_place() {
    let (folder, save) = folder_with_saves();
    assert!(console(folder.path(), "status").1.contains("coins=30"));
    let mut child = program(&["console", "--save-dir", folder.path().to_str().unwrap()])
        .spawn()
        .unwrap();
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"hold right 300\n")
        .unwrap();
    let has_arrived = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        fs::read_to_string(&save)
            .unwrap()
            .contains("home: (\"village\"")
    };
    assert!((0..3000).any(has_arrived));
    child.kill().and_then(|()| child.wait()).unwrap();
}

#[test]
fn a_damaged_save_is_set_aside_and_the_one_before_it_is_continued() {
    let (folder, save) = folder_with_saves();
    let torn = fs::read(&save).unwrap()[..200].to_vec();
    fs::write(&save, &torn).unwrap();
    let (status, out, complaint) = console(folder.path(), "status");
    assert!(
        status == 0 && out.contains("coins=10") && complaint.contains("damaged"),
        "{out}{complaint}"
    );
    fs::write(&save, b"").unwrap();
    console(folder.path(), "wait 1");
    assert_eq!(
        fs::read(save.with_extension("damaged-1.ron")).unwrap(),
        torn
    );
    assert!(save.with_extension("damaged-2.ron").exists());
}

#[test]
fn a_newer_save_and_unreadable_settings_are_left_alone() {
    let (folder, save) = folder_with_saves();
    let (settings, newer) = (
        folder.path().join("settings.ron"),
        "(version: 2, wings: [Gold])",
    );
    [&save, &settings]
        .into_iter()
        .for_each(|path| fs::write(path, newer).unwrap());
    let (status, _, complaint) = console(folder.path(), "wait 1");
    assert!(
        status == 1 && complaint.contains("newer version"),
        "{complaint}"
    );
    assert_eq!(fs::read_to_string(&save).unwrap(), newer);
    fs::remove_file(save).unwrap();
    console(folder.path(), "tap pause; tap down; tap confirm; tap left");
    assert_eq!(fs::read_to_string(settings).unwrap(), newer);
}

#[test]
fn a_save_that_an_editor_has_been_at_still_opens() {
    let (folder, save) = folder_with_saves();
    let exact = console(folder.path(), "status").1;
    let text = format!(
        "\u{feff}{}",
        fs::read_to_string(&save).unwrap().replace('\n', "\r\n")
    );
    fs::write(
        &save,
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    )
    .unwrap();
    assert_eq!(console(folder.path(), "status").1, exact);
}

#[test]
fn a_second_copy_is_told_and_a_killed_one_leaves_no_lock() {
    let (folder, _) = folder_with_saves();
    let mut first = program(&["console", "--save-dir", folder.path().to_str().unwrap()])
        .spawn()
        .unwrap();
    first
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"status\n")
        .unwrap();
    BufReader::new(first.stdout.as_mut().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    let (status, _, complaint) = console(folder.path(), "give coins 1");
    assert!(status == 1 && complaint.contains("in use"), "{complaint}");
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(console(folder.path(), "status").1.contains("coins=30"));
}

#[test]
fn when_keeping_the_previous_save_fails_the_old_one_stays_and_the_player_is_told() {
    let (folder, save) = folder_with_saves();
    let previous = save.with_extension("previous.ron");
    fs::remove_file(&previous)
        .and_then(|()| fs::create_dir(&previous))
        .unwrap();
    let (status, _, complaint) = console(folder.path(), "give coins 5; save");
    assert!(
        status == 1 && complaint.contains("cannot write"),
        "{complaint}"
    );
    assert!(console(folder.path(), "status").1.contains("coins=30"));
}

/// A limit on the size of files stands in for a disk that fills at each point of each write.
#[cfg(unix)]
#[test]
fn when_the_disk_fills_the_old_save_stays_and_the_player_is_told() {
    let (folder, save) = folder_with_saves();
    // The shell counts in blocks of 512 bytes. The save of the square is the larger by far.
    let blocks = fs::metadata(&save).unwrap().len() / 512;
    for limit in [0, blocks / 2, blocks + 2] {
        let script = format!(
            "trap '' XFSZ; ulimit -f {limit}; printf 'goto area:village\\ngive coins 5\\nsave\\n' | \"$0\" console --save-dir \"$1\""
        );
        let ran = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_seckel")])
            .arg(folder.path())
            .output()
            .unwrap();
        assert!(
            ran.status.code() == Some(1)
                && String::from_utf8_lossy(&ran.stderr).contains("cannot write"),
            "{ran:?}"
        );
        assert!(console(folder.path(), "status").1.contains("coins=30"));
    }
}

#[test]
fn new_game_asks_first_and_keeps_the_old_save() {
    let (folder, save) = folder_with_saves();
    let to_title = "tap pause; tap down; tap down; tap confirm; wait 40";
    let ask = format!(
        "{to_title}; tap down; tap confirm; status; tap confirm; tap up; tap confirm; status"
    );
    let out = console(folder.path(), &ask).1;
    assert!(
        out.contains("page=confirm")
            && out.lines().last().unwrap().contains("mode=overworld")
            && !out.contains("coins=0"),
        "{out}"
    );
    let out = console(
        folder.path(),
        &format!("{to_title}; tap down; tap confirm; tap down; tap confirm; status"),
    )
    .1;
    assert!(
        out.contains("coins=0") && console(folder.path(), "status").1.contains("coins=0"),
        "{out}"
    );
    assert!(
        fs::read_to_string(save.with_extension("old-1.ron"))
            .unwrap()
            .contains("\"coins\": (count: 30")
    );
}

#[test]
fn options_are_kept_in_a_file_of_their_own() {
    let folder = tempdir().unwrap();
    console(
        folder.path(),
        "tap pause; tap down; tap confirm; tap left; tap left",
    );
    let settings =
        Settings::parse(&fs::read_to_string(folder.path().join("settings.ron")).unwrap());
    assert_eq!(settings, Settings::parse("(music: 40)"));
    assert_eq!(
        Settings::parse(include_str!("../fixtures/settings-1.ron")),
        Settings::parse(r#"(music: 30, speed: 70, no_damage: true, keys: {"jump": RightCtrl})"#)
    );
}

#[test]
fn the_title_offers_to_continue_only_what_can_be() {
    for (saved, first_choice) in [
        (SaveStatus::None, "overworld"),
        (SaveStatus::InUse, "overworld"),
        (SaveStatus::Ready, "title"),
    ] {
        let mut game = Game::new(ORCHARD.clone(), Settings::default(), 1);
        game.show_title(saved);
        // This session has no save, so Continue has nothing to go to.
        assert_eq!(Player::of(game).run("tap confirm").mode, first_choice);
    }
}

#[test]
fn a_save_of_format_1_from_the_mine_keeps_its_floor_and_its_haul() {
    let mut player = resumed(include_str!("../fixtures/save-1-mine.ron"), new_game(0));
    assert_eq!(&*player.run("").place, "mine:2");
    let haul = "\"quartz\": (count: 0, worn: false, since: 0, haul: 2)";
    assert!(player.progress().contains(haul));
}
