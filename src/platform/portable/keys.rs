//! minifb's keys, as the engine's.

use crate::engine::Key;

pub(super) fn translate(key: minifb::Key) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)* ; $($theirs:ident=$ours:ident)*) => {
            match key {
                $(minifb::Key::$same => Some(Key::$same),)*
                $(minifb::Key::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10
        F11 F12 Left Right Up Down Space Enter Escape Tab Backspace Delete Insert Home End
        PageUp PageDown LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt Comma
        Period Slash Semicolon Apostrophe Minus Equal LeftBracket RightBracket Backslash
        Backquote;
        Key0=Digit0 Key1=Digit1 Key2=Digit2 Key3=Digit3 Key4=Digit4 Key5=Digit5 Key6=Digit6
        Key7=Digit7 Key8=Digit8 Key9=Digit9 NumPad0=Pad0 NumPad1=Pad1 NumPad2=Pad2
        NumPad3=Pad3 NumPad4=Pad4 NumPad5=Pad5 NumPad6=Pad6 NumPad7=Pad7 NumPad8=Pad8
        NumPad9=Pad9 NumPadEnter=Enter
    }
}
