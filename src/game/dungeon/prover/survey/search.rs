//! Finding ways through the graph.
//!
//! Trying a move's fumbles costs eight times more than trying the move, and few moves are ever
//! needed. So an edge is held to that test only when a search is about to rely on it.

use std::cmp::Reverse;

use super::{Edge, Goal, NodeId, Survey, Through};
use crate::engine::{Aabb, Fx, Vec2};
use crate::game::dungeon::movement::Course;
use crate::game::dungeon::prover::moves::{self, Move, Trial};
use crate::game::entity::feet_in;

impl Survey {
    fn is_usable(&mut self, course: Course, index: u32, through: Through) -> bool {
        let Edge {
            from,
            to,
            by,
            touches_door,
            humane,
            ..
        } = self.edges[index as usize];
        if touches_door && through == Through::NoDoor {
            return false;
        }
        let lands_on_the_same_ledge = |fumble| {
            let outcome = self.outcome(course, from, Move::Timed(fumble), self.door);
            outcome.is_some_and(|(end, _)| self.node(end).ledge == self.node(to).ledge)
        };
        let humane = humane.unwrap_or_else(
            || matches!(by, Move::Timed(timing) if timing.fumbles().all(lands_on_the_same_ledge)),
        );
        self.edges[index as usize].humane = Some(humane);
        humane
    }

    /// Works out the quickest way to `goal` from every node (Dijkstra, along the edges backwards).
    /// Returns whether every node has one.
    pub fn aim(&mut self, course: Course, goal: Goal, through: Through) -> bool {
        for node in &mut self.nodes {
            node.guidance = None;
        }
        self.frontier.clear();
        self.settle(goal.node, 0, goal.finale.map(Move::Timed));
        while let Some(Reverse((ticks, index))) = self.frontier.pop() {
            let Edge { from, by, .. } = self.edges[index as usize];
            if self.node(from).guidance.is_none() && self.is_usable(course, index, through) {
                self.settle(from, ticks, Some(by));
            }
        }
        self.nodes.iter().all(|node| node.guidance.is_some())
    }

    fn settle(&mut self, node: NodeId, ticks: u32, by: Option<Move>) {
        self.node_mut(node).guidance = Some((ticks, by));
        for index in std::iter::successors(self.node(node).last_in, |&index| {
            self.edges[index as usize].previous_in
        }) {
            self.frontier.push(Reverse((
                ticks + u32::from(self.edges[index as usize].ticks),
                index,
            )));
        }
    }

    /// Works out which nodes can be reached from `start`, and which can be visited on a round trip.
    pub fn find_round_trips(&mut self, course: Course, start: NodeId) {
        self.aim(course, start.into(), Through::NoDoor);
        self.flood(course, start, Through::NoDoor);
        for node in &mut self.nodes {
            node.round_trip = node.reached && node.guidance.is_some();
        }
        self.flood(course, start, Through::Door);
    }

    fn flood(&mut self, course: Course, start: NodeId, through: Through) {
        for node in &mut self.nodes {
            node.reached = false;
        }
        self.frontier.clear();
        self.reach(start);
        while let Some(Reverse((_, index))) = self.frontier.pop() {
            let to = self.edges[index as usize].to;
            if !self.is_reached(to) && self.is_usable(course, index, through) {
                self.reach(to);
            }
        }
    }

    fn reach(&mut self, node: NodeId) {
        self.node_mut(node).reached = true;
        for index in std::iter::successors(self.node(node).last_out, |&index| {
            self.edges[index as usize].previous_out
        }) {
            self.frontier
                .push(Reverse((self.edges[index as usize].ticks.into(), index)));
        }
    }

    /// A way to touch `target` on a round trip from the start: by standing there, or by a jump.
    pub fn way_to_touch(&self, course: Course, target: Aabb) -> Option<Goal> {
        let centre = course.tiles.cell_at(Vec2::new(
            (target.min.x + target.max.x) / 2,
            target.max.y - Fx::UNIT,
        ));
        let nearest_first = [0, -1, 1, -2, 2, -3, 3]
            .into_iter()
            .flat_map(|dx| (0..=3).map(move |dy| centre.offset(dx, dy)));
        nearest_first
            .filter_map(|cell| self.node_in(cell))
            .filter(|&id| self.node(id).round_trip)
            .find_map(|node| {
                let cell = self.node(node).cell;
                if course.bounds(feet_in(cell)).overlaps(target) {
                    return Some(node.into());
                }
                let landing = |timing| {
                    let (
                        end,
                        Trial {
                            watched: [(_, door), (_, touched)],
                            ..
                        },
                    ) = self.outcome(course, node, Move::Timed(timing), target)?;
                    (touched && !door && self.node(end).round_trip).then_some(())
                };
                let side = (centre.x - cell.x).signum();
                let mut jumps = [moves::JUMP_UP]
                    .into_iter()
                    .filter(|_| side == 0)
                    .chain(moves::jumps(side).into_iter().filter(|_| side != 0));
                let finale = jumps.find(|&jump| {
                    [jump]
                        .into_iter()
                        .chain(jump.fumbles())
                        .all(|timing| landing(timing).is_some())
                })?;
                Some(Goal {
                    node,
                    finale: Some(finale),
                })
            })
    }
}
