//! A conversation in progress: typing out, paging, choosing, and what follows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::content::{Branch, Choice, Content, Conversation, Effect};
use super::cue::Cue;
use super::menu::Page;
use super::{Game, Request, action};
use crate::assets::Id;
use crate::engine::{Input, Repeat, Text};

/// The longest line of dialogue, in bytes. The names of keys may make it longer.
pub const MAX_LINE: usize = 1000;
/// The width of the box's text in pixels, and its height in rows.
pub const TEXT_WIDTH: i32 = 356;
pub const ROWS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Talk {
    pub conversation: Id<Conversation>,
    branch: usize,
    line: usize,
    /// A long line has several pages.
    pub page: usize,
    /// Counts half letters, so that the slowest speed is a whole number.
    typed: usize,
    /// The cursor, once the choices are showing.
    pub chosen: Option<usize>,
    repeat: Repeat,
}

impl Talk {
    fn branch<'c>(&self, content: &'c Content) -> &'c Branch {
        &content.conversations[self.conversation].branches[self.branch]
    }

    /// Whether it is at a line that its conversation has.
    pub fn is_sound(&self, content: &Content) -> bool {
        let branch = content.conversations[self.conversation]
            .branches
            .get(self.branch);
        let counts = [self.page, self.typed, self.chosen.unwrap_or(0)];
        branch.is_some_and(|branch| self.line < branch.lines.len())
            && counts.iter().all(|&count| count <= u16::MAX.into())
    }

    /// How many letters of the page show.
    pub fn letters(&self) -> usize {
        self.typed / 2
    }
}

impl Game {
    /// The branch that would be played now, with its number.
    pub(crate) fn branch_of(&self, conversation: Id<Conversation>) -> Option<(usize, &Branch)> {
        let branches = self.content.conversations[conversation].branches.iter();
        branches
            .enumerate()
            .find(|(_, branch)| self.progress.meets(&branch.when))
    }

    pub(crate) fn start_talk(&mut self, conversation: Id<Conversation>) {
        self.state.talk = self.branch_of(conversation).map(|(branch, _)| Talk {
            conversation,
            branch,
            line: 0,
            page: 0,
            typed: 0,
            chosen: None,
            repeat: Repeat::default(),
        });
    }

    /// The line that is being said, with the names of keys filled in.
    pub(crate) fn line_of(&self, talk: &Talk) -> Text<{ 2 * MAX_LINE }> {
        Text::of(
            self.settings
                .keys
                .fill_in(&talk.branch(&self.content).lines[talk.line]),
        )
    }

    pub(crate) fn choices_of<'c>(
        &self,
        talk: &Talk,
        content: &'c Content,
    ) -> impl Iterator<Item = &'c Choice> {
        let all = content.conversations[talk.conversation].choices_after(talk.branch(content));
        all.iter()
            .filter(|choice| self.progress.meets(&choice.when))
    }

    pub(super) fn update_talk(&mut self, input: Input) {
        let Some(mut talk) = self
            .state
            .talk
            .take()
            .filter(|_| !input.pressed.has(action::BACK))
        else {
            return;
        };
        let (content, confirmed) = (
            Arc::clone(&self.content),
            input.pressed.has(action::CONFIRM),
        );
        if let Some(chosen) = talk.chosen {
            let choice = self.choices_of(&talk, &content).nth(chosen);
            if let Some(choice) = choice.filter(|_| confirmed) {
                self.cue(Cue::Choose);
                return self.conclude(&choice.then, choice.next);
            }
            let (count, step) = (
                self.choices_of(&talk, &content).count().max(1),
                talk.repeat.fire(input, 20, 8).y(),
            );
            talk.chosen = Some((chosen + count).saturating_add_signed(step as isize) % count);
            if step != 0 {
                self.cue(Cue::Cursor);
            }
            return self.state.talk = Some(talk);
        }

        let (line, branch) = (self.line_of(&talk), talk.branch(&content));
        let mut rows = content
            .ui
            .font
            .wrap(&line, TEXT_WIDTH)
            .skip(talk.page * ROWS);
        let whole = 2 * rows
            .by_ref()
            .take(ROWS)
            .map(|row| row.chars().count())
            .sum::<usize>();
        let (more_pages, more_lines) = (rows.next().is_some(), talk.line + 1 < branch.lines.len());
        if talk.typed < whole {
            let speed = [1, 2, 4]
                .get(usize::from(self.settings.text_speed).saturating_sub(1))
                .filter(|_| !confirmed);
            talk.typed = speed.map_or(whole, |speed| talk.typed + speed);
            if self.state.tick.is_multiple_of(4) {
                self.cue(Cue::Letter);
            }
        } else if more_pages && confirmed {
            (talk.page, talk.typed) = (talk.page + 1, 0);
        } else if more_lines && confirmed {
            (talk.line, talk.page, talk.typed) = (talk.line + 1, 0, 0);
        } else if !more_pages
            && !more_lines
            && (confirmed || self.choices_of(&talk, &content).next().is_some())
        {
            // Choices come up by themselves, under the line that asks for one.
            let offers = self.choices_of(&talk, &content).next().is_some();
            self.conclude(&branch.then, branch.next.filter(|_| !offers));
            if !offers || self.choices_of(&talk, &content).next().is_none() {
                return;
            }
            talk.chosen = Some(0);
        }
        self.state.talk = Some(talk);
    }

    /// Has the effects, and goes on to `next` if they could be had.
    fn conclude(&mut self, effects: &[Effect], next: Option<Id<Conversation>>) {
        let content = Arc::clone(&self.content);
        if let Err(refusal) = self.progress.apply(effects.iter().copied(), &content) {
            self.cue(Cue::Refuse);
            return self.notify(refusal.describe(&content));
        }
        for &effect in effects {
            match effect {
                Effect::Shop(shop) => self.open(Page::Shop(shop)),
                Effect::Give(item, count) => {
                    self.cue(Cue::Trade);
                    self.notify(format_args!("Got {} ×{count}", content.items[item].name));
                }
                Effect::Set(_) | Effect::Unset(_) | Effect::Take(..) => {}
            }
        }
        if effects
            .iter()
            .any(|effect| !matches!(effect, Effect::Shop(_)))
        {
            self.refresh_things();
            self.outbox.ask(Request::Save);
        }
        if let Some(next) = next {
            self.start_talk(next);
        }
    }
}
