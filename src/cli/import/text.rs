//! Text from other people's files: reading it, and making it fit the dialogue box.

use std::path::Path;
use std::sync::LazyLock;

use super::draft::Notes;
use crate::assets::text_font;
use crate::engine::Font;
use crate::game::talk::MAX_LINE;
use crate::platform::read_at_most;

const MAX_BYTES: u64 = 64 << 20;

static FONT: LazyLock<Font> = LazyLock::new(text_font);

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    // A pipe or a device might never end.
    if !path
        .metadata()
        .map_err(|error| error.to_string())?
        .is_file()
    {
        return Err("this is not a plain file".to_owned());
    }
    read_at_most(path, MAX_BYTES).map_err(|error| error.to_string())
}

/// UTF-8, or whatever a byte-order mark says. Every line ends in `\n`.
pub fn read(path: &Path) -> Result<String, String> {
    let bytes = read_bytes(path)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed || text.contains('\0') {
        return Err("this is not UTF-8 text: save it as UTF-8".to_owned());
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// One line with single spaces, and a question mark for each letter that the font lacks.
pub fn legible(text: &str, notes: &mut Notes) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut shown = |letter: char| {
        if FONT.has(letter) {
            return letter;
        }
        let code = u32::from(letter);
        notes.add(format!(
            "the font has no {letter:?} (U+{code:04X}), which became \"?\""
        ));
        '?'
    };
    words.join(" ").chars().map(&mut shown).collect()
}

/// A page for each line that is not blank. One that is too long is cut between words.
pub fn pages(text: &str, notes: &mut Notes) -> Vec<String> {
    let mut pages = Vec::new();
    for line in text.lines() {
        let line = legible(line, notes);
        let mut rest = line.as_str();
        while rest.len() > MAX_LINE {
            let most = rest.floor_char_boundary(MAX_LINE);
            let (page, after) = rest.split_at(rest[..most].rfind(' ').unwrap_or(most));
            pages.push(page.to_owned());
            rest = after.trim_start();
        }
        if !rest.is_empty() {
            pages.push(rest.to_owned());
        }
    }
    pages
}
