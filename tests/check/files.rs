//! Files as people save them, and files past the limits.

use std::fs;

use seckel::engine::{Canvas, Game as _};
use seckel::game::{CANVAS, Game, Settings, Sources};

use crate::World;

fn sources(world: &World) -> Sources {
    Sources::read(Some(&world.path("")), None).unwrap()
}

/// What each kind of place looks like.
fn pictures(world: &World) -> Vec<Vec<u8>> {
    let content = sources(world).load().unwrap().into();
    let mut session = seckel::cli::Session::new(Game::new(content, Settings::default(), 1));
    let mut canvas = Canvas::new(CANVAS);
    let draw = |place| {
        session.edit(|game| game.go_to(place)).unwrap();
        session.draw(&mut canvas);
        canvas.pixels().to_vec()
    };
    Vec::from(["area:green", "area:forêt", "dungeon:1", "mine:1"].map(draw))
}

/// With accents in a text, a file's name and a link, and a text of two lines.
fn accented() -> World {
    let world = World::new();
    fs::rename(world.path("areas/copse.ron"), world.path("areas/forêt.ron")).unwrap();
    world.edit("areas/forêt.ron", "The Copse", "La Forêt");
    world.edit("areas/green.ron", "\"copse\"", "\"forêt\"");
    world.edit("dialogue.ron", "it. Whatever", "it.\nWhatever");
    world
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let units = [0xfeff].into_iter().chain(text.encode_utf16());
    units.flat_map(bytes_of).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_world() {
    let ways: [fn(&str) -> Vec<u8>; 8] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        |text| {
            text.replace("\n    ", "\n\t")
                .replace(",\n", ",  \n")
                .into()
        },
        |text| {
            text.replace("\n        [\n", "\n\n[\n\n\"\",\n")
                .replace("gg\",", "gg  \",")
                .into()
        },
        |text| text.replace('ê', "e\u{302}").trim_end().into(),
    ];
    let world = accented();
    let (clean, expected) = (sources(&world).world, pictures(&world));
    for (number, saved) in ways.into_iter().enumerate() {
        for (name, file) in clean.under("") {
            world.write(&format!("{name}.ron"), saved(&file.text()));
        }
        assert!(pictures(&world) == expected, "way {number}");
    }
}

#[test]
fn names_as_macos_writes_them_and_litter_change_nothing() {
    let world = accented();
    let expected = pictures(&world);
    let decomposed = world.path("areas/fore\u{302}t.RON");
    fs::rename(world.path("areas/forêt.ron"), decomposed).unwrap();
    for litter in [
        ".DS_Store",
        "Thumbs.db",
        "items.ron~",
        "areas/green.ron.bak",
        "areas/#green.ron#",
        "areas/.green.ron.swp",
        "sprites/._fig.ron",
        ".git/a.ron",
    ] {
        world.write(litter, b"\0\xff");
    }
    world.check().assert_clean();
    assert!(pictures(&world) == expected);
}

#[test]
fn an_older_encoding_and_an_empty_file_are_named() {
    let world = World::new();
    world.write("goals.ron", b"(story: [\n(text: \"Caf\xe9\")])");
    world.check().assert(1, "save the file as UTF-8");
    world.check().assert(1, "goals.ron:2:12");
    world.write("goals.ron", "");
    world.check().assert(1, "this file is empty");
}

#[test]
fn nothing_outside_the_folder_is_read() {
    let world = World::new();
    world.write("sprites/thief.ron", "(image: \"../../secret.png\")");
    world.check().assert(1, "in the sheet's own folder");
    #[cfg(unix)]
    for (target, link, message) in [
        ("../secret.ron", "items/more.ron", "put the file itself"),
        ("..", "items/up", "links to folders"),
    ] {
        fs::create_dir_all(world.path("items")).unwrap();
        std::os::unix::fs::symlink(target, world.path(link)).unwrap();
        world.check().assert(1, message);
        fs::remove_file(world.path(link)).unwrap();
    }
}

#[test]
fn each_limit_is_refused_by_name() {
    let area = |row: &str, rows| {
        let layer = format!("\"{row}\",").repeat(rows);
        format!(
            "(name: \"\", arrive: (9, 9), legend: {{'o': Prefab(\"oak\")}}, layers: [[{layer}]])"
        )
    };
    let nested = format!("(story: [(when: [{}", "Not(".repeat(100_000));
    let unknown = "(when: [Has(\"gold\", 1)], text: \"\"),\n".repeat(5000);
    for (file, text, message) in [
        (
            "areas/big.ron",
            area(&".".repeat(1025), 1),
            "1 to 1024 tiles",
        ),
        (
            "areas/big.ron",
            area(&"o".repeat(200), 200),
            "at most 20000 things",
        ),
        ("goals.ron", nested, "nested too deeply"),
        (
            "goals.ron",
            format!("(story: [{unknown}])"),
            "has 100 errors",
        ),
        ("a/b/c/d/e/f/g/h/i/j.ron", String::new(), "at most 8 deep"),
    ] {
        let world = World::new();
        world.write(file, text);
        world.check().assert(1, message);
    }
    let world = World::new();
    let huge = fs::File::create(world.path("huge.ron")).unwrap();
    huge.set_len(65 << 20).unwrap();
    world.check().assert(1, "64 MiB");
}
