//! What can be told of conditions without playing. Where it cannot be sure, it finds no fault.

use crate::game::content::checks::Checker;
use crate::game::content::{Branch, Condition, Content, Conversation};

/// Conditions and branches are compared in pairs, so only this many of each are compared with.
const MOST_CONDITIONS: usize = 16;
const MOST_BRANCHES: usize = 256;

/// Whether `then` is sure to hold whenever `given` does.
fn implies(given: &Condition, then: &Condition) -> bool {
    use Condition::*;
    match (given, then) {
        (_, Has(_, 0) | Trips(0) | Depth(0)) => true,
        (Has(item, _) | Aged(item, _), _) if item.is_stand_in() => false,
        (Cleared(level), _) if level.is_stand_in() => false,
        (Has(item, more), Has(same, fewer)) | (Aged(item, more), Aged(same, fewer)) => {
            item == same && more >= fewer
        }
        (Aged(item, _), Has(same, 1)) => item == same,
        (Trips(more), Trips(fewer)) => more >= fewer,
        (Depth(deeper), Depth(shallower)) => deeper >= shallower,
        (Not(given), Not(then)) => implies(then, given),
        _ => given == then,
    }
}

/// Whether all of these could ever hold at once.
pub fn can_hold(when: &[Condition], content: &Content) -> bool {
    let is_impossible = |condition: &Condition| match condition {
        Condition::Has(item, count) => content.items.get(*item).is_some_and(|it| *count > it.most),
        Condition::Depth(depth) => {
            let mine = content.mine.as_ref();
            mine.is_some_and(|mine| usize::from(*depth) > mine.floors.len())
        }
        Condition::Not(denied) => {
            let mut others = when.iter().take(MOST_CONDITIONS);
            others.any(|other| implies(other, denied))
        }
        _ => false,
    };
    !when.iter().any(is_impossible)
}

/// Whether `earlier` is played whenever `later` could be.
fn hides(earlier: &Branch, later: &Branch) -> bool {
    let follows = |then| later.when.iter().any(|given| implies(given, then));
    earlier.when.len() <= MOST_CONDITIONS && earlier.when.iter().all(follows)
}

/// Why a branch is never played, if it never is.
pub fn why_unplayed(branches: &[Branch], number: usize, content: &Content) -> Option<String> {
    let branch = &branches[number];
    if !can_hold(&branch.when, content) {
        return Some("its `when` can never hold".to_owned());
    }
    let earlier = &branches[..number.min(MOST_BRANCHES)];
    if let Some(first) = earlier.iter().position(|other| hides(other, branch)) {
        let first = first + 1;
        return Some(format!(
            "branch {first} comes first, and holds whenever it does"
        ));
    }
    // One branch for a condition and one for its opposite leave nothing over.
    let alone = earlier.iter().filter_map(|other| match &other.when[..] {
        [only] => Some(only),
        _ => None,
    });
    let is_answered = |condition: &Condition| match condition {
        Condition::Not(denied) => alone.clone().any(|other| implies(denied, other)),
        _ => false,
    };
    let covered = alone.clone().take(MOST_CONDITIONS).any(is_answered);
    covered.then(|| "one of the branches before it always holds".to_owned())
}

impl Checker<'_> {
    pub(super) fn hidden_branches(&mut self) {
        let content = self.content;
        for (id, Conversation { branches, .. }) in content.conversations.iter() {
            let (file, start) = Conversation::source(content.names.name(id));
            // Lines may repeat, so the way to one leads through the branches before it.
            let mut trail = vec![start];
            for (number, branch) in branches.iter().enumerate() {
                trail.extend(branch.lines.first().map(String::as_str));
                if let Some(why) = why_unplayed(branches, number, content) {
                    self.report(file, &trail, format!("this is never said: {why}"));
                }
            }
        }
    }
}
