//! Saves: progress by name, and a resume section that only the same rules and world may read.
//!
//! The first part is a promise. Its format changes only with a new version and a migration, and
//! names that a world no longer has are carried along. The second is the running game as it is in
//! memory, and may change freely: where it does not fit, the current place starts again.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::content::{Content, Flag, Item};
use super::dungeon::generator::Address;
use super::dungeon::level::Level;
use super::dungeon::{Run, Tally};
use super::menu::Page;
use super::mine::Descent;
use super::place::Place;
use super::progress::{Holding, Progress, Score};
use super::scene::Scene;
use super::shell::{Game, State};
use crate::assets::{Kind, Names, from_ron, to_ron};
use crate::engine::{Point, stable_hash};

/// Raise this whenever the same inputs could lead to another state.
const RULES: u32 = 1;

/// A save, as its file has it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    version: u32,
    items: BTreeMap<String, Holding>,
    flags: BTreeSet<String>,
    scores: BTreeMap<String, Score>,
    trips: u32,
    depth: u8,
    played: u64,
    seed: u64,
    /// The area that the player is in, or will come back to.
    home: (String, Point),
    trip: Option<Trip>,
    resume: Option<Resume>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum Trip {
    Dungeon {
        level: String,
        seed: u64,
        room: u32,
        tally: Tally,
    },
    Mine(Descent),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Resume {
    /// Of the rules, the world and `state` itself, whose numbers are trusted as they stand.
    fingerprint: u64,
    state: Box<RawValue>,
}

/// Why a file is no save that this version can open.
#[derive(Clone, Debug, PartialEq)]
pub enum SaveError {
    /// A later version of the game wrote it.
    Newer,
    /// It is cut short or garbled, at this place.
    Damaged(String),
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SaveError::Newer => f.write_str("it is from a newer version of the game"),
            SaveError::Damaged(cause) => write!(f, "it is damaged ({cause})"),
        }
    }
}

/// What was found when the game looked for its save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SaveStatus {
    /// There is none.
    None,
    /// There is one to continue.
    Ready,
    /// It was damaged and has been set aside. The one before it can be continued.
    Previous,
    /// It was damaged and has been set aside, and there is no other.
    Damaged,
    /// It is from a newer version, and is left alone.
    Newer,
    /// Another copy of the game has it.
    InUse,
    /// Its folder cannot be used.
    Unreachable,
}

impl SaveStatus {
    /// What the player should be told, if anything.
    pub fn trouble(self) -> Option<&'static str> {
        Some(match self {
            SaveStatus::None | SaveStatus::Ready => return None,
            SaveStatus::Previous => {
                "The save was damaged, and is set aside. The one before it is here."
            }
            SaveStatus::Damaged => "The save was damaged, and is set aside.",
            SaveStatus::Newer => "The save is from a newer version of the game, and is left alone.",
            SaveStatus::InUse => "The save is in use by another copy of the game.",
            SaveStatus::Unreachable => "The save folder cannot be used.",
        })
    }
}

impl Save {
    const VERSION: u32 = 1;

    /// Reads a save's text.
    pub fn parse(text: &str) -> Result<Save, SaveError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let names = Names::default();
        match from_ron::<Save>(text, &names) {
            Ok(save) if save.version <= Save::VERSION => Ok(save),
            Err(cause)
                if !from_ron::<Versioned>(text, &names)
                    .is_ok_and(|file| file.version > Save::VERSION) =>
            {
                Err(SaveError::Damaged(cause))
            }
            _ => Err(SaveError::Newer),
        }
    }

    /// The text of its file.
    pub fn to_text(&self) -> Result<String, String> {
        to_ron(self, &Names::default(), 2)
    }

    /// The running game, if these are the rules and the world that it ran in.
    fn state(&self, content: &Content) -> Option<State> {
        let resume = self
            .resume
            .as_ref()
            .filter(|resume| resume.fingerprint == fingerprint(resume.state.get_ron(), content))?;
        from_ron(resume.state.get_ron(), &content.names).ok()
    }
}

fn fingerprint(state: &str, content: &Content) -> u64 {
    stable_hash((content.rules_and_world(), state.trim()))
}

impl Content {
    /// Two numbers that change when the game's rules do, and when the world's files do.
    pub fn rules_and_world(&self) -> (u32, u64) {
        (RULES, self.fingerprint)
    }
}

/// A copy of a game at one moment. It is quick to take, so another thread can do the writing.
#[derive(Clone, Debug)]
pub struct Snapshot {
    content: Arc<Content>,
    progress: Progress,
    state: State,
    strangers: Arc<Save>,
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

/// Puts a value in its place in a list by id. Returns whether its name is a stranger.
fn is_stranger<K: Kind, T>(names: &Names, name: &str, values: &mut [T], value: T) -> bool {
    names
        .find::<K>(name)
        .map(|id| values[id.index()] = value)
        .is_none()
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

    /// Goes back to a snapshot of this same world.
    pub fn rewind(&mut self, snapshot: &Snapshot) {
        (self.progress, self.strangers) = (snapshot.progress.clone(), snapshot.strangers.clone());
        self.adopt(snapshot.state.clone());
    }

    /// Becomes the game that was saved, open menus and all. Returns false if the rules or the world
    /// have changed since, so that the place had to start again.
    pub fn restore(&mut self, save: &Save) -> bool {
        let content = Arc::clone(&self.content);
        let (names, mut strangers) = (
            &content.names,
            Save {
                resume: None,
                ..save.clone()
            },
        );
        let mut progress = Progress {
            trips: save.trips,
            depth: save.depth,
            played: save.played,
            ..Progress::empty(&content)
        };
        strangers.items.retain(|name, holding| {
            is_stranger::<Item, _>(names, name, &mut progress.holdings, *holding)
        });
        strangers
            .flags
            .retain(|name| is_stranger::<Flag, _>(names, name, &mut progress.flags, true));
        strangers.scores.retain(|name, score| {
            is_stranger::<Level, _>(names, name, &mut progress.scores, *score)
        });
        (self.progress, self.strangers) = (progress, Arc::new(strangers));
        if let Some(state) = save.state(&content) {
            self.adopt(state);
            return true;
        }

        self.state = State::new(&content, save.seed);
        if let Some(id) = names.find(&save.home.0) {
            let area = &content.areas[id];
            self.ground.survey(std::iter::empty());
            let at = if self.ground.is_clear(area, save.home.1, None) {
                save.home.1
            } else {
                area.arrive
            };
            self.state.place = Place::Area(id, at);
        }
        let trip = save.trip.as_ref().and_then(|trip| match *trip {
            Trip::Dungeon {
                ref level,
                seed,
                room,
                tally,
            } => Some(Place::Dungeon(Run {
                address: Address {
                    level: names.find(level)?,
                    seed,
                    room,
                },
                tally,
            })),
            Trip::Mine(descent) => content.floor(descent.depth).map(|_| Place::Mine(descent)),
        });
        if trip.is_none() && matches!(save.trip, Some(Trip::Mine(_))) {
            // The world has lost the floor, which is no fault of the player's.
            self.progress.bank_haul(&content);
        }
        self.arrive(trip.unwrap_or(self.state.place));
        false
    }

    /// Continues a saved game, without the pages that were opened to leave it.
    pub fn resume(&mut self, save: &Save) {
        self.restore(save);
        self.state.menus.close_optional();
        self.state
            .blackout
            .take_if(|blackout| matches!(blackout.to, Some(Place::Title(_))));
    }

    fn adopt(&mut self, state: State) {
        // A scene that was read or cloned has no spare capacity.
        let mut scene = Scene::new(self.content.scene_capacity());
        scene.copy_from(&state.scene);
        self.state = State { scene, ..state };
        self.flourishes.clear();
        if self.build_place().is_err() {
            self.arrive(self.home());
        }
    }
}
