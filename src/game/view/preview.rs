//! Pictures of whole places, for their makers.

use std::sync::Arc;

use crate::engine::{Canvas, Point, Rect, Size};
use crate::game::dungeon::room::Room;
use crate::game::place::Place;
use crate::game::{Game, TILE};

/// The longest side of a preview, in pixels.
const LARGEST: i32 = 16_384;
/// Stages stand this many to a row, each under a caption this high.
const ACROSS: i32 = 4;
const CAPTION: i32 = 14;

impl Game {
    fn blank(&self, size: Size) -> Result<Canvas, String> {
        if size.width.max(size.height) > LARGEST {
            return Err(format!("a preview is at most {LARGEST} pixels each way"));
        }
        let mut canvas = Canvas::new(size);
        canvas.palette = self.content.art.palette.clone();
        canvas.screen().clear(self.content.ui.black);
        Ok(canvas)
    }

    /// Goes on at once to a room of this run, counted from 0.
    pub fn skip_to_room(&mut self, room: u32) -> Result<(), String> {
        let Place::Dungeon(mut run) = self.state.place else {
            return Err("only a dungeon has rooms".to_owned());
        };
        run.address.room = room;
        self.arrive_or_say_why(Place::Dungeon(run))
    }

    /// The whole of the current place, pixel for pixel, and with `route` a room's proven route.
    pub fn preview(&mut self, route: bool) -> Result<Canvas, String> {
        let mut canvas = self.blank(self.place_size())?;
        self.settings.show_the_way = route;
        // The whole of a floor is lit.
        let notebook = &mut self.state.notebook;
        notebook.known = notebook.known | !notebook.known;
        notebook.seen = notebook.known;
        if let Some(miner) = self
            .state
            .scene
            .player_mut()
            .and_then(|(player, _)| player.miner.as_mut())
        {
            miner.light = u8::MAX;
        }
        self.draw_place(&mut canvas.screen(), &mut ());
        Ok(canvas)
    }

    /// The current room after each stage of its recipe, side by side, and last as it was proven.
    pub fn preview_stages(&mut self) -> Result<Canvas, String> {
        let Place::Dungeon(run) = self.state.place else {
            return Err("only a dungeon has stages".to_owned());
        };
        let content = Arc::clone(&self.content);
        let (level, size) = (&content.levels[run.address.level], self.place_size());
        let (count, frame) = (
            level.stages.len() as i32 + 1,
            Size::new(size.width + TILE / 2, size.height + CAPTION),
        );
        let mut canvas = self.blank(Size::new(
            frame.width * ACROSS.min(count),
            frame.height * ((count - 1) / ACROSS + 1),
        ))?;
        let scene = &mut self.state.scene.clone();
        let mut draw = |game: &mut Game, room: &mut Room, number: usize, name: &str| {
            let corner = Point::new(
                number as i32 % ACROSS * frame.width,
                number as i32 / ACROSS * frame.height,
            );
            content.ui.write(
                &mut canvas.screen(),
                format_args!("{}. {name}", number + 1),
                corner.offset(2, 3),
                content.ui.ink,
            );
            room.dress(&level.theme, &content.art);
            room.populate(scene, &Default::default(), &content, |_| true);
            game.state.scene.copy_from(scene);
            std::mem::swap(&mut game.dungeon.room, room);
            game.draw_place(
                &mut canvas.view(
                    Rect::at(corner.offset(0, CAPTION), size),
                    corner.offset(0, CAPTION),
                ),
                &mut (),
            );
            std::mem::swap(&mut game.dungeon.room, room);
        };
        // Each attempt draws over the one before, so the one that was kept is the one that shows.
        let mut workshop = crate::game::dungeon::Dungeon::new(content.largest_room());
        self.settings.show_the_way = true;
        let watch =
            |number: usize, room: &mut Room| draw(self, room, number, level.stages[number].name());
        workshop
            .generator
            .generate_watched(&mut workshop.room, run.address, &content, watch)
            .map_err(|failure| failure.describe(&content).to_string())?;
        draw(self, &mut workshop.room, level.stages.len(), "Proven");
        Ok(canvas)
    }
}
