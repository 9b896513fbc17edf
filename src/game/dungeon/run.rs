//! A run: room after room, until the hearts are gone or the player goes home.

use serde::{Deserialize, Serialize};

use super::audit::Monsters;
use super::generator::Address;
use super::level::Level;
use super::systems::{self, Context};
use super::{Dungeon, is_finished};
use crate::assets::Id;
use crate::engine::{Flow, Input, Probe};
use crate::game::components::Health;
use crate::game::content::{Item, Use};
use crate::game::cue::Cue;
use crate::game::entity::Entity;
use crate::game::menu::{Page, Question};
use crate::game::place::Place;
use crate::game::progress::Progress;
use crate::game::{Content, Game, Request, Settings, action};

/// The share of a run's coins that earns a star, in percent.
const COINS_FOR_A_STAR: u64 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Run {
    pub address: Address,
    pub tally: Tally,
}

/// What the finished rooms of a run came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tally {
    pub hearts_lost: u8,
    pub shield: bool,
    pub was_hurt: bool,
    /// The coins that were taken, and those that could have been.
    pub banked: u32,
    pub offered: u32,
}

impl Tally {
    /// What each of the three stars is for, and whether a cleared run has earned it.
    pub fn stars(self) -> [(&'static str, bool); 3] {
        [
            ("Cleared every room", true),
            (
                "Took 70% of the coins or more",
                u64::from(self.banked) * 100 >= u64::from(self.offered) * COINS_FOR_A_STAR,
            ),
            ("Never lost a heart", !self.was_hurt),
        ]
    }
}

impl Run {
    pub fn new(level: Id<Level>, seed: u64) -> Run {
        Run {
            address: Address {
                level,
                seed,
                room: 0,
            },
            tally: Tally::default(),
        }
    }
}

impl Game {
    pub(in crate::game) fn enter_room(&mut self, run: Run) {
        let content = &self.content;
        let mut player = content.prefabs[content.world.runner];
        let (extra, tally) = (self.progress.gear(content).hearts, run.tally);
        let carried_on = |health: Health| health.carried_on(extra, tally.hearts_lost, tally.shield);
        player.health = player.health.map(carried_on);
        self.dungeon
            .room
            .populate(&mut self.state.scene, &player, content, |_| true);
    }

    /// What the systems of the current room read.
    pub(crate) fn context(&self) -> Context<'_> {
        context_of(&self.dungeon, &self.content, &self.progress, &self.settings)
    }

    pub(in crate::game) fn update_run(&mut self, run: Run, input: Input, probe: &mut dyn Probe) {
        let hearts = self.state.scene.player_health().map_or(0, Health::left);
        if input.pressed.has(action::RESPAWN) && hearts == 1 && !self.settings.no_damage {
            return self.open(Page::Confirm(Question::GiveUp));
        }
        self.play_room(run, input, probe);
    }

    pub(in crate::game) fn play_room(&mut self, run: Run, input: Input, probe: &mut dyn Probe) {
        let context = context_of(&self.dungeon, &self.content, &self.progress, &self.settings);
        systems::update(&mut self.state.scene, input, &context, probe);
        let Some(&player) = self.state.scene.player() else {
            return;
        };
        if player.health.is_some_and(|health| health.left() == 0) {
            if player.recovery.is_none_or(|recovery| recovery.stunned == 0) {
                self.end_in_defeat();
            }
        } else if is_finished(&self.state.scene) {
            self.finish_room(run, &player);
        }
    }

    fn finish_room(
        &mut self,
        Run {
            mut address,
            mut tally,
        }: Run,
        player: &Entity,
    ) {
        let content = &self.content;
        let (health, coins) = (
            player.health.unwrap_or_default(),
            player.purse.unwrap_or_default().coins,
        );
        let pickups = self
            .dungeon
            .room
            .spawns
            .iter()
            .filter_map(|spawn| content.prefabs[spawn.prefab].pickup);
        tally.offered = tally
            .offered
            .saturating_add(pickups.map(|pickup| pickup.worth()).sum());
        tally.banked = tally.banked.saturating_add(coins);
        tally.was_hurt |= player.recovery.is_some_and(|recovery| recovery.hits > 0);
        (tally.hearts_lost, tally.shield) = (health.lost, health.shield);
        self.progress.gain(content.world.money, coins, content);
        if let Some((player, _)) = self.state.scene.player_mut() {
            player.purse.get_or_insert_default().coins = 0;
        }

        address.room = address.room.saturating_add(1);
        let (next, score) = (
            Run { address, tally },
            &mut self.progress.scores[address.level.index()],
        );
        score.rooms = score.rooms.max(address.room);
        if address.room as usize == content.levels[address.level].rooms.len() {
            score.stars = score
                .stars
                .max(tally.stars().iter().filter(|(_, earned)| *earned).count() as u8);
            self.cue(Cue::Victory);
            self.open(Page::Cleared(next));
            self.outbox.ask(Request::Save);
        } else {
            self.travel(Place::Dungeon(next));
        }
    }

    /// The error says why using the item would be a waste.
    pub(in crate::game) fn use_in_dungeon(
        &mut self,
        item: Id<Item>,
        effect: Use,
    ) -> Result<(), &'static str> {
        let player = self.state.scene.player_mut();
        let health = player
            .and_then(|(player, _)| player.health.as_mut())
            .ok_or("Nothing happens.")?;
        *health = match effect {
            Use::Heal { hearts, .. } => health.healed(hearts)?,
            Use::Shield => health.shielded()?,
            Use::Throw(_) | Use::Map | Use::Blink | Use::Sleep(_) => {
                return Err("Keep it for the mine.");
            }
        };
        self.cue(Cue::Heal);
        self.progress.use_up(item);
        self.state.menus.close_all();
        Ok(())
    }

    /// Behind the logo the pear runs a room's proven route, with the monsters left out.
    pub(in crate::game) fn enter_title(&mut self, demo: Option<Address>) {
        let (content, scene) = (&self.content, &mut self.state.scene);
        match demo {
            Some(_) => _ = self.dungeon.room.rehearse(scene, Monsters::Aside, content),
            None => scene.entities.clear(),
        }
        self.open(Page::Title);
    }

    pub(in crate::game) fn update_title(
        &mut self,
        demo: Option<Address>,
        probe: &mut dyn Probe,
    ) -> Flow {
        let Some(address) = demo else {
            return Flow::Continue;
        };
        let (room, scene) = (&self.dungeon.room, &mut self.state.scene);
        if let Some(input) = room.route.input(scene.tick) {
            systems::update(
                scene,
                input,
                &Context::plain(&room.tiles, &self.content),
                probe,
            );
            return Flow::Continue;
        }
        let menus = self.state.menus.clone();
        self.arrive(Place::Title(Some(Address {
            seed: address.seed.wrapping_add(1),
            ..address
        })));
        self.state.menus = menus;
        Flow::Loaded
    }
}

fn context_of<'a>(
    dungeon: &'a Dungeon,
    content: &'a Content,
    progress: &Progress,
    settings: &Settings,
) -> Context<'a> {
    Context {
        harmless: settings.no_damage,
        ..Context::new(&dungeon.room.tiles, content, progress.gear(content))
    }
}
