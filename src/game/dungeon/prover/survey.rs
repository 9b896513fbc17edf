//! A room as a graph: the cells where the pear can rest, and the moves between them.
//!
//! Trying a move's fumbles costs eight times more than trying the move, and few moves are ever
//! needed. So an edge is held to that test only when a search is about to rely on it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::moves::{self, Move, Timing, Trial};
use crate::engine::{Aabb, Actions, Cell, Fx, Grid, Rect, Size, Tile, Vec2};
use crate::game::dungeon::movement::{Course, Footing, Runner};
use crate::game::dungeon::room::can_stand;
use crate::game::entity::feet_in;

/// Edges there is memory for, for each cell. Dropping any more can only make a proof fail.
const EDGES_PER_CELL: usize = 3;
/// The ticks allowed for a step, and those counted for lining up before a timed move.
const LONGEST_STEP: u16 = 120;
const LINING_UP: u16 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(u16);

/// A node to go to, and perhaps a move to make from there.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    node: NodeId,
    finale: Option<Timing>,
}

impl From<NodeId> for Goal {
    fn from(node: NodeId) -> Goal {
        Goal { node, finale: None }
    }
}

/// Whether a way may touch the finish, which ends the room if it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Through {
    Door,
    NoDoor,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    cell: Cell,
    footing: Footing,
    /// The first node of the floor that it is on. One can walk between nodes that share it.
    ledge: NodeId,
    /// The newest edge out of it and into it. Each edge links to the one before.
    last_out: Option<u32>,
    last_in: Option<u32>,
    /// Whether one can get here from the start, and whether one can do that and get back without
    /// touching the finish.
    reached: bool,
    round_trip: bool,
    /// The ticks to the goal that was last aimed at, and the move to make.
    guidance: Option<(u32, Option<Move>)>,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: NodeId,
    to: NodeId,
    by: Move,
    ticks: u16,
    touches_door: bool,
    /// Whether it survives being fumbled, once that is known.
    humane: Option<bool>,
    previous_out: Option<u32>,
    previous_in: Option<u32>,
}

#[derive(Clone)]
pub struct Survey {
    ids: Grid<Option<NodeId>>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    max_edges: usize,
    door: Aabb,
    /// Edges to look at, cheapest first.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Survey {
    pub fn new(largest: Size) -> Survey {
        let max_edges = largest.area() * EDGES_PER_CELL;
        Survey {
            ids: Grid::new(largest, None),
            nodes: Vec::with_capacity(largest.area()),
            edges: Vec::with_capacity(max_edges),
            max_edges,
            door: Aabb::default(),
            frontier: BinaryHeap::with_capacity(max_edges),
        }
    }

    /// Finds every node, and tries the moves from each.
    pub fn chart(&mut self, course: Course, door: Aabb) {
        self.door = door;
        self.ids.reset(course.tiles.size(), None);
        self.nodes.clear();
        self.edges.clear();
        for cell in self.ids.cells() {
            let standing = can_stand(course.tiles, cell);
            if standing || course.tiles.get(cell).has(Tile::LADDER) {
                let id = NodeId(self.nodes.len() as u16);
                let left = self.node_in(cell.offset(-1, 0)).map(|left| self.node(left));
                let ledge = left
                    .filter(|left| standing && left.footing == Footing::Ground)
                    .map_or(id, |left| left.ledge);
                let footing = if standing {
                    Footing::Ground
                } else {
                    Footing::Ladder
                };
                self.ids[cell] = Some(id);
                self.nodes.push(Node {
                    cell,
                    footing,
                    ledge,
                    last_out: None,
                    last_in: None,
                    reached: false,
                    round_trip: false,
                    guidance: None,
                });
            }
        }
        (0..self.nodes.len() as u16).for_each(|id| self.try_moves_from(course, NodeId(id)));
    }

    /// Skips the moves that plainly lead nowhere. Skipping one can lose an edge, never invent one.
    fn try_moves_from(&mut self, course: Course, from: NodeId) {
        let Node { cell, ledge, .. } = *self.node(from);
        let tile = |dx, dy| course.tiles.get(cell.offset(dx, dy));
        for step in Cell::STRAIGHT {
            if self.node_in(cell + step).is_some() {
                self.try_move(course, from, Move::Step(step));
            }
        }
        if tile(0, 1) == Tile::ONE_WAY {
            self.try_move(course, from, Move::Timed(moves::DROP));
        }
        if (tile(0, -1) | tile(0, -2)).has(Tile::ONE_WAY) {
            self.try_move(course, from, Move::Timed(moves::JUMP_UP));
        }
        for side in [-1, 1] {
            if !tile(side, 0).has(Tile::SOLID) && !can_stand(course.tiles, cell.offset(side, 0)) {
                for fall in moves::falls(side) {
                    self.try_move(course, from, Move::Timed(fall));
                }
            }
            let within_a_jump = Rect::new(
                if side < 0 { cell.x - 4 } else { cell.x + 1 },
                cell.y - 2,
                4,
                4,
            );
            let elsewhere = |node: &Node| node.ledge != ledge && node.footing == Footing::Ground;
            if Cell::all_in(within_a_jump)
                .filter_map(|cell| self.node_in(cell))
                .any(|id| elsewhere(self.node(id)))
            {
                for jump in moves::jumps(side) {
                    self.try_move(course, from, Move::Timed(jump));
                }
            }
        }
    }

    fn try_move(&mut self, course: Course, from: NodeId, by: Move) {
        let Some((to, trial)) = self.outcome(course, from, by, self.door) else {
            return;
        };
        let (ticks, humane) = match by {
            Move::Step(_) => (trial.ticks, Some(true)),
            Move::Timed(_) if self.node(to).ledge == self.node(from).ledge => return,
            Move::Timed(_) => (trial.ticks + LINING_UP, None),
        };
        if self.edges.len() < self.max_edges {
            let index = self.edges.len() as u32;
            let previous_out = self.node_mut(from).last_out.replace(index);
            let previous_in = self.node_mut(to).last_in.replace(index);
            let touches_door = trial.watched[0].1;
            self.edges.push(Edge {
                from,
                to,
                by,
                ticks,
                touches_door,
                humane,
                previous_out,
                previous_in,
            });
        }
    }

    /// Where a move ends, if it ends safely. The trial watches the door, and `also`.
    fn outcome<'a>(
        &self,
        course: Course<'a>,
        from: NodeId,
        by: Move,
        also: Aabb,
    ) -> Option<(NodeId, Trial<'a>)> {
        let Node { cell, footing, .. } = *self.node(from);
        let mut trial = Trial::new(course, feet_in(cell), footing, [self.door, also]);
        match by {
            Move::Timed(timing) => trial.perform(timing)?,
            Move::Step(step) => {
                while self.locate(course, trial.at, &trial.runner) == Some(from)
                    && trial.ticks < LONGEST_STEP
                {
                    trial.press(Actions::towards(step.x, step.y))?;
                }
            }
        }
        let to = self.locate(course, trial.at, &trial.runner)?;
        (to != from || matches!(by, Move::Timed(_))).then_some((to, trial))
    }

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

    /// The node that a runner is at, if it is standing or climbing.
    #[inline]
    pub fn locate(&self, course: Course, at: Vec2, runner: &Runner) -> Option<NodeId> {
        let node_at =
            |dx: Fx| self.node_in(course.tiles.cell_at(Vec2::new(at.x + dx, at.y - Fx::UNIT)));
        let half = Fx::px(course.body.width) / 2;
        match runner.footing {
            Footing::Air => None,
            Footing::Ladder => node_at(Fx::ZERO),
            // With its middle over a gap, it is on the floor under one of its sides.
            Footing::Ground => [Fx::ZERO, -half, half - Fx::UNIT]
                .into_iter()
                .find_map(|dx| node_at(dx).filter(|&id| self.node(id).footing == Footing::Ground)),
        }
    }

    pub fn node_in(&self, cell: Cell) -> Option<NodeId> {
        self.ids.get(cell).flatten()
    }

    pub fn cell_of(&self, node: NodeId) -> Cell {
        self.node(node).cell
    }

    pub fn is_reached(&self, node: NodeId) -> bool {
        self.node(node).reached
    }

    /// The ticks from a node to the goal that was last aimed at, and the move to make.
    pub fn guidance(&self, node: NodeId) -> Option<(u32, Option<Move>)> {
        self.node(node).guidance
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[usize::from(id.0)]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[usize::from(id.0)]
    }
}
