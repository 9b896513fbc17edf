//! The dialogue box. It is in screen space, so it stays put whatever the camera does.

use crate::engine::{Point, Rect, View};
use crate::game::Game;
use crate::game::talk::{ROWS, TEXT_WIDTH, Talk};

const BOX: Rect = Rect::new(8, 237, TEXT_WIDTH + 28, 57);
const CHOICE_HEIGHT: i32 = 13;

impl Game {
    pub(super) fn draw_talk(&self, view: &mut View, talk: &Talk) {
        let (content, ui) = (&*self.content, &self.content.ui);
        view.panel(&ui.panel, BOX);
        if let Some(speaker) = &content.conversations[talk.conversation].speaker {
            let tab = Rect::new(BOX.x + 6, BOX.y - 20, ui.heading.width(speaker) + 24, 27);
            view.panel(&ui.panel, tab);
            view.text(&ui.heading, speaker, tab.corner().offset(12, 7), ui.gold);
        }

        let (line, mut letters, mut all_typed) = (self.line_of(talk), talk.letters(), true);
        for (text, row) in ui
            .font
            .wrap(&line, TEXT_WIDTH)
            .skip(talk.page * ROWS)
            .take(ROWS)
            .zip(0..)
        {
            let cut = text.char_indices().nth(letters).map(|(at, _)| at);
            view.text(
                &ui.font,
                &text[..cut.unwrap_or(text.len())],
                BOX.corner().offset(14, 11 + row * 12),
                ui.ink,
            );
            (letters, all_typed) = (letters.saturating_sub(text.chars().count()), cut.is_none());
        }
        match talk.chosen {
            Some(chosen) => self.draw_choices(view, talk, chosen),
            None if all_typed => drop(self.draw_icon(
                view,
                ui.more,
                Point::new(BOX.right() - 20, BOX.bottom() - 17),
            )),
            None => {}
        }
    }

    fn draw_choices(&self, view: &mut View, talk: &Talk, chosen: usize) {
        let ui = &self.content.ui;
        let texts = || {
            self.choices_of(talk, &self.content)
                .map(|choice| self.settings.keys.hint(&choice.text))
        };
        let width =
            (texts().map(|text| ui.font.width(&text)).max().unwrap_or(0) + 36).min(BOX.width);
        let height = texts().count() as i32 * CHOICE_HEIGHT + 18;
        let area = Rect::new(BOX.right() - width, BOX.y - height + 2, width, height);
        view.panel(&ui.panel, area);
        for (number, text) in texts().enumerate() {
            let at = area.corner().offset(23, 10 + number as i32 * CHOICE_HEIGHT);
            view.text(
                &ui.font,
                &text,
                at,
                if number == chosen { ui.gold } else { ui.ink },
            );
            if number == chosen {
                self.draw_icon(view, ui.cursor, at.offset(-12, 0));
            }
        }
    }
}
