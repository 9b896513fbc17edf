//! Every fast drawing path, held to a reference that decides each pixel by itself.

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::engine::{Cell, Grid, Point, Rect, Size, seeded};

const CANVAS: Size = Size::new(53, 37);

/// A pattern with `holes` clear pixels in eight, and some wholly clear rows unless it has none.
fn pattern(seed: i32, holes: u32) -> impl Fn(Point) -> Colour {
    move |at| {
        let noise = Cell::new(at.x + seed, at.y).scatter();
        let clear =
            noise % 8 < holes || holes > 0 && Cell::new(seed, at.y).scatter().is_multiple_of(3);
        Colour(if clear {
            0
        } else {
            (noise / 8 % 255 + 1) as u8
        })
    }
}

fn rects() -> impl Strategy<Value = Rect> {
    (-20..60_i16, -20..40_i16, 0..70_u16, 0..50_u16).prop_map(Rect::from)
}

fn points() -> impl Strategy<Value = Point> {
    (-40..60, -40..45).prop_map(|(x, y)| Point::new(x, y))
}

fn views() -> impl Strategy<Value = (Rect, Point)> {
    prop_oneof![Just((CANVAS.into(), Point::ZERO)), (rects(), points())]
}

/// `expected` gives a pixel's new colour, if it has one, from its place in the view and its old one.
fn check(
    (clip, origin): (Rect, Point),
    draw: impl Fn(&mut View),
    expected: impl Fn(Point, Colour) -> Option<Colour>,
) {
    let (mut canvas, before) = (Canvas::new(CANVAS), pattern(999, 0));
    Rect::from(CANVAS)
        .points()
        .for_each(|at| canvas.screen().pixel(at, before(at)));
    draw(&mut canvas.view(clip, origin));
    for at in Rect::from(CANVAS).points() {
        let drawn = expected(at - origin, before(at)).filter(|_| clip.contains(at));
        assert_eq!(canvas.get(at), drawn.or(Some(before(at))), "at {at:?}");
    }
}

fn ink(colour: Colour) -> Option<Colour> {
    (colour != Colour::CLEAR).then_some(colour)
}

fn halving() -> Remap {
    Remap::new((1..=255).map(|index| (Colour(index), Colour(index / 2 + 1))))
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn sprites_of_any_size_flip_paint_and_clip(
        view in views(),
        area in rects(),
        holes in 0..3_u32,
        flip in any::<(bool, bool)>(),
        paint in 0..3_usize,
    ) {
        let (source, remap) = (pattern(area.x, holes * 3), halving());
        let sprite = Sprite::new(area.size(), &source);
        let paint = [
            Paint::Plain,
            Paint::Solid(Colour(9)),
            Paint::Remapped(&remap),
        ][paint];
        let style = Style {
            flip: Flip {
                x: flip.0,
                y: flip.1,
            },
            paint,
        };
        check(
            view,
            |view| view.styled(&sprite, area.corner(), style),
            |at, _| {
                let x = if flip.0 {
                    area.right() - 1 - at.x
                } else {
                    at.x - area.x
                };
                let y = if flip.1 {
                    area.bottom() - 1 - at.y
                } else {
                    at.y - area.y
                };
                let colour = ink(source(Point::new(x, y))).filter(|_| area.contains(at))?;
                Some(match paint {
                    Paint::Plain => colour,
                    Paint::Solid(solid) => solid,
                    Paint::Remapped(remap) => remap.apply(colour),
                })
            },
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn tile_layers_of_any_tile_size(
        view in views(),
        tile in prop_oneof![Just(16), 1..35],
        size in (0..9_u16, 0..9_u16),
    ) {
        let sprites = [0, 3].map(|holes| Sprite::new(Size::new(tile, tile), pattern(1, holes)));
        let mut layer = Grid::new(size.into(), 0);
        layer
            .cells()
            .for_each(|cell| layer[cell] = cell.scatter() as usize % 3);
        check(
            view,
            |view| view.tiles(&layer, tile, |kind| sprites.get(kind)),
            |at, _| {
                let kind = layer.get(Cell::new(at.x.div_euclid(tile), at.y.div_euclid(tile)))?;
                ink(sprites.get(kind)?.get(Point::new(at.x % tile, at.y % tile)))
            },
        );
    }

    #[test]
    fn rectangles_filled_outlined_and_shaded(view in views(), area in rects()) {
        let (pen, table) = (Colour(5), halving());
        check(
            view,
            |view| view.fill(area, pen),
            |at, _| area.contains(at).then_some(pen),
        );
        check(
            view,
            |view| view.shade(area, &table),
            |at, old| area.contains(at).then(|| table.apply(old)),
        );
        let on_edge = |at| area.contains(at) && !area.inset(1).contains(at);
        check(
            view,
            |view| view.outline(area, pen),
            |at, _| on_edge(at).then_some(pen),
        );
    }

    #[test]
    fn circles_filled_outlined_and_shaded(view in views(), centre in points(), radius in 0..40) {
        let (pen, table) = (Colour(5), halving());
        let inside = |at: Point| {
            (at.x - centre.x).pow(2) + (at.y - centre.y).pow(2) <= radius * radius + radius
        };
        let on_edge = |at: Point| {
            inside(at)
                && Cell::STRAIGHT
                    .iter()
                    .any(|step| !inside(at.offset(step.x, step.y)))
        };
        check(
            view,
            |view| view.disc(centre, radius, pen),
            |at, _| inside(at).then_some(pen),
        );
        check(
            view,
            |view| view.circle(centre, radius, pen),
            |at, _| on_edge(at).then_some(pen),
        );
        check(
            view,
            |view| view.shade_disc(centre, radius, &table),
            |at, old| inside(at).then(|| table.apply(old)),
        );
    }

    #[test]
    fn a_line_joins_its_ends_and_keeps_within_half_a_pixel(from in points(), to in points()) {
        let (mut canvas, origin) = (Canvas::new(Size::new(100, 100)), Point::new(40, 40));
        canvas
            .view(Rect::new(0, 0, 100, 100), origin)
            .line(from, to, Colour(1));
        let inked = Rect::new(-40, -40, 100, 100)
            .points()
            .filter(|&at| canvas.get(at + origin) == Some(Colour(1)));
        let (inked, span): (Vec<_>, _) = (inked.collect(), to - from);
        let steps = span.x.abs().max(span.y.abs());
        prop_assert!(
            inked.contains(&from) && inked.contains(&to) && inked.len() as i32 == steps + 1
        );
        prop_assert!(
            inked
                .iter()
                .all(|at| 2 * ((at.x - from.x) * span.y - (at.y - from.y) * span.x).abs() <= steps)
        );
    }

    #[test]
    fn a_panel_keeps_its_corners_and_repeats_the_rest(
        view in views(),
        area in rects(),
        side in 1..9,
    ) {
        let area = Rect::at(
            area.corner(),
            area.size().times(2).max(Size::new(2 * side, 2 * side)),
        );
        let picture = Sprite::new(Size::new(3 * side, 3 * side), pattern(4, 2));
        let fold = |along: i32, length: i32| match along {
            _ if along < side => along,
            _ if along >= length - side => along - length + 3 * side,
            _ => side + along % side,
        };
        check(
            view,
            |view| view.panel(&Panel::new(&picture), area),
            |at, _| {
                let source = Point::new(
                    fold(at.x - area.x, area.width),
                    fold(at.y - area.y, area.height),
                );
                ink(picture.get(source)).filter(|_| area.contains(at))
            },
        );
    }
}

#[test]
fn a_block_of_terrain_has_the_islands_edges_and_a_cross_has_notches() {
    let island = Sprite::new(Size::new(12, 12), pattern(1, 0));
    let inner = Sprite::new(Size::new(4, 4), pattern(50, 0));
    let terrain = Terrain::new(&[&island], &inner, &[]).unwrap();
    let (block, whole) = (Rect::new(0, 0, 3, 3), Rect::from(island.size()));
    for at in whole.points() {
        let number = terrain.choose(Cell::new(at.x / 4, at.y / 4), |cell| {
            block.contains(cell.corner(1))
        });
        // The outermost half tile is the island's own edge. All else repeats its middle tile.
        let fold = |along: i32| {
            if (2..10).contains(&along) {
                4 + along % 4
            } else {
                along
            }
        };
        let drawn = terrain
            .picture(number)
            .unwrap()
            .get(Point::new(at.x % 4, at.y % 4));
        assert_eq!(drawn, island.get(Point::new(fold(at.x), fold(at.y))));
    }
    let cross = terrain.choose(Cell::new(0, 0), |other| other.x == 0 || other.y == 0);
    assert_eq!(terrain.picture(cross), Some(&inner));
    assert!(Terrain::new(&[&inner], &inner, &[]).is_none());
}

#[test]
fn an_animation_loops_or_stays_on_its_last_frame() {
    let frames = [(1, 2), (2, 3)].map(|(width, ticks)| {
        (
            Arc::new(Sprite::new(Size::new(width, 1), |_| Colour(1))),
            ticks,
        )
    });
    for (once, widths) in [
        (false, [1, 1, 2, 2, 2, 1, 1]),
        (true, [1, 1, 2, 2, 2, 2, 2]),
    ] {
        let animation = Animation::new(frames.clone(), once).unwrap();
        assert_eq!(
            std::array::from_fn(|tick| animation.frame(tick as u32).size().width),
            widths
        );
    }
}

#[test]
fn shade_tables_pick_from_the_palette_and_fades_change_it() {
    let mut palette = Palette::new([20, 100, 200].map(|level| Rgb([level; 3])));
    let darker = palette.shade_table(|colour| colour.mix(Rgb::BLACK, 50));
    assert_eq!(
        [0, 1, 2, 3].map(|index| darker.apply(Colour(index)).0),
        [0, 1, 1, 2]
    );
    palette.fade(Rgb::BLACK, 50);
    assert_eq!(palette.words()[3], 0x646464);
}

fn block_font() -> Font {
    Font::new(
        8,
        "abc é"
            .chars()
            .map(|letter| (letter, Sprite::new(Size::new(4, 8), |_| Colour(1)))),
    )
}

#[test]
fn wrapping_prefers_line_feeds_then_spaces() {
    let lines: Vec<_> = block_font().wrap("aa bb  cc\n\nabcabcab c", 20).collect();
    assert_eq!(lines, ["aa bb", "cc", "", "abcab", "cab c"]);
}

#[test]
fn every_width_and_every_cut_of_awkward_text_wraps_without_loss() {
    let (font, whole) = (block_font(), " é’…Жук兔🙂 aaaaaaaaaaaaaaaaaaaaaaaa\n b");
    for text in (0..=whole.len()).map(|cut| &whole[..whole.floor_char_boundary(cut)]) {
        for width in -1..120 {
            let lines: Vec<_> = font.wrap(text, width).collect();
            assert!(
                lines
                    .iter()
                    .all(|line| font.width(line) <= width || line.chars().count() <= 1)
            );
            assert_eq!(
                lines.concat().replace(' ', ""),
                text.replace([' ', '\n'], "")
            );
        }
    }
    assert_eq!(&*Text::<6>::of("é’…Жук"), "é’");
}

#[test]
fn a_missing_glyph_draws_a_box() {
    let mut canvas = Canvas::new(Size::new(8, 8));
    canvas
        .screen()
        .text(&block_font(), "兔", Point::ZERO, Colour(3));
    assert_eq!(
        canvas.pixels().iter().filter(|&&pixel| pixel == 3).count(),
        14
    );
}
