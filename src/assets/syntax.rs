//! The parser's errors, in words for someone who is writing a world.

use std::ops::Range;

use ron::error::{Error, Position, SpannedError};

use super::did_you_mean;

/// What to underline in `text`, and what to say about it.
pub(super) fn explain(text: &str, error: SpannedError) -> (Range<usize>, String) {
    let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
    let last = |word: &str| {
        text[..end]
            .rfind(word)
            .map_or(end..end, |at| at..at + word.len())
    };
    let here = end..text.ceil_char_boundary(end + 1);
    match error.code {
        Error::NoSuchStructField {
            expected, found, ..
        } => (last(&found), unknown("field", &found, expected)),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => (last(&found), unknown("variant", &found, expected)),
        Error::DuplicateStructField { field, .. } => {
            (last(field), format!("the field `{field}` is given twice"))
        }
        Error::MissingStructField { field, .. } => (
            here,
            format!("the field `{field}` is missing from what ends here"),
        ),
        Error::ExceededRecursionLimit => (here, "this is nested too deeply".to_owned()),
        _ if text.trim().is_empty() => (here, "this file is empty".to_owned()),
        _ if text[end..].starts_with(['“', '”', '‘', '’']) => (
            here,
            "this is a curly quote: put names and text between straight ones".to_owned(),
        ),
        Error::ExpectedComma => (
            here,
            "a comma or a closing bracket is missing before this".to_owned(),
        ),
        // The parser has either read a value and refused it, or stopped before something.
        other => match text.get(start..end) {
            Some(read) if !read.trim().is_empty() && !read.contains('\n') => {
                (start..end, other.to_string())
            }
            _ => (here, other.to_string()),
        },
    }
}

fn unknown(noun: &str, found: &str, expected: &[&str]) -> String {
    let mut hint = did_you_mean(found, expected.iter().copied());
    if hint.is_empty() {
        hint = format!("; choose from: {}", expected.join(", "));
    }
    format!("there is no {noun} \"{found}\" here{hint}")
}

/// The parser counts lines and letters, both from 1.
fn offset(text: &str, Position { line, col }: Position) -> usize {
    let lines_before = text.split_inclusive('\n').take(line.saturating_sub(1));
    let line_start: usize = lines_before.map(str::len).sum();
    let letters_before = text[line_start..].chars().take(col.saturating_sub(1));
    line_start + letters_before.map(char::len_utf8).sum::<usize>()
}
