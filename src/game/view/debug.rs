//! The shapes that play works with and a player never sees, drawn over the picture.

use crate::engine::{Aabb, Canvas, Cell, Colour, Point, Rect, Rgb, Size, Tile, TileMap, View};
use crate::game::entity::Entity;
use crate::game::overworld::ground::FOOT_BOX;
use crate::game::place::Place;
use crate::game::view::ui::Ui;
use crate::game::{Game, TILE, VIEWPORT};

impl Game {
    /// Outlines walls, boxes, triggers, the walkable polygon and the camera's following area.
    pub fn draw_shapes(&self, canvas: &mut Canvas) {
        let (scene, ui) = (&self.state.scene, &self.content.ui);
        let view = &mut scene.camera.view(canvas, VIEWPORT);
        if let Place::Area(area, _) = self.state.place {
            let area = &self.content.areas[area];
            outline_tiles(view, &area.tiles, ui);
            for exit in &area.exits {
                view.outline(exit.zone, ui.gold);
            }
            for (from, to) in area.walkable.iter().flat_map(|polygon| polygon.edges()) {
                view.line(from, to, ui.ink);
            }
        }
        if let Place::Dungeon(_) | Place::Title(Some(_)) = self.state.place {
            outline_tiles(view, &self.dungeon.room.tiles, ui);
        }
        if let Place::Mine(_) = self.state.place {
            let open = self.floor.open;
            for cell in (open.neighbours(&Cell::AROUND) & !open).cells() {
                view.outline(Rect::at(cell.corner(TILE), Size::new(TILE, TILE)), ui.red);
            }
        }
        for entity in scene.entities.values() {
            outline_entity(view, entity, ui);
        }

        let sky = self.content.art.palette.nearest(Rgb::new(90, 200, 250));
        // The area includes its far edges.
        let (area, centre) = (scene.camera.area, scene.camera.centre);
        view.outline(
            Rect::new(area.x, area.y, area.width + 1, area.height + 1),
            sky,
        );
        view.line(centre.offset(-3, 0), centre.offset(3, 0), sky);
        view.line(centre.offset(0, -3), centre.offset(0, 3), sky);

        let legend = [
            ("solid", ui.red),
            ("box", ui.green),
            ("trigger", ui.gold),
            ("walkable", ui.ink),
            ("camera", sky),
        ];
        let (screen, mut at) = (&mut canvas.screen(), VIEWPORT.corner().offset(3, 1));
        let width: i32 = legend.iter().map(|(word, _)| ui.font.width(word) + 6).sum();
        screen.fill(
            Rect::new(VIEWPORT.x, VIEWPORT.y, width, ui.font.line_height() + 1),
            ui.black,
        );
        for (word, colour) in legend {
            at = ui.write(screen, word, at, colour).offset(6, 0);
        }
    }
}

fn outline_entity(view: &mut View, entity: &Entity, ui: &Ui) {
    let Some(feet) = entity.at else { return };
    let pixels = |bounds: Aabb| {
        let (min, max) = (bounds.min.floor(), bounds.max.floor());
        Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
    };
    if let Some(talk) = entity.talk {
        view.outline(talk.zone.shifted(feet.floor()), ui.gold);
    }
    if let Some(blocks) = entity.blocks {
        view.outline(blocks.shifted(feet.floor()), ui.red);
    }
    if entity.walker.is_some() {
        view.outline(pixels(Aabb::standing(feet, FOOT_BOX)), ui.green);
    }
    if let Some(bounds) = entity.bounds() {
        let is_trigger = entity.pickup.is_some() || entity.door.is_some();
        view.outline(pixels(bounds), if is_trigger { ui.gold } else { ui.green });
    }
}

/// A wall is drawn only where it meets something else, so that it reads as one shape.
fn outline_tiles(view: &mut View, tiles: &TileMap, ui: &Ui) {
    let (seen, side) = (view.visible(), tiles.tile_size());
    let cells = Rect::new(
        seen.x / side,
        seen.y / side,
        seen.width / side + 2,
        seen.height / side + 2,
    );
    for cell in Cell::all_in(cells.intersect(tiles.size().into())) {
        let (tile, Point { x, y }) = (tiles.get(cell), cell.corner(side));
        let mut edge = |step: Cell, colour: Colour| {
            let (width, height) = if step.x == 0 { (side, 1) } else { (1, side) };
            let (dx, dy) = (step.x.max(0) * (side - 1), step.y.max(0) * (side - 1));
            view.fill(Rect::new(x + dx, y + dy, width, height), colour);
        };
        for step in Cell::STRAIGHT {
            let is_wall = tile.has(Tile::SOLID) && !tiles.get(cell + step).has(Tile::SOLID);
            if is_wall || tile.has(Tile::ONE_WAY) && step.y < 0 {
                edge(step, ui.red);
            } else if tile.has(Tile::HAZARD) || tile.has(Tile::LADDER) && step.x != 0 {
                edge(step, ui.gold);
            }
        }
    }
}
