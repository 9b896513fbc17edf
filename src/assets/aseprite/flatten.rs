//! Paints the cels of one frame over each other, rounding as Aseprite does.

use super::bytes::{Bytes, damaged};
use super::document::{Cel, CelKind, Document, Layer};
use crate::assets::budget::Budget;
use crate::assets::image::{Rgba, TrueColour};
use crate::engine::{Point, Rect, Size};

/// The picture of the frame that was read last.
pub fn latest_frame(document: &Document, budget: &mut Budget) -> Result<TrueColour, String> {
    let size = document.size;
    let mut pixels = vec![[0; 4]; size.area()];
    let mut cels: Vec<_> = document.cels.last().into_iter().flatten().collect();
    cels.sort_by_key(|&(&layer, cel)| (layer as i32 + cel.z_index, cel.z_index));
    for (&layer, cel) in cels {
        let layer = document.layers.get(layer).ok_or_else(damaged)?;
        if !layer.shown {
            continue;
        }
        if let Some((what, culprit)) = layer.obstacle {
            return Err(format!(
                "layer {:?} cannot be drawn because of {what}: only Normal blending is supported. \
                 Merge or hide the layer, or export a PNG in this file's place",
                document.layers[culprit].name
            ));
        }
        let (cel_size, samples) = unpack(document, layer, cel, budget)
            .map_err(|message| format!("layer {:?}: {message}", layer.name))?;
        let opacity = scale(cel.opacity, layer.opacity);
        let places = Rect::at(cel.corner, cel_size).points();
        for (at, sample) in places.zip(samples.chunks(document.bytes_per_pixel)) {
            if Rect::from(size).contains(at) {
                let under = &mut pixels[(at.y * size.width + at.x) as usize];
                *under = blend(*under, colour(document, layer, sample), opacity);
            }
        }
    }
    Ok(TrueColour { size, pixels })
}

/// A cel's size, and its pixels as the file stores pixels.
fn unpack(
    document: &Document,
    layer: &Layer,
    cel: &Cel,
    budget: &mut Budget,
) -> Result<(Size, Vec<u8>), String> {
    let mut content = cel.content;
    let size = budget.pictures(1, content.word()?.into(), content.word()?.into())?;
    let length = size.area() * document.bytes_per_pixel;
    match cel.kind {
        CelKind::Raw => Ok((size, content.part(length)?.0.to_vec())),
        CelKind::Compressed => Ok((size, content.inflate(length)?)),
        CelKind::Tilemap => lay_tiles(document, layer, size, content, budget),
    }
}

fn lay_tiles(
    document: &Document,
    layer: &Layer,
    map: Size,
    mut content: Bytes,
    budget: &mut Budget,
) -> Result<(Size, Vec<u8>), String> {
    let tileset = layer.tileset.and_then(|id| document.tilesets.get(&id));
    let tileset = tileset.ok_or("a tileset that is kept in another file cannot be drawn")?;
    let (bits, number_mask) = (content.word()?, content.dword()?);
    let (x_mask, y_mask, diagonal_mask) = (content.dword()?, content.dword()?, content.dword()?);
    if bits != 32 {
        return Err(format!("a tilemap of {bits} bits a tile cannot be drawn"));
    }
    let Size { width, height } = tileset.tile;
    let size = budget.pictures(1, (map.width * width) as u32, (map.height * height) as u32)?;
    let entries = content.skip(10)?.inflate(map.area() * 4)?;
    let (entries, depth) = (entries.as_chunks().0, document.bytes_per_pixel);
    let mut samples = Vec::with_capacity(size.area() * depth);
    for Point { x, y } in Rect::from(size).points() {
        let entry = u32::from_le_bytes(entries[(y / height * map.width + x / width) as usize]);
        if entry & diagonal_mask != 0 {
            return Err("a diagonally flipped tile cannot be drawn".to_owned());
        }
        let flip = |mask: u32, at: i32, side: i32| match entry & mask {
            0 => at % side,
            _ => side - 1 - at % side,
        };
        let inside = flip(y_mask, y, height) * width + flip(x_mask, x, width);
        let mut tiles = tileset.samples.chunks(tileset.tile.area() * depth);
        let tile = tiles.nth((entry & number_mask) as usize);
        let tile = tile.ok_or("a tile that is not in the tileset cannot be drawn")?;
        samples.extend(&tile[inside as usize * depth..][..depth]);
    }
    Ok((size, samples))
}

fn colour(document: &Document, layer: &Layer, sample: &[u8]) -> Rgba {
    match *sample {
        [red, green, blue, alpha] => [red, green, blue, alpha],
        [grey, alpha] => [grey, grey, grey, alpha],
        [index] if index != document.clear_index || layer.background => {
            document.palette[usize::from(index)]
        }
        _ => [0; 4],
    }
}

/// The product of two fractions of 255.
fn scale(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// Porter and Duff's "over", on colours that are not multiplied by their alpha.
fn blend(under: Rgba, over: Rgba, opacity: u8) -> Rgba {
    let cover = scale(over[3], opacity);
    if cover == 0 {
        return under;
    }
    let alpha = cover + (under[3] - scale(under[3], cover));
    let mix = |channel: usize| {
        let (from, to) = (i32::from(under[channel]), i32::from(over[channel]));
        (from + (to - from) * i32::from(cover) / i32::from(alpha)) as u8
    };
    [mix(0), mix(1), mix(2), alpha]
}
