//! 1,000 boxes of 12x14 that walk, turn at walls and jump, in a map of 256x256 tiles, 17% solid.
//!
//! The peer moves in whole pixels, so both sides are asked for whole pixels, and must agree exactly.

use std::hint::black_box;

use macroquad_platformer as peer;
use seckel::engine::{Aabb, Cell, OneWay, Point, Random, Rect, Size, Tile, TileMap, Vec2};

use crate::{Times, race};

const SIDE: i32 = 256;
const BODY: Size = Size::new(12, 14);

/// What a box wants, apart from where it is. Both sides share it.
#[derive(Clone, Copy)]
struct Walker {
    speed: i32,
    /// In quarter pixels a tick.
    fall: i32,
    phase: u32,
}

impl Walker {
    fn motion(&mut self) -> Point {
        self.fall = (self.fall + 1).min(20);
        Point::new(self.speed, (self.fall + 3) >> 2)
    }

    fn react(&mut self, tick: u32, wall: bool, floor_or_ceiling: bool) {
        if wall {
            self.speed = -self.speed;
        }
        if floor_or_ceiling {
            let jumps = self.fall > 0 && (tick + self.phase).is_multiple_of(32);
            self.fall = if jumps { -19 } else { 0 };
        }
    }
}

pub fn walkers() -> Times {
    let mut random = Random::new(3);
    let (mut map, mut world) = (TileMap::new(Size::new(SIDE, SIDE), 16), peer::World::new());
    let tiles = map.grid().cells().map(|cell| {
        let solid = cell.x % (SIDE - 1) == 0 || cell.y % (SIDE - 1) == 0 || random.chance(16);
        map.set(cell, if solid { Tile::SOLID } else { Tile::EMPTY });
        if solid {
            peer::Tile::Solid
        } else {
            peer::Tile::Empty
        }
    });
    world.add_static_tiled_layer(tiles.collect(), 16.0, 16.0, SIDE as usize, 1);

    let (mut boxes, mut actors) = (vec![], vec![]);
    while boxes.len() < 1000 {
        let cell = Cell::new(random.range(0..=SIDE - 1), random.range(0..=SIDE - 1));
        if map.get(cell) == Tile::EMPTY {
            let (at, speed) = (cell.corner(16), random.sign() * random.range(1..=2));
            let walker = Walker {
                speed,
                fall: 0,
                phase: random.range(0..=31) as u32,
            };
            boxes.push((Aabb::from(Rect::at(at, BODY)), walker));
            actors.push((
                world.add_actor((at.x as f32, at.y as f32).into(), BODY.width, BODY.height),
                walker,
            ));
        }
    }

    let times = race(
        |tick| {
            for (body, walker) in black_box(&mut boxes) {
                let contacts = map.sweep(*body, Vec2::from(walker.motion()), OneWay::Land);
                *body = body.shifted(contacts.moved);
                walker.react(tick, contacts.wall, contacts.floor || contacts.ceiling);
            }
        },
        |tick| {
            for (actor, walker) in black_box(&mut actors) {
                let motion = walker.motion();
                let wall = !world.move_h(*actor, motion.x as f32);
                walker.react(tick, wall, !world.move_v(*actor, motion.y as f32));
            }
        },
    );
    for ((body, _), (actor, _)) in boxes.iter().zip(&actors) {
        let theirs = world.actor_pos(*actor);
        assert_eq!(
            body.min,
            Vec2::px(theirs.x as i32, theirs.y as i32),
            "the boxes end apart"
        );
    }
    times
}
