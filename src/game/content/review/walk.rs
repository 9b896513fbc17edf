//! Where in an area one can walk to: a flood over the pixels that the game itself calls clear.

use crate::engine::{Cell, Grid, Point, Rect, Size};
use crate::game::overworld::area::Area;
use crate::game::overworld::ground::Ground;

/// A larger area, in pixels, is not walked.
const LARGEST: usize = 2048 * 2048;
/// Strides this long cannot cross a wall, because feet are larger. They may miss a narrow gap.
const LONG_STRIDE: i32 = 5;

/// The numbers of the `zones` that cannot be walked into from any of the `starts`.
pub fn out_of_reach(zones: &[Rect], starts: &[Point], area: &Area, ground: &Ground) -> Vec<usize> {
    // An arrival in a wall is an error already, and nothing would be in reach of it.
    let can_start = |&at: &Point| ground.is_clear(area, at, None);
    if area.pixels().area() > LARGEST || !starts.iter().all(can_start) {
        return Vec::new();
    }
    let mut missed: Vec<usize> = (0..zones.len()).collect();
    for stride in [LONG_STRIDE, 1] {
        if !missed.is_empty() {
            let trodden = flood(starts, stride, area, ground);
            missed.retain(|&number| !touches(&trodden, stride, zones[number]));
        }
    }
    missed
}

/// Each cell of the result stands for the pixel that is `stride` times as far from the corner.
fn flood(starts: &[Point], stride: i32, area: &Area, ground: &Ground) -> Grid<bool> {
    let Size { width, height } = area.pixels();
    let size = Size::new(width / stride + 1, height / stride + 1);
    let mut trodden = Grid::new(size, false);
    let cell_of = |at: &Point| Cell::new(at.x / stride, at.y / stride);
    let mut waiting: Vec<Cell> = starts.iter().map(cell_of).collect();
    while let Some(cell) = waiting.pop() {
        if trodden.get(cell) == Some(false) && ground.is_clear(area, cell.corner(stride), None) {
            trodden[cell] = true;
            let around = Cell::AROUND.iter().map(|&step| cell + step);
            waiting.extend(around.filter(|&next| trodden.get(next) == Some(false)));
        }
    }
    trodden
}

fn touches(trodden: &Grid<bool>, stride: i32, zone: Rect) -> bool {
    let [left, top, right, bottom] = [zone.x, zone.y, zone.right(), zone.bottom()]
        .map(|edge| (edge + stride - 1).div_euclid(stride));
    let cells = Rect::new(left, top, right - left, bottom - top);
    Cell::all_in(cells.intersect(trodden.size().into())).any(|cell| trodden[cell])
}
