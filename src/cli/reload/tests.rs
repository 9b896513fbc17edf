use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::cli::{Console, Playback, Recording, Rewinder};
use crate::game::SaveStatus;

/// A game of a copy of the built-in world, which is being watched.
struct Workshop {
    // It goes first, or it would complain that the folder has gone.
    watcher: Watcher,
    folder: tempfile::TempDir,
    options: WorldOptions,
    console: Console,
}

impl Workshop {
    fn new() -> Workshop {
        let folder = tempfile::tempdir().unwrap();
        let world = folder.path().join("mön world");
        for (name, file) in Sources::built_in().world.under("") {
            let path = world.join(format!("{name}.ron"));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, &file.bytes).unwrap();
        }
        let options = WorldOptions {
            world: Some(world),
            ..WorldOptions::default()
        };
        let game = Game::new(options.load().unwrap(), Settings::default(), 1);
        let watcher = Watcher::start(&options, options.sources().unwrap()).unwrap();
        Workshop {
            folder,
            options,
            console: Console::new(Session::new(game)),
            watcher,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.options.world.as_ref().unwrap().join(name)
    }

    fn run(&mut self, lines: &str) {
        lines
            .split(';')
            .for_each(|line| drop(self.console.run(line).unwrap()));
    }

    fn serve_until(&mut self, done: impl Fn(bool, &Watcher) -> bool) {
        for _ in 0..6000 {
            if done(self.watcher.serve(&mut self.console.session), &self.watcher) {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!(
            "nothing came of saving; the mistake is {:?}",
            self.watcher.mistake
        );
    }

    /// Makes walking faster.
    fn edit_and_reload(&mut self, speed: u32) {
        let path = self.path("world.ron");
        let text = fs::read_to_string(&path).unwrap();
        let line = text
            .lines()
            .find(|line| line.trim().starts_with("walk:"))
            .unwrap();
        save_by_renaming(&path, &text.replace(line, &format!("walk: {speed},")));
        self.serve_until(|has_reloaded, _| has_reloaded);
    }
}

fn save_by_renaming(path: &Path, text: &str) {
    let draft = path.with_extension("tmp");
    fs::write(&draft, text).unwrap();
    fs::rename(draft, path).unwrap();
}

#[test]
fn each_save_reloads_in_the_same_place_and_all_of_it_replays() {
    let mut shop = Workshop::new();
    let file = shop.folder.path().join("edits.rec");
    shop.console.session.record(&file).unwrap();
    for (place, speed) in [("area:village", 2), ("dungeon:1", 3)] {
        shop.run(&format!(
            "give coins 7; goto {place}; hold right 20; wait 60"
        ));
        let (before, world) = (
            shop.console.game().status(),
            shop.console.game().content().rules_and_world(),
        );
        shop.edit_and_reload(speed);
        let after = shop.console.game().status();
        assert_ne!(shop.console.game().content().rules_and_world(), world);
        assert_eq!((after.place, after.at), (before.place, before.at));
        assert!(after.coins >= 7);
        shop.run("hold left 70");
    }
    let hash = shop.console.game().hash();
    shop.console.finish().unwrap();

    let (sources, content) = (
        shop.options.sources().unwrap(),
        shop.options.load().unwrap(),
    );
    let mut rewinder =
        Rewinder::new(Playback::new(Recording::open(&file).unwrap(), sources, content).unwrap());
    for tick in [u64::MAX, 10, u64::MAX] {
        rewinder.seek(tick).unwrap();
    }
    let playback = rewinder.playback();
    assert_eq!((playback.drift(), playback.game().hash()), (None, hash));
}

#[test]
fn a_mistake_names_its_line_and_stays_until_it_is_mended() {
    let mut shop = Workshop::new();
    let (path, hash) = (shop.path("world.ron"), shop.console.game().hash());
    let good = fs::read_to_string(&path).unwrap();
    fs::write(&path, "(\n    nmae: \"typo\",\n)").unwrap();
    let names_it = |mistake: &String| mistake.contains("world.ron:2") && mistake.contains("nmae");
    shop.serve_until(|_, watcher| watcher.mistake.as_ref().is_some_and(names_it));
    assert!(!shop.watcher.serve(&mut shop.console.session) && shop.watcher.mistake.is_some());
    save_by_renaming(&path, &good);
    shop.serve_until(|_, watcher| watcher.mistake.is_none());
    assert_eq!(shop.console.game().hash(), hash);
}

#[test]
fn a_reload_at_the_title_starts_no_game() {
    let mut shop = Workshop::new();
    shop.console.edit(|game| game.show_title(SaveStatus::Ready));
    shop.edit_and_reload(2);
    let game = shop.console.game();
    assert!(!game.is_under_way() && game.state.saved == SaveStatus::Ready);
}
