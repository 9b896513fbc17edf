//! Keeps a window's pixels equal to the canvas while touching as few as it can.
//!
//! Sending pixels to a window costs several times more than drawing them. So games draw everything
//! every frame, and this compares the canvas with the last one, in bands of rows, to find the damage.

use super::{Canvas, Fit, Rect, Size, upscale};

/// Rows in a band. Lower bands fit a change more closely, but make more rectangles to send.
const BAND: i32 = 12;
/// Columns compared at once.
const STEP: usize = 16;

/// What a window shows now.
#[derive(Debug)]
pub struct Screen {
    shown: Canvas,
    /// `None` until the window holds a picture.
    fit: Option<Fit>,
    damage: Vec<Rect>,
}

impl Screen {
    /// A screen for canvases of this size.
    pub fn new(canvas: Size) -> Screen {
        let bands = (canvas.height / BAND + 1) as usize;
        Screen {
            shown: Canvas::new(canvas),
            fit: None,
            damage: Vec::with_capacity(bands),
        }
    }

    /// Notes that the window's pixels were lost, so that the next frame writes them all.
    pub fn forget(&mut self) {
        self.fit = None;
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
        for part in &mut self.damage {
            upscale(canvas, *part, fit, pixels);
            self.shown.copy_rows(canvas, part.y..part.bottom());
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
        let Size { width, height } = canvas.size();
        for top in (0..height).step_by(BAND as usize) {
            let bottom = (top + BAND).min(height);
            let (mut left, mut right) = (width as usize, 0);
            for y in top..bottom {
                let (new, old) = (canvas.row(y), self.shown.row(y));
                if new != old {
                    // Only what lies outside the damage so far can widen it.
                    left = alike(new[..left].chunks(STEP), old[..left].chunks(STEP));
                    right =
                        new.len() - alike(new[right..].rchunks(STEP), old[right..].rchunks(STEP));
                }
            }
            let band = Rect::new(left as i32, top, right as i32 - left as i32, bottom - top);
            match self.damage.last_mut() {
                _ if band.is_empty() => {}
                Some(last) if (last.x, last.width, last.bottom()) == (band.x, band.width, top) => {
                    last.height += band.height;
                }
                _ => self.damage.push(band),
            }
        }
    }
}

/// How many pixels come before the first pair of chunks that differ.
fn alike<'a>(new: impl Iterator<Item = &'a [u8]>, old: impl Iterator<Item = &'a [u8]>) -> usize {
    new.zip(old)
        .take_while(|(new, old)| new == old)
        .map(|(new, _)| new.len())
        .sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::{Colour, Palette, Point, Random, Rgb};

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

    proptest! {
        #![proptest_config(crate::engine::seeded(200))]

        #[test]
        fn sending_only_the_damage_keeps_the_window_right(
            size in (1..70_u16, 1..40_u16),
            scale in 0..10_u16,
            spare in (0..30_u16, 0..30_u16),
            frames in prop::collection::vec(((-9..70_i16, -9..40_i16, 0..40_u16, 0..30_u16), any::<u8>()), 1..6),
        ) {
            let mut canvas = noisy_canvas(size.into());
            let window = Size::from((size.0 * scale + spare.0, size.1 * scale + spare.1));
            let mut screen = Screen::new(canvas.size());
            let (mut pixels, mut sent) = (vec![9; window.area()], vec![9; window.area()]);
            for (area, colour) in frames {
                canvas.screen().fill(area.into(), Colour(colour));
                if colour % 8 == 0 {
                    canvas.palette.fade(Rgb::BLACK, 30);
                }
                for point in screen.refresh(&canvas, window, &mut pixels).iter().flat_map(|part| part.points()) {
                    let at = (point.y * window.width + point.x) as usize;
                    sent[at] = pixels[at];
                }
                prop_assert!(sent == expected(&canvas, window));
            }
        }
    }
}
