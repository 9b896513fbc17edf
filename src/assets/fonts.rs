//! The two fonts, unpacked from the public-domain X11 "misc-fixed" bitmaps in `embedded-graphics`.
//!
//! Their glyphs are all of one width. Trimming each to its ink makes text easier to read, and fits a
//! fifth more on a line. Digits keep their width, so that a changing number stands still.

use std::collections::BTreeMap;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self, MonoFont, mapping};
use embedded_graphics::prelude::OriginDimensions;

use crate::engine::{Cell, Colour, Font, Point, Rect, Size, Sprite};

/// The code pages that between them hold Latin with its accents, Greek, Cyrillic and curly quotes.
macro_rules! code_pages {
    ($font:ident) => {
        [
            (&mono_font::iso_8859_1::$font, &mapping::ISO_8859_1),
            (&mono_font::iso_8859_2::$font, &mapping::ISO_8859_2),
            (&mono_font::iso_8859_3::$font, &mapping::ISO_8859_3),
            (&mono_font::iso_8859_5::$font, &mapping::ISO_8859_5),
            (&mono_font::iso_8859_7::$font, &mapping::ISO_8859_7),
            (&mono_font::iso_8859_13::$font, &mapping::ISO_8859_13),
            (&mono_font::iso_8859_16::$font, &mapping::ISO_8859_16),
        ]
    };
}

/// The font of dialogue, menus and the HUD: 10 pixels high, on lines of 11.
pub fn text_font() -> Font {
    unpack(&code_pages!(FONT_6X10), BTreeMap::new())
}

/// The bold font of headings: 13 pixels high, on lines of 14.
pub fn heading_font() -> Font {
    /// The row under the foot of a letter.
    const BASELINE: i32 = 11;
    let redrawn = WIDE_BOLD.map(|(letter, rows)| {
        let rows: Vec<&str> = rows.split(' ').collect();
        let top = BASELINE - rows.len() as i32;
        let glyph = Sprite::new(Size::new(9, 13), |at| {
            let row = rows.get((at.y - top) as usize).unwrap_or(&"");
            Colour((row.as_bytes().get(at.x as usize) == Some(&b'#')).into())
        });
        (letter, glyph)
    });
    unpack(&code_pages!(FONT_7X13_BOLD), redrawn.into())
}

/// Three bold strokes do not fit in the font's six pixels, so these are drawn in eight.
#[rustfmt::skip]
const WIDE_BOLD: [(char, &str); 4] = [
    ('m', "#######. ##.##.## ##.##.## ##.##.## ##.##.## ##.##.##"),
    ('w', "##....## ##.##.## ##.##.## ##.##.## ######## .##..##."),
    ('M', "##....## ###..### ######## ##.##.## ##.##.## ##....## ##....## ##....## ##....##"),
    ('W', "##....## ##....## ##....## ##....## ##.##.## ##.##.## ######## ###..### ##....##"),
];

/// Adds to `glyphs` every character that they lack.
fn unpack(
    pages: &[(&MonoFont, &mapping::StrGlyphMapping)],
    mut glyphs: BTreeMap<char, Sprite>,
) -> Font {
    for (font, characters) in pages {
        for (index, character) in characters
            .chars()
            .enumerate()
            .filter(|(_, character)| !character.is_control())
        {
            glyphs
                .entry(character)
                .or_insert_with(|| glyph(font, index as i32, character));
        }
    }
    // Typographers' marks that no code page has, each made of a glyph that one does.
    for (mark, part, times) in [
        ('–', '―', 1),
        ('—', '―', 2),
        ('…', '.', 3),
        ('‚', ',', 1),
        ('‑', '-', 1),
    ] {
        let part = &glyphs[&part];
        let (size, joined) = (part.size(), i32::from(mark == '—'));
        let step = size.width - joined;
        let made = Sprite::new(Size::new(step * times + joined, size.height), |at| {
            part.get(Point::new(
                if at.x < step * times {
                    at.x % step
                } else {
                    step
                },
                at.y,
            ))
        });
        glyphs.insert(mark, made);
    }
    Font::new(pages[0].0.character_size.height as i32 + 1, glyphs)
}

fn glyph(font: &MonoFont, index: i32, character: char) -> Sprite {
    let cell = Size::new(
        font.character_size.width as i32,
        font.character_size.height as i32,
    );
    let per_row = font.image.size().width as i32 / cell.width;
    let corner = Point::new(index % per_row * cell.width, index / per_row * cell.height);
    let whole = Sprite::new(cell, |at| {
        let pixel = font.image.pixel((corner.x + at.x, corner.y + at.y).into());
        Colour(pixel.is_some_and(|pixel| pixel.is_on()).into())
    });
    // The small font's dots are little crosses, and a colon reads as a dagger. Only the middles stay.
    let is_middle = |at: Point| {
        Cell::STRAIGHT
            .iter()
            .all(|step| whole.get(at.offset(step.x, step.y)) != Colour::CLEAR)
    };
    let whole = match character {
        '.' | ':' if cell.width < 7 => Sprite::new(cell, |at| {
            Colour((is_middle(at) || is_middle(at.offset(0, 1))).into())
        }),
        _ => whole,
    };
    let inked = |&x: &i32| (0..cell.height).any(|y| whole.get(Point::new(x, y)) != Colour::CLEAR);
    match ((0..cell.width).find(inked), (0..cell.width).rfind(inked)) {
        _ if character.is_ascii_digit() => whole,
        (Some(first), Some(last)) => whole.cut(Rect::new(first, 0, last - first + 2, cell.height)),
        _ => whole.cut(Rect::new(0, 0, cell.width - 2, cell.height)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_fonts_hold_accents_greek_cyrillic_quotes_and_dashes() {
        let sample = "Déjà œuf ß ñ Łódź Čech ğış ő ț ā Αχλάδι Груша ёїє ‘a’ “b” „c“ «d» – — … €";
        for font in [text_font(), heading_font()] {
            assert_eq!(
                sample
                    .chars()
                    .filter(|&character| !font.has(character))
                    .collect::<String>(),
                ""
            );
            assert!(!font.has('兔') && font.width("!.") < font.width("mw"));
        }
    }
}
