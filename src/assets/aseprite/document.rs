//! The header and the chunks of an Aseprite file. Those that change no pixel are passed over.

use std::collections::{BTreeMap, HashMap};

use super::bytes::{Bytes, damaged};
use crate::assets::budget::Budget;
use crate::assets::image::Rgba;
use crate::engine::{Point, Size};

const BLEND_MODES: &str = "Normal,Multiply,Screen,Overlay,Darken,Lighten,Color Dodge,Color Burn,\
    Hard Light,Soft Light,Difference,Exclusion,Hue,Saturation,Color,Luminosity,Addition,Subtract,\
    Divide";

pub struct Layer {
    pub name: String,
    /// Whether it and every group round it are visible.
    pub shown: bool,
    pub background: bool,
    pub opacity: u8,
    pub tileset: Option<u32>,
    /// What about it, or about a group round it, cannot be drawn; and the number of that layer.
    pub obstacle: Option<(&'static str, usize)>,
}

/// What one layer shows in one frame.
#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub corner: Point,
    pub opacity: u8,
    /// How many layers it is moved up.
    pub z_index: i32,
    pub kind: CelKind,
    /// Its width and height, and then what its kind says.
    pub content: Bytes<'a>,
}

#[derive(Clone, Copy)]
pub enum CelKind {
    Raw,
    Compressed,
    Tilemap,
}

pub struct Tileset {
    pub tile: Size,
    /// The pixels of one tile after another, as the file stores pixels.
    pub samples: Vec<u8>,
}

/// As much of a file as has been read.
pub struct Document<'a> {
    pub size: Size,
    pub frame_count: usize,
    /// 4 for RGBA, 2 for grey and alpha, 1 for an index into the palette.
    pub bytes_per_pixel: usize,
    pub clear_index: u8,
    pub palette: [Rgba; 256],
    pub layers: Vec<Layer>,
    /// For each frame, by layer.
    pub cels: Vec<BTreeMap<usize, Cel<'a>>>,
    pub tilesets: HashMap<u32, Tileset>,
    pub tags: Option<Bytes<'a>>,
    layers_have_opacity: bool,
    groups_have_opacity: bool,
    has_new_palette: bool,
    /// The latest layer, after the groups that it is in.
    ancestry: Vec<usize>,
}

impl<'a> Document<'a> {
    /// Reads the header, and pays for all the frames.
    pub fn new(mut header: Bytes, budget: &mut Budget) -> Result<Self, String> {
        let frame_count = usize::from(header.skip(6)?.word()?);
        let (width, height, depth) = (header.word()?, header.word()?, header.word()?);
        let flags = header.dword()?;
        let clear_index = header.skip(10)?.byte()?;
        let [across, down] = header.skip(5)?.array()?;
        if frame_count == 0 || ![8, 16, 32].contains(&depth) {
            return Err(damaged());
        } else if across != down && across.min(down) != 0 {
            return Err(format!(
                "the pixel aspect ratio is {across}:{down}, but only square pixels can be drawn"
            ));
        }
        budget.frames(frame_count)?;
        Ok(Document {
            size: budget.pictures(frame_count, width.into(), height.into())?,
            frame_count,
            bytes_per_pixel: usize::from(depth / 8),
            clear_index,
            palette: [[0; 4]; 256],
            layers: Vec::new(),
            cels: Vec::new(),
            tilesets: HashMap::new(),
            tags: None,
            layers_have_opacity: flags & 1 != 0,
            groups_have_opacity: flags & 2 != 0,
            has_new_palette: false,
            ancestry: Vec::new(),
        })
    }

    /// Takes in the next frame, and returns the milliseconds that it lasts.
    pub fn read_frame(&mut self, mut frame: Bytes<'a>, budget: &mut Budget) -> Result<u16, String> {
        let (magic, old_count, milliseconds) = (frame.word()?, frame.word()?, frame.word()?);
        let count = frame.skip(2)?.dword()?;
        if magic != 0xF1FA {
            return Err(damaged());
        }
        let mut cels = BTreeMap::new();
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = frame.sized()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => self.read_old_palette(chunk, |level| level)?,
                0x0011 if !self.has_new_palette => {
                    self.read_old_palette(chunk, |six_bits| six_bits << 2 | six_bits >> 4)?;
                }
                0x2004 => self.read_layer(chunk)?,
                0x2005 => cels.extend([self.read_cel(chunk)?]),
                0x2018 => self.tags = Some(chunk),
                0x2019 => self.read_palette(chunk)?,
                0x2023 => self.read_tileset(chunk, budget)?,
                _ => {}
            }
        }
        self.cels.push(cels);
        Ok(milliseconds)
    }

    fn read_layer(&mut self, mut chunk: Bytes) -> Result<(), String> {
        let (flags, kind, depth) = (chunk.word()?, chunk.word()?, chunk.word()?);
        let (blend, opacity) = (chunk.skip(4)?.word()?, chunk.byte()?);
        let name = chunk.skip(3)?.string()?;
        let (visible, background, reference) = (flags & 1 != 0, flags & 8 != 0, flags & 64 != 0);
        let (is_group, is_tilemap) = (kind == 1, kind == 2);
        let obstacle = if kind > 2 {
            Some("its unknown kind")
        } else if is_group && !self.groups_have_opacity {
            None
        } else if blend != 0 {
            BLEND_MODES
                .split(',')
                .nth(blend.into())
                .or(Some("its mode"))
        } else {
            (is_group && opacity < 255).then_some("a group's opacity")
        };
        self.ancestry.truncate(depth.into());
        let group = self.ancestry.last().map(|&group| &self.layers[group]);
        let layer = Layer {
            name,
            // A reference layer is only there to be traced over.
            shown: visible && !reference && group.is_none_or(|group| group.shown),
            background,
            opacity: if self.layers_have_opacity {
                opacity
            } else {
                255
            },
            tileset: is_tilemap.then(|| chunk.dword()).transpose()?,
            obstacle: obstacle
                .map(|what| (what, self.layers.len()))
                .or(group.and_then(|group| group.obstacle)),
        };
        self.ancestry.push(self.layers.len());
        self.layers.push(layer);
        Ok(())
    }

    /// A cel, after the number of its layer.
    fn read_cel(&self, mut chunk: Bytes<'a>) -> Result<(usize, Cel<'a>), String> {
        let layer = usize::from(chunk.word()?);
        let corner = Point::new(chunk.short()?, chunk.short()?);
        let (opacity, kind, z_index) = (chunk.byte()?, chunk.word()?, chunk.short()?);
        chunk.skip(5)?;
        let (kind, content) = match kind {
            0 => (CelKind::Raw, chunk),
            // A link to the same layer in an earlier frame.
            1 => {
                let frame = self.cels.get(usize::from(chunk.word()?));
                let cel = frame.and_then(|cels| cels.get(&layer));
                cel.map(|cel| (cel.kind, cel.content)).ok_or_else(damaged)?
            }
            2 => (CelKind::Compressed, chunk),
            3 => (CelKind::Tilemap, chunk),
            _ => return Err(format!("cels of type {kind} cannot be drawn")),
        };
        let cel = Cel {
            corner,
            opacity,
            z_index,
            kind,
            content,
        };
        Ok((layer, cel))
    }

    fn read_palette(&mut self, mut chunk: Bytes) -> Result<(), String> {
        let (first, last) = (chunk.skip(4)?.dword()?, chunk.dword()?);
        chunk.skip(8)?;
        for index in first..=last.min(255) {
            let named = chunk.word()? & 1 != 0;
            self.palette[index as usize] = chunk.array()?;
            if named {
                chunk.string()?;
            }
        }
        self.has_new_palette = true;
        Ok(())
    }

    fn read_old_palette(&mut self, mut chunk: Bytes, widen: fn(u8) -> u8) -> Result<(), String> {
        let mut index = 0;
        for _ in 0..chunk.word()? {
            index += usize::from(chunk.byte()?);
            // A count of 0 stands for 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?.map(widen);
                *self.palette.get_mut(index).ok_or_else(damaged)? = [red, green, blue, 255];
                index += 1;
            }
        }
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Bytes, budget: &mut Budget) -> Result<(), String> {
        let (id, flags, count) = (chunk.dword()?, chunk.dword()?, chunk.dword()? as usize);
        let (width, height) = (chunk.word()?, chunk.word()?);
        chunk.skip(16)?.string()?;
        let (linked, embedded) = (flags & 1 != 0, flags & 2 != 0);
        if embedded {
            let tile = budget.pictures(count, width.into(), height.into())?;
            let length = chunk.skip(if linked { 8 } else { 0 })?.dword()?;
            let packed = chunk.part(length as usize)?;
            let samples = packed.inflate(count * tile.area() * self.bytes_per_pixel)?;
            self.tilesets.insert(id, Tileset { tile, samples });
        }
        Ok(())
    }
}
