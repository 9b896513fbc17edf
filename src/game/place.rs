//! Places, and going from one to another behind a blackout.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::content::Content;
use super::cue::Cue;
use super::dungeon::Run;
use super::dungeon::generator::{Address, Failure};
use super::menu::Page;
use super::mine::{Descent, Notebook};
use super::overworld::area::Area;
use super::{Game, Request, SaveStatus};
use crate::assets::Id;
use crate::engine::{Flow, Input, Point, stable_hash};

/// The seeds that the game picks are short enough to tell a friend.
const SEEDS: u64 = 1_000_000;

/// Where the player is: all that it takes to build the place from its start.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Place {
    /// With the room that plays itself behind the logo.
    Title(Option<Address>),
    Area(Id<Area>, Point),
    Dungeon(Run),
    Mine(Descent),
}

impl Place {
    /// Reads `area:NAME`, `dungeon:LEVEL` or `mine:DEPTH`.
    pub fn parse(text: &str, seed: u64, content: &Content) -> Result<Place, String> {
        match text.split_once(':') {
            Some(("area", name)) => content
                .names
                .require(name)
                .map(|area| Place::Area(area, content.areas[area].arrive)),
            Some(("dungeon", name)) => content
                .names
                .require(name)
                .map(|level| Place::Dungeon(Run::new(level, seed))),
            Some(("mine", depth)) => match (&content.mine, depth.parse()) {
                (None, _) => Err("this world has no mine".to_owned()),
                (Some(mine), Ok(depth)) if mine.floor(depth).is_some() => {
                    Ok(Place::Mine(Descent::new(seed, depth)))
                }
                (Some(mine), _) => Err(format!(
                    "the mine's floors are 1 to {}, not \"{depth}\"",
                    mine.floors.len()
                )),
            },
            _ => Err(format!(
                "\"{text}\" is no place: write area:NAME, dungeon:LEVEL or mine:DEPTH"
            )),
        }
    }

    /// As `parse` reads it.
    pub fn name(self, content: &Content) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Place::Title(_) => f.write_str("title"),
            Place::Area(area, _) => write!(f, "area:{}", content.names.name(area)),
            Place::Dungeon(run) => write!(f, "dungeon:{}", content.names.name(run.address.level)),
            Place::Mine(descent) => write!(f, "mine:{}", descent.depth),
        })
    }

    /// The seed of the trip, if this is one.
    pub fn seed(self) -> Option<u64> {
        match self {
            Place::Title(_) | Place::Area(..) => None,
            Place::Dungeon(run) => Some(run.address.seed),
            Place::Mine(descent) => Some(descent.seed),
        }
    }
}

/// Half a second of black, with the change of place hidden in its middle.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Blackout {
    elapsed: u8,
    /// `None` once the change is made.
    pub to: Option<Place>,
    /// The player looked away meanwhile, so it ends in a pause.
    unwatched: bool,
}

impl Blackout {
    const HALF: u8 = 15;

    /// In percent.
    pub fn darkness(self) -> i32 {
        // It is wholly black for a few ticks round the middle.
        (i32::from(Self::HALF.saturating_sub(self.elapsed.abs_diff(Self::HALF))) * 8).min(100)
    }
}

/// How far the story's ending has got.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Finale {
    Ahead,
    Arriving,
    Speeches,
    Credits,
}

impl Game {
    /// Goes at once to `area:NAME`, `dungeon:LEVEL` or `mine:DEPTH`.
    pub fn go_to(&mut self, place: &str) -> Result<(), String> {
        let place = Place::parse(place, self.state.seed, &self.content)?;
        if place.seed().is_some() {
            self.start_trip();
        }
        (self.state.blackout, self.state.finale) = (None, Finale::Ahead);
        self.arrive_or_say_why(place)
    }

    pub(crate) fn arrive_or_say_why(&mut self, place: Place) -> Result<(), String> {
        self.arrive(place);
        self.dungeon.failure.map_or(Ok(()), |failure| {
            Err(failure.describe(&self.content).to_string())
        })
    }

    /// Goes at once to the title screen, which will say this of the save.
    pub fn show_title(&mut self, saved: SaveStatus) {
        self.state.saved = saved;
        self.arrive(self.title());
        self.outbox.requests.clear();
    }

    pub(super) fn title(&self) -> Place {
        let level = self.content.levels.iter().next().map(|(level, _)| level);
        Place::Title(level.map(|level| Address {
            level,
            seed: self.state.seed,
            room: 0,
        }))
    }

    /// Counts a trip, and returns a fresh seed for it.
    pub(crate) fn start_trip(&mut self) -> u64 {
        self.progress.trips = self.progress.trips.saturating_add(1);
        let next = stable_hash((self.state.seed, self.progress.trips)) % SEEDS;
        std::mem::replace(&mut self.state.seed, next)
    }

    pub(super) fn end_in_defeat(&mut self) {
        self.cue(Cue::Defeat);
        self.open(Page::GameOver);
        self.outbox.ask(Request::Save);
    }

    pub(crate) fn travel(&mut self, to: Place) {
        self.state.menus.close_all();
        self.state.blackout = Some(Blackout {
            elapsed: 0,
            to: Some(to),
            unwatched: false,
        });
    }

    pub(crate) fn home(&self) -> Place {
        Place::Area(self.state.home.0, self.state.home.1)
    }

    pub(super) fn update_blackout(&mut self, input: Input) -> Flow {
        let Some(blackout) = &mut self.state.blackout else {
            return Flow::Continue;
        };
        blackout.elapsed = blackout.elapsed.saturating_add(1);
        blackout.unwatched |= input.focus_lost;
        let Blackout {
            elapsed, unwatched, ..
        } = *blackout;
        if let Some(place) = blackout.to.take_if(|_| elapsed >= Blackout::HALF) {
            self.arrive(place);
            return Flow::Loaded;
        }
        if elapsed >= 2 * Blackout::HALF {
            self.state.blackout = None;
            if unwatched {
                self.pause();
            }
        }
        Flow::Continue
    }

    /// Builds a place from its start, and puts the player in it.
    pub(crate) fn arrive(&mut self, place: Place) {
        if let Place::Area(area, at) = self.state.place {
            self.state.home = (area, at);
        }
        // The haul and the log belong to one descent. Whoever leaves by the stairs has banked it.
        if !matches!(place, Place::Mine(_)) {
            self.progress.drop_haul();
        }
        if !matches!(place, Place::Mine(Descent { depth: 2.., .. })) {
            self.state.notebook = Notebook::default();
        }
        (self.state.place, self.state.talk) = (place, None);
        self.state.menus.close_all();
        self.flourishes.clear();
        if let Err(failure) = self.build_place() {
            self.arrive(if let Place::Title(_) = place {
                Place::Title(None)
            } else {
                self.home()
            });
            self.flourishes.notify(failure.describe(&self.content));
            return self.dungeon.failure = Some(failure);
        }
        match place {
            Place::Title(demo) => return self.enter_title(demo),
            Place::Area(area, at) => self.enter_area(area, at),
            Place::Dungeon(run) => self.enter_room(run),
            Place::Mine(descent) => self.enter_floor(descent),
        }
        self.outbox.ask(Request::Save);
    }

    /// Makes what follows from the place alone, and so is in no save.
    pub(super) fn build_place(&mut self) -> Result<(), Failure> {
        self.dungeon.failure = None;
        match self.state.place {
            Place::Title(Some(address)) | Place::Dungeon(Run { address, .. }) => {
                self.dungeon.build(address, &self.content)
            }
            Place::Mine(Descent { seed, depth, .. }) => {
                self.floor.generate(seed, depth, &self.content);
                Ok(())
            }
            Place::Title(None) | Place::Area(..) => Ok(()),
        }
    }

    /// Whether the story's ending has been earned, and not yet seen.
    pub(crate) fn ending_is_due(&self) -> bool {
        let mut ending = self.content.world.ending.iter();
        ending.any(|ending| {
            !self.progress.flags[ending.flag.index()] && self.progress.meets(&ending.when)
        })
    }

    /// Takes the ending's next step, if there is one. It is called when nothing else is going on.
    pub(super) fn advance_finale(&mut self) -> bool {
        let Some(ending) = &self.content.world.ending else {
            return false;
        };
        let (area, conversation, flag) = (ending.area, ending.conversation, ending.flag);
        self.state.finale = match self.state.finale {
            Finale::Ahead
                if matches!(self.state.place, Place::Area(..)) && self.ending_is_due() =>
            {
                self.travel(Place::Area(area, self.content.areas[area].arrive));
                Finale::Arriving
            }
            Finale::Ahead => return false,
            Finale::Arriving => {
                self.cue(Cue::Victory);
                self.start_talk(conversation);
                Finale::Speeches
            }
            Finale::Speeches => {
                self.progress.flags[flag.index()] = true;
                self.open(Page::Credits);
                self.refresh_things();
                self.outbox.ask(Request::Save);
                Finale::Credits
            }
            Finale::Credits => Finale::Ahead,
        };
        true
    }
}
