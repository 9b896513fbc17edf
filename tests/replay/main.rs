//! Recordings, and the benchmark that plays them.

mod bench;
mod files;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};

use seckel::cli::{Console, Playback, Recording, Rewinder, Session};
use seckel::engine::{Canvas, Game as _, Key, KeyEvent, Keyboard, Random};
use seckel::game::{CANVAS, Content, Game, SaveStatus, Settings, Sources};

static ORCHARD: LazyLock<Arc<Content>> =
    LazyLock::new(|| Arc::new(Sources::built_in().load().unwrap()));

const TRIP: &str = "hold right 70; goto dungeon:1; auto 400; give coins 5; spawn coin 40 40; hold left+jump 45; tap menu";

fn new_game(seed: u64) -> Game {
    Game::new(ORCHARD.clone(), Settings::default(), seed)
}

/// The file that `play` makes of a game, and the hash that it ends on.
fn recorded(game: Game, play: impl FnOnce(&mut Session)) -> (Vec<u8>, u64) {
    let (file, mut session) = (tempfile::NamedTempFile::new().unwrap(), Session::new(game));
    session.record(file.path()).unwrap();
    play(&mut session);
    session.finish().unwrap();
    (std::fs::read(file.path()).unwrap(), session.game().hash())
}

/// The same for console lines, with `;` between them.
fn scripted(game: Game, lines: &str) -> (Vec<u8>, u64) {
    let (file, mut console) = (
        tempfile::NamedTempFile::new().unwrap(),
        Console::new(Session::new(game)),
    );
    console
        .run(&format!("record {}", file.path().display()))
        .unwrap();
    lines
        .split(';')
        .for_each(|line| drop(console.run(line).unwrap()));
    let hash = console.game().hash();
    console.finish().unwrap();
    (std::fs::read(file.path()).unwrap(), hash)
}

fn open(file: &[u8]) -> Result<Playback, String> {
    Playback::new(
        Recording::parse(file)?,
        Sources::built_in(),
        ORCHARD.clone(),
    )
}

fn play_out(mut playback: Playback) -> Result<Playback, String> {
    while playback.step(&mut ())?.is_some() {}
    Ok(playback)
}

fn assert_replays((file, hash): &(Vec<u8>, u64)) -> Playback {
    let playback = play_out(open(file).unwrap()).unwrap();
    assert_eq!((playback.drift(), playback.game().hash()), (None, *hash));
    assert!(!playback.is_cut_off() && !playback.is_damaged());
    assert!(playback.checkpoints() > playback.length() / 60);
    playback
}

/// A restless player: several keys go down or come up every second, often together.
fn mash_keys(session: &mut Session, ticks: u32) {
    use Key::*;
    let keys = [A, D, A, D, Left, Right, W, S, Space, Space, Space, E, Q];
    let (mut keyboard, mut random, mut releases) =
        (Keyboard::default(), Random::new(3), Vec::new());
    for tick in 0..ticks {
        if random.chance(7) {
            let key = random.pick(&keys).unwrap();
            keyboard.push(KeyEvent::Down(key));
            releases.push((tick + random.range(4..=40) as u32, key));
        }
        for (_, key) in releases.extract_if(.., |release| release.0 == tick) {
            keyboard.push(KeyEvent::Up(key));
        }
        if tick % 5000 == 700 {
            keyboard.push(KeyEvent::FocusLost);
        }
        session.update(keyboard.next_input(session.game().settings().bindings()));
    }
}

/// The real program with no display: its status, what it printed and what it complained of.
fn seckel(folder: &Path, arguments: &str, input: &str) -> (i32, String, String) {
    let mut child = program(folder, arguments)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let _may_not_read = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn program(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seckel"));
    command.args(arguments.split(' ')).current_dir(folder);
    command
        .env_remove("DISPLAY")
        .env("XDG_DATA_HOME", folder.join("data"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

#[test]
fn a_replay_does_not_drift_after_another_game_or_when_drawn_or_in_another_process() {
    let first = scripted(new_game(1), TRIP);
    let other = scripted(new_game(2), "goto dungeon:2; auto 200");
    assert_eq!(scripted(new_game(1), TRIP), first);
    for recording in [&first, &other, &first] {
        assert_replays(recording);
    }

    let (mut drawn, mut canvas) = (open(&first.0).unwrap(), Canvas::new(CANVAS));
    while drawn.step(&mut ()).unwrap().is_some() {
        drawn.game().draw(&mut canvas, &mut ());
        drawn.game().draw_shapes(&mut canvas);
    }
    assert_eq!((drawn.drift(), drawn.game().hash()), (None, first.1));

    // `SECKEL_OTHER_BUILD=target/release/seckel` makes the other process another build.
    let build = std::env::var("SECKEL_OTHER_BUILD").unwrap_or(env!("CARGO_BIN_EXE_seckel").into());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &first.0).unwrap();
    let output = Command::new(build)
        .args(["replay", "--verify"])
        .arg(file.path())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && printed.contains(&format!("hash={:016x}", first.1)),
        "{output:?}"
    );
}

#[test]
fn edits_replay_and_so_does_one_that_comes_last() {
    assert_replays(&scripted(
        new_game(1),
        "goto area:village; set player at (400, 260); tap up; give coins 3",
    ));
}

#[test]
fn a_new_game_a_change_of_settings_and_continue_replay() {
    let mut game = new_game(1);
    game.show_title(SaveStatus::None);
    let lines = [
        "tap confirm; hold right 30",
        "tap pause; tap down; tap confirm; tap up; tap up; tap confirm; tap back",
        "tap down; tap confirm; wait 50; tap confirm; hold left 30",
    ];
    let playback = assert_replays(&scripted(game, &lines.join(";")));
    assert!(playback.game().is_under_way() && playback.game().status().page == "none");
    assert_ne!(playback.game().settings(), &Settings::default());
}

#[test]
fn the_settings_at_the_start_are_those_of_the_replay() {
    let settings = Settings::parse("(no_damage: true)").unwrap();
    let game = Game::new(ORCHARD.clone(), settings, 1);
    assert_replays(&scripted(
        game,
        &["goto dungeon:1", &"; tap respawn; wait 90".repeat(6)].concat(),
    ));
}

#[test]
fn an_hour_of_restless_play_is_under_200_kb() {
    let mut game = new_game(1);
    game.go_to("area:village").unwrap();
    let recording = recorded(game, |session| mash_keys(session, 60 * 3600));
    println!("{} bytes", recording.0.len());
    assert!(recording.0.len() < 200_000);
    assert_replays(&recording);
}

#[test]
fn seeking_in_any_order_gives_the_states_of_playing_straight_through() {
    let (file, _) = scripted(
        new_game(1),
        &format!("{TRIP}; tap back; goto area:village; hold left 7000"),
    );
    let mut straight = open(&file).unwrap();
    let mut hashes = vec![straight.game().hash()];
    while straight.step(&mut ()).unwrap().is_some() {
        hashes.push(straight.game().hash());
    }
    let (mut rewinder, mut random) = (Rewinder::new(open(&file).unwrap()), Random::new(1));
    let edges = [7400, 0, 70, 71, 70, 470, 471, 120, 119];
    for tick in edges
        .into_iter()
        .chain((0..30).map(|_| random.range(0..=7400)))
    {
        rewinder.seek(tick as u64).unwrap();
        assert_eq!(
            rewinder.playback().game().hash(),
            hashes[tick as usize],
            "at {tick}"
        );
    }
    assert_eq!(rewinder.playback().drift(), None);
}

#[test]
fn cut_off_anywhere_it_plays_as_far_as_it_got() {
    let (file, _) = recorded(new_game(1), |session| mash_keys(session, 600));
    let mut longest = 0;
    for length in (file.len() - 400..file.len() - 10).step_by(3) {
        let Ok(playback) = open(&file[..length]) else {
            assert_eq!(longest, 0);
            continue;
        };
        let playback = play_out(playback).unwrap();
        assert!(playback.is_cut_off() && playback.drift().is_none() && playback.tick() >= longest);
        longest = playback.tick();
    }
    assert!(longest >= 540);
}

#[test]
fn a_killed_console_leaves_all_that_it_had_answered_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = program(folder.path(), "console").spawn().unwrap();
    let script = b"record k.rec\ngoto dungeon:1\nauto 200\nstatus\n";
    child.stdin.as_mut().unwrap().write_all(script).unwrap();
    let mut status = String::new();
    BufReader::new(child.stdout.as_mut().unwrap())
        .read_line(&mut status)
        .unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    let (code, out, warnings) = seckel(folder.path(), "replay k.rec --verify", "");
    assert!(
        code == 0 && out.ends_with(&status) && warnings.contains("cut off"),
        "{out}{warnings}"
    );
    assert!(!folder.path().join("data").exists());
}

#[test]
fn a_recording_of_another_world_plays_and_says_so() {
    let mut sources = Sources::built_in();
    let text = sources
        .world
        .get("world")
        .unwrap()
        .text()
        .replace("Seckel", "Other");
    sources.world.insert("world.ron", text.into_bytes());
    let game = Game::new(Arc::new(sources.load().unwrap()), Settings::default(), 1);
    let playback = play_out(open(&scripted(game, TRIP).0).unwrap()).unwrap();
    assert!(
        playback.tick() == playback.length() && playback.difference().unwrap().contains("world")
    );
    assert!(playback.drift().unwrap().1.contains("another world"));
}
