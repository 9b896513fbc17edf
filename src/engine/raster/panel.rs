//! Boxes of any size from one small picture, cut in nine: the corners stay and the rest repeats.

use super::{Sprite, View};
use crate::engine::{Point, Rect, Size};

/// Middle pieces are repeated to about this length at load, so that a panel is a few large blits.
const RUN: i32 = 64;

/// A frame and its filling.
#[derive(Clone, Debug)]
pub struct Panel {
    /// Row by row.
    pieces: [Sprite; 9],
    corner: Size,
}

impl Panel {
    /// Cuts a picture into thirds, both ways.
    pub fn new(picture: &Sprite) -> Panel {
        let corner =
            Size::new(picture.size().width / 3, picture.size().height / 3).max(Size::new(1, 1));
        let pieces = std::array::from_fn(|index| {
            let (column, row) = (index as i32 % 3, index as i32 / 3);
            let length = |third, side: i32| {
                if third == 1 {
                    (RUN / side).max(1) * side
                } else {
                    side
                }
            };
            Sprite::new(
                Size::new(length(column, corner.width), length(row, corner.height)),
                |at| {
                    let (x, y) = (at.x % corner.width, at.y % corner.height);
                    picture.get(Point::new(
                        column * corner.width + x,
                        row * corner.height + y,
                    ))
                },
            )
        });
        Panel { pieces, corner }
    }
}

impl View<'_> {
    /// Draws a panel that fills `area`.
    pub fn panel(&mut self, panel: &Panel, area: Rect) {
        let Size { width, height } = panel.corner;
        let xs = [area.x, area.x + width, area.right() - width, area.right()];
        let ys = [
            area.y,
            area.y + height,
            area.bottom() - height,
            area.bottom(),
        ];
        for (index, piece) in panel.pieces.iter().enumerate() {
            let (column, row) = (index % 3, index / 3);
            let part = Rect::new(
                xs[column],
                ys[row],
                xs[column + 1] - xs[column],
                ys[row + 1] - ys[row],
            );
            let mut view = self.clipped(part.intersect(area));
            for y in (part.y..part.bottom()).step_by(piece.size().height as usize) {
                for x in (part.x..part.right()).step_by(piece.size().width as usize) {
                    view.sprite(piece, Point::new(x, y));
                }
            }
        }
    }
}
