//! One sprite sheet: named frames drawn in palette letters, and the animations and terrains made of
//! them.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;

use super::{Entries, File, Letters, Loader, did_you_mean};
use crate::engine::{Animation, Size, Sprite, Terrain};

/// The longest side of a frame, in pixels.
const MAX_SIDE: usize = 1024;
/// The largest tile of a terrain. Each island is made into 47 of them.
const MAX_TERRAIN_TILE: i32 = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SheetFile {
    frames: Entries<String, Vec<String>>,
    #[serde(default)]
    animations: Entries<String, AnimationEntry>,
    #[serde(default)]
    terrains: Entries<String, TerrainEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AnimationEntry {
    frames: Vec<String>,
    /// For each frame.
    ticks: u16,
    #[serde(default)]
    once: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TerrainEntry {
    patches: Vec<String>,
    inner: String,
    #[serde(default)]
    fills: Vec<String>,
}

/// What a sheet holds, under the names that it has in the sheet.
#[derive(Default)]
pub(super) struct Sheet {
    pub pictures: Vec<(String, Animation)>,
    pub terrains: Vec<(String, Terrain)>,
}

type Frames = HashMap<String, Arc<Sprite>>;

impl Sheet {
    pub fn read(file: &File, letters: &Letters, loader: &mut Loader) -> Sheet {
        let (mut sheet, mut frames) = (Sheet::default(), Frames::new());
        let Some(written) = loader.read::<SheetFile>(file) else {
            return sheet;
        };
        for (name, rows) in written.frames.0 {
            let sprite = Arc::new(draw(&rows, letters).unwrap_or_else(|(row, message)| {
                loader.report(file, &[&name, row], message);
                Sprite::new(Size::default(), |_| Default::default())
            }));
            sheet
                .pictures
                .push((name.clone(), Animation::still(sprite.clone())));
            frames.insert(name, sprite);
        }
        for (name, entry) in written.animations.0 {
            match entry.build(&frames) {
                Ok(animation) => sheet.pictures.push((name, animation)),
                Err(message) => loader.report(file, &["animations", &name], message),
            }
        }
        for (name, entry) in written.terrains.0 {
            match entry.build(&frames) {
                Ok(terrain) => sheet.terrains.push((name, terrain)),
                Err(message) => loader.report(file, &["terrains", &name], message),
            }
        }
        sheet
    }
}

/// An error comes with the row that it is in.
fn draw<'r>(rows: &'r [String], letters: &Letters) -> Result<Sprite, (&'r str, String)> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    if width.max(rows.len()) > MAX_SIDE {
        return Err(("", format!("a frame is at most {MAX_SIDE} pixels each way")));
    }
    let mut pixels = Vec::with_capacity(width * rows.len());
    for row in rows {
        let start = pixels.len();
        for letter in row.chars() {
            pixels.push(
                letters
                    .colour(letter)
                    .map_err(|message| (row.as_str(), message))?,
            );
        }
        if pixels.len() - start != width {
            return Err((
                row,
                format!(
                    "this row has {} pixels, but the first has {width}",
                    pixels.len() - start
                ),
            ));
        }
    }
    let size = Size::new(width as i32, rows.len() as i32);
    Ok(Sprite::new(size, |at| {
        pixels[(at.y * size.width + at.x) as usize]
    }))
}

fn find<'f>(frames: &'f Frames, name: &str) -> Result<&'f Arc<Sprite>, String> {
    frames.get(name).ok_or_else(|| {
        format!(
            "this sheet has no frame \"{name}\"{}",
            did_you_mean(name, frames.keys().map(String::as_str))
        )
    })
}

impl AnimationEntry {
    fn build(&self, frames: &Frames) -> Result<Animation, String> {
        let timed = self
            .frames
            .iter()
            .map(|name| Ok((find(frames, name)?.clone(), self.ticks)));
        Animation::new(timed.collect::<Result<Vec<_>, String>>()?, self.once)
            .ok_or_else(|| "an animation needs at least one frame".to_owned())
    }
}

impl TerrainEntry {
    fn build(&self, frames: &Frames) -> Result<Terrain, String> {
        let all = |names: &[String]| -> Result<Vec<&Sprite>, String> {
            names
                .iter()
                .map(|name| Ok(&**find(frames, name)?))
                .collect()
        };
        let (inner, patches, fills) = (
            find(frames, &self.inner)?,
            all(&self.patches)?,
            all(&self.fills)?,
        );
        let small =
            inner.size().width.max(inner.size().height) <= MAX_TERRAIN_TILE && patches.len() <= 16;
        small.then(|| Terrain::new(&patches, inner, &fills)).flatten().ok_or(format!(
            "a terrain needs 1 to 16 patches three times the size of `inner`, and up to 240 fills of its size, \
             which is at most {MAX_TERRAIN_TILE} pixels"
        ))
    }
}
