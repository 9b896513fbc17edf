//! The systems of an area. Each is a function over the scene, and none calls another.

use super::area::Area;
use super::ground::Ground;
use crate::engine::{Input, Probe};
use crate::game::content::Content;
use crate::game::scene::Scene;

/// One tick in an area.
pub fn update(
    scene: &mut Scene,
    input: Input,
    area: &Area,
    ground: &mut Ground,
    content: &Content,
    probe: &mut dyn Probe,
) {
    scene.tick = scene.tick.wrapping_add(1);
    systems! { probe:
        player::steer(scene, input, content);
        people::wander(scene);
        walkers::advance(scene, area, ground);
        player::follow_with_camera(scene);
    }
}

mod player {
    use crate::engine::{Cell, Input, Size};
    use crate::game::content::Content;
    use crate::game::entity::Entity;
    use crate::game::scene::Scene;

    pub fn steer(scene: &mut Scene, input: Input, content: &Content) {
        if let Some((
            Entity {
                walker: Some(walker),
                ..
            },
            _,
        )) = scene.player_mut()
        {
            (walker.heading, walker.speed) = (
                Cell::new(input.held.x(), input.held.y()),
                content.world.walk,
            );
        }
    }

    pub fn follow_with_camera(scene: &mut Scene) {
        let target = scene.player_at().floor();
        scene.camera.follow(target, Size::default());
    }
}

mod people {
    use crate::engine::{Cell, Fx};
    use crate::game::entity::Entity;
    use crate::game::scene::Scene;

    /// They stroll and stand by turns, and stand still for a player who comes to talk.
    pub fn wander(scene: &mut Scene) {
        let visitor = scene.player_at();
        for entity in scene.entities.iter_mut() {
            let Entity {
                wander: Some(wander),
                at: Some(at),
                home: Some(home),
                walker,
                talk,
                ..
            } = entity
            else {
                continue;
            };
            let walker = walker.get_or_insert_default();
            let (still, range) = (Cell::default(), Fx::px(wander.range.into()));
            wander.patience = wander.patience.saturating_sub(1);
            if wander.patience == 0 {
                let strolling = walker.heading == still;
                walker.heading = scene
                    .random
                    .pick(&Cell::AROUND)
                    .filter(|_| strolling)
                    .unwrap_or(still);
                wander.patience = scene
                    .random
                    .range(if strolling { 20..=70 } else { 30..=160 })
                    as u8;
            }
            let (away, heading) = (*at - *home, walker.heading);
            let strays =
                away.x * heading.x.signum() >= range || away.y * heading.y.signum() >= range;
            let visited = talk.is_some_and(|talk| talk.zone.contains((visitor - *at).floor()));
            walker.speed = wander.speed;
            if strays || visited {
                walker.heading = still;
            }
        }
    }
}

mod walkers {
    use super::{Area, Ground};
    use crate::engine::{Cell, Fx};
    use crate::game::components::Pose;
    use crate::game::entity::Entity;
    use crate::game::scene::Scene;

    /// One over the square root of two: a diagonal step is that much longer.
    const DIAGONAL: Fx = Fx::ratio(181, 256);
    const FASTEST: Fx = Fx::px(8);

    pub fn advance(scene: &mut Scene, area: &Area, ground: &mut Ground) {
        ground.survey_scene(scene);
        for entity in scene.entities.iter_mut() {
            let Entity {
                walker: Some(walker),
                at: Some(at),
                facing,
                look,
                ..
            } = entity
            else {
                continue;
            };
            let heading = Cell::new(walker.heading.x.signum(), walker.heading.y.signum());
            let moving = heading != Cell::default();
            let speed = if heading.x != 0 && heading.y != 0 {
                walker.speed * DIAGONAL
            } else {
                walker.speed
            };
            walker.stride = if moving {
                (walker.stride + speed).clamp(Fx::ZERO, FASTEST)
            } else {
                Fx::ZERO
            };
            while walker.stride >= Fx::ONE {
                walker.stride -= Fx::ONE;
                *at = ground.step(area, at.floor(), heading).into();
            }
            *facing = Some(facing.unwrap_or_default().turned(heading.x, heading.y));
            if let Some(look) = look {
                look.strike(if moving { Pose::Moving } else { Pose::Idle }, scene.tick);
            }
        }
    }
}
