//! A room as a graph: the cells where the pear can rest, and the moves between them.

mod chart;
mod search;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::moves::{Move, Timing};
use crate::engine::{Aabb, Cell, Fx, Grid, Size, Vec2};
use crate::game::dungeon::movement::{Course, Footing, Runner};

/// Edges there is memory for, for each cell. Dropping any more can only make a proof fail.
const EDGES_PER_CELL: usize = 3;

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
