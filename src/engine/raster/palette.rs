//! Colours. The canvas holds indices; the palette says what they look like, and a remap swaps them.

/// An index into the palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(pub u8);

impl Colour {
    /// In a sprite, a pixel that is not drawn. On the canvas, black.
    pub const CLEAR: Colour = Colour(0);
}

/// A colour as a screen shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// No light.
    pub const BLACK: Rgb = Rgb::new(0, 0, 0);
    /// All light.
    pub const WHITE: Rgb = Rgb::new(255, 255, 255);

    /// A colour from its red, green and blue.
    pub const fn new(red: u8, green: u8, blue: u8) -> Rgb {
        Rgb([red, green, blue])
    }

    /// The colour `percent` of the way to `other`.
    pub fn mix(self, other: Rgb, percent: i32) -> Rgb {
        Rgb(std::array::from_fn(|channel| {
            let (from, to) = (i32::from(self.0[channel]), i32::from(other.0[channel]));
            (from + (to - from) * percent.clamp(0, 100) / 100) as u8
        }))
    }

    /// The colour under a light: red, green and blue each multiplied by a percentage.
    pub fn lit(self, percents: [u16; 3]) -> Rgb {
        Rgb(std::array::from_fn(|i| {
            (u32::from(self.0[i]) * u32::from(percents[i]) / 100).min(255) as u8
        }))
    }

    /// How different two colours look. The eye weighs green most.
    pub fn difference(self, other: Rgb) -> i32 {
        let gap =
            |channel: usize| (i32::from(self.0[channel]) - i32::from(other.0[channel])).pow(2);
        3 * gap(0) + 4 * gap(1) + 2 * gap(2)
    }
}

/// Up to 255 colours, after [`Colour::CLEAR`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    colours: [Rgb; 256],
    /// How many are in use, `CLEAR` included.
    len: usize,
}

impl Palette {
    /// A palette whose colours are numbered from 1. Any past the 255th are left out.
    pub fn new(colours: impl IntoIterator<Item = Rgb>) -> Palette {
        let mut palette = Palette {
            colours: [Rgb::BLACK; 256],
            len: 1,
        };
        for colour in colours.into_iter().take(255) {
            palette.colours[palette.len] = colour;
            palette.len += 1;
        }
        palette
    }

    /// The colours in use, starting with `CLEAR`.
    pub fn colours(&self) -> &[Rgb] {
        &self.colours[..self.len]
    }

    /// The colour that looks most like `wanted`. It is never `CLEAR`, unless there is no other.
    pub fn nearest(&self, wanted: Rgb) -> Colour {
        let best = (1..self.len).min_by_key(|&index| self.colours[index].difference(wanted));
        Colour(best.unwrap_or(0) as u8)
    }

    /// A shade table: each colour goes to the nearest that there is to what `change` makes of it.
    pub fn shade_table(&self, change: impl Fn(Rgb) -> Rgb) -> Remap {
        let shaded = |index: usize| {
            (
                Colour(index as u8),
                self.nearest(change(self.colours[index])),
            )
        };
        Remap::new((1..self.len).map(shaded))
    }

    /// Moves every colour `percent` of the way to `target`: a fade or a flash.
    pub fn fade(&mut self, target: Rgb, percent: i32) {
        for colour in &mut self.colours[..self.len] {
            *colour = colour.mix(target, percent);
        }
    }

    /// Every colour as `0x00RRGGBB`.
    pub fn words(&self) -> [u32; 256] {
        self.colours
            .map(|Rgb([red, green, blue])| u32::from_be_bytes([0, red, green, blue]))
    }
}

/// Swaps colours for others: a costume, a shadow, the light of a lamp.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remap([u8; 256]);

impl Remap {
    /// A table that turns the first of each pair into the second. `CLEAR` always stays clear.
    pub fn new(swaps: impl IntoIterator<Item = (Colour, Colour)>) -> Remap {
        let mut table = std::array::from_fn(|index| index as u8);
        for (from, to) in swaps.into_iter().filter(|(from, _)| *from != Colour::CLEAR) {
            table[usize::from(from.0)] = to.0;
        }
        Remap(table)
    }

    /// What `colour` becomes.
    #[inline]
    pub fn apply(&self, colour: Colour) -> Colour {
        Colour(self.0[usize::from(colour.0)])
    }
}
