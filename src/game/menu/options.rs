//! The options, and choosing keys.

use super::{Command, Layout, Page, Sheet, Value};
use crate::engine::{Key, Text};
use crate::game::action::ALL;
use crate::game::cue::Cue;
use crate::game::settings::{Dial, Settings};
use crate::game::{Game, Request};

pub fn options(settings: &Settings, sheet: &mut Sheet) {
    let percent = |amount: u8| Value::Slider(amount, Text::of(format_args!("{amount}%")));
    let speed_name = ["Slow", "Usual", "Fast"]
        .get(usize::from(settings.text_speed).saturating_sub(1))
        .unwrap_or(&"Instant");
    let scale = Value::Slider(
        settings.scale * 12 + 4,
        Text::of(format_args!("×{}", settings.scale)),
    );
    sheet.begin("Options", Layout::List);
    sheet
        .button("Music", Command::Turn(Dial::Music))
        .value(percent(settings.music));
    sheet
        .button("Effects", Command::Turn(Dial::Effects))
        .value(percent(settings.effects));
    sheet
        .button("Window", Command::Turn(Dial::Scale))
        .value(scale)
        .about("It can also be dragged to any size.");
    sheet
        .button("Text speed", Command::Turn(Dial::TextSpeed))
        .value(Value::Slider(
            settings.text_speed * 25,
            Text::of(speed_name),
        ));
    sheet
        .button("Screen shake", Command::Turn(Dial::Shake))
        .value(Value::Switch(settings.shake));
    sheet
        .button("Flashes", Command::Turn(Dial::Flashes))
        .value(Value::Switch(settings.flashes));
    sheet.button("Keys…", Command::Open(Page::Keys));
    sheet.heading("Assists");
    sheet
        .button("Game speed", Command::Turn(Dial::Speed))
        .value(percent(settings.speed))
        .about("All is slower. Jumps stay the same.");
    sheet
        .button("No damage", Command::Turn(Dial::NoDamage))
        .value(Value::Switch(settings.no_damage))
        .about("Nothing can hurt the pear.");
    let way = Value::Switch(settings.show_the_way);
    sheet
        .button("Show the way", Command::Turn(Dial::ShowTheWay))
        .value(way)
        .about("Draws a route through each room.");
}

pub fn keys(settings: &Settings, sheet: &mut Sheet) {
    sheet.begin("Keys", Layout::List);
    for (entry, number) in ALL.iter().zip(0..) {
        let keys = settings.keys.listed(entry.action);
        sheet
            .button(entry.label, Command::Open(Page::Rebind(number)))
            .value(Value::Text(keys));
    }
    sheet.button("Reset all keys", Command::ResetKeys);
}

pub fn rebind(entry: u8, sheet: &mut Sheet) {
    sheet.begin(
        ALL.get(usize::from(entry)).map_or("", |entry| entry.label),
        Layout::List,
    );
    sheet.intro.push(
        "Press the new key, or Esc to leave it as it is. \
         The arrows, Enter, Backspace and Esc always keep their jobs.",
    );
}

impl Game {
    pub(super) fn rebind(&mut self, entry: u8, key: Key) {
        let Some(entry) = ALL.get(usize::from(entry)) else {
            return;
        };
        // Esc cancels, unless it is the action's own key.
        if key != Key::Escape || entry.keys.contains(&key) {
            let loser = ALL.iter().find(|other| {
                other.action != entry.action
                    && self.settings.bindings().contains(&(key, other.action))
            });
            if let Err(rival) = self.settings.keys.choose(entry.action, key) {
                return self.refuse(format_args!("{key} is taken: {}.", rival.label));
            }
            match loser {
                Some(loser) => {
                    self.notify(format_args!("{key} has moved here from: {}.", loser.label))
                }
                None => self.notify(format_args!("{key}: {}.", entry.label)),
            }
            self.outbox.ask(Request::KeepSettings);
        }
        self.state.menus.stack.pop();
        self.cue(Cue::Choose);
    }
}
