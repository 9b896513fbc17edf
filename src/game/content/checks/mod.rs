//! What can only be checked once a whole world is read. Each problem is shown at its line.

use std::collections::HashSet;
use std::fmt::Display;

use super::load::maps;
use super::{Content, Conversation, Effect, Flag, Shelf};
use crate::assets::{Folder, Loader, did_you_mean};
use crate::engine::Fx;
use crate::game::menu::MAX_ROWS;
use crate::game::overworld::area::Target;
use crate::game::overworld::ground::Ground;
use crate::game::talk::MAX_LINE;

struct Checker<'a> {
    content: &'a Content,
    folder: &'a Folder,
    loader: &'a mut Loader,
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
    checker.shops();
    checker.dialogue();
    checker.flags();
    checker.arrivals();
    checker.glyphs();
}

impl Checker<'_> {
    /// Reports in the file called `file`, or in whichever of that folder has the trail's first word.
    fn report(&mut self, file: &str, trail: &[&str], message: impl Display) {
        self.loader
            .report_among(maps(self.folder, file), trail, message);
    }

    fn world(&mut self) {
        let Content { world, prefabs, .. } = self.content;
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
        let players: [(_, _, &[&str]); 2] = [
            ("walker", world.walker, &["walker"]),
            (
                "runner",
                world.runner,
                &["hitbox", "runner", "health", "recovery", "purse"],
            ),
        ];
        for (field, prefab, needs) in players {
            if let Err(message) = prefabs[prefab].require(needs) {
                self.report("world", &[field], message);
            }
        }
    }

    fn prefabs(&mut self) {
        for (id, prefab) in self.content.prefabs.iter() {
            if let Err(message) = prefab.check() {
                self.report("prefabs", &[self.content.names.name(id)], message);
            }
        }
    }

    fn levels(&mut self) {
        for (id, level) in self.content.levels.iter() {
            let file = format!("levels/{}", self.content.names.name(id));
            if let Err((field, message)) = level.check() {
                self.report(&file, &[field], message);
            } else if id.index() == MAX_ROWS {
                self.report(
                    &file,
                    &["name"],
                    format!("a world has at most {MAX_ROWS} levels"),
                );
            }
        }
    }

    fn mine(&mut self) {
        let content = self.content;
        for (trail, message) in content.mine.iter().flat_map(|mine| mine.mistakes(content)) {
            self.report("mine", &trail, message);
        }
        for (id, area) in content.areas.iter() {
            if content.mine.is_none() && area.exits.iter().any(|exit| exit.to == Target::Mine) {
                let file = format!("areas/{}", content.names.name(id));
                self.report(&file, &["Mine"], "this world has no mine.ron");
            }
        }
    }

    fn shops(&mut self) {
        let Content {
            shops,
            items,
            names,
            world,
            ..
        } = self.content;
        let shelved = |skins| {
            items.iter().filter(move |(_, item)| {
                item.shelf
                    .is_some_and(|shelf| (shelf == Shelf::Skins) == skins)
            })
        };
        for (id, _) in [false, true]
            .into_iter()
            .filter_map(|skins| shelved(skins).nth(MAX_ROWS))
        {
            self.report(
                "items",
                &[names.name(id)],
                format!("the bag shows at most {MAX_ROWS} kinds of item, and as many skins"),
            );
        }
        // What the best buyer pays for each item. If no offer is worth more than its price by this
        // measure, no trade raises the worth of the bag, and so no cycle of trades can.
        let mut worth = vec![0_u64; items.values().len()];
        for &(item, pay) in shops.values().iter().flat_map(|shop| &shop.buys) {
            worth[item.index()] = worth[item.index()].max(pay.into());
        }
        worth[world.money.index()] = 1;
        for (id, shop) in shops.iter() {
            let name = names.name(id);
            if shop.sells.len() + shop.buys.len() > MAX_ROWS {
                self.report(
                    "shops",
                    &[name],
                    format!("a shop deals in at most {MAX_ROWS} things"),
                );
            }
            if shop.buys.iter().any(|&(item, _)| item == world.money) {
                self.report("shops", &[name, "buys"], "a shop cannot buy money");
            }
            for offer in &shop.sells {
                let parts = offer
                    .price
                    .iter()
                    .map(|&(item, count)| worth[item.index()] * u64::from(count));
                let (costs, fetches) = (
                    parts.fold(0, u64::saturating_add),
                    worth[offer.item.index()],
                );
                if fetches > costs {
                    let message = format!(
                        "this sells for {fetches} but costs {costs}, which makes endless money"
                    );
                    self.report("shops", &[name, names.name(offer.item)], message);
                }
            }
        }
    }

    fn dialogue(&mut self) {
        for (id, conversation) in self.content.conversations.iter() {
            let name = self.content.names.name(id);
            let (file, start) = name
                .split_once('#')
                .map_or(("dialogue", name), |(area, _)| (area, "says"));
            let mut lines = conversation
                .branches
                .iter()
                .flat_map(|branch| &branch.lines);
            if conversation.branches.is_empty()
                || conversation
                    .branches
                    .iter()
                    .any(|branch| branch.lines.is_empty())
            {
                self.report(
                    file,
                    &[start],
                    "a conversation needs a branch, and each branch a line",
                );
            } else if let Some(line) = lines.find(|line| line.len() > MAX_LINE) {
                self.report(
                    file,
                    &[start, line],
                    format!("a line has at most {MAX_LINE} bytes: cut it in two"),
                );
            }
            if conversation
                .branches
                .iter()
                .any(|branch| conversation.choices_after(branch).len() > Conversation::MAX_CHOICES)
            {
                self.report(
                    file,
                    &[start, "choices"],
                    format!("at most {} choices fit", Conversation::MAX_CHOICES),
                );
            }
        }
    }

    /// Flags need no declaring, so a slip in one shows only as a flag that nothing sets.
    fn flags(&mut self) {
        let Content {
            conversations,
            names,
            world,
            ..
        } = self.content;
        let effects = conversations
            .values()
            .iter()
            .flat_map(Conversation::effects);
        let set = effects.filter_map(|effect| {
            if let Effect::Set(flag) = effect {
                Some(flag)
            } else {
                None
            }
        });
        let set: HashSet<&str> = set
            .chain(world.ending.as_ref().map(|ending| ending.flag))
            .map(|flag| names.name(flag))
            .collect();
        for name in names
            .all::<Flag>()
            .iter()
            .filter(|name| !set.contains(name.as_str()))
        {
            let message = format!(
                "nothing sets the flag \"{name}\"{}",
                did_you_mean(name, set.iter().copied())
            );
            self.loader.report_among(
                self.folder.under("").map(|(_, file)| file),
                &[name],
                message,
            );
        }
    }

    fn arrivals(&mut self) {
        let Content { areas, names, .. } = self.content;
        let mut ground = Ground::new(self.content);
        let mut arrivals: Vec<Vec<_>> = areas
            .iter()
            .map(|(id, area)| vec![(id, "arrive", area.arrive)])
            .collect();
        for exit in areas.values().iter().flat_map(|area| &area.exits) {
            if let Target::Area(to, at) = exit.to {
                let (writer, other) = exit.written;
                arrivals[to.index()].push((writer, names.name(other), at));
            }
        }
        for ((id, area), arrivals) in areas.iter().zip(arrivals) {
            let always_there = area.things.iter().filter(|thing| thing.when.is_empty());
            ground.survey(always_there.filter_map(|thing| {
                Some((thing.at.into(), self.content.prefabs[thing.prefab].blocks?))
            }));
            for (writer, word, at) in arrivals
                .into_iter()
                .filter(|&(.., at)| !ground.is_clear(area, at, None))
            {
                let message = format!(
                    "the arrival at ({}, {}) in \"{}\" is inside a wall, or off the walkable ground",
                    at.x,
                    at.y,
                    names.name(id)
                );
                self.report(&format!("areas/{}", names.name(writer)), &[word], message);
            }
        }
    }

    fn glyphs(&mut self) {
        let font = &self.content.ui.font;
        let Content {
            conversations,
            items,
            shops,
            levels,
            areas,
            goals,
            world,
            ..
        } = self.content;
        let spoken = conversations.values().iter().flat_map(|conversation| {
            let lines = conversation
                .branches
                .iter()
                .flat_map(|branch| &branch.lines);
            lines
                .chain(&conversation.speaker)
                .chain(conversation.all_choices().map(|choice| &choice.text))
        });
        let texts = spoken
            .chain(
                items
                    .values()
                    .iter()
                    .flat_map(|item| [&item.name, &item.about]),
            )
            .chain(shops.values().iter().flat_map(|shop| {
                shop.sells
                    .iter()
                    .flat_map(|offer| &offer.hint)
                    .chain([&shop.name])
            }))
            .chain(
                levels
                    .values()
                    .iter()
                    .flat_map(|level| level.hints.iter().chain([&level.name, &level.about])),
            )
            .chain(areas.values().iter().map(|area| &area.name))
            .chain(
                self.content
                    .mine
                    .iter()
                    .flat_map(|mine| &mine.floors)
                    .flat_map(|floor| floor.hint.iter().chain([&floor.name])),
            )
            .chain(
                goals
                    .story
                    .iter()
                    .chain(&goals.errands)
                    .chain(&world.hints)
                    .map(|note| &note.text),
            )
            .chain(
                world
                    .ending
                    .iter()
                    .flat_map(|ending| &ending.credits)
                    .chain([&world.title]),
            )
            .chain(self.content.names.all::<crate::game::components::Phrase>());
        for text in texts {
            if let Some(lacking) = text
                .chars()
                .find(|&letter| letter != '\n' && !font.has(letter))
            {
                let message = format!("the font has no {lacking:?} (U+{:04X})", u32::from(lacking));
                self.loader.report_among(
                    self.folder.under("").map(|(_, file)| file),
                    &[text],
                    message,
                );
            }
        }
    }
}
