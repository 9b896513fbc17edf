//! Image files in true colour, before they meet the palette. PNG is read here.

use std::io::Cursor;

use super::budget::Budget;
use crate::engine::Size;

/// Red, green, blue and opacity.
pub(crate) type Rgba = [u8; 4];

/// Pixels, row after row.
pub(crate) struct TrueColour {
    pub size: Size,
    pub pixels: Vec<Rgba>,
}

/// A named animation of an image's frames.
pub(super) struct Tag {
    pub name: String,
    /// The numbers of the frames, in the order that they are shown.
    pub steps: Vec<usize>,
    pub once: bool,
}

/// What an image file holds.
pub(super) struct Image {
    /// At least one, each with the ticks that it lasts.
    pub frames: Vec<(TrueColour, u16)>,
    pub tags: Vec<Tag>,
}

impl Image {
    /// Reads a PNG or Aseprite file, going by what is in it and not by its name.
    pub fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Image, String> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Ok(Image {
                frames: vec![(decode_png(bytes, budget)?, 1)],
                tags: Vec::new(),
            }),
            #[cfg(feature = "authoring")]
            [_, _, _, _, 0xE0, 0xA5, ..] => super::aseprite::decode(bytes, budget),
            #[cfg(not(feature = "authoring"))]
            [_, _, _, _, 0xE0, 0xA5, ..] => Err("Aseprite files need the `authoring` feature, \
                 which this build lacks: build with it, or export a PNG in this file's place"
                .to_owned()),
            _ => Err("what this file holds is neither PNG nor Aseprite".to_owned()),
        }
    }
}

fn decode_png(bytes: &[u8], budget: &mut Budget) -> Result<TrueColour, String> {
    let damaged = |error: png::DecodingError| format!("this PNG is damaged: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    // These are compressed too, and of no use here.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    // Every colour type and depth comes out as bytes: grey or RGB, and then alpha.
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let size = budget.frame(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let info = reader.info();
    // The decoder lets both of these pass, and then panics on a palette of the wrong length.
    let odd_palette = info
        .palette
        .as_ref()
        .is_some_and(|rgb| rgb.len() % 3 != 0 || rgb.len() > 3 * 256);
    let odd_frame = info
        .frame_control
        .is_some_and(|frame| (frame.width, frame.height) != (width, height));
    if odd_palette || odd_frame {
        return Err(
            "this PNG is damaged: its palette or first frame has the wrong size".to_owned(),
        );
    }
    let mut pixels = vec![[0; 4]; size.area()];
    let samples = pixels.as_flattened_mut();
    let found = reader.next_frame(samples).map_err(damaged)?;
    if found.color_type == png::ColorType::GrayscaleAlpha {
        let pairs = samples.as_chunks().0.iter().take(size.area());
        pixels = pairs
            .map(|&[grey, alpha]| [grey, grey, grey, alpha])
            .collect();
    }
    Ok(TrueColour { size, pixels })
}
