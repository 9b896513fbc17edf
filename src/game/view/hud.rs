//! The bar at the top of the screen, and the prompts and hints that float over a place.

use crate::engine::{Point, Rect, Text, View};
use crate::game::components::{Health, Picture};
use crate::game::dungeon::Run;
use crate::game::overworld::Chance;
use crate::game::overworld::area::Area;
use crate::game::place::{Finale, Place};
use crate::game::{CANVAS, Game, VIEWPORT, action};

const LEFT: Point = Point::new(3, 1);
pub(super) const RIGHT: Point = Point::new(CANVAS.width - 3, 1);
const FOOT: Point = Point::new(CANVAS.width / 2, CANVAS.height - 3);
/// An area's name shows for this many ticks after arriving.
const NAME_TICKS: u32 = 120;
/// More hearts than this are shown as a number.
const MOST_HEARTS: u8 = 8;

impl Game {
    pub(super) fn draw_hud(&self, view: &mut View) {
        let content = &*self.content;
        view.fill(Rect::new(0, 0, CANVAS.width, VIEWPORT.y), content.ui.black);
        match self.state.place {
            Place::Title(_) => {}
            _ if self.state.finale != Finale::Ahead => {}
            Place::Area(area, _) => self.draw_area_hud(view, &content.areas[area]),
            Place::Dungeon(run) => self.draw_dungeon_hud(view, run),
            Place::Mine(descent) => self.draw_mine_hud(view, descent),
        }
    }

    /// Whether the player has the pear in hand, with no page or speaker in front.
    pub(super) fn is_in_hand(&self) -> bool {
        self.state.menus.top().is_none() && self.state.talk.is_none()
    }

    fn draw_area_hud(&self, view: &mut View, area: &Area) {
        let (content, keys, scene) = (&*self.content, &self.settings.keys, &self.state.scene);
        let ui = &content.ui;
        self.draw_coins(view, LEFT);
        let goal = self.progress.current(&content.goals.story).next();
        ui.write_before(
            view,
            keys.fill_in(goal.unwrap_or(&area.name)),
            RIGHT,
            ui.soft,
        );
        if !self.is_in_hand() {
            return;
        }
        if scene.tick < NAME_TICKS {
            ui.plate(view, &area.name, Point::ZERO, ui.ink);
        }
        if let Some(chance) = Chance::find(scene, area) {
            let prompt = chance
                .prompt()
                .map_or("Look", |phrase| content.names.name(phrase));
            self.draw_prompt(view, prompt);
        }
        if let Some(hint) = self.progress.current(&content.world.hints).next() {
            ui.plate(view, &keys.hint(hint), FOOT, ui.ink);
        }
    }

    /// Says, under the pear, what confirm would do.
    pub(super) fn draw_prompt(&self, view: &mut View, prompt: &str) {
        let (ui, key) = (&self.content.ui, self.settings.keys.listed(action::CONFIRM));
        let foot = self
            .on_screen(self.state.scene.player_at().floor())
            .offset(0, 19);
        ui.plate(
            view,
            &Text::<64>::of(format_args!("{}: {prompt}", &*key)),
            foot,
            ui.gold,
        );
    }

    fn draw_dungeon_hud(&self, view: &mut View, Run { address, .. }: Run) {
        let (content, player) = (&*self.content, self.state.scene.player());
        let (ui, level) = (&content.ui, &content.levels[address.level]);
        let health = self.state.scene.player_health().unwrap_or_default();
        let mut at = self.draw_hearts(view, health).offset(6, 0);

        let tuning = self.context().tuning;
        let waiting = i32::from(
            player
                .and_then(|player| player.runner)
                .map_or(0, |runner| runner.recharge),
        );
        at = self.draw_icon(view, ui.wing[usize::from(waiting == 0)], at);
        let charge = 100 - waiting * 100 / i32::from(tuning.air_jump_recharge.max(1));
        ui.bar(
            view,
            Rect::new(at.x, 3, 22, 6),
            charge,
            if waiting == 0 { ui.ink } else { ui.gold },
        );

        at = self.draw_coins(view, at.offset(30, 0));
        let purse = self.purse();
        if purse.coins > 0 {
            at = ui.write(view, format_args!(" +{}", purse.coins), at, ui.gold);
        }
        if purse.key {
            self.draw_icon(view, ui.key, at.offset(6, 0));
        }
        let (room, rooms) = (u64::from(address.room) + 1, level.rooms.len() as u64);
        let number = if room <= rooms {
            Text::<48>::of(format_args!("  {room}/{rooms}"))
        } else {
            Text::of(format_args!("  {room}"))
        };
        let start = ui.write_before(view, number, RIGHT, ui.ink);
        ui.write_before(view, &level.name, start, ui.soft);

        let is_new = self.progress.score(address.level).stars == 0;
        if let Some(hint) = level
            .hints
            .get(address.room as usize)
            .filter(|hint| is_new && !hint.is_empty() && self.is_in_hand())
        {
            ui.plate(
                view,
                &self.settings.keys.hint(hint),
                FOOT.offset(0, 3),
                ui.ink,
            );
        }
    }

    pub(super) fn draw_hearts(&self, view: &mut View, health: Health) -> Point {
        let ui = &self.content.ui;
        if health.max > MOST_HEARTS {
            let at = self.draw_icon(view, ui.heart[1], LEFT);
            return ui.write(
                view,
                format_args!("{}/{}", health.left(), health.max),
                at,
                ui.ink,
            );
        }
        (0..health.max).fold(LEFT, |at, heart| {
            self.draw_icon(view, ui.heart[usize::from(heart < health.left())], at)
        })
    }

    pub(super) fn draw_coins(&self, view: &mut View, at: Point) -> Point {
        let (ui, coins) = (
            &self.content.ui,
            self.progress.count(self.content.world.money),
        );
        let at = self.draw_icon(view, ui.coin, at);
        ui.write(view, coins, at.offset(1, 0), ui.ink)
    }

    /// Draws a picture as if it were a letter. Returns where the next would go.
    pub(super) fn draw_icon(&self, view: &mut View, picture: Picture, at: Point) -> Point {
        let sprite = self.content.art.frame(picture, self.state.tick as u32);
        view.sprite(sprite, at.offset(0, (10 - sprite.size().height) / 2));
        at.offset(sprite.size().width + 1, 0)
    }
}
