//! The game from outside, as the console and the command line show it.

mod allocations;
mod commands;
mod docs;
mod dungeons;
mod layers;
mod mine;
mod monkey;
mod mutations;
mod pictures;
mod saves;
mod story;
mod village;

use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, LazyLock};

use seckel::cli::{Console, Session};
use seckel::game::{Content, Game, Settings, Sources, Status};

#[global_allocator]
static ALLOCATOR: seckel::platform::CountingAllocator = seckel::platform::CountingAllocator;

static ORCHARD: LazyLock<Arc<Content>> =
    LazyLock::new(|| Arc::new(Sources::built_in().load().unwrap()));

fn new_game(seed: u64) -> Game {
    Game::new(ORCHARD.clone(), Settings::default(), seed)
}

/// The built-in world, with text replaced in one of its files.
fn edited(file: &str, old: &str, new: &str) -> Sources {
    let mut sources = Sources::built_in();
    let text = sources.world.get(file).unwrap().text().into_owned();
    assert!(text.contains(old), "{file} has no {old}");
    sources
        .world
        .insert(format!("{file}.ron"), text.replace(old, new).into_bytes());
    sources
}

/// A console that takes many lines at once, with `;` between them.
struct Player(Console);

impl Player {
    fn of(game: Game) -> Player {
        Player(Console::new(Session::new(game)))
    }

    fn new(lines: &str) -> Player {
        let mut player = Player::of(new_game(1));
        player.run(lines);
        player
    }

    /// What the last line printed.
    fn ask(&mut self, lines: &str) -> String {
        let answers = lines.split(';').map(|line| {
            self.0
                .run(line)
                .unwrap_or_else(|error| panic!("{line}: {error}"))
        });
        answers.fold(String::new(), |_, answer| answer)
    }

    fn run(&mut self, lines: &str) -> Status {
        self.ask(lines);
        self.0.game().status()
    }

    /// Repeats some lines until the game is as `wanted`.
    fn until(&mut self, lines: &str, wanted: impl Fn(&Status) -> bool) -> Status {
        let mut statuses =
            std::iter::once(self.run("")).chain(std::iter::repeat_with(|| self.run(lines)));
        statuses
            .by_ref()
            .take(20_000)
            .find(wanted)
            .unwrap_or_else(|| panic!("`{lines}` never got there"))
    }

    /// Puts the pear's feet at this offset from the first entity that `find` lists.
    fn stand_by(&mut self, components: &str, label: &str, (dx, dy): (i32, i32)) -> Status {
        let found = self.ask(&format!("find {components}"));
        let line = found
            .lines()
            .find(|line| line.contains(label))
            .unwrap_or_else(|| panic!("no {label} in {found}"));
        let number = |key| {
            line.split(' ')
                .find_map(|word| word.strip_prefix(key))
                .unwrap()
                .parse::<i32>()
                .unwrap()
        };
        self.run(&format!(
            "set player at ({}, {})",
            number("x=") + dx,
            number("y=") + dy
        ))
    }

    /// Talks to a shopkeeper until the shop is open.
    fn open_shop(&mut self, area: &str, keeper: &str) {
        self.run(&format!("goto area:{area}"));
        self.stand_by("talk", keeper, (0, 12));
        self.until("tap confirm", |now| now.page == "shop");
    }

    /// The save that the game would write.
    fn save_text(&self) -> String {
        let save = self.0.game().snapshot().to_save().unwrap();
        save.to_text().unwrap()
    }

    /// The same, less its resume section.
    fn progress(&self) -> String {
        let text = self.save_text();
        text[..text.find("resume:").unwrap()].to_owned()
    }
}

/// The real program, with no display.
fn program(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seckel"));
    command
        .args(arguments)
        .env_remove("DISPLAY")
        .env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// Its status, what it printed and what it complained of.
fn seckel(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut child = program(arguments).spawn().unwrap();
    let _may_not_read = child.stdin.take().unwrap().write_all(input.as_ref());
    let Output {
        status,
        stdout,
        stderr,
    } = child.wait_with_output().unwrap();
    (
        status.code().unwrap(),
        String::from_utf8(stdout).unwrap(),
        String::from_utf8(stderr).unwrap(),
    )
}
