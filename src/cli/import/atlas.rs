//! The pictures of an imported area's cells, each kept once, and the image that holds them all.

use std::collections::HashMap;

use crate::assets::Rgba;

/// The longest side of an image that a world loads.
const MAX_SIDE: usize = 4096;
/// A world has room for 50,000 frames, and other areas need some.
const MAX_FRAMES: usize = 32_768;

pub const CLEAR: Rgba = [0; 4];

/// What a cell shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "authoring"), allow(dead_code))]
pub enum Painting {
    Still(usize),
    Moving(usize),
}

pub struct Atlas {
    /// The side of a frame, in pixels.
    pub tile: usize,
    frames: HashMap<Vec<Rgba>, usize>,
    /// The frames of each [`Painting::Moving`], and the ticks for which each of them shows.
    pub animations: Vec<(Vec<usize>, u16)>,
}

impl Atlas {
    pub fn new(tile: i32) -> Atlas {
        Atlas {
            tile: tile as usize,
            frames: HashMap::new(),
            animations: Vec::new(),
        }
    }

    /// The number of the frame that has these pixels.
    pub fn frame(&mut self, pixels: &[Rgba]) -> Result<usize, String> {
        if let Some(&number) = self.frames.get(pixels) {
            return Ok(number);
        }
        let (number, tile) = (self.frames.len(), self.tile);
        let most = (MAX_SIDE / tile).pow(2).min(MAX_FRAMES);
        if number == most {
            return Err(format!(
                "an area has at most {most} different cells of {tile}x{tile}: cut it into several"
            ));
        }
        self.frames.insert(pixels.to_vec(), number);
        Ok(number)
    }

    /// A cell that shows these pixels, unless all are clear.
    pub fn still(&mut self, pixels: &[Rgba]) -> Result<Option<Painting>, String> {
        if pixels.iter().all(|&pixel| pixel == CLEAR) {
            return Ok(None);
        }
        Ok(Some(Painting::Still(self.frame(pixels)?)))
    }

    /// The frames row by row, in a square.
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let (tile, count) = (self.tile, self.frames.len().max(1));
        let columns = (count - 1).isqrt() + 1;
        let (width, height) = (columns * tile, count.div_ceil(columns) * tile);
        let mut image = vec![CLEAR; width * height];
        for (pixels, number) in &self.frames {
            let corner = number / columns * tile * width + number % columns * tile;
            for (y, row) in pixels.chunks(tile).enumerate() {
                image[corner + y * width..][..tile].copy_from_slice(row);
            }
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(image.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
