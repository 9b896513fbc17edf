//! A seeded sample of every level's rooms. `seckel prove` does the same at any size.

use crate::bot::clear_room;
use crate::engine::{Input, stable_hash};
use crate::game::content::{Content, orchard};
use crate::game::dungeon::audit::{Monsters, Outcome, was_hit};
use crate::game::dungeon::generator::Address;
use crate::game::dungeon::systems::update;
use crate::game::dungeon::{Dungeon, is_finished};
use crate::game::scene::Scene;

/// For each level, how many of `count` rooms pass `test`.
fn passing(
    count: u64,
    mut test: impl FnMut(&mut Dungeon, &mut Scene, &Content) -> bool,
) -> Vec<u64> {
    let content = orchard();
    let (mut dungeon, mut scene) = (
        Dungeon::new(content.largest_room()),
        Scene::new(content.scene_capacity()),
    );
    let mut passes = |level, seed| {
        dungeon
            .build(
                Address {
                    level,
                    seed,
                    room: seed as u32 % 10,
                },
                &content,
            )
            .unwrap();
        u64::from(test(&mut dungeon, &mut scene, &content))
    };
    content
        .levels
        .iter()
        .map(|(level, _)| (0..count).map(|seed| passes(level, seed)).sum())
        .collect()
}

#[test]
fn every_route_reaches_the_finish_in_the_real_scene_and_no_two_rooms_are_alike() {
    let mut seen = std::collections::HashSet::new();
    let passed = passing(60, |dungeon, scene, content| {
        seen.insert(stable_hash(&dungeon.room.tiles))
            && dungeon.room.run_route(scene, Monsters::Aside, content) == Outcome::Finished
    });
    assert_eq!(passed, [60; 6]);
}

#[test]
fn nothing_happens_to_a_pear_who_stands_at_the_start_for_ten_seconds() {
    let passed = passing(60, |dungeon, scene, content| {
        let context = dungeon.room.rehearse(scene, Monsters::Alive, content);
        (0..600).for_each(|_| update(scene, Input::default(), &context, &mut ()));
        !was_hit(scene) && !is_finished(scene)
    });
    assert_eq!(passed, [60; 6]);
}

#[test]
fn every_pickup_can_be_collected_in_the_real_scene() {
    let passed = passing(20, |dungeon, scene, content| {
        dungeon
            .room
            .spawns
            .retain(|spawn| content.prefabs[spawn.prefab].harm.is_none());
        clear_room(dungeon, scene, content) == Some(0)
    });
    assert_eq!(passed, [20; 6]);
}

#[test]
fn monsters_hit_a_blind_runner_in_half_the_rooms() {
    let hit = passing(60, |dungeon, scene, content| {
        dungeon.room.run_route(scene, Monsters::Alive, content) == Outcome::Hurt
    });
    assert!(hit[1..].iter().all(|&rooms| rooms >= 30), "{hit:?}");
}

#[test]
fn the_bot_gets_past_the_monsters_unhurt() {
    assert_eq!(
        passing(20, |dungeon, scene, content| clear_room(
            dungeon, scene, content
        )
        .is_some()),
        [20; 6]
    );
}

/// The same seed gives the same rooms everywhere. If this changes on purpose, raise `RULES`.
#[test]
fn the_catalogue_of_seeds_has_not_changed() {
    use crate::engine::Tile;
    let mut catalogue = String::new();
    let mut number = 0;
    passing(2, |Dungeon { room, .. }, _, content| {
        let effort = room.route.effort;
        catalogue += &format!(
            "level {}, seed {}, room {}: {} tiles, {} jumps\n",
            number / 2 + 1,
            number % 2,
            number % 2 + 1,
            effort.tiles,
            effort.jumps
        );
        for cell in room.tiles.grid().cells() {
            let spawn = room
                .spawns
                .iter()
                .find(|spawn| room.tiles.cell_at(spawn.at - crate::engine::Vec2::px(0, 1)) == cell);
            let kinds = [
                (Tile::SOLID, '#'),
                (Tile::LADDER, 'H'),
                (Tile::ONE_WAY, '-'),
                (Tile::HAZARD, '^'),
            ];
            let tile = kinds
                .into_iter()
                .find(|&(kind, _)| room.tiles.get(cell).has(kind))
                .map_or(' ', |(_, letter)| letter);
            catalogue.push(
                spawn
                    .and_then(|spawn| content.names.name(spawn.prefab).chars().next())
                    .unwrap_or(tile),
            );
            catalogue.extend((cell.x + 1 == room.tiles.size().width).then_some('\n'));
        }
        number += 1;
        true
    });
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden/seeds.txt");
    if std::env::var_os("SECKEL_ACCEPT").is_some() {
        std::fs::write(path, &catalogue).unwrap();
    }
    let kept = std::fs::read_to_string(path).unwrap();
    assert!(
        kept.lines().eq(catalogue.lines()),
        "to accept this, run with SECKEL_ACCEPT=1:\n{catalogue}"
    );
}
