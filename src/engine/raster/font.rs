//! Text: glyphs of varying width, wrapping, and formatting without allocation.

use std::fmt::{self, Write};
use std::ops::Deref;

use arrayvec::ArrayString;

use super::{Colour, Paint, Sprite, View};
use crate::engine::{Point, Rect, Size};

/// A sprite for each character. A glyph's width includes the gap after it.
#[derive(Clone, Debug)]
pub struct Font {
    /// The first is the box that stands for any character that the font lacks.
    glyphs: Vec<Sprite>,
    /// For each character up to the last that the font has, its place in `glyphs`.
    places: Vec<u16>,
    line_height: i32,
}

impl Font {
    /// A font of these glyphs, in which any pixel that is not clear is ink.
    pub fn new(line_height: i32, glyphs: impl IntoIterator<Item = (char, Sprite)>) -> Font {
        let frame = Rect::new(0, 1, line_height / 2, line_height - 3);
        let missing = Sprite::new(Size::new(frame.width + 1, line_height), |at| {
            Colour((frame.contains(at) && !frame.inset(1).contains(at)).into())
        });
        let mut font = Font {
            glyphs: vec![missing],
            places: Vec::new(),
            line_height,
        };
        for (character, glyph) in glyphs.into_iter().take(u16::MAX.into()) {
            font.places
                .resize(font.places.len().max(character as usize + 1), 0);
            font.places[character as usize] = font.glyphs.len() as u16;
            font.glyphs.push(glyph);
        }
        font
    }

    /// The pixels from one line to the next.
    pub fn line_height(&self) -> i32 {
        self.line_height
    }

    /// Whether it has a glyph for `character`.
    pub fn has(&self, character: char) -> bool {
        self.place(character) != 0
    }

    /// The width of one line of text, in pixels.
    pub fn width(&self, text: &str) -> i32 {
        text.chars()
            .map(|character| self.glyph(character).size().width)
            .sum()
    }

    /// Cuts text into lines of at most `width` pixels: at line feeds, else at spaces, else inside a
    /// word. Every line takes at least one character, so it ends however narrow the width.
    pub fn wrap<'t>(&self, text: &'t str, width: i32) -> impl Iterator<Item = &'t str> + Clone {
        let mut rest = text;
        std::iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            let (line, after) = rest.split_at(self.line_end(rest, width));
            let after = after.trim_start_matches(' ');
            rest = after.strip_prefix('\n').unwrap_or(after);
            Some(line.trim_end_matches(' '))
        })
    }

    fn line_end(&self, text: &str, width: i32) -> usize {
        let (mut used, mut last_space) = (0, None);
        for (at, character) in text.char_indices() {
            match character {
                '\n' => return at,
                ' ' if at > 0 => last_space = Some(at),
                _ => {}
            }
            used += self.glyph(character).size().width;
            if used > width && at > 0 {
                return last_space.unwrap_or(at);
            }
        }
        text.len()
    }

    fn place(&self, character: char) -> usize {
        self.places
            .get(character as usize)
            .map_or(0, |&place| place.into())
    }

    fn glyph(&self, character: char) -> &Sprite {
        &self.glyphs[self.place(character)]
    }
}

impl View<'_> {
    /// Draws one line of text from its top left corner. Returns where the next character would go.
    pub fn text(&mut self, font: &Font, text: &str, mut at: Point, colour: Colour) -> Point {
        for character in text.chars() {
            let glyph = font.glyph(character);
            self.styled(glyph, at, Paint::Solid(colour));
            at.x += glyph.size().width;
        }
        at
    }

    /// Draws as many lines of wrapped text as fit in `area`. Returns the `y` under the last.
    pub fn paragraph(&mut self, font: &Font, text: &str, area: Rect, colour: Colour) -> i32 {
        let mut at = area.corner();
        for line in font
            .wrap(text, area.width)
            .take((area.height / font.line_height).max(0) as usize)
        {
            self.text(font, line, at, colour);
            at.y += font.line_height;
        }
        at.y
    }
}

/// A short formatted string on the stack. What does not fit in `BYTES` is cut off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text<const BYTES: usize = 96>(ArrayString<BYTES>);

impl<const BYTES: usize> Text<BYTES> {
    /// Formats anything, most often a `format_args!`.
    pub fn of(value: impl fmt::Display) -> Self {
        let mut text = Self::default();
        text.push(value);
        text
    }

    /// Adds to the end.
    pub fn push(&mut self, value: impl fmt::Display) {
        // The only error is running out of room, and what did fit is kept.
        let _ = write!(self, "{value}");
    }
}

impl<const BYTES: usize> Write for Text<BYTES> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(self.0.remaining_capacity());
        self.0.push_str(&text[..fits]);
        if fits == text.len() {
            Ok(())
        } else {
            Err(fmt::Error)
        }
    }
}

impl<const BYTES: usize> Deref for Text<BYTES> {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const BYTES: usize> fmt::Display for Text<BYTES> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}
