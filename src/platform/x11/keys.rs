//! X11's keys, as the engine's. An event gives only a key's number, and the layout says what is
//! printed on it.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{ConnectionExt, Keycode, Keysym};
use xkeysym::key;

use crate::engine::Key;

/// The keyboard's layout.
pub(super) struct Layout([Option<Key>; 256]);

impl Layout {
    pub fn ask(server: &impl Connection) -> Result<Layout, ReplyError> {
        let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
        let mapping = server
            .get_keyboard_mapping(first, last - first + 1)?
            .reply()?;
        let rows = mapping
            .keysyms
            .chunks(mapping.keysyms_per_keycode.max(1).into());
        let mut keys = [None; 256];
        for (key, symbols) in keys[first.into()..].iter_mut().zip(rows) {
            *key = key_with(symbols);
        }
        Ok(Layout(keys))
    }

    pub fn key(&self, code: Keycode) -> Option<Key> {
        self.0[usize::from(code)]
    }
}

/// `symbols` are a pair for each of the player's layouts: without Shift, and with it. The first
/// layout that we can read counts, and in it a digit goes before a mark, because a French keyboard
/// and any number pad have their digits under Shift.
fn key_with(symbols: &[Keysym]) -> Option<Key> {
    symbols.chunks(2).take(2).find_map(|pair| {
        let mut keys = pair.iter().copied().filter_map(translate);
        let digit = keys.clone().find(|key| key.digit().is_some());
        digit.or_else(|| keys.next())
    })
}

fn translate(symbol: Keysym) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)* ; $($theirs:ident=$ours:ident)*) => {
            match symbol {
                $(key::$same => Some(Key::$same),)*
                $(key::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10
        F11 F12 Left Right Up Down Escape Tab Delete Insert Home End;
        _0=Digit0 _1=Digit1 _2=Digit2 _3=Digit3 _4=Digit4 _5=Digit5 _6=Digit6 _7=Digit7
        _8=Digit8 _9=Digit9 KP_0=Pad0 KP_1=Pad1 KP_2=Pad2 KP_3=Pad3 KP_4=Pad4 KP_5=Pad5
        KP_6=Pad6 KP_7=Pad7 KP_8=Pad8 KP_9=Pad9 KP_Enter=Enter Return=Enter space=Space
        BackSpace=Backspace Page_Up=PageUp Page_Down=PageDown Shift_L=LeftShift
        Shift_R=RightShift Control_L=LeftCtrl Control_R=RightCtrl Alt_L=LeftAlt
        Alt_R=RightAlt comma=Comma period=Period slash=Slash semicolon=Semicolon
        apostrophe=Apostrophe minus=Minus equal=Equal bracketleft=LeftBracket
        bracketright=RightBracket backslash=Backslash grave=Backquote
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_what_its_first_readable_layout_says() {
        let cyrillic = [key::Cyrillic_tse, key::Cyrillic_TSE];
        for (symbols, expected) in [
            (&[key::q, key::Q, key::a, key::A][..], Some(Key::Q)),
            (&[key::apostrophe, key::_4], Some(Key::Digit4)),
            (&[key::KP_Home, key::KP_7], Some(Key::Pad7)),
            (&[key::comma, key::semicolon], Some(Key::Comma)),
            (&[cyrillic, [key::w, key::W]].concat(), Some(Key::W)),
            (&cyrillic, None),
        ] {
            assert_eq!(key_with(symbols), expected);
        }
    }
}
