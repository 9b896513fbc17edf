//! The ways that a sheet makes frames out of other pixels: a grid, a rectangle, a flipped copy.

use serde::Deserialize;

use super::budget::Budget;
use crate::engine::{Point, Rect, Size, Sprite};

/// Tiles of one size, counted from 0 along each row in turn.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GridEntry {
    tile: (u16, u16),
    /// Pixels above and to the left of the first tile.
    #[serde(default)]
    margin: u16,
    /// Pixels between tiles.
    #[serde(default)]
    spacing: u16,
    /// In place of numbers. A tile with an empty name, or none, is left out.
    names: Option<Vec<String>>,
}

impl GridEntry {
    pub fn cut(
        &self,
        image: &Sprite,
        budget: &mut Budget,
    ) -> Result<Vec<(String, Sprite)>, String> {
        let (width, height) = self.tile;
        let (margin, spacing) = (i32::from(self.margin), i32::from(self.spacing));
        let step = |tile: u16| (i32::from(tile) + spacing).max(1);
        let fitting = |side: i32, tile: u16| (side - margin + spacing).max(0) / step(tile);
        let columns = fitting(image.size().width, width);
        let count = columns as usize * fitting(image.size().height, height) as usize;
        let wanted = self.names.as_ref().map_or(count, Vec::len);
        if count < wanted.max(1) {
            return Err(format!(
                "{} has room for {count} tiles of {width}x{height}, not {}",
                described(image),
                wanted.max(1)
            ));
        }
        let tile = budget.pictures(wanted, width.into(), height.into())?;
        budget.frames(wanted)?;
        let numbers = || (0..count).map(|number| number.to_string()).collect();
        let named = (0..).zip(self.names.clone().unwrap_or_else(numbers));
        let cut = |(number, name): (i32, String)| {
            let (x, y) = (
                number % columns * step(width),
                number / columns * step(height),
            );
            (
                name,
                image.cut(Rect::at(Point::new(margin + x, margin + y), tile)),
            )
        };
        Ok(named
            .filter(|(_, name)| !name.is_empty())
            .map(cut)
            .collect())
    }
}

/// Left, top, width and height.
pub(super) type RectEntry = (u16, u16, u16, u16);

pub(super) fn cut_rect(
    image: &Sprite,
    (x, y, width, height): RectEntry,
    budget: &mut Budget,
) -> Result<Sprite, String> {
    let part = Rect::new(x.into(), y.into(), width.into(), height.into());
    if part.right() > image.size().width || part.bottom() > image.size().height {
        return Err(format!("this reaches outside {}", described(image)));
    }
    budget.frame(width.into(), height.into())?;
    Ok(image.cut(part))
}

fn described(image: &Sprite) -> String {
    let Size { width, height } = image.size();
    format!("the image ({width}x{height})")
}

/// A copy of another frame. As in Tiled, the diagonal flip comes first.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FlipEntry {
    pub of: String,
    /// Swaps left and right.
    #[serde(default)]
    x: bool,
    /// Swaps top and bottom.
    #[serde(default)]
    y: bool,
    /// Swaps rows and columns.
    #[serde(default)]
    diagonal: bool,
}

impl FlipEntry {
    pub fn apply(&self, original: &Sprite, budget: &mut Budget) -> Result<Sprite, String> {
        let turn = |x: i32, y: i32| if self.diagonal { (y, x) } else { (x, y) };
        let (width, height) = turn(original.size().width, original.size().height);
        let size = budget.frame(width as u32, height as u32)?;
        Ok(Sprite::new(size, |at| {
            let (x, y) = turn(
                if self.x { width - 1 - at.x } else { at.x },
                if self.y { height - 1 - at.y } else { at.y },
            );
            original.get(Point::new(x, y))
        }))
    }
}
