//! A descent: floor after floor, until the player leaves with the haul or loses it.

use serde::{Deserialize, Serialize};

use super::Notebook;
use super::components::{Order, Orders, Stairs};
use super::log::Event;
use super::systems::{self, INPUT, Turn};
use crate::assets::Id;
use crate::engine::{Camera, Input, Probe, Rect, stable_hash};
use crate::game::components::Health;
use crate::game::content::{Item, Use};
use crate::game::cue::Cue;
use crate::game::entity::{Entity, feet_in};
use crate::game::place::Place;
use crate::game::scene::Scene;
use crate::game::{Game, Request};

/// All that it takes to start a floor.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Descent {
    pub seed: u64,
    /// Counted from 1.
    pub depth: u8,
    pub health_lost: u8,
    pub shield: bool,
}

impl Descent {
    pub fn new(seed: u64, depth: u8) -> Descent {
        Descent {
            seed,
            depth,
            health_lost: 0,
            shield: false,
        }
    }
}

impl Game {
    pub(in crate::game) fn enter_floor(&mut self, descent: Descent) {
        let (content, floor) = (&*self.content, &self.floor);
        let Some(mine) = &content.mine else { return };
        let mut player = content.prefabs[mine.miner];
        let extra = self.progress.gear(content).health;
        let carried_on =
            |health: Health| health.carried_on(extra, descent.health_lost, descent.shield);
        player.health = player.health.map(carried_on);
        let (scene, start) = (&mut self.state.scene, feet_in(floor.start));
        scene.begin(stable_hash(descent), &player, start);
        scene.camera = Camera::new(Rect::from(floor.pixels()), start.floor());
        let input = Entity {
            orders: Some(Orders::default()),
            ..Entity::default()
        };
        if let Some(handle) = scene.entities.spawn(input) {
            scene.entities.set_name(handle, INPUT);
        }
        for &(thing, cell) in &floor.things {
            scene.spawn(&thing.entity(content), feet_in(cell));
        }
        // The log goes on from the floor above, and so does the count of turns.
        let notebook = &mut self.state.notebook;
        *notebook = Notebook {
            log: notebook.log.clone(),
            turn: notebook.turn,
            ..Notebook::blank(floor.open.size())
        };
        notebook
            .log
            .write(Event::Arrived(descent.depth), notebook.turn);
        self.progress.depth = self.progress.depth.max(descent.depth);
        self.in_turn(systems::arrive);
    }

    /// Runs some systems with all that a turn needs.
    pub(in crate::game) fn in_turn<R>(
        &mut self,
        run: impl FnOnce(&mut Scene, &mut Turn) -> R,
    ) -> R {
        let mut turn = Turn {
            gear: self.progress.gear(&self.content),
            harmless: self.settings.no_damage,
            content: &self.content,
            floor: &mut self.floor,
            notebook: &mut self.state.notebook,
            progress: &mut self.progress,
            blocked: Default::default(),
            events: Default::default(),
        };
        run(&mut self.state.scene, &mut turn)
    }

    pub(in crate::game) fn update_descent(&mut self, input: Input, probe: &mut dyn Probe) {
        let page = self.in_turn(|scene, turn| systems::update(scene, input, turn, probe));
        let health = self.state.scene.player_health();
        if health.is_some_and(|health| health.left() == 0) {
            self.end_in_defeat();
        } else if let Some(page) = page {
            self.open(page);
        }
    }

    /// Using an item takes a turn. The error says why it would be a waste.
    pub(in crate::game) fn use_in_mine(
        &mut self,
        item: Id<Item>,
        effect: Use,
    ) -> Result<(), &'static str> {
        self.in_turn(|scene, turn| systems::check_use(effect, scene, turn))?;
        self.state.menus.close_all();
        if let Some(orders) = systems::orders_of(&mut self.state.scene) {
            orders.next = Some(Order::Use(item));
        }
        self.update_descent(Input::default(), &mut ());
        Ok(())
    }

    /// The stairs that the player stands on.
    pub(crate) fn stairs_here(&self) -> Option<Stairs> {
        systems::stairs_underfoot(&self.state.scene)
    }

    /// Begins a descent at the first floor, with an empty haul.
    pub(in crate::game) fn start_descent(&mut self, seed: Option<u64>) {
        self.progress.drop_haul();
        let fresh = self.start_trip();
        self.cue(Cue::Stairs);
        self.travel(Place::Mine(Descent::new(seed.unwrap_or(fresh), 1)));
    }

    /// The next floor down, with the health that the player would have there.
    pub(crate) fn floor_below(&self, descent: Descent) -> Option<Descent> {
        let depth = descent.depth.checked_add(1)?;
        let (mine, _) = self.content.floor(depth)?;
        let health = self.state.scene.player_health()?;
        Some(Descent {
            depth,
            health_lost: health.lost.saturating_sub(mine.rest),
            shield: health.shield,
            ..descent
        })
    }

    pub(in crate::game) fn leave_with_haul(&mut self) {
        self.progress.bank_haul(&self.content);
        self.cue(Cue::Victory);
        self.travel(self.home());
        self.outbox.ask(Request::Save);
    }
}
