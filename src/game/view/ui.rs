//! The look of the interface: its fonts, colours and icons, and a few ways to put them on screen.

use std::fmt::Display;

use crate::assets::{Art, Id, heading_font, text_font};
use crate::engine::{Colour, Font, Panel, Point, Rect, Remap, Rgb, Size, Sprite, Text, View};
use crate::game::components::Picture;

#[derive(Debug)]
pub struct Ui {
    pub font: Font,
    pub heading: Font,
    pub panel: Panel,
    pub black: Colour,
    /// The bar behind a chosen row.
    pub slate: Colour,
    pub dim: Colour,
    pub soft: Colour,
    pub ink: Colour,
    pub gold: Colour,
    pub green: Colour,
    pub red: Colour,
    /// Darkens what lies behind a page.
    pub dusk: Remap,
    /// In the mine: ever farther from the lantern, and out of sight.
    pub lantern: [Remap; 4],
    pub memory: Remap,
    /// Each pair is empty, then full.
    pub heart: [Picture; 2],
    pub wing: [Picture; 2],
    pub star: [Picture; 2],
    pub slot: [Picture; 2],
    pub coin: Picture,
    pub key: Picture,
    pub lock: Picture,
    pub tick: Picture,
    pub cursor: Picture,
    pub more: Picture,
    pub alert: Picture,
    pub shadow: Picture,
    pub gem: Picture,
    pub danger: Picture,
    pub cracks: Picture,
    pub signs: Signs,
}

/// What stands over a monster's head to say what it will do next.
#[derive(Debug)]
pub struct Signs {
    pub sleep: Picture,
    pub rest: Picture,
    pub wander: Picture,
    pub chase: Picture,
    pub flee: Picture,
    pub attack: Picture,
    pub aim: Picture,
    pub steal: Picture,
}

impl Ui {
    /// Colours are asked for by their looks, so that any palette will do.
    pub fn new(art: &Art) -> Ui {
        let colour = |hex: u32| {
            let [_, red, green, blue] = hex.to_be_bytes();
            art.palette.nearest(Rgb::new(red, green, blue))
        };
        let nothing = Sprite::new(Size::default(), |_| Colour::CLEAR);
        let panel: Picture = Id::resolve("ui/panel");
        Ui {
            font: text_font(),
            heading: heading_font(),
            panel: Panel::new(
                art.pictures
                    .values()
                    .get(panel.index())
                    .map_or(&nothing, |picture| picture.frame(0)),
            ),
            black: colour(0x0d0b1a),
            slate: colour(0x464566),
            dim: colour(0x666a8a),
            soft: colour(0xbfc8d6),
            ink: colour(0xf4f6f0),
            gold: colour(0xffd84f),
            green: colour(0x8cc84b),
            red: colour(0xf26a54),
            dusk: art.palette.shade_table(|colour| colour.lit([42, 42, 58])),
            lantern: [[112, 104, 84], [88, 80, 72], [66, 60, 64], [48, 46, 58]]
                .map(|light| art.palette.shade_table(|colour| colour.lit(light))),
            memory: art.palette.shade_table(remembered),
            heart: ["ui/heart_empty", "ui/heart"].map(Id::resolve),
            wing: ["ui/wing_empty", "ui/wing"].map(Id::resolve),
            star: ["ui/star_empty", "ui/star"].map(Id::resolve),
            slot: ["ui/slot", "ui/slot_chosen"].map(Id::resolve),
            coin: Id::resolve("ui/coin"),
            key: Id::resolve("ui/key"),
            lock: Id::resolve("ui/lock"),
            tick: Id::resolve("ui/tick"),
            cursor: Id::resolve("ui/cursor"),
            more: Id::resolve("ui/more"),
            alert: Id::resolve("monsters/alert"),
            shadow: Id::resolve("village/people/shadow"),
            gem: Id::resolve("ui/gem"),
            danger: Id::resolve("mine/tiles/danger"),
            cracks: Id::resolve("mine/tiles/cracks"),
            signs: Signs {
                sleep: Id::resolve("mine/monsters/intent_sleep"),
                rest: Id::resolve("mine/monsters/intent_rest"),
                wander: Id::resolve("mine/monsters/intent_wander"),
                chase: Id::resolve("mine/monsters/intent_chase"),
                flee: Id::resolve("mine/monsters/intent_flee"),
                attack: Id::resolve("mine/monsters/intent_attack"),
                aim: Id::resolve("mine/monsters/intent_aim"),
                steal: Id::resolve("mine/monsters/intent_steal"),
            },
        }
    }

    /// Writes from the left. Returns where the next word would go.
    pub fn write(&self, view: &mut View, text: impl Display, at: Point, colour: Colour) -> Point {
        view.text(&self.font, &Text::<160>::of(text), at, colour)
    }

    /// Writes so as to end at `end`. Returns where it began.
    pub fn write_before(
        &self,
        view: &mut View,
        text: impl Display,
        end: Point,
        colour: Colour,
    ) -> Point {
        let text = Text::<160>::of(text);
        let start = end.offset(-self.font.width(&text), 0);
        view.text(&self.font, &text, start, colour);
        start
    }

    /// Writes with a shadow, round the middle of its top edge.
    pub fn centred(&self, view: &mut View, font: &Font, text: &str, top: Point, colour: Colour) {
        let start = top.offset(-font.width(text) / 2, 0);
        view.text(font, text, start.offset(1, 1), self.black);
        view.text(font, text, start, colour);
    }

    /// Wrapped text on a dark plate, kept on screen, that stands on `foot`.
    pub fn plate(&self, view: &mut View, text: &str, foot: Point, colour: Colour) {
        const PADDING: Size = Size::new(5, 2);
        let screen = view.visible().inset(2);
        let lines = self.font.wrap(text, screen.width - 2 * PADDING.width);
        let width = lines
            .clone()
            .map(|line| self.font.width(line))
            .max()
            .unwrap_or(0)
            + 2 * PADDING.width;
        let height = lines.clone().count() as i32 * self.font.line_height() + 2 * PADDING.height;
        let corner = Point::new(
            (foot.x - width / 2)
                .min(screen.right() - width)
                .max(screen.x),
            (foot.y - height).max(screen.y + 12),
        );
        view.fill(
            Rect::new(corner.x + 1, corner.y, width - 2, height),
            self.black,
        );
        view.fill(
            Rect::new(corner.x, corner.y + 1, width, height - 2),
            self.black,
        );
        for (line, row) in lines.zip(0..) {
            view.text(
                &self.font,
                line,
                corner.offset(
                    PADDING.width,
                    PADDING.height + 1 + row * self.font.line_height(),
                ),
                colour,
            );
        }
    }

    /// A bar that is `percent` full.
    pub fn bar(&self, view: &mut View, area: Rect, percent: i32, colour: Colour) {
        view.fill(area, self.black);
        let inside = area.inset(1);
        view.fill(inside, self.dim);
        view.fill(
            Rect {
                width: (inside.width * percent.clamp(0, 100) + 99) / 100,
                ..inside
            },
            colour,
        );
    }
}

/// A colour as it is remembered: one of a few dark slates, by how bright it was.
fn remembered(Rgb([red, green, blue]): Rgb) -> Rgb {
    let brightness = (3 * u32::from(red) + 4 * u32::from(green) + 2 * u32::from(blue)) / 9;
    match brightness {
        0..38 => Rgb::new(0x0d, 0x0b, 0x1a),
        38..66 => Rgb::new(0x1c, 0x18, 0x30),
        66..135 => Rgb::new(0x2e, 0x2a, 0x47),
        _ => Rgb::new(0x46, 0x45, 0x66),
    }
}
