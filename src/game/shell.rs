//! The game as a whole: its state, and who gets each tick's input.

use std::cell::RefCell;
use std::fmt::Display;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::content::Content;
use super::cue::Cue;
use super::dungeon::Dungeon;
use super::menu::{Menus, Page};
use super::mine::Notebook;
use super::mine::floor::Floor;
use super::outbox::Outbox;
use super::overworld::area::Area;
use super::overworld::ground::Ground;
use super::place::{Blackout, Finale, Place};
use super::progress::Progress;
use super::scene::Scene;
use super::talk::Talk;
use super::view::flourish::Flourishes;
use super::{Request, Save, SaveStatus, Settings, action};
use crate::assets::Id;
use crate::engine::{Flow, Input, Point, Probe, RenderGraph, Score, stable_hash};

/// All that changes in play, besides progress. It is small, and a save can resume it exactly.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct State {
    pub tick: u64,
    /// The seed of the next trip.
    pub seed: u64,
    pub place: Place,
    /// Where a trip ends.
    pub home: (Id<Area>, Point),
    pub blackout: Option<Blackout>,
    pub menus: Menus,
    pub talk: Option<Talk>,
    pub finale: Finale,
    /// What the title screen has to say about the save.
    pub saved: SaveStatus,
    pub scene: Scene,
    pub notebook: Notebook,
}

/// A world being played. Once it is made, neither `update` nor `draw` allocates.
pub struct Game {
    pub(crate) content: Arc<Content>,
    pub(crate) settings: Settings,
    pub(crate) progress: Progress,
    pub(crate) state: State,
    /// What the last save held that this world has no name for. It goes into the next one.
    pub(super) strangers: Arc<Save>,
    /// The room and the floor, which follow from the place.
    pub(crate) dungeon: Dungeon,
    pub(crate) floor: Floor,
    pub(super) outbox: Outbox,
    pub(super) flourishes: Flourishes,
    // Scratch.
    pub(crate) ground: Ground,
    pub(super) graph: RefCell<RenderGraph>,
}

impl State {
    pub(super) fn new(content: &Content, seed: u64) -> State {
        let home = (
            content.world.start,
            content.areas[content.world.start].arrive,
        );
        State {
            tick: 0,
            seed,
            place: Place::Area(home.0, home.1),
            home,
            blackout: None,
            menus: Menus::default(),
            talk: None,
            finale: Finale::Ahead,
            saved: SaveStatus::None,
            scene: Scene::new(content.scene_capacity()),
            notebook: Notebook::default(),
        }
    }
}

impl Game {
    /// A new game, in the world's first area. `seed` is that of its first trip.
    pub fn new(content: Arc<Content>, settings: Settings, seed: u64) -> Game {
        let mut game = Game {
            settings,
            progress: Progress::empty(&content),
            state: State::new(&content, seed),
            strangers: Arc::default(),
            dungeon: Dungeon::new(content.largest_room()),
            floor: Floor::new(&content),
            outbox: Outbox::default(),
            flourishes: Flourishes::default(),
            ground: Ground::new(&content),
            graph: RefCell::new(RenderGraph::new(content.scene_capacity())),
            content,
        };
        game.begin();
        game
    }

    /// Starts the story again, with nothing earned.
    pub fn begin(&mut self) {
        self.progress = Progress::new(&self.content);
        self.state = State::new(&self.content, self.state.seed);
        self.strangers = Arc::default();
        self.arrive(self.state.place);
    }

    /// Advances by one tick. Whatever is in front takes the input, and all behind it stands still.
    pub fn update(&mut self, input: Input, probe: &mut dyn Probe) -> Flow {
        self.state.tick = self.state.tick.wrapping_add(1);
        self.outbox.sounds.clear();
        self.flourishes.age();
        if self.state.blackout.is_some() {
            return self.update_blackout(input);
        }
        if self.state.menus.top().is_some() {
            self.update_menu(input);
            probe.lap("menu");
            if self.state.menus.top().is_some_and(Page::is_see_through) {
                return self.update_place(Input::default(), probe);
            }
        } else if input.pressed.has(action::PAUSE) || input.focus_lost {
            self.open(Page::Pause);
        } else if self.state.talk.is_some() {
            self.update_talk(input);
            probe.lap("talk");
        } else if input.pressed.has(action::MENU) {
            self.open(Page::Bag);
        } else if !self.advance_finale() {
            self.progress.played = self.progress.played.saturating_add(1);
            return self.update_place(input, probe);
        }
        Flow::Continue
    }

    pub(super) fn update_place(&mut self, input: Input, probe: &mut dyn Probe) -> Flow {
        let mut flow = Flow::Continue;
        match self.state.place {
            Place::Title(demo) => flow = self.update_title(demo, probe),
            Place::Area(area, _) => self.update_area(area, input, probe),
            Place::Dungeon(run) => self.update_run(run, input, probe),
            Place::Mine(_) => self.update_descent(input, probe),
        }
        self.flourishes.advance(&self.content.art);
        for (cue, at) in self.state.scene.cues.0.take() {
            self.react(cue, at.floor());
        }
        probe.lap("flourishes");
        flow
    }

    /// Gives a cue that belongs to no system: at the player, if it has a picture.
    pub(crate) fn cue(&mut self, cue: Cue) {
        self.react(cue, self.state.scene.player_at().floor());
    }

    fn react(&mut self, cue: Cue, at: Point) {
        let Some(reaction) = self.content.cues.get(&cue) else {
            return;
        };
        self.flourishes.react(reaction, at);
        // The title's pear is only scenery.
        let in_demo = matches!(self.state.place, Place::Title(_)) && !cue.is_of_menus();
        if let Some(sound) = reaction.sound.filter(|_| !in_demo) {
            self.outbox.play(sound);
        }
    }

    /// Shows a line of text for a few seconds. It changes nothing in play.
    pub fn notify(&mut self, message: impl Display) {
        self.flourishes.notify(message);
    }

    /// The oldest request that has not been served.
    pub fn take_request(&mut self) -> Option<Request> {
        self.outbox.requests.pop_at(0)
    }

    /// The sounds that the last tick began.
    pub fn sounds(&self) -> impl Iterator<Item = &Arc<Score>> {
        let sounds = self.outbox.sounds.iter();
        sounds.map(|&sound| &self.content.sounds[sound])
    }

    /// The tune that should be playing.
    pub fn tune(&self) -> Option<&Arc<Score>> {
        let Content {
            world,
            areas,
            levels,
            ..
        } = &*self.content;
        let tune = match self.state.place {
            _ if self.state.finale != Finale::Ahead => world.ending.as_ref()?.tune,
            Place::Title(_) => world.tune,
            Place::Area(area, _) => areas[area].tune,
            Place::Dungeon(run) => levels[run.address.level].tune,
            Place::Mine(_) => self.content.mine.as_ref()?.tune,
        };
        Some(&self.content.sounds[tune?])
    }

    /// The world that it plays.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// What the player has chosen.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// A number that stands for the whole state, and is the same on every machine.
    pub fn hash(&self) -> u64 {
        stable_hash((&self.state, &self.progress))
    }
}
