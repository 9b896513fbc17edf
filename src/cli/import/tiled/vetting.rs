//! Looks over each file before the `tiled` crate reads it.
//!
//! The crate trusts a file: it reserves whatever a count says, unpacks without a limit, follows
//! templates in circles, and panics on a layer with too few tiles. It also lacks the plain XML layer
//! format. So it is given a copy that has been checked, and whose layers are CSV or plain base64.

use std::io::{self, Cursor};
use std::path::Path;

use super::packing::unpack_tiles;
use super::xml::{Piece, Scanner, Tag};
use crate::cli::import::text;

const MAX_DEPTH: usize = 48;
const MAX_FILES: usize = 2000;
const MAX_BYTES: usize = 128 << 20;
/// Of elements other than the tiles of layers.
const MAX_ELEMENTS: usize = 200_000;
const MAX_TILESETS: usize = 256;
/// Of all layers together.
const MAX_CELLS: usize = 8 << 20;
/// The furthest from zero that a layer or a chunk may reach, in tiles.
const FURTHEST: i32 = 1 << 16;
/// The crate keeps an infinite map in whole chunks of this side.
const CHUNK: usize = 16;

/// What a map, its tilesets and its templates have used so far.
#[derive(Default)]
pub struct Vetter {
    files: usize,
    bytes: usize,
    elements: usize,
    tilesets: usize,
    cells: usize,
    is_infinite: bool,
}

impl tiled::ResourceReader for Vetter {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Cursor<String>> {
        self.read(path).map(Cursor::new).map_err(io::Error::other)
    }
}

fn spend(used: &mut usize, more: usize, most: usize, what: &str) -> Result<(), String> {
    *used = used.saturating_add(more);
    if *used > most {
        return Err(format!("a map has at most {most} {what}"));
    }
    Ok(())
}

impl Vetter {
    fn read(&mut self, path: &Path) -> Result<String, String> {
        spend(&mut self.files, 1, MAX_FILES, "tileset and template files")?;
        let text = text::read(path)?;
        spend(&mut self.bytes, text.len(), MAX_BYTES, "bytes of XML")?;
        if text.trim_start().starts_with('{') {
            return Err("this is JSON: in Tiled, save it as XML (.tsx or .tx)".to_owned());
        }
        let mut scanner = Scanner::new(&text);
        self.copy(&mut scanner)
            .map_err(|message| format!("line {}: {message}", scanner.line()))
    }

    /// Copies the outermost element.
    fn copy(&mut self, scanner: &mut Scanner) -> Result<String, String> {
        let (mut copy, mut open) = (String::new(), Vec::<Tag>::new());
        loop {
            match scanner.next().ok_or(BROKEN)? {
                Piece::Text(_) if open.is_empty() => continue,
                Piece::Text(text) => copy += text,
                Piece::Close(name) => {
                    open.pop().filter(|tag| tag.name == name).ok_or(BROKEN)?;
                    copy += &format!("</{name}>");
                }
                Piece::Open(mut tag) => {
                    self.amend(&mut tag, &open)?;
                    if tag.name == "data" {
                        copy += &self.layer_data(tag, open.last(), scanner)?;
                    } else {
                        copy += &tag.to_string();
                        open.extend((!tag.is_empty).then_some(tag));
                    }
                }
            }
            if open.is_empty() {
                return Ok(copy);
            }
        }
    }

    fn amend(&mut self, tag: &mut Tag, open: &[Tag]) -> Result<(), String> {
        spend(&mut self.elements, 1, MAX_ELEMENTS, "XML elements")?;
        let is_first_file = self.files == 1;
        if open.len() == MAX_DEPTH {
            return Err(format!("elements nest at most {MAX_DEPTH} deep"));
        } else if is_first_file && open.is_empty() && tag.name != "map" {
            return Err(format!(
                "this is a <{}>, not a <map>: import the .tmx file",
                tag.name
            ));
        }
        match tag.name {
            "map" if is_first_file && open.is_empty() => {
                self.is_infinite = tag.get("infinite") == Some("1");
                tag.set("infinite", if self.is_infinite { "1" } else { "0" });
            }
            // Like Tiled, the importer counts tiles and columns in the image itself.
            "tileset" => {
                if is_first_file {
                    spend(&mut self.tilesets, 1, MAX_TILESETS, "tilesets")?;
                }
                tag.set("tilecount", "0");
                tag.set("columns", "0");
            }
            "image" if tag.get("source").is_none() => {
                return Err("an embedded image cannot be read: save it as a PNG file".to_owned());
            }
            "image" => {
                tag.set("width", "0");
                tag.set("height", "0");
            }
            // Only a map's own objects need templates, and no circle can begin without another.
            "object" if !is_first_file => tag.remove("template"),
            _ => {}
        }
        Ok(())
    }

    /// Copies a whole `<data>` element.
    fn layer_data(
        &mut self,
        mut data: Tag,
        layer: Option<&Tag>,
        scanner: &mut Scanner,
    ) -> Result<String, String> {
        let (written, is_empty) = (data.clone(), std::mem::take(&mut data.is_empty));
        data.set("encoding", written.get("encoding").unwrap_or("csv"));
        if data.get("compression") == Some("") {
            data.remove("compression");
        }
        let mut unpacked = data.clone();
        unpacked.remove("compression");
        let mut copy = unpacked.to_string();
        if !self.is_infinite {
            let count = self.cells_of(layer.ok_or(BROKEN)?, 1)?;
            copy += &tiles(&written, &data, count, scanner)?;
        }
        while self.is_infinite && !is_empty {
            match scanner.next().ok_or(BROKEN)? {
                Piece::Text(text) if text.trim().is_empty() => {}
                Piece::Close("data") => break,
                Piece::Open(chunk) if chunk.name == "chunk" => {
                    let count = self.cells_of(&chunk, CHUNK)?;
                    copy += &format!("{chunk}{}</chunk>", tiles(&chunk, &data, count, scanner)?);
                }
                _ => return Err("the layers of an infinite map hold only chunks".to_owned()),
            }
        }
        Ok(copy + "</data>")
    }

    /// How many tiles a layer or chunk holds. Each side is paid for in whole `step`s.
    fn cells_of(&mut self, tag: &Tag, step: usize) -> Result<usize, String> {
        let number = |name: &str, least: i32| {
            let value = tag.get(name).unwrap_or("0").parse().ok();
            value
                .filter(|value| (least..=FURTHEST).contains(value))
                .ok_or(format!(
                    "the {name} of a {} is from {least} to {FURTHEST}",
                    tag.name
                ))
        };
        let (width, height) = (number("width", 1)? as usize, number("height", 1)? as usize);
        number("x", -FURTHEST).and(number("y", -FURTHEST))?;
        let paid = width
            .next_multiple_of(step)
            .saturating_mul(height.next_multiple_of(step));
        spend(&mut self.cells, paid, MAX_CELLS, "cells in all its layers")?;
        Ok(width * height)
    }
}

const BROKEN: &str = "the XML is broken, or cut short";

/// The `count` tiles up to the end of `holder`, as text in the encoding of `data`.
fn tiles(holder: &Tag, data: &Tag, count: usize, scanner: &mut Scanner) -> Result<String, String> {
    if holder.is_empty {
        return Err("this layer has no tiles, not even empty ones".to_owned());
    }
    let mut text = String::new();
    loop {
        match scanner.next().ok_or(BROKEN)? {
            Piece::Text(more) => {
                let more = more.trim_start_matches("<![CDATA[").trim_end_matches("]]>");
                let is_csv = data.get("encoding") == Some("csv");
                text += &if is_csv {
                    more.trim().to_owned()
                } else {
                    more.replace(char::is_whitespace, "")
                };
            }
            Piece::Open(tile) if tile.name == "tile" => {
                text += if text.is_empty() { "" } else { "," };
                text += tile.get("gid").unwrap_or("0");
            }
            Piece::Close("tile") => {}
            Piece::Close(name) if name == holder.name => break,
            _ => return Err(BROKEN.to_owned()),
        }
    }
    unpack_tiles(text, data.get("encoding"), data.get("compression"), count)
}
