//! The order of drawing: layers, their entities, and those entities' children.
//!
//! The graph is so shallow that it needs no pointers. Each node gets a key that spells out its path
//! from the top, and sorting the keys is a walk in preorder.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Path {
    layer: u8,
    depth: i32,
    root: Handle,
    child: Option<Handle>,
}

/// The memory in which a frame's entities are put in order.
#[derive(Debug)]
pub struct RenderGraph {
    paths: Vec<Path>,
}

impl RenderGraph {
    /// A graph for a registry of this capacity.
    pub fn new(capacity: u16) -> Self {
        RenderGraph {
            paths: Vec::with_capacity(capacity.into()),
        }
    }

    /// Calls `draw` with each entity that `place` gives a node, and with its parent if it has one.
    pub fn walk<E: Copy>(
        &mut self,
        entities: &Registry<E>,
        place: impl Fn(&E) -> Option<Node>,
        mut draw: impl FnMut(&E, Option<&E>),
    ) {
        self.paths.clear();
        self.paths
            .extend(entities.iter().filter_map(|(handle, entity)| {
                let (node, root, child) = match place(entity)? {
                    Node::Child(parent) => (place(entities.get(parent)?)?, parent, Some(handle)),
                    node => (node, handle, None),
                };
                let Node::Root { layer, depth } = node else {
                    return None;
                };
                Some(Path {
                    layer,
                    depth,
                    root,
                    child,
                })
            }));
        // No two paths are equal, and the stable sort would allocate.
        self.paths.sort_unstable();
        for path in &self.paths {
            if let Some(entity) = entities.get(path.child.unwrap_or(path.root)) {
                draw(entity, path.child.and(entities.get(path.root)));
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
        entities.spawn(("orphan", Node::Child(gone)));
        entities.remove(gone);
        let mut drawn = vec![];
        RenderGraph::new(8).walk(
            &entities,
            |e| Some(e.1),
            |e, parent| drawn.push((e.0, parent.is_some())),
        );
        let roots = ["rug", "walker", "hat", "tree", "sky"].map(|name| (name, name == "hat"));
        assert_eq!(drawn, roots);
    }
}
