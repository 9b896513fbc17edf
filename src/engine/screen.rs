//! Keeps a window's pixels equal to the canvas while touching as few as it can.
//!
//! Sending pixels to a window costs several times more than drawing them. So games draw everything
//! every frame, and this compares the canvas with the last one, in small blocks, to find the damage.
//! When the camera moves every block differs, but a window can slide the pixels that it has, and
//! then only the new edge and the things that walk are damage.

use super::raster::CHUNK;
use super::upscale::upscale_all;
use super::{Canvas, Fit, Point, Rect, Size, motion};

/// The rows in a band of blocks, each a chunk wide. Lower bands fit a change more closely, but make
/// more rectangles to send.
const BAND: i32 = 12;

/// What a window shows now.
#[derive(Debug)]
pub struct Screen {
    shown: Canvas,
    /// `None` until the window holds a picture.
    fit: Option<Fit>,
    /// Which blocks of one band differ.
    changed: Vec<bool>,
    damage: Vec<Rect>,
}

/// A part of a window that is to be copied to another place in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scroll {
    /// The pixels that move.
    pub from: Rect,
    /// Where their top left corner goes.
    pub to: Point,
}

impl Screen {
    /// A screen for canvases of this size.
    pub fn new(canvas: Size) -> Screen {
        let shown = Canvas::new(canvas);
        let columns = (shown.size().width as usize).div_ceil(CHUNK);
        let bands = (shown.size().height / BAND + 1) as usize;
        Screen {
            shown,
            fit: None,
            changed: vec![false; columns],
            damage: Vec::with_capacity(bands * columns.div_ceil(2)),
        }
    }

    /// Notes that the window's pixels were lost, so that the next frame writes them all.
    pub fn forget(&mut self) {
        self.fit = None;
    }

    /// For a window that can move its own pixels: call it before [`Screen::refresh`], and do what it
    /// says. From then on, only the parts of `pixels` that `refresh` returns are worth sending.
    pub fn scroll(&mut self, canvas: &Canvas, window: Size) -> Option<Scroll> {
        let (fit, size) = (Fit::new(canvas.size(), window), canvas.size());
        let is_cropped = fit.corner.x < 0 || fit.corner.y < 0;
        if self.fit != Some(fit) || is_cropped || canvas.palette != self.shown.palette {
            return None;
        }
        let step = motion::estimate(&self.shown, canvas)?;
        // Rows that are the same at the top and the bottom, such as a HUD's, stay where they are.
        let differs = |&y: &i32| canvas.row(y) != self.shown.row(y);
        let top = (0..size.height).find(differs)?;
        let bottom = (0..size.height).rfind(differs)? + 1;
        let rows = Rect::new(0, top, size.width, bottom - top);
        let from = rows.intersect(rows.shifted(Point::ZERO - step));
        if from.is_empty() {
            return None;
        }
        self.shown.slide(from, step);
        Some(Scroll {
            from: fit.to_window(from),
            to: fit.to_window(from.shifted(step)).corner(),
        })
    }

    /// Brings `pixels`, those of a window of size `window`, up to date. Returns the parts written.
    pub fn refresh(&mut self, canvas: &Canvas, window: Size, pixels: &mut [u32]) -> &[Rect] {
        let (fit, whole) = (Fit::new(canvas.size(), window), Rect::from(canvas.size()));
        let resized = self.fit.replace(fit) != Some(fit);
        self.damage.clear();
        if resized {
            pixels.fill(0);
        }
        if resized || canvas.palette != self.shown.palette {
            self.damage.push(whole);
            self.shown.palette = canvas.palette.clone();
        } else {
            self.find_damage(canvas);
        }
        upscale_all(canvas, &self.damage, fit, pixels);
        for part in &mut self.damage {
            self.shown.copy_part(canvas, *part);
            *part = if resized {
                window.into()
            } else {
                fit.to_window(*part)
            };
        }
        self.damage.retain(|part| !part.is_empty());
        &self.damage
    }

    fn find_damage(&mut self, canvas: &Canvas) {
        let whole = Rect::from(canvas.size());
        for top in (0..whole.height).step_by(BAND as usize) {
            self.changed.fill(false);
            for y in top..(top + BAND).min(whole.height) {
                mark_changes(&mut self.changed, canvas.row(y), self.shown.row(y));
            }
            let mut left = 0;
            for run in self.changed.chunk_by(bool::eq) {
                let width = (run.len() * CHUNK) as i32;
                if run[0] {
                    let part = Rect::new(left, top, width, BAND).intersect(whole);
                    add_or_lengthen(&mut self.damage, part);
                }
                left += width;
            }
        }
    }
}

/// Marks each chunk of a row that differs.
fn mark_changes(changed: &mut [bool], new: &[u8], old: &[u8]) {
    if new == old {
        return;
    }
    let ((new, new_end), (old, old_end)) = (new.as_chunks::<CHUNK>(), old.as_chunks::<CHUNK>());
    for (changed, (new, old)) in changed.iter_mut().zip(new.iter().zip(old)) {
        *changed |= new != old;
    }
    if let Some(changed) = changed.get_mut(new.len()) {
        *changed |= new_end != old_end;
    }
}

fn add_or_lengthen(damage: &mut Vec<Rect>, part: Rect) {
    let is_above = |it: &&mut Rect| (it.x, it.width, it.bottom()) == (part.x, part.width, part.y);
    match damage.iter_mut().rfind(is_above) {
        Some(above) => above.height += part.height,
        None => damage.push(part),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::{Colour, Palette, Random, Rgb};

    fn noisy_canvas(size: Size) -> Canvas {
        let (mut canvas, mut random) = (Canvas::new(size), Random::new(1));
        canvas.palette = Palette::new((1..=255).map(|level| Rgb::new(level, 7, !level)));
        for point in Rect::from(size).points() {
            canvas
                .screen()
                .pixel(point, Colour(random.range(0..=255) as u8));
        }
        canvas
    }

    /// The plain reference: every window pixel looks up its own canvas pixel.
    fn expected(canvas: &Canvas, window: Size) -> Vec<u32> {
        let Fit { scale, corner, .. } = Fit::new(canvas.size(), window);
        let pixels = Rect::from(window).points().map(|point| {
            let Point { x, y } = point - corner;
            let colour = canvas.get(Point::new(x.div_euclid(scale), y.div_euclid(scale)));
            colour.map_or(0, |colour| canvas.palette.words()[usize::from(colour.0)])
        });
        pixels.collect()
    }

    #[test]
    fn any_forced_window_size_gives_square_pixels_and_clean_borders() {
        let canvas = noisy_canvas(Size::new(400, 300));
        let (mut screen, mut pixels) = (Screen::new(canvas.size()), vec![]);
        let sizes = [
            (0, 0),
            (1, 1),
            (399, 299),
            (661, 348),
            (3840, 2160),
            (800, 600),
            (5, 900),
        ];
        for window in sizes.map(Size::from) {
            pixels.resize(window.area(), 0xBAD);
            screen.refresh(&canvas, window, &mut pixels);
            assert!(pixels == expected(&canvas, window), "{window:?}");
        }
        let fit = Fit::new(canvas.size(), Size::new(3840, 2160));
        assert_eq!((fit.scale, fit.corner), (7, Point::new(520, 30)));
    }

    #[test]
    fn a_small_change_sends_little_and_no_change_sends_nothing() {
        let (mut canvas, window) = (Canvas::new(Size::new(400, 300)), Size::new(800, 600));
        let (mut screen, mut pixels) = (Screen::new(canvas.size()), vec![0; window.area()]);
        assert_eq!(
            screen.refresh(&canvas, window, &mut pixels),
            [window.into()]
        );
        assert_eq!(screen.refresh(&canvas, window, &mut pixels), []);
        canvas.screen().pixel(Point::new(100, 100), Colour(1));
        assert_eq!(
            screen.refresh(&canvas, window, &mut pixels),
            [Rect::new(192, 192, 32, 24)]
        );
    }

    /// A window that is sent the damage, and can move its own pixels.
    struct Window {
        size: Size,
        screen: Screen,
        staged: Vec<u32>,
        shown: Vec<u32>,
    }

    impl Window {
        fn new(canvas: Size, size: Size) -> Window {
            Window {
                size,
                screen: Screen::new(canvas),
                staged: vec![9; size.area()],
                shown: vec![9; size.area()],
            }
        }

        /// Returns how many pixels were sent.
        fn show(&mut self, canvas: &Canvas) -> usize {
            let index = |point: Point| (point.y * self.size.width + point.x) as usize;
            if let Some(Scroll { from, to }) = self.screen.scroll(canvas, self.size) {
                let before = self.shown.clone();
                for point in from.points() {
                    self.shown[index(point - from.corner() + to)] = before[index(point)];
                }
            }
            let damage = self.screen.refresh(canvas, self.size, &mut self.staged);
            for point in damage.iter().flat_map(|part| part.points()) {
                self.shown[index(point)] = self.staged[index(point)];
            }
            damage.iter().map(|part| part.size().area()).sum()
        }
    }

    #[test]
    fn a_moving_camera_sends_little_more_than_the_new_edge() {
        let mut canvas = noisy_canvas(Size::new(400, 300));
        let mut window = Window::new(canvas.size(), Size::new(800, 600));
        window.show(&canvas);
        for (x, y) in [(1, 0), (-2, 0), (0, 6), (-6, -3)] {
            canvas.slide(Rect::new(6, 18, 388, 276), Point::new(x, y));
            assert!(window.show(&canvas) < window.size.area() / 6);
            assert!(window.shown == expected(&canvas, window.size));
        }
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(400))]

        #[test]
        fn sending_only_the_damage_keeps_the_window_right(
            size in (1..70_u16, 1..50_u16),
            scale in 0..10_u16,
            spare in (0..30_u16, 0..30_u16),
            frames in prop::collection::vec(
                ((-9..70_i16, -9..40_i16, 0..40_u16, 0..30_u16), any::<u8>(), -7..8_i32, -7..8_i32),
                1..6,
            ),
        ) {
            let mut canvas = noisy_canvas(size.into());
            let window = (size.0 * scale + spare.0, size.1 * scale + spare.1);
            let mut window = Window::new(canvas.size(), window.into());
            for (area, colour, x, y) in frames {
                let whole = Rect::from(canvas.size());
                let kept = whole.intersect(whole.shifted(Point::new(-x, -y)));
                if colour % 3 > 0 && !kept.is_empty() {
                    canvas.slide(kept, Point::new(x, y));
                }
                canvas.screen().fill(area.into(), Colour(colour));
                if colour % 8 == 0 {
                    canvas.palette.fade(Rgb::BLACK, 30);
                }
                window.show(&canvas);
                prop_assert!(window.shown == expected(&canvas, window.size));
            }
        }
    }
}
