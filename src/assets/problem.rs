//! What is wrong with a file, shown with the line that it is on.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::File;

/// One mistake, as a message ready to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(String);

impl Problem {
    /// A problem that is on no particular line.
    pub fn new(message: impl fmt::Display) -> Problem {
        Problem(format!("error: {message}"))
    }

    /// A problem at a line and column, both counted from 1.
    pub fn at(file: &File, line: usize, column: usize, message: impl fmt::Display) -> Problem {
        let text = file.text();
        let line_start: usize = text
            .split_inclusive('\n')
            .take(line.saturating_sub(1))
            .map(str::len)
            .sum();
        let before = text[line_start..].chars().take(column.saturating_sub(1));
        let start = line_start + before.map(char::len_utf8).sum::<usize>();
        Problem::underlining(file, &text, start..start, message)
    }

    /// A problem at the last of a trail of words, each looked for after the one before.
    ///
    /// RON keeps no positions of the values that it has read, but a name is easy to find again.
    pub fn near(file: &File, trail: &[&str], message: impl fmt::Display) -> Problem {
        let text = file.text();
        let span = trail.iter().fold(0..0, |last, word| {
            let forms = [
                format!("\"{word}\""),
                format!("'{word}'"),
                format!("{word}:"),
                format!("{word}("),
            ];
            let found = forms.iter().find_map(|form| {
                let mut places = text[last.start..]
                    .match_indices(form.as_str())
                    .map(|(at, _)| last.start + at);
                places
                    .find(|&at| !is_in_comment(&text, at))
                    .map(|at| at..at + form.len())
            });
            found.unwrap_or(last)
        });
        Problem::underlining(file, &text, span, message)
    }

    fn underlining(
        file: &File,
        text: &str,
        span: Range<usize>,
        message: impl fmt::Display,
    ) -> Problem {
        let snippet = Snippet::source(text)
            .path(&file.path)
            .annotation(AnnotationKind::Primary.span(span));
        Problem(
            Renderer::plain().render(&[Level::ERROR
                .primary_title(message.to_string())
                .element(snippet)]),
        )
    }
}

fn is_in_comment(text: &str, at: usize) -> bool {
    text[..at]
        .rsplit('\n')
        .next()
        .is_some_and(|line| line.trim_start().starts_with("//"))
}

/// Every mistake that was found, at least one.
#[derive(Clone, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Problems {
        Problems(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            &self
                .0
                .iter()
                .map(|Problem(text)| text.as_str())
                .collect::<Vec<_>>()
                .join("\n\n"),
        )
    }
}

impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Problems {}
