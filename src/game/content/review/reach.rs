//! Which areas and conversations a player can never get to.

use std::collections::HashSet;

use super::logic::{can_hold, why_unplayed};
use super::walk::out_of_reach;
use crate::assets::Id;
use crate::engine::{Point, Rect};
use crate::game::content::checks::{Checker, survey_fixtures};
use crate::game::content::{Content, Conversation};
use crate::game::overworld::area::{Area, Exit, Target, Thing};
use crate::game::overworld::area_file::written;
use crate::game::overworld::components::Talker;
use crate::game::overworld::ground::Ground;

impl Checker<'_> {
    /// Every file with links must have been read, and every area, prefab and conversation found.
    pub(super) fn reach(&mut self) {
        self.shut_in();
        self.unvisited_areas();
        self.unheard_conversations();
    }

    /// Exits and talkers that walls or props keep the player from.
    fn shut_in(&mut self) {
        let Content { areas, names, .. } = self.content;
        let mut starts: Vec<Vec<Point>> = areas.values().iter().map(|it| vec![it.arrive]).collect();
        for exit in areas.values().iter().flat_map(|area| &area.exits) {
            if let Target::Area(to, at) = exit.to {
                starts[to.index()].push(at);
            }
        }
        let mut ground = Ground::new(self.content);
        for ((id, area), starts) in areas.iter().zip(starts) {
            let zone_of = |thing| Some((thing, talking_zone(thing, self.content)?));
            let (talkers, talking_zones): (Vec<&Thing>, Vec<Rect>) =
                area.things.iter().filter_map(zone_of).unzip();
            let exit_zones = area.exits.iter().map(|exit| exit.zone);
            let zones: Vec<Rect> = exit_zones.chain(talking_zones).collect();
            survey_fixtures(&mut ground, area, self.content);
            for number in out_of_reach(&zones, &starts, area, &ground) {
                if let Some(exit) = area.exits.get(number) {
                    let message = format!("no one can walk to this exit in {:?}", names.name(id));
                    self.report_exit(exit, &message);
                } else {
                    let at = written(talkers[number - area.exits.len()].at);
                    let message =
                        format!("no one can get near enough to talk to the thing at {at}");
                    self.report(&format!("areas/{}", names.name(id)), &[&at], message);
                }
            }
        }
    }

    fn report_exit(&mut self, exit: &Exit, message: &str) {
        let file = format!("areas/{}", self.content.names.name(exit.written.0));
        let zone = format!("{:?}", <(i16, i16, u16, u16)>::from(exit.zone));
        self.report(&file, &["exits", &zone], message);
    }

    fn unvisited_areas(&mut self) {
        let content = self.content;
        let Content { areas, world, .. } = content;
        let open_exits = |area: Id<Area>| {
            let exits = areas[area].exits.iter();
            exits.filter(|exit| can_hold(&exit.when, content))
        };
        let first = world.ending.iter().map(|it| it.area).chain([world.start]);
        let visited = all_from(first.collect(), |area, next| {
            for exit in open_exits(area) {
                if let Target::Area(to, _) = exit.to {
                    next.push(to);
                }
            }
        });
        for (id, _) in areas.iter().filter(|(id, _)| !visited.contains(id)) {
            let (name, start) = (content.names.name(id), content.names.name(world.start));
            let message = format!("no way leads from {start:?} to the area {name:?}");
            self.report(&format!("areas/{name}"), &["name"], message);
        }
        let leads_to = |target| {
            let mut exits = areas.iter().flat_map(|(id, _)| open_exits(id));
            exits.any(|exit| exit.to == target)
        };
        if !content.levels.values().is_empty() && !leads_to(Target::Dungeons) {
            let message = "no area has an exit `to: Dungeons`, so no level can be played";
            self.report("levels", &["name"], message);
        }
        if content.mine.is_some() && !leads_to(Target::Mine) {
            self.report("mine", &["floors"], "no area has an exit `to: Mine`");
        }
    }

    /// Those in an area that is out of reach count as heard, since that has its own warning.
    fn unheard_conversations(&mut self) {
        let content = self.content;
        let mut first = Vec::from_iter(content.world.ending.iter().map(|it| it.conversation));
        for area in content.areas.values() {
            let guarded = area.exits.iter().filter(|exit| !exit.when.is_empty());
            first.extend(guarded.filter_map(|exit| exit.otherwise));
            for thing in area.things.iter().filter(|it| can_hold(&it.when, content)) {
                let own = content.prefabs[thing.prefab].talk;
                first.extend(thing.says.or(own.map(|talk| talk.conversation)));
            }
        }
        let heard = all_from(first, |id, next| {
            add_sequels(&content.conversations[id], content, next);
        });
        for (id, conversation) in content.conversations.iter() {
            if !heard.contains(&id) {
                let (file, start) = Conversation::source(content.names.name(id));
                let mut lines = conversation.branches.iter().flat_map(|it| &it.lines);
                let line = lines.next().filter(|_| file != "dialogue");
                let message = "this is never said: nothing in an area leads to it";
                self.report(file, &[start, line.map_or("", String::as_str)], message);
            }
        }
    }
}

/// Where a player may be able to talk to a thing from, wherever it has strolled to.
fn talking_zone(thing: &Thing, content: &Content) -> Option<Rect> {
    let prefab = &content.prefabs[thing.prefab];
    let own = prefab.talk.map(|talk| talk.zone);
    let zone = own.or(thing.says.map(|_| Talker::usual_zone()))?;
    let range = prefab.wander.map_or(0, |wander| i32::from(wander.range));
    Some(zone.shifted(thing.at).inset(-range))
}

/// Adds the conversations that this one can go on to.
fn add_sequels(conversation: &Conversation, content: &Content, next: &mut Vec<Id<Conversation>>) {
    for (number, branch) in conversation.branches.iter().enumerate() {
        if why_unplayed(&conversation.branches, number, content).is_some() {
            continue;
        }
        let choices = conversation.choices_after(branch).iter();
        let choices = choices.take(Conversation::MAX_CHOICES);
        let always_asks = choices.clone().any(|choice| choice.when.is_empty());
        next.extend(branch.next.filter(|_| !always_asks));
        let offered = choices.filter(|choice| can_hold(&choice.when, content));
        next.extend(offered.filter_map(|choice| choice.next));
    }
}

/// The `waiting`, and all that they lead to. `add_next` adds what one leads to directly.
fn all_from<T>(
    mut waiting: Vec<Id<T>>,
    add_next: impl Fn(Id<T>, &mut Vec<Id<T>>),
) -> HashSet<Id<T>> {
    let mut found = HashSet::new();
    while let Some(id) = waiting.pop() {
        if found.insert(id) {
            add_next(id, &mut waiting);
        }
    }
    found
}
