//! Getting past monsters: a best-first search over copies of the scene.
//!
//! Every move lasts at least [`REFLEX`] ticks and takes no notice of monsters while it does. So the
//! bot changes its mind no faster than a person could.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use crate::engine::{Actions, Handle, Input};
use crate::game::action;
use crate::game::dungeon::is_finished;
use crate::game::dungeon::movement::{Course, Footing};
use crate::game::dungeon::prover::{Pilot, Survey};
use crate::game::dungeon::systems::{self, Context};
use crate::game::scene::Scene;

const REFLEX: u32 = 8;
const LONGEST_MOVE: u32 = 160;
/// A pickup counts only if there is a way to stay unhurt for this long after it.
const AFTERMATH: u32 = 64;
/// A tick nearer to the goal is worth this many ticks spent. More is hastier, and searches less.
const HASTE: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Collect(Handle),
    Finish,
}

#[derive(Clone, Copy)]
enum Move {
    /// Goes on along the proven way.
    Follow,
    /// Holds a direction, or nothing.
    Hold(i32, i32),
    /// Jumps towards a side, with the key down for this many ticks.
    Jump(i32, u32),
}

/// Each with a handicap, which puts the plain ones first.
const MOVES: [(Move, u32); 11] = [
    (Move::Follow, 0),
    (Move::Hold(0, 0), 10),
    (Move::Jump(1, 24), 20),
    (Move::Jump(-1, 24), 20),
    (Move::Hold(1, 0), 30),
    (Move::Hold(-1, 0), 30),
    (Move::Jump(0, 24), 40),
    (Move::Jump(1, REFLEX), 50),
    (Move::Jump(-1, REFLEX), 50),
    (Move::Hold(0, -1), 50),
    (Move::Hold(0, 1), 50),
];

/// One future in which the pear is unhurt.
struct Future {
    scene: Scene,
    input: Input,
    parent: usize,
    /// The keys that led here from the parent.
    keys: Vec<Actions>,
    /// The first future on the way here in which the aim was met.
    met_in: Option<usize>,
}

pub struct Search<'a> {
    /// Aimed at the goal.
    pub survey: &'a Survey,
    pub course: Course<'a>,
    pub context: &'a Context<'a>,
    pub aim: Aim,
}

impl Search<'_> {
    /// The keys that meet the aim without a hit, if `effort` moves are enough to find them.
    pub fn run(&self, scene: &Scene, input: Input, effort: usize) -> Option<VecDeque<Actions>> {
        let mut futures = vec![Future {
            scene: scene.clone(),
            input,
            parent: 0,
            keys: Vec::new(),
            met_in: None,
        }];
        let mut untried: BinaryHeap<_> = (0..MOVES.len())
            .map(|number| Reverse((MOVES[number].1, 0, number)))
            .collect();
        let mut seen = HashSet::new();
        for _ in 0..effort {
            let Reverse((_, parent, number)) = untried.pop()?;
            let Some(mut future) = self.try_move(&futures[parent], parent, MOVES[number].0) else {
                continue;
            };
            let (index, now, at) = (
                futures.len(),
                future.scene.tick,
                future.scene.player_at().floor(),
            );
            future.met_in = future
                .met_in
                .or(self.is_met(&future.scene).then_some(index));
            // Futures that are nearly alike are one, unless the pilot is creeping into position.
            let grain = if number == 0 { 1 } else { 6 };
            if !seen.insert((
                at.x / grain,
                at.y / grain,
                now / REFLEX,
                future.met_in.is_some(),
                number == 0,
            )) {
                continue;
            }
            let (met_in, left) = (future.met_in, self.ticks_left(&future.scene));
            futures.push(future);
            let cost = match met_in.map(|met| (met, now.wrapping_sub(futures[met].scene.tick))) {
                Some((met, since)) if since >= AFTERMATH || self.aim == Aim::Finish => {
                    return Some(keys_to(&futures, met));
                }
                Some((_, since)) => AFTERMATH - since,
                None if left.is_none() => continue,
                None => AFTERMATH + now.wrapping_sub(scene.tick) + HASTE * left.unwrap_or(0),
            };
            untried.extend(
                (0..MOVES.len()).map(|number| Reverse((cost + MOVES[number].1, index, number))),
            );
        }
        None
    }

    fn is_met(&self, scene: &Scene) -> bool {
        match self.aim {
            Aim::Collect(pickup) => scene.entities.get(pickup).is_none(),
            Aim::Finish => is_finished(scene),
        }
    }

    fn ticks_left(&self, scene: &Scene) -> Option<u32> {
        let player = scene.player()?;
        Some(
            self.survey
                .guidance(
                    self.survey
                        .locate(self.course, player.at?, player.runner.as_ref()?)?,
                )?
                .0,
        )
    }

    /// Plays a move on a copy, until the pear has a footing again. `None` if that goes badly.
    fn try_move(&self, from: &Future, parent: usize, chosen: Move) -> Option<Future> {
        let (mut scene, mut input, mut pilot, mut keys) =
            (from.scene.clone(), from.input, Pilot::default(), Vec::new());
        let health = scene.player()?.health;
        for tick in 0..LONGEST_MOVE {
            let (at, runner) = scene
                .player()
                .and_then(|player| player.at.zip(player.runner))?;
            let held = match chosen {
                Move::Follow => pilot.steer(at, &runner, self.survey, self.course),
                Move::Hold(x, y) => Actions::towards(x, y),
                Move::Jump(side, ticks) => {
                    Actions::towards(side, 0).with_if(tick < ticks, action::JUMP)
                }
            };
            // A move that the pilot has not begun yet is left for the next choice.
            let settled =
                runner.footing != Footing::Air && (!pilot.is_busy() || pilot.is_about_to_start());
            if tick >= REFLEX && settled || is_finished(&scene) {
                return Some(Future {
                    scene,
                    input,
                    parent,
                    keys,
                    met_in: from.met_in,
                })
                .filter(|future| self.aim == Aim::Finish || !is_finished(&future.scene));
            }
            input = input.then(held);
            keys.push(held);
            systems::update(&mut scene, input, self.context, &mut ());
            if scene.player()?.health != health {
                return None;
            }
        }
        None
    }
}

fn keys_to(futures: &[Future], last: usize) -> VecDeque<Actions> {
    let line: Vec<usize> = std::iter::successors(Some(last), |&index| {
        (index > 0).then(|| futures[index].parent)
    })
    .collect();
    line.iter()
        .rev()
        .flat_map(|&index| futures[index].keys.iter().copied())
        .collect()
}
