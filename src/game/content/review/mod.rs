//! What `seckel check` adds to the checks that come before every game: slow trials of the recipes,
//! and warnings of what is likely a slip but does not stop play.

mod logic;
mod reach;
mod trials;
mod walk;

use super::checks::{Checker, texts};
use super::load::{maps, rule_files};
use super::{Content, Conversation, Sources};
use crate::assets::{Loader, Problem, Problems, did_you_mean};
use crate::game::action;
use crate::game::entity::Entity;
use crate::game::overworld::area::Area;

/// What a world's own folder may hold: `NAME.ron`, the files in `NAME/`, or both.
const FILES: [&str; 4] = ["world", "goals", "cues", "mine"];
const FOLDERS: [&str; 4] = ["areas", "levels", "sounds", "sprites"];
const EITHER: [&str; 4] = ["prefabs", "items", "shops", "dialogue"];

/// All that could be found out about a world.
pub struct Review {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// If there are errors, it may hold stand-ins.
    pub content: Content,
}

impl Sources {
    /// The error is what kept the world from being looked at any further.
    pub(crate) fn review(&self, seed: u64) -> Result<Review, Problems> {
        let (folder, mut errors, mut warnings) =
            (&self.world, Loader::default(), Loader::default());
        let content = self.draft(&[], &mut errors)?;
        let mut adviser = Checker {
            content: &content,
            folder,
            loader: &mut warnings,
        };
        adviser.stray_files();
        adviser.key_names();
        adviser.hidden_branches();
        adviser.loose_ends(&errors);
        // With a link unread or misspelt, whatever it leads to would seem out of reach.
        let mut with_links = ["world", "areas", "prefabs", "dialogue"]
            .into_iter()
            .flat_map(|name| maps(folder, name));
        if with_links.all(|file| errors.was_read(file))
            && errors.found_every::<Area>()
            && errors.found_every::<Entity>()
            && errors.found_every::<Conversation>()
        {
            adviser.reach();
        }
        let mut judge = Checker {
            loader: &mut errors,
            ..adviser
        };
        judge.trials(seed);
        let warnings = warnings.problems().0.into_iter();
        Ok(Review {
            errors: errors.problems().0,
            warnings: warnings.map(Problem::into_warning).collect(),
            content,
        })
    }
}

impl Checker<'_> {
    fn stray_files(&mut self) {
        for (name, file) in rule_files(self.folder) {
            let (first, fitting, ending) = match name.split_once('/') {
                Some((folder, _)) => (folder, FOLDERS, "/"),
                None => (name, FILES, ".ron"),
            };
            if fitting.contains(&first) || EITHER.contains(&first) {
                continue;
            }
            let files = FILES.iter().chain(&EITHER).map(|it| format!("{it}.ron"));
            let folders = FOLDERS.iter().chain(&EITHER).map(|it| format!("{it}/"));
            let known: Vec<String> = files.chain(folders).collect();
            let hint = did_you_mean(
                &(first.to_owned() + ending),
                known.iter().map(String::as_str),
            );
            let message = format!("nothing reads this file{hint}");
            self.loader.report(file, &[], message);
        }
    }

    /// Braces round anything but an action's name are shown as they are, which may be meant.
    fn key_names(&mut self) {
        for text in texts(self.content) {
            let in_braces = text.split('{').skip(1).filter_map(|it| it.split_once('}'));
            for (name, _) in in_braces.filter(|(name, _)| action::named(name).is_none()) {
                let hint = did_you_mean(name, action::ALL.iter().map(|entry| entry.name));
                if !hint.is_empty() {
                    let message = format!("there is no action called \"{name}\"{hint}");
                    self.report_anywhere(&[text], message);
                }
            }
        }
    }

    fn loose_ends(&mut self, errors: &Loader) {
        let Content { areas, names, .. } = self.content;
        for (area, (_, file)) in areas.values().iter().zip(self.folder.under("areas/")) {
            for end in &area.loose_ends {
                let target = self.folder.get(&format!("areas/{}", end.target));
                if self.loader.is_full() || target.is_some_and(|it| !errors.was_read(it)) {
                    continue;
                }
                let hint = match target {
                    None => did_you_mean(&end.target, names.all::<Area>().iter().map(|it| &**it)),
                    Some(_) => String::new(),
                };
                let message = format!("{}{hint}", end.message);
                self.loader.report(file, &["exits", &end.target], message);
            }
        }
    }
}
