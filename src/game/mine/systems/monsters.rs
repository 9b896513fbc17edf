//! Monsters make up their minds. Each system serves one component, so any mix of them works.

use super::Turn;
use crate::engine::Cell;
use crate::game::entity::Entity;
use crate::game::mine::components::{Intent, Mood, Volley, line_of_fire};
use crate::game::mine::log::Event;
use crate::game::scene::Scene;

/// A sleeper wakes when the player comes this near. One in disguise waits until it is beside them.
const LIGHT_SLEEP: u32 = 2;

/// Sight is symmetric, so a monster sees the player exactly when the player sees it.
pub fn notice(scene: &mut Scene, turn: &mut Turn) {
    let noise = scene
        .player()
        .and_then(|player| player.miner)
        .map_or(0, |miner| miner.noise);
    for monster in scene.entities.iter_mut() {
        let Some((cell, mind)) = monster.cell().zip(monster.mind.as_mut()) else {
            continue;
        };
        let steps = turn.floor.steps.get(cell).unwrap_or(u32::MAX);
        let hears = steps <= noise.into();
        mind.timer = mind.timer.saturating_sub(1);
        let notices = match mind.mood {
            Mood::Asleep if mind.timer > 0 => false,
            _ if monster.disguise.is_some() => steps <= 1,
            Mood::Asleep => hears || steps <= LIGHT_SLEEP,
            Mood::Roaming | Mood::Hunting => hears || turn.notebook.seen.has(cell),
        };
        if notices {
            mind.rouse();
        } else if mind.mood == Mood::Hunting && mind.timer == 0 {
            mind.mood = Mood::Roaming;
        }
        if mind.mood == Mood::Hunting && monster.disguise.take().is_some() {
            mind.in_view = true;
            turn.report(Event::Unmasked(monster.title), monster.at);
        }
    }
}

/// The plan of a monster that has no better: to sleep, to wander, or to come closer.
pub fn roam(scene: &mut Scene, turn: &Turn) {
    let player = scene.player_cell();
    for monster in scene.entities.iter_mut() {
        let Some((cell, mind)) = monster.cell().zip(monster.mind) else {
            continue;
        };
        let has_stepped = monster.intent.and_then(Intent::step).is_some();
        let intent = if mind.mood == Mood::Asleep || monster.disguise.is_some() {
            Some(Intent::Sleep)
        } else if mind.slow && has_stepped {
            None
        } else if mind.mood == Mood::Roaming || scene.random.chance(mind.flutter) {
            let step = scene.random.pick(&Cell::AROUND);
            step.filter(|&step| is_free(cell + step, turn))
                .map(Intent::Walk)
        } else if cell.distance(player) > 1 {
            best_step(cell, player, 1, turn).map(Intent::Chase)
        } else {
            None
        };
        monster.intent = intent.or(Some(Intent::Rest));
    }
}

fn is_free(cell: Cell, turn: &Turn) -> bool {
    turn.floor.open.has(cell) && !turn.blocked.has(cell)
}

/// The free step that leads nearest to the player, or with a `sign` of -1 farthest. Of equally good
/// ones it takes the straightest, and it never takes one that loses ground.
fn best_step(from: Cell, player: Cell, sign: i32, turn: &Turn) -> Option<Cell> {
    let cost = |cell: Cell| {
        let Cell { x, y } = cell - player;
        Some((
            turn.floor.steps.get(cell)? as i32 * sign,
            (x * x + y * y) * sign,
        ))
    };
    let staying = cost(from)?.0;
    let free = Cell::AROUND
        .into_iter()
        .filter(|&step| is_free(from + step, turn));
    let best = free
        .filter_map(|step| Some((cost(from + step)?, step)))
        .min_by_key(|&(cost, _)| cost);
    best.filter(|&((steps, _), _)| steps <= staying)
        .map(|(_, step)| step)
}

/// Each hunter that is not straying, with its cell.
fn hunters(scene: &mut Scene) -> impl Iterator<Item = (&mut Entity, Cell)> {
    let is_intent =
        |monster: &Entity| monster.is_hunter() && !matches!(monster.intent, Some(Intent::Walk(_)));
    scene.entities.with(move |monster| {
        monster
            .cell()
            .filter(|_| is_intent(monster))
            .map(|cell| (monster, cell))
    })
}

pub fn bite(scene: &mut Scene) {
    let player = scene.player_cell();
    for (monster, cell) in hunters(scene) {
        if monster.bite.is_some() && cell.distance(player) <= 1 {
            monster.intent = Some(Intent::Bite);
            monster.facing = monster
                .facing
                .map(|facing| facing.turned(player.x - cell.x, 0));
        }
    }
}

/// Counts a turn of reloading. Returns whether it fires, if it has the `chance`.
fn fires(volley: &mut Volley, chance: bool) -> bool {
    if volley.ready_in > 0 {
        volley.ready_in -= 1;
        return false;
    }
    volley.ready_in = if chance { volley.reload } else { 0 };
    chance
}

/// A shooter that cannot bite stands still to reload. Nothing shoots out of the dark.
pub fn shoot(scene: &mut Scene, turn: &Turn) {
    let player = scene.player_cell();
    for (monster, cell) in hunters(scene) {
        let Some(shoot) = &mut monster.shoot else {
            continue;
        };
        let (aim, is_reloading) = ((player - cell).signum(), shoot.ready_in > 0);
        let in_line =
            line_of_fire(cell, aim, shoot.reach, &turn.floor.open).any(|hit| hit == player);
        if fires(shoot, in_line && turn.notebook.seen.has(cell)) {
            monster.intent = Some(Intent::Shoot(aim));
            monster.facing = monster.facing.map(|facing| facing.turned(aim.x, 0));
        } else if is_reloading && monster.bite.is_none() {
            monster.intent = Some(Intent::Rest);
        }
    }
}

pub fn smash(scene: &mut Scene, turn: &Turn) {
    let player = scene.player_cell();
    for (monster, cell) in hunters(scene) {
        if let Some(smash) = &mut monster.smash
            && fires(
                smash,
                cell.distance(player) <= smash.reach.into() && turn.notebook.seen.has(cell),
            )
        {
            monster.intent = Some(Intent::Smash);
        }
    }
}

/// A thief would rather steal than fight, and with its prize it runs.
pub fn steal(scene: &mut Scene, turn: &Turn) {
    let (player, has_gems) = (
        scene.player_cell(),
        turn.progress.gems(turn.content).next().is_some(),
    );
    for thief in scene.entities.iter_mut() {
        let (Some(steal), Some(mind), Some(cell)) = (thief.steal, thief.mind, thief.cell()) else {
            continue;
        };
        if mind.mood == Mood::Hunting && thief.is_fleeing() {
            let is_winded = turn.notebook.turn.is_multiple_of(steal.stamina.into());
            let step = best_step(cell, player, -1, turn).filter(|_| !is_winded);
            thief.intent = Some(step.map_or(Intent::Rest, Intent::Flee));
        } else if mind.mood == Mood::Hunting && has_gems && cell.distance(player) <= 1 {
            thief.intent = Some(Intent::Steal);
        }
    }
}
