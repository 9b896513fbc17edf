//! Which keys the player has chosen, and how hints name them.

use std::collections::BTreeMap;
use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::engine::{Action, Binding, Key, Text};
use crate::game::action::{self, ALL, Entry};

/// These always do their own job, so that no choice of keys can lock a player out of the menus.
const RESERVED: [Key; 7] = [
    Key::Left,
    Key::Right,
    Key::Up,
    Key::Down,
    Key::Enter,
    Key::Backspace,
    Key::Escape,
];

/// Each action has one key of the player's choice. Its other default keys stay, unless they are
/// chosen for something else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Key>", into = "BTreeMap<String, Key>")]
pub struct Keys {
    /// The chosen keys, in the order of [`ALL`], and then the spare ones.
    pub(super) bindings: ArrayVec<Binding, 64>,
}

impl Default for Keys {
    fn default() -> Keys {
        Keys::with_spares(
            ALL.iter()
                .map(|entry| (entry.keys[0], entry.action))
                .collect(),
        )
    }
}

impl Keys {
    fn with_spares(mut bindings: ArrayVec<Binding, 64>) -> Keys {
        for entry in ALL {
            for &key in entry
                .keys
                .iter()
                .filter(|&key| *key != entry.keys[0] || RESERVED.contains(key))
            {
                if bindings.iter().all(|&(taken, _)| taken != key) {
                    bindings.push((key, entry.action));
                }
            }
        }
        Keys { bindings }
    }

    /// Every key of an action, the chosen one first.
    fn all_of(&self, action: Action) -> impl Iterator<Item = Key> {
        self.bindings
            .iter()
            .filter(move |binding| binding.1 == action)
            .map(|binding| binding.0)
    }

    /// The same, to be read. Letters do not work on every layout, so menus name them all.
    pub fn listed(&self, action: Action) -> Text<40> {
        let mut list = Text::default();
        for (place, key) in self.all_of(action).enumerate() {
            list.push(format_args!("{}{key}", if place == 0 { "" } else { ", " }));
        }
        list
    }

    /// The key that hints name.
    pub fn of(&self, action: Action) -> Key {
        self.all_of(action).next().unwrap_or(Key::Enter)
    }

    /// The other action that has a claim to a key.
    fn rival(&self, action: Action, key: Key) -> Option<&'static Entry> {
        let claims = |entry: &Entry| {
            self.of(entry.action) == key || RESERVED.contains(&key) && entry.keys.contains(&key)
        };
        ALL.iter()
            .find(|entry| entry.action != action && claims(entry))
    }

    /// Gives an action a new key. The error is the action that has it already.
    pub fn choose(&mut self, action: Action, key: Key) -> Result<(), &'static Entry> {
        if let Some(rival) = self.rival(action, key) {
            return Err(rival);
        }
        let chosen = ALL.iter().map(|entry| {
            (
                if entry.action == action {
                    key
                } else {
                    self.of(entry.action)
                },
                entry.action,
            )
        });
        *self = Keys::with_spares(chosen.collect());
        Ok(())
    }

    /// Text with each `{action}` in it replaced by that action's key.
    pub fn fill_in(&self, text: &str) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let mut parts = text.split('{');
            f.write_str(parts.next().unwrap_or_default())?;
            parts.try_for_each(|part| {
                match part
                    .split_once('}')
                    .and_then(|(name, rest)| Some((action::named(name)?, rest)))
                {
                    Some((action, rest)) => write!(f, "{}{rest}", self.of(action)),
                    None => write!(f, "{{{part}"),
                }
            })
        })
    }

    /// The same, ready to draw.
    pub fn hint(&self, text: &str) -> Text<320> {
        Text::of(self.fill_in(text))
    }
}

impl From<Keys> for BTreeMap<String, Key> {
    fn from(keys: Keys) -> Self {
        ALL.iter()
            .map(|entry| (entry.name.to_owned(), keys.of(entry.action)))
            .collect()
    }
}

impl TryFrom<BTreeMap<String, Key>> for Keys {
    type Error = String;

    fn try_from(named: BTreeMap<String, Key>) -> Result<Keys, String> {
        if let Some(name) = named.keys().find(|name| action::named(name).is_none()) {
            return Err(format!("there is no action called \"{name}\""));
        }
        let key_of = |entry: &Entry| named.get(entry.name).copied().unwrap_or(entry.keys[0]);
        let keys = Keys::with_spares(
            ALL.iter()
                .map(|entry| (key_of(entry), entry.action))
                .collect(),
        );
        match ALL
            .iter()
            .find_map(|entry| Some((entry, keys.rival(entry.action, key_of(entry))?)))
        {
            Some((entry, rival)) => Err(format!(
                "{} is the key of both {} and {}",
                key_of(entry),
                entry.name,
                rival.name
            )),
            None => Ok(keys),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Settings;

    proptest! {
        #![proptest_config(crate::engine::seeded(64))]

        #[test]
        fn no_choice_of_keys_locks_a_player_out_or_gives_a_key_two_jobs(
            choices in prop::collection::vec((0..ALL.len(), 0..20_usize), 0..40),
        ) {
            let pool: Vec<Key> = ALL
                .iter()
                .flat_map(|entry| entry.keys)
                .copied()
                .chain([Key::F5, Key::Comma])
                .rev()
                .collect();
            let mut settings = Settings::default();
            for (action, key) in choices {
                let _ = settings
                    .keys
                    .choose(ALL[action].action, pool[key % pool.len()]);
            }
            let bindings = settings.bindings();
            for binding in Keys::default()
                .bindings
                .iter()
                .filter(|(key, _)| RESERVED.contains(key))
            {
                prop_assert!(bindings.contains(binding));
            }
            prop_assert!(
                bindings.iter().all(|(key, _)| bindings
                    .iter()
                    .filter(|other| other.0 == *key)
                    .count()
                    == 1)
            );
            prop_assert_eq!(Settings::parse(&settings.to_text().unwrap()), Ok(settings));
        }
    }

    #[test]
    fn hints_name_the_keys_that_are_really_bound() {
        let mut keys = Keys::default();
        keys.choose(action::JUMP, Key::F5).unwrap();
        assert_eq!(
            &*keys.hint("{jump} jumps {not a key} {"),
            "F5 jumps {not a key} {"
        );
        assert_eq!(keys.choose(action::MENU, Key::F5).unwrap_err().name, "jump");
    }
}
