//! Which boxes overlap a box, without looking at them all: a spatial hash.
//!
//! Each box is filed under the square that holds its top left corner, in a linked list kept in one
//! array. A box no larger than a square can only reach into the next ones, so a query looks at the
//! squares that it covers and one more up and left. Larger boxes are few, and are always looked at.

use crate::engine::{Aabb, Cell, Fx, Rect, Vec2};

const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry<T> {
    bounds: Aabb,
    square: Cell,
    value: T,
    next: u32,
}

/// Boxes that carry a `T`, such as an entity's handle. Clear it and fill it again each tick.
#[derive(Debug)]
pub struct Overlaps<T> {
    entries: Vec<Entry<T>>,
    /// The first entry of each list. Their number is a power of two.
    buckets: Vec<u32>,
    large: Vec<(Aabb, T)>,
    capacity: usize,
    /// The side of a square is two to the power of this, in pixels.
    shift: u32,
}

impl<T: Copy> Overlaps<T> {
    /// Room for `capacity` boxes, most of them no more than `usual_size` pixels across.
    pub fn new(capacity: usize, usual_size: u16) -> Self {
        Overlaps {
            entries: Vec::with_capacity(capacity),
            buckets: vec![END; (capacity * 2).next_power_of_two()],
            large: Vec::with_capacity(capacity),
            capacity,
            shift: u32::from(usual_size).next_power_of_two().ilog2(),
        }
    }

    /// Forgets every box.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.large.clear();
        self.buckets.fill(END);
    }

    /// Adds a box. When full, it adds nothing and returns false.
    pub fn insert(&mut self, bounds: Aabb, value: T) -> bool {
        if self.entries.len() + self.large.len() == self.capacity {
            return false;
        }
        let extent = bounds.max - bounds.min;
        if extent.x.max(extent.y) > Fx::px(1 << self.shift) {
            self.large.push((bounds, value));
        } else {
            let square = self.square_at(bounds.min);
            let bucket = self.bucket_of(square);
            let next = std::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32);
            self.entries.push(Entry {
                bounds,
                square,
                value,
                next,
            });
        }
        true
    }

    /// Calls `found` once for every box that overlaps `area`.
    pub fn query(&self, area: Aabb, mut found: impl FnMut(T)) {
        let mut consider = |bounds: Aabb, value| {
            if bounds.overlaps(area) {
                found(value);
            }
        };
        self.large
            .iter()
            .for_each(|&(bounds, value)| consider(bounds, value));
        let (first, last) = (
            self.square_at(area.min).offset(-1, -1),
            self.square_at(area.max),
        );
        let squares = Rect::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1);
        if squares.is_empty() || squares.size().area() > self.entries.len() {
            return self
                .entries
                .iter()
                .for_each(|entry| consider(entry.bounds, entry.value));
        }
        Cell::all_in(squares).for_each(|square| {
            let mut next = self.buckets[self.bucket_of(square)];
            while let Some(entry) = self.entries.get(next as usize) {
                // Squares share buckets. Without this check a box could be found twice.
                if entry.square == square {
                    consider(entry.bounds, entry.value);
                }
                next = entry.next;
            }
        });
    }

    fn square_at(&self, position: Vec2) -> Cell {
        Cell::new(
            position.x.floor() >> self.shift,
            position.y.floor() >> self.shift,
        )
    }

    /// Squares side by side get buckets side by side, which the cache likes.
    fn bucket_of(&self, square: Cell) -> usize {
        Cell::new(0, square.y)
            .scatter()
            .wrapping_add_signed(square.x) as usize
            & (self.buckets.len() - 1)
    }
}
