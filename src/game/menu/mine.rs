//! The mine's pages: the choice at the stairs, the log, and what a defeat has cost.

use super::{Command, Layout, Sheet};
use crate::game::Game;
use crate::game::mine::Descent;
use crate::game::place::Place;

pub fn stairs(game: &Game, sheet: &mut Sheet) {
    let Place::Mine(descent) = game.state.place else {
        return;
    };
    let leads_down = game.stairs_here().is_some_and(|stairs| stairs.down);
    let below = game.floor_below(descent).filter(|_| leads_down);
    sheet.begin(
        if below.is_some() {
            "The stairs"
        } else {
            "The way out"
        },
        Layout::List,
    );
    haul(game, "Your haul", sheet);
    if let Some(below) = below {
        sheet
            .button("Go deeper", Command::Travel(Place::Mine(below)))
            .about("Better gems, and worse company.");
    }
    sheet
        .button("Leave with the haul", Command::Surface)
        .about("Once you are out, it is yours for good.");
    sheet.button("Stay", Command::Close);
}

pub fn log(game: &Game, sheet: &mut Sheet) {
    sheet.begin("What has happened", Layout::List);
    for (event, turn) in game.state.notebook.log.newest_first() {
        sheet
            .button(event.words(&game.content), Command::Close)
            .text(format_args!("turn {turn}"));
    }
}

pub fn defeat(game: &Game, descent: Descent, sheet: &mut Sheet) {
    sheet.label("Floor").text(format_args!(
        "{} (best {})",
        descent.depth, game.progress.depth
    ));
    sheet.label("Seed").text(descent.seed);
    haul(game, "Haul lost", sheet);
    sheet
        .button("Try again", Command::Descend(Some(descent.seed)))
        .about("The same floors, from the first.");
    sheet
        .button("New floors", Command::Descend(None))
        .about("A fresh way down.");
}

fn haul(game: &Game, heading: &str, sheet: &mut Sheet) {
    /// More kinds than this would push the choices off the page.
    const LISTED: usize = 7;
    let mut haul = game.progress.haul(&game.content).peekable();
    sheet.heading(format_args!(
        "{heading}{}",
        if haul.peek().is_some() {
            ""
        } else {
            ": nothing"
        }
    ));
    for (item, count) in haul.by_ref().take(LISTED) {
        sheet
            .label(&game.content.items[item].name)
            .text(format_args!("×{count}"));
    }
    if let more @ 1.. = haul.count() {
        sheet.label(format_args!("and {more} more"));
    }
    sheet.heading("");
}
