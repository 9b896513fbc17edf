//! Saves: progress by name, and a resume section that only the same rules and world may read.
//!
//! The first part is a promise. Its format changes only with a new version and a migration, and
//! names that a world no longer has are carried along. The second is the running game as it is in
//! memory, and may change freely: where it does not fit, the current place starts again.

mod restore;
mod snapshot;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

pub use snapshot::Snapshot;

use super::content::Content;
use super::dungeon::Tally;
use super::mine::Descent;
use super::progress::{Holding, Score};
use crate::assets::{Names, from_ron, to_ron};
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
    /// Of the rules, the world and `state` itself.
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
