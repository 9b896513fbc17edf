//! Tiles that choose their picture from their neighbours: walls, paths, water.
//!
//! An artist draws one island of three by three tiles, and one tile with a notch in each corner.
//! Every quarter of a tile depends on only three neighbours, so the 47 shapes that a tile can take
//! are put together from quarters of those two pictures, once, at load.

use super::Sprite;
use crate::engine::{Cell, Size};

/// A bit for each of [`Cell::AROUND`] that is of the same terrain.
type Neighbours = u8;

/// Every picture of one terrain.
#[derive(Clone, Debug)]
pub struct Terrain {
    pictures: Vec<Sprite>,
    /// For each set of neighbours, where its pictures start and how many there are to choose from.
    choices: [(u16, u16); 256],
}

impl Terrain {
    /// Builds the tiles from one or more islands, the tile of `inner` corners, and optional `fills`
    /// for tiles that are wholly surrounded. `None` unless the sizes agree.
    pub fn new(islands: &[&Sprite], inner: &Sprite, fills: &[&Sprite]) -> Option<Terrain> {
        let size = inner.size();
        let fits = islands.iter().all(|island| island.size() == size.times(3))
            && fills.iter().all(|fill| fill.size() == size);
        if islands.is_empty() || islands.len() + fills.len() > 256 || !fits {
            return None;
        }
        let mut terrain = Terrain {
            pictures: Vec::new(),
            choices: [(0, 0); 256],
        };
        let (islands, inner): (Vec<_>, _) = (
            islands.iter().map(|island| island.pixels()).collect(),
            inner.pixels(),
        );
        for neighbours in 0..=Neighbours::MAX {
            let (shape, first) = (shape_of(neighbours), terrain.pictures.len());
            if shape != neighbours {
                terrain.choices[usize::from(neighbours)] = terrain.choices[usize::from(shape)];
                continue;
            }
            if shape == Neighbours::MAX && !fills.is_empty() {
                terrain
                    .pictures
                    .extend(fills.iter().map(|&fill| fill.clone()));
            } else {
                terrain.pictures.extend(
                    islands
                        .iter()
                        .map(|island| assemble(island, &inner, size, shape)),
                );
            }
            terrain.choices[usize::from(shape)] =
                (first as u16, (terrain.pictures.len() - first) as u16);
        }
        terrain.pictures.shrink_to_fit();
        Some(terrain)
    }

    /// The number of the picture for `cell`, given which cells are of the `same` terrain.
    pub fn choose(&self, cell: Cell, same: impl Fn(Cell) -> bool) -> u16 {
        let bits = Cell::AROUND
            .iter()
            .rev()
            .fold(0, |bits, &step| bits << 1 | usize::from(same(cell + step)));
        let (first, count) = self.choices[bits];
        first + (cell.scatter() % u32::from(count)) as u16
    }

    /// The picture that [`Terrain::choose`] numbered.
    #[inline]
    pub fn picture(&self, number: u16) -> Option<&Sprite> {
        self.pictures.get(usize::from(number))
    }
}

/// Whether the neighbours that matter to a quarter are there: beside, above or below, and diagonal.
fn around_quarter(neighbours: Neighbours, right: bool, lower: bool) -> [bool; 3] {
    let (right, lower) = (u8::from(right), u8::from(lower));
    [right, 2 + lower, 4 + right + 2 * lower].map(|bit| neighbours >> bit & 1 == 1)
}

/// Drops the diagonal neighbours that make no difference to the picture.
fn shape_of(neighbours: Neighbours) -> Neighbours {
    (0..4).fold(neighbours, |shape, corner| {
        let [beside, stacked, _] = around_quarter(neighbours, corner % 2 == 1, corner >= 2);
        if beside && stacked {
            shape
        } else {
            shape & !(16 << corner)
        }
    })
}

/// Puts a tile of `size` together from the pixels of an island and of the inner corners.
fn assemble(island: &[u8], inner: &[u8], size: Size, neighbours: Neighbours) -> Sprite {
    let (width, height) = (size.width as usize, size.height as usize);
    let mut pixels = Vec::with_capacity(size.area());
    for y in 0..height {
        for (right, columns) in [(false, 0..width / 2), (true, width / 2..width)] {
            let lower = y >= height / 2;
            let third = |joined: bool, far: bool| if joined { 1 } else { 2 * usize::from(far) };
            let row = match around_quarter(neighbours, right, lower) {
                [true, true, false] => &inner[y * width..],
                [beside, stacked, _] => {
                    let y = third(stacked, lower) * height + y;
                    &island[(3 * y + third(beside, right)) * width..]
                }
            };
            pixels.extend_from_slice(&row[columns]);
        }
    }
    Sprite::from_pixels(size, pixels, false)
}
