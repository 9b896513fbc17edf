//! The systems of the mine. Each is a function over the scene, and none calls another.

mod combat;
mod items;
mod log;
mod looks;
mod map;
mod monsters;
mod orders;
mod player;
mod sight;

pub use items::check_use;
pub use orders::{INPUT, orders_of, stairs_underfoot};
pub use sight::lantern_reach;

use arrayvec::ArrayVec;

use super::Notebook;
use super::floor::Floor;
use super::log::Event;
use crate::engine::{Bitmap, Input, Probe, Vec2};
use crate::game::content::{Bonus, Content};
use crate::game::menu::Page;
use crate::game::progress::Progress;
use crate::game::scene::Scene;

/// More events than this in one turn could not be read, and are not logged.
const MAX_EVENTS: usize = 24;

/// What systems work with, besides the scene. It lasts one tick.
pub struct Turn<'a> {
    pub content: &'a Content,
    pub floor: &'a mut Floor,
    pub notebook: &'a mut Notebook,
    /// For the haul.
    pub progress: &'a mut Progress,
    pub gear: Bonus,
    /// Whether nothing hurts: an assist.
    pub harmless: bool,
    /// The collision bitmap: rock, and every cell in which something stands.
    pub blocked: Bitmap,
    /// What has happened and where, for the log.
    pub events: ArrayVec<(Event, Vec2), MAX_EVENTS>,
}

impl Turn<'_> {
    fn report(&mut self, event: Event, at: Option<Vec2>) {
        let _dropped = self.events.try_push((event, at.unwrap_or_default()));
    }
}

/// One tick in the mine, which may hold a turn. Returns the page that the player asked for.
pub fn update(
    scene: &mut Scene,
    input: Input,
    turn: &mut Turn,
    probe: &mut dyn Probe,
) -> Option<Page> {
    scene.tick = scene.tick.wrapping_add(1);
    systems! { probe:
        orders::read(scene, input, turn);
        orders::explore(scene, turn);
    }
    let page = orders::take_free(scene);
    if player::intend(scene, turn) {
        act(scene, turn, probe);
        plan(scene, turn, probe);
    }
    systems! { probe:
        log::write(scene, turn);
        looks::animate(scene);
    }
    page
}

/// The first half of a turn: every intent is carried out, the player's first.
fn act(scene: &mut Scene, turn: &mut Turn, probe: &mut dyn Probe) {
    turn.notebook.turn = turn.notebook.turn.wrapping_add(1);
    systems! { probe:
        items::apply(scene, turn);
        map::survey(scene, turn);
        map::grant_moves(scene, turn);
        combat::strike(scene, turn);
        combat::explode(scene, turn);
        combat::bury(scene, turn);
        combat::retaliate(scene, turn);
        items::steal(scene, turn);
        items::pick_up(scene, turn);
    }
}

/// The second half: monsters form their next intents. A later system overrules an earlier one.
fn plan(scene: &mut Scene, turn: &mut Turn, probe: &mut dyn Probe) {
    systems! { probe:
        map::survey(scene, turn);
        map::measure(scene, turn);
        sight::look(scene, turn);
        monsters::notice(scene, turn);
        monsters::roam(scene, turn);
        monsters::bite(scene);
        monsters::shoot(scene, turn);
        monsters::smash(scene, turn);
        monsters::steal(scene, turn);
        sight::spot(scene, turn);
    }
}

/// On a new floor nothing has acted, but all must have a plan.
pub fn arrive(scene: &mut Scene, turn: &mut Turn) {
    plan(scene, turn, &mut ());
    log::write(scene, turn);
    looks::animate(scene);
}
