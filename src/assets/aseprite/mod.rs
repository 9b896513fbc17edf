//! Aseprite files: visible layers flattened into frames, and tags as animations.
//!
//! A file is a header and then frames, each a list of chunks. The first frame's chunks list the
//! layers, and a *cel* is what one layer shows in one frame. [`document`] reads the chunks and
//! [`flatten`] paints the cels. What would come out differently from Aseprite's own picture is
//! refused by name. The format is described in Aseprite's `docs/ase-file-specs.md`.

mod bytes;
mod document;
mod flatten;
#[cfg(test)]
mod tests;

use super::budget::Budget;
use super::image::{Image, Tag};
use crate::engine::TICKS_PER_SECOND;
use bytes::Bytes;
use document::Document;

pub(super) fn decode(file: &[u8], budget: &mut Budget) -> Result<Image, String> {
    let mut file = Bytes(file);
    let mut document = Document::new(file.part(128)?, budget)?;
    let mut frames = Vec::new();
    // A frame may change the palette, so each is painted before the next is read.
    for _ in 0..document.frame_count {
        let milliseconds = document.read_frame(file.sized()?, budget)?;
        let ticks = (u32::from(milliseconds) * TICKS_PER_SECOND + 500) / 1000;
        frames.push((flatten::latest_frame(&document, budget)?, ticks as u16));
    }
    let tags = document
        .tags
        .map(|chunk| read_tags(chunk, frames.len(), budget));
    Ok(Image {
        frames,
        tags: tags.transpose()?.unwrap_or_default(),
    })
}

fn read_tags(mut chunk: Bytes, frames: usize, budget: &mut Budget) -> Result<Vec<Tag>, String> {
    let count = chunk.word()?;
    chunk.skip(8)?;
    let mut read_tag = || {
        let (first, last) = (usize::from(chunk.word()?), usize::from(chunk.word()?));
        let (direction, repeats) = (chunk.byte()?, usize::from(chunk.word()?));
        let name = chunk.skip(10)?.string()?;
        if first > last || last >= frames || direction > 3 {
            return Err(format!(
                "tag {name:?} has frames that are not there, or an unknown direction"
            ));
        }
        let (reversed, ping_pong) = (direction & 1 != 0, direction & 2 != 0);
        let length = last - first + 1;
        // A ping-pong does not show a frame twice where it turns.
        let period = if ping_pong { 2 * length - 2 } else { length }.max(1);
        let count = match repeats {
            0 => period,
            _ if ping_pong => repeats * (length - 1) + 1,
            _ => repeats * length,
        };
        budget.frames(count)?;
        let steps = (0..count).map(|step| {
            let along = step % period;
            let along = if along < length {
                along
            } else {
                period - along
            };
            if reversed {
                last - along
            } else {
                first + along
            }
        });
        Ok(Tag {
            name,
            steps: steps.collect(),
            once: repeats > 0,
        })
    };
    (0..count).map(|_| read_tag()).collect()
}
