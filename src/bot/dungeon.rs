//! Playing a room: the nearest pickup, again and again, and then the finish.

use std::collections::VecDeque;

use super::lookahead::{Aim, Search};
use crate::engine::{Actions, Handle, Input};
use crate::game::content::Content;
use crate::game::dungeon::audit::{Monsters, was_hit};
use crate::game::dungeon::components::Pickup;
use crate::game::dungeon::movement::{Course, Tuning};
use crate::game::dungeon::prover::{Goal, Pilot, Survey, Through, plain_tuning};
use crate::game::dungeon::room::MAX_ROUTE;
use crate::game::dungeon::systems::{self, Context};
use crate::game::dungeon::{Dungeon, is_finished};
use crate::game::scene::Scene;

/// How many moves a search may try: for a coin that can be left, and for what the room needs.
const EFFORT_FOR_COINS: usize = 1_500;
const EFFORT_FOR_THE_WAY_OUT: usize = 30_000;

pub struct Runner {
    survey: Survey,
    tuning: Tuning,
    pickups: Vec<(Handle, Goal)>,
    finish: Option<Goal>,
    plan: VecDeque<Actions>,
    /// Takes over once no way has been found that is safe.
    reckless: Option<Pilot>,
}

impl Runner {
    pub fn new(dungeon: &Dungeon, scene: &Scene, content: &Content) -> Runner {
        let (survey, tuning) = (dungeon.generator.survey.clone(), plain_tuning(content));
        let course = Course {
            tiles: &dungeon.room.tiles,
            tuning: &tuning,
            body: content.runner_body(),
        };
        let pickups = scene
            .entities
            .iter()
            .filter(|(_, entity)| entity.pickup.is_some());
        let pickups = pickups
            .filter_map(|(handle, entity)| {
                Some((handle, survey.way_to_touch(course, entity.bounds()?)?))
            })
            .collect();
        let finish = survey.node_in(dungeon.room.finish).map(Goal::from);
        Runner {
            survey,
            tuning,
            pickups,
            finish,
            plan: VecDeque::new(),
            reckless: None,
        }
    }

    pub fn steer(&mut self, scene: &Scene, last: Input, context: &Context) -> Actions {
        let Some((at, runner, recovery)) = scene
            .player()
            .and_then(|player| Some((player.at?, player.runner?, player.recovery?)))
        else {
            return Actions::NONE;
        };
        if recovery.stunned > 0 {
            self.plan.clear();
            self.reckless = None;
            return Actions::NONE;
        }
        let tuning = self.tuning;
        let course = Course {
            tiles: context.tiles,
            tuning: &tuning,
            body: context.content.runner_body(),
        };
        let before = self.pickups.len();
        self.pickups
            .retain(|&(handle, _)| scene.entities.get(handle).is_some());
        self.reckless
            .take_if(|pilot| self.pickups.len() < before && !pilot.is_busy());
        while self.plan.is_empty() && self.reckless.is_none() {
            self.think(scene, last, context, course);
        }
        let follow = |pilot: &mut Pilot| pilot.steer(at, &runner, &self.survey, course);
        self.plan
            .pop_front()
            .or_else(|| self.reckless.as_mut().map(follow))
            .unwrap_or_default()
    }

    /// Finds a plan, or gives up one coin, or turns reckless.
    fn think(&mut self, scene: &Scene, last: Input, context: &Context, course: Course) {
        let here = scene.player_at();
        let node = scene
            .player()
            .and_then(|player| self.survey.locate(course, here, player.runner.as_ref()?));
        let mut distance = |goal| {
            self.survey.aim(course, goal, Through::NoDoor);
            node.and_then(|node| self.survey.guidance(node))
                .map_or(u32::MAX, |(ticks, _)| ticks)
        };
        let nearest = (0..self.pickups.len()).min_by_key(|&index| distance(self.pickups[index].1));
        let is_key = |index: usize| {
            scene
                .entities
                .get(self.pickups[index].0)
                .is_some_and(|entity| entity.pickup == Some(Pickup::Key))
        };
        let coin = nearest.filter(|&index| !is_key(index));
        let (aim, goal) = nearest.map_or((Aim::Finish, self.finish), |index| {
            (
                Aim::Collect(self.pickups[index].0),
                Some(self.pickups[index].1),
            )
        });
        if let Some(goal) = goal {
            self.survey.aim(
                course,
                goal,
                if coin.is_some() {
                    Through::NoDoor
                } else {
                    Through::Door
                },
            );
        }
        let search = Search {
            survey: &self.survey,
            course,
            context,
            aim,
        };
        match (
            search.run(
                scene,
                last,
                coin.map_or(EFFORT_FOR_THE_WAY_OUT, |_| EFFORT_FOR_COINS),
            ),
            coin,
        ) {
            (Some(plan), _) => self.plan = plan,
            (None, Some(index)) => _ = self.pickups.remove(index),
            (None, None) => self.reckless = Some(Pilot::default()),
        }
    }
}

/// Plays a fresh room with no gear. If the bot gets through unhurt, how many pickups it left.
pub fn clear_room(dungeon: &Dungeon, scene: &mut Scene, content: &Content) -> Option<usize> {
    let context = dungeon.room.rehearse(scene, Monsters::Alive, content);
    let (mut runner, mut input) = (Runner::new(dungeon, scene, content), Input::default());
    while !is_finished(scene) && !was_hit(scene) && (scene.tick as usize) < 4 * MAX_ROUTE {
        input = input.then(runner.steer(scene, input, &context));
        systems::update(scene, input, &context, &mut ());
    }
    (is_finished(scene) && !was_hit(scene)).then(|| {
        scene
            .entities
            .values()
            .filter(|it| it.pickup.is_some())
            .count()
    })
}
