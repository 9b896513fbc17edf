//! One sprite sheet: named frames, drawn in palette letters or cut from an image, and the animations
//! and terrains made of them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::Deserialize;

use super::budget::Budget;
use super::colours::{Colours, Hex};
use super::cuts::{FlipEntry, GridEntry, RectEntry, cut_rect};
use super::image::Image;
use super::source::Source;
use super::{Entries, File, Letters, Loader, Problem, did_you_mean};
use crate::engine::{Animation, Rgb, Size, Sprite, Terrain};

/// The longest side of a lettered frame, in pixels.
const MAX_SIDE: usize = 1024;
/// The largest tile of a terrain.
const MAX_TERRAIN_TILE: i32 = 64;
/// How many tiles each island is made into.
const TERRAIN_SHAPES: usize = 47;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SheetFile {
    pub image: Option<String>,
    /// A colour of the image that is not drawn.
    clear: Option<Hex>,
    grid: Option<GridEntry>,
    rects: Entries<String, RectEntry>,
    frames: Entries<String, Vec<String>>,
    flips: Entries<String, FlipEntry>,
    animations: Entries<String, AnimationEntry>,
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
    frames: Frames,
}

type Frames = BTreeMap<String, Arc<Sprite>>;

impl Sheet {
    fn add_frame(&mut self, name: String, sprite: impl Into<Arc<Sprite>>) {
        let sprite = sprite.into();
        self.pictures
            .push((name.clone(), Animation::still(sprite.clone())));
        self.frames.insert(name, sprite);
    }
}

/// What all the sheets of a folder share while they are made.
pub(super) struct Workshop {
    pub letters: Letters,
    pub colours: Colours,
    pub budget: Budget,
}

impl Workshop {
    /// Makes a sheet, or as much of it as has no mistake.
    pub fn sheet(&mut self, source: &Source, loader: &mut Loader) -> Sheet {
        let blank = SheetFile::default();
        let written = source.written.as_ref().unwrap_or(&blank);
        let is_cut = written.grid.is_some() || !written.rects.0.is_empty();
        let mut sheet = match source.image {
            Some((_, file)) => match self.whole_image(file, written.clear.map(|Hex(rgb)| rgb)) {
                Ok(whole) if is_cut => self.cut(&whole, written, source, loader),
                Ok(whole) => whole,
                Err(message) => {
                    loader.note(|| Problem::new(format!("{}: {message}", file.path)));
                    return Sheet::default();
                }
            },
            // The missing image has been reported, and its missing frames need not be.
            None if written.image.is_some() => return Sheet::default(),
            None if is_cut => {
                let message = "there is nothing to cut: add a line like `image: \"hero.png\",`";
                let field = if written.grid.is_some() {
                    "grid"
                } else {
                    "rects"
                };
                source.report(loader, &[field], message.to_owned());
                return Sheet::default();
            }
            None => Sheet::default(),
        };
        for (name, rows) in &written.frames.0 {
            let sprite = draw(rows, &self.letters).unwrap_or_else(|(row, message)| {
                source.report(loader, &[name, row], message);
                Sprite::new(Size::default(), |_| Default::default())
            });
            sheet.add_frame(name.clone(), sprite);
        }
        // Each mistake below searches all the frames for a suggestion, so they stop when it is of no use.
        for (name, entry) in &written.flips.0 {
            match find(&sheet.frames, &entry.of).and_then(|of| entry.apply(of, &mut self.budget)) {
                Ok(sprite) => sheet.add_frame(name.clone(), sprite),
                Err(_) if loader.is_full() => break,
                Err(message) => source.report(loader, &["flips", name], message),
            }
        }
        for (name, entry) in &written.animations.0 {
            match entry.build(&sheet.frames) {
                Ok(animation) => sheet.pictures.push((name.clone(), animation)),
                Err(_) if loader.is_full() => break,
                Err(message) => source.report(loader, &["animations", name], message),
            }
        }
        for (name, entry) in &written.terrains.0 {
            match entry.build(&sheet.frames, &mut self.budget) {
                Ok(terrain) => sheet.terrains.push((name.clone(), terrain)),
                Err(_) if loader.is_full() => break,
                Err(message) => source.report(loader, &["terrains", name], message),
            }
        }
        sheet
    }

    /// An image uncut. Its first picture has no name, and shows all of its frames in turn.
    fn whole_image(&mut self, file: &File, clear: Option<Rgb>) -> Result<Sheet, String> {
        let Image { frames, tags } = Image::decode(&file.bytes, &mut self.budget)?;
        let (mut sheet, mut timed) = (Sheet::default(), Vec::new());
        for (frame, ticks) in frames {
            timed.push((Arc::new(self.colours.sprite(&frame, clear)?), ticks));
        }
        let all = Animation::new(timed.clone(), false);
        sheet.pictures.extend(all.map(|all| (String::new(), all)));
        let tagged: HashSet<&String> = tags.iter().map(|tag| &tag.name).collect();
        for (number, (sprite, _)) in timed.iter().enumerate() {
            if !tagged.contains(&number.to_string()) {
                sheet.add_frame(number.to_string(), sprite.clone());
            }
        }
        for tag in tags {
            let steps = tag.steps.iter().map(|&step| timed[step].clone());
            let animation = Animation::new(steps, tag.once);
            sheet
                .pictures
                .extend(animation.map(|animation| (tag.name, animation)));
        }
        Ok(sheet)
    }

    /// The grid's tiles and the rectangles, out of an image's first frame.
    fn cut(
        &mut self,
        whole: &Sheet,
        written: &SheetFile,
        source: &Source,
        loader: &mut Loader,
    ) -> Sheet {
        let (mut sheet, image) = (Sheet::default(), whole.pictures[0].1.frame(0));
        match written
            .grid
            .as_ref()
            .map(|grid| grid.cut(image, &mut self.budget))
        {
            Some(Ok(tiles)) => tiles
                .into_iter()
                .for_each(|(name, tile)| sheet.add_frame(name, tile)),
            Some(Err(message)) => source.report(loader, &["grid"], message),
            None => {}
        }
        for (name, rect) in &written.rects.0 {
            match cut_rect(image, *rect, &mut self.budget) {
                Ok(sprite) => sheet.add_frame(name.clone(), sprite),
                Err(message) => source.report(loader, &["rects", name], message),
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
    fn build(&self, frames: &Frames, budget: &mut Budget) -> Result<Terrain, String> {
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
        let Size { width, height } = inner.size();
        budget.pictures(
            patches.len() * TERRAIN_SHAPES + fills.len(),
            width as u32,
            height as u32,
        )?;
        let small = width.max(height) <= MAX_TERRAIN_TILE && patches.len() <= 16;
        small
            .then(|| Terrain::new(&patches, inner, &fills))
            .flatten()
            .ok_or(format!(
                "a terrain needs 1 to 16 patches three times the size of `inner`, \
             and up to 240 fills of its size, which is at most {MAX_TERRAIN_TILE} pixels"
            ))
    }
}
