//! One floor of the mine: its rock, and what stands on it at the start. It follows from a seed.

use super::recipe::Recipe;
use crate::assets::{Art, Id};
use crate::engine::{Bitmap, Cell, DistanceMap, Grid, Size};
use crate::game::TILE;
use crate::game::components::{Layer, Look, Picture};
use crate::game::content::{Content, Item};
use crate::game::entity::Entity;

/// One cell in this many has litter.
const LITTER_RARITY: u32 = 17;

pub struct Floor {
    /// The cells that are not rock.
    pub open: Bitmap,
    pub start: Cell,
    pub things: Vec<(Thing, Cell)>,
    pub dressing: Grid<Dressing>,
    /// Scratch, for the generator and then for path finding.
    pub steps: DistanceMap,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Prefab(Id<Entity>),
    Find(Id<Item>),
}

/// The pictures of one cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dressing {
    /// Of the ground if the cell is open, and otherwise of the wall.
    pub terrain: u16,
    pub litter: Option<Picture>,
}

impl Thing {
    pub fn entity(self, content: &Content) -> Entity {
        match self {
            Thing::Prefab(prefab) => content.prefabs[prefab],
            Thing::Find(item) => Entity {
                look: Some(Look::new(content.items[item].icon, Layer::Ground)),
                loot: Some(item),
                ..Entity::default()
            },
        }
    }
}

impl Floor {
    /// The memory for any floor of this world.
    pub fn new(content: &Content) -> Floor {
        let recipes = content.mine.iter().flat_map(|mine| &mine.floors);
        let largest = recipes
            .map(|recipe| recipe.size)
            .fold(Size::default(), Size::max);
        Floor {
            open: Bitmap::default(),
            start: Cell::default(),
            things: Vec::with_capacity(content.mine.as_ref().map_or(0, |mine| mine.fullest())),
            dressing: Grid::new(largest, Dressing::default()),
            steps: DistanceMap::new(largest),
        }
    }

    pub fn pixels(&self) -> Size {
        self.open.size().times(TILE)
    }

    pub(super) fn dress(&mut self, recipe: &Recipe, art: &Art) {
        self.dressing.reset(self.open.size(), Dressing::default());
        for cell in self.dressing.cells() {
            let is_open = self.open.has(cell);
            let terrain = &art.terrains[if is_open { recipe.ground } else { recipe.wall }];
            // The terrain picks by this cell's own scatter, so litter takes another's.
            let chance = cell.offset(self.start.x, 99).scatter();
            let litter = (is_open && chance.is_multiple_of(LITTER_RARITY)).then(|| {
                recipe
                    .litter
                    .get((chance / LITTER_RARITY) as usize % recipe.litter.len().max(1))
            });
            self.dressing[cell] = Dressing {
                terrain: terrain.choose(cell, |other| self.open.has(other) == is_open),
                litter: litter.flatten().copied(),
            };
        }
    }

    /// Checks the floor by other means than made it. The error is what is wrong with it.
    pub fn audit(&self, recipe: &Recipe, content: &Content) -> Result<(), &'static str> {
        let size = self.open.size();
        let (mut reached, mut before) = (Bitmap::of(size, [self.start]), Bitmap::new(size));
        while reached != before {
            before = reached;
            reached = (reached | reached.neighbours(&Cell::STRAIGHT)) & self.open;
        }
        if reached != self.open {
            return Err("it is not all connected");
        }
        let faces = reached.neighbours(&Cell::STRAIGHT) & !reached;
        let (mut taken, mut ways_on, mut others) = (Bitmap::new(size), 0, 0);
        for &(thing, cell) in &self.things {
            let entity = thing.entity(content);
            if taken.has(cell) {
                return Err("two things share a cell");
            } else if !if entity.is_vein() { faces } else { reached }.has(cell) {
                return Err("something is out of reach");
            }
            taken.set(cell, true);
            ways_on += usize::from(entity.stairs.is_some() && cell != self.start);
            others += usize::from(entity.stairs.is_none());
        }
        match (ways_on, others) {
            (0, _) => Err("it has no stairs"),
            (_, others) if others < recipe.things() => Err("its things do not all fit"),
            _ => Ok(()),
        }
    }
}
