//! Drawing a room, from the back wall forward. Entities go on top.

use super::level::Level;
use super::room::{Dressing, Room};
use crate::assets::Art;
use crate::engine::{Colour, Point, Rect, Size, View};
use crate::game::TILE;

/// The radius of a lamp's pool of light and of its bright core, in pixels.
const POOLS: [i32; 2] = [36, 11];
/// A flame's pool swells and shrinks by a pixel, this many ticks at a time.
const FLICKER: u32 = 9;
/// The route is drawn as a dot every this many ticks.
const DOT_SPACING: usize = 4;

impl Room {
    pub fn draw(&self, view: &mut View, level: &Level, art: &Art, tick: u32) {
        let theme = &level.theme;
        let (back, wall) = (&art.terrains[theme.back], &art.terrains[theme.wall]);
        view.tiles(&self.dressing, TILE, |cell| back.picture(cell.back?));
        for &(picture, feet) in &self.features {
            let sprite = art.frame(picture, tick);
            view.sprite(sprite, sprite.standing_at(feet));
        }
        self.draw_lamps(view, level, art, tick);
        let layers: [fn(Dressing) -> _; 3] = [
            |cell| cell.decoration,
            |cell| cell.platform,
            |cell| cell.fitting,
        ];
        for layer in layers {
            view.tiles(&self.dressing, TILE, |cell| {
                Some(art.frame(layer(cell)?, tick))
            });
        }
        view.tiles(&self.dressing, TILE, |cell| wall.picture(cell.wall?));
    }

    /// Light falls on the back wall only: all that can be touched is drawn after it.
    fn draw_lamps(&self, view: &mut View, level: &Level, art: &Art, tick: u32) {
        for lamp in &self.lamps {
            let (corner, time) = (lamp.corner(TILE), tick.wrapping_add(lamp.scatter()));
            let swell = (lamp.offset((time / FLICKER % 64) as i32, 0).scatter() % 2) as i32;
            for (radius, light) in POOLS
                .into_iter()
                .filter_map(|radius| Some((radius, level.lamplight.as_ref()?)))
            {
                view.shade_disc(corner.offset(TILE / 2, TILE / 2), radius + swell, light);
            }
            view.sprite(art.frame(level.theme.lamp, time), corner);
        }
    }

    /// The proven route, as dots that run towards the finish.
    pub fn draw_route(&self, view: &mut View, [ink, edge]: [Colour; 2], tick: u32) {
        let dots = self
            .route
            .ticks
            .iter()
            .skip(tick as usize / 4 % DOT_SPACING)
            .step_by(DOT_SPACING);
        for (_, feet) in dots {
            let dot = Rect::around(feet.offset(0, -TILE / 2), Size::new(2, 2));
            view.fill(dot.shifted(Point::new(1, 1)), edge);
            view.fill(dot, ink);
        }
    }
}
