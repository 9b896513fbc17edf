//! The real program: its statuses, its messages and its files.

use std::io::Write;

use crate::{Player, program, seckel};

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_names_the_commands_that_need_none() {
    let (status, _, complaint) = seckel(&["--start", "dungeon:1", "--mute"], "");
    assert!(
        status == 1 && complaint.contains("console") && complaint.contains("preview"),
        "{complaint}"
    );
}

#[test]
fn a_wrong_call_is_status_2_and_any_other_error_1() {
    for call in [
        &["--scale", "0"][..],
        &["--fps", "45"],
        &["frobnicate"],
        &["preview", "dungeon:1"],
        &["--mute", "console"],
    ] {
        assert_eq!(seckel(call, "").0, 2, "{call:?}");
    }
    let (status, _, complaint) = seckel(&["prove", "dungeon:7"], "");
    assert!(
        status == 1 && complaint.contains("no level called \"7\""),
        "{complaint}"
    );
}

#[test]
fn in_a_pipe_the_first_error_ends_the_console_and_names_its_line() {
    let (status, out, complaint) = seckel(
        &["console"],
        "# a comment\n\nstatus # another\ngoto area:vilage\nstatus\n",
    );
    assert_eq!((status, out.lines().count()), (1, 1));
    assert!(
        complaint.contains("line 4") && complaint.contains("did you mean \"village\""),
        "{complaint}"
    );
}

#[test]
fn a_script_plays_the_same_however_it_was_saved() {
    let script = "goto dungeon:2\nhold right+jump 30\nstatus\n";
    let clean = seckel(&["console", "--seed", "9"], script);
    let notepad = format!(
        "\u{feff}{}",
        script.replace('\n', " \r\n").replace(' ', "\t")
    );
    assert_eq!(seckel(&["--seed", "9", "console"], &notepad), clean);
    assert_eq!(
        seckel(
            &["console", "--seed", "9"],
            notepad
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>()
        ),
        clean
    );
    assert!(clean.1.starts_with("mode=dungeon place=dungeon:2 x="));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = program(&["console"]).spawn().unwrap();
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"help\nhelp\n")
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[test]
fn prove_ends_with_its_counts() {
    let (status, out, _) = seckel(&["prove", "dungeon:3", "--count", "12"], "");
    assert!(
        status == 0 && out.starts_with("count=12 proven=12 ") && out.contains(" allocations=0 "),
        "{out}"
    );
}

#[test]
fn preview_draws_the_whole_place_pixel_for_pixel() {
    let folder = tempfile::tempdir().unwrap();
    let size_of = |arguments: &[&str]| {
        let path = folder.path().join("é out.png");
        assert_eq!(
            seckel(
                &[&["preview", "-o", path.to_str().unwrap()], arguments].concat(),
                ""
            )
            .0,
            0
        );
        png::Decoder::new(std::io::BufReader::new(std::fs::File::open(path).unwrap()))
            .read_info()
            .unwrap()
            .info()
            .size()
    };
    assert_eq!(size_of(&["dungeon:1", "--route"]), (400, 288));
    assert!(
        size_of(&["area:village"]) > (400, 288) && size_of(&["dungeon:1", "--stages"]).0 > 1600
    );
}

#[test]
fn entities_can_be_found_shown_changed_and_spawned() {
    let mut player = Player::new("goto dungeon:1");
    let frog = player.ask("spawn hopper 100 50.5");
    assert_eq!(
        player.ask("find leap harm"),
        format!("{frog} x=100 y=50 art=monsters/frog_idle")
    );
    assert!(
        player
            .ask(&format!("set {frog} harm (hearts: 2); show {frog}"))
            .contains("harm: (hearts: 2)")
    );
    for (line, cause) in [
        ("set player helth ()", "did you mean \"health\""),
        ("set player hitbox (0, 9)", "hitbox"),
        ("set player at (NaN, 1)", "NaN"),
        ("hold up", "hold ACTION"),
    ] {
        assert!(player.0.run(line).unwrap_err().contains(cause), "{line}");
    }
}
