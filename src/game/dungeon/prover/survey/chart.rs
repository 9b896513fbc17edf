//! Making the graph: every move is tried from every node.

use super::{Edge, Node, NodeId, Survey};
use crate::engine::{Aabb, Actions, Cell, Rect, Tile};
use crate::game::dungeon::movement::{Course, Footing};
use crate::game::dungeon::prover::moves::{self, Move, Trial};
use crate::game::dungeon::room::can_stand;
use crate::game::entity::feet_in;

/// The ticks allowed for a step, and those counted for lining up before a timed move.
const LONGEST_STEP: u16 = 120;
const LINING_UP: u16 = 12;

impl Survey {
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
    pub(super) fn outcome<'a>(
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
}
