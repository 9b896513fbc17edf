//! Drawing a menu's sheet, in one of its few layouts.

use crate::engine::{Point, Rect, Size, Text, View};
use crate::game::components::Facing;
use crate::game::menu::{Layout, Page, Row, Sheet, Subject, Value};
use crate::game::{CANVAS, Game, VIEWPORT, action};

/// From a panel's edge to what is in it.
const MARGIN: i32 = 13;
const TITLE: i32 = 20;
const ROW: i32 = 14;
const SLOT: i32 = 26;
const BUTTON: Size = Size::new(48, 18);
/// The panel of a catalogue or a grid, and the part of its width that the rows have.
const WIDE: Rect = Rect::new(10, 34, 380, 238);
const WIDE_ROWS: i32 = 208;
const TALLEST_LIST: i32 = 14 * ROW;

impl Game {
    pub(super) fn draw_menu(&self, view: &mut View, page: Page) {
        let (content, ui) = (&*self.content, &self.content.ui);
        let Some(sheet) = self.sheet(content) else {
            return;
        };
        if page == Page::Title {
            self.draw_logo(view);
        } else {
            view.shade(VIEWPORT, &ui.dusk);
        }
        let rows = match sheet.layout {
            Layout::List | Layout::Keypad(_) => self.draw_fitted_panel(view, &sheet, page),
            Layout::Catalogue | Layout::Grid(_) => self.draw_wide_panel(view, &sheet),
        };
        self.draw_rows(&mut view.clipped(rows), &sheet, rows);
        let [choose, back] =
            [action::CONFIRM, action::BACK].map(|action| self.settings.keys.listed(action));
        let mut hint = Text::<96>::of(format_args!("{}: choose", &*choose));
        if page.is_optional() {
            hint.push(format_args!("     {}: back", &*back));
        }
        if sheet.chosen().is_some() || !matches!(page, Page::Rebind(_)) {
            ui.plate(
                view,
                &hint,
                Point::new(CANVAS.width / 2, CANVAS.height - 2),
                ui.soft,
            );
        }
    }

    fn draw_logo(&self, view: &mut View) {
        let (content, top) = (&*self.content, Point::new(CANVAS.width / 2, 22));
        match content
            .world
            .logo
            .map(|logo| content.art.frame(logo, self.state.tick as u32))
        {
            Some(logo) => view.sprite(logo, top.offset(-logo.size().width / 2, 0)),
            None => content.ui.centred(
                view,
                &content.ui.heading,
                &content.world.title,
                top.offset(0, 30),
                content.ui.gold,
            ),
        }
    }

    /// Draws all but the rows, and returns where those go.
    fn draw_fitted_panel(&self, view: &mut View, sheet: &Sheet, page: Page) -> Rect {
        let ui = &self.content.ui;
        let width = match (page, sheet.layout) {
            (_, Layout::Keypad(columns)) => columns * BUTTON.width,
            (Page::Title, _) if sheet.intro.is_empty() => 84,
            (Page::Status | Page::Log | Page::Help, _) => 290,
            _ => 220,
        };
        let intro = ui.font.wrap(&sheet.intro, width).count() as i32 * ui.font.line_height()
            + if sheet.intro.is_empty() { 0 } else { 6 };
        let title = if sheet.title.is_empty() { 0 } else { TITLE };
        let about = if sheet.rows.iter().any(|row| !row.about.is_empty()) {
            ROW + 2
        } else {
            0
        };
        let rows = places(sheet, width)
            .last()
            .map_or(0, |(_, place)| place.bottom())
            .min(TALLEST_LIST);
        let mut inside = Rect::around(
            VIEWPORT.centre().offset(0, -6),
            Size::new(width, title + intro + rows + about),
        );
        if page == Page::Title {
            inside.y = CANVAS.height - 34 - inside.height;
        }
        view.panel(&ui.panel, inside.inset(-MARGIN));
        ui.centred(
            view,
            &ui.heading,
            &sheet.title,
            Point::new(inside.centre().x, inside.y),
            ui.gold,
        );
        view.paragraph(
            &ui.font,
            &sheet.intro,
            Rect::new(inside.x, inside.y + title, width, intro),
            ui.soft,
        );
        ui.centred(
            view,
            &ui.font,
            sheet.chosen().map_or("", |row| row.about),
            Point::new(inside.centre().x, inside.bottom() - 10),
            ui.green,
        );
        Rect::new(inside.x, inside.y + title + intro, width, rows)
    }

    fn draw_wide_panel(&self, view: &mut View, sheet: &Sheet) -> Rect {
        let (ui, inside) = (&self.content.ui, WIDE.inset(MARGIN));
        view.panel(&ui.panel, WIDE);
        view.text(&ui.heading, &sheet.title, inside.corner(), ui.gold);
        let purse = Value::Coins(self.progress.count(self.content.world.money));
        self.draw_value(view, purse, Point::new(inside.right(), inside.y + 2), false);
        let body = Rect::new(
            inside.x,
            inside.y + TITLE,
            inside.width,
            inside.height - TITLE,
        );
        view.fill(
            Rect::new(body.x + WIDE_ROWS + 5, body.y, 1, body.height),
            ui.slate,
        );
        if let Some(row) = sheet.chosen() {
            let pane = Rect {
                x: body.x + WIDE_ROWS + 12,
                width: body.width - WIDE_ROWS - 12,
                ..body
            };
            self.draw_pane(&mut view.clipped(pane), row, pane);
        }
        Rect {
            width: WIDE_ROWS,
            ..body
        }
    }

    /// Rows that do not fit scroll, with the cursor kept near the middle.
    fn draw_rows(&self, view: &mut View, sheet: &Sheet, area: Rect) {
        let ui = &self.content.ui;
        let whole = places(sheet, area.width)
            .last()
            .map_or(0, |(_, place)| place.bottom());
        let chosen = places(sheet, area.width)
            .nth(sheet.cursor)
            .map_or(0, |(_, place)| place.y);
        let scroll = ((chosen - area.height / 2) / ROW * ROW)
            .min(whole - area.height)
            .max(0);
        for (number, (row, place)) in places(sheet, area.width).enumerate() {
            let place = place.shifted(area.corner().offset(0, -scroll));
            let is_chosen = number == sheet.cursor && row.command.is_some();
            match (sheet.layout, row.command) {
                _ if place.intersect(area).is_empty() => {}
                (Layout::Grid(_), Some(_)) => self.draw_slot(view, row, place, is_chosen),
                (Layout::Keypad(_), _) => {
                    view.fill(place.inset(1), if is_chosen { ui.slate } else { ui.black });
                    ui.centred(
                        view,
                        &ui.font,
                        &row.label,
                        place.centre().offset(0, -5),
                        if is_chosen { ui.gold } else { ui.ink },
                    );
                }
                _ => self.draw_row(view, row, place, is_chosen),
            }
        }
        if whole > area.height {
            view.fill(
                Rect::new(
                    area.right() - 1,
                    area.y + scroll * area.height / whole,
                    1,
                    area.height * area.height / whole,
                ),
                ui.soft,
            );
        }
    }

    fn draw_row(&self, view: &mut View, row: &Row, place: Rect, is_chosen: bool) {
        let (ui, at) = (&self.content.ui, place.corner().offset(0, 2));
        if is_chosen {
            view.fill(place, ui.slate);
            self.draw_icon(view, ui.cursor, at.offset(1, 0));
        }
        let colour = match row.command {
            None if row.is_heading => ui.green,
            _ if row.dim && !is_chosen => ui.dim,
            Some(_) if is_chosen && !row.dim => ui.gold,
            Some(_) if !row.dim => ui.ink,
            _ => ui.soft,
        };
        view.text(
            &ui.font,
            &row.label,
            at.offset(if row.is_heading { 0 } else { 12 }, 0),
            colour,
        );
        self.draw_value(view, row.value, at.offset(place.width - 4, 0), row.dim);
    }

    fn draw_slot(&self, view: &mut View, row: &Row, place: Rect, is_chosen: bool) {
        let (content, centre) = (&*self.content, place.centre());
        let mut put = |picture| {
            let sprite = content.art.frame(picture, 0);
            view.sprite(sprite, Rect::around(centre, sprite.size()).corner());
        };
        put(content.ui.slot[usize::from(is_chosen)]);
        if let Some(Subject::Item(item)) = row.subject {
            match &content.items[item].costume {
                Some(costume) => {
                    self.draw_model(view, costume, (Facing::Down, 0), centre.offset(0, 10), 1)
                }
                None => put(content.items[item].icon),
            }
        }
        if is_chosen {
            view.outline(place, content.ui.ink);
        }
        let corner = Point::new(place.right(), place.bottom() - 10);
        if let Value::Text(count) = row.value {
            let width = content.ui.font.width(&count);
            view.fill(
                Rect::new(corner.x - width - 1, corner.y, width + 1, 9),
                content.ui.black,
            );
        }
        self.draw_value(view, row.value, corner, false);
    }

    /// Draws so as to end at `end`.
    pub(super) fn draw_value(&self, view: &mut View, value: Value, end: Point, dim: bool) {
        let ui = &self.content.ui;
        let ink = if dim { ui.soft } else { ui.ink };
        match value {
            Value::None => {}
            Value::Text(text) => _ = ui.write_before(view, text, end, ink),
            Value::Coins(coins) => {
                self.draw_icon(view, ui.coin, end.offset(-9, 0));
                ui.write_before(
                    view,
                    coins,
                    end.offset(-11, 0),
                    if dim { ui.red } else { ui.ink },
                );
            }
            Value::Slider(percent, text) => {
                ui.write_before(view, text, end, ink);
                ui.bar(
                    view,
                    Rect::new(end.x - 104, end.y + 2, 62, 6),
                    percent.into(),
                    ui.green,
                );
            }
            Value::Switch(true) => _ = ui.write_before(view, "On", end, ui.green),
            Value::Switch(false) => _ = ui.write_before(view, "Off", end, ui.soft),
            Value::Stars(earned, of) => {
                let start = end.offset(-12 * i32::from(of), 0);
                (0..of).fold(start, |at, star| {
                    self.draw_icon(view, ui.star[usize::from(star < earned)], at)
                });
            }
            Value::Icon(picture) => _ = self.draw_icon(view, picture, end.offset(-9, 0)),
            Value::Tick => _ = self.draw_icon(view, ui.tick, end.offset(-9, 0)),
            Value::Lock => _ = self.draw_icon(view, ui.lock, end.offset(-9, 0)),
        }
    }
}

/// Each row with its rectangle, from the top left of the first.
fn places<'s, 'c>(sheet: &'s Sheet<'c>, width: i32) -> impl Iterator<Item = (&'s Row<'c>, Rect)> {
    sheet.rows.iter().scan(Rect::default(), move |last, row| {
        let size = match (sheet.layout, row.command) {
            (Layout::Grid(_), Some(_)) => Size::new(SLOT, SLOT),
            (Layout::Keypad(_), _) => BUTTON,
            _ if row.label.is_empty() => Size::new(width, ROW / 2),
            _ => Size::new(width, ROW),
        };
        *last = Rect::at(
            Point::new(
                row.cell.x * size.width,
                if row.cell.x == 0 {
                    last.bottom()
                } else {
                    last.y
                },
            ),
            size,
        );
        Some((row, *last))
    })
}
