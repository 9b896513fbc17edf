//! The credits, which roll up over the place where the story ends.

use crate::engine::{Point, Rect, View};
use crate::game::content::Content;
use crate::game::{CANVAS, VIEWPORT};

const LINE: i32 = 15;
const TICKS_A_PIXEL: u32 = 2;
/// The room that the logo has above the first line.
const LOGO: i32 = 80;

fn lines(content: &Content) -> &[String] {
    content
        .world
        .ending
        .as_ref()
        .map_or(&[], |ending| &ending.credits)
}

/// The ticks until the last line has left the screen.
pub fn duration(content: &Content) -> u32 {
    (CANVAS.height + LOGO) as u32 * TICKS_A_PIXEL
        + (lines(content).len() as u32).saturating_mul(LINE as u32 * TICKS_A_PIXEL)
}

pub fn draw(screen: &mut View, age: u32, content: &Content) {
    let (ui, view) = (&content.ui, &mut screen.clipped(VIEWPORT));
    let top = Point::new(
        CANVAS.width / 2,
        CANVAS.height + LOGO - (age / TICKS_A_PIXEL) as i32,
    );
    if let Some(logo) = content.world.logo.map(|logo| content.art.frame(logo, age)) {
        view.sprite(logo, logo.standing_at(top.offset(0, -LINE)));
    }
    for (line, row) in lines(content).iter().zip(0..) {
        let (font, text, colour) = line
            .strip_prefix('#')
            .map_or((&ui.font, line.as_str(), ui.ink), |heading| {
                (&ui.heading, heading.trim(), ui.gold)
            });
        let (at, width) = (top.offset(0, row * LINE), font.width(text));
        // Only the words have a shadow under them: what they roll over is the point of the story.
        if width > 0 {
            view.shade(
                Rect::new(at.x - width / 2 - 4, at.y - 2, width + 8, LINE),
                &ui.dusk,
            );
        }
        ui.centred(view, font, text, at, colour);
    }
}
