//! Tells from two pictures how the camera has moved, the way that a video encoder does.
//!
//! A few short runs of pixels, spread over the new picture, each look for themselves nearby in the
//! old one, and vote. A wrong answer costs only time, because the damage is found afterwards.

use arrayvec::ArrayVec;

use super::raster::{CHUNK, Chunk};
use super::{Canvas, Point, Rect};

/// The longest step that is looked for, in pixels.
const REACH: i32 = 6;
/// The voters stand in a square of this many a side.
const SIDE: i32 = 6;
const VOTERS: usize = (SIDE * SIDE) as usize;
/// With fewer votes, too little has moved for a scroll to pay.
const QUORUM: usize = VOTERS / 4;

/// The step that takes most of `old` to `new`, if there is one.
pub fn estimate(old: &Canvas, new: &Canvas) -> Option<Point> {
    let room = Rect::from(new.size()).inset(REACH);
    let (width, height) = (room.width - CHUNK as i32, room.height);
    if width <= 0 || height <= 0 {
        return None;
    }
    let spread = |number: i32, length: i32| (2 * number + 1) * length / (2 * SIDE);
    let voters: ArrayVec<(Point, &Chunk), VOTERS> = Rect::new(0, 0, SIDE, SIDE)
        .points()
        .map(|it| {
            room.corner()
                .offset(spread(it.x, width), spread(it.y, height))
        })
        .filter_map(|at| Some((at, run_at(new, at)?)))
        .filter(|&(at, run)| run_at(old, at) != Some(run))
        .collect();
    if voters.len() < QUORUM {
        return None;
    }
    let votes = |step: Point| {
        let agrees = |&&(at, run): &&(Point, &Chunk)| run_at(old, at - step) == Some(run);
        voters.iter().filter(agrees).count()
    };
    // Nearest first, since most steps are short, and the first to win a large majority is taken.
    let mut best = (QUORUM - 1, None);
    for distance in 1..=REACH {
        let square = Rect::new(0, 0, 1, 1).inset(-distance);
        for step in square.points() {
            if step.x.abs().max(step.y.abs()) == distance && votes(step) > best.0 {
                best = (votes(step), Some(step));
            }
        }
        if 3 * best.0 > 2 * voters.len() && best.1.is_some() {
            break;
        }
    }
    best.1
}

fn run_at(canvas: &Canvas, at: Point) -> Option<&Chunk> {
    canvas.row(at.y)[at.x as usize..].first_chunk()
}
