//! Bounds files, and what holds for every import: names, overwriting and failure.

use std::fs;

use crate::Desk;

/// A square room, with an exit on contact at its right, one on confirm, and something to read.
const HALL: &str = "200 200 150 150
2
2 -100 60  380 0 400 400 1
9 50 50    40 40 80 80 0
1
words.txt 100 300 140 340
40 40  400 40  400 400  40 400
";
/// It reaches below zero, and its left edge leads back to the hall.
const YARD: &str =
    "0 0 0 0  1  1 900 900 -200 -200 -190 200 1  0  -200 -200 200 -200 200 200 -200 200";

#[test]
fn the_polygon_holds_the_player_and_dialogue_can_be_read() {
    let desk = Desk::new();
    desk.write("words.txt", "One \"page\" \\ 兔\n\nAnother\n");
    let run = desk.import("hall.txt", HALL, &[]);
    run.assert(0, &["\"area-2\" is shut", "\"area-9\" is shut", "U+5154"]);
    assert_eq!(run.out, "area:hall\n");
    let mut player = desk.play();
    assert_eq!(
        player.after("hold left+up 200; tap confirm; wait 40"),
        "place=area:hall x=20 y=20"
    );
    assert_eq!(
        player.after("hold right+down 300"),
        "place=area:hall x=200 y=200"
    );
    assert!(player.is_talking_after("set player at (60, 160); tap confirm"));
    assert!(player.is_talking_after("wait 99; tap confirm"));
    assert!(!player.is_talking_after("wait 99; tap confirm"));
}

#[test]
fn files_link_up_in_either_order() {
    for order in [
        [("1.txt", HALL), ("2.txt", YARD)],
        [("2.txt", YARD), ("1.txt", HALL)],
    ] {
        let desk = Desk::new();
        let [first, second] = order.map(|(name, text)| desk.import(name, text, &[]));
        first.assert(0, &["is shut"]);
        second.assert(0, &["(450, 450) cannot be stood on"]);
        let mut player = desk.play();
        // The yard has moved by 128 pixels each way.
        let there = player.after("goto area:area-1; hold right 60; wait 40");
        assert_eq!(there, "place=area:area-2 x=78 y=158");
        assert!(
            player
                .after("hold left 40; wait 40")
                .contains("area:area-1")
        );
    }
}

#[test]
fn an_exit_with_flag_0_waits_for_confirm() {
    let desk = Desk::new();
    desk.import("hall.txt", HALL, &[])
        .assert(0, &["left out the dialogue \"words.txt\""]);
    desk.import("other.txt", HALL, &["--name", "area-9"])
        .assert(0, &[]);
    let mut player = desk.play();
    assert!(player.after("hold left+up 200").contains("area:hall"));
    assert_eq!(
        player.after("tap confirm; wait 40"),
        "place=area:area-9 x=25 y=25"
    );
}

#[test]
fn a_file_gives_the_same_area_however_it_was_saved() {
    let desk = Desk::new();
    desk.write("words.txt", "Café\nNoël\n");
    desk.import("hall.txt", HALL, &[]).assert(0, &[]);
    let clean = desk.snapshot();
    let notepad = |text: &str| -> Vec<u8> {
        let text = format!("\u{feff}{}", text.replace('\n', " \r\n").replace(' ', "\t"));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    desk.write("words.txt", notepad("Café\nNoël"));
    desk.import("hall.txt", notepad(HALL), &["--force"])
        .assert(0, &[]);
    assert!(desk.snapshot() == clean);
}

#[test]
fn a_mistake_is_named_and_nothing_is_written() {
    let desk = Desk::new();
    for (old, new, cause) in [
        ("-100", "12,5", "line 3: exit 1's arrival needs a number"),
        ("80 80 0", "80 80 2", "line 4: exit 2's flag"),
        ("\n2\n", "\n99999999\n", "from 0 to 1000"),
        (
            "  40 400\n",
            " 40",
            "ends too soon, at the polygon's corner 4",
        ),
        ("400 40  400 400", "400 400 400 40", "crosses itself"),
        ("400 400  40 400", "1e9 4", "from -16000 to 16000"),
        (
            "40 40  400 40  400 400  40 400",
            "0 0 4 0 4 4",
            "nowhere to stand",
        ),
    ] {
        desk.import("hall.txt", HALL.replace(old, new), &[])
            .assert(1, &["hall.txt", cause]);
        assert!(!desk.path("world").exists());
    }
    desk.import("hall.txt", HALL, &["--name", "../up"])
        .assert(2, &["a name is"]);
}

#[test]
fn dialogue_is_only_read_from_the_files_own_folder() {
    let desk = Desk::new();
    fs::write(desk.path("private.txt"), "Dear diary").unwrap();
    let run = desk.import("hall.txt", HALL.replace("words", "../private"), &[]);
    run.assert(0, &["must be in the bounds file's folder"]);
    assert!(!desk.path("world/dialogue/imported").exists());
}

#[test]
fn nothing_is_overwritten_unasked() {
    let desk = Desk::new();
    desk.seckel(&["new", "world"]).assert(0, &[]);
    desk.write("words.txt", "word ".repeat(900));
    desk.import("hall.txt", HALL, &[]).assert(0, &[]);
    let before = desk.snapshot();
    desk.import("hall.txt", YARD, &[])
        .assert(1, &["hall.ron", "--force"]);
    desk.import("green.txt", YARD, &[])
        .assert(1, &["green.ron"]);
    // The starter's own link would arrive off the ground.
    let run = desk.import("copse.txt", "0 0 0 0 0 0 0 0 90 0 90 90", &["--force"]);
    run.assert(1, &["nothing was written"]);
    assert!(desk.snapshot() == before);

    desk.import("hall.txt", YARD, &["--force"]).assert(0, &[]);
    let dialogue = fs::read_to_string(desk.path("world/dialogue/imported/hall.ron")).unwrap();
    assert!(!dialogue.contains("word"));
    assert!(desk.play().after("wait 1").contains("area:green"));
}

#[test]
fn a_file_that_cannot_be_written_leaves_no_other_behind() {
    let desk = Desk::new();
    fs::create_dir(desk.path("world")).unwrap();
    fs::write(desk.path("world/sprites"), "in the way").unwrap();
    let before = desk.snapshot();
    desk.import("hall.txt", HALL, &[])
        .assert(1, &["cannot write"]);
    assert!(desk.snapshot() == before);
}

#[test]
fn a_damaged_file_is_imported_or_refused() {
    let desk = Desk::new();
    desk.write("words.txt", "Hello");
    desk.survives_mutations("2.txt", HALL, 40);
}
