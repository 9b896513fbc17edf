//! The sprites folder, loaded: one palette, and every picture by the name `sheet/frame`.

use serde::Deserialize;

use super::sheet::Sheet;
use super::{Entries, File, Folder, Id, Kind, Loader, Problems, Table};
use crate::engine::{Animation, Colour, Palette, Rgb, Sprite, Terrain};

impl Kind for Animation {
    const NOUN: &'static str = "picture";
}

impl Kind for Terrain {
    const NOUN: &'static str = "terrain";
}

/// Everything that can be drawn.
#[derive(Debug)]
pub struct Art {
    /// The colours of `palette.ron`, in order.
    pub palette: Palette,
    /// The letters that stand for them.
    pub letters: Letters,
    /// Frames and animations alike.
    pub pictures: Table<Animation>,
    /// Tiles that follow their neighbours.
    pub terrains: Table<Terrain>,
}

impl Art {
    /// Loads every sheet, and declares its pictures and terrains to `loader`.
    pub fn load(sprites: &Folder, loader: &mut Loader) -> Result<Art, Problems> {
        let (palette, letters) = read_palette(Loader::required(sprites, "palette")?, loader);
        loader.checkpoint()?;
        let (mut pictures, mut terrains) = (Vec::new(), Vec::new());
        for (prefix, file) in sprites.under("").filter(|(name, _)| *name != "palette") {
            let sheet = Sheet::read(file, &letters, loader);
            pictures.extend(declared(sheet.pictures, prefix, file, loader));
            terrains.extend(declared(sheet.terrains, prefix, file, loader));
        }
        Ok(Art {
            palette,
            letters,
            pictures: Table::from_iter(pictures),
            terrains: Table::from_iter(terrains),
        })
    }

    /// The frame of a picture to show `ticks` after it began.
    #[inline]
    pub fn frame(&self, picture: Id<Animation>, ticks: u32) -> &Sprite {
        self.pictures[picture].frame(ticks)
    }
}

fn declared<T: Kind>(
    entries: Vec<(String, T)>,
    prefix: &str,
    file: &File,
    loader: &mut Loader,
) -> Vec<T> {
    let declare = |(name, value): (String, T)| {
        let id = loader.names.declare::<T>(&format!("{prefix}/{name}"));
        id.map(|_| value)
            .map_err(|message| loader.report(file, &[&name], message))
            .ok()
    };
    entries.into_iter().filter_map(declare).collect()
}

/// Which colour each letter stands for in a drawing. A full stop is clear.
#[derive(Debug)]
pub struct Letters([Option<Colour>; 128]);

impl Letters {
    /// The colour of a letter, or a message.
    #[inline]
    pub fn colour(&self, letter: char) -> Result<Colour, String> {
        let found = self.0.get(letter as usize).copied().flatten();
        found.ok_or_else(|| format!("the palette has no colour {letter:?}"))
    }
}

/// Six hexadecimal digits, with or without a `#`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Hex(Rgb);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Hex, String> {
        let digits = Some(text.trim_start_matches('#')).filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = number
            .ok_or(format!("\"{text}\" is not a colour like \"c6d94a\""))?
            .to_be_bytes();
        Ok(Hex(Rgb::new(red, green, blue)))
    }
}

fn read_palette(file: &File, loader: &mut Loader) -> (Palette, Letters) {
    let (mut colours, mut letters) = (Vec::new(), Letters([None; 128]));
    letters.0[usize::from(b'.')] = Some(Colour::CLEAR);
    for (letter, Hex(colour)) in loader
        .read::<Entries<char, Hex>>(file)
        .unwrap_or_default()
        .0
    {
        if let Some(unused @ None) = letters.0.get_mut(letter as usize) {
            colours.push(colour);
            *unused = Some(Colour(colours.len() as u8));
        } else {
            let message = format!("{letter:?} is taken, or is not an ASCII character");
            loader.report(file, &[&letter.to_string()], message);
        }
    }
    (Palette::new(colours), letters)
}
