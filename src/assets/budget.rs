//! How much art may be loaded.
//!
//! A few bytes can describe a huge image, or name the same large frame a thousand times. So
//! whatever makes pixels or frames pays for them here first, before it takes any memory.

use crate::engine::Size;

/// The longest side of an image or a frame, in pixels.
const MAX_SIDE: u32 = 4096;
const MAX_PIXELS: u64 = 64 << 20;
const MAX_FRAMES: usize = 50_000;
/// A sprite's rows are padded, so a narrow one costs more than its width says.
const ROW_STEP: u32 = 16;

/// What one sprites folder has used so far.
#[derive(Debug, Default)]
pub(super) struct Budget {
    pixels: u64,
    frames: usize,
}

impl Budget {
    /// Pays for `count` pictures of one size, and returns that size.
    pub fn pictures(&mut self, count: usize, width: u32, height: u32) -> Result<Size, String> {
        if width.min(height) == 0 || width.max(height) > MAX_SIDE {
            return Err(format!(
                "this is {width}x{height} pixels, but each side must be from 1 to {MAX_SIDE}"
            ));
        }
        let each = u64::from(width.next_multiple_of(ROW_STEP) * height);
        let pixels = self
            .pixels
            .saturating_add(each.saturating_mul(count as u64));
        if pixels > MAX_PIXELS {
            return Err(format!(
                "this takes the art past its limit of {MAX_PIXELS} pixels in all"
            ));
        }
        self.pixels = pixels;
        Ok(Size::new(width as i32, height as i32))
    }

    /// Pays for `count` frames, or steps of an animation.
    pub fn frames(&mut self, count: usize) -> Result<(), String> {
        if count > MAX_FRAMES - self.frames {
            return Err(format!(
                "this takes the art past its limit of {MAX_FRAMES} frames in all"
            ));
        }
        self.frames += count;
        Ok(())
    }

    /// Pays for one frame, and returns its size.
    pub fn frame(&mut self, width: u32, height: u32) -> Result<Size, String> {
        self.frames(1)?;
        self.pictures(1, width, height)
    }
}
