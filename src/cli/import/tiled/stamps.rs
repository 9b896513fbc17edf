//! Tiles and images as Tiled would draw them: cut out, flipped, stretched, turned and tinted.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use tiled::{FillMode, Tileset};

use crate::assets::{Rgba, TrueColour, decode_image};
use crate::cli::import::atlas::CLEAR;
use crate::cli::import::draft::bounding;
use crate::cli::import::text::read_bytes;
use crate::engine::{Point, Rect, Size, TICKS_PER_SECOND};

/// Of all images and stamps together.
const MAX_PIXELS: usize = 64 << 20;
const MAX_FRAMES: usize = 100_000;

impl TrueColour {
    /// Clear outside it.
    pub fn get(&self, at: Point) -> Rgba {
        if !Rect::from(self.size).contains(at) {
            return CLEAR;
        }
        self.pixels[(at.y * self.size.width + at.x) as usize]
    }
}

/// Part of an image.
pub struct Cutting {
    image: Rc<TrueColour>,
    pub part: Rect,
}

/// Something to press onto the map, with its anchor at (0, 0).
pub struct Stamp {
    pub bounds: Rect,
    /// Each of the size of `bounds`, with the ticks that it lasts.
    pub frames: Vec<(TrueColour, u32)>,
}

/// How a cutting is laid down. The steps are taken in the order of the fields.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// What it is stretched to.
    pub size: (f32, f32),
    /// Fits it into `size` without changing its shape.
    pub keeps_shape: bool,
    /// Swaps rows and columns. The bottom left corner stays where it is.
    pub diagonal: bool,
    pub flip_x: bool,
    pub flip_y: bool,
    /// The tileset's drawing offset, which is stretched too.
    pub offset: (f32, f32),
    /// Where the bottom left corner is, from the anchor.
    pub corner: (f32, f32),
    /// Degrees clockwise about the anchor.
    pub rotation: f32,
    /// The part of a pixel by which the anchor is off the grid.
    pub fraction: (f32, f32),
    /// What red, green, blue and opacity are multiplied by.
    pub tint: [f32; 4],
}

impl Pose {
    /// A tile at its own size, standing on the anchor, as its tileset says.
    pub fn of_tile(tileset: &Tileset, size: Size, tint: [f32; 4]) -> Pose {
        Pose {
            size: (size.width as f32, size.height as f32),
            keeps_shape: tileset.fill_mode == FillMode::PreserveAspectFit,
            offset: (tileset.offset_x as f32, tileset.offset_y as f32),
            tint,
            ..Pose::default()
        }
    }

    fn turned_size(&self) -> (f32, f32) {
        let (width, height) = self.size;
        if self.diagonal {
            (height, width)
        } else {
            (width, height)
        }
    }

    /// The middle of the picture before it is rotated, and how much it is stretched.
    fn layout(&self, source: Size) -> ((f32, f32), (f32, f32)) {
        let (width, height) = self.size;
        let mut scale = (width / source.width as f32, height / source.height as f32);
        if self.keeps_shape {
            scale = (scale.0.min(scale.1), scale.0.min(scale.1));
        }
        let (across, down) = self.turned_size();
        let middle = (
            self.corner.0 + self.offset.0 * scale.0 + across / 2.0,
            self.corner.1 + self.offset.1 * scale.1 - down / 2.0,
        );
        (middle, scale)
    }

    fn bounds(&self, source: Size) -> Rect {
        let ((x, y), _) = self.layout(source);
        let (across, down) = self.turned_size();
        let corners = [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)].map(|(right, low)| {
            let (x, y) = rotated((x + right * across, y + low * down), self.rotation);
            super::nearest((x + self.fraction.0, y + self.fraction.1))
        });
        bounding(corners).unwrap_or_default()
    }

    /// Takes the steps backwards, from the middle of each pixel to the pixel that it shows.
    fn paint(&self, Cutting { image, part }: &Cutting, bounds: Rect) -> TrueColour {
        let (middle, scale) = self.layout(part.size());
        // A little short of the middle, so that a tie goes the way that rounding does.
        const MIDDLE: f32 = 0.499;
        let colour = |at: Point| {
            let (x, y) = (at.x as f32 - self.fraction.0, at.y as f32 - self.fraction.1);
            let (x, y) = rotated((x + MIDDLE, y + MIDDLE), -self.rotation);
            let x = if self.flip_x {
                middle.0 - x
            } else {
                x - middle.0
            };
            let y = if self.flip_y {
                middle.1 - y
            } else {
                y - middle.1
            };
            let (x, y) = if self.diagonal { (y, x) } else { (x, y) };
            let source = Point::new(
                (x / scale.0 + part.width as f32 / 2.0).floor() as i32,
                (y / scale.1 + part.height as f32 / 2.0).floor() as i32,
            );
            if !Rect::from(part.size()).contains(source) {
                return CLEAR;
            }
            let colour = image.get(source + part.corner());
            std::array::from_fn(|channel| {
                (f32::from(colour[channel]) * self.tint[channel] + 0.5) as u8
            })
        };
        TrueColour {
            size: bounds.size(),
            pixels: bounds.points().map(colour).collect(),
        }
    }
}

/// Clockwise about (0, 0), as seen with y downward.
pub fn rotated((x, y): (f32, f32), degrees: f32) -> (f32, f32) {
    if degrees == 0.0 {
        return (x, y);
    }
    let (sin, cos) = degrees.to_radians().sin_cos();
    (x * cos - y * sin, x * sin + y * cos)
}

/// The images read so far, and the stamps made of them.
#[derive(Default)]
pub struct Stamps {
    images: HashMap<(PathBuf, Option<Rgba>), Rc<TrueColour>>,
    pub all: Vec<Stamp>,
    pixels: usize,
    frames: usize,
}

impl Stamps {
    fn pay_for(&mut self, size: Size) -> Result<(), String> {
        // Even a stamp with no width has rows to go through.
        self.pixels = self.pixels.saturating_add(size.max(Size::new(1, 1)).area());
        if self.pixels > MAX_PIXELS {
            return Err(format!(
                "a map's images, tiles and tile objects have at most {MAX_PIXELS} pixels"
            ));
        }
        Ok(())
    }

    pub fn whole_image(&mut self, source: &tiled::Image) -> Result<Cutting, String> {
        let clear = source
            .transparent_colour
            .map(|c| [c.red, c.green, c.blue, 255]);
        let key = (source.source.clone(), clear);
        if !self.images.contains_key(&key) {
            let mut image = read_bytes(&source.source)
                .and_then(|bytes| decode_image(&bytes))
                .map_err(|message| format!("the image {}: {message}", source.source.display()))?;
            self.pay_for(image.size)?;
            for pixel in image
                .pixels
                .iter_mut()
                .filter(|pixel| Some(**pixel) == clear)
            {
                *pixel = CLEAR;
            }
            self.images.insert(key.clone(), Rc::new(image));
        }
        let image = self.images[&key].clone();
        let part = image.size.into();
        Ok(Cutting { image, part })
    }

    /// `None` if the tileset has no such tile.
    pub fn tile(&mut self, tileset: &Tileset, id: u32) -> Result<Option<Cutting>, String> {
        let (source, part) = match (&tileset.image, tileset.get_tile(id)) {
            (Some(image), _) => (self.whole_image(image)?, None),
            (None, Some(tile)) => match &tile.image {
                Some(image) => (self.whole_image(image)?, tile.image_rect),
                None => return Ok(None),
            },
            (None, None) => return Ok(None),
        };
        let whole = source.part;
        let part = match part {
            None => place_in_grid(tileset, id, whole.size()),
            Some(part) => {
                // A side of zero stands for the image's own.
                let side = |side: i32, whole: i32| if side > 0 { side.min(whole) } else { whole };
                let (width, height) = (
                    side(part.width, whole.width),
                    side(part.height, whole.height),
                );
                let corner = Point::new(part.x, part.y);
                whole
                    .contains(corner)
                    .then_some(Rect::at(corner, Size::new(width, height)))
            }
        };
        Ok(part.map(|part| Cutting { part, ..source }))
    }

    /// The frames of a tile's animation, with their ticks. `None` if any is missing.
    pub fn frames(
        &mut self,
        tileset: &Tileset,
        id: u32,
    ) -> Result<Option<Vec<(Cutting, u32)>>, String> {
        let animation = tileset.get_tile(id).and_then(|tile| tile.animation.clone());
        let mut steps = animation.unwrap_or_default();
        if steps.is_empty() {
            steps.push(tiled::Frame {
                tile_id: id,
                duration: 0,
            });
        }
        self.frames += steps.len();
        if self.frames > MAX_FRAMES {
            return Err(format!(
                "a map's different tiles and its tile objects have at most {MAX_FRAMES} frames"
            ));
        }
        let mut frames = Vec::new();
        for step in steps {
            let ticks = (step.duration.saturating_mul(TICKS_PER_SECOND) / 500).div_ceil(2);
            match self.tile(tileset, step.tile_id)? {
                Some(cutting) => frames.push((cutting, ticks.clamp(1, u16::MAX.into()))),
                None => return Ok(None),
            }
        }
        Ok(Some(frames))
    }

    /// Makes a stamp of one frame or more, and returns its number.
    pub fn add(&mut self, frames: &[(Cutting, u32)], pose: Pose) -> Result<usize, String> {
        let mut stamp = Stamp {
            bounds: pose.bounds(frames[0].0.part.size()),
            frames: Vec::new(),
        };
        for (cutting, ticks) in frames {
            self.pay_for(stamp.bounds.size())?;
            stamp
                .frames
                .push((pose.paint(cutting, stamp.bounds), *ticks));
        }
        self.all.push(stamp);
        Ok(self.all.len() - 1)
    }
}

fn place_in_grid(tileset: &Tileset, id: u32, image: Size) -> Option<Rect> {
    let (margin, spacing) = (i64::from(tileset.margin), i64::from(tileset.spacing));
    let (width, height) = (
        i64::from(tileset.tile_width),
        i64::from(tileset.tile_height),
    );
    let fitting =
        |side: i32, tile: i64| (i64::from(side) - margin + spacing).max(0) / (tile + spacing);
    let (columns, rows, id) = (
        fitting(image.width, width),
        fitting(image.height, height),
        i64::from(id),
    );
    (id < columns * rows).then(|| {
        let x = margin + id % columns * (width + spacing);
        let y = margin + id / columns * (height + spacing);
        Rect::new(x as i32, y as i32, width as i32, height as i32)
    })
}
