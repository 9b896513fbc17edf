//! Conversations, as the files in `dialogue/` write them.

use serde::Deserialize;

use super::{Condition, Effect};
use crate::assets::{Id, Kind};

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conversation {
    pub speaker: Option<String>,
    /// Offered after any branch that has no `choices` or `next` of its own.
    #[serde(default)]
    pub choices: Vec<Choice>,
    /// The first whose conditions hold is played.
    pub branches: Vec<Branch>,
}

impl Kind for Conversation {
    const NOUN: &'static str = "conversation";
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    #[serde(default)]
    pub when: Vec<Condition>,
    pub lines: Vec<String>,
    /// Done after the last line: all of it, or none.
    #[serde(default)]
    pub then: Vec<Effect>,
    pub choices: Option<Vec<Choice>>,
    pub next: Option<Id<Conversation>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: String,
    #[serde(default)]
    pub when: Vec<Condition>,
    #[serde(default)]
    pub then: Vec<Effect>,
    pub next: Option<Id<Conversation>>,
}

impl Conversation {
    /// The most choices that fit above the box.
    pub const MAX_CHOICES: usize = 8;

    /// Pages to read, with no speaker: a sign.
    pub fn of_lines(lines: Vec<String>) -> Conversation {
        Conversation {
            branches: vec![Branch {
                lines,
                ..Branch::default()
            }],
            ..Conversation::default()
        }
    }

    /// The file or folder that the one of this name is written in, and the word that it begins with.
    /// What a sign says is called `areas/NAME#NUMBER`.
    pub fn source(name: &str) -> (&str, &str) {
        match name.rsplit_once('#') {
            Some((area, _)) if area.starts_with("areas/") => (area, "says"),
            _ => ("dialogue", name),
        }
    }

    pub fn choices_after<'a>(&'a self, branch: &'a Branch) -> &'a [Choice] {
        match (&branch.choices, branch.next) {
            (Some(own), _) => own,
            (None, Some(_)) => &[],
            (None, None) => &self.choices,
        }
    }

    pub fn all_choices(&self) -> impl Iterator<Item = &Choice> {
        self.branches
            .iter()
            .flat_map(|branch| branch.choices.iter().flatten())
            .chain(&self.choices)
    }

    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        let of_choices = self.all_choices().flat_map(|choice| &choice.then);
        self.branches
            .iter()
            .flat_map(|branch| &branch.then)
            .chain(of_choices)
            .copied()
    }
}
