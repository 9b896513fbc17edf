//! Bounds files: a camera, exits, dialogue and a polygon, as words with any white space between.
//!
//! Their pixels are those of a window twice the size of the canvas, so every number is halved.

use std::path::Path;

use super::draft::{Draft, Exit, Link, Notes, Sign, bounding, polygon};
use super::{outline, text};
use crate::engine::{Point, Polygon, PolygonFlaw, Rect, Size};
use crate::game::TILE;
use crate::game::overworld::area_file::MAX_EXITS;
use crate::game::overworld::ground::FOOT_BOX;

/// The furthest that a position may be from zero, in the file's pixels.
const FURTHEST: f64 = 16_000.0;
const MAX_DIALOGUES: usize = 1000;
/// Of all the dialogue of one area.
const MAX_TEXT_BYTES: u64 = 4 << 20;

/// The area that exits to `number` lead to.
pub fn area_name(number: u32) -> String {
    format!("area-{number}")
}

pub fn read(source: &str, file: &Path, notes: &mut Notes) -> Result<Draft, String> {
    let words = &mut Words {
        rest: source,
        line: 1,
    };
    let camera = read_camera(words, notes)?;
    let mut exits = Vec::new();
    for number in 1..=words.whole("the number of exits", MAX_EXITS as u32)? {
        exits.push(read_exit(words, number)?);
    }
    let (mut signs, mut room) = (Vec::new(), MAX_TEXT_BYTES);
    for number in 1..=words.whole("the number of dialogues", MAX_DIALOGUES as u32)? {
        let name = words.next(&format!("dialogue {number}'s file"))?;
        let zone = words.rect(&format!("dialogue {number}'s rectangle"))?;
        match read_dialogue(file, name, &mut room, notes) {
            Ok(pages) => signs.push(Sign {
                zone,
                pages,
                art: Some("village/props/sign"),
            }),
            Err(why) => notes.add(format!("left out the dialogue {name:?}: {why}")),
        }
    }
    let corners = read_corners(words)?;

    let around = bounding(corners.iter().copied()).unwrap_or_default();
    let origin = origin(around, &exits);
    let cells = |end: i32| end / TILE + 2;
    let around = around.shifted(origin);
    let size = Size::new(cells(around.right()), cells(around.bottom()));
    let mut draft = Draft::new(size, TILE, origin, notes);
    let corners = corners.into_iter().map(|corner| corner + origin).collect();
    let walkable = polygon(corners).map_err(|flaw| in_file_pixels(flaw, origin))?;
    for exit in &mut exits {
        exit.zone = exit.zone.shifted(origin);
    }
    for sign in &mut signs {
        sign.zone = sign.zone.shifted(origin);
    }
    (draft.exits, draft.signs) = (exits, signs);
    (draft.camera, draft.middle) = (Some(camera.shifted(origin)), around.centre());
    outline::paint(&mut draft, &walkable)?;
    draft.walkable = Some(walkable);
    Ok(draft)
}

fn read_camera(words: &mut Words, notes: &mut Notes) -> Result<Rect, String> {
    let mut span = |low: &str, high: &str| -> Result<(i32, i32), String> {
        let from = words.position(&format!("the camera's {low}"))?;
        let to = words.position(&format!("the camera's {high}"))?;
        if from <= to {
            return Ok((from, to - from));
        }
        notes.add(format!(
            "the camera's {low} is past its {high}, so it stays between them"
        ));
        Ok((from.midpoint(to), 0))
    };
    let ((x, width), (y, height)) = (span("left", "right")?, span("top", "bottom")?);
    Ok(Rect::new(x, y, width, height))
}

fn read_exit(words: &mut Words, number: u32) -> Result<Exit, String> {
    let part = |name: &str| format!("exit {number}'s {name}");
    let target = words.whole(&part("target"), u32::MAX)?;
    let at = words.point(&part("arrival"))?;
    let zone = words.rect(&part("rectangle"))?;
    let on_contact = words.whole(&part("flag"), 1)? == 1;
    Ok(Exit {
        zone,
        prompt: (!on_contact).then(|| "Enter".to_owned()),
        to: Link::IfThere {
            area: area_name(target),
            at: Some(at),
            arrival: None,
        },
    })
}

/// Its text is copied into a world that may be passed on, so only the file's own folder is read.
fn read_dialogue(
    bounds: &Path,
    name: &str,
    room: &mut u64,
    notes: &mut Notes,
) -> Result<Vec<String>, String> {
    let plain = |error: std::io::Error| error.to_string();
    let folder = bounds.with_file_name(".").canonicalize().map_err(plain)?;
    let path = folder
        .join(name.replace('\\', "/"))
        .canonicalize()
        .map_err(plain)?;
    if !path.starts_with(&folder) {
        return Err("it must be in the bounds file's folder, or in one inside that".to_owned());
    }
    let too_much = format!(
        "an area has at most {} MiB of dialogue",
        MAX_TEXT_BYTES >> 20
    );
    *room = room
        .checked_sub(path.metadata().map_err(plain)?.len())
        .ok_or(too_much)?;
    let pages = text::pages(&text::read(&path)?, notes);
    if pages.is_empty() {
        return Err("it is blank".to_owned());
    }
    Ok(pages)
}

fn read_corners(words: &mut Words) -> Result<Vec<Point>, String> {
    let mut corners = Vec::new();
    while !words.rest.trim_start().is_empty() {
        // One more is let through, since the last may repeat the first.
        if corners.len() > Polygon::MAX_CORNERS {
            return Err(PolygonFlaw::Corners.to_string());
        }
        corners.push(words.point(&format!("the polygon's corner {}", corners.len() + 1))?);
    }
    Ok(corners)
}

/// How far to move everything. Nobody can stand below zero or on the very edge of an area, so one
/// that has ground below zero, or an exit on that edge, is moved in by whole tiles.
fn origin(ground: Rect, exits: &[Exit]) -> Point {
    let push = |start: i32, hugs_edge: bool| {
        if start < 0 || (hugs_edge && start < TILE) {
            (1 - start.div_euclid(TILE)) * TILE
        } else {
            0
        }
    };
    let mut zones = exits.iter().map(|exit| exit.zone);
    Point::new(
        push(
            ground.x,
            zones.clone().any(|zone| zone.right() <= FOOT_BOX.width / 2),
        ),
        push(ground.y, zones.any(|zone| zone.bottom() <= FOOT_BOX.height)),
    )
}

fn in_file_pixels(flaw: PolygonFlaw, origin: Point) -> String {
    let doubled = |corner: Point| (corner - origin) + (corner - origin);
    match flaw {
        PolygonFlaw::Crossing(a, b) => PolygonFlaw::Crossing(doubled(a), doubled(b)).to_string(),
        PolygonFlaw::Corners => flaw.to_string(),
    }
}

/// What is left of the file. Each method is told `what` it should find, for its message.
struct Words<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Words<'a> {
    fn next(&mut self, what: &str) -> Result<&'a str, String> {
        let from_word = self.rest.trim_start();
        if from_word.is_empty() {
            return Err(format!(
                "line {}: the file ends too soon, at {what}",
                self.line
            ));
        }
        let space = &self.rest[..self.rest.len() - from_word.len()];
        self.line += space.matches('\n').count();
        let end = from_word
            .find(char::is_whitespace)
            .unwrap_or(from_word.len());
        self.rest = &from_word[end..];
        Ok(&from_word[..end])
    }

    fn number(
        &mut self,
        what: &str,
        kind: &str,
        fits: impl Fn(f64) -> bool,
    ) -> Result<f64, String> {
        let word = self.next(what)?;
        word.parse()
            .ok()
            .filter(|&number| fits(number))
            .ok_or_else(|| {
                let shown: String = word.chars().take(24).collect();
                format!("line {}: {what} needs {kind}, not {shown:?}", self.line)
            })
    }

    fn whole(&mut self, what: &str, most: u32) -> Result<u32, String> {
        let fits = |number: f64| number.fract() == 0.0 && (0.0..=most.into()).contains(&number);
        Ok(self.number(what, &format!("a whole number from 0 to {most}"), fits)? as u32)
    }

    fn position(&mut self, what: &str) -> Result<i32, String> {
        let kind = format!("a number like 12.5, from -{FURTHEST} to {FURTHEST}");
        let number = self.number(what, &kind, |number| number.abs() <= FURTHEST)?;
        Ok((number / 2.0).floor() as i32)
    }

    fn point(&mut self, what: &str) -> Result<Point, String> {
        Ok(Point::new(self.position(what)?, self.position(what)?))
    }

    /// Two opposite corners. However thin it is, it holds a pixel.
    fn rect(&mut self, what: &str) -> Result<Rect, String> {
        let rect = bounding([self.point(what)?, self.point(what)?]).unwrap_or_default();
        Ok(Rect::at(rect.corner(), rect.size().max(Size::new(1, 1))))
    }
}
