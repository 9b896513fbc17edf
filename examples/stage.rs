//! A new generator stage: `cargo run --release --example stage` plays level 1 with boulders in it.
//!
//! A stage is one function over the plan of a room. It need not be careful: whatever it does, only
//! rooms that the prover can win are played.

use std::error::Error;
use std::sync::Arc;

use seckel::cli::Session;
use seckel::engine::{Cell, Tile};
use seckel::game::{CANVAS, Game, Plan, Settings, Sources};
use seckel::platform::{self, WindowOptions};

/// Drops a block of rock here and there, on open floor with air above it.
fn boulders(plan: &mut Plan) {
    let suits = |plan: &Plan, cell: Cell| {
        (-2..=2).all(|x| plan.is_bare_floor(cell.offset(x, 0)))
            && (1..=2).all(|up| plan.is_free(cell.offset(0, -up)))
    };
    plan.shuffled(suits, |plan, cell| {
        // An earlier boulder may have spoilt the spot.
        if suits(plan, cell) && plan.random().chance(60) {
            plan.set_tile(cell, Tile::SOLID);
        }
    });
}

fn main() -> Result<(), Box<dyn Error>> {
    // A recipe calls it by name. Here that is written into the built-in level, in memory.
    let mut sources = Sources::built_in();
    let level = sources.world.get("levels/1").ok_or("there is no level 1")?;
    let recipe = level
        .text()
        .replace("LongestPath(", "Custom(name: \"boulders\"), LongestPath(");
    sources.world.insert("levels/1.ron", recipe.into_bytes());
    let content = sources.load_with_stages(&[("boulders", boulders)])?;

    let mut game = Game::new(Arc::new(content), Settings::default(), 1);
    game.go_to("dungeon:1")?;
    Ok(platform::run(
        &mut Session::new(game),
        &WindowOptions::new("Boulders", CANVAS),
    )?)
}
