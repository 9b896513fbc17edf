//! What the game's own work costs, in worlds far larger than the one that it ships with.

use std::sync::Arc;

use divan::Bencher;
use seckel::engine::{Canvas, Input};
use seckel::game::{CANVAS, Game, Save, Settings, Sources, action};

fn main() {
    divan::main();
}

/// The built-in world with one more file, played from a place with nothing able to hurt.
fn game_with(file: &str, text: String, place: &str) -> Game {
    let mut sources = Sources::built_in();
    sources.world.insert(file, text.into_bytes());
    let settings = Settings::parse("(no_damage: true)").unwrap();
    let mut game = Game::new(Arc::new(sources.load().unwrap()), settings, 1);
    game.go_to(place).unwrap();
    game
}

/// One wait, on the largest floor, among five kinds of monster.
#[divan::bench(args = [10, 100, 1000])]
fn mine_turn_among_monsters(bencher: Bencher, count: u32) {
    let kinds = ["rat", "goblin", "slinger", "golem", "moth"]
        .map(|kind| format!("({kind:?}, {})", count / 5));
    let mine = format!(
        r#"(miner: "pear_miner", stairs: "stairs", rope: "rope", rest: 0, noise: 9, floors: [(
            name: "", size: (64, 64), rooms: 32, caves: 32, monsters: [{}],
            ground: "mine/tiles/upper_floor", wall: "mine/tiles/upper_wall")])"#,
        kinds.join(",")
    );
    let mut game = game_with("mine.ron", mine, "mine:1");
    assert_eq!(game.find(&["mind"]).unwrap().len(), count as usize);
    bencher.bench_local(|| game.update(Input::default().then(action::JUMP.into()), &mut ()));
}

/// A square area of grass, with one tree for each hundred tiles.
fn meadow(side: u32) -> Game {
    let row = format!("\"{}\",", "g".repeat(side as usize));
    let trees: String = (0..side * side / 100)
        .map(|n| {
            format!(
                "(prefab: \"ash\", at: ({}, {})),",
                n % (side / 10) * 160 + 90,
                n / (side / 10) * 160 + 90
            )
        })
        .collect();
    let area = format!(
        r#"(name: "", arrive: (20, 20), legend: {{'g': Terrain(art: "village/ground/grass")}},
            layers: [[{}]], things: [{trees}])"#,
        row.repeat(side as usize)
    );
    game_with("areas/meadow.ron", area, "area:meadow")
}

#[divan::bench(args = [30, 100, 1000])]
fn area_draw_by_side(bencher: Bencher, side: u32) {
    let (game, mut canvas) = (meadow(side), Canvas::new(CANVAS));
    bencher.bench_local(|| game.draw(&mut canvas, &mut ()));
}

#[divan::bench(args = [30, 100, 1000])]
fn area_update_by_side(bencher: Bencher, side: u32) {
    let mut game = meadow(side);
    bencher.bench_local(|| game.update(Input::default().then(action::RIGHT.into()), &mut ()));
}

/// A dungeon's picture, in the tick after a jump that throws up this many.
#[divan::bench(args = [1, 10, 96])]
fn draw_with_particles(bencher: Bencher, count: u8) {
    let cues = format!(r#"{{Jump: (art: "effects/dust", burst: {count})}}"#);
    let (mut game, mut canvas) = (
        game_with("cues.ron", cues, "dungeon:1"),
        Canvas::new(CANVAS),
    );
    game.update(Input::default(), &mut ());
    game.update(Input::default().then(action::JUMP.into()), &mut ());
    bencher.bench_local(|| game.draw(&mut canvas, &mut ()));
}

/// The part of saving that a frame waits for.
#[divan::bench(args = [30, 100, 1000])]
fn snapshot_by_side(bencher: Bencher, side: u32) {
    let game = meadow(side);
    bencher.bench_local(|| game.snapshot());
}

#[divan::bench(args = [30, 100, 1000], sample_count = 10)]
fn write_and_read_a_save_by_side(bencher: Bencher, side: u32) {
    let mut game = meadow(side);
    bencher.bench_local(|| {
        let text = game.snapshot().to_save().unwrap().to_text().unwrap();
        assert!(game.restore(&Save::parse(&text).unwrap()));
    });
}

#[divan::bench(sample_count = 10)]
fn load_the_built_in_world() -> Game {
    Game::new(
        Arc::new(Sources::built_in().load().unwrap()),
        Settings::default(),
        1,
    )
}
