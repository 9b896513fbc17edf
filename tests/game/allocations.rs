//! After start-up, update, draw and upscale allocate nothing.

use std::collections::BTreeSet;

use seckel::bot::Bot;
use seckel::engine::{Action, Actions, Canvas, Input, Screen, Vec2};
use seckel::game::{CANVAS, Game, SaveStatus, action::*};
use seckel::platform::CountingAllocator;

use crate::new_game;

/// A game in a pretend window, with a note of all that it has passed through.
struct Rig {
    game: Game,
    input: Input,
    canvas: Canvas,
    screen: Screen,
    pixels: Vec<u32>,
    ticks: u32,
    seen: BTreeSet<String>,
}

impl Rig {
    fn new() -> Rig {
        let pixels = vec![0; CANVAS.times(2).area()];
        Rig {
            game: new_game(5),
            input: Input::default(),
            canvas: Canvas::new(CANVAS),
            screen: Screen::new(CANVAS),
            pixels,
            ticks: 0,
            seen: BTreeSet::new(),
        }
    }

    fn tick(&mut self, held: Actions) {
        self.input = self.input.then(held);
        let before = CountingAllocator::count();
        self.game.update(self.input, &mut ());
        while self.game.take_request().is_some() {}
        self.game.draw(&mut self.canvas, &mut ());
        self.screen
            .refresh(&self.canvas, CANVAS.times(2), &mut self.pixels);
        let (allocations, now) = (CountingAllocator::count() - before, self.game.status());
        assert_eq!(allocations, 0, "at {now}");
        self.ticks += 1;
        self.seen.extend(
            [
                now.mode,
                now.page,
                &now.place,
                &format!("room {}", now.room),
            ]
            .map(str::to_owned),
        );
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(Actions::NONE));
    }

    fn tap(&mut self, actions: &[Action]) {
        for &action in actions {
            self.wait(1);
            self.tick(action.into());
        }
    }

    fn auto_until(&mut self, seen: &str) {
        let (mut bot, limit) = (Bot::default(), self.ticks + 30_000);
        self.seen.remove(seen);
        while !self.seen.contains(seen) {
            assert!(self.ticks < limit, "the bot never came to {seen}");
            let held = bot.play(&self.game, self.input);
            self.tick(held);
        }
    }

    fn assert_saw(&self, all: &[&str]) {
        assert!(
            all.iter().all(|&thing| self.seen.contains(thing)),
            "only {:?}",
            self.seen
        );
    }
}

#[test]
fn the_counter_counts() {
    let before = CountingAllocator::count();
    std::hint::black_box(Box::new(1));
    assert_eq!(CountingAllocator::count(), before + 1);
}

#[test]
fn ten_thousand_ticks_of_dungeons_allocate_nothing() {
    let mut rig = Rig::new();
    rig.game.go_to("dungeon:3").unwrap();
    rig.auto_until("room 2");
    rig.wait(20);
    rig.tap(&[PAUSE, PAUSE]);
    for _ in 0..3 {
        rig.tap(&[RESPAWN]);
        rig.wait(40);
    }
    rig.tap(&[DOWN, CONFIRM]);
    rig.wait(40);
    rig.tap(&[CONFIRM]);
    rig.wait(40);

    // Witches all round the pear, who all try to throw into a registry that is full.
    let near = rig.game.status().at;
    while rig
        .game
        .spawn("witch", Vec2::from(near.offset(20, 0)))
        .is_ok()
    {}
    let full = rig.game.status().entities;
    assert!(full > 256 && rig.game.spawn("coin", Vec2::ZERO).is_err());
    rig.wait(200);
    assert_eq!(
        (rig.game.status().entities, rig.game.status().hearts),
        (full, 3)
    );

    rig.game.go_to("dungeon:1").unwrap();
    rig.auto_until("cleared");
    rig.wait(10_000_u32.saturating_sub(rig.ticks));
    rig.assert_saw(&[
        "room 10",
        "blackout",
        "pause",
        "confirm",
        "game_over",
        "cleared",
    ]);
}

#[test]
fn the_title_the_village_its_menus_and_the_ending_allocate_nothing() {
    let mut rig = Rig::new();
    rig.game.show_title(SaveStatus::Previous);
    rig.wait(2000);
    assert!(rig.game.status().entities > 0);
    rig.game.begin();
    for (item, count) in [
        ("coins", 400),
        ("jam", 2),
        ("skin_wizard", 1),
        ("quartz", 3),
    ] {
        rig.game.give(item, count).unwrap();
    }
    rig.tap(&[
        MENU, CONFIRM, CONFIRM, BACK, DOWN, CONFIRM, BACK, DOWN, CONFIRM, CONFIRM, BACK, DOWN,
        CONFIRM,
    ]);
    rig.tap(&[
        DOWN, CONFIRM, LEFT, DOWN, DOWN, DOWN, DOWN, DOWN, DOWN, CONFIRM, MENU,
    ]);
    rig.auto_until("levels");
    rig.tap(&[UP, CONFIRM, CONFIRM, BACK, BACK]);
    rig.game.give("plot_6", 1).unwrap();
    rig.auto_until("credits");
    rig.wait(2000);
    rig.assert_saw(&[
        "title",
        "inventory",
        "status",
        "skins",
        "options",
        "keys",
        "dialogue",
        "shop",
        "trade",
        "seed",
        "area:store",
        "area:wood",
    ]);
    assert_eq!(rig.game.status().mode, "overworld");
}

#[test]
fn a_descent_allocates_nothing() {
    let mut rig = Rig::new();
    for item in ["mail", "steel_pick", "bomb", "scroll_map", "scroll_sleep"] {
        rig.game.give(item, 1).unwrap();
    }
    rig.game.go_to("mine:3").unwrap();
    rig.tap(&[LOG, DOWN, BACK]);
    rig.auto_until("mine:4");
    rig.game.go_to("mine:8").unwrap();
    rig.game.set("player", "health", "(max: 2)").unwrap();
    rig.auto_until("game_over");
    rig.auto_until("overworld");
    rig.assert_saw(&["log", "inventory", "stairs", "blackout"]);
}
