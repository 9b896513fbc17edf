//! Tests of whole sprites folders, and the helpers that build them.

mod pixels;
mod sheets;

use super::{Art, Folder, Loader, Names};
use crate::engine::{Animation, Point, Sprite};

/// A sprites folder that has loaded.
#[derive(Debug)]
pub struct Loaded {
    pub art: Art,
    pub names: Names,
}

impl Loaded {
    pub fn picture(&self, name: &str) -> &Animation {
        &self.art.pictures[self.names.require(name).unwrap()]
    }

    /// A sprite's rows, with the red of each pixel as a character. See [`drawn`].
    pub fn rows(&self, sprite: &Sprite) -> String {
        let letter = |x, y| match sprite.get(Point::new(x, y)).0 {
            0 => '.',
            index => char::from(self.art.palette.colours()[usize::from(index)].0[0]),
        };
        let row = |y| (0..sprite.size().width).map(|x| letter(x, y)).collect();
        let rows: Vec<String> = (0..sprite.size().height).map(row).collect();
        rows.join(" ")
    }

    pub fn shows(&self, name: &str) -> String {
        self.rows(self.picture(name).frame(0))
    }
}

/// These files, after a palette of the one colour that [`drawn`] makes of `a`.
pub fn folder(files: &[(&str, &[u8])]) -> Folder {
    let mut folder = Folder::default();
    folder.insert("palette.ron", br#"{'a': "610000"}"#);
    for (path, bytes) in files {
        folder.insert(path, bytes.to_vec());
    }
    folder
}

pub fn load_folder(folder: &Folder) -> Result<Loaded, String> {
    let mut loader = Loader::default();
    let art = Art::load(folder, &mut loader).and_then(|art| loader.checkpoint().map(|()| art));
    Ok(Loaded {
        art: art.map_err(|problems| problems.to_string())?,
        names: loader.names,
    })
}

pub fn load(files: &[(&str, &[u8])]) -> Result<Loaded, String> {
    load_folder(&folder(files))
}

#[track_caller]
pub fn assert_refused(files: &[(&str, &[u8])], cause: &str) {
    let message = load(files).map(|_| ()).unwrap_err();
    assert!(message.contains(cause), "{message}");
}

/// A PNG of these chunks, with the right checksums whatever is in them.
fn png_of(chunks: &[([u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in chunks.iter().chain(&[(*b"IEND", Vec::new())]) {
        let body = [&kind[..], data].concat();
        let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
        let crc = body
            .iter()
            .fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
        file.extend(
            [
                &(data.len() as u32).to_be_bytes()[..],
                &body,
                &(!crc).to_be_bytes(),
            ]
            .concat(),
        );
    }
    file
}

fn rgba_png(width: usize, pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(pixels.as_flattened())
        .unwrap();
    file
}

/// Pixels whose red is the code of a character. A full stop is clear, and a space ends a row.
pub fn rgba(rows: &str) -> (usize, Vec<[u8; 4]>) {
    let pixel = |red: u8| [red, 0, 0, if red == b'.' { 0 } else { 255 }];
    let pixels = rows.bytes().filter(|&byte| byte != b' ').map(pixel);
    (rows.find(' ').unwrap_or(rows.len()), pixels.collect())
}

/// The same as a PNG.
pub fn drawn(rows: &str) -> Vec<u8> {
    let (width, pixels) = rgba(rows);
    rgba_png(width, &pixels)
}
