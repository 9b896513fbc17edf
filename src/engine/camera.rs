//! The camera: which part of the world a rectangle of the canvas shows.
//!
//! It works in whole pixels and follows the pixel where its target is drawn. A camera with a
//! fractional position of its own would round differently from its target, which would tremble.

use serde::{Deserialize, Serialize};

use super::{Canvas, Point, Rect, Size, View};

/// Where the camera looks, and where it may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Camera {
    /// The world pixel in the middle of the picture.
    pub centre: Point,
    /// The following area: where `centre` may be, edges included. At size zero the camera is still.
    pub area: Rect,
}

impl Camera {
    /// A camera that looks as nearly at `target` as its following area allows.
    pub fn new(area: Rect, target: Point) -> Camera {
        let mut camera = Camera {
            centre: target,
            area,
        };
        camera.follow(target, Size::default());
        camera
    }

    /// The following area that keeps a `viewport` inside a `world`, or centres a smaller world.
    pub fn area_within(world: Size, viewport: Size) -> Rect {
        let spare = Size::new(world.width - viewport.width, world.height - viewport.height);
        let corner = Point::new(
            world.width.min(viewport.width) / 2,
            world.height.min(viewport.height) / 2,
        );
        Rect::at(corner, spare.max(Size::default()))
    }

    /// Moves just enough to have `target` within `slack` pixels of the centre.
    pub fn follow(&mut self, target: Point, slack: Size) {
        let x = self
            .centre
            .x
            .clamp(target.x - slack.width, target.x + slack.width);
        let y = self
            .centre
            .y
            .clamp(target.y - slack.height, target.y + slack.height);
        let area = self.area;
        self.centre = Point::new(
            x.clamp(area.x, area.right()),
            y.clamp(area.y, area.bottom()),
        );
    }

    /// A view that takes world coordinates and draws them inside `viewport`.
    pub fn view<'a>(&self, canvas: &'a mut Canvas, viewport: Rect) -> View<'a> {
        canvas.view(viewport, viewport.centre() - self.centre)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Fx, Vec2};

    #[test]
    fn a_target_at_a_steady_fractional_speed_keeps_its_screen_pixel() {
        for speed in [37, 255, 300, 449] {
            let mut camera = Camera::new(Rect::new(-9999, -9999, 20_000, 20_000), Point::ZERO);
            let mut target = Vec2::ZERO;
            for tick in 0..900 {
                target += Vec2::new(Fx::from_units(speed), Fx::from_units(-speed));
                camera.follow(target.floor(), Size::new(8, 4));
                assert!(tick < 60 || target.floor() - camera.centre == Point::new(8, -4));
            }
        }
    }

    #[test]
    fn it_stays_in_the_world_and_stands_still_in_a_small_one() {
        let viewport = Size::new(400, 288);
        let looks_at =
            |world, target| Camera::new(Camera::area_within(world, viewport), target).centre;
        assert_eq!(
            looks_at(Size::new(800, 600), Point::new(799, 0)),
            Point::new(600, 144)
        );
        assert_eq!(
            looks_at(Size::new(100, 100), Point::new(99, 0)),
            Point::new(50, 50)
        );
    }
}
