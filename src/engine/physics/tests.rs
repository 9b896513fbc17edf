//! The faults that tile physics is known for, and the fast paths against plain references.

use proptest::prelude::*;

use super::*;
use crate::engine::{Aabb, Cell, Fx, Random, Rect, Size, Vec2, seeded};

fn map_of(size: Size, tile_size: i32, mut tile: impl FnMut(Cell) -> Tile) -> TileMap {
    let mut map = TileMap::new(size, tile_size);
    map.grid()
        .cells()
        .for_each(|cell| map.set(cell, tile(cell)));
    map
}

fn random_map(seed: u64, tile_size: i32) -> TileMap {
    let mut random = Random::new(seed);
    let kinds = [Tile::SOLID, Tile::ONE_WAY, Tile::HAZARD, Tile::LADDER];
    map_of(Size::new(24, 24), tile_size, |_| {
        kinds
            .get(random.range(0..=39) as usize)
            .copied()
            .unwrap_or_default()
    })
}

fn units(x: i32, y: i32) -> Vec2 {
    Vec2::new(Fx::from_units(x), Fx::from_units(y))
}

/// The reference: moves by the smallest step there is, and looks at every tile under the box.
fn creep(map: &TileMap, start: Aabb, motion: Vec2, one_way: OneWay) -> (Vec2, Tile) {
    let (mut body, mut met) = (start, map.touching(start));
    for (step, distance) in [
        (units(motion.x.signum(), 0), motion.x),
        (units(0, motion.y.signum()), motion.y),
    ] {
        for _ in 0..distance.abs().units() {
            let next = body.shifted(step);
            let on_a_line = body.max.y.units() % Fx::px(map.tile_size()).units() == 0;
            let soles = Aabb {
                min: Vec2::new(next.min.x, body.max.y),
                ..next
            };
            let carried = one_way == OneWay::Land && step.y > Fx::ZERO && on_a_line;
            if map.touching(next).has(Tile::SOLID)
                || carried && map.touching(soles).has(Tile::ONE_WAY)
            {
                break;
            }
            body = next;
            met |= map.touching(body);
        }
    }
    (body.min - start.min, met)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_move_of_up_to_ten_tiles_ends_where_creeping_ends(
        seed: u64, tile in prop_oneof![Just(16), 3..12], size in (1..30_u16, 1..30_u16),
        offset in (0..4096, 0..4096), reach in (0..2560, 0..2560), pass: bool,
    ) {
        let map = random_map(seed, tile);
        let body = Aabb::standing(
            Vec2::px(11 * tile, 12 * tile) + units(offset.0, offset.1),
            size.into(),
        );
        prop_assume!(!map.touching(body).has(Tile::SOLID));
        let one_way = if pass { OneWay::Pass } else { OneWay::Land };
        for way in Cell::AROUND {
            let motion = units(way.x * reach.0 * tile, way.y * reach.1 * tile);
            let contacts = map.sweep(body, motion, one_way);
            prop_assert_eq!(
                (contacts.moved, contacts.entered | map.touching(body)),
                creep(&map, body, motion, one_way)
            );
        }
    }

    #[test]
    fn the_fast_division_is_exact_across_the_largest_map(
        tile in 1..=256,
        line in -1100..1100,
        nudge in -2..2,
    ) {
        let at = Fx::px(line * tile) + Fx::from_units(nudge);
        prop_assert_eq!(
            ruler::Ruler::new(tile).line_at(at),
            at.floor().div_euclid(tile)
        );
    }

    #[test]
    fn the_spatial_hash_finds_what_looking_at_every_box_finds(
        boxes in prop::collection::vec((-200..200_i16, -200..200_i16, 1..22_u16, 1..22_u16), 0..200),
        vast in (-200..200_i16, -200..200_i16, 1..900_u16, 1..900_u16),
    ) {
        let place = |rect| Aabb::from(Rect::from(rect)).shifted(units(77, -13));
        let boxes: Vec<Aabb> = boxes.into_iter().chain([vast]).map(place).collect();
        let mut overlaps = Overlaps::new(boxes.len(), 16);
        prop_assert!(
            boxes
                .iter()
                .enumerate()
                .all(|(index, &bounds)| overlaps.insert(bounds, index))
        );
        prop_assert!(!overlaps.insert(boxes[0], 0));
        for &area in &boxes {
            let mut found = vec![];
            overlaps.query(area, |index| found.push(index));
            found.sort_unstable();
            prop_assert_eq!(
                found,
                (0..boxes.len())
                    .filter(|&index| boxes[index].overlaps(area))
                    .collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn a_box_slides_along_a_hundred_tiles_from_every_offset_without_catching() {
    let map = map_of(Size::new(106, 106), 16, |cell| {
        if cell.x % 105 == 0 || cell.y % 105 == 0 {
            Tile::SOLID
        } else {
            Tile::EMPTY
        }
    });
    // Floor, ceiling, left wall and right wall: the box's corner, its travel, and its push.
    let (near, far) = (16, 105 * 16 - 12);
    let runs = [
        ((near, far), (1, 0), (0, 1)),
        ((near, near), (1, 0), (0, -1)),
        ((near, near), (0, 1), (-1, 0)),
        ((far, near), (0, 1), (1, 0)),
    ];
    for ((x, y), along, push) in runs {
        for offset in 0..256 {
            let mut body = Aabb::from(Rect::new(x, y, 12, 12))
                .shifted(units(along.0 * offset, along.1 * offset));
            let travel = units(along.0 * 449, along.1 * 449);
            for _ in 0..920 {
                let contacts =
                    map.sweep(body, travel + units(push.0 * 70, push.1 * 70), OneWay::Land);
                assert_eq!(contacts.moved, travel);
                assert_eq!(
                    (contacts.wall, contacts.floor, contacts.ceiling),
                    (push.0 != 0, push.1 > 0, push.1 < 0)
                );
                body = body.shifted(travel);
            }
        }
    }
}

#[test]
fn no_move_ends_inside_any_of_the_512_patterns() {
    let mut moves = 0;
    for pattern in 0..512 {
        let map = map_of(Size::new(9, 9), 16, |Cell { x, y }| {
            let solid = (3..6).contains(&x)
                && (3..6).contains(&y)
                && pattern >> ((y - 3) * 3 + x - 3) & 1 == 1;
            if solid { Tile::SOLID } else { Tile::EMPTY }
        });
        for side in [6, 16, 20] {
            for corner in Cell::all_in(Rect::new(1, 1, 6, 6)) {
                let body = Aabb::from(Rect::at(corner.corner(16), Size::new(side, side)));
                for way in Cell::AROUND
                    .into_iter()
                    .filter(|_| !map.touching(body).has(Tile::SOLID))
                {
                    let moved = map
                        .sweep(body, Vec2::px(way.x * 21, way.y * 21), OneWay::Land)
                        .moved;
                    assert!(!map.touching(body.shifted(moved)).has(Tile::SOLID));
                    moves += 1;
                }
            }
        }
    }
    assert!(moves > 300_000);
}

#[test]
fn a_one_way_tile_carries_only_feet_that_were_above_it() {
    let map = map_of(Size::new(1, 4), 16, |cell| {
        if cell.y == 2 {
            Tile::ONE_WAY
        } else {
            Tile::EMPTY
        }
    });
    let falls = |feet: Vec2, one_way| {
        map.sweep(
            Aabb::standing(feet, Size::new(8, 8)),
            Vec2::px(0, 5),
            one_way,
        )
    };
    assert!(falls(Vec2::px(8, 32), OneWay::Land).floor);
    assert!(!falls(Vec2::px(8, 32), OneWay::Pass).floor);
    assert_eq!(
        falls(Vec2::px(8, 32) + units(0, 1), OneWay::Land).moved,
        Vec2::px(0, 5)
    );
}
