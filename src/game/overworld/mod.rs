//! The overworld: top-down areas, linked by exits. Only the current one is simulated.

pub mod area;
pub mod area_file;
pub mod components;
pub mod ground;
mod systems;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use area::{Area, Exit, Target};
use components::Talker;

use super::components::{Facing, Phrase, Pose};
use super::cue::Cue;
use super::entity::Entity;
use super::menu::Page;
use super::place::Place;
use super::scene::Scene;
use super::{Game, action};
use crate::assets::Id;
use crate::engine::{Camera, Handle, Input, Point, Probe};

/// What confirm would do where the player stands.
#[derive(Clone, Copy)]
pub enum Chance<'a> {
    Talk(Handle, Talker),
    Leave(&'a Exit),
}

impl<'a> Chance<'a> {
    /// The nearest talker or exit in reach, so that whoever stands by a door does not hide it.
    pub fn find(scene: &Scene, area: &'a Area) -> Option<Chance<'a>> {
        let player = scene.player_at();
        let talkers = scene.entities.iter().filter_map(|(handle, entity)| {
            let (talk, gap) = (entity.talk?, player - entity.at?);
            talk.zone
                .contains(gap.floor())
                .then_some((gap, Chance::Talk(handle, talk)))
        });
        let exits = area
            .exits
            .iter()
            .filter(|exit| exit.prompt.is_some() && exit.zone.contains(player.floor()));
        let exits = exits.map(|exit| (player - exit.zone.centre().into(), Chance::Leave(exit)));
        let nearest = talkers.chain(exits).min_by_key(|(gap, _)| gap.length());
        nearest.map(|(_, chance)| chance)
    }

    pub fn prompt(self) -> Option<Id<Phrase>> {
        match self {
            Chance::Talk(_, talk) => talk.prompt,
            Chance::Leave(exit) => exit.prompt,
        }
    }
}

impl Game {
    pub(super) fn enter_area(&mut self, id: Id<Area>, at: Point) {
        let (content, scene) = (&self.content, &mut self.state.scene);
        // The player walks on, facing the same way.
        let facing = scene
            .player()
            .filter(|player| player.walker.is_some())
            .map_or(Some(Facing::Down), |player| player.facing);
        scene.begin(
            self.state.tick,
            &Entity {
                facing,
                ..content.prefabs[content.world.walker]
            },
            at.into(),
        );
        scene.camera = Camera::new(content.areas[id].camera, at);
        self.spawn_things(id, |_| true);
    }

    /// Brings the things that come and go up to date with the player's progress.
    pub(crate) fn refresh_things(&mut self) {
        let Place::Area(id, _) = self.state.place else {
            return;
        };
        let things = &self.content.areas[id].things;
        let comes_and_goes = |number: u16| {
            things
                .get(usize::from(number))
                .is_some_and(|thing| !thing.when.is_empty())
        };
        self.state
            .scene
            .remove_where(|entity, _| entity.thing.is_some_and(comes_and_goes));
        self.spawn_things(id, |thing| !thing.when.is_empty());
    }

    fn spawn_things(&mut self, id: Id<Area>, wanted: impl Fn(&area::Thing) -> bool) {
        let (content, scene) = (&self.content, &mut self.state.scene);
        let things = content.areas[id].things.iter().zip(0..);
        for (thing, number) in
            things.filter(|(thing, _)| wanted(thing) && self.progress.meets(&thing.when))
        {
            let prefab = &content.prefabs[thing.prefab];
            let reading = thing.says.map(|conversation| Talker {
                conversation,
                zone: prefab.talk.map_or(Talker::usual_zone(), |talk| talk.zone),
                prompt: None,
            });
            let entity = Entity {
                thing: Some(number),
                talk: reading.or(prefab.talk),
                ..*prefab
            };
            if let Some((handle, name)) = scene.spawn(&entity, thing.at.into()).zip(thing.name) {
                scene.entities.set_name(handle, &name);
            }
        }
    }

    pub(super) fn update_area(&mut self, id: Id<Area>, input: Input, probe: &mut dyn Probe) {
        let content = Arc::clone(&self.content);
        let (area, scene) = (&content.areas[id], &mut self.state.scene);
        systems::update(scene, input, area, &mut self.ground, &content, probe);

        let at = scene.player_at().floor();
        self.state.place = Place::Area(id, at);
        let touched = area
            .exits
            .iter()
            .find(|exit| exit.prompt.is_none() && exit.zone.contains(at));
        let walker = scene
            .player_mut()
            .and_then(|(player, _)| player.walker.as_mut());
        let armed = walker
            .is_some_and(|walker| std::mem::replace(&mut walker.clear_of_exits, touched.is_none()));
        let confirmed = || {
            input
                .pressed
                .has(action::CONFIRM)
                .then(|| Chance::find(scene, area))
                .flatten()
        };
        match touched
            .filter(|_| armed)
            .map(Chance::Leave)
            .or_else(confirmed)
        {
            Some(Chance::Talk(partner, talk)) => {
                face_each_other(scene, partner);
                self.start_talk(talk.conversation);
            }
            Some(Chance::Leave(exit)) => self.take_exit(exit),
            None => {}
        }
    }

    fn take_exit(&mut self, exit: &Exit) {
        if !self.progress.meets(&exit.when) {
            if let Some(conversation) = exit.otherwise {
                self.start_talk(conversation);
            }
            return;
        }
        match exit.to {
            Target::Area(area, at) => {
                self.cue(Cue::Door);
                self.travel(Place::Area(area, at));
            }
            Target::Dungeons => self.open(Page::Levels),
            Target::Mine => self.start_descent(None),
        }
    }
}

fn face_each_other(scene: &mut Scene, partner: Handle) {
    let (player_at, now) = (scene.player_at(), scene.tick);
    let Some(Entity {
        at: Some(at),
        facing,
        ..
    }) = scene.entities.get_mut(partner)
    else {
        return;
    };
    let gap = (*at - player_at).floor();
    *facing = facing.map(|facing| facing.turned(-gap.x, 0));
    if let Some((player, _)) = scene.player_mut() {
        let sideways = if gap.x.abs() > gap.y.abs() { gap.x } else { 0 };
        player.facing = player.facing.map(|facing| facing.turned(sideways, gap.y));
        if let Some(look) = &mut player.look {
            look.strike(Pose::Idle, now);
        }
    }
}
