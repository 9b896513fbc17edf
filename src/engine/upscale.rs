//! From the 8-bit canvas to a window's 32-bit pixels, enlarged by a whole factor.
//!
//! The palette look-up and the enlarging are one step: a table gives each colour as a ready-made
//! group of pixels. Each canvas row is widened once, and then copied to the rows below it.

use super::{Canvas, Point, Rect, Size};

/// How a canvas sits in a window: as large as whole pixels allow, and centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    /// The window's size.
    pub window: Size,
    /// The side of a canvas pixel, in window pixels.
    pub scale: i32,
    /// Where the canvas's corner is in the window. It is outside a window smaller than the canvas.
    pub corner: Point,
}

impl Fit {
    /// The fit of a `canvas` in a `window`.
    pub fn new(canvas: Size, window: Size) -> Fit {
        let scale = (window.width / canvas.width)
            .min(window.height / canvas.height)
            .max(1);
        let corner = Rect::around(Rect::from(window).centre(), canvas.times(scale)).corner();
        Fit {
            window,
            scale,
            corner,
        }
    }

    /// The window pixels that show this part of the canvas.
    pub fn to_window(self, part: Rect) -> Rect {
        let corner = self.corner.offset(part.x * self.scale, part.y * self.scale);
        Rect::at(corner, part.size().times(self.scale)).intersect(self.window.into())
    }
}

/// Each palette colour, `N` times over.
type Groups<const N: usize> = [[u32; N]; 256];

/// Writes `part` of the canvas into `window`, which holds `0x00RRGGBB` pixels row by row.
pub fn upscale(canvas: &Canvas, part: Rect, fit: Fit, window: &mut [u32]) {
    let target = fit.to_window(part.intersect(canvas.size().into()));
    if target.is_empty() {
        return;
    }
    let rows = Rows {
        canvas,
        fit,
        target,
        window,
    };
    match fit.scale {
        1 => rows.write(widen::<1>),
        2 => rows.write(double),
        3 => rows.write(triple),
        4 => rows.write(widen::<4>),
        _ => rows.write(widen_far),
    }
}

/// The rows of a window that one call fills.
struct Rows<'a> {
    canvas: &'a Canvas,
    fit: Fit,
    target: Rect,
    window: &'a mut [u32],
}

impl Rows<'_> {
    #[inline(never)]
    fn write<const N: usize>(self, widen: impl Fn(&[u8], &Groups<N>, &mut [u32])) {
        let Rows {
            canvas,
            fit,
            target,
            window,
        } = self;
        let groups = canvas.palette.words().map(|word| [word; N]);
        let (scale, stride) = (fit.scale as usize, fit.window.width as usize);
        let columns = target.x as usize..target.right() as usize;
        let first = target.corner() - fit.corner;
        let window = &mut window[target.y as usize * stride..target.bottom() as usize * stride];
        for (band, y) in window
            .chunks_exact_mut(stride * scale)
            .zip(first.y / fit.scale..)
        {
            let source = &canvas.row(y)[first.x as usize / scale..][..columns.len() / scale];
            let (upper, lower) = band.split_at_mut(stride);
            let wide = &mut upper[columns.clone()];
            widen(source, &groups, wide);
            for row in lower.chunks_exact_mut(stride) {
                row[columns.clone()].copy_from_slice(wide);
            }
        }
    }
}

fn widen<const SCALE: usize>(source: &[u8], groups: &Groups<SCALE>, wide: &mut [u32]) {
    for (out, &colour) in wide.as_chunks_mut().0.iter_mut().zip(source) {
        *out = groups[usize::from(colour)];
    }
}

/// Two canvas pixels make one store.
fn double(source: &[u8], groups: &Groups<2>, wide: &mut [u32]) {
    let (pairs, odd) = source.as_chunks();
    let (fours, end) = wide.as_chunks_mut();
    for (out, &[left, right]) in fours.iter_mut().zip(pairs) {
        let ([a, b], [c, d]) = (groups[usize::from(left)], groups[usize::from(right)]);
        *out = [a, b, c, d];
    }
    widen(odd, groups, end);
}

/// Three pixels are an awkward store. Writing four, and letting the next overwrite one, is faster.
fn triple(source: &[u8], groups: &Groups<4>, wide: &mut [u32]) {
    // If the compiler knew the step, it would see the overlap and split each store in two to avoid it.
    let step = std::hint::black_box(3) & 3;
    let mut done = 0;
    for eight in source.as_chunks::<8>().0 {
        let Some(out) = wide[3 * done..].first_chunk_mut::<25>() else {
            break;
        };
        for (place, &colour) in eight.iter().enumerate() {
            out[step * place..][..4].copy_from_slice(&groups[usize::from(colour)]);
        }
        done += 8;
    }
    for (out, &colour) in wide[3 * done..]
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(&source[done..])
    {
        *out = [groups[usize::from(colour)][0]; 3];
    }
}

/// Scales above four: whole groups, and a last one that overlaps the one before.
fn widen_far(source: &[u8], groups: &Groups<4>, wide: &mut [u32]) {
    let scale = wide.len() / source.len();
    for (out, &colour) in wide.chunks_exact_mut(scale).zip(source) {
        let group = groups[usize::from(colour)];
        out.as_chunks_mut().0.fill(group);
        out[scale - 4..].copy_from_slice(&group);
    }
}
