//! The pages of the game's own course: the title, the pause, the gate, and a run's two ends.

use super::{
    Command, Layout, Page, Question, Sheet, Subject, Value, bag, help, mine, options, trade,
};
use crate::game::content::Content;
use crate::game::dungeon::Run;
use crate::game::place::Place;
use crate::game::{Game, Request, SaveStatus};

pub fn write<'c>(game: &Game, page: Page, sheet: &mut Sheet<'c>, content: &'c Content) {
    match page {
        Page::Title => title(game.state.saved, sheet),
        Page::Pause => pause(game, sheet),
        Page::Bag => bag::contents(sheet),
        Page::Inventory => bag::inventory(game, sheet, content),
        Page::Status => bag::status(game, sheet, content),
        Page::Skins => bag::skins(game, sheet, content),
        Page::Options => options::options(&game.settings, sheet),
        Page::Keys => options::keys(&game.settings, sheet),
        Page::Rebind(entry) => options::rebind(entry, sheet),
        Page::Levels => levels(game, sheet, content),
        Page::Seed => seed(game.state.menus.seed, sheet),
        Page::Shop(shop) => trade::shop(game, shop, sheet, content),
        Page::Buy(shop, offer) => trade::buying(shop, offer, sheet, content),
        Page::Sell(shop, entry) => trade::selling(game, shop, entry, sheet, content),
        Page::Confirm(question) => confirm(game, question, sheet),
        Page::GameOver => game_over(game, sheet),
        Page::Cleared(run) => cleared(game, run, sheet),
        Page::Stairs => mine::stairs(game, sheet),
        Page::Log => mine::log(game, sheet),
        Page::Help => help::help(game, sheet, content),
        Page::Credits => {}
    }
}

fn title(saved: SaveStatus, sheet: &mut Sheet) {
    sheet.intro.push(saved.trouble().unwrap_or_default());
    if matches!(
        saved,
        SaveStatus::Newer | SaveStatus::InUse | SaveStatus::Unreachable
    ) {
        sheet.intro.push(" A new game will not be saved.");
    }
    if matches!(saved, SaveStatus::Ready | SaveStatus::Previous) {
        sheet.button("Continue", Command::Ask(Request::Continue));
        sheet.button("New game", Command::Open(Page::Confirm(Question::NewGame)));
    } else {
        sheet.button("New game", Command::Ask(Request::NewGame));
    }
    sheet.button("Options", Command::Open(Page::Options));
    sheet.button("Quit", Command::Ask(Request::Quit));
}

fn pause(game: &Game, sheet: &mut Sheet) {
    sheet.begin("Paused", Layout::List);
    sheet.button("Resume", Command::CloseAll);
    sheet.button("Options", Command::Open(Page::Options));
    if let Some(seed) = game.state.place.seed() {
        sheet.intro.push(format_args!("Seed {seed}"));
        sheet.button("Go home", Command::Open(Page::Confirm(Question::GoHome)));
        sheet.button("How to play", Command::Open(Page::Help));
    }
    sheet.button("Save and go to the title", Command::ToTitle);
    sheet.button("Save and quit", Command::Ask(Request::Quit));
}

/// The safe answer comes first.
fn confirm(game: &Game, question: Question, sheet: &mut Sheet) {
    let (title, intro, yes, command) = match question {
        Question::NewGame => (
            "Start again?",
            "Your present save is kept in the save folder, under another name.",
            "Start a new game",
            Command::Ask(Request::NewGame),
        ),
        Question::GiveUp => (
            "Give up?",
            "This is your last heart. Giving it up ends the run.",
            "Give up",
            Command::GiveUp,
        ),
        Question::GoHome => (
            "Go home?",
            match game.state.place {
                Place::Mine(_) => "You will lose the haul. To keep it, leave by the stairs.",
                _ => "The run ends, and this room’s coins stay behind.",
            },
            "Go home",
            Command::Travel(game.home()),
        ),
    };
    sheet.begin(title, Layout::List);
    sheet.intro.push(intro);
    sheet.button("No", Command::Close);
    sheet.button(yes, command);
}

fn levels<'c>(game: &Game, sheet: &mut Sheet<'c>, content: &'c Content) {
    sheet.begin("The dungeons", Layout::Catalogue);
    let seed = game.state.menus.seed;
    for (id, level) in content.levels.iter() {
        let open = level.needs.is_none_or(|map| game.progress.count(map) > 0);
        let command = if open {
            Command::Play(id, seed)
        } else {
            Command::Refuse("You need a map of it first.")
        };
        let value = if open {
            Value::Stars(game.progress.score(id).stars, 3)
        } else {
            Value::Lock
        };
        sheet
            .button(&level.name, command)
            .value(value)
            .about(&level.about)
            .subject(Subject::Level(id))
            .dim = !open;
    }
    let row = sheet.button("Seed", Command::Open(Page::Seed));
    row.about("Enter a friend’s seed, then choose a level, and you will run the very same rooms.");
    match seed {
        Some(seed) => row.text(seed),
        None => row.text("any"),
    };
}

/// Digits can be typed, or picked with the arrows.
fn seed(seed: Option<u64>, sheet: &mut Sheet) {
    sheet.begin("A friend’s seed", Layout::Keypad(3));
    match seed {
        Some(seed) => sheet.intro.push(seed),
        None => sheet.intro.push("Any seed"),
    }
    for digit in 1..=9 {
        sheet.button(digit, Command::Digit(digit));
    }
    sheet.button("Erase", Command::Erase);
    sheet.button(0, Command::Digit(0));
    sheet.button("Done", Command::Close);
}

fn game_over(game: &Game, sheet: &mut Sheet) {
    sheet.begin("Bruised!", Layout::List);
    match game
        .state
        .scene
        .player_health()
        .and_then(|health| health.blame)
    {
        Some(culprit) => sheet.intro.push(format_args!(
            "You were stopped by {}.",
            game.content.names.name(culprit)
        )),
        None => sheet.intro.push("You gave up your last heart."),
    }
    if let Place::Mine(descent) = game.state.place {
        mine::defeat(game, descent, sheet);
    } else if let Place::Dungeon(Run { address, tally }) = game.state.place {
        sheet.label("Rooms cleared").text(format_args!(
            "{} (best {})",
            address.room,
            game.progress.score(address.level).rooms
        ));
        sheet.label("Coins kept").value(Value::Coins(tally.banked));
        sheet
            .label("Coins dropped")
            .value(Value::Coins(game.purse().coins));
        sheet.label("Seed").text(address.seed);
        sheet.heading("");
        sheet
            .button(
                "Try again",
                Command::Play(address.level, Some(address.seed)),
            )
            .about("The same rooms, from the first.");
        sheet
            .button("New rooms", Command::Play(address.level, None))
            .about("A fresh run of this level.");
    }
    sheet.button("Go home", Command::Travel(game.home()));
}

fn cleared(game: &Game, run: Run, sheet: &mut Sheet) {
    sheet.begin(
        format_args!("{} cleared!", game.content.levels[run.address.level].name),
        Layout::List,
    );
    for (feat, earned) in run.tally.stars() {
        sheet.label(feat).value(Value::Stars(earned.into(), 1)).dim = !earned;
    }
    sheet.label("Coins").text(format_args!(
        "{} of {}",
        run.tally.banked, run.tally.offered
    ));
    sheet.heading("");
    sheet.button("Go home", Command::Travel(game.home()));
    sheet
        .button("Keep going", Command::Travel(Place::Dungeon(run)))
        .about("Rooms without end, for a best score.");
}
