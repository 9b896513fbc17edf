//! From a canvas or a sprite to an image file.

use std::io;
use std::path::Path;

use super::budget::Budget;
use super::colours::Colours;
use super::files::MAX_BYTES;
use super::image::Image;
use super::{Problem, Problems};
use crate::engine::{Canvas, Palette, Rect, Size};

fn colour_table(palette: &Palette) -> Vec<u8> {
    palette
        .colours()
        .iter()
        .flat_map(|colour| colour.0)
        .collect()
}

/// `clear_alpha` is how opaque colour 0 is.
fn indexed_png(
    size: Size,
    palette: &Palette,
    pixels: &[u8],
    clear_alpha: Option<u8>,
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.width as u32, size.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colour_table(palette));
    if let Some(alpha) = clear_alpha {
        encoder.set_trns(vec![alpha]);
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// The canvas as an indexed PNG, pixel for pixel.
pub fn encode_png(canvas: &Canvas) -> io::Result<Vec<u8>> {
    indexed_png(canvas.size(), &canvas.palette, canvas.pixels(), None)
}

/// The first frame of a PNG or Aseprite file as the engine holds it, as a PNG with transparency.
///
/// The image has the whole palette to itself, so up to 255 colours are exact.
pub fn preview_image(path: &Path) -> Result<Vec<u8>, Problems> {
    let preview = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let found = path.metadata()?;
        if !found.is_file() || found.len() > MAX_BYTES {
            return Err(format!("an image is a file of at most {} MiB", MAX_BYTES >> 20).into());
        }
        let image = Image::decode(&std::fs::read(path)?, &mut Budget::default())?;
        let mut colours = Colours::new(Vec::new());
        let sprite = colours.sprite(&image.frames[0].0, None)?;
        let points = Rect::from(sprite.size()).points();
        let pixels: Vec<u8> = points.map(|at| sprite.get(at).0).collect();
        Ok(indexed_png(
            sprite.size(),
            &colours.palette(),
            &pixels,
            Some(0),
        )?)
    };
    preview().map_err(|error| Problem::new(format!("{}: {error}", path.display())).into())
}

/// The first frame of a PNG or Aseprite file.
#[cfg(feature = "authoring")]
pub(crate) fn decode_image(bytes: &[u8]) -> Result<super::TrueColour, String> {
    let mut image = Image::decode(bytes, &mut Budget::default())?;
    Ok(image.frames.swap_remove(0).0)
}

/// Makes a looping GIF of canvases, storing only the pixels that change.
#[cfg(feature = "authoring")]
pub struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    last: Canvas,
    /// The ticks so far. A GIF counts in hundredths of a second, and the rounding must not add up.
    ticks: u32,
}

#[cfg(feature = "authoring")]
impl GifWriter {
    /// An empty GIF for canvases of this size.
    pub fn new(size: crate::engine::Size) -> io::Result<GifWriter> {
        let mut encoder = gif::Encoder::new(Vec::new(), size.width as u16, size.height as u16, &[])
            .map_err(io::Error::other)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(io::Error::other)?;
        Ok(GifWriter {
            encoder,
            last: Canvas::new(size),
            ticks: 0,
        })
    }

    /// Adds a frame that is shown for `ticks`.
    pub fn add(&mut self, canvas: &Canvas, ticks: u32) -> io::Result<()> {
        let hundredths = |ticks: u32| ticks * 100 / crate::engine::TICKS_PER_SECOND;
        let comparable = canvas.palette == self.last.palette && !canvas.pixels().contains(&0);
        let pairs = canvas.pixels().iter().zip(self.last.pixels());
        let frame = gif::Frame {
            width: canvas.size().width as u16,
            height: canvas.size().height as u16,
            delay: (hundredths(self.ticks + ticks) - hundredths(self.ticks)) as u16,
            transparent: comparable.then_some(0),
            palette: Some(colour_table(&canvas.palette)),
            buffer: pairs
                .map(|(&new, &old)| if comparable && new == old { 0 } else { new })
                .collect(),
            ..gif::Frame::default()
        };
        self.ticks += ticks;
        self.last.clone_from(canvas);
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    /// The file's bytes.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}
