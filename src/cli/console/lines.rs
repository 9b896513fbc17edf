//! What each line of the console does.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::assets::{did_you_mean, encode_png};
use crate::bot::Bot;
use crate::cli::{Session, write_file};
use crate::engine::{Actions, Canvas, Flow, Fx, Game as _, Input, Vec2};
use crate::game::{CANVAS, Game, action};

/// Each line's form, and what it does.
const HELP: &[(&str, &str)] = &[
    (
        "goto PLACE",
        "goes at once to area:NAME, dungeon:LEVEL or mine:DEPTH",
    ),
    ("tap ACTION", "presses it for one tick, and lets go for one"),
    ("hold ACTION[+ACTION] TICKS", "holds them down"),
    ("wait TICKS", "lets time pass, at 60 ticks a second"),
    (
        "auto TICKS",
        "lets the bot play, stopping early at the credits",
    ),
    ("status", "prints one line of key=value"),
    ("find COMPONENT...", "lists the entities that have them all"),
    ("show ENTITY", "prints an entity, given its name or number"),
    (
        "set ENTITY COMPONENT RON",
        "changes a component; None removes it",
    ),
    ("spawn PREFAB X Y", "spawns it with its feet at that pixel"),
    ("give ITEM N", "gives items; coins is one"),
    ("shot FILE.png", "writes the screen"),
    (
        "gif FILE.gif TICKS",
        "writes the next ticks as a GIF, with the bot playing",
    ),
    ("record FILE", "records from here on, for `seckel replay`"),
    ("save", "saves now (needs --save-dir)"),
    ("help", "prints this"),
];

/// A session that is played by lines of text.
pub struct Console {
    pub(in crate::cli) session: Session,
    /// What was held in the last tick.
    input: Input,
    /// It keeps its plans from one `auto` to the next, unless something else has been done.
    bot: Option<Bot>,
    pub(super) has_quit: bool,
}

impl Console {
    /// A console on this session.
    pub fn new(session: Session) -> Console {
        Console {
            session,
            input: Input::default(),
            bot: None,
            has_quit: false,
        }
    }

    /// The game, to look at.
    pub fn game(&self) -> &Game {
        self.session.game()
    }

    /// Does one line, and returns what it prints.
    pub fn run(&mut self, line: &str) -> Result<String, String> {
        let line = without_comment(line).trim();
        let words: Vec<&str> = line.split_whitespace().collect();
        // File names and RON may have spaces in them.
        let after = |count: usize| {
            words[..count]
                .iter()
                .fold(line, |rest, word| rest[word.len()..].trim_start())
        };
        let file = |name: &'_ str| PathBuf::from(name.trim().trim_matches('"'));
        match words[..] {
            [] => {}
            ["goto", place] => self.edit(|game| game.go_to(place))?,
            ["tap", names] => {
                self.input = Input::default();
                self.hold(actions(names)?, 1);
                self.hold(Actions::NONE, 1);
            }
            ["hold", names, ticks] => self.hold(actions(names)?, number(ticks)?),
            ["wait", ticks] => self.hold(Actions::NONE, number(ticks)?),
            ["auto", ticks] => self.auto(number(ticks)?),
            ["status"] => return Ok(self.game().status().to_string()),
            ["find", ref components @ ..] => return Ok(self.game().find(components)?.join("\n")),
            ["show", entity] => return self.game().show(entity),
            ["set", entity, component, _, ..] => {
                self.edit(|game| game.set(entity, component, after(3)))?
            }
            ["spawn", prefab, x, y] => {
                let at = Vec2::new(pixels(x)?, pixels(y)?);
                return self.edit(|game| game.spawn(prefab, at));
            }
            ["give", item, count] => {
                let count = number(count)?;
                self.edit(|game| game.give(item, count))?;
            }
            ["shot", _, ..] => write_file(
                &file(after(1)),
                &encode_png(&self.screen()).map_err(|error| error.to_string())?,
            )?,
            ["gif", _, .., ticks] => self.gif(
                &file(&after(1)[..after(1).len() - ticks.len()]),
                number(ticks)?,
            )?,
            ["record", _, ..] => self.session.record(&file(after(1)))?,
            ["save"] => self.session.save_now()?,
            ["help"] => return Ok(help()),
            [command, ..] => return Err(misuse(command)),
        }
        Ok(String::new())
    }

    /// What a window would show.
    pub fn screen(&self) -> Canvas {
        let mut canvas = Canvas::new(CANVAS);
        self.session.draw(&mut canvas);
        canvas
    }

    /// Ends the session: saves for the last time, and closes any recording.
    pub fn finish(mut self) -> Result<(), String> {
        self.session.finish()
    }

    pub(in crate::cli) fn edit<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        self.bot = None;
        self.session.edit(change)
    }

    fn tick(&mut self, held: Actions) {
        self.input = self.input.then(held);
        self.has_quit = self.has_quit || self.session.update(self.input) == Flow::Quit;
    }

    fn hold(&mut self, held: Actions, ticks: u32) {
        self.bot = None;
        (0..ticks).for_each(|_| self.tick(held));
    }

    fn auto(&mut self, ticks: u32) {
        let mut was_over = self.game().is_at_credits();
        for _ in 0..ticks {
            let held = self
                .bot
                .get_or_insert_default()
                .play(self.session.game(), self.input);
            self.tick(held);
            if self.game().is_at_credits() && !was_over {
                return;
            }
            was_over = self.game().is_at_credits();
        }
    }

    #[cfg(feature = "authoring")]
    fn gif(&mut self, path: &Path, ticks: u32) -> Result<(), String> {
        const LONGEST: u32 = 3600;
        const TICKS_A_FRAME: u32 = 2;
        if !(1..=LONGEST).contains(&ticks) {
            return Err(format!("a GIF is 1 to {LONGEST} ticks long"));
        }
        let mut film = || {
            let mut gif = crate::assets::GifWriter::new(CANVAS)?;
            for done in (0..ticks).step_by(TICKS_A_FRAME as usize) {
                gif.add(&self.screen(), TICKS_A_FRAME)?;
                self.auto(TICKS_A_FRAME.min(ticks - done));
            }
            gif.finish()
        };
        write_file(path, &film().map_err(|error| error.to_string())?)
    }

    #[cfg(not(feature = "authoring"))]
    fn gif(&mut self, _: &Path, _: u32) -> Result<(), String> {
        Err("GIFs need a build with the `authoring` feature".to_owned())
    }
}

/// A `#` starts a comment, unless it is inside quotes or a word.
fn without_comment(line: &str) -> &str {
    let starts_comment = |at: &usize| {
        line[..*at].matches('"').count().is_multiple_of(2)
            && line[..*at]
                .chars()
                .next_back()
                .is_none_or(char::is_whitespace)
    };
    &line[..line
        .match_indices('#')
        .map(|(at, _)| at)
        .find(starts_comment)
        .unwrap_or(line.len())]
}

fn number(word: &str) -> Result<u32, String> {
    word.parse()
        .map_err(|_| format!("\"{word}\" is not a whole number from 0 to {}", u32::MAX))
}

fn pixels(word: &str) -> Result<Fx, String> {
    f64::from_str(word)
        .map_err(|_| format!("\"{word}\" is not a number"))?
        .try_into()
}

fn action_names() -> Vec<&'static str> {
    action::ALL.iter().map(|entry| entry.name).collect()
}

fn actions(names: &str) -> Result<Actions, String> {
    let unknown = |name| {
        format!(
            "there is no action called \"{name}\"; the actions: {}",
            action_names().join(" ")
        )
    };
    names
        .split('+')
        .map(|name| action::named(name).ok_or_else(|| unknown(name)))
        .collect()
}

fn help() -> String {
    let lines: String = HELP
        .iter()
        .map(|(form, effect)| format!("{form:<28}{effect}\n"))
        .collect();
    format!(
        "{lines}Actions: {}\n# starts a comment.",
        action_names().join(" ")
    )
}

fn misuse(command: &str) -> String {
    let commands = || {
        HELP.iter()
            .map(|(form, _)| (form.split(' ').next().unwrap_or(form), form))
    };
    match commands().find(|(name, _)| *name == command) {
        Some((_, form)) => format!("write this as: {form}"),
        None => format!(
            "there is no command \"{command}\" (`help` lists them){}",
            did_you_mean(command, commands().map(|(name, _)| name))
        ),
    }
}
