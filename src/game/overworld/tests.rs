//! Walking: its speed, its steadiness, and that no edge lets one out or holds one fast.

use std::sync::Arc;

use crate::engine::{Actions, Cell, Input, Point, Random};
use crate::game::content::orchard;
use crate::game::overworld::area::Target;
use crate::game::place::Place;
use crate::game::{Game, Settings, Sources};

/// A game in an empty field of 64 by 64 tiles, with these fields added to its file.
fn field(fields: &str) -> Game {
    let rows = format!("\"{}\",", ".".repeat(64)).repeat(64);
    let mut sources = Sources::built_in();
    let file = format!(
        "(name: \"Field\", arrive: (500, 500), legend: {{}}, layers: [[{rows}]], {fields})"
    );
    sources.world.insert("areas/field.ron", file.into_bytes());
    let mut game = Game::new(Arc::new(sources.load().unwrap()), Settings::default(), 1);
    game.go_to("area:field").unwrap();
    game
}

/// Holds a direction, and returns how far the pear went.
fn walk(game: &mut Game, x: i32, y: i32, ticks: u32) -> Point {
    let start = game.status().at;
    for _ in 0..ticks {
        game.update(
            Input {
                held: Actions::towards(x, y),
                ..Input::default()
            },
            &mut (),
        );
    }
    game.status().at - start
}

#[test]
fn all_eight_directions_are_equally_fast() {
    let mut game = field("");
    for Cell { x, y } in Cell::AROUND {
        game.go_to("area:field").unwrap();
        let moved = walk(&mut game, x, y, 200);
        assert!(
            (298..=300).contains(&(moved.x.pow(2) + moved.y.pow(2)).isqrt()),
            "{moved:?}"
        );
    }
}

#[test]
fn a_diagonal_never_shakes_and_the_camera_never_trembles() {
    let mut game = field("");
    for late in 0..16 {
        game.go_to("area:field").unwrap();
        walk(&mut game, 1, 0, late);
        for _ in 0..60 {
            let step = walk(&mut game, 1, 1, 1);
            assert_eq!(
                (step.x, game.state.scene.camera.centre),
                (step.y, game.status().at)
            );
        }
    }
}

#[test]
fn walking_into_a_slanted_wall_slides_along_it() {
    for lean in [-300_i32, -100, 100, 300] {
        let mut game = field(&format!(
            "walkable: [(10, 200), ({}, 200), ({}, 800), (10, 800)]",
            520 - lean,
            520 + lean
        ));
        let moved = walk(&mut game, 1, 0, 120);
        assert!(moved.y * lean.signum() > 100, "leaning {lean}: {moved:?}");
    }
    assert_eq!(
        walk(
            &mut field("walkable: [(10, 200), (520, 200), (520, 800), (10, 800)]"),
            1,
            0,
            120
        ),
        Point::new(20, 0)
    );
}

#[test]
fn no_sharp_corner_of_a_polygon_lets_the_pear_out_or_holds_it_fast() {
    let mut corners = [
        (500, 420),
        (507, 490),
        (590, 470),
        (512, 503),
        (560, 580),
        (499, 512),
        (410, 505),
        (490, 494),
    ];
    let mut random = Random::new(7);
    for _winding in 0..2 {
        corners.reverse();
        let mut game = field(&format!("walkable: {corners:?}"));
        let (content, Place::Area(area, _)) = (game.content.clone(), game.state.place) else {
            unreachable!()
        };
        let polygon = content.areas[area].walkable.as_ref().unwrap();
        for (x, y) in corners {
            for Cell { x: dx, y: dy } in Cell::AROUND.into_iter().chain(Cell::AROUND) {
                // From the corner's own side of the middle, so that every corner is really met.
                game.go_to("area:field").unwrap();
                for _ in 0..90 {
                    let gap = Point::new(x, y) - game.status().at;
                    walk(&mut game, gap.x, gap.y, 1);
                }
                walk(&mut game, dx, dy, 20);
                for _ in 0..6 {
                    walk(&mut game, random.range(-1..=1), random.range(-1..=1), 5);
                    assert!(polygon.contains(game.status().at), "{:?}", game.status().at);
                }
                assert!(
                    Cell::AROUND
                        .iter()
                        .any(|step| walk(&mut game, step.x, step.y, 3) != Point::ZERO)
                );
            }
        }
    }
}

#[test]
fn arriving_inside_the_way_back_does_not_fire_it_until_it_has_been_left() {
    let mut game =
        field(r#"exits: [(zone: (490, 490, 20, 20), to: Area(area: "village", at: (416, 252)))]"#);
    walk(&mut game, 1, 0, 40);
    assert_eq!(&*game.status().place, "area:field");
    walk(&mut game, -1, 0, 60);
    assert_eq!(&*game.status().place, "area:village");
}

#[test]
fn after_every_arrival_in_the_village_standing_still_changes_nothing() {
    let content = orchard();
    let mut game = Game::new(content.clone(), Settings::default(), 1);
    for exit in content.areas.values().iter().flat_map(|area| &area.exits) {
        if let Target::Area(area, at) = exit.to {
            game.arrive(Place::Area(area, at));
            walk(&mut game, 0, 0, 120);
            assert_eq!(
                (game.state.place, game.status().page),
                (Place::Area(area, at), "none")
            );
        }
    }
}
