//! What the mine shows besides its floor and its entities: warnings, the small map and the log.

use super::hud::RIGHT;
use crate::engine::{Colour, Point, Rect, Size, Text, View};
use crate::game::entity::Entity;
use crate::game::mine::components::Intent;
use crate::game::mine::systems::lantern_reach;
use crate::game::mine::{Descent, Lantern};
use crate::game::{CANVAS, Game, TILE, VIEWPORT, action};

/// The lines of the log that are on screen, and the turns for which each stays.
const LOG_LINES: usize = 3;
const LOG_TURNS: u32 = 8;
/// A floor's hint shows for this many ticks, and at least for a descent's first turns.
const HINT_TICKS: u32 = 900;
const HINT_TURNS: u32 = 80;

impl Game {
    pub(super) fn draw_floor(&self, view: &mut View, descent: Descent) {
        let (content, scene, notebook) = (&*self.content, &self.state.scene, &self.state.notebook);
        let Some((_, recipe)) = content.floor(descent.depth) else {
            return;
        };
        let miner = scene
            .player()
            .and_then(|player| player.miner)
            .unwrap_or_default();
        let lantern = Lantern {
            centre: scene.camera.centre,
            reach: lantern_reach(miner, self.progress.gear(content)) * TILE + TILE / 2,
        };
        self.floor.draw(view, recipe, notebook, lantern, content);

        let mark = content.art.frame(content.ui.danger, scene.tick);
        for cell in notebook
            .shown(scene)
            .flat_map(|it| it.marked_cells(&self.floor.open))
        {
            if notebook.known.has(cell) {
                view.sprite(mark, cell.corner(TILE));
            }
        }
    }

    /// The pear hides the mark that it stands on, so that one is drawn again on top.
    pub(super) fn draw_own_mark(&self, view: &mut View) {
        let (scene, open) = (&self.state.scene, &self.floor.open);
        let here = scene.player_cell();
        if self
            .state
            .notebook
            .shown(scene)
            .any(|it| it.marks(here, open))
        {
            let square = Rect::at(here.corner(TILE), Size::new(TILE, TILE));
            view.outline(square.inset(-1), self.content.ui.red);
        }
    }

    /// A monster's health under its feet and its plan over its head, or a vein's cracks.
    pub(super) fn draw_vitals(&self, view: &mut View, entity: &Entity, feet: Point, crown: Point) {
        let (art, ui) = (&self.content.art, &self.content.ui);
        let health = entity.health.unwrap_or_default();
        if entity.is_vein() && health.lost > 0 {
            let cracks = art.frame(ui.cracks, 0);
            view.sprite(cracks, cracks.standing_at(feet));
        } else if !entity.is_monster() {
            return;
        }
        let bar = Rect::new(feet.x - 7, feet.y - 2, 14, 4);
        ui.bar(
            view,
            bar,
            health.percent(),
            if entity.is_vein() { ui.gold } else { ui.red },
        );
        let signs = &ui.signs;
        let sign = match entity.intent {
            None => return,
            Some(Intent::Sleep) => signs.sleep,
            Some(Intent::Walk(_)) => signs.wander,
            Some(Intent::Chase(_)) => signs.chase,
            Some(Intent::Flee(_)) => signs.flee,
            Some(Intent::Steal) => signs.steal,
            Some(Intent::Shoot(_)) => signs.aim,
            Some(Intent::Bite | Intent::Smash | Intent::Hit(_)) => signs.attack,
            Some(Intent::Rest | Intent::Use(_)) => signs.rest,
        };
        let sign = art.frame(sign, self.state.scene.tick);
        view.sprite(sign, sign.standing_at(crown.offset(9, 6)));
    }

    pub(super) fn draw_mine_hud(&self, view: &mut View, Descent { depth, .. }: Descent) {
        let (content, scene, ui) = (&*self.content, &self.state.scene, &self.content.ui);
        let Some((mine, recipe)) = content.floor(depth) else {
            return;
        };
        let health = scene.player_health().unwrap_or_default();
        let mut at = self.draw_hearts(view, health).offset(4, 0);
        let colour = if health.percent() <= 33 {
            ui.red
        } else {
            ui.green
        };
        ui.bar(view, Rect::new(at.x, 3, 50, 6), health.percent(), colour);
        at = self.draw_icon(view, ui.gem, at.offset(60, 0));
        let gems: u64 = self
            .progress
            .gems(content)
            .map(|(_, count)| u64::from(count))
            .sum();
        ui.write(view, gems, at.offset(1, 0), ui.ink);
        let start = ui.write_before(
            view,
            format_args!("  {depth}/{}", mine.floors.len()),
            RIGHT,
            ui.ink,
        );
        ui.write_before(view, &recipe.name, start, ui.soft);

        self.draw_small_map(view);
        if !self.is_in_hand() {
            return;
        }
        self.draw_log(view);
        if let Some(stairs) = self.stairs_here() {
            let prompt = if stairs.down { "Stairs" } else { "Climb out" };
            self.draw_prompt(view, prompt);
        }
        let is_early = scene.tick < HINT_TICKS || self.state.notebook.turn < HINT_TURNS;
        if let Some(hint) = recipe
            .hint
            .as_ref()
            .filter(|_| self.progress.depth <= depth && is_early)
        {
            let left_of_map = Rect::new(0, 0, CANVAS.width - 100, CANVAS.height);
            ui.plate(
                &mut view.clipped(left_of_map),
                &self.settings.keys.hint(hint),
                Point::ZERO,
                ui.ink,
            );
        }
    }

    fn draw_small_map(&self, view: &mut View) {
        let (floor, notebook, ui) = (&self.floor, &self.state.notebook, &self.content.ui);
        let size = floor.open.size().times(floor.map_scale());
        let corner = Point::new(CANVAS.width - size.width - 3, VIEWPORT.y + 3);
        view.fill(Rect::at(corner, size), ui.black);
        view.outline(Rect::at(corner, size).inset(-1), ui.slate);
        let mut dot = |cell, colour: Colour| view.fill(floor.on_map(cell).shifted(corner), colour);
        for cell in (notebook.known & floor.open).cells() {
            dot(
                cell,
                if notebook.seen.has(cell) {
                    ui.dim
                } else {
                    ui.slate
                },
            );
        }
        for entity in notebook.shown(&self.state.scene) {
            let colour = match entity {
                _ if entity.is_monster() => ui.red,
                Entity {
                    stairs: Some(_), ..
                } => ui.ink,
                _ => ui.gold,
            };
            dot(entity.cell().unwrap_or_default(), colour);
        }
        dot(self.state.scene.player_cell(), ui.green);
    }

    /// The newest line is lowest, and those of the last turn are bright.
    fn draw_log(&self, view: &mut View) {
        let (notebook, ui) = (&self.state.notebook, &self.content.ui);
        let mut at = Point::new(4, CANVAS.height - 2);
        for (event, turn) in notebook.log.newest_first().take(LOG_LINES) {
            let colour = match notebook.turn.wrapping_sub(turn) {
                0 if event.is_bad_news() => ui.red,
                0 => ui.ink,
                1..LOG_TURNS => ui.dim,
                _ => break,
            };
            let line = Text::<96>::of(event.words(&self.content));
            at.y -= ui.font.line_height();
            view.fill(
                Rect::new(
                    at.x - 2,
                    at.y - 1,
                    ui.font.width(&line) + 4,
                    ui.font.line_height(),
                ),
                ui.black,
            );
            view.text(&ui.font, &line, at, colour);
        }
        for (action, purpose, foot) in [(action::EXPLORE, "explore", 17), (action::LOG, "log", 2)] {
            let keys = self.settings.keys.listed(action);
            let reminder = Text::<64>::of(format_args!("{}: {purpose}", &*keys));
            ui.plate(
                view,
                &reminder,
                Point::new(CANVAS.width, CANVAS.height - foot),
                ui.soft,
            );
        }
    }
}
