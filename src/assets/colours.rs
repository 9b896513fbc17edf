//! Fits the true colours of images into the one palette.
//!
//! Images are taken in turn, and their colours join the palette while there is room. The image that
//! overflows it gets the last places for the colours that it would miss most, and every colour left
//! over becomes the nearest that there is. That search is made once a colour, never once a pixel.

use std::collections::HashMap;
use std::fmt;

use serde::Deserialize;

use super::image::TrueColour;
use crate::engine::{Colour, Palette, Rgb, Sprite};

const PALETTE_ROOM: usize = 255;
/// Bounds the time spent on finding nearest colours.
const MAX_COLOURS: usize = 1 << 20;

/// Six hexadecimal digits, with or without a `#`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Hex(pub Rgb);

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

/// How much of the images did not fit the palette, and took the nearest colour in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Approximated {
    /// How many different colours.
    pub colours: usize,
    /// How many pixels had one of them.
    pub pixels: usize,
}

impl fmt::Display for Approximated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Approximated { colours, pixels } = self;
        write!(
            f,
            "{pixels} pixels in {colours} colours did not fit the palette and took the nearest"
        )
    }
}

/// A palette that is still growing.
pub(super) struct Colours {
    /// The first is `Colour(1)`.
    listed: Vec<Rgb>,
    /// What every colour met so far is drawn as.
    known: HashMap<Rgb, Colour>,
    pub approximated: Approximated,
}

impl Colours {
    /// Starts with a world's own colours, of which there are fewer than fill a palette.
    pub fn new(own: Vec<Rgb>) -> Colours {
        let mut colours = Colours {
            listed: Vec::new(),
            known: HashMap::new(),
            approximated: Approximated::default(),
        };
        own.into_iter().for_each(|rgb| colours.list(rgb));
        colours
    }

    pub fn palette(&self) -> Palette {
        Palette::new(self.listed.iter().copied())
    }

    /// The image in palette colours. Pixels under half opaque, or of the `clear` colour, are clear.
    pub fn sprite(&mut self, image: &TrueColour, clear: Option<Rgb>) -> Result<Sprite, String> {
        // Pixel art is mostly runs of one colour, and a run needs only one look-up.
        let runs = image.pixels.chunk_by(|a, b| a == b).map(|run| {
            let [red, green, blue, alpha] = run[0];
            let rgb = Some(Rgb::new(red, green, blue));
            (rgb.filter(|_| alpha >= 128 && rgb != clear), run.len())
        });
        self.admit(runs.clone().filter_map(|(rgb, run)| Some((rgb?, run))))?;
        let mut pixels = Vec::with_capacity(image.pixels.len());
        for (rgb, run) in runs {
            let colour = rgb.map_or(Colour::CLEAR, |rgb| self.known[&rgb]);
            if rgb.is_some_and(|rgb| rgb != self.listed[usize::from(colour.0) - 1]) {
                self.approximated.pixels += run;
            }
            pixels.extend(std::iter::repeat_n(colour, run));
        }
        Ok(Sprite::new(image.size, |at| {
            pixels[(at.y * image.size.width + at.x) as usize]
        }))
    }

    fn list(&mut self, rgb: Rgb) {
        self.listed.push(rgb);
        let colour = Colour(self.listed.len() as u8);
        self.known.entry(rgb).or_insert(colour);
    }

    /// Makes every one of these colours known.
    fn admit(&mut self, runs: impl Iterator<Item = (Rgb, usize)>) -> Result<(), String> {
        let (mut new, mut places) = (Vec::<(Rgb, usize)>::new(), HashMap::new());
        for (rgb, run) in runs.filter(|(rgb, _)| !self.known.contains_key(rgb)) {
            let place = *places.entry(rgb).or_insert_with(|| {
                new.push((rgb, 0));
                new.len() - 1
            });
            new[place].1 += run;
            if self.known.len() + new.len() > MAX_COLOURS {
                return Err(format!(
                    "this takes the art past its limit of {MAX_COLOURS} different colours"
                ));
            }
        }
        if self.listed.len() + new.len() <= PALETTE_ROOM {
            new.into_iter().for_each(|(rgb, _)| self.list(rgb));
            return Ok(());
        }
        self.fill_from(&new);
        let palette = self.palette();
        for (rgb, _) in new {
            self.known.entry(rgb).or_insert_with(|| {
                self.approximated.colours += 1;
                palette.nearest(rgb)
            });
        }
        Ok(())
    }

    /// Gives each free place to the colour whose pixels, taken together, are furthest off so far.
    fn fill_from(&mut self, wanted: &[(Rgb, usize)]) {
        let (mut gaps, mut measured) = (vec![i32::MAX; wanted.len()], 0);
        while self.listed.len() < PALETTE_ROOM {
            for &listed in &self.listed[measured..] {
                for (gap, (rgb, _)) in gaps.iter_mut().zip(wanted) {
                    *gap = rgb.difference(listed).min(*gap);
                }
            }
            measured = self.listed.len();
            let misses = wanted.iter().zip(&gaps);
            match misses.max_by_key(|&(&(_, pixels), &gap)| pixels as u64 * gap as u64) {
                Some((&(rgb, _), _)) => self.list(rgb),
                None => break,
            }
        }
    }
}
