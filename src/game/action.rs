//! What a player can ask for, and the keys that ask for it to begin with.

use crate::engine::{Action, Cell, Key};

/// Walks, or moves a cursor.
pub const LEFT: Action = Action::LEFT;
/// Walks, or moves a cursor.
pub const RIGHT: Action = Action::RIGHT;
/// Walks, climbs, or moves a cursor.
pub const UP: Action = Action::UP;
/// Walks, climbs, drops through a platform, or moves a cursor.
pub const DOWN: Action = Action::DOWN;
/// Jumps in a dungeon, and waits a turn in the mine.
pub const JUMP: Action = Action::custom(0);
/// Talks, enters and chooses.
pub const CONFIRM: Action = Action::custom(1);
/// Leaves a page or a conversation.
pub const BACK: Action = Action::custom(2);
/// Opens the pear's bag.
pub const MENU: Action = Action::custom(3);
/// Gives up a heart to go back to a room's start.
pub const RESPAWN: Action = Action::custom(4);
/// Stops the game.
pub const PAUSE: Action = Action::custom(5);
/// Walks through the mine until something turns up.
pub const EXPLORE: Action = Action::custom(6);
/// Opens the mine's log.
pub const LOG: Action = Action::custom(7);
/// Each diagonal step in the mine, with its action.
pub const DIAGONALS: [(Action, Cell); 4] = [
    (Action::custom(8), Cell::new(-1, -1)),
    (Action::custom(9), Cell::new(1, -1)),
    (Action::custom(10), Cell::new(-1, 1)),
    (Action::custom(11), Cell::new(1, 1)),
];

/// An action with the name that files and the console use, and its default keys.
#[derive(Debug)]
pub struct Entry {
    /// The action.
    pub action: Action,
    /// Its name.
    pub name: &'static str,
    /// What the options call it.
    pub label: &'static str,
    /// Its keys. The first is the one that a player can change, and that hints show.
    pub keys: &'static [Key],
}

const fn entry(
    action: Action,
    name: &'static str,
    label: &'static str,
    keys: &'static [Key],
) -> Entry {
    Entry {
        action,
        name,
        label,
        keys,
    }
}

/// Every action.
#[rustfmt::skip]
pub const ALL: &[Entry] = &[
    entry(LEFT, "left", "Left", &[Key::A, Key::Left, Key::H]),
    entry(RIGHT, "right", "Right", &[Key::D, Key::Right, Key::L]),
    entry(UP, "up", "Up", &[Key::W, Key::Up, Key::K]),
    entry(DOWN, "down", "Down", &[Key::S, Key::Down, Key::J]),
    entry(JUMP, "jump", "Jump, or wait a turn", &[Key::Space, Key::Period]),
    entry(CONFIRM, "confirm", "Talk and choose", &[Key::E, Key::Enter]),
    entry(BACK, "back", "Back", &[Key::Q, Key::Backspace]),
    entry(MENU, "menu", "Bag", &[Key::Tab]),
    entry(RESPAWN, "respawn", "Respawn, for a heart", &[Key::R, Key::Delete]),
    entry(PAUSE, "pause", "Pause", &[Key::Escape]),
    entry(EXPLORE, "explore", "Mine: explore", &[Key::X, Key::Insert]),
    entry(LOG, "log", "Mine: log", &[Key::M, Key::F2]),
    entry(DIAGONALS[0].0, "up_left", "Mine: up left", &[Key::Y, Key::Home]),
    entry(DIAGONALS[1].0, "up_right", "Mine: up right", &[Key::U, Key::PageUp]),
    entry(DIAGONALS[2].0, "down_left", "Mine: down left", &[Key::B, Key::End]),
    entry(DIAGONALS[3].0, "down_right", "Mine: down right", &[Key::N, Key::PageDown]),
];

/// The action of this name.
pub fn named(name: &str) -> Option<Action> {
    ALL.iter()
        .find(|entry| entry.name == name)
        .map(|entry| entry.action)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_has_a_key_that_works_on_every_layout() {
        for Entry { name, keys, .. } in ALL {
            assert!(keys.iter().any(|key| key.is_universal()), "{name}");
        }
    }
}
