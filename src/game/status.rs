//! The game in one line, for the console and for tests.

use std::fmt;

use super::Game;
use super::components::Health;
use super::menu::Page;
use super::place::Place;
use crate::engine::{Point, Text};

/// What is going on. It prints as `key=value` pairs.
#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    /// `title`, `overworld`, `dungeon`, `mine` or `credits`.
    pub mode: &'static str,
    /// As `goto` takes it.
    pub place: Text,
    /// The middle of the player's feet, in pixels.
    pub at: Point,
    /// Hearts in a dungeon, health in the mine.
    pub hearts: u8,
    /// Banked coins, and those of the room.
    pub coins: u32,
    /// Ticks since the game began.
    pub tick: u64,
    /// See [`Game::hash`].
    pub hash: u64,
    /// What has the keys: a menu's name, `dialogue`, `blackout` or `none`.
    pub page: &'static str,
    /// The room of a run, counted from 1, or 0.
    pub room: u32,
    /// The seed of this trip, or else of the next.
    pub seed: u64,
    /// How many entities live.
    pub entities: usize,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Status {
            mode,
            place,
            at: Point { x, y },
            hearts,
            coins,
            tick,
            hash,
            page,
            room,
            seed,
            entities,
        } = self;
        write!(
            f,
            "mode={mode} place={place} x={x} y={y} hearts={hearts} coins={coins} tick={tick} "
        )?;
        write!(
            f,
            "hash={hash:016x} page={page} room={room} seed={seed} entities={entities}"
        )
    }
}

impl Game {
    /// What is going on.
    pub fn status(&self) -> Status {
        let (state, content) = (&self.state, &self.content);
        let (mode, room) = match state.place {
            Place::Title(_) => ("title", 0),
            Place::Area(..) if self.is_at_credits() => ("credits", 0),
            Place::Area(..) => ("overworld", 0),
            Place::Dungeon(run) => ("dungeon", run.address.room.saturating_add(1)),
            Place::Mine(_) => ("mine", 0),
        };
        let health = state
            .scene
            .player_health()
            .or(content.prefabs[content.world.runner].health);
        let page = state
            .blackout
            .map(|_| "blackout")
            .or(state.menus.top().map(Page::name))
            .or(state.talk.map(|_| "dialogue"));
        Status {
            mode,
            place: Text::of(state.place.name(content)),
            at: state.scene.player_at().floor(),
            hearts: health.map_or(0, Health::left),
            coins: self
                .progress
                .count(content.world.money)
                .saturating_add(self.purse().coins),
            tick: state.tick,
            hash: self.hash(),
            page: page.unwrap_or("none"),
            room,
            seed: state.place.seed().unwrap_or(state.seed),
            entities: state.scene.entities.len(),
        }
    }

    /// What has been picked up in this room.
    pub(crate) fn purse(&self) -> super::dungeon::components::Purse {
        self.state
            .scene
            .player()
            .and_then(|player| player.purse)
            .unwrap_or_default()
    }

    /// Whether the credits are rolling.
    pub fn is_at_credits(&self) -> bool {
        self.state.menus.top() == Some(Page::Credits)
    }

    /// Whether there is a game under way that a save should keep.
    pub fn is_under_way(&self) -> bool {
        !matches!(self.state.place, Place::Title(_))
    }
}
