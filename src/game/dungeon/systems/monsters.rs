//! What monsters do. `notice` runs each alarm; the other systems act when an alarm says so.

use super::Context;
use crate::engine::{Aabb, Cell, Fx, OneWay, Size, Tile, TileMap, Vec2};
use crate::game::components::{Facing, Pose};
use crate::game::cue::Cue;
use crate::game::dungeon::components::Phase;
use crate::game::dungeon::room::can_stand;
use crate::game::entity::Entity;
use crate::game::scene::Scene;

/// Eyes are this far above feet, and a line of sight is sampled this often, in pixels.
const EYES: Vec2 = Vec2::px(0, -6);
const SIGHT_STEP: i32 = 6;

pub fn notice(scene: &mut Scene, context: &Context) {
    let (target, body) = (scene.player_at(), scene.player().and_then(Entity::bounds));
    for entity in scene.entities.iter_mut() {
        let Entity {
            alarm: Some(alarm),
            at: Some(at),
            facing,
            look,
            ..
        } = entity
        else {
            continue;
        };
        alarm.elapsed = alarm.elapsed.saturating_add(1);
        // A charge at someone across a gap would end on the very spot where they must land.
        let watched = body.is_some_and(|body| alarm.watched(*at).overlaps(body))
            && (entity.charge.is_none() || has_floor_between(context.tiles, *at, target.x));
        match alarm.phase {
            Phase::Calm if watched && can_see(context.tiles, *at + EYES, target + EYES) => {
                alarm.enter(Phase::Warning);
                alarm.target = target;
                *facing = facing.map(|facing| facing.turned((target.x - at.x).signum(), 0));
                scene.cues.give(Cue::Warn, *at);
            }
            Phase::Warning if alarm.elapsed >= alarm.warn => {
                alarm.enter(Phase::Acting);
                scene.cues.give(Cue::Attack, *at);
            }
            Phase::Acting if alarm.elapsed >= alarm.act => alarm.enter(Phase::Resting),
            Phase::Resting if alarm.elapsed >= alarm.rest => alarm.enter(Phase::Calm),
            _ => {}
        }
        let pose = match alarm.phase {
            Phase::Calm if entity.patrol.is_some() => continue,
            Phase::Calm => Pose::Idle,
            Phase::Warning => Pose::Warning,
            Phase::Acting => Pose::Acting,
            Phase::Resting => Pose::Resting,
        };
        if let Some(look) = look {
            look.strike(pose, scene.tick);
        }
    }
}

fn can_see(tiles: &TileMap, from: Vec2, to: Vec2) -> bool {
    let line = to - from;
    let mut samples = (0..line.length().floor()).step_by(SIGHT_STEP as usize);
    samples.all(|along| {
        !tiles
            .get(tiles.cell_at(from + line.with_length(Fx::px(along))))
            .has(Tile::SOLID)
    })
}

/// Whether there is safe floor at the height `floor` under the front edge of a body that has moved.
fn has_floor_between(tiles: &TileMap, feet: Vec2, x: Fx) -> bool {
    let [from, to] = [feet.x, x].map(|x| tiles.cell_at(Vec2::new(x, feet.y - Fx::UNIT)));
    (from.x.min(to.x)..=from.x.max(to.x)).all(|x| can_stand(tiles, Cell::new(x, from.y)))
}

fn has_floor_ahead(tiles: &TileMap, x: Fx, floor: Fx, body: Size, speed: Fx) -> bool {
    let toes = x + Fx::px(body.width) / 2 * speed.signum() + speed;
    can_stand(tiles, tiles.cell_at(Vec2::new(toes, floor - Fx::UNIT)))
}

pub fn patrol(scene: &mut Scene, context: &Context) {
    for entity in scene.entities.iter_mut() {
        let Entity {
            patrol: Some(patrol),
            motion: Some(motion),
            at: Some(at),
            hitbox: Some(body),
            facing: Some(facing),
            look,
            alarm,
            ..
        } = entity
        else {
            continue;
        };
        let speed = patrol.speed * facing.sign();
        if let Some(alarm) = alarm.filter(|alarm| alarm.phase != Phase::Calm) {
            motion.velocity.x = if alarm.phase == Phase::Warning {
                Fx::ZERO
            } else {
                motion.velocity.x
            };
            continue;
        }
        let walking = has_floor_ahead(context.tiles, at.x, at.y, *body, speed);
        motion.velocity.x = if walking { speed } else { Fx::ZERO };
        patrol.paused_for = if walking {
            0
        } else {
            patrol.paused_for.saturating_add(1)
        };
        if !walking && patrol.paused_for >= patrol.pause {
            (*facing, patrol.paused_for) = (facing.turned(-facing.sign(), 0), 0);
        }
        if let Some(look) = look {
            look.strike(if walking { Pose::Moving } else { Pose::Idle }, scene.tick);
        }
    }
}

pub fn leap(scene: &mut Scene, context: &Context) {
    let leapers = scene.entities.with(|e| {
        Some((
            e.leap.as_mut()?,
            e.alarm.as_mut()?,
            e.motion.as_mut()?,
            e.at?,
            e.hitbox?,
            e.facing?,
        ))
    });
    for (leap, alarm, motion, at, body, facing) in
        leapers.filter(|(_, alarm, ..)| alarm.phase != Phase::Calm)
    {
        if alarm.just_began_acting() {
            (motion.velocity, leap.floor) =
                (Vec2::new(leap.forward * facing.sign(), -leap.upward), at.y);
        } else if motion.grounded {
            motion.velocity.x = Fx::ZERO;
            if alarm.phase == Phase::Acting {
                alarm.enter(Phase::Resting);
            }
        }
        if !has_floor_ahead(context.tiles, at.x, leap.floor, body, motion.velocity.x) {
            motion.velocity.x = Fx::ZERO;
        }
    }
}

pub fn throw(scene: &mut Scene, context: &Context) {
    for slot in scene.entities.slots() {
        let thrower = scene
            .entities
            .handle_at(slot)
            .and_then(|handle| scene.entities.get(handle));
        let Some(&Entity {
            throw: Some(throw),
            alarm: Some(alarm),
            at: Some(at),
            facing,
            ..
        }) = thrower
        else {
            continue;
        };
        if alarm.just_began_acting() {
            let mut missile = context.content.prefabs[throw.prefab];
            let forward = throw.forward * facing.map_or(1, Facing::sign);
            missile.motion.get_or_insert_default().velocity = Vec2::new(forward, -throw.upward);
            scene.spawn(&missile, at + EYES + EYES);
        }
    }
}

pub fn charge(scene: &mut Scene, context: &Context) {
    let chargers = scene.entities.with(|e| {
        Some((
            e.charge?,
            e.alarm.as_mut()?,
            e.motion.as_mut()?,
            e.at?,
            e.hitbox?,
            e.facing?,
        ))
    });
    for (charge, alarm, motion, at, body, facing) in
        chargers.filter(|(_, alarm, ..)| alarm.phase != Phase::Calm)
    {
        let speed = charge.speed * facing.sign();
        if alarm.phase == Phase::Acting && !has_floor_ahead(context.tiles, at.x, at.y, body, speed)
        {
            alarm.enter(Phase::Resting);
            scene.cues.give(Cue::Bump, at);
        }
        motion.velocity.x = if alarm.phase == Phase::Acting {
            speed
        } else {
            Fx::ZERO
        };
    }
}

pub fn swoop(scene: &mut Scene, context: &Context) {
    for entity in scene.entities.iter_mut() {
        let Entity {
            swoop: Some(swoop),
            alarm: Some(alarm),
            at: Some(at),
            home: Some(home),
            hitbox: Some(body),
            ..
        } = entity
        else {
            continue;
        };
        if alarm.phase == Phase::Acting {
            let aim = if swoop.thread {
                Vec2::px(0, 1)
            } else {
                alarm.target - *home
            };
            let wanted = aim.with_length(swoop.speed);
            let moved = context
                .tiles
                .sweep(Aabb::standing(*at, *body), wanted, OneWay::Pass)
                .moved;
            *at += moved;
            if moved != wanted {
                alarm.enter(Phase::Resting);
            }
        } else if *at != *home {
            // It goes back along the line that it came by, and its rest starts when it is there.
            let way = *home - *at;
            *at += if way.length() <= swoop.homeward {
                way
            } else {
                way.with_length(swoop.homeward)
            };
            alarm.enter(Phase::Resting);
        }
    }
}
