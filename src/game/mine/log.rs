//! The message log. A line is ids and numbers, and becomes words only when it is drawn.

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::assets::Id;
use crate::game::components::Phrase;
use crate::game::content::{Content, Item};
use crate::game::cue::Cue;

/// When the log is full, its oldest line makes way.
const MAX_LINES: usize = 60;

/// An entity's title, if it has one.
pub type Who = Option<Id<Phrase>>;

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub enum Event {
    Arrived(u8),
    Spotted(Who),
    Unmasked(Who),
    Hit(Who, u8),
    Slew(Who),
    Dug(Who),
    Hurt(Who, u8),
    Missed(Who),
    Shielded,
    Dimmed,
    Robbed(Who, Id<Item>),
    Found(Id<Item>),
    Full(Id<Item>),
    Used(Id<Item>),
    Exploded,
    TooRisky(Who),
    Explored,
}

impl Event {
    pub fn cue(self) -> Option<Cue> {
        Some(match self {
            Event::Spotted(_) | Event::Unmasked(_) => Cue::Warn,
            Event::Hit(..) => Cue::Hit,
            Event::Slew(_) => Cue::Slay,
            Event::Dug(_) => Cue::Dig,
            Event::Hurt(..) => Cue::Wound,
            Event::Shielded => Cue::Shield,
            Event::Robbed(..) | Event::Full(_) | Event::TooRisky(_) => Cue::Refuse,
            Event::Found(_) => Cue::Find,
            Event::Used(_) => Cue::Magic,
            Event::Exploded => Cue::Blast,
            Event::Arrived(_) | Event::Missed(_) | Event::Dimmed | Event::Explored => return None,
        })
    }

    pub fn is_bad_news(self) -> bool {
        matches!(
            self,
            Event::Hurt(..) | Event::Dimmed | Event::Robbed(..) | Event::Unmasked(_)
        )
    }

    pub fn words(self, content: &Content) -> impl fmt::Display {
        let object = |who: Who| who.map_or("something", |title| content.names.name(title));
        let subject = move |who| capitalised(object(who));
        let item = |item: Id<Item>| &content.items[item].name;
        fmt::from_fn(move |f| match self {
            Event::Arrived(depth) => write!(f, "You come to floor {depth}."),
            Event::Spotted(who) => write!(f, "You see {}.", object(who)),
            Event::Unmasked(who) => write!(f, "That was {}!", object(who)),
            Event::Hit(who, damage) => write!(f, "You hit {} for {damage}.", object(who)),
            Event::Slew(who) => write!(f, "{} is beaten.", subject(who)),
            Event::Dug(who) => write!(f, "You dig at {}. It echoes.", object(who)),
            Event::Hurt(who, damage) => write!(f, "{} hurts you for {damage}.", subject(who)),
            Event::Missed(who) => write!(f, "{} misses.", subject(who)),
            Event::Shielded => f.write_str("Your bubble bursts."),
            Event::Dimmed => f.write_str("Your lantern gutters."),
            Event::Robbed(who, gem) => write!(f, "{} steals: {}!", subject(who), item(gem)),
            Event::Found(find) => write!(f, "Found: {}.", item(find)),
            Event::Full(find) => write!(f, "You can carry no more: {}.", item(find)),
            Event::Used(used) => write!(f, "Used: {}.", item(used)),
            Event::Exploded => f.write_str("Boom!"),
            Event::TooRisky(who) => write!(f, "You can’t explore with {} about.", object(who)),
            Event::Explored => f.write_str("There is nowhere left to explore."),
        })
    }
}

fn capitalised(words: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let mut letters = words.chars();
        match letters.next() {
            Some(first) => write!(f, "{}{}", first.to_uppercase(), letters.as_str()),
            None => Ok(()),
        }
    })
}

/// Each line has the turn in which it was written.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Log(ArrayVec<(Event, u32), MAX_LINES>);

impl Log {
    pub fn write(&mut self, event: Event, turn: u32) {
        // A key that is pressed in vain, again and again, must not push the news out.
        if matches!(event, Event::TooRisky(_) | Event::Explored)
            && self.0.last() == Some(&(event, turn))
        {
            return;
        }
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push((event, turn));
    }

    pub fn newest_first(&self) -> impl Iterator<Item = (Event, u32)> {
        self.0.iter().rev().copied()
    }
}
