//! Sheets, the images beside them, and the folders that hold both.

use super::*;
use crate::engine::Terrain;

fn with_image(fields: &str, rows: &str) -> Result<Loaded, String> {
    let sheet = format!("(image: \"s.png\", {fields})");
    load(&[("s.ron", sheet.as_bytes()), ("s.png", &drawn(rows))])
}

#[test]
fn a_grid_numbers_its_whole_tiles_past_margin_and_spacing() {
    let grid = "grid: (tile: (2, 1), margin: 1, spacing: 1)";
    let loaded = with_image(grid, "-------- -ab-cd-x -------- -ef-gh-x").unwrap();
    assert_eq!(
        loaded.names.all::<Animation>(),
        ["s/0", "s/1", "s/2", "s/3"]
    );
    assert_eq!(["s/1", "s/2"].map(|name| loaded.shows(name)), ["cd", "ef"]);
}

#[test]
fn named_tiles_and_rectangles_animate_with_lettered_frames() {
    let fields = r#"clear: "620000", grid: (tile: (1, 2), names: ["", "tile"]),
        rects: {"part": (1, 1, 2, 1)}, frames: {"drawn": ["a."]},
        animations: {"all": (frames: ["tile", "part", "drawn"], ticks: 1)}"#;
    let loaded = with_image(fields, "abc def").unwrap();
    let frames = [0, 1, 2].map(|tick| loaded.rows(loaded.picture("s/all").frame(tick)));
    assert_eq!(frames, [". e", "ef", "a."]);
    assert_eq!(loaded.names.all::<Animation>().len(), 4);
}

#[test]
fn flips_take_the_diagonal_first() {
    for (flips, expected) in [
        ("x: true", "cba fed"),
        ("y: true", "def abc"),
        ("diagonal: true", "ad be cf"),
        ("diagonal: true, x: true", "da eb fc"),
        ("diagonal: true, y: true", "cf be ad"),
    ] {
        let fields = format!(r#"flips: {{"copy": (of: "0", {flips})}}"#);
        assert_eq!(
            with_image(&fields, "abc def").unwrap().shows("s/copy"),
            expected
        );
    }
}

#[test]
fn mistakes_in_cutting_are_named() {
    for (fields, cause) in [
        ("grid: (tile: (0, 1))", "from 1 to 4096"),
        ("grid: (tile: (4, 1))", "room for 0 tiles"),
        (r#"grid: (tile: (3, 1), names: ["a", "b"])"#, "not 2"),
        (
            r#"rects: {"r": (65535, 0, 65535, 1)}"#,
            "outside the image (3x1)",
        ),
        (r#"flips: {"f": (of: "1")}"#, "no frame \"1\""),
    ] {
        let message = with_image(fields, "abc").unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    assert_refused(&[("s.ron", b"(grid: (tile: (1, 1)))")], "nothing to cut");
}

#[test]
fn a_small_sheet_cannot_ask_for_endless_frames_or_pixels() {
    let image = vec!["a".repeat(256); 256].join(" ");
    let message = with_image("grid: (tile: (1, 1))", &image).unwrap_err();
    assert!(message.contains("limit of 50000 frames"), "{message}");
    let patches = r#""0", "#.repeat(30);
    let terrain = format!(r#"terrains: {{"t": (patches: [{patches}], inner: "0")}}"#);
    let message = with_image(&terrain, &image).unwrap_err();
    assert!(message.contains("pixels in all"), "{message}");
}

#[test]
fn a_sheet_names_only_images_in_its_own_folder() {
    let image = drawn("a");
    for (path, cause) in [
        ("../top.png", "own folder"),
        ("/top.png", "own folder"),
        ("top.png", "there is no PNG"),
        ("herp.png", "did you mean \"hero.png\""),
    ] {
        let sheet = format!("(image: {path:?})");
        let files = [
            ("in/s.ron", sheet.as_bytes()),
            ("top.png", &image),
            ("in/hero.png", &image),
        ];
        assert_refused(&files, cause);
    }
}

#[test]
fn a_world_on_disk_adds_to_the_art_and_replaces_it_by_name() {
    let world = tempfile::tempdir().unwrap();
    let sprites = world.path().join("sprites");
    std::fs::create_dir_all(sprites.join("props")).unwrap();
    for (path, bytes) in [
        ("héro 1.ron", r#"(image: "héro 1.png")"#.into()),
        ("héro 1.PNG", drawn("h")),
        ("tiles.PNG", drawn("t")),
        ("props/chest.png", drawn("c")),
        ("._tiles.png", vec![0]),
        ("tiles.png~", vec![0]),
    ] {
        std::fs::write(sprites.join(path), bytes).unwrap();
    }
    let mut art = folder(&[
        ("props.ron", br#"(frames: {"chest": ["a"], "key": ["a"]})"#),
        ("tiles.ron", br#"(image: "tiles.png")"#),
        ("tiles.png", &drawn("a")),
    ]);
    art.overlay(&Folder::read(world.path()).unwrap(), "sprites/");
    let loaded = load_folder(&art).unwrap();
    let names = ["héro 1/0", "tiles/0", "props/chest", "props/key"];
    assert_eq!(names.map(|name| loaded.shows(name)), ["h", "t", "c", "a"]);
}

#[test]
fn the_examples_in_the_manual_load() {
    let image = drawn(&vec!["a".repeat(128); 64].join(" "));
    let mut sprites = folder(&["hero.png", "tiles.png", "meadow.png"].map(|name| (name, &*image)));
    // Each example starts with a comment that names its file.
    for example in include_str!("../../../docs/sprites.md")
        .split("```ron")
        .skip(1)
    {
        let text = example.split("```").next().unwrap().trim();
        let path = text.lines().next().unwrap().strip_prefix("// sprites/");
        sprites.insert(path.unwrap(), text.as_bytes());
    }
    let loaded = load_folder(&sprites).unwrap();
    assert_eq!(loaded.picture("spark/twinkle").duration(), 16);
    assert_eq!(loaded.picture("hero/walk").duration(), 12);
    assert_eq!(loaded.picture("tiles/5_turned").duration(), 1);
    assert_eq!(loaded.names.all::<Terrain>(), ["meadow/path"]);
}
