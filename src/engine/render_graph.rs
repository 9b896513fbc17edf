//! The order of drawing: layers, their entities, and those entities' children.
//!
//! The graph is built afresh for each frame. Sorting puts the roots in order, and each root's
//! children are a list that is linked through their slots.

use std::iter::successors;

use super::{Handle, Registry};

/// Where an entity hangs in the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// Directly under a layer.
    Root {
        /// Lower layers are drawn first.
        layer: u8,
        /// Within a layer, smaller depths are drawn first. A top-down game gives the feet's `y`.
        depth: i32,
    },
    /// Drawn right after its parent, and only if that is a root that is drawn.
    Child(Handle),
}

/// A root's layer, depth and slot, as one number that sorts by them in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u64);

impl Rank {
    fn new(layer: u8, depth: i32, slot: u16) -> Rank {
        Rank(u64::from(layer) << 48 | u64::from(depth.abs_diff(i32::MIN)) << 16 | u64::from(slot))
    }

    fn slot(self) -> u16 {
        self.0 as u16
    }
}

/// The slots of an entity's first child, and of the next child of its parent.
#[derive(Clone, Copy, Debug, Default)]
struct Links {
    child: Option<u16>,
    sibling: Option<u16>,
}

/// The memory in which a frame's entities are put in order.
#[derive(Debug)]
pub struct RenderGraph {
    roots: Vec<Rank>,
    /// By slot.
    links: Vec<Links>,
}

impl RenderGraph {
    /// A graph for a registry of this capacity.
    pub fn new(capacity: u16) -> Self {
        RenderGraph {
            roots: Vec::with_capacity(capacity.into()),
            links: Vec::with_capacity(capacity.into()),
        }
    }

    /// Calls `draw` with each entity that `place` gives a node, and with its parent if it has one.
    pub fn walk<E: Copy>(
        &mut self,
        entities: &Registry<E>,
        place: impl Fn(&E) -> Option<Node>,
        mut draw: impl FnMut(&E, Option<&E>),
    ) {
        let in_slot = |slot| entities.get(entities.handle_at(slot)?);
        self.roots.clear();
        self.links.clear();
        self.links.resize(entities.slots().len(), Links::default());
        // Backwards, because each child goes to the front of its list.
        for slot in entities.slots().rev() {
            match in_slot(slot).and_then(&place) {
                Some(Node::Root { layer, depth }) => self.roots.push(Rank::new(layer, depth, slot)),
                Some(Node::Child(parent)) if entities.get(parent).is_some() => {
                    let first = self.links[usize::from(parent.slot())].child.replace(slot);
                    self.links[usize::from(slot)].sibling = first;
                }
                _ => {}
            }
        }
        // No two ranks are equal, and the stable sort would allocate.
        self.roots.sort_unstable();
        for rank in &self.roots {
            let Some(root) = in_slot(rank.slot()) else {
                continue;
            };
            draw(root, None);
            let first = self.links[usize::from(rank.slot())].child;
            let children = successors(first, |&slot| self.links[usize::from(slot)].sibling);
            for child in children.filter_map(in_slot) {
                draw(child, Some(root));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_come_first_then_depth_and_children_follow_their_parent() {
        let mut entities = Registry::new(8);
        let mut root =
            |name, layer, depth| entities.spawn((name, Node::Root { layer, depth })).unwrap();
        root("sky", 2, -50);
        root("tree", 1, 30);
        let (walker, gone) = (root("walker", 1, 20), root("gone", 1, 0));
        root("rug", 0, 99);
        entities.spawn(("hat", Node::Child(walker)));
        entities.spawn(("bar", Node::Child(walker)));
        entities.spawn(("orphan", Node::Child(gone)));
        entities.remove(gone);
        let mut drawn = vec![];
        RenderGraph::new(8).walk(
            &entities,
            |e| Some(e.1),
            |e, parent| drawn.push((e.0, parent.is_some())),
        );
        let roots = ["rug", "walker", "hat", "bar", "tree", "sky"]
            .map(|name| (name, ["hat", "bar"].contains(&name)));
        assert_eq!(drawn, roots);
    }
}
