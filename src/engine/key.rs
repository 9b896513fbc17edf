//! The keys of a keyboard, by the names that settings files use.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A key. Letters follow the layout in use, so every action should also have a key that is none.
///
/// Recordings store a key as its place in this list, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each key is named for what is printed on it")]
#[rustfmt::skip]
pub enum Key {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit0,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Pad0, Pad1, Pad2,
    Pad3, Pad4, Pad5, Pad6, Pad7, Pad8, Pad9, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, Delete, Insert, Home, End,
    PageUp, PageDown, LeftShift, RightShift, LeftCtrl, RightCtrl, LeftAlt, RightAlt, Comma,
    Period, Slash, Semicolon, Apostrophe, Minus, Equal, LeftBracket, RightBracket, Backslash,
    Backquote,
}

impl Key {
    /// The digit on this key, in the top row or on the number pad.
    pub fn digit(self) -> Option<u8> {
        let place = (self as u8).checked_sub(Key::Digit0 as u8)?;
        (place < 20).then_some(place % 10)
    }

    /// Whether the key is in the same place, and works, on every layout.
    pub fn is_universal(self) -> bool {
        (Key::F1 as u8..=Key::LeftAlt as u8).contains(&(self as u8))
    }
}

impl fmt::Display for Key {
    /// The key as a hint on screen names it.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Key::Escape => f.write_str("Esc"),
            Key::PageUp => f.write_str("PgUp"),
            Key::PageDown => f.write_str("PgDn"),
            _ => fmt::Debug::fmt(self, f),
        }
    }
}
