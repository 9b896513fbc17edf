//! Enlarged pictures for menus: an icon, or the player trying on a costume.

use super::entities::Figure;
use crate::engine::{Colour, Paint, Point, Rect, Size, Sprite, View};
use crate::game::Game;
use crate::game::components::{Facing, Pose};
use crate::game::content::{Costume, Overlay};
use crate::game::entity::Entity;

impl Game {
    /// The player in a costume, walking on the spot with its feet at `feet`, `zoom` times as large.
    pub(super) fn draw_model(
        &self,
        view: &mut View,
        costume: &Costume,
        (facing, tick): (Facing, u32),
        feet: Point,
        zoom: i32,
    ) {
        let content = &*self.content;
        let mut model = Entity {
            at: Some(Default::default()),
            facing: Some(facing),
            ..content.prefabs[content.world.walker]
        };
        if let Some(look) = &mut model.look {
            look.strike(if tick == 0 { Pose::Idle } else { Pose::Moving }, 0);
        }
        let Some(figure) = Figure::of(&model, tick, content) else {
            return;
        };
        let zoomed = |corner: Point| feet.offset(corner.x * zoom, corner.y * zoom);
        let paint = costume.remap.as_ref().map_or(Paint::Plain, Paint::Remapped);
        enlarge(view, figure.sprite, zoomed(figure.corner), zoom, paint);
        if let Some(hat) = costume
            .overlay
            .map(|overlay| content.art.frame(overlay.picture(facing), tick))
        {
            enlarge(
                view,
                hat,
                zoomed(
                    figure
                        .crown()
                        .offset(-hat.size().width / 2, -Overlay::CROWN),
                ),
                zoom,
                Paint::Plain,
            );
        }
    }
}

/// Draws a sprite with each pixel as a square. It is slow, and only for the few pictures of a menu.
pub(super) fn enlarge(view: &mut View, sprite: &Sprite, corner: Point, zoom: i32, paint: Paint) {
    if zoom == 1 {
        return view.styled(sprite, corner, paint);
    }
    for point in Rect::from(sprite.size()).points() {
        let colour = sprite.get(point);
        if colour != Colour::CLEAR {
            let colour = if let Paint::Remapped(remap) = paint {
                remap.apply(colour)
            } else {
                colour
            };
            view.fill(
                Rect::at(
                    corner.offset(point.x * zoom, point.y * zoom),
                    Size::new(zoom, zoom),
                ),
                colour,
            );
        }
    }
}
