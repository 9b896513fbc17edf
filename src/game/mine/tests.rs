//! The mine's rules, on small floors drawn as text, and its promises, on generated ones.

use super::components::{Intent, Mood};
use super::floor::Floor;
use super::log::Event;
use super::{Notebook, systems};
use crate::engine::{Action, Actions, Cell, Input, Random};
use crate::game::action::{self, DOWN, EXPLORE, JUMP, LEFT, RIGHT, UP};
use crate::game::content::orchard;
use crate::game::entity::{Entity, feet_in};
use crate::game::{Game, Settings};

const HALL: &str = "########### ########### ########### ########### ###########";
const START: Cell = Cell::new(1, 2);

/// The pear at [`START`] on a floor whose open cells are `#`, with prefabs at columns of its row.
fn floor_with(open: &str, things: &[(&str, i32)]) -> Game {
    let mut game = Game::new(orchard(), Settings::default(), 1);
    game.go_to("mine:1").unwrap();
    game.floor.open = open.parse().unwrap();
    game.state.notebook = Notebook::blank(game.floor.open.size());
    let scene = &mut game.state.scene;
    scene.remove_where(|entity, _| entity.at.is_some() && entity.miner.is_none());
    scene.player_mut().unwrap().0.at = Some(feet_in(START));
    for &(prefab, x) in things {
        game.spawn(prefab, feet_in(Cell::new(x, START.y))).unwrap();
    }
    game.in_turn(systems::arrive);
    game
}

fn hold(game: &mut Game, actions: Actions, ticks: u32) {
    let mut input = Input::default();
    for _ in 0..ticks {
        input = input.then(actions);
        game.update(input, &mut ());
    }
}

fn tap(game: &mut Game, actions: &[Action]) {
    for &action in actions {
        hold(game, action.into(), 1);
    }
}

fn use_item(game: &mut Game, name: &str) {
    game.give(name, 1).unwrap();
    let item = game.content.names.require(name).unwrap();
    game.use_in_mine(item, game.content.items[item].effect.unwrap())
        .unwrap();
    assert_eq!(game.progress.at_hand(item), 0);
}

fn monsters(game: &Game) -> Vec<Entity> {
    let entities = game.state.scene.entities.values();
    entities
        .filter(|entity| entity.mind.is_some())
        .copied()
        .collect()
}

fn lost(game: &Game) -> u8 {
    game.state.scene.player().unwrap().health.unwrap().lost
}

fn gems(game: &Game) -> u32 {
    game.progress
        .gems(&game.content)
        .map(|(_, count)| count)
        .sum()
}

#[test]
fn every_floor_is_connected_with_all_its_things_in_reach() {
    let content = orchard();
    let mut floor = Floor::new(&content);
    for (depth, seed) in (1..=8).flat_map(|depth| (0..150).map(move |seed| (depth, seed))) {
        floor.generate(seed, depth, &content);
        let verdict = floor.audit(content.floor(depth).unwrap().1, &content);
        assert_eq!(verdict, Ok(()), "floor {depth} of seed {seed}");
    }
    let recipe = content.floor(8).unwrap().1;
    floor.things[0].1 = Cell::new(0, 0);
    assert_eq!(
        floor.audit(recipe, &content),
        Err("something is out of reach")
    );
    floor.open.set(Cell::new(0, 0), true);
    assert_eq!(
        floor.audit(recipe, &content),
        Err("it is not all connected")
    );
}

#[test]
fn time_moves_only_when_the_pear_does_and_a_key_acts_at_once() {
    let mut game = floor_with(HALL, &[("rat", 6)]);
    hold(&mut game, Actions::NONE, 100);
    assert_eq!(monsters(&game)[0].cell(), Some(Cell::new(6, 2)));
    tap(&mut game, &[UP, DOWN, action::DIAGONALS[2].0]);
    assert_eq!(game.state.scene.player_cell(), Cell::new(0, 3));
    tap(&mut game, &[LEFT, action::CONFIRM]);
    assert_eq!(
        game.state.notebook.turn, 3,
        "rock and empty ground cost no turn"
    );
}

#[test]
fn a_held_key_and_exploring_stop_when_a_monster_comes_into_view() {
    for key in [RIGHT, EXPLORE] {
        let mut game = floor_with(
            "........... ........... ########### ...........",
            &[("golem", 9)],
        );
        hold(&mut game, key.into(), 200);
        assert_eq!(game.state.scene.player_cell().x, 3);
    }
}

#[test]
fn no_harm_ever_comes_that_was_not_shown_the_turn_before() {
    let (mut random, mut wounds) = (Random::new(1), 0);
    let keys = [LEFT, RIGHT, UP, DOWN, JUMP, EXPLORE, EXPLORE];
    for seed in 0..24 {
        let mut game = Game::new(orchard(), Settings::default(), seed);
        game.go_to(&format!("mine:{}", seed % 8 + 1)).unwrap();
        for tick in 0..4000 {
            let (notebook, entities) = (&game.state.notebook, game.state.scene.entities.values());
            let shown: Vec<Entity> = entities
                .filter(|entity| entity.is_monster() && notebook.shows(entity))
                .copied()
                .collect();
            let key = random.pick(&keys).filter(|_| tick % 20 == 0);
            hold(&mut game, key.into_iter().collect(), 1);
            let here = game.state.scene.player_cell();
            let warned: u8 = shown
                .iter()
                .filter_map(|monster| monster.threat_to(here, &game.floor.open))
                .sum();
            assert!(lost(&game) <= warned, "seed {seed} at {}", game.status());
            wounds += u32::from(lost(&game) > 0);
            game.state
                .scene
                .player_mut()
                .unwrap()
                .0
                .health
                .as_mut()
                .unwrap()
                .lost = 0;
            game.state.menus.close_all();
        }
    }
    assert!(wounds > 200, "only {wounds}");
}

#[test]
fn a_shot_and_a_smash_hit_whoever_stays_and_miss_whoever_steps_off() {
    for (monster, x, intent, dodge) in [
        ("slinger", 5, Intent::Shoot(Cell::new(-1, 0)), UP),
        ("golem", 2, Intent::Smash, LEFT),
    ] {
        for (key, is_hurt) in [(JUMP, true), (dodge, false)] {
            let mut game = floor_with(HALL, &[(monster, x)]);
            assert_eq!(monsters(&game)[0].intent, Some(intent));
            tap(&mut game, &[key]);
            assert_eq!(lost(&game) > 0, is_hurt, "{monster}");
        }
    }
}

#[test]
fn digging_takes_turns_and_wakes_what_sleeps() {
    let mut game = floor_with(
        &HALL.replace(" #", " ."),
        &[("quartz_vein", 0), ("golem", 8)],
    );
    tap(&mut game, &[JUMP]);
    assert_eq!(monsters(&game)[0].mind.unwrap().mood, Mood::Asleep);
    tap(&mut game, &[LEFT, LEFT]);
    assert!(gems(&game) == 0 && monsters(&game)[0].is_hunter());
    tap(&mut game, &[LEFT]);
    assert_eq!(gems(&game), 1);
}

#[test]
fn a_goblin_takes_a_gem_and_runs_and_drops_it_when_it_is_caught() {
    let mut game = floor_with("...... ...... ###### ......", &[("goblin", 3)]);
    let ruby = game
        .content
        .names
        .require::<crate::game::content::Item>("ruby")
        .unwrap();
    game.progress.holdings[ruby.index()].haul = 1;
    tap(&mut game, &[JUMP, JUMP]);
    assert!(gems(&game) == 0 && monsters(&game)[0].is_fleeing());
    tap(&mut game, &[RIGHT; 12]);
    assert_eq!((gems(&game), lost(&game), monsters(&game).len()), (1, 0, 0));
}

#[test]
fn a_slime_splits_a_mimic_waits_and_a_moth_dims_the_lantern() {
    let mut game = floor_with(HALL, &[("slime", 2)]);
    tap(&mut game, &[RIGHT; 3]);
    assert_eq!(monsters(&game).len(), 2);

    let mut game = floor_with(HALL, &[("mimic", 3)]);
    tap(&mut game, &[JUMP; 3]);
    assert!(!monsters(&game)[0].is_monster());
    tap(&mut game, &[RIGHT]);
    assert!(monsters(&game)[0].is_monster() && lost(&game) == 0);

    let mut game = floor_with(HALL, &[("moth", 2)]);
    let bright = game.state.notebook.seen.count();
    tap(&mut game, &[JUMP; 6]);
    assert!(game.state.notebook.seen.count() < bright);
}

#[test]
fn each_supply_does_what_it_says() {
    let mut game = floor_with(HALL, &[("golem", 5)]);
    use_item(&mut game, "bomb");
    assert_eq!(monsters(&game)[0].health.unwrap().lost, 0);
    tap(&mut game, &[JUMP]);
    assert_eq!(monsters(&game)[0].health.unwrap().lost, 12);

    let mut game = floor_with(HALL, &[("rat", 2)]);
    use_item(&mut game, "bubble");
    assert_eq!(
        game.state.notebook.log.newest_first().next().unwrap().0,
        Event::Shielded
    );
    tap(&mut game, &[JUMP; 2]);
    use_item(&mut game, "scroll_sleep");
    tap(&mut game, &[JUMP; 5]);
    assert_eq!(lost(&game), 4);
    use_item(&mut game, "jam");
    assert_eq!(lost(&game), 0);
    use_item(&mut game, "scroll_map");
    assert_eq!(game.state.notebook.known, game.floor.open);
    use_item(&mut game, "scroll_blink");
    assert!(game.state.scene.player_cell().distance(START) > 5);
}

#[test]
fn the_villages_gear_counts() {
    let mut game = floor_with(HALL, &[("mimic", 2)]);
    for gear in ["steel_pick", "mail"] {
        game.give(gear, 1).unwrap();
    }
    tap(&mut game, &[RIGHT]);
    assert_eq!(
        (monsters(&game)[0].health.unwrap().lost, lost(&game)),
        (3 + 2, 5 - 2)
    );
}

#[test]
fn the_bot_gets_further_with_gear_and_is_never_stuck() {
    let content = orchard();
    let through = |floor, geared| {
        let depths = (0..12).map(|seed| crate::bot::descend(&content, seed, geared).unwrap());
        depths.filter(|&depth| depth >= floor).count()
    };
    assert!(through(3, false) >= 9 && through(8, false) <= 2 && through(8, true) >= 8);
}
