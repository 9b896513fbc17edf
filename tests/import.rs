//! `seckel new` and `seckel import`, through the real program.

#[path = "import/bounds.rs"]
mod bounds;
#[cfg(feature = "authoring")]
#[path = "import/tiled.rs"]
mod tiled;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use seckel::cli::{Console, Session};
use seckel::engine::Random;
use seckel::game::{Content, Game, Settings, Sources, Status};

/// A folder with the files to import in `maps é/`, and the world in `world/`.
struct Desk(tempfile::TempDir);

/// What a run of the program came to.
#[derive(Debug)]
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    #[track_caller]
    fn assert(&self, status: i32, words: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:?}");
        for word in words {
            assert!(self.err.contains(word), "no {word:?} in {}", self.err);
        }
    }
}

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn path(&self, inside: &str) -> PathBuf {
        self.0.path().join(inside)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path("maps é").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn seckel(&self, arguments: &[&str]) -> Run {
        let mut program = Command::new(env!("CARGO_BIN_EXE_seckel"));
        let output = program
            .args(arguments)
            .current_dir(&self.0)
            .output()
            .unwrap();
        Run {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn import(&self, name: &str, bytes: impl AsRef<[u8]>, more: &[&str]) -> Run {
        self.write(name, bytes);
        self.seckel(&[&["import", &format!("maps é/{name}"), "-o", "world"], more].concat())
    }

    fn load(&self, world: &str) -> Content {
        let sources = Sources::read(Some(&self.path(world)), None).unwrap();
        sources.load().unwrap()
    }

    fn play(&self) -> Player {
        let game = Game::new(Arc::new(self.load("world")), Settings::default(), 1);
        Player(Console::new(Session::new(game)))
    }

    /// Every file and folder of the world.
    fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        fn visit(path: &Path, found: &mut BTreeMap<PathBuf, Vec<u8>>) {
            for entry in path.read_dir().into_iter().flatten() {
                let path = entry.unwrap().path();
                found.insert(path.clone(), fs::read(&path).unwrap_or_default());
                visit(&path, found);
            }
        }
        let mut found = BTreeMap::new();
        visit(&self.path("world"), &mut found);
        found
    }

    /// Imports damaged copies of a file. Each must load afterwards, or be refused with no trace.
    fn survives_mutations(&self, name: &str, original: &str, count: u32) {
        const ODD: [&str; 12] = [
            "",
            "0",
            "-1",
            "1",
            "7",
            "0.001",
            "-300",
            "NaN",
            "inf",
            "1e30",
            "4294967295",
            "<é\"",
        ];
        self.import(name, original, &[]).assert(0, &[]);
        let is_gap = |letter: char| " \n,\"".contains(letter);
        let words: Vec<&str> = original.split_inclusive(is_gap).collect();
        let is_number = |&at: &usize| words[at].starts_with(|first: char| first.is_ascii_digit());
        let numbers: Vec<usize> = (0..words.len()).filter(is_number).collect();
        let (mut random, mut accepted) = (Random::new(8), 0);
        for _ in 0..count {
            let mut damaged: Vec<String> = words.iter().map(|&word| word.to_owned()).collect();
            let at = random.pick(&numbers).unwrap();
            let gap = &words[at][words[at].trim_end_matches(is_gap).len()..];
            damaged[at] = format!("{}{gap}", random.pick(&ODD).unwrap());
            let elsewhere = random.range(0..=words.len() as i32 - 1) as usize;
            match random.range(0..=9) {
                0 => damaged.truncate(elsewhere),
                1 => damaged[elsewhere].clear(),
                2 => damaged.swap(at, elsewhere),
                _ => {}
            }
            let (damaged, before) = (damaged.concat(), self.snapshot());
            let run = self.import(name, &damaged, &["--force"]);
            if run.status == Some(0) {
                self.load("world");
                accepted += 1;
            } else {
                assert_eq!(run.status, Some(1), "{run:?}\n{damaged}");
                assert!(self.snapshot() == before, "{damaged}");
            }
        }
        assert!(0 < accepted && accepted < count);
    }
}

struct Player(Console);

impl Player {
    /// Runs console lines with `;` between them.
    fn run(&mut self, lines: &str) -> Status {
        for line in lines.split(';') {
            self.0.run(line).unwrap();
        }
        self.0.game().status()
    }

    /// The place, and where in it the player stands, after these lines.
    fn after(&mut self, lines: &str) -> String {
        self.run(lines);
        let status = self.0.run("status").unwrap();
        Vec::from_iter(status.split(' ').skip(1).take(3)).join(" ")
    }

    fn is_talking_after(&mut self, lines: &str) -> bool {
        self.run(lines).page == "dialogue"
    }
}

#[test]
fn a_new_world_has_linked_areas_a_shop_a_dungeon_and_a_mine() {
    let desk = Desk::new();
    let run = desk.seckel(&["new", "world"]);
    run.assert(0, &[]);
    assert!(run.out.contains("seckel --world world"));
    for named in run
        .out
        .split_whitespace()
        .filter(|word| word.ends_with(".ron"))
    {
        assert!(desk.path(named).is_file(), "{named}");
    }
    let mut player = desk.play();
    assert!(
        player
            .after("hold right 220; wait 40")
            .contains("area:copse")
    );
    assert!(player.after("hold left 60; wait 40").contains("area:green"));
    player.run("set player at (200, 150)");
    assert!((0..60).any(|_| player.run("tap confirm").page == "shop"));
    let to_the_mine = "goto area:copse; hold right 184; hold up 30; tap confirm; wait 40";
    assert!(player.after(to_the_mine).contains("mine:1"));
    let proof = desk.seckel(&["prove", "dungeon:1", "--count", "10", "--world", "world"]);
    assert!(proof.out.contains("count=10 proven=10"), "{proof:?}");
}

#[test]
fn worlds_in_folders_of_the_same_name_keep_their_saves_apart() {
    let desk = Desk::new();
    let names = ["a/Zoë's 兔 (1)", "b/Zoë's 兔 (1)", "c/Zoë's", "d/Zoë's"].map(|folder| {
        desk.seckel(&["new", folder]).assert(0, &[]);
        desk.load(folder).name().to_owned()
    });
    assert!(names[0] != names[1] && names[2] != names[3], "{names:?}");
}

#[test]
fn new_takes_an_empty_folder_and_refuses_one_with_things_in_it() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("world/.git")).unwrap();
    desk.seckel(&["new", "world"]).assert(0, &[]);
    let before = desk.snapshot();
    desk.seckel(&["new", "world"])
        .assert(1, &["has things in it"]);
    desk.seckel(&["new", "world/world.ron"])
        .assert(1, &["world.ron"]);
    assert!(desk.snapshot() == before);
}

#[cfg(not(feature = "authoring"))]
#[test]
fn without_the_feature_a_tiled_map_is_refused_by_name() {
    let run = Desk::new().import("a.tmx", "<map/>", &[]);
    run.assert(1, &["`authoring`"]);
}
