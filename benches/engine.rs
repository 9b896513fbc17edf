//! A benchmark on every hot loop. A small edit can move the time of one by a third.

use divan::{Bencher, black_box};
use seckel::engine::*;

const CANVAS: Size = Size::new(400, 300);

fn main() {
    divan::main();
}

fn disc(side: i32) -> Sprite {
    Sprite::new(Size::new(side, side), |at| {
        let inside = (2 * at.x + 1 - side).pow(2) + (2 * at.y + 1 - side).pow(2) < side * side;
        Colour(if inside { at.x as u8 + 1 } else { 0 })
    })
}

fn scattered(count: usize, within: Size) -> Vec<Point> {
    let mut random = Random::new(1);
    (0..count)
        .map(|_| {
            Point::new(
                random.range(0..=within.width),
                random.range(0..=within.height),
            )
        })
        .collect()
}

fn drawing(bencher: Bencher, mut draw: impl FnMut(&mut View)) {
    let mut canvas = Canvas::new(CANVAS);
    bencher
        .bench_local(|| draw(&mut black_box(&mut canvas).view(CANVAS.into(), Point::new(-5, -5))));
}

#[divan::bench(args = [7, 16, 23, 64])]
fn sprites_1000(bencher: Bencher, side: i32) {
    let (sprite, places) = (disc(side), scattered(1000, CANVAS));
    drawing(bencher, |view| {
        places.iter().for_each(|&at| view.sprite(&sprite, at))
    });
}

#[divan::bench]
fn recoloured_sprites_1000(bencher: Bencher) {
    let (sprite, places, remap) = (disc(16), scattered(1000, CANVAS), Remap::new([]));
    drawing(bencher, |view| {
        places
            .iter()
            .for_each(|&at| view.styled(&sprite, at, Paint::Remapped(&remap)))
    });
}

#[divan::bench(args = [32, 1024])]
fn opaque_layer(bencher: Bencher, map_side: i32) {
    let tile = Sprite::new(Size::new(16, 16), |_| Colour(1));
    let layer = Grid::new(Size::new(map_side, map_side), true);
    drawing(bencher, |view| {
        view.tiles(&layer, 16, |filled| filled.then_some(&tile))
    });
}

#[divan::bench]
fn page_of_text(bencher: Bencher) {
    let font = Font::new(10, (' '..='z').map(|letter| (letter, disc(6))));
    let text = "a pear wants an orchard of its own ".repeat(60);
    drawing(bencher, |view| {
        _ = view.paragraph(&font, &text, CANVAS.into(), Colour(1))
    });
}

#[divan::bench]
fn shade_whole_canvas(bencher: Bencher) {
    let table = Remap::new([]);
    drawing(bencher, |view| view.shade(view.visible(), &table));
}

#[divan::bench(args = [1, 2, 3, 4, 7])]
fn upscale_by(bencher: Bencher, scale: i32) {
    let (canvas, window) = (Canvas::new(CANVAS), CANVAS.times(scale));
    let mut pixels = vec![0; window.area()];
    bencher.bench_local(|| {
        upscale(
            &canvas,
            CANVAS.into(),
            Fit::new(CANVAS, window),
            black_box(&mut pixels),
        )
    });
}

#[divan::bench(args = [0, 16, 400])]
fn refresh_after_a_change_of_side(bencher: Bencher, side: i32) {
    let (mut canvas, mut screen, window) =
        (Canvas::new(CANVAS), Screen::new(CANVAS), CANVAS.times(2));
    let (mut pixels, mut colour) = (vec![0; window.area()], 0);
    bencher.bench_local(|| {
        colour ^= 1;
        canvas.screen().fill(
            Rect::around(Point::new(200, 150), Size::new(side, side)),
            Colour(colour),
        );
        screen.refresh(&canvas, window, &mut pixels).len()
    });
}

/// A picture that slides by a pixel each frame.
#[divan::bench]
fn refresh_while_scrolling(bencher: Bencher) {
    let (mut canvas, mut screen, window) =
        (Canvas::new(CANVAS), Screen::new(CANVAS), CANVAS.times(2));
    let noise = Sprite::new(CANVAS.times(2), |at| {
        Colour(Cell::new(at.x, at.y).scatter() as u8 | 1)
    });
    let (mut pixels, mut x) = (vec![0; window.area()], 0);
    bencher.bench_local(|| {
        x = (x + 1) % CANVAS.width;
        canvas.screen().sprite(&noise, Point::new(-x, 0));
        screen.scroll(&canvas, window);
        screen.refresh(&canvas, window, &mut pixels).len()
    });
}

/// A change of palette is a change of every pixel.
#[divan::bench]
fn frame_of_a_fade(bencher: Bencher) {
    let (mut canvas, mut screen, window) =
        (Canvas::new(CANVAS), Screen::new(CANVAS), CANVAS.times(2));
    let palette = Palette::new((0..255).map(|level| Rgb::new(level, 255, !level)));
    let (mut pixels, mut percent) = (vec![0; window.area()], 0);
    bencher.bench_local(|| {
        percent = (percent + 7) % 100;
        canvas.palette.clone_from(&palette);
        canvas.palette.fade(Rgb::BLACK, percent);
        screen.refresh(&canvas, window, &mut pixels).len()
    });
}

#[divan::bench(args = [2, 160])]
fn sweeps_1000(bencher: Bencher, speed: i32) {
    let mut map = TileMap::new(Size::new(256, 256), 16);
    for cell in map.grid().cells().filter(|cell| cell.scatter() % 6 == 0) {
        map.set(cell, Tile::SOLID);
    }
    let places = scattered(1000, Size::new(4000, 4000));
    bencher.bench_local(|| {
        for &at in &places {
            black_box(map.sweep(
                Aabb::standing(at.into(), Size::new(12, 14)),
                Vec2::px(speed, speed),
                OneWay::Land,
            ));
        }
    });
}

/// Every box against every other, at the same crowding.
#[divan::bench(args = [100, 1000, 10_000])]
fn all_overlaps_among(bencher: Bencher, count: usize) {
    let side = count.isqrt() as i32 * 32;
    let places = scattered(count, Size::new(side, side));
    let bounds = |at: Point| Aabb::standing(at.into(), Size::new(12, 14));
    let mut overlaps = Overlaps::new(count, 16);
    bencher.bench_local(|| {
        overlaps.clear();
        places
            .iter()
            .for_each(|&at| _ = overlaps.insert(bounds(at), ()));
        let mut pairs = 0;
        places
            .iter()
            .for_each(|&at| overlaps.query(bounds(at), |()| pairs += 1));
        pairs
    });
}
