//! The prover: shows that a room can be won, before anyone plays it.
//!
//! It has no model of jumping. It presses keys, through the same [`Course::step`] as the game:
//!
//! 1. [`moves`] is a fixed set of things that a person can do from standing still.
//! 2. The [`Survey`] tries them from every place where the pear can rest, which gives a graph.
//! 3. Every such place must have a way back to the start, whether or not one can get there. So no
//!    double jump and no gear can lead into a trap.
//! 4. The [`Pilot`] then plays from the start to the key and the finish, in one go. Its inputs are
//!    the room's route.
//!
//! Monsters are left out: they move, and the bot is the evidence that they can be passed.

pub mod moves;
mod pilot;
mod survey;

use std::fmt;

pub use pilot::Pilot;
pub use survey::{Goal, Survey, Through};

use super::components::Pickup;
use super::level::Effort;
use super::movement::{Course, Runner, Tuning};
use super::room::{MAX_ROUTE, Room, Route, Spawn};
use crate::engine::{Aabb, Fx, Input, Size, Vec2};
use crate::game::TILE;
use crate::game::content::Content;
use crate::game::cue::Cue;
use crate::game::entity::feet_in;

/// Why a room was thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rejection {
    Cramped,
    NoEnds,
    NoPlaceForMonster,
    FinishOutOfReach,
    KeyOutOfReach,
    Trap,
    RouteFailed,
    TooShort,
    TooFewJumps,
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Rejection::Cramped => "the caves came out too small (lower `rock`)",
            Rejection::NoEnds => "there was no start and finish (dig first, then use LongestPath)",
            Rejection::NoPlaceForMonster => {
                "no floor on the path suited the first monster's habitat"
            }
            Rejection::FinishOutOfReach => {
                "the finish was out of reach (check the jump, and Ladders)"
            }
            Rejection::KeyOutOfReach => "the key was missing or out of reach",
            Rejection::Trap => "there was a place with no way back (check the jump, and Ladders)",
            Rejection::RouteFailed => "the route could not be played through",
            Rejection::TooShort => "the route was shorter than `least` allows",
            Rejection::TooFewJumps => "the route had fewer jumps than `least` allows",
        })
    }
}

/// The world's movement with no gear and no double jump.
pub fn plain_tuning(content: &Content) -> Tuning {
    Tuning {
        air_jump: Fx::ZERO,
        ..content.world.movement
    }
}

fn bounds_of(spawn: &Spawn, content: &Content) -> Aabb {
    Aabb::standing(
        spawn.at,
        content.prefabs[spawn.prefab]
            .hitbox
            .unwrap_or(Size::new(1, 1)),
    )
}

/// Proves a room, and writes its route. Coins that cannot be collected are taken out of it.
pub fn prove(
    room: &mut Room,
    survey: &mut Survey,
    least: Effort,
    content: &Content,
) -> Result<(), Rejection> {
    let tuning = plain_tuning(content);
    let course = Course {
        tiles: &room.tiles,
        tuning: &tuning,
        body: content.runner_body(),
    };
    let prefab = |spawn: &Spawn| &content.prefabs[spawn.prefab];
    let (door, lock) = room
        .spawns
        .iter()
        .find_map(|spawn| Some((spawn, prefab(spawn).door?)))
        .ok_or(Rejection::NoEnds)?;
    let door = bounds_of(door, content);

    survey.chart(course, door);
    let start = survey.node_in(room.start).ok_or(Rejection::NoEnds)?;
    survey.find_round_trips(course, start);
    let finish = survey
        .node_in(room.finish)
        .filter(|&node| survey.is_reached(node))
        .ok_or(Rejection::FinishOutOfReach)?;
    if !survey.aim(course, start.into(), Through::Door) {
        return Err(Rejection::Trap);
    }
    let key = room
        .spawns
        .iter()
        .find(|spawn| prefab(spawn).pickup == Some(Pickup::Key))
        .map(|key| bounds_of(key, content));
    let key = key.and_then(|key| Some((survey.way_to_touch(course, key)?, key)));
    if lock.locked && key.is_none() {
        return Err(Rejection::KeyOutOfReach);
    }

    let legs = key
        .filter(|_| lock.locked)
        .into_iter()
        .chain([(finish.into(), door)]);
    fly(&mut room.route, feet_in(room.start), legs, survey, course)?;
    if room.route.effort.tiles < least.tiles {
        return Err(Rejection::TooShort);
    } else if room.route.effort.jumps < least.jumps {
        return Err(Rejection::TooFewJumps);
    }
    room.spawns.retain(|spawn| {
        prefab(spawn).pickup.is_none()
            || survey
                .way_to_touch(course, bounds_of(spawn, content))
                .is_some()
    });
    Ok(())
}

/// Plays each leg until its box is touched, carrying the pear's real state from move to move.
fn fly(
    route: &mut Route,
    mut at: Vec2,
    legs: impl Iterator<Item = (Goal, Aabb)>,
    survey: &mut Survey,
    course: Course,
) -> Result<(), Rejection> {
    let (mut runner, mut input, mut pilot) =
        (Runner::default(), Input::default(), Pilot::default());
    let (mut travelled, mut jumps) = (Fx::ZERO, 0);
    route.ticks.clear();
    for (goal, target) in legs {
        survey.aim(course, goal, Through::Door);
        while !course.bounds(at).overlaps(target) {
            let before = at;
            input = input.then(pilot.steer(at, &runner, survey, course));
            jumps += u16::from(course.step(&mut at, &mut runner, input) == Some(Cue::Jump));
            travelled += (at - before).length();
            if course.is_on_spikes(at) || route.ticks.len() == MAX_ROUTE {
                return Err(Rejection::RouteFailed);
            }
            route.ticks.push((input.held, at.floor()));
        }
    }
    route.effort = Effort {
        tiles: (travelled.floor() / TILE) as u16,
        jumps,
    };
    Ok(())
}
