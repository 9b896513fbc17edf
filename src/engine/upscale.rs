//! From the 8-bit canvas to a window's 32-bit pixels, enlarged by a whole factor.
//!
//! The palette look-up and the enlarging are one step: a table gives each colour as a ready-made
//! group of pixels. Each canvas row is widened once, and then copied to the rows below it.

use wide::u32x4;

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
    upscale_all(canvas, &[part], fit, window);
}

/// The same for many parts, which share one table.
pub(super) fn upscale_all(canvas: &Canvas, parts: &[Rect], fit: Fit, window: &mut [u32]) {
    let job = Job {
        canvas,
        parts,
        fit,
        window,
    };
    match fit.scale {
        _ if parts.is_empty() => {}
        1 => job.write(widen::<1>),
        2 => job.write(double),
        3 => job.write(triple),
        4 => job.write(widen::<4>),
        _ => job.write(widen_far),
    }
}

struct Job<'a> {
    canvas: &'a Canvas,
    parts: &'a [Rect],
    fit: Fit,
    window: &'a mut [u32],
}

impl Job<'_> {
    #[inline(never)]
    fn write<const N: usize>(self, widen: impl Fn(&[u8], &Groups<N>, &mut [u32])) {
        let Job { canvas, fit, .. } = self;
        let groups = canvas.palette.words().map(|word| [word; N]);
        let (scale, stride) = (fit.scale as usize, fit.window.width as usize);
        for part in self.parts {
            let target = fit.to_window(part.intersect(canvas.size().into()));
            if target.is_empty() {
                continue;
            }
            let columns = target.x as usize..target.right() as usize;
            let rows = target.y as usize * stride..target.bottom() as usize * stride;
            let first = target.corner() - fit.corner;
            let bands = self.window[rows].chunks_exact_mut(stride * scale);
            for (band, y) in bands.zip(first.y / fit.scale..) {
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
}

fn widen<const SCALE: usize>(source: &[u8], groups: &Groups<SCALE>, wide: &mut [u32]) {
    for (out, &colour) in wide.as_chunks_mut().0.iter_mut().zip(source) {
        *out = groups[usize::from(colour)];
    }
}

/// Two canvas pixels make one store.
fn double(source: &[u8], groups: &Groups<2>, wide: &mut [u32]) {
    let pair = |left: u8, right: u8| {
        let ([a, b], [c, d]) = (groups[usize::from(left)], groups[usize::from(right)]);
        [a, b, c, d]
    };
    let (eights, rest) = source.as_chunks();
    let (wide, end) = wide.split_at_mut(16 * eights.len());
    let stores = wide.as_chunks_mut().0.as_chunks_mut().0;
    for (out, &[a, b, c, d, e, f, g, h]) in stores.iter_mut().zip(eights) {
        *out = [pair(a, b), pair(c, d), pair(e, f), pair(g, h)];
    }
    widen(rest, groups, end);
}

/// Four canvas pixels make three stores: `aaab`, `bbcc` and `cddd`.
fn triple(source: &[u8], groups: &Groups<4>, wide: &mut [u32]) {
    let (fours, rest) = source.as_chunks();
    let (wide, end) = wide.split_at_mut(12 * fours.len());
    let group = |colour: u8| u32x4::from_array(groups[usize::from(colour)]);
    let join = |left: u32x4, right: u32x4, from_left: [u32; 4]| {
        (right ^ ((left ^ right) & u32x4::from_array(from_left))).to_array()
    };
    let stores = wide.as_chunks_mut().0.as_chunks_mut().0;
    for (out, &[a, b, c, d]) in stores.iter_mut().zip(fours) {
        let (a, b, c, d) = (group(a), group(b), group(c), group(d));
        *out = [
            join(a, b, [!0, !0, !0, 0]),
            join(b, c, [!0, !0, 0, 0]),
            join(c, d, [!0, 0, 0, 0]),
        ];
    }
    for (out, &colour) in end.as_chunks_mut().0.iter_mut().zip(rest) {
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
