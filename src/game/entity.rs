//! The one kind of entity that every mode uses: a bag of optional components.
//!
//! A prefab in a world's files is an `Entity` as it stands, and spawning copies it.

use serde::{Deserialize, Serialize};

use super::TILE;
use super::components::{Badge, Child, Facing, Health, Look, Phrase, Picture, Poses};
use super::dungeon::components::*;
use super::dungeon::movement::Runner;
use super::mine::components::*;
use super::overworld::components::{Emitter, Talker, Walker, Wander};
use crate::assets::{Id, Kind};
use crate::engine::{Aabb, Cell, Fx, Rect, Size, Vec2};

/// Declares the struct, and the three things that the console needs to reach a component by name.
macro_rules! entity {
    ($($(#[$doc:meta])* $name:ident: $component:ty,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        // In this order in memory too, so that a mode's components share their cache lines.
        #[repr(C)]
        pub struct Entity {
            $($(#[$doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $name: Option<$component>,)*
        }

        impl Entity {
            pub const COMPONENTS: &[&str] = &[$(stringify!($name)),*];

            pub fn has(&self, component: &str) -> bool {
                $(component == stringify!($name) && self.$name.is_some())||*
            }

            pub fn copy_component(&mut self, component: &str, from: &Entity) {
                $(if component == stringify!($name) { self.$name = from.$name; })*
            }
        }
    };
}

entity! {
    /// Where the middle of its feet is, in pixels.
    at: Vec2,
    /// Where it was spawned.
    home: Vec2,
    /// The box that touches things, standing on `at`.
    hitbox: Size,
    facing: Facing,
    /// What messages call it: "a beetle".
    title: Id<Phrase>,
    look: Look,
    poses: Poses,
    /// Spawning it also spawns a child that shows this.
    badge: Badge,
    child: Child,
    health: Health,

    // In areas.
    walker: Walker,
    /// A rectangle, from its feet, that walkers cannot enter.
    blocks: Rect,
    wander: Wander,
    talk: Talker,
    emitter: Emitter,
    /// Which of its area's things it is.
    thing: u16,

    // In dungeons.
    runner: Runner,
    recovery: Recovery,
    purse: Purse,
    motion: Motion,
    habitat: Habitat,
    patrol: Patrol,
    alarm: Alarm,
    leap: Leap,
    throw: Throw,
    charge: Charge,
    swoop: Swoop,
    harm: Harm,
    /// The ticks until it breaks.
    lifetime: u16,
    pickup: Pickup,
    door: Door,

    // In the mine.
    orders: Orders,
    intent: Intent,
    miner: Miner,
    mind: Mind,
    bite: Bite,
    shoot: Shoot,
    smash: Smash,
    steal: Steal,
    brood: Brood,
    loot: Loot,
    /// What it looks like until the player is beside it.
    disguise: Picture,
    fuse: Fuse,
    stairs: Stairs,
    slide: Slide,
}

impl Kind for Entity {
    const NOUN: &'static str = "prefab";
}

impl Entity {
    /// The components that only the game adds, as it plays. A prefab has none of them.
    pub const ADDED_IN_PLAY: &[&str] =
        &["at", "home", "child", "thing", "orders", "intent", "slide"];
    /// The longest side of a hitbox, in pixels.
    const MAX_HITBOX: i32 = 256;
    const MAX_REACH: u8 = 12;
    const MAX_SPEED: Fx = Fx::px(64);

    pub fn bounds(&self) -> Option<Aabb> {
        Some(Aabb::standing(self.at?, self.hitbox?))
    }

    /// The tile that it stands in.
    pub fn cell(&self) -> Option<Cell> {
        let feet = self.at?.floor();
        Some(Cell::new(
            feet.x.div_euclid(TILE),
            (feet.y - 1).div_euclid(TILE),
        ))
    }

    /// The error names the first of these components that it lacks.
    pub fn require(&self, components: &[&str]) -> Result<(), String> {
        match components.iter().find(|component| !self.has(component)) {
            Some(missing) => Err(format!("this prefab needs the component `{missing}`")),
            None => Ok(()),
        }
    }

    /// Refuses the values that no system could handle, from a prefab, the console or a save.
    pub fn check(&self) -> Result<(), String> {
        let fits = |side| (1..=Self::MAX_HITBOX).contains(&side);
        if self
            .hitbox
            .is_some_and(|size| !fits(size.width) || !fits(size.height))
        {
            return Err(format!(
                "a hitbox is 1 to {} pixels each way",
                Self::MAX_HITBOX
            ));
        }
        if self
            .motion
            .is_some_and(|motion| !(Fx::ZERO..=Fx::ONE).contains(&motion.bounce))
        {
            return Err("`bounce` is from 0 to 1".to_owned());
        }
        if self
            .wander
            .is_some_and(|wander| !(Fx::ZERO..=Fx::px(8)).contains(&wander.speed))
        {
            return Err("a wanderer's `speed` is from 0 to 8 pixels a tick".to_owned());
        }
        let reaches = [self.shoot, self.smash].map(|volley| volley.map(|volley| volley.reach));
        if reaches
            .into_iter()
            .chain([self.fuse.map(|fuse| fuse.reach)])
            .max()
            > Some(Some(Self::MAX_REACH))
        {
            return Err(format!("a `reach` is at most {} cells", Self::MAX_REACH));
        }
        let drift = self.emitter.map(|emitter| emitter.drift);
        let vectors = [
            self.motion.map(|motion| motion.velocity),
            self.runner.map(|runner| runner.velocity),
            drift,
        ];
        let speeds = [
            self.motion.map(|motion| [motion.gravity; 2]),
            self.patrol.map(|patrol| [patrol.speed; 2]),
            self.charge.map(|charge| [charge.speed; 2]),
            self.leap.map(|leap| [leap.forward, leap.upward]),
            self.throw.map(|throw| [throw.forward, throw.upward]),
            self.swoop.map(|swoop| [swoop.speed, swoop.homeward]),
        ];
        let all = speeds
            .into_iter()
            .chain(vectors.map(|vector| vector.map(|v| [v.x, v.y])))
            .flatten()
            .flatten();
        if all.map(Fx::abs).max() > Some(Self::MAX_SPEED) {
            return Err(format!(
                "a speed is at most {} pixels a tick",
                Self::MAX_SPEED
            ));
        }
        Ok(())
    }
}

/// Where the feet of something are that stands in the middle of a cell.
pub fn feet_in(cell: Cell) -> Vec2 {
    cell.corner(TILE).offset(TILE / 2, TILE).into()
}
