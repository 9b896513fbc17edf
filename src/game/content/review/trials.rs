//! Trials: each recipe makes some rooms or floors, and each of those is verified.

use crate::assets::{File, Id};
use crate::engine::{Cell, Input, Size, Tile, TileMap};
use crate::game::content::Content;
use crate::game::content::checks::Checker;
use crate::game::dungeon::Dungeon;
use crate::game::dungeon::audit::{Monsters, Outcome};
use crate::game::dungeon::generator::{Address, Failure, JUMP_ROWS};
use crate::game::dungeon::level::Level;
use crate::game::dungeon::movement::{Course, Runner};
use crate::game::dungeon::prover::{Rejection, plain_tuning};
use crate::game::entity::feet_in;
use crate::game::mine::floor::Floor;
use crate::game::scene::Scene;
use crate::game::{TILE, action};

/// How many whole runs of each level are made, and how many of each floor of the mine.
const RUNS: u64 = 4;
const FLOORS: u64 = 50;

impl Checker<'_> {
    /// Tries each recipe that no earlier problem makes unsafe to run.
    pub(super) fn trials(&mut self, seed: u64) {
        let content = self.content;
        let is_playable = self.loader.reports() == 0;
        let mut prefabs = content.prefabs.values().iter();
        if self.loader.is_full() || prefabs.any(|prefab| prefab.check().is_err()) {
            return;
        }
        let runner = content.prefabs.get(content.world.runner);
        let can_run = runner.is_some_and(|runner| runner.hitbox.is_some())
            && content.world.movement.check().is_ok();
        for (id, level) in content.levels.iter().filter(|_| can_run) {
            let mut needs = level.stages.iter().flat_map(|stage| stage.needs());
            if let Some(file) = self
                .folder
                .get(&format!("levels/{}", content.names.name(id)))
                && self.loader.found_all_in(file)
                && level.check().is_ok()
                && needs.all(|(prefab, components)| content.require(prefab, components).is_ok())
            {
                self.try_level(id, file, seed, is_playable);
            }
        }
        if let Some((mine, file)) = content.mine.as_ref().zip(self.folder.get("mine"))
            && self.loader.found_all_in(file)
            && mine.mistakes(content).is_empty()
        {
            self.try_mine(file, seed);
        }
    }

    /// Routes are played through only in a world that `is_playable`, since that runs every system.
    fn try_level(&mut self, level: Id<Level>, file: &File, first_seed: u64, is_playable: bool) {
        let (content, rooms) = (self.content, &self.content.levels[level].rooms);
        let mut dungeon = Dungeon::new(rooms.iter().copied().fold(Size::default(), Size::max));
        let mut scene = Scene::new(content.scene_capacity());
        for seed in (0..RUNS).map(|run| first_seed.wrapping_add(run)) {
            for room in 0..rooms.len() as u32 {
                let which = format!("room {} of seed {seed}", room + 1);
                if let Err(failure) = dungeon.build(Address { level, seed, room }, content) {
                    return self.report_failure(failure, file, &which);
                }
                if is_playable
                    && dungeon.room.run_route(&mut scene, Monsters::Aside, content)
                        != Outcome::Finished
                {
                    let message = format!(
                        "{which} cannot be won by its proven route: \
                         look at the prefabs of the runner, the door and the key"
                    );
                    return self.loader.report(file, &["stages"], message);
                }
            }
        }
    }

    /// Underlines what is most likely to blame.
    fn report_failure(&mut self, failure: Failure, file: &File, which: &str) {
        let message = format!("{} ({which})", failure.describe(self.content));
        let (height, needed) = (jump_height(self.content), JUMP_ROWS * TILE);
        let word = match failure.cause {
            Rejection::Cramped => "Caves",
            Rejection::NoPlaceForMonster => "Monsters",
            Rejection::TooShort | Rejection::TooFewJumps => "least",
            Rejection::NoEnds => "stages",
            _ if height < needed => {
                let message = format!(
                    "a jump rises {height} pixels where stages count on {needed}, so {message}"
                );
                return self.report("world", &["movement", "jump"], message);
            }
            _ => "stages",
        };
        self.loader.report(file, &[word], message);
    }

    fn try_mine(&mut self, file: &File, first_seed: u64) {
        let (content, mut floor) = (self.content, Floor::new(self.content));
        let recipes = content.mine.iter().flat_map(|mine| &mine.floors);
        for (recipe, depth) in recipes.zip(1..) {
            for seed in (0..FLOORS).map(|trial| first_seed.wrapping_add(trial)) {
                floor.generate(seed, depth, content);
                if let Err(flaw) = floor.audit(recipe, content) {
                    let message = format!("floor {depth} of seed {seed} is faulty: {flaw}");
                    self.loader.report(file, &["floors", &recipe.name], message);
                    break;
                }
            }
        }
    }
}

/// How many pixels a plain jump rises, up to a few tiles, found by making one.
fn jump_height(content: &Content) -> i32 {
    let (mut tiles, floor) = (TileMap::new(Size::new(32, 32), TILE), Cell::new(16, 30));
    tiles.set(floor.below(), Tile::SOLID);
    let course = Course {
        tiles: &tiles,
        tuning: &plain_tuning(content),
        body: content.runner_body(),
    };
    let (mut at, mut runner, mut input) = (feet_in(floor), Runner::default(), Input::default());
    loop {
        let before = at.y;
        input = input.then(action::JUMP.into());
        course.step(&mut at, &mut runner, input);
        if at.y >= before {
            return (feet_in(floor).y - before).floor();
        }
    }
}
