//! Playing the mine, from what a player can see: dodge what is marked, fight, dig, explore.

use std::sync::Arc;

use super::Bot;
use super::errands::needed;
use crate::assets::Id;
use crate::engine::{Actions, Bitmap, Cell, DistanceMap, Input};
use crate::game::content::{Item, Use};
use crate::game::entity::Entity;
use crate::game::menu::Page;
use crate::game::mine::components::Intent;
use crate::game::mine::log::Event;
use crate::game::mine::systems::INPUT;
use crate::game::place::Place;
use crate::game::{Content, Game, Settings, action};

/// The ticks that the bot takes over a turn, so that its play takes about as long as a person's.
const THINKING: u32 = 16;
/// A descent that takes longer than this, in ticks, is stuck.
const LONGEST_DESCENT: u32 = 600_000;

/// What is on the player's screen, each with its cell.
fn shown(game: &Game) -> impl Iterator<Item = (&Entity, Cell)> + Clone {
    let all = game.state.notebook.shown(&game.state.scene);
    all.filter_map(|entity| Some((entity, entity.cell()?)))
}

/// Whether the log shows shot after shot dodged, and nothing gained by it.
fn is_pinned_down(game: &Game) -> bool {
    let lines = game
        .state
        .notebook
        .log
        .newest_first()
        .map(|(event, _)| event);
    let lately = lines.take_while(|event| !matches!(event, Event::Slew(_) | Event::Arrived(_)));
    lately
        .filter(|event| matches!(event, Event::Missed(_)))
        .count()
        >= 3
}

/// The damage that is marked for a cell: all of it, or only what is worth a turn to avoid.
fn damage_at(game: &Game, cell: Cell, all: bool) -> u32 {
    let armour = game.progress.gear(&game.content).armour;
    let attackers = shown(game).filter(|(entity, _)| match entity.intent {
        Some(Intent::Bite) => all,
        Some(Intent::Shoot(_)) => all || !is_pinned_down(game),
        _ => true,
    });
    let blows = attackers.filter_map(|(entity, _)| entity.threat_to(cell, &game.floor.open));
    blows
        .map(|damage| u32::from(damage.saturating_sub(armour).max(1)))
        .sum()
}

/// The item that is worth this turn, if any is.
pub fn wanted_item(game: &Game) -> Option<Id<Item>> {
    let (scene, notebook) = (&game.state.scene, &game.state.notebook);
    let health = scene
        .player_health()
        .filter(|_| matches!(game.state.place, Place::Mine(_)))?;
    let (here, left) = (scene.player_cell(), u32::from(health.left()));
    let coming = damage_at(game, here, true);
    let hunters = || shown(game).filter(|(entity, _)| entity.is_hunter());
    let nearest = hunters().min_by_key(|(_, cell)| cell.distance(here));
    let is_worth_a_bomb = nearest.is_some_and(|(monster, cell)| {
        cell.distance(here) > 2 && monster.health.is_some_and(|health| health.left() >= 9)
    });
    let is_desperate = coming >= left;
    let is_wanted = |effect| match effect {
        Use::Heal { health: amount, .. } => {
            health.lost >= amount && coming == 0 || health.lost > 0 && left <= coming + 3
        }
        Use::Shield => !health.shield && health.percent() < 50,
        Use::Throw(_) => is_worth_a_bomb && shown(game).all(|(entity, _)| entity.fuse.is_none()),
        Use::Sleep(_) => is_desperate && hunters().count() > 0,
        Use::Blink => is_desperate,
        Use::Map => {
            notebook.known == notebook.seen && (game.floor.open & !notebook.known).count() > 0
        }
    };
    let mut items = game.content.items.iter();
    items
        .find(|(id, item)| game.progress.at_hand(*id) > 0 && item.effect.is_some_and(is_wanted))
        .map(|(id, _)| id)
}

/// At the stairs: whether the haul is too good, or the pear too bruised, to go on.
pub fn should_leave(game: &Game) -> bool {
    let health = game.state.scene.player_health().unwrap_or_default();
    let lacks = |item| game.progress.at_hand(item) < needed(game, item);
    let completes_a_price = game
        .progress
        .gems(&game.content)
        .any(|(gem, _)| game.progress.count(gem) < needed(game, gem) && !lacks(gem));
    health.percent() < if completes_a_price { 75 } else { 45 }
}

/// The key to tap in this tick.
pub fn steer(game: &Game) -> Actions {
    let scene = &game.state.scene;
    let orders = scene
        .entities
        .named(INPUT)
        .and_then(|input| scene.entities.get(input)?.orders);
    if !scene.tick.is_multiple_of(THINKING) || orders.is_some_and(|orders| orders.exploring) {
        return Actions::NONE;
    }
    if wanted_item(game).is_some() {
        return action::MENU.into();
    }
    let last_line = game.state.notebook.log.newest_first().next();
    let is_explored = last_line == Some((Event::Explored, game.state.notebook.turn));
    // A cornered thief would stand in the way of exploring for ever.
    let here = scene.player_cell();
    let is_near = |thief: &Entity| thief.cell().is_some_and(|cell| cell.distance(here) <= 2);
    let step = fight(game)
        .or_else(|| approach(game, |it| it.is_fleeing() && is_near(it)))
        .or_else(|| approach(game, Entity::is_vein));
    match step {
        Some(Cell { x: 0, y: 0 }) => action::JUMP.into(),
        Some(step) => Actions::towards(step.x, step.y),
        None if is_explored => action::CONFIRM.into(),
        None => action::EXPLORE.into(),
    }
}

/// The step that the monsters in sight call for. No step at all is to wait.
fn fight(game: &Game) -> Option<Cell> {
    let here = game.state.scene.player_cell();
    let monsters = || shown(game).filter(|(entity, _)| entity.is_monster());
    let gap = |cell: Cell| monsters().map(|(_, monster)| monster.distance(cell)).min();
    if damage_at(game, here, false) > 0 {
        let free = |&step: &Cell| game.floor.open.has(here + step) && gap(here + step) != Some(0);
        let steps = Cell::AROUND.into_iter().filter(free);
        let safest =
            steps.min_by_key(|&step| (damage_at(game, here + step, true), gap(here + step)));
        if let Some(step) =
            safest.filter(|&step| damage_at(game, here + step, true) < damage_at(game, here, true))
        {
            return Some(step);
        }
    }
    let beside = monsters().filter(|(_, cell)| cell.distance(here) == 1);
    if let Some((_, cell)) = beside.min_by_key(|(monster, _)| {
        (
            !monster.is_hunter(),
            monster.health.map(|health| health.left()),
        )
    }) {
        return Some(cell - here);
    }
    let is_coming = |monster: &Entity| {
        matches!(monster.intent, Some(Intent::Chase(_))) && monster.shoot.is_none()
    };
    let must_stay = shown(game).any(|(entity, _)| entity.fuse.is_some() || is_coming(entity));
    if must_stay {
        return Some(Cell::default());
    }
    let is_hunted = monsters().any(|(monster, _)| monster.is_hunter());
    is_hunted.then(|| approach(game, Entity::is_hunter).unwrap_or_default())
}

/// The first step of a safe way to the nearest thing that is `wanted`. The last is to bump it.
fn approach(game: &Game, wanted: impl Fn(&Entity) -> bool) -> Option<Cell> {
    let (here, ground) = (
        game.state.scene.player_cell(),
        game.state.notebook.known & game.floor.open,
    );
    let goals = Bitmap::of(
        ground.size(),
        shown(game)
            .filter(|(entity, _)| wanted(entity))
            .map(|(_, cell)| cell),
    );
    let mut steps = DistanceMap::new(ground.size());
    steps.flood(ground.size(), goals.cells(), &Cell::AROUND, |cell| {
        ground.has(cell)
    });
    let now = steps.get(here)?;
    let nearer = Cell::AROUND
        .into_iter()
        .filter(|&step| steps.get(here + step).is_some_and(|then| then < now));
    let safest = nearer.min_by_key(|&step| damage_at(game, here + step, false));
    safest.map(|step| {
        if damage_at(game, here + step, false) == 0 {
            step
        } else {
            Cell::default()
        }
    })
}

/// Plays one descent with no thought of leaving, and with no gear or the last that each slot lists.
/// Returns how many floors it got through, or `None` if it got stuck.
pub fn descend(content: &Arc<Content>, seed: u64, geared: bool) -> Option<u8> {
    let mut game = Game::new(content.clone(), Settings::default(), seed);
    for (id, _) in content
        .items
        .iter()
        .filter(|(_, item)| geared && item.slot.is_some())
    {
        game.progress.gain(id, 1, content);
    }
    game.go_to("mine:1").ok()?;
    let (mut bot, mut input) = (
        Bot {
            reckless: true,
            ..Bot::default()
        },
        Input::default(),
    );
    for _ in 0..LONGEST_DESCENT {
        match game.state.place {
            Place::Mine(descent) if game.state.menus.top() == Some(Page::GameOver) => {
                return Some(descent.depth - 1);
            }
            Place::Mine(_) => {}
            _ => return Some(game.progress.depth),
        }
        input = input.then(bot.play(&game, input));
        game.update(input, &mut ());
    }
    None
}
