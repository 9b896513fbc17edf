//! Walks a map's layers from the bottom up, and gathers what they show and what they mark.

use std::collections::{BTreeSet, HashMap};

use tiled::{
    ChunkData, DrawOrder, Layer, LayerTile, LayerType, Map, Object, ObjectLayer, Properties,
    PropertyValue, RenderOrder, TileLayer, TileRenderSize, Tileset,
};

use super::markers::{Class, Marker, alignment, describe};
use super::nearest;
use super::stamps::{Pose, Stamps};
use crate::cli::import::draft::Notes;
use crate::engine::{Cell, Point, Rect, Size};

/// Of objects that have one of the known classes.
const MAX_MARKERS: usize = 5000;

/// A stamp with its top left at `corner`, in the map's pixels.
pub struct Imprint {
    pub stamp: usize,
    pub corner: Point,
    /// Whether it repeats across, and down.
    pub repeats: (bool, bool),
}

/// What a layer has, together with all the groups that it is in.
#[derive(Clone, Copy)]
struct Inherited {
    offset: (f32, f32),
    tint: [f32; 4],
    is_drawn: bool,
    is_solid: bool,
}

pub struct Survey<'a, 'n> {
    map: &'a Map,
    notes: &'n mut Notes,
    pub stamps: Stamps,
    pub imprints: Vec<Imprint>,
    /// The tiles that cannot be walked on, in the map's pixels.
    pub solids: Vec<Rect>,
    pub markers: Vec<Marker<'a>>,
    /// The names of custom properties that mean nothing here.
    unused: BTreeSet<String>,
}

/// By the class `wall`, or by a ticked property `solid`.
fn is_solid(class: &str, properties: &Properties) -> bool {
    Class::parse(class) == Some(Class::Wall)
        || properties.get("solid") == Some(&PropertyValue::BoolValue(true))
}

impl<'a, 'n> Survey<'a, 'n> {
    pub fn of(map: &'a Map, notes: &'n mut Notes) -> Result<Self, String> {
        let mut survey = Survey {
            map,
            notes,
            stamps: Stamps::default(),
            imprints: Vec::new(),
            solids: Vec::new(),
            markers: Vec::new(),
            unused: BTreeSet::new(),
        };
        survey.ignore(&map.properties, &["name", "tune"]);
        let outermost = Inherited {
            offset: (0.0, 0.0),
            tint: [1.0; 4],
            is_drawn: true,
            is_solid: false,
        };
        for layer in map.layers() {
            survey.layer(layer, outermost)?;
        }
        if !survey.unused.is_empty() {
            let names = Vec::from_iter(&survey.unused);
            survey
                .notes
                .add(format!("left out the custom properties {names:?}"));
        }
        Ok(survey)
    }

    fn ignore(&mut self, properties: &Properties, known: &[&str]) {
        let unused = properties
            .keys()
            .filter(|name| !known.contains(&name.as_str()));
        self.unused.extend(unused.cloned());
    }

    fn layer(&mut self, layer: Layer<'a>, outer: Inherited) -> Result<(), String> {
        let (own, name) = (self.inherit(layer, outer), &layer.name);
        match layer.layer_type() {
            LayerType::Group(group) => group.layers().try_for_each(|inner| self.layer(inner, own)),
            LayerType::Tiles(tiles) => self.tiles(&tiles, name, own),
            LayerType::Objects(objects) => self.objects(objects, own),
            LayerType::Image(picture) => {
                let Some(image) = picture.image.as_ref().filter(|_| own.is_drawn) else {
                    return Ok(());
                };
                let cutting = self.stamps.whole_image(image)?;
                let size = (cutting.part.width as f32, cutting.part.height as f32);
                let pose = Pose {
                    size,
                    corner: (0.0, size.1),
                    tint: own.tint,
                    ..Pose::default()
                };
                self.imprints.push(Imprint {
                    stamp: self.stamps.add(&[(cutting, 1)], pose)?,
                    corner: nearest(own.offset),
                    repeats: (picture.repeat_x, picture.repeat_y),
                });
                Ok(())
            }
        }
    }

    fn inherit(&mut self, layer: Layer, outer: Inherited) -> Inherited {
        self.ignore(&layer.properties, &["solid"]);
        let (name, mode) = (&layer.name, &layer.blend_mode);
        let mut own = Inherited {
            offset: (
                outer.offset.0 + layer.offset_x,
                outer.offset.1 + layer.offset_y,
            ),
            tint: outer.tint,
            is_drawn: outer.is_drawn && layer.visible && mode == "normal",
            is_solid: outer.is_solid || is_solid(&layer.user_type, &layer.properties),
        };
        own.tint[3] *= layer.opacity.clamp(0.0, 1.0);
        if let Some(tint) = layer.tint_color {
            for (channel, factor) in own
                .tint
                .iter_mut()
                .zip([tint.red, tint.green, tint.blue, tint.alpha])
            {
                *channel *= f32::from(factor) / 255.0;
            }
        }
        if outer.is_drawn && !layer.visible {
            self.notes
                .add(format!("did not draw the layer {name:?}, which is hidden"));
        } else if outer.is_drawn && !own.is_drawn {
            self.notes.add(format!(
                "did not draw the layer {name:?}, whose blend mode is {mode:?}"
            ));
        } else if own.is_drawn && (layer.parallax_x, layer.parallax_y) != (1.0, 1.0) {
            self.notes
                .add(format!("left out the parallax of the layer {name:?}"));
        }
        own
    }

    fn tiles(&mut self, layer: &TileLayer<'a>, name: &str, own: Inherited) -> Result<(), String> {
        let grid = Size::new(self.map.tile_width as i32, self.map.tile_height as i32);
        let mut known = HashMap::new();
        for cell in cells_in_drawing_order(layer, self.map.render_order) {
            let Some(tile) = layer.get_tile(cell.x, cell.y) else {
                continue;
            };
            let key = (
                tile.tileset_index(),
                tile.id(),
                tile.flip_h,
                tile.flip_v,
                tile.flip_d,
            );
            let (stamp, solid) = match known.get(&key) {
                Some(&found) => found,
                None => {
                    let found = (self.tile_stamp(tile, name, own)?, self.tile_is_solid(tile));
                    known.insert(key, found);
                    found
                }
            };
            let corner = nearest(own.offset).offset(cell.x * grid.width, cell.y * grid.height);
            if let Some(stamp) = stamp {
                self.imprint(stamp, corner.offset(0, grid.height));
            }
            if solid || own.is_solid {
                self.solids.push(Rect::at(corner, grid));
            }
        }
        Ok(())
    }

    fn tile_is_solid(&mut self, tile: LayerTile) -> bool {
        let Some(data) = tile.get_tile() else {
            return false;
        };
        self.ignore(&data.properties, &["solid"]);
        let shapes = data.collision.as_ref();
        let collides = shapes.is_some_and(|shapes| !shapes.object_data().is_empty());
        if collides {
            let tileset = &tile.get_tileset().name;
            self.notes.add(format!(
                "each tile of {tileset:?} with a collision shape blocks its whole cell"
            ));
        }
        collides || is_solid(&data.user_type, &data.properties)
    }

    fn tile_stamp(
        &mut self,
        tile: LayerTile,
        layer: &str,
        own: Inherited,
    ) -> Result<Option<usize>, String> {
        if !own.is_drawn {
            return Ok(None);
        }
        let (map, tileset) = (self.map, tile.get_tileset());
        self.stamp(
            tileset,
            tile.id(),
            &format!("the layer {layer:?}"),
            |own_size| {
                let size = match tileset.tile_render_size {
                    TileRenderSize::Tile => own_size,
                    TileRenderSize::Grid => {
                        Size::new(map.tile_width as i32, map.tile_height as i32)
                    }
                };
                Pose {
                    diagonal: tile.flip_d,
                    flip_x: tile.flip_h,
                    flip_y: tile.flip_v,
                    ..Pose::of_tile(tileset, size, own.tint)
                }
            },
        )
    }

    /// `pose` is given the tile's own size. `None` if there is no such tile.
    fn stamp(
        &mut self,
        tileset: &Tileset,
        id: u32,
        user: &str,
        pose: impl FnOnce(Size) -> Pose,
    ) -> Result<Option<usize>, String> {
        let Some(frames) = self.stamps.frames(tileset, id)? else {
            let name = &tileset.name;
            self.notes.add(format!(
                "left out tile {id} in {user}: the tileset {name:?} lacks it"
            ));
            return Ok(None);
        };
        let pose = pose(frames[0].0.part.size());
        self.stamps.add(&frames, pose).map(Some)
    }

    fn imprint(&mut self, stamp: usize, anchor: Point) {
        self.imprints.push(Imprint {
            stamp,
            corner: anchor + self.stamps.all[stamp].bounds.corner(),
            repeats: (false, false),
        });
    }

    fn objects(&mut self, layer: ObjectLayer<'a>, own: Inherited) -> Result<(), String> {
        let mut objects: Vec<Object> = layer.objects().collect();
        for &object in &objects {
            if let Some(marker) = Marker::of(object, own.offset, own.is_solid) {
                self.ignore(&object.properties, marker.class.properties());
                self.markers.push(marker);
            } else if object.get_tile().is_none() {
                self.notes.add(format!(
                    "left out {}: it has no known class",
                    describe(object)
                ));
            } else {
                self.ignore(&object.properties, &[]);
                if !object.user_type.is_empty() {
                    self.notes.add(format!(
                        "{} is only a picture: its class is unknown",
                        describe(object)
                    ));
                }
            }
            if self.markers.len() > MAX_MARKERS {
                return Err(format!(
                    "a map has at most {MAX_MARKERS} objects with a class"
                ));
            }
        }
        if layer.draw_order == DrawOrder::TopDown {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        for object in objects {
            // A prefab has a look of its own, for which the tile stands in.
            let is_stand_in = matches!(Class::of(object), Some(Class::Prefab | Class::Arrive));
            if own.is_drawn && !is_stand_in {
                self.tile_object(object, own)?;
            }
        }
        Ok(())
    }

    fn tile_object(&mut self, object: Object, own: Inherited) -> Result<(), String> {
        let Some(tile) = object.get_tile() else {
            return Ok(());
        };
        if !object.visible {
            self.notes.add(format!(
                "did not draw {}, which is hidden",
                describe(object)
            ));
            return Ok(());
        }
        let (x, y) = (object.x + own.offset.0, object.y + own.offset.1);
        let tileset = tile.get_tileset();
        let stamp = self.stamp(tileset, tile.id(), &describe(object), |size| {
            let mut pose = Pose::of_tile(tileset, size, own.tint);
            if let tiled::ObjectShape::Rect { width, height } = object.shape
                && width > 0.0
                && height > 0.0
            {
                pose.size = (width, height);
            }
            let (across, down) = alignment(tileset);
            pose.corner = (-across * pose.size.0, (1.0 - down) * pose.size.1);
            (pose.diagonal, pose.flip_x, pose.flip_y) = (tile.flip_d, tile.flip_h, tile.flip_v);
            (pose.rotation, pose.fraction) = (object.rotation, (x - x.floor(), y - y.floor()));
            pose.tint[3] *= object.opacity.clamp(0.0, 1.0);
            pose
        })?;
        if let Some(stamp) = stamp {
            self.imprint(stamp, nearest((x.floor(), y.floor())));
        }
        Ok(())
    }
}

/// The order matters where tiles are larger than their cells.
fn cells_in_drawing_order(layer: &TileLayer, order: RenderOrder) -> Vec<Cell> {
    let mut cells = Vec::new();
    match layer {
        TileLayer::Finite(finite) => {
            let size = Size::new(finite.width() as i32, finite.height() as i32);
            cells.extend(Cell::all_in(size.into()));
        }
        TileLayer::Infinite(infinite) => {
            let (width, height) = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
            for ((x, y), _) in infinite.chunks() {
                cells.extend(Cell::all_in(Rect::new(
                    x * width,
                    y * height,
                    width,
                    height,
                )));
            }
        }
    }
    let (across, down) = match order {
        RenderOrder::RightDown => (1, 1),
        RenderOrder::RightUp => (1, -1),
        RenderOrder::LeftDown => (-1, 1),
        RenderOrder::LeftUp => (-1, -1),
    };
    cells.sort_by_key(|cell| (cell.y * down, cell.x * across));
    cells
}
