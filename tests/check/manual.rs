//! The examples in `docs/worlds.md` are a whole world.

use std::fs;

use crate::World;

const MANUAL: &str = include_str!("../../docs/worlds.md");

#[test]
fn the_examples_make_a_clean_world() {
    let world = World::new();
    fs::remove_dir_all(world.path("")).unwrap();
    for block in MANUAL.replace('\r', "").split("```ron\n// ").skip(1) {
        let (path, text) = block.split_once('\n').unwrap();
        world.write(path, text.split_once("```").unwrap().0);
    }
    let run = world.check();
    run.assert_clean();
    run.assert(0, "(2 areas, 1 level, 1 mine floor)");
}

/// A wrong name makes the loader list the right ones, and the manual must have them all.
#[test]
fn every_field_and_variant_is_described() {
    for (file, text) in [
        ("world.ron", "(qqqq: 1)"),
        ("world.ron", "(movement: (qqqq: 1))"),
        ("world.ron", "(ending: (qqqq: 1))"),
        ("areas/a.ron", "(qqqq: 1)"),
        ("areas/a.ron", "(exits: [(to: Qqqq)])"),
        ("prefabs.ron", "{\"a\": (qqqq: 1)}"),
        ("prefabs.ron", "{\"a\": (poses: (qqqq: 1))}"),
        ("items.ron", "{\"a\": (qqqq: 1)}"),
        ("items.ron", "{\"a\": (effect: Qqqq)}"),
        ("items.ron", "{\"a\": (bonus: (qqqq: 1))}"),
        ("dialogue.ron", "{\"a\": (branches: [(when: [Qqqq])])}"),
        ("dialogue.ron", "{\"a\": (branches: [(then: [Qqqq])])}"),
        ("cues.ron", "{Qqqq: ()}"),
        ("levels/a.ron", "(qqqq: 1)"),
        ("levels/a.ron", "(stages: [Qqqq])"),
        ("mine.ron", "(qqqq: 1)"),
        ("mine.ron", "(floors: [(qqqq: 1)])"),
    ] {
        let mut folder = seckel::assets::Folder::built_in_starter();
        folder.insert(file, text.as_bytes());
        let mut sources = seckel::game::Sources::built_in();
        sources.world = folder;
        let told = sources.load().unwrap_err().to_string();
        let list = told.split_once("choose from: ").unwrap().1.lines().next();
        for word in list.unwrap().split(", ") {
            let forms = ['`', '('].map(|end| format!("`{word}{end}"));
            assert!(forms.iter().any(|form| MANUAL.contains(form)), "{word}");
        }
    }
}
