//! Distance maps: a breadth-first flood that counts the steps from every cell to the nearest source.
//!
//! One flood serves any number of walkers: each just steps downhill.

use super::{Cell, Grid, Size};

const UNREACHED: u32 = u32::MAX;

/// The result of the last flood, and the memory for the next.
#[derive(Clone, Debug)]
pub struct DistanceMap {
    distances: Grid<u32>,
    /// The flood's queue. Nothing is taken off it, so it ends as the list of cells reached.
    reached: Vec<Cell>,
}

impl DistanceMap {
    /// A map for grids of up to this size.
    pub fn new(largest: Size) -> Self {
        DistanceMap {
            distances: Grid::new(largest, UNREACHED),
            reached: Vec::with_capacity(largest.area()),
        }
    }

    /// Floods a grid of `size` from `sources`, taking any of `steps` into cells that are `open`.
    pub fn flood(
        &mut self,
        size: Size,
        sources: impl IntoIterator<Item = Cell>,
        steps: &[Cell],
        open: impl Fn(Cell) -> bool,
    ) {
        self.distances.reset(size, UNREACHED);
        self.reached.clear();
        for source in sources {
            self.reach(source, 0, |_| true);
        }
        let mut next = 0;
        while let Some(&cell) = self.reached.get(next) {
            let distance = self.distances[cell] + 1;
            for &step in steps {
                self.reach(cell + step, distance, &open);
            }
            next += 1;
        }
    }

    fn reach(&mut self, cell: Cell, distance: u32, open: impl Fn(Cell) -> bool) {
        if self.distances.get(cell) == Some(UNREACHED) && open(cell) {
            self.distances[cell] = distance;
            self.reached.push(cell);
        }
    }

    /// Steps to the nearest source, if there is a way.
    pub fn get(&self, cell: Cell) -> Option<u32> {
        self.distances
            .get(cell)
            .filter(|&distance| distance != UNREACHED)
    }

    /// The cells that the flood reached, nearest first.
    pub fn reached(&self) -> &[Cell] {
        &self.reached
    }

    /// The first neighbour, by one of `steps`, that is nearer to a source than `cell` is.
    pub fn downhill(&self, cell: Cell, steps: &[Cell]) -> Option<Cell> {
        let here = self.get(cell)?;
        let mut neighbours = steps.iter().map(|&step| cell + step);
        neighbours.find(|&next| self.get(next).is_some_and(|there| there < here))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_goes_round_walls_and_leads_back() {
        let rows = ["..#.#", ".##.#", "...#."];
        let open = |cell: Cell| rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.';
        let mut map = DistanceMap::new(Size::new(5, 3));
        map.flood(Size::new(5, 3), [Cell::new(1, 0)], &Cell::STRAIGHT, open);
        assert_eq!(map.get(Cell::new(2, 2)), Some(5));
        assert_eq!(map.get(Cell::new(3, 1)), None);
        let way = std::iter::successors(Some(Cell::new(2, 2)), |&at| {
            map.downhill(at, &Cell::STRAIGHT)
        });
        assert_eq!(way.count(), 6);
        map.flood(Size::new(5, 3), [Cell::new(1, 0)], &Cell::AROUND, open);
        assert_eq!(map.get(Cell::new(4, 2)), Some(5));
    }
}
