//! A recording's file: a header, then entries in postcard's encoding, in one zlib stream.
//!
//! The order of variants and fields here is the format. Add variants at the end, and change nothing.

use std::io::{ErrorKind, Read};
use std::num::NonZeroU8;
use std::path::Path;

use flate2::bufread::ZlibDecoder;
use serde::{Deserialize, Serialize};

use super::OldFile;
use crate::engine::{Actions, Input, Key, TICKS_PER_SECOND};
use crate::game::Game;
use crate::platform::read_at_most;

/// What a file starts with. The next byte is the format's number.
pub const MAGIC: &[u8] = b"seckel recording\n";
pub const FORMAT: u8 = 1;

/// The most that a recording holds, unpacked.
const MAX_BYTES: usize = 128 << 20;
const MAX_HOURS: u64 = 48;
const MAX_RELOADS: usize = 100_000;

/// The first three are runs of ticks: one with this input, and the rest only holding the same.
#[derive(Debug, Serialize, Deserialize)]
pub enum Entry {
    /// What is pressed is what was not held before.
    Hold(NonZeroU8, Actions),
    /// The same, by a key going down.
    Press(NonZeroU8, Actions, Key),
    /// Any other input: what is held, what is pressed, the key, and whether focus was lost.
    Other(NonZeroU8, Actions, Actions, Option<Key>, bool),
    /// The low half of the state's hash.
    Check([u8; 4]),
    /// The game becomes this, with nothing held.
    Start(Box<Start>),
    /// A file of the world was reloaded. This is what it was before.
    Reload(OldFile),
    /// The recording was closed, and not cut off.
    End,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Start {
    /// The program's version, for messages.
    pub version: String,
    pub rules_and_world: (u32, u64),
    /// More than the world's own in a stress test.
    pub spare_entities: u16,
    /// The texts of their files.
    pub settings: String,
    pub save: String,
}

impl Entry {
    /// The shortest entry for a run that begins with `input`, after a tick of `last`.
    pub fn run(ticks: NonZeroU8, input: Input, last: Input) -> Entry {
        let Input {
            held,
            pressed,
            key,
            focus_lost,
        } = input;
        match key {
            _ if focus_lost || pressed != last.then(held).pressed => {
                Entry::Other(ticks, held, pressed, key, focus_lost)
            }
            Some(key) => Entry::Press(ticks, held, key),
            None => Entry::Hold(ticks, held),
        }
    }

    /// The way back from [`Entry::run`].
    pub fn as_run(&self, last: Input) -> Option<(u8, Input)> {
        let (ticks, input) = match *self {
            Entry::Hold(ticks, held) => (ticks, last.then(held)),
            Entry::Press(ticks, held, key) => (
                ticks,
                Input {
                    key: Some(key),
                    ..last.then(held)
                },
            ),
            Entry::Other(ticks, held, pressed, key, focus_lost) => (
                ticks,
                Input {
                    held,
                    pressed,
                    key,
                    focus_lost,
                },
            ),
            _ => return None,
        };
        Some((ticks.get(), input))
    }

    pub fn check(game: &Game) -> Entry {
        Entry::Check(short_hash(game))
    }

    pub fn append_to(&self, bytes: &mut Vec<u8>) {
        *bytes = postcard::to_extend(self, std::mem::take(bytes))
            .expect("postcard can encode any entry");
    }
}

pub fn short_hash(game: &Game) -> [u8; 4] {
    (game.hash() as u32).to_le_bytes()
}

/// The limits, which hold for writing as for reading.
pub fn check_size(bytes: usize, ticks: u64) -> Result<(), String> {
    if bytes > MAX_BYTES || ticks > MAX_HOURS * 3600 * u64::from(TICKS_PER_SECOND) {
        return Err(format!(
            "a recording holds at most {MAX_HOURS} hours, and {} MiB unpacked",
            MAX_BYTES >> 20
        ));
    }
    Ok(())
}

/// How a file ends. Whatever comes before that can be played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Whole,
    CutOff,
    Damaged,
}

/// A recording, read from its file.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Whole entries, of which the first is a start.
    entries: Vec<u8>,
    ticks: u64,
    pub(super) ending: Ending,
    pub(super) version: String,
    pub(super) reloads: Vec<OldFile>,
}

impl Recording {
    /// Reads a file. The error names it.
    pub fn open(path: &Path) -> Result<Recording, String> {
        read_at_most(path, MAX_BYTES as u64)
            .map_err(|error| error.to_string())
            .and_then(|file| Recording::parse(&file))
            .map_err(|cause| format!("cannot play {}: {cause}", path.display()))
    }

    /// Reads as much of a file's bytes as is there and makes sense.
    pub fn parse(file: &[u8]) -> Result<Recording, String> {
        let packed = match file.strip_prefix(MAGIC) {
            Some([FORMAT, packed @ ..]) => packed,
            Some([format, ..]) if *format > FORMAT => {
                return Err("it is from a newer version of the game".to_owned());
            }
            _ => return Err("it is no recording; `--record FILE` makes one".to_owned()),
        };
        let mut entries = Vec::new();
        let unpacked = ZlibDecoder::new(packed)
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut entries);
        check_size(entries.len(), 0)?;
        let Ok((Entry::Start(start), _)) = postcard::take_from_bytes(&entries) else {
            return Err("it is damaged, or was cut off before it began".to_owned());
        };

        let (mut rest, mut ticks, mut reloads) = (&entries[..], 0, Vec::new());
        let mut ending = loop {
            let entry;
            (entry, rest) = match postcard::take_from_bytes(rest) {
                Ok(next) => next,
                Err(postcard::Error::DeserializeUnexpectedEnd) => break Ending::CutOff,
                Err(_) => break Ending::Damaged,
            };
            match entry {
                Entry::End => break Ending::Whole,
                Entry::Reload(_) if reloads.len() == MAX_RELOADS => {
                    return Err(format!(
                        "a recording holds at most {MAX_RELOADS} reloaded files"
                    ));
                }
                Entry::Reload(file) => reloads.push(file),
                entry => {
                    ticks += entry
                        .as_run(Input::default())
                        .map_or(0, |(ticks, _)| ticks.into())
                }
            }
            check_size(0, ticks)?;
        };
        if unpacked.is_err_and(|error| error.kind() != ErrorKind::UnexpectedEof) {
            ending = Ending::Damaged;
        }
        entries.truncate(entries.len() - rest.len());
        Ok(Recording {
            entries,
            ticks,
            ending,
            version: start.version,
            reloads,
        })
    }

    /// How long it is.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Reads the entry that begins at `offset`, and moves that past it.
    pub(super) fn entry(&self, offset: &mut usize) -> Option<Entry> {
        let (entry, rest) = postcard::take_from_bytes(&self.entries[*offset..]).ok()?;
        *offset = self.entries.len() - rest.len();
        Some(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_keep_the_numbers_that_recordings_know_them_by() {
        let keys = [
            Key::A,
            Key::Digit0,
            Key::Pad0,
            Key::F1,
            Key::Left,
            Key::Escape,
            Key::Backquote,
        ];
        assert_eq!(
            postcard::to_allocvec(&keys).unwrap(),
            [0, 26, 36, 46, 58, 64, 89]
        );
    }
}
