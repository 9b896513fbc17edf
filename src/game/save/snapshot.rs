//! From a running game to a save.

use std::sync::Arc;

use ron::value::RawValue;

use super::{Resume, Save, Trip, fingerprint};
use crate::assets::{Kind, Names, to_ron};
use crate::game::content::{Content, Flag, Item};
use crate::game::dungeon::Run;
use crate::game::dungeon::generator::Address;
use crate::game::dungeon::level::Level;
use crate::game::menu::Page;
use crate::game::place::Place;
use crate::game::progress::Progress;
use crate::game::shell::{Game, State};

/// A copy of a game at one moment. It is quick to take, so another thread can do the writing.
#[derive(Clone, Debug)]
pub struct Snapshot {
    content: Arc<Content>,
    pub(super) progress: Progress,
    pub(super) state: State,
    pub(super) strangers: Arc<Save>,
}

impl Snapshot {
    /// Everything by name.
    pub fn to_save(&self) -> Result<Save, String> {
        let Snapshot {
            content,
            progress,
            state,
            strangers,
        } = self;
        let names = &content.names;
        let text = to_ron(state, names, 0)?;
        let resume = Resume {
            fingerprint: fingerprint(&text, content),
            state: RawValue::from_boxed_ron(text.into()).map_err(|error| error.to_string())?,
        };
        let (home, trip) = match state.whereabouts() {
            Place::Area(area, at) => ((area, at), None),
            Place::Title(_) => (state.home, None),
            Place::Mine(descent) => (state.home, Some(Trip::Mine(descent))),
            Place::Dungeon(Run {
                address: Address { level, seed, room },
                tally,
            }) => (
                state.home,
                Some(Trip::Dungeon {
                    level: names.name(level).to_owned(),
                    seed,
                    room,
                    tally,
                }),
            ),
        };
        Ok(Save {
            version: Save::VERSION,
            items: named::<Item, _>(names, &progress.holdings)
                .chain(strangers.items.clone())
                .collect(),
            flags: named::<Flag, _>(names, &progress.flags)
                .map(|(name, _)| name)
                .chain(strangers.flags.clone())
                .collect(),
            scores: named::<Level, _>(names, &progress.scores)
                .chain(strangers.scores.clone())
                .collect(),
            trips: progress.trips,
            depth: progress.depth,
            played: progress.played,
            seed: state.seed,
            home: (names.name(home.0).to_owned(), home.1),
            trip,
            resume: Some(resume),
        })
    }
}

/// The entries of a list by id that are worth writing down, with their names.
fn named<K: Kind, T: Copy + Default + PartialEq>(
    names: &Names,
    values: &[T],
) -> impl Iterator<Item = (String, T)> {
    names
        .all::<K>()
        .iter()
        .cloned()
        .zip(values.iter().copied())
        .filter(|(_, value)| *value != T::default())
}

impl State {
    /// The place to start again in: the next one, once this one has paid out.
    fn whereabouts(&self) -> Place {
        let next = self
            .blackout
            .and_then(|blackout| blackout.to)
            .filter(|to| !matches!(to, Place::Title(_)));
        let after_results = self.menus.pages().find_map(|page| {
            if let Page::Cleared(run) = page {
                Some(Place::Dungeon(run))
            } else {
                None
            }
        });
        let after_defeat = self
            .menus
            .pages()
            .any(|page| page == Page::GameOver)
            .then_some(Place::Area(self.home.0, self.home.1));
        next.or(after_results)
            .or(after_defeat)
            .unwrap_or(self.place)
    }
}

impl Game {
    /// A copy of the game as it is now.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            content: self.content.clone(),
            progress: self.progress.clone(),
            state: self.state.clone(),
            strangers: self.strangers.clone(),
        }
    }
}
