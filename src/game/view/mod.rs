//! Drawing a game. Nothing here changes it.

pub mod credits;
mod debug;
mod dialogue;
mod entities;
pub mod flourish;
mod hud;
mod menus;
mod mine;
mod model;
mod pane;
mod preview;
pub mod ui;

use super::menu::Page;
use super::place::Place;
use super::{Game, VIEWPORT};
use crate::engine::{Canvas, Point, Probe, Rgb, Size, View};

impl Game {
    /// Paints the whole canvas: the place through the camera, and all else in screen space.
    pub fn draw(&self, canvas: &mut Canvas, probe: &mut dyn Probe) {
        let (state, ui) = (&self.state, &self.content.ui);
        let mut camera = state.scene.camera;
        if self.settings.shake {
            camera.centre = camera.centre + self.flourishes.shake();
        }
        self.draw_place(&mut camera.view(canvas, VIEWPORT), probe);

        let screen = &mut canvas.screen();
        self.draw_hud(screen);
        if let Some(talk) = &state.talk {
            self.draw_talk(screen, talk);
        }
        match state.menus.top() {
            Some(Page::Credits) => credits::draw(screen, state.menus.age, &self.content),
            Some(page) => self.draw_menu(screen, page),
            None => {}
        }
        self.flourishes.draw_notice(screen, ui);

        canvas.palette.clone_from(&self.content.art.palette);
        if let Some(blackout) = state.blackout {
            canvas.palette.fade(Rgb::BLACK, blackout.darkness());
        } else if self.settings.flashes && self.flourishes.is_flashing() {
            canvas.palette.fade(Rgb::WHITE, 30);
        }
        probe.lap("interface");
    }

    /// Draws as much of the place as a view in its coordinates shows.
    pub(crate) fn draw_place(&self, view: &mut View, probe: &mut dyn Probe) {
        let (content, tick) = (&*self.content, self.state.scene.tick);
        view.clear(content.ui.black);
        let (room, art) = (&self.dungeon.room, &content.art);
        match self.state.place {
            Place::Title(None) => {}
            Place::Title(Some(address)) => {
                room.draw(view, &content.levels[address.level], art, tick)
            }
            Place::Area(area, _) => content.areas[area].draw(view, art, tick),
            Place::Mine(descent) => self.draw_floor(view, descent),
            Place::Dungeon(run) => {
                room.draw(view, &content.levels[run.address.level], art, tick);
                if self.settings.show_the_way {
                    room.draw_route(view, [content.ui.gold, content.ui.black], tick);
                }
            }
        }
        probe.lap("tiles");
        self.draw_entities(view);
        if let Place::Mine(_) = self.state.place {
            self.draw_own_mark(view);
        }
        self.flourishes.draw(view, art);
        probe.lap("entities");
    }

    /// In pixels.
    pub(crate) fn place_size(&self) -> Size {
        match self.state.place {
            Place::Title(None) => Size::default(),
            Place::Title(Some(_)) | Place::Dungeon(_) => self.dungeon.room.pixels(),
            Place::Area(area, _) => self.content.areas[area].pixels(),
            Place::Mine(_) => self.floor.pixels(),
        }
    }

    /// Where on the canvas a point of the place is.
    fn on_screen(&self, point: Point) -> Point {
        point - self.state.scene.camera.centre + VIEWPORT.centre()
    }
}
