//! The sprites folder, loaded: one palette, and every picture by the name `sheet/frame`.

use std::collections::HashSet;

use super::budget::Budget;
use super::colours::{Colours, Hex};
use super::sheet::Workshop;
use super::source::sources;
use super::{Approximated, Entries, File, Folder, Id, Kind, Loader, Problems, Table};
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
    /// The colours of `palette.ron`, in order, and then those of images.
    pub palette: Palette,
    /// The letters that stand for those of `palette.ron`.
    pub letters: Letters,
    /// Frames and animations alike.
    pub pictures: Table<Animation>,
    /// Tiles that follow their neighbours.
    pub terrains: Table<Terrain>,
    /// What the palette had no room for. All zero if every pixel is exact.
    pub approximated: Approximated,
}

impl Art {
    /// Loads every sheet and image, and declares their pictures and terrains to `loader`.
    pub fn load(sprites: &Folder, loader: &mut Loader) -> Result<Art, Problems> {
        let (own, letters) = read_palette(Loader::required(sprites, "palette")?, loader);
        loader.checkpoint()?;
        let mut workshop = Workshop {
            letters,
            colours: Colours::new(own),
            budget: Budget::default(),
        };
        let mut sheets = Vec::new();
        // The pictures of images on their own, which replace those of the same name in sheets.
        let mut replacing = HashSet::new();
        for source in sources(sprites, loader) {
            let reports = loader.reports();
            let sheet = workshop.sheet(&source, loader);
            if loader.reports() > reports {
                source.excuse(loader);
            }
            if source.written.is_none() {
                replacing.extend(
                    sheet
                        .pictures
                        .iter()
                        .map(|(name, _)| source.full_name(name)),
                );
            }
            sheets.push((source, sheet));
        }
        let (mut pictures, mut terrains) = (Vec::new(), Vec::new());
        for (source, mut sheet) in sheets {
            if source.written.is_some() && !replacing.is_empty() {
                let replaced = |name: &str| replacing.contains(&source.full_name(name));
                sheet.pictures.retain(|(name, _)| !replaced(name));
            }
            pictures.extend(source.declared(sheet.pictures, loader));
            terrains.extend(source.declared(sheet.terrains, loader));
        }
        Ok(Art {
            palette: workshop.colours.palette(),
            letters: workshop.letters,
            pictures: Table::from_iter(pictures),
            terrains: Table::from_iter(terrains),
            approximated: workshop.colours.approximated,
        })
    }

    /// The frame of a picture to show `ticks` after it began.
    #[inline]
    pub fn frame(&self, picture: Id<Animation>, ticks: u32) -> &Sprite {
        self.pictures[picture].frame(ticks)
    }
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

fn read_palette(file: &File, loader: &mut Loader) -> (Vec<Rgb>, Letters) {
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
    (colours, letters)
}
