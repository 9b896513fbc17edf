//! Objects that mean something to the game, by their class: exits, prefabs, signs and the like.

use tiled::{Object, ObjectAlignment, ObjectShape, Properties, PropertyValue, Tileset};

use super::nearest;
use super::stamps::rotated;
use crate::cli::import::draft::{Draft, Exit, Link, Notes, Sign, Thing, bounding, polygon};
use crate::cli::import::text::{legible, pages};
use crate::engine::{Point, Rect, Size};
use crate::game::overworld::area_file::{MAX_EXITS, MAX_PIXELS};

/// A sign can be read from this many pixels away, so also when it is solid.
const READING_DISTANCE: i32 = 14;
/// An ellipse becomes a polygon with this many corners.
const ELLIPSE_CORNERS: u16 = 48;

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Arrive,
    Exit,
    Dungeons,
    Mine,
    Prefab,
    Sign,
    Walkable,
    Wall,
}

impl Class {
    pub fn parse(name: &str) -> Option<Class> {
        Some(match name.trim().to_lowercase().as_str() {
            "arrive" => Class::Arrive,
            "exit" => Class::Exit,
            "dungeons" => Class::Dungeons,
            "mine" => Class::Mine,
            "prefab" => Class::Prefab,
            "sign" => Class::Sign,
            "walkable" => Class::Walkable,
            "wall" => Class::Wall,
            _ => return None,
        })
    }

    /// An object with no class of its own has its tile's.
    pub fn of(object: Object) -> Option<Class> {
        if object.user_type.is_empty() {
            return Class::parse(&object.get_tile()?.get_tile()?.user_type);
        }
        Class::parse(&object.user_type)
    }

    /// The custom properties that it reads.
    pub fn properties(self) -> &'static [&'static str] {
        match self {
            Class::Exit => &["to", "arrival", "x", "y", "prompt"],
            Class::Dungeons | Class::Mine => &["prompt"],
            Class::Prefab => &["prefab"],
            Class::Sign => &["text"],
            Class::Arrive | Class::Walkable | Class::Wall => &[],
        }
    }
}

pub fn describe(object: Object) -> String {
    let mut words = format!("object {}", object.id());
    if !object.name.is_empty() {
        words += &format!(" {:?}", object.name);
    }
    if !object.user_type.is_empty() {
        words += &format!(" (class {:?})", object.user_type);
    }
    words
}

/// A property that is text or a number, unless it is blank.
pub fn text_property(properties: &Properties, name: &str) -> Option<String> {
    let text = match properties.get(name)? {
        PropertyValue::StringValue(text) => text.trim().to_owned(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        _ => return None,
    };
    Some(text).filter(|text| !text.is_empty())
}

/// Where in a tile object its position is: from 0 to 1 across, and from 0 to 1 down.
pub fn alignment(tileset: &Tileset) -> (f32, f32) {
    match tileset.object_alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}

pub struct Marker<'map> {
    pub class: Class,
    object: Object<'map>,
    /// In the map's pixels.
    pub outline: Vec<Point>,
}

impl<'map> Marker<'map> {
    /// In a solid layer, an object with no class is a wall.
    pub fn of(object: Object<'map>, offset: (f32, f32), is_solid: bool) -> Option<Marker<'map>> {
        let class = Class::of(object).or(is_solid.then_some(Class::Wall))?;
        let place = |corner| {
            let (x, y) = rotated(corner, object.rotation);
            nearest((x + object.x + offset.0, y + object.y + offset.1))
        };
        let outline = corners(object).into_iter().map(place).collect();
        Some(Marker {
            class,
            object,
            outline,
        })
    }

    pub fn add_to(&self, draft: &mut Draft, notes: &mut Notes) {
        if let Err(why) = self.try_to_add(draft, notes) {
            notes.add(format!("left out {}: {why}", describe(self.object)));
        }
    }

    fn try_to_add(&self, draft: &mut Draft, notes: &mut Notes) -> Result<(), String> {
        let outline: Vec<Point> = self.outline.iter().map(|&at| at + draft.origin).collect();
        let bounds = bounding(outline.iter().copied()).unwrap_or_default();
        let reach = Rect::default().inset(READING_DISTANCE - MAX_PIXELS);
        if bounds.intersect(reach) != bounds
            || bounds.inset(-64).intersect(draft.pixels()).is_empty()
        {
            return Err("it lies outside the map".to_owned());
        }
        let on_a_corner = |at: &Point| {
            [bounds.x, bounds.right()].contains(&at.x)
                && [bounds.y, bounds.bottom()].contains(&at.y)
        };
        let is_upright = outline.len() != 3 && outline.iter().all(on_a_corner);
        let feet = Point::new(bounds.centre().x, bounds.bottom());
        let name = self.object.name.trim();
        match self.class {
            Class::Arrive if name.is_empty() && draft.arrive.is_none() => draft.arrive = Some(feet),
            Class::Arrive if name.is_empty() || draft.arrivals.contains_key(name) => {
                return Err("another arrival has the same name".to_owned());
            }
            Class::Arrive => drop(draft.arrivals.insert(name.to_owned(), feet)),
            Class::Exit | Class::Dungeons | Class::Mine => {
                if draft.exits.len() == MAX_EXITS {
                    return Err(format!("an area has at most {MAX_EXITS} exits"));
                }
                draft.exits.push(self.exit(bounds, notes)?);
                if !is_upright {
                    notes.add(format!(
                        "{} became the rectangle round it",
                        describe(self.object)
                    ));
                }
            }
            Class::Prefab => draft.things.push(Thing {
                prefab: self.text_or_name("prefab")?,
                at: feet,
            }),
            Class::Sign => draft.signs.push(self.sign(bounds, notes)?),
            Class::Walkable if draft.walkable.is_some() => {
                return Err("an area has only one walkable polygon".to_owned());
            }
            Class::Walkable => {
                draft.walkable = Some(polygon(outline).map_err(|flaw| flaw.to_string())?)
            }
            Class::Wall if is_upright && !bounds.is_empty() => {
                draft.walls.push(bounds.intersect(draft.pixels()));
            }
            Class::Wall => return Err("a wall must be an upright rectangle".to_owned()),
        }
        Ok(())
    }

    /// The object's own property, or else its tile's.
    fn text(&self, name: &str) -> Option<String> {
        text_property(&self.object.properties, name)
            .or_else(|| text_property(&self.object.get_tile()?.get_tile()?.properties, name))
    }

    fn text_or_name(&self, property: &str) -> Result<String, String> {
        let name = Some(self.object.name.trim().to_owned()).filter(|name| !name.is_empty());
        let found = self.text(property).or(name);
        found.ok_or(format!(
            "it needs a name, or the string property {property:?}"
        ))
    }

    fn exit(&self, bounds: Rect, notes: &mut Notes) -> Result<Exit, String> {
        let to = match self.class {
            Class::Dungeons => Link::Dungeons,
            Class::Mine => Link::Mine,
            _ => Link::IfThere {
                area: self
                    .text_or_name("to")?
                    .trim_start_matches("area:")
                    .to_owned(),
                at: self.arrival_point()?,
                arrival: self.text("arrival"),
            },
        };
        // A point or a line would be stepped over.
        let least = |side: i32| if side == 0 { 16 } else { side };
        let size = Size::new(least(bounds.width), least(bounds.height));
        Ok(Exit {
            zone: Rect::around(bounds.centre(), size),
            prompt: self.text("prompt").map(|prompt| legible(&prompt, notes)),
            to,
        })
    }

    fn arrival_point(&self) -> Result<Option<Point>, String> {
        let (x, y) = (self.text("x"), self.text("y"));
        if x.is_none() && y.is_none() {
            return Ok(None);
        }
        let number = |text: Option<String>| {
            let number: f32 = text?.parse().ok()?;
            (number.abs() <= MAX_PIXELS as f32).then_some(number)
        };
        match number(x).zip(number(y)) {
            Some(at) => Ok(Some(nearest(at))),
            None => Err(format!(
                "\"x\" and \"y\" must both be numbers within {MAX_PIXELS} of 0"
            )),
        }
    }

    fn sign(&self, bounds: Rect, notes: &mut Notes) -> Result<Sign, String> {
        let written = match &self.object.shape {
            ObjectShape::Text { text, .. } => Some(text.clone()),
            _ => None,
        };
        let pages = pages(&self.text("text").or(written).unwrap_or_default(), notes);
        if pages.is_empty() {
            return Err("it needs the string property \"text\"".to_owned());
        }
        Ok(Sign {
            zone: bounds.inset(-READING_DISTANCE),
            pages,
            art: None,
        })
    }
}

/// An object's outline from its own position, before it is rotated.
fn corners(object: Object) -> Vec<(f32, f32)> {
    match &object.shape {
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => points.clone(),
        ObjectShape::Point(..) => vec![(0.0, 0.0)],
        &ObjectShape::Ellipse { width, height } => around(width, height, (width, height)),
        &ObjectShape::Capsule { width, height } => {
            around(width, height, (width.min(height), width.min(height)))
        }
        &ObjectShape::Rect { width, height } | &ObjectShape::Text { width, height, .. } => {
            let tile = object.get_tile();
            let (x, y) = tile.map_or((0.0, 0.0), |tile| alignment(tile.get_tileset()));
            let unit = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
            Vec::from(unit.map(|(across, down)| ((across - x) * width, (down - y) * height)))
        }
    }
}

/// A box whose corners are the quarters of an ellipse of size `round`.
fn around(width: f32, height: f32, round: (f32, f32)) -> Vec<(f32, f32)> {
    let corner = |number: u16| {
        let degrees = (f32::from(number) + 0.5) * 360.0 / f32::from(ELLIPSE_CORNERS);
        let (x, y) = rotated((1.0, 0.0), degrees);
        let along = |unit: f32, side: f32, round: f32| {
            (side + unit * round + unit.signum() * (side - round)) / 2.0
        };
        (along(x, width, round.0), along(y, height, round.1))
    };
    (0..ELLIPSE_CORNERS).map(corner).collect()
}
