//! The generator: runs a level's recipe, and keeps the first room that the prover accepts.
//!
//! Each stage is one function over the shared [`Plan`]. Stages only guess at what the pear can do.
//! A wrong guess costs an attempt, never an unfair room.

mod caves;
mod climbing;
mod dangers;
mod decorations;
mod path;
mod plan;
mod rewards;
mod tunnels;

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

pub use climbing::JUMP_ROWS;
pub use plan::{Growing, Plan};

use super::level::Level;
use super::prover::{Rejection, Survey, prove};
use super::room::Room;
use crate::assets::{Id, Kind};
use crate::engine::{Random, Size, stable_hash};
use crate::game::content::Content;
use crate::game::entity::Entity;

/// A recipe that has made no good room in this many attempts is taken to be unable to.
const MAX_ATTEMPTS: u32 = 300;
/// A huge room gets fewer, or the game would seem to hang: its cells, times its stages, times its
/// attempts come to at most this.
const MAX_WORK: usize = 8_000_000;

type Prefab = Id<Entity>;

/// Declares each stage as a recipe writes it, with the function that is called with its values.
macro_rules! stages {
    ($($name:ident $({ $($field:ident: $kind:ty),* })? => $function:path,)*) => {
        #[derive(Clone, Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub enum Stage {
            $($name $({ $($field: $kind),* })?,)*
        }

        impl Stage {
            pub fn name(&self) -> &'static str {
                match self { $(Stage::$name { .. } => stringify!($name),)* }
            }

            fn run(&self, plan: &mut Plan) -> Result<(), Rejection> {
                match self.clone() { $(Stage::$name $({ $($field),* })? => $function(plan $($(, $field)*)?),)* }
            }
        }
    };
}

// To add a stage, write its function and name it here.
stages! {
    Tunnels { horizontal: u8, vertical: u8, spacing: Size } => tunnels::dig,
    Halls { chance: u8 } => tunnels::open_halls,
    Caves { rock: u8 } => caves::dig,
    LongestPath { start: Prefab, finish: Prefab } => path::longest,
    Platforms { chance: u8 } => climbing::platforms,
    Ladders { vines: u8 } => climbing::ladders,
    Spikes { density: Growing } => dangers::spikes,
    Monsters { kinds: ArrayVec<Prefab, 16>, count: Growing } => dangers::monsters,
    Lock { chance: u8, key: Prefab, finish: Prefab } => rewards::lock,
    Treasure { prefab: Prefab, count: Growing } => rewards::treasure,
    Coins { prefab: Prefab, count: Growing } => rewards::coins,
    Decorations { clutter: u8, beams: u8 } => decorations::decorate,
    Custom { name: Id<CustomStage> } => custom,
}

impl Stage {
    /// The prefabs that it places, each with the components that it is of no use without.
    pub fn needs(&self) -> Vec<(Prefab, &'static [&'static str])> {
        const DOOR: &[&str] = &["door", "hitbox"];
        const PICKUP: &[&str] = &["pickup", "hitbox"];
        match *self {
            Stage::LongestPath { finish, .. } => vec![(finish, DOOR)],
            Stage::Lock { key, finish, .. } => vec![(key, PICKUP), (finish, DOOR)],
            Stage::Treasure { prefab, .. } | Stage::Coins { prefab, .. } => vec![(prefab, PICKUP)],
            _ => Vec::new(),
        }
    }
}

/// A stage from outside this crate. See [`Sources::load_with_stages`](crate::game::Sources).
pub type CustomStage = fn(&mut Plan);

impl Kind for CustomStage {
    const NOUN: &'static str = "custom stage";
}

fn custom(plan: &mut Plan, name: Id<CustomStage>) -> Result<(), Rejection> {
    plan.content.custom_stages[name](plan);
    Ok(())
}

/// Names one room, the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Address {
    pub level: Id<Level>,
    /// The seed of the whole run.
    pub seed: u64,
    /// Counted from 0.
    pub room: u32,
}

impl Address {
    pub fn random(self, content: &Content) -> Random {
        // By the level's name and not its id, which would change when a world gains a level.
        Random::new(stable_hash((
            content.names.name(self.level),
            self.seed,
            self.room,
        )))
    }
}

/// A recipe that could not make a room, and why most of its attempts failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Failure {
    level: Id<Level>,
    attempts: u32,
    pub cause: Rejection,
}

impl Failure {
    pub fn describe(self, content: &Content) -> impl fmt::Display {
        let (id, name, attempts, cause) = (
            content.names.name(self.level),
            &content.levels[self.level].name,
            self.attempts,
            self.cause,
        );
        fmt::from_fn(move |f| {
            write!(
                f,
                "level {id} ({name}) made no playable room in {attempts} attempts: most often, {cause}"
            )
        })
    }
}

/// The working memory of the stages and the prover.
pub struct Generator {
    notes: plan::Notes,
    /// Of the last room that was made.
    pub survey: Survey,
}

impl Generator {
    pub fn new(largest: Size) -> Generator {
        Generator {
            notes: plan::Notes::new(largest),
            survey: Survey::new(largest),
        }
    }

    /// Makes the room at `address`. Returns how many attempts were rejected first.
    pub fn generate(
        &mut self,
        room: &mut Room,
        address: Address,
        content: &Content,
    ) -> Result<u32, Failure> {
        self.generate_watched(room, address, content, |_, _| {})
    }

    /// The same, showing `watch` the number of each stage and the room after it, in every attempt.
    pub fn generate_watched(
        &mut self,
        room: &mut Room,
        address: Address,
        content: &Content,
        mut watch: impl FnMut(usize, &mut Room),
    ) -> Result<u32, Failure> {
        let (level, mut random) = (&content.levels[address.level], address.random(content));
        let mut causes = ArrayVec::<Rejection, { MAX_ATTEMPTS as usize }>::new();
        let work = level.size_of(address.room).area() * level.stages.len();
        let attempts = MAX_ATTEMPTS.min((MAX_WORK / work.max(1)) as u32);
        for attempt in 0..attempts {
            let mut plan = Plan::new(room, &mut self.notes, &mut random, address, content);
            let built = level
                .stages
                .iter()
                .enumerate()
                .try_for_each(|(number, stage)| {
                    stage.run(&mut plan).map(|()| watch(number, plan.room))
                });
            match built.and_then(|()| prove(room, &mut self.survey, level.least, content)) {
                Ok(()) => {
                    room.dress(&level.theme, &content.art);
                    return Ok(attempt);
                }
                Err(cause) => causes.push(cause),
            }
        }
        let commonest = causes
            .iter()
            .max_by_key(|&cause| causes.iter().filter(|&other| other == cause).count());
        Err(Failure {
            level: address.level,
            attempts,
            cause: commonest.copied().unwrap_or(Rejection::NoEnds),
        })
    }
}
