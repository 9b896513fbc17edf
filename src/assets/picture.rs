//! From a canvas to an image file.

use std::io;

use crate::engine::Canvas;

fn colour_table(canvas: &Canvas) -> Vec<u8> {
    canvas
        .palette
        .colours()
        .iter()
        .flat_map(|colour| colour.0)
        .collect()
}

/// The canvas as an indexed PNG, pixel for pixel.
pub fn encode_png(canvas: &Canvas) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(
        &mut bytes,
        canvas.size().width as u32,
        canvas.size().height as u32,
    );
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colour_table(canvas));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels())?;
    writer.finish()?;
    Ok(bytes)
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
            palette: Some(colour_table(canvas)),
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
