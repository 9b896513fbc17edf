//! Flattens everything that a map shows into one layer of cells.
//!
//! Tiled puts pictures of any size anywhere, and blends them. An area has whole cells with no
//! blending. So each cell is painted here with whatever lies over it. Cells with the same pile of
//! stamps are painted once, which makes the work follow the map's variety and not its size.

use std::collections::HashMap;

use super::gcd;
use super::stamps::Stamp;
use crate::assets::Rgba;
use crate::cli::import::atlas::{Atlas, CLEAR, Painting};
use crate::cli::import::draft::{Draft, Notes};
use crate::engine::{Cell, Grid, Point, Rect, Size};

/// How often a stamp may touch a cell, and how many different piles that may make.
const MAX_TOUCHES: usize = 32 << 20;
const MAX_PILES: usize = 1 << 20;
const MAX_BLENDED_PIXELS: usize = 1 << 28;
/// The most steps before a cell's animations all begin again, and the most of all cells together.
const MAX_STEPS: u32 = 1200;
const MAX_ALL_STEPS: usize = 1 << 20;

const TOO_MUCH: &str = "the map has too many pictures over each other: cut it into several";

/// A stamp on top of another pile, or of none.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pile {
    under: Option<usize>,
    stamp: usize,
    /// The stamp's top left, from the cell's.
    corner: Point,
}

pub struct Collage<'a> {
    stamps: &'a [Stamp],
    tile: i32,
    background: Rgba,
    tops: Grid<Option<usize>>,
    piles: Vec<Pile>,
    numbers: HashMap<Pile, usize>,
    touches: usize,
    blended: usize,
    steps: usize,
}

impl<'a> Collage<'a> {
    pub fn new(stamps: &'a [Stamp], draft: &Draft, background: Rgba) -> Collage<'a> {
        Collage {
            stamps,
            tile: draft.tiles.tile_size(),
            background,
            tops: Grid::new(draft.tiles.size(), None),
            piles: Vec::new(),
            numbers: HashMap::new(),
            touches: 0,
            blended: 0,
            steps: 0,
        }
    }

    /// Lays a stamp over all so far, with its top left at `corner`.
    pub fn press(&mut self, stamp: usize, corner: Point) -> Result<(), String> {
        let whole = Rect::at(corner, self.stamps[stamp].bounds.size());
        let seen = whole.intersect(self.tops.size().times(self.tile).into());
        let cells = super::cells_under(seen, self.tile);
        self.touches += cells.size().area().max(1);
        if self.touches > MAX_TOUCHES || self.piles.len() > MAX_PILES {
            return Err(TOO_MUCH.to_owned());
        }
        for cell in Cell::all_in(cells) {
            let pile = Pile {
                under: self.tops[cell],
                stamp,
                corner: corner - cell.corner(self.tile),
            };
            self.tops[cell] = Some(*self.numbers.entry(pile).or_insert_with(|| {
                self.piles.push(pile);
                self.piles.len() - 1
            }));
        }
        Ok(())
    }

    /// The cell with something on it that is nearest to the middle of all such cells.
    pub fn middle(&self) -> Option<Point> {
        let covered = || self.tops.cells().filter(|&cell| self.tops[cell].is_some());
        let count = covered().count().max(1) as i32;
        let (x, y) = covered().fold((0, 0), |(x, y), cell| (x + cell.x, y + cell.y));
        let cell = covered().min_by_key(|cell| cell.distance(Cell::new(x / count, y / count)))?;
        Some(cell.corner(self.tile).offset(self.tile / 2, self.tile / 2))
    }

    pub fn paint(mut self, draft: &mut Draft, notes: &mut Notes) -> Result<(), String> {
        let mut painted = HashMap::new();
        for cell in self.tops.cells() {
            let top = self.tops[cell];
            draft.cells[cell] = match painted.get(&top) {
                Some(&painting) => painting,
                None => {
                    let painting = self.painting(top, &mut draft.atlas, notes)?;
                    painted.insert(top, painting);
                    painting
                }
            };
        }
        Ok(())
    }

    fn painting(
        &mut self,
        top: Option<usize>,
        atlas: &mut Atlas,
        notes: &mut Notes,
    ) -> Result<Option<Painting>, String> {
        let downward = std::iter::successors(top, |&pile| self.piles[pile].under);
        let mut piles: Vec<Pile> = downward.map(|pile| self.piles[pile]).collect();
        piles.reverse();
        let (steps, ticks) = self.rhythm(&piles).unwrap_or_else(|| {
            notes.add(format!(
                "some animated tiles stand still, since they take over {MAX_STEPS} steps to repeat"
            ));
            (1, 1)
        });
        if steps == 1 {
            return atlas.still(&self.blend(&piles, 0, notes)?);
        }
        self.steps += steps as usize;
        if self.steps > MAX_ALL_STEPS || atlas.animations.len() == usize::from(u16::MAX / 4) {
            return Err("the map has too many different animated cells".to_owned());
        }
        let mut frames = Vec::new();
        for step in 0..steps {
            frames.push(atlas.frame(&self.blend(&piles, step * ticks, notes)?)?);
        }
        atlas.animations.push((frames, ticks as u16));
        Ok(Some(Painting::Moving(atlas.animations.len() - 1)))
    }

    /// The equal steps in which a pile's animations can be played together, and the ticks of each.
    fn rhythm(&self, piles: &[Pile]) -> Option<(u32, u32)> {
        let (mut period, mut ticks) = (1_u32, 0);
        for pile in piles {
            let frames = &self.stamps[pile.stamp].frames;
            if frames.len() > MAX_STEPS as usize {
                return None;
            } else if frames.len() > 1 {
                let length = frames.iter().map(|frame| frame.1).sum();
                period = (period / gcd(period, length)).checked_mul(length)?;
                ticks = frames
                    .iter()
                    .fold(ticks, |ticks, frame| gcd(ticks, frame.1));
            }
        }
        let ticks = ticks.max(1);
        Some((period / ticks, ticks)).filter(|&(steps, _)| steps <= MAX_STEPS)
    }

    fn blend(&mut self, piles: &[Pile], tick: u32, notes: &mut Notes) -> Result<Vec<Rgba>, String> {
        let square = Rect::from(Size::new(self.tile, self.tile));
        let mut pixels = vec![self.background; square.size().area()];
        for pile in piles {
            let frames = &self.stamps[pile.stamp].frames;
            self.blended += pixels.len() + frames.len();
            if self.blended > MAX_BLENDED_PIXELS {
                return Err(TOO_MUCH.to_owned());
            }
            let length: u64 = frames.iter().map(|frame| u64::from(frame.1)).sum();
            let (mut frame, mut left) = (0, (u64::from(tick) % length) as u32);
            while left >= frames[frame].1 {
                left -= frames[frame].1;
                frame += 1;
            }
            for (pixel, at) in pixels.iter_mut().zip(square.points()) {
                *pixel = over(frames[frame].0.get(at - pile.corner), *pixel);
            }
        }
        if pixels.iter().any(|pixel| !matches!(pixel[3], 0 | 255)) {
            let note = "partly clear pixels with nothing under them became solid or clear";
            notes.add(note.to_owned());
        }
        let cut = |[r, g, b, alpha]: Rgba| if alpha < 128 { CLEAR } else { [r, g, b, 255] };
        Ok(pixels.into_iter().map(cut).collect())
    }
}

/// Porter and Duff's "over", on colours that are not premultiplied.
fn over(top: Rgba, bottom: Rgba) -> Rgba {
    let (above, below) = match (u32::from(top[3]), u32::from(bottom[3])) {
        (0, _) => return bottom,
        (255, _) => return top,
        (above, below) => (above * 255, below * (255 - above)),
    };
    let all = above + below;
    let mix = |c: usize| (u32::from(top[c]) * above + u32::from(bottom[c]) * below + all / 2) / all;
    [mix(0), mix(1), mix(2), (all + 127) / 255].map(|channel| channel as u8)
}
