//! Making a floor: chambers, then tunnels from each to an earlier one, then what lives there.
//!
//! Every chamber is joined as it is dug, so a floor is connected by construction, and making one
//! never fails or has to start again.

use arrayvec::ArrayVec;

use super::floor::{Floor, Thing};
use super::recipe::{Mine, Recipe};
use crate::engine::{Bitmap, Cell, Random, Rect, Size, field_of_view, stable_hash};
use crate::game::content::Content;

/// The spots that are tried for each chamber. The one farthest from all others wins.
const SPOTS_TRIED: usize = 12;
/// The steps of the random walk that digs a cave.
const CAVE_STEPS: usize = 36;
/// How often a chamber gets a second tunnel, in percent. Loops give somewhere to run.
const LOOPS: u8 = 45;
/// No monster starts within this many steps of the player, or in sight within this many cells.
const PEACE: u32 = 7;

impl Floor {
    /// Makes the floor at `depth`, counted from 1. The same seed always gives the same floor.
    pub fn generate(&mut self, seed: u64, depth: u8, content: &Content) {
        let Some((mine, recipe)) = content.floor(depth) else {
            return;
        };
        let mut random = Random::new(stable_hash((seed, depth)));
        let mut digger = Digger {
            open: Bitmap::new(recipe.size),
            inside: Rect::from(recipe.size).inset(1),
            random: &mut random,
        };
        self.start = digger.dig(recipe);
        self.open = digger.open;
        let open = &self.open;
        self.steps
            .flood(open.size(), [self.start], &Cell::STRAIGHT, |cell| {
                open.has(cell)
            });
        self.furnish(mine, depth, recipe, &mut random);
        self.dress(recipe, &content.art);
    }

    fn furnish(&mut self, mine: &Mine, depth: u8, recipe: &Recipe, random: &mut Random) {
        let (size, by_distance) = (self.open.size(), self.steps.reached());
        let things = &mut self.things;
        let farthest = by_distance.last().copied().unwrap_or(self.start);
        let before_it = self.steps.downhill(farthest, &Cell::STRAIGHT);
        let is_last = usize::from(depth) == mine.floors.len();
        let way_on = if is_last { mine.rope } else { mine.stairs };
        things.clear();
        things.extend((depth == 1).then_some((Thing::Prefab(mine.rope), self.start)));
        things.push((Thing::Prefab(way_on), farthest));
        things.extend(recipe.guardian.map(Thing::Prefab).zip(before_it));

        let taken = things.iter().map(|&(_, cell)| cell).chain([self.start]);
        let mut free = self.open & !Bitmap::of(size, taken);
        for _ in 0..recipe.finds.0 {
            let find = random.pick(&recipe.finds.1).map(Thing::Find);
            things.extend(find.zip(take_one(&mut free, random)));
        }
        let near = by_distance
            .iter()
            .copied()
            .take_while(|&cell| self.steps.get(cell) <= Some(PEACE));
        let lairs =
            free & !Bitmap::of(size, near) & !field_of_view(&self.open, self.start, PEACE as i32);
        let faces = self.open.neighbours(&Cell::STRAIGHT) & !self.open;
        for (kinds, mut spots) in [(&recipe.monsters, lairs), (&recipe.veins, faces)] {
            for &(prefab, count) in kinds {
                let cells = (0..count).map_while(|_| take_one(&mut spots, random));
                things.extend(cells.map(|cell| (Thing::Prefab(prefab), cell)));
            }
        }
    }
}

/// Takes a cell out of a set at random.
pub(super) fn take_one(cells: &mut Bitmap, random: &mut Random) -> Option<Cell> {
    let place = random.range(0..=cells.count() as i32 - 1);
    let cell = cells.cells().nth(place as usize)?;
    cells.set(cell, false);
    Some(cell)
}

struct Digger<'a> {
    open: Bitmap,
    /// All but the outermost cells, which stay rock.
    inside: Rect,
    random: &'a mut Random,
}

impl Digger<'_> {
    /// Returns the middle of the first chamber.
    fn dig(&mut self, recipe: &Recipe) -> Cell {
        let mut centres = ArrayVec::<Cell, { 2 * u8::MAX as usize }>::new();
        for number in 0..usize::from(recipe.rooms) + usize::from(recipe.caves) {
            let centre = self.lonely_spot(&centres);
            if number < recipe.rooms.into() {
                self.room(centre);
            } else {
                self.cave(centre);
            }
            let mut earlier = centres.clone();
            earlier.sort_unstable_by_key(|other| (other.distance(centre), other.x, other.y));
            let tunnels = 1 + usize::from(self.random.chance(LOOPS));
            for &other in earlier.iter().take(tunnels) {
                self.tunnel(centre, other);
            }
            centres.push(centre);
        }
        centres.first().copied().unwrap_or_default()
    }

    fn lonely_spot(&mut self, others: &[Cell]) -> Cell {
        let area = self.inside.inset(2);
        let spots: [Cell; SPOTS_TRIED] = std::array::from_fn(|_| {
            let x = self.random.range(area.x..=area.right() - 1);
            Cell::new(x, self.random.range(area.y..=area.bottom() - 1))
        });
        let room_around = |spot: &Cell| others.iter().map(|other| other.distance(*spot)).min();
        spots
            .into_iter()
            .max_by_key(room_around)
            .unwrap_or_default()
    }

    fn carve(&mut self, area: Rect) {
        for cell in Cell::all_in(area.intersect(self.inside)) {
            self.open.set(cell, true);
        }
    }

    fn room(&mut self, centre: Cell) {
        let size = Size::new(self.random.range(4..=8), self.random.range(3..=6));
        self.carve(Rect::around(centre.corner(1), size));
    }

    /// A drunkard's walk, with a pick two cells wide.
    fn cave(&mut self, mut at: Cell) {
        for _ in 0..CAVE_STEPS {
            self.carve(Rect::new(at.x, at.y, 2, 2));
            let next = at + self.random.pick(&Cell::STRAIGHT).unwrap_or_default();
            if self.inside.contains(next.corner(1)) {
                at = next;
            }
        }
    }

    /// Two straight legs, with the bend on either side.
    fn tunnel(&mut self, mut from: Cell, mut to: Cell) {
        if self.random.chance(50) {
            std::mem::swap(&mut from, &mut to);
        }
        self.carve(Rect::new(
            from.x.min(to.x),
            from.y,
            (from.x - to.x).abs() + 1,
            1,
        ));
        self.carve(Rect::new(
            to.x,
            from.y.min(to.y),
            1,
            (from.y - to.y).abs() + 1,
        ));
    }
}
