//! The options: keys, sound, picture and assists. They are kept apart from any save.

mod keys;

use serde::{Deserialize, Serialize};

pub use keys::Keys;

use crate::assets::{Names, from_ron, to_ron};
use crate::engine::Binding;

/// What a player has chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The format of the file.
    version: u32,
    pub(crate) keys: Keys,
    /// Volumes, in percent.
    pub(crate) music: u8,
    pub(crate) effects: u8,
    /// How many times larger than the canvas the window starts.
    pub(crate) scale: u8,
    /// From 1, slow, to 4, at once.
    pub(crate) text_speed: u8,
    pub(crate) shake: bool,
    pub(crate) flashes: bool,
    /// The share of 60 ticks that a second has, in percent.
    pub(crate) speed: u8,
    pub(crate) no_damage: bool,
    pub(crate) show_the_way: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            version: Settings::VERSION,
            keys: Keys::default(),
            music: 60,
            effects: 80,
            scale: 2,
            text_speed: 2,
            shake: true,
            flashes: true,
            speed: 100,
            no_damage: false,
            show_the_way: false,
        }
    }
}

/// A setting that is a number in a range, or a switch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dial {
    Music,
    Effects,
    Scale,
    TextSpeed,
    Shake,
    Flashes,
    Speed,
    NoDamage,
    ShowTheWay,
}

impl Settings {
    const VERSION: u32 = 1;

    /// Reads a settings file. Numbers out of range are brought into it.
    pub fn parse(text: &str) -> Result<Settings, String> {
        let mut settings: Settings = from_ron(text, &Names::default())?;
        if settings.version > Settings::VERSION {
            return Err("they are from a newer version of the game".to_owned());
        }
        for dial in [
            Dial::Music,
            Dial::Effects,
            Dial::Scale,
            Dial::TextSpeed,
            Dial::Speed,
        ] {
            settings.turn(dial, 0);
        }
        Ok(settings)
    }

    /// The text of a settings file.
    pub fn to_text(&self) -> Result<String, String> {
        to_ron(self, &Names::default(), 2)
    }

    /// Which keys stand for which actions.
    pub fn bindings(&self) -> &[Binding] {
        &self.keys.bindings
    }

    /// Moves a number by `steps`, within its range, or flips a switch.
    pub(crate) fn turn(&mut self, dial: Dial, steps: i8) {
        let (number, range, step) = match dial {
            Dial::Music => (&mut self.music, 0..=100, 10),
            Dial::Effects => (&mut self.effects, 0..=100, 10),
            Dial::Scale => (&mut self.scale, 1..=8, 1),
            Dial::TextSpeed => (&mut self.text_speed, 1..=4, 1),
            Dial::Speed => (&mut self.speed, 50..=100, 10),
            Dial::Shake => return self.shake ^= true,
            Dial::Flashes => return self.flashes ^= true,
            Dial::NoDamage => return self.no_damage ^= true,
            Dial::ShowTheWay => return self.show_the_way ^= true,
        };
        *number = number
            .saturating_add_signed(steps * step)
            .clamp(*range.start(), *range.end());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_with_wild_numbers_is_brought_into_range() {
        let settings = Settings::parse("(speed: 0, scale: 200)").unwrap();
        assert_eq!((settings.speed, settings.scale), (50, 8));
    }
}
