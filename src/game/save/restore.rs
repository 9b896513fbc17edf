//! From a save to a running game.

use std::sync::Arc;

use super::{Save, Snapshot, Trip, fingerprint};
use crate::assets::{Kind, Names, from_ron};
use crate::game::content::{Content, Flag, Item};
use crate::game::dungeon::Run;
use crate::game::dungeon::generator::Address;
use crate::game::dungeon::level::Level;
use crate::game::place::Place;
use crate::game::progress::Progress;
use crate::game::scene::Scene;
use crate::game::shell::{Game, State};

impl Save {
    /// The running game, if these are the rules and the world that it ran in.
    fn state(&self, content: &Content) -> Option<State> {
        let resume = self
            .resume
            .as_ref()
            .filter(|resume| resume.fingerprint == fingerprint(resume.state.get_ron(), content))?;
        let state: State = from_ron(resume.state.get_ron(), &content.names).ok()?;
        state.is_sound(content).then_some(state)
    }
}

impl State {
    /// Anyone can work out a fingerprint, and recordings are passed round. So all that is used as an
    /// index, or in arithmetic, is checked.
    fn is_sound(&self, content: &Content) -> bool {
        self.scene.entities.len() <= content.scene_capacity().into()
            && self.scene.entities.values().all(|it| it.check().is_ok())
            && self.talk.is_none_or(|talk| talk.is_sound(content))
            && self.menus.pages().all(|page| page.is_sound(content))
    }
}

/// Puts a value in its place in a list by id. Returns whether its name is a stranger.
fn is_stranger<K: Kind, T>(names: &Names, name: &str, values: &mut [T], value: T) -> bool {
    names
        .find::<K>(name)
        .map(|id| values[id.index()] = value)
        .is_none()
}

impl Game {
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
