//! Finding a value again in the text that it was read from.
//!
//! RON keeps no positions of the values that it has read, but a name is easy to find again. A
//! *trail* is a list of words, each looked for after the one before: a shop's name, then an item's.

use std::ops::Range;

/// How far back the start of a comment is looked for, so that a very long line costs no more.
const LOOK_BACK: usize = 400;

/// The ways in which a word can stand in a file, from the surest sign that it is the one meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Key,
    Quoted,
    Letter,
    Field,
    Bare,
}

/// Where the trail ends, or the last of its words that could be found.
pub(super) fn follow(text: &str, trail: &[&str]) -> Range<usize> {
    let mut last = 0..0;
    for (step, word) in trail.iter().enumerate() {
        match find(text, last.end, word, step == 0) {
            Some((_, span)) => last = span,
            None => break,
        }
    }
    last
}

/// The first place after `from` that has the word in its surest form.
pub(super) fn find(
    text: &str,
    from: usize,
    word: &str,
    may_be_key: bool,
) -> Option<(Form, Range<usize>)> {
    if word.is_empty() {
        return None;
    }
    let escaped = word.replace('\\', "\\\\").replace('"', "\\\"");
    let forms = [
        (Form::Key, format!("\"{escaped}\":")),
        (Form::Quoted, format!("\"{escaped}\"")),
        (
            Form::Quoted,
            format!("\"{}\"", escaped.replace('\n', "\\n")),
        ),
        (Form::Letter, format!("'{word}'")),
        (Form::Field, format!("{word}:")),
        (Form::Bare, word.to_owned()),
    ];
    for (form, written) in forms.iter().skip(usize::from(!may_be_key)) {
        for (at, _) in text[from..].match_indices(written) {
            let colon = usize::from(matches!(form, Form::Key | Form::Field));
            let span = from + at..from + at + written.len() - colon;
            if stands_alone(text, &span) && !is_in_comment(text, span.start) {
                return Some((*form, span));
            }
        }
    }
    None
}

/// `jump` does not stand alone in `air_jump`.
fn stands_alone(text: &str, span: &Range<usize>) -> bool {
    let joins = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_inside_a_word = |at| text[..at].ends_with(joins) && text[at..].starts_with(joins);
    !is_inside_a_word(span.start) && !is_inside_a_word(span.end)
}

fn is_in_comment(text: &str, at: usize) -> bool {
    let near = &text[text.floor_char_boundary(at.saturating_sub(LOOK_BACK))..at];
    let line = near.rsplit('\n').next().unwrap_or(near);
    let mut outside_quotes = line.split('"').step_by(2);
    outside_quotes.any(|part| part.contains("//"))
}

/// Whatever looks like a key of a map, in a text that cannot be parsed.
pub(super) fn likely_keys(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split('"');
    let with_next = pieces.clone().zip(pieces.skip(1));
    with_next
        .filter(|(_, next)| next.trim_start().starts_with([':', '(']))
        .map(|(key, _)| key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trail_passes_comments_mentions_and_longer_words() {
        let text =
            "a: \"b\", // \"b\": air_jump\n\"b\": (air_jump: 1, jump: 2, rows: [\"x\", \"x\"])";
        let start = |trail: &[&str]| Some(follow(text, trail).start);
        assert_eq!(start(&["b"]), text.rfind("\"b\""));
        assert_eq!(start(&["b", "jump"]), text.rfind("jump"));
        assert_eq!(start(&["rows", "x", "x"]), text.rfind("\"x\""));
        assert_eq!(start(&["rows", "missing", "x"]), text.find("rows"));
    }
}
