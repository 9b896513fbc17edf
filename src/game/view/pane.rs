//! The pane beside a catalogue or a grid: a picture of the chosen thing, and words about it.

use super::model::enlarge;
use crate::assets::Id;
use crate::engine::{Cell, Paint, Point, Rect, View};
use crate::game::components::Facing;
use crate::game::content::{Item, Offer};
use crate::game::dungeon::generator::Stage;
use crate::game::dungeon::level::Level;
use crate::game::menu::{Row, Subject};
use crate::game::{Game, TILE};

const PICTURE: i32 = 68;

impl Game {
    pub(super) fn draw_pane(&self, view: &mut View, row: &Row, pane: Rect) {
        let (content, ui) = (&*self.content, &self.content.ui);
        let frame = Rect {
            height: PICTURE,
            ..pane
        };
        let name = match row.subject {
            Some(Subject::Item(item) | Subject::Offer(&Offer { item, .. })) => {
                self.draw_item(view, item, frame);
                content.items[item].name.as_str()
            }
            Some(Subject::Level(level)) => {
                self.draw_glimpse(
                    &mut view.clipped(frame.inset(2)),
                    &content.levels[level],
                    frame.inset(2),
                );
                &content.levels[level].name
            }
            None => "",
        };
        ui.centred(
            view,
            &ui.font,
            name,
            Point::new(pane.centre().x, frame.bottom() + 3),
            ui.gold,
        );
        let top = if name.is_empty() {
            pane.y
        } else {
            frame.bottom() + 17
        };
        let end = view.paragraph(
            &ui.font,
            row.about,
            Rect::new(pane.x, top, pane.width, pane.bottom() - top),
            ui.soft,
        );

        let mut line = Point::new(pane.x, end + 5);
        match row.subject {
            Some(Subject::Level(level)) => {
                let lacking = content.levels[level]
                    .needs
                    .filter(|&map| self.progress.count(map) == 0);
                let seller = content
                    .shops
                    .values()
                    .iter()
                    .find(|shop| shop.sells.iter().any(|offer| Some(offer.item) == lacking));
                match seller {
                    Some(shop) => ui.write(view, format_args!("See {}", shop.name), line, ui.gold),
                    None => ui.write(
                        view,
                        format_args!("Best: {} rooms", self.progress.score(level).rooms),
                        line,
                        ui.ink,
                    ),
                };
            }
            Some(Subject::Offer(offer))
                if self.progress.count(offer.item) < content.items[offer.item].most =>
            {
                for &(part, count) in &offer.price {
                    let have = self.progress.count(part);
                    ui.write(view, &content.items[part].name, line, ui.ink);
                    let colour = if have >= count { ui.green } else { ui.red };
                    ui.write_before(
                        view,
                        format_args!("{count} (have {have})"),
                        line.offset(pane.width, 0),
                        colour,
                    );
                    line.y += ui.font.line_height();
                }
                if self.progress.count(offer.item) > 0 {
                    ui.write(
                        view,
                        format_args!("You have {}", self.progress.count(offer.item)),
                        line,
                        ui.ink,
                    );
                }
            }
            _ => {}
        }
    }

    /// A skin is tried on, and turns round.
    fn draw_item(&self, view: &mut View, item: Id<Item>, frame: Rect) {
        let (item, age) = (&self.content.items[item], self.state.menus.age);
        if let Some(costume) = &item.costume {
            let facing =
                [Facing::Down, Facing::Right, Facing::Up, Facing::Right][age as usize / 80 % 4];
            return self.draw_model(
                view,
                costume,
                (facing, age.max(1)),
                Point::new(frame.centre().x, frame.bottom() - 4),
                2,
            );
        }
        let icon = self.content.art.frame(item.icon, age);
        let zoom = (PICTURE / icon.size().height.max(1)).clamp(1, 3);
        enlarge(
            view,
            icon,
            Rect::around(frame.centre(), icon.size().times(zoom)).corner(),
            zoom,
            Paint::Plain,
        );
    }

    /// A strip of a level's floor, with its first monster on it.
    fn draw_glimpse(&self, view: &mut View, level: &Level, frame: Rect) {
        const FLOOR: i32 = 3;
        let (art, theme, age) = (&self.content.art, &level.theme, self.state.menus.age);
        for cell in Cell::all_in(Rect::new(0, 0, frame.width / TILE + 1, FLOOR + 1)) {
            let (back, wall) = (&art.terrains[theme.back], &art.terrains[theme.wall]);
            let rock = wall
                .picture(wall.choose(cell, |other| other.y >= FLOOR))
                .filter(|_| cell.y >= FLOOR);
            for sprite in back
                .picture(back.choose(cell, |_| true))
                .into_iter()
                .chain(rock)
            {
                view.sprite(sprite, frame.corner() + cell.corner(TILE));
            }
        }
        view.sprite(
            art.frame(theme.lamp, age),
            frame.corner().offset(TILE, TILE / 2),
        );
        let first = level.stages.iter().find_map(|stage| {
            if let Stage::Monsters { kinds, .. } = stage {
                kinds.first()
            } else {
                None
            }
        });
        if let Some(monster) = first.map(|&kind| &self.content.prefabs[kind])
            && let Some(sprite) = monster.look.map(|look| art.frame(look.art, age))
        {
            let hangs = monster.habitat.is_some_and(|habitat| habitat.hangs);
            view.sprite(
                sprite,
                sprite.standing_at(Point::new(
                    frame.centre().x,
                    frame.y
                        + if hangs {
                            sprite.size().height
                        } else {
                            FLOOR * TILE
                        },
                )),
            );
        }
    }
}
