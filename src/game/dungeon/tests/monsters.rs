//! Monsters, each alone in a small room.

use super::room_with;
use crate::engine::{Fx, Input};
use crate::game::components::Pose;
use crate::game::content::{Bonus, orchard};
use crate::game::dungeon::audit::was_hit;
use crate::game::dungeon::systems::{Context, update};
use crate::game::entity::Entity;
use crate::game::scene::Scene;

/// The monster in each tick, until a pear who stands still is hit.
fn watch(monster: &str, rows: &[&str], ticks: usize) -> Vec<Entity> {
    let (room, content, mut scene) = (room_with(monster, rows), orchard(), Scene::new(32));
    room.populate(
        &mut scene,
        &content.prefabs[content.world.runner],
        &content,
        |_| true,
    );
    let context = Context::new(&room.tiles, &content, Bonus::default());
    let tick = || {
        update(&mut scene, Input::default(), &context, &mut ());
        scene
            .entities
            .iter()
            .map(|(_, entity)| *entity)
            .find(|entity| entity.habitat.is_some())
            .filter(|_| !was_hit(&scene))
    };
    std::iter::from_fn(tick).take(ticks).collect()
}

#[test]
fn a_walker_turns_at_a_wall_and_at_a_ledge() {
    let path = watch("walker", &["#  m    S", "#####   #", "#########"], 1000);
    let xs: Vec<i32> = path
        .iter()
        .map(|walker| walker.at.unwrap().x.floor())
        .collect();
    assert!(path.iter().all(|walker| walker.at.unwrap().y == Fx::px(16)));
    assert!(xs.iter().min() < Some(&24) && xs.iter().max() > Some(&72));
}

#[test]
fn every_monster_that_attacks_signals_for_over_a_quarter_of_a_second_first() {
    let air = "         ";
    let on_the_floor = [air, air, air, "  m  S   ", "#########"];
    let overhead = ["     m   ", air, air, "     S   ", "#########"];
    for (monster, rows) in [
        ("hopper", on_the_floor),
        ("witch", on_the_floor),
        ("charger", on_the_floor),
        ("flier", overhead),
        ("dropper", overhead),
    ] {
        let poses: Vec<Pose> = watch(monster, &rows, 900)
            .iter()
            .map(|entity| entity.look.unwrap().pose)
            .collect();
        let before_acting = poses.iter().take_while(|&&pose| pose != Pose::Acting);
        assert!(
            before_acting.filter(|&&pose| pose == Pose::Warning).count() > 15,
            "{monster}"
        );
        assert!(
            poses.len() < 900,
            "the {monster} never hit a pear that stood still"
        );
    }
}

#[test]
fn no_monster_notices_through_rock() {
    for monster in ["hopper", "witch", "charger"] {
        let path = watch(monster, &["   #  ", "  m#S ", "######"], 200);
        assert!(
            path.len() == 200
                && path
                    .iter()
                    .all(|entity| entity.look.unwrap().pose != Pose::Warning),
            "{monster}"
        );
    }
}
