//! What can only be checked once a whole world is read. Each problem is shown at its line.
//!
//! These run before every game, and also on a world that already has problems. So any id may be a
//! stand-in: they look things up with `get`, and say nothing where they cannot tell.

mod speech;
mod trade;

use std::fmt::Display;

pub(super) use speech::texts;

use super::Content;
use super::load::maps;
use crate::assets::{Folder, Loader};
use crate::engine::Fx;
use crate::game::entity::Entity;
use crate::game::menu::MAX_ROWS;
use crate::game::overworld::area::{Area, Target};
use crate::game::overworld::area_file::written;
use crate::game::overworld::ground::Ground;

/// The most kinds of item that a new game begins with.
const MAX_OWNED: usize = 1000;
/// The most effects in one list, or items in one price. Each is weighed against those before it.
const MAX_EFFECTS: usize = 64;

/// A world, its files, and where its problems go.
pub(super) struct Checker<'a> {
    pub content: &'a Content,
    pub folder: &'a Folder,
    pub loader: &'a mut Loader,
}

pub fn run(content: &Content, folder: &Folder, loader: &mut Loader) {
    let mut checker = Checker {
        content,
        folder,
        loader,
    };
    checker.world();
    checker.prefabs();
    checker.levels();
    checker.mine();
    checker.shelves();
    checker.shops();
    checker.dialogue();
    checker.flags();
    checker.arrivals();
    checker.glyphs();
}

impl Checker<'_> {
    /// Reports in the file called `file`, or in whichever of that folder has the trail's first word.
    pub fn report(&mut self, file: &str, trail: &[&str], message: impl Display) {
        self.loader
            .report_among(maps(self.folder, file), trail, message);
    }

    /// Reports in whichever file has the trail's first word.
    pub fn report_anywhere(&mut self, trail: &[&str], message: impl Display) {
        let files = super::load::rule_files(self.folder).map(|(_, file)| file);
        self.loader.report_among(files, trail, message);
    }

    fn world(&mut self) {
        let world = &self.content.world;
        let plain = |letter: char| letter.is_alphanumeric() || "-_ ".contains(letter);
        if world.name.trim().is_empty() || world.name.len() > 64 || !world.name.chars().all(plain) {
            self.report(
                "world",
                &["name"],
                "this names a folder: up to 64 letters, digits, spaces, `-` and `_`",
            );
        }
        if let Err((field, message)) = world.movement.check() {
            self.report("world", &["movement", field], message);
        }
        if !(Fx::ratio(1, 10)..=Fx::px(8)).contains(&world.walk) {
            self.report("world", &["walk"], "this is from 0.1 to 8 pixels a tick");
        }
        if world.owned.len() > MAX_OWNED {
            let message = format!("a game begins with at most {MAX_OWNED} kinds of item");
            self.report("world", &["owned"], message);
        }
        let players: [(_, _, &[&str]); 2] = [
            ("walker", world.walker, &["walker"]),
            (
                "runner",
                world.runner,
                &["hitbox", "runner", "health", "recovery", "purse"],
            ),
        ];
        for (field, prefab, needs) in players {
            if let Err(message) = self.content.require(prefab, needs) {
                self.report("world", &[field], message);
            }
        }
    }

    fn prefabs(&mut self) {
        for (id, prefab) in self.content.prefabs.iter() {
            let name = self.content.names.name(id);
            if let Err(message) = prefab.check() {
                self.report("prefabs", &[name], message);
            }
            for component in Entity::ADDED_IN_PLAY.iter().filter(|it| prefab.has(it)) {
                let message = "the game adds this component itself: leave it out";
                self.report("prefabs", &[name, component], message);
            }
            if prefab.health.is_some_and(|health| health.left() == 0) {
                let message = "this starts with no health: give it a `max` of 1 or more";
                self.report("prefabs", &[name, "health"], message);
            }
        }
    }

    fn levels(&mut self) {
        let content = self.content;
        for (id, level) in content.levels.iter() {
            let file = format!("levels/{}", content.names.name(id));
            if let Err((field, message)) = level.check() {
                self.report(&file, &[field], message);
            } else if id.index() == MAX_ROWS {
                let message = format!("a world has at most {MAX_ROWS} levels");
                self.report(&file, &["name"], message);
            }
            for stage in &level.stages {
                for (prefab, components) in stage.needs() {
                    if let Err(message) = content.require(prefab, components) {
                        self.report(&file, &[stage.name(), content.names.name(prefab)], message);
                    }
                }
            }
        }
    }

    fn mine(&mut self) {
        let content = self.content;
        for (trail, message) in content.mine.iter().flat_map(|mine| mine.mistakes(content)) {
            self.report("mine", &trail, message);
        }
        if self.folder.get("mine").is_some() {
            return;
        }
        for (id, area) in content.areas.iter() {
            if area.exits.iter().any(|exit| exit.to == Target::Mine) {
                let file = format!("areas/{}", content.names.name(id));
                self.report(&file, &["exits", "to: Mine"], "this world has no mine.ron");
            }
        }
    }

    fn arrivals(&mut self) {
        let Content { areas, names, .. } = self.content;
        let mut ground = Ground::new(self.content);
        let mut arrivals: Vec<Vec<_>> = areas
            .iter()
            .map(|(id, area)| vec![(id, ["arrive", ""], area.arrive)])
            .collect();
        for exit in areas.values().iter().flat_map(|area| &area.exits) {
            if let Target::Area(to, at) = exit.to {
                let (writer, other) = exit.written;
                arrivals[to.index()].push((writer, ["exits", names.name(other)], at));
            }
        }
        let files = self.folder.under("areas/");
        for ((area, arrivals), (name, file)) in areas.values().iter().zip(arrivals).zip(files) {
            if !self.loader.was_read(file) {
                continue;
            }
            survey_fixtures(&mut ground, area, self.content);
            for (writer, [field, other], at) in arrivals {
                if ground.is_clear(area, at, None) {
                    continue;
                }
                let at = written(at);
                let message = format!(
                    "the arrival at {at} in \"{name}\" is inside a wall, or off the walkable ground"
                );
                let mut trail = vec![field, other, &at];
                trail.retain(|word| !word.is_empty());
                self.report(&format!("areas/{}", names.name(writer)), &trail, message);
            }
        }
    }
}

/// Tells `ground` of the props that are always in an area.
pub(super) fn survey_fixtures(ground: &mut Ground, area: &Area, content: &Content) {
    let always_there = area.things.iter().filter(|thing| thing.when.is_empty());
    ground.survey(always_there.filter_map(|thing| {
        let prefab = content.prefabs.get(thing.prefab)?;
        Some((
            thing.at.into(),
            prefab.blocks.filter(|_| prefab.wander.is_none())?,
        ))
    }));
}
