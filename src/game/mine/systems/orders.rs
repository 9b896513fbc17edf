//! From keys to orders, which land on the entity called `input`.

use super::Turn;
use crate::engine::{Actions, Bitmap, Cell, Input};
use crate::game::action;
use crate::game::entity::Entity;
use crate::game::menu::Page;
use crate::game::mine::components::{Order, Orders, Slide, Stairs};
use crate::game::mine::log::Event;
use crate::game::scene::Scene;

pub const INPUT: &str = "input";

/// Key repeat: the ticks until it starts, and between repeats.
const REPEAT: (u8, u8) = (13, Slide::TICKS as u8);
/// The ticks between the steps of exploring.
const EXPLORING_PACE: u32 = 4;

pub fn orders_of(scene: &mut Scene) -> Option<&mut Orders> {
    let input = scene.entities.named(INPUT)?;
    scene.entities.get_mut(input)?.orders.as_mut()
}

pub fn stairs_underfoot(scene: &Scene) -> Option<Stairs> {
    let here = scene.player_cell();
    let mut entities = scene.entities.values();
    entities.find_map(|entity| entity.stairs.filter(|_| entity.cell() == Some(here)))
}

/// A key acts in the tick in which it goes down, whatever is still sliding.
pub fn read(scene: &mut Scene, input: Input, turn: &mut Turn) {
    let pressed = input.pressed;
    if pressed.has(action::EXPLORE) {
        let hunter = turn.notebook.shown(scene).find(|it| it.is_hunter());
        if let Some(hunter) = hunter {
            return turn.report(Event::TooRisky(hunter.title), None);
        }
    }
    let Some(orders) = orders_of(scene) else {
        return;
    };
    let fired = orders.repeat.fire(input, REPEAT.0, REPEAT.1);
    if pressed != Actions::NONE {
        orders.exploring = pressed.has(action::EXPLORE);
    }
    // Two arrows that are held together repeat as a diagonal.
    let heading = heading_of(if fired == pressed { fired } else { input.held });
    let order = if pressed.has(action::LOG) {
        Order::ReadLog
    } else if pressed.has(action::CONFIRM) {
        Order::TakeStairs
    } else if fired.has(action::JUMP) {
        Order::Wait
    } else if let Some(step) = heading_of(fired).and(heading) {
        Order::Go(step)
    } else {
        return;
    };
    orders.next = Some(order);
}

fn heading_of(actions: Actions) -> Option<Cell> {
    let diagonal = action::DIAGONALS
        .iter()
        .find(|(action, _)| actions.has(*action));
    let step = diagonal.map_or(Cell::new(actions.x(), actions.y()), |&(_, step)| step);
    (step != Cell::default()).then_some(step)
}

/// Walks to the nearest find or unknown cell, and when there is none to the stairs. It goes only by
/// what the player knows, so a mimic draws it in too.
pub fn explore(scene: &mut Scene, turn: &mut Turn) {
    let is_due = scene.tick.is_multiple_of(EXPLORING_PACE);
    if !is_due || !orders_of(scene).is_some_and(|orders| orders.exploring) {
        return;
    }
    let (notebook, here) = (&*turn.notebook, scene.player_cell());
    let cells_of = |wanted: &dyn Fn(&Entity) -> bool| {
        let shown = notebook.shown(scene).filter(|entity| wanted(entity));
        Bitmap::of(notebook.known.size(), shown.filter_map(Entity::cell))
    };
    let can_be_taken = |entity: &Entity| {
        let has_room = |item| turn.progress.has_room_for(item, turn.content);
        entity.disguise.is_some() || entity.find().is_some_and(has_room)
    };
    let ground = notebook.known & turn.floor.open;
    let frontier = ground & (!notebook.known).neighbours(&Cell::AROUND);
    let goals = (frontier | cells_of(&can_be_taken)) & !Bitmap::of(ground.size(), [here]);
    let ways_on =
        cells_of(&|entity| entity.stairs.is_some() && entity.cell() != Some(turn.floor.start));
    let monsters = cells_of(&Entity::is_monster);

    // It goes round monsters if it can. Otherwise it goes up to one, and leaves the rest to the player.
    let choices = [
        (goals, ground & !monsters),
        (goals, ground),
        (ways_on, ground & !monsters),
        (ways_on, ground),
    ];
    let steps = &mut turn.floor.steps;
    let next = choices.into_iter().find_map(|(goals, passable)| {
        steps.flood(ground.size(), goals.cells(), &Cell::AROUND, |cell| {
            passable.has(cell)
        });
        steps.downhill(here, &Cell::AROUND)
    });
    let step = next
        .filter(|&cell| !monsters.has(cell))
        .map(|cell| cell - here);
    if let Some(orders) = orders_of(scene) {
        (orders.next, orders.exploring) = (step.map(Order::Go), step.is_some());
    }
    if next.is_none() {
        turn.report(Event::Explored, None);
    }
}

/// Takes the orders that cost no turn. Returns the page that one asks for.
pub fn take_free(scene: &mut Scene) -> Option<Page> {
    let is_free = |order: &mut Order| matches!(order, Order::ReadLog | Order::TakeStairs);
    match orders_of(scene)?.next.take_if(is_free)? {
        Order::ReadLog => Some(Page::Log),
        _ => stairs_underfoot(scene).map(|_| Page::Stairs),
    }
}
