//! The drawing and upscaling workloads. The peers get their best case: their own 32-bit pixels,
//! sprites flipped and glyphs coloured beforehand, and only the tiles that can be seen.

use std::hint::black_box;

use blit::{Blit, BlitBuffer, BlitOptions};
use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{PixelType, ResizeAlg, ResizeOptions, Resizer};
use seckel::engine::{
    Canvas, Cell, Colour, Fit, Flip, Font, Grid, Palette, Point, Random, Rect, Rgb, Size, Sprite,
    upscale,
};

use crate::{Times, race};

const CANVAS: Size = Size::new(400, 300);
const TILE: i32 = 16;
const KINDS: usize = 64;
const INK: Colour = Colour(7);
const OPAQUE: u32 = 0xFF00_0000;

/// One picture as each side holds it.
struct Picture {
    ours: Sprite,
    /// As it is, and mirrored.
    peer: [BlitBuffer; 2],
}

struct Workload {
    palette: Palette,
    /// Opaque tiles, then masked pictures, then glyphs: `KINDS` of each.
    pictures: Vec<Picture>,
    layers: Vec<Grid<Option<u8>>>,
    /// The picture, its place, and whether it is mirrored.
    sprites: Vec<(usize, Point, bool)>,
    font: Font,
    lines: Vec<(String, Point)>,
}

impl Workload {
    fn sprites(count: usize) -> Workload {
        let mut random = Random::new(1);
        let palette =
            Palette::new((0..64).map(|level| Rgb::new(level * 4, 255 - level, level * 3)));
        let pictures: Vec<_> = (0..3 * KINDS)
            .map(|number| picture(number, &palette))
            .collect();
        let glyphs = ('0'..).zip(pictures[2 * KINDS..].iter().map(|glyph| glyph.ours.clone()));
        let sprites = (0..count).map(|number| {
            let at = Point::new(random.range(-8..=391), random.range(-8..=291));
            (KINDS + random.range(0..=63) as usize, at, number % 2 == 0)
        });
        Workload {
            font: Font::new(8, glyphs),
            sprites: sprites.collect(),
            palette,
            pictures,
            layers: vec![],
            lines: vec![],
        }
    }

    fn scene() -> Workload {
        let mut random = Random::new(2);
        let layers = [(0, 100), (KINDS as i32, 30)].map(|(first, percent)| {
            let mut layer = Grid::new(Size::new(64, 19), None);
            for cell in layer.cells() {
                layer[cell] = random
                    .chance(percent)
                    .then(|| random.range(first..=first + 63) as u8);
            }
            layer
        });
        let lines = (0..5).map(|line| {
            (
                ('0'..).skip(line * 5).take(40).collect(),
                Point::new(41, 230 + line as i32 * 10),
            )
        });
        Workload {
            layers: layers.into(),
            lines: lines.collect(),
            ..Workload::sprites(200)
        }
    }

    fn draw_ours(&self, canvas: &mut Canvas, frame: u32) {
        let mut world = canvas.view(CANVAS.into(), Point::new(-scroll(frame), 0));
        for layer in &self.layers {
            world.tiles(layer, TILE, |kind| {
                Some(&self.pictures[usize::from(kind?)].ours)
            });
        }
        let mut screen = canvas.screen();
        for &(kind, at, mirrored) in &self.sprites {
            screen.styled(
                &self.pictures[kind].ours,
                at,
                Flip {
                    x: mirrored,
                    y: false,
                },
            );
        }
        for (line, at) in &self.lines {
            screen.text(&self.font, line, *at, INK);
        }
        black_box(canvas);
    }

    fn draw_peer(&self, pixels: &mut [u32], frame: u32) {
        let size = blit::geom::Size::new(CANVAS.width, CANVAS.height);
        let mut draw = |kind: usize, at: Point, mirrored: bool| {
            self.pictures[kind].peer[usize::from(mirrored)].blit(
                pixels,
                size,
                &BlitOptions::new_position(at.x, at.y),
            );
        };
        let scroll = scroll(frame);
        for layer in &self.layers {
            for y in 0..layer.size().height {
                for x in scroll / TILE..=(scroll + CANVAS.width - 1) / TILE {
                    if let Some(kind) = layer[Cell::new(x, y)] {
                        draw(kind.into(), Point::new(x * TILE - scroll, y * TILE), false);
                    }
                }
            }
        }
        self.sprites
            .iter()
            .for_each(|&(kind, at, mirrored)| draw(kind, at, mirrored));
        for (line, at) in &self.lines {
            for (letter, column) in line.bytes().zip(0..) {
                draw(
                    2 * KINDS + usize::from(letter - b'0'),
                    at.offset(column * 8, 0),
                    false,
                );
            }
        }
        black_box(pixels);
    }

    /// A canvas for each side, after checking that they draw the same frames.
    fn checked(&self) -> (Canvas, Vec<u32>) {
        let (mut canvas, mut pixels) = (Canvas::new(CANVAS), vec![0; CANVAS.area()]);
        canvas.palette = self.palette.clone();
        let words = self.palette.words();
        for frame in (0..600).step_by(37) {
            self.draw_ours(&mut canvas, frame);
            self.draw_peer(&mut pixels, frame);
            assert_same(
                canvas
                    .pixels()
                    .iter()
                    .map(|&index| words[usize::from(index)]),
                &pixels,
            );
        }
        (canvas, pixels)
    }

    fn race(&self) -> Times {
        let (mut canvas, mut pixels) = self.checked();
        race(
            |frame| self.draw_ours(&mut canvas, frame),
            |frame| self.draw_peer(&mut pixels, frame),
        )
    }
}

fn scroll(frame: u32) -> i32 {
    (frame % 600) as i32
}

/// Masked pictures are discs that cover about 60% of their square.
fn picture(number: usize, palette: &Palette) -> Picture {
    let (masked, glyph) = (number >= KINDS, number >= 2 * KINDS);
    let side = if glyph { 8 } else { TILE };
    let ours = Sprite::new(Size::new(side, side), |Point { x, y }| {
        let inside = 100 * ((x - side / 2).pow(2) + (y - side / 2).pow(2)) < 19 * side * side;
        match Cell::new(x + number as i32 * 16, y).scatter() % 64 {
            _ if masked && !inside => Colour::CLEAR,
            _ if glyph => INK,
            noise => Colour(noise as u8 + 1),
        }
    });
    let words = palette.words();
    let peer = [false, true].map(|mirrored| {
        let pixels = Rect::from(ours.size()).points().map(|at| {
            match ours.get(Point::new(
                if mirrored { side - 1 - at.x } else { at.x },
                at.y,
            )) {
                Colour::CLEAR => 0,
                Colour(index) => OPAQUE | words[usize::from(index)],
            }
        });
        BlitBuffer::from_iter(pixels, side, 127)
    });
    Picture { ours, peer }
}

fn assert_same(ours: impl Iterator<Item = u32>, peer: &[u32]) {
    assert!(
        ours.eq(peer.iter().map(|pixel| pixel & !OPAQUE)),
        "the pictures differ"
    );
}

/// Races a whole-canvas upscale, after `workload` has drawn each frame if `redraw`.
fn race_upscale(scale: i32, redraw: bool) -> Times {
    let workload = Workload::scene();
    let (mut canvas, mut pixels) = workload.checked();
    let window = CANVAS.times(scale);
    let (mut our_window, mut peer_window) = (vec![0; window.area()], vec![0_u32; window.area()]);
    let (mut resizer, nearest) = (
        Resizer::new(),
        ResizeOptions::new().resize_alg(ResizeAlg::Nearest),
    );
    let mut ours = |frame, window_pixels: &mut [u32]| {
        if redraw {
            workload.draw_ours(&mut canvas, frame);
        }
        upscale(
            &canvas,
            CANVAS.into(),
            Fit::new(CANVAS, window),
            black_box(window_pixels),
        );
    };
    let mut peer = |frame, window_pixels: &mut [u32]| {
        if redraw {
            workload.draw_peer(&mut pixels, frame);
        }
        let (from, to) = (
            bytemuck::cast_slice(&pixels),
            bytemuck::cast_slice_mut(black_box(window_pixels)),
        );
        let from = ImageRef::new(
            CANVAS.width as u32,
            CANVAS.height as u32,
            from,
            PixelType::U8x4,
        )
        .unwrap();
        let mut to = Image::from_slice_u8(
            window.width as u32,
            window.height as u32,
            to,
            PixelType::U8x4,
        )
        .unwrap();
        resizer.resize(&from, &mut to, &nearest).unwrap();
    };
    ours(5, &mut our_window);
    peer(5, &mut peer_window);
    assert_same(our_window.iter().copied(), &peer_window);
    race(
        |frame| ours(frame, &mut our_window),
        |frame| peer(frame, &mut peer_window),
    )
}

/// A scrolling opaque layer, a 30% masked layer, 200 sprites and 200 glyphs.
pub fn scene() -> Times {
    Workload::scene().race()
}

/// 10,000 masked sprites.
pub fn sprites() -> Times {
    Workload::sprites(10_000).race()
}

/// The whole canvas to 32-bit pixels, `scale` times as large.
pub fn upscale_only(scale: i32) -> Times {
    race_upscale(scale, false)
}

/// `scene`, then an upscale by two.
pub fn frame() -> Times {
    race_upscale(2, true)
}
