//! Checks of dialogue, of flags, and of all text that is shown.

use std::collections::HashSet;

use super::{Checker, MAX_EFFECTS};
use crate::assets::did_you_mean;
use crate::game::components::Phrase;
use crate::game::content::load::maps;
use crate::game::content::{Content, Conversation, Effect, Flag};
use crate::game::talk::MAX_LINE;

impl Checker<'_> {
    pub(super) fn dialogue(&mut self) {
        for (id, conversation) in self.content.conversations.iter() {
            let (file, start) = Conversation::source(self.content.names.name(id));
            let branches = &conversation.branches;
            if branches.is_empty() || branches.iter().any(|branch| branch.lines.is_empty()) {
                let message = "a conversation needs a branch, and each branch a line";
                self.report(file, &[start], message);
            }
            for branch in branches {
                for line in branch.lines.iter().filter(|line| line.len() > MAX_LINE) {
                    let message = format!("a line has at most {MAX_LINE} bytes: cut it in two");
                    self.report(file, &[start, line], message);
                }
            }
            let most = Conversation::MAX_CHOICES;
            let mut offers = branches.iter().map(|it| conversation.choices_after(it));
            if let Some(extra) = offers.find_map(|choices| choices.get(most)) {
                let message = format!("at most {most} choices fit");
                self.report(file, &[start, &extra.text], message);
            }
            let of_choices = conversation.all_choices().map(|choice| &choice.then);
            let mut lists = branches.iter().map(|branch| &branch.then).chain(of_choices);
            if lists.any(|effects| effects.len() > MAX_EFFECTS) {
                let message = format!("a `then` has at most {MAX_EFFECTS} effects");
                self.report(file, &[start], message);
            }
        }
    }

    /// Flags need no declaring, so a slip in one shows only as a flag that nothing sets.
    pub(super) fn flags(&mut self) {
        let (content, names) = (self.content, &self.content.names);
        let mut setters = maps(self.folder, "dialogue").chain(self.folder.get("world"));
        if !setters.all(|file| self.loader.was_read(file)) {
            return;
        }
        let mut set = HashSet::new();
        set.extend(content.world.ending.iter().map(|it| names.name(it.flag)));
        for conversation in content.conversations.values() {
            for effect in conversation.effects() {
                if let Effect::Set(flag) = effect {
                    set.insert(names.name(flag));
                }
            }
        }
        for name in names.all::<Flag>() {
            if !set.contains(name.as_str()) && !self.loader.is_full() {
                let hint = did_you_mean(name, set.iter().copied());
                let message = format!("nothing sets the flag \"{name}\"{hint}");
                self.report_anywhere(&[&format!("(\"{name}\")")], message);
            }
        }
    }

    pub(super) fn glyphs(&mut self) {
        let (font, mut reported) = (&self.content.ui.font, HashSet::new());
        for text in texts(self.content) {
            let mut letters = text.chars().filter(|&letter| letter != '\n');
            if let Some(lacking) = letters.find(|&letter| !font.has(letter))
                && reported.insert(text)
            {
                let message = format!("the font has no {lacking:?} (U+{:04X})", u32::from(lacking));
                self.report_anywhere(&[text], message);
            }
        }
    }
}

/// All the text that a world can show.
pub fn texts(content: &Content) -> Vec<&String> {
    let Content { world, goals, .. } = content;
    let mut texts = vec![&world.title];
    for conversation in content.conversations.values() {
        texts.extend(&conversation.speaker);
        texts.extend(conversation.branches.iter().flat_map(|it| &it.lines));
        texts.extend(conversation.all_choices().map(|choice| &choice.text));
    }
    for item in content.items.values() {
        texts.extend([&item.name, &item.about]);
    }
    for shop in content.shops.values() {
        texts.push(&shop.name);
        texts.extend(shop.sells.iter().flat_map(|offer| &offer.hint));
    }
    for level in content.levels.values() {
        texts.extend([&level.name, &level.about]);
        texts.extend(&level.hints);
    }
    for floor in content.mine.iter().flat_map(|mine| &mine.floors) {
        texts.push(&floor.name);
        texts.extend(&floor.hint);
    }
    for notes in [&goals.story, &goals.errands, &world.hints] {
        texts.extend(notes.iter().map(|note| &note.text));
    }
    texts.extend(content.areas.values().iter().map(|area| &area.name));
    texts.extend(world.ending.iter().flat_map(|ending| &ending.credits));
    texts.extend(content.names.all::<Phrase>());
    texts
}
