//! The built-in scenes. Each is a script that looks at the world as it plays, and is recorded afresh
//! on every run, so editing the world cannot make one stale.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cli::{Console, Outcome, Playback, Recording, Session, WorldOptions, warn};
use crate::engine::{Cell, Random, Tile};
use crate::game::content::Item;
use crate::game::{Game, SaveStatus, Settings, TILE};

/// The monsters of the stress scene.
const CROWD: u16 = 3000;

pub struct Scene {
    pub name: &'static str,
    /// Where it starts, if not at the title. A world that has no such place goes without the scene.
    place: Option<&'static str>,
    /// The entities that it needs room for.
    extras: u16,
    script: fn(&mut Console) -> Result<(), String>,
}

#[rustfmt::skip]
pub const SCENES: &[Scene] = &[
    Scene { name: "title",    place: None,                 extras: 0,         script: watch },
    Scene { name: "village",  place: Some("area:village"), extras: 0,         script: stroll },
    Scene { name: "dialogue", place: Some("area:village"), extras: 0,         script: chat },
    Scene { name: "menus",    place: Some("area:village"), extras: 0,         script: browse },
    Scene { name: "dungeon",  place: Some("dungeon:1"),    extras: 0,         script: explore },
    Scene { name: "mine",     place: Some("mine:1"),       extras: 0,         script: explore },
    Scene { name: "stress",   place: Some("dungeon:1"),    extras: 2 * CROWD, script: swarm },
];

pub fn file(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.rec"))
}

/// Records the scenes of these names, or all if there is none, and leaves the files in `keep`.
pub fn record(
    names: &[String],
    keep: Option<&Path>,
    world: &WorldOptions,
) -> Outcome<Vec<(String, Playback)>> {
    let (sources, scratch) = (world.sources()?, tempfile::tempdir()?);
    let (usual, folder) = (Arc::new(sources.load()?), keep.unwrap_or(scratch.path()));
    std::fs::create_dir_all(folder)
        .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    let mut recorded = Vec::new();
    for scene in SCENES {
        let is_named = names.iter().any(|name| name == scene.name);
        if !is_named && !names.is_empty() {
            continue;
        }
        let mut content = usual.clone();
        if scene.extras > 0 {
            let mut roomy = sources.load()?;
            roomy.world.spare_entities = roomy.world.spare_entities.max(scene.extras);
            content = Arc::new(roomy);
        }
        let mut game = Game::new(content.clone(), Settings::default(), world.seed());
        match scene.place.map(|place| game.go_to(place)) {
            None => game.show_title(SaveStatus::None),
            Some(Ok(())) => {}
            Some(Err(cause)) if is_named => return Err(format!("{}: {cause}", scene.name).into()),
            Some(Err(cause)) => {
                warn(format_args!(
                    "note: the scene \"{}\" is left out: {cause}",
                    scene.name
                ));
                continue;
            }
        }
        let (mut console, path) = (Console::new(Session::new(game)), file(folder, scene.name));
        console.session.record(&path)?;
        (scene.script)(&mut console)?;
        console.finish()?;
        let playback = Playback::new(Recording::open(&path)?, sources.clone(), content)?;
        if playback.length() > 0 {
            recorded.push((scene.name.to_owned(), playback));
        }
    }
    Ok(recorded)
}

/// Console lines with `;` between them.
fn run(console: &mut Console, lines: &str) -> Result<(), String> {
    lines
        .split(';')
        .try_for_each(|line| console.run(line).map(drop))
}

fn watch(console: &mut Console) -> Result<(), String> {
    run(console, "wait 900")
}

/// Turns whenever the picture stops scrolling, which is before any exit at an edge.
fn stroll(console: &mut Console) -> Result<(), String> {
    const WAYS: [&str; 8] = [
        "left",
        "right",
        "up",
        "down",
        "left+up",
        "right+down",
        "left+down",
        "right+up",
    ];
    let (mut random, mut way) = (Random::new(1), WAYS[0]);
    for _ in 0..600 {
        let before = console.game().state.scene.camera;
        run(console, &format!("hold {way} 2"))?;
        if console.game().state.scene.camera == before {
            way = random.pick(&WAYS).unwrap_or(way);
        }
    }
    Ok(())
}

/// Hears out the first few who can be talked to.
fn chat(console: &mut Console) -> Result<(), String> {
    let entities = console.game().state.scene.entities.iter();
    let talkers = entities.filter_map(|(_, it)| Some(it.at?.floor() + it.talk?.zone.centre()));
    for at in talkers.take(5).collect::<Vec<_>>() {
        run(
            console,
            &format!("set player at ({}, {}); tap confirm", at.x, at.y),
        )?;
        for _ in 0..10 {
            match console.game().status().page {
                "none" => break,
                "dialogue" => run(console, "wait 60; tap confirm")?,
                _ => run(console, "wait 60; tap back")?,
            }
        }
    }
    Ok(())
}

/// With one of everything in the bag, goes through each of its pages, and then the options.
fn browse(console: &mut Console) -> Result<(), String> {
    for item in console.game().content().names.all::<Item>().to_vec() {
        console.edit(|game| game.give(&item, 1))?;
    }
    run(console, "tap menu; wait 30")?;
    for _ in 0..3 {
        run(
            console,
            "tap confirm; hold right 90; hold down 60; wait 30; tap back; tap down",
        )?;
    }
    run(
        console,
        "tap confirm; wait 30; tap down; tap confirm; hold down 120",
    )
}

/// The bot plays until the trip is over, or for a minute.
fn explore(console: &mut Console) -> Result<(), String> {
    let mode = console.game().status().mode;
    for _ in 0..120 {
        if console.game().status().mode == mode {
            run(console, "auto 30")?;
        }
    }
    Ok(())
}

/// Fills the room with every kind of monster, and runs about among them unhurt.
fn swarm(console: &mut Console) -> Result<(), String> {
    console.edit(|game| {
        let (content, tiles) = (game.content().clone(), &game.dungeon.room.tiles);
        let open: Vec<Cell> = tiles
            .grid()
            .cells()
            .filter(|&cell| tiles.get(cell) == Tile::EMPTY)
            .collect();
        let prefabs = content.prefabs.values().iter();
        let monsters = prefabs.filter(|it| it.harm.is_some() && it.lifetime.is_none());
        let mut random = Random::new(1);
        for monster in monsters.cycle().take(CROWD.into()) {
            let corner = random.pick(&open).unwrap_or_default().corner(TILE);
            game.state
                .scene
                .spawn(monster, corner.offset(TILE / 2, TILE).into());
        }
        game.settings.no_damage = true;
    });
    run(
        console,
        "hold right 80; hold right+jump 40; hold left 140; hold left+jump 40",
    )
}
