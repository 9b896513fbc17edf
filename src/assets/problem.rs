//! What is wrong with a file, shown with the line that it is on.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{File, trail};

/// Of a longer line or message, only this many bytes are shown.
const MAX_SHOWN: usize = 2000;

/// One mistake, as a message ready to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(String);

impl Problem {
    /// A problem that is on no particular line.
    pub fn new(message: impl fmt::Display) -> Problem {
        Problem(format!("error: {message}"))
    }

    /// A problem at the last of a trail of words, each looked for after the one before.
    pub fn near(file: &File, trail: &[&str], message: impl fmt::Display) -> Problem {
        let text = file.text();
        Problem::underlining(file, &text, trail::follow(&text, trail), message)
    }

    /// A problem at these bytes of `text`, which is the file's.
    pub(super) fn underlining(
        file: &File,
        text: &str,
        span: Range<usize>,
        message: impl fmt::Display,
    ) -> Problem {
        // The renderer is given one line, since it would lay out all that it was given.
        let at = match span.start == text.len() {
            true => text.trim_end().len(),
            false => span.start,
        };
        let line_start = text[..at].rfind('\n').map_or(0, |before| before + 1);
        let line_end = text[at..].find('\n').map_or(text.len(), |rest| at + rest);
        let start = line_start.max(text.floor_char_boundary(at.saturating_sub(MAX_SHOWN)));
        let end = line_end.min(text.floor_char_boundary(at + MAX_SHOWN));
        let snippet = Snippet::source(&text[start..end])
            .line_start(1 + text[..at].matches('\n').count())
            .path(&file.path)
            .annotation(AnnotationKind::Primary.span(at - start..span.end.min(end) - start));
        let mut message = message.to_string();
        message.truncate(message.floor_char_boundary(MAX_SHOWN));
        Problem(Renderer::plain().render(&[Level::ERROR.primary_title(message).element(snippet)]))
    }

    pub(super) fn add_note(&mut self, note: &str) {
        self.0 += &format!("\nnote: {note}");
    }

    /// The same, as something that the world can be played with.
    pub fn into_warning(self) -> Problem {
        Problem(self.0.replacen("error", "warning", 1))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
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
