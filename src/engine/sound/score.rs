//! A score as it is written in a file, and as it is checked and ready to play.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::notation::{Note, read_notes};

pub(super) const MAX_TRACKS: usize = 6;

/// An effect or a tune as it stands in a file. `docs/sound.md` describes the fields.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenScore {
    step: u16,
    #[serde(default)]
    looping: bool,
    tracks: Vec<WrittenTrack>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenTrack {
    wave: Wave,
    volume: u8,
    #[serde(default)]
    envelope: Envelope,
    #[serde(default)]
    vibrato: u8,
    notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) enum Wave {
    /// High for this percentage of each cycle.
    Pulse(u8),
    Triangle,
    Noise,
}

/// How each note swells and dies. Times are in milliseconds, all within the note's own length.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Envelope {
    pub attack: u16,
    /// The time to fall to `sustain`. With none, the note does not fall.
    pub decay: u16,
    /// In percent.
    pub sustain: u8,
    pub release: u16,
}

/// One instrument and what it plays.
#[derive(Debug)]
pub(super) struct Track {
    pub wave: Wave,
    /// In percent.
    pub volume: u8,
    pub envelope: Envelope,
    /// How far the pitch wavers each way, in cents.
    pub vibrato: u8,
    pub notes: Vec<Note>,
}

/// An effect or a tune: a few tracks of notes that start together.
#[derive(Debug)]
pub struct Score {
    /// In milliseconds.
    pub(super) step: u32,
    pub(super) tracks: Vec<Track>,
    steps: u32,
    looping: bool,
}

/// Why a [`WrittenScore`] cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreError<'w> {
    /// The line of notes that is wrong, if it is one.
    pub line: Option<&'w str>,
    /// What is wrong.
    pub message: String,
}

impl Score {
    /// Checks what was written, and reads its notes.
    pub fn new(written: &WrittenScore) -> Result<Score, ScoreError<'_>> {
        within("`step`", written.step, 5..=2000)?;
        within("the number of tracks", written.tracks.len(), 1..=MAX_TRACKS)?;
        let tracks = written.tracks.iter().map(Track::new);
        let tracks = tracks.collect::<Result<Vec<_>, _>>()?;
        let lengths: Vec<u32> = tracks.iter().map(Track::steps).collect();
        let steps = lengths.iter().copied().max().unwrap_or(0);
        let message = if lengths.contains(&0) {
            "a track needs at least one note".to_owned()
        } else if written.looping && lengths.iter().any(|&length| length != steps) {
            format!("tracks that loop must be equally long, but these have {lengths:?} steps")
        } else {
            return Ok(Score {
                step: written.step.into(),
                tracks,
                steps,
                looping: written.looping,
            });
        };
        let line = None;
        Err(ScoreError { line, message })
    }

    /// How long it takes to play once.
    pub fn milliseconds(&self) -> u32 {
        self.steps * self.step
    }

    /// Whether, as music, it starts again when it ends.
    pub fn is_looping(&self) -> bool {
        self.looping
    }
}

impl Track {
    fn new(written: &WrittenTrack) -> Result<Track, ScoreError<'_>> {
        within("`volume`", written.volume, 0..=100)?;
        within("`sustain`", written.envelope.sustain, 0..=100)?;
        if let Wave::Pulse(width) = written.wave {
            within("the width of a pulse", width, 5..=50)?;
        }
        let notes = read_notes(&written.notes).map_err(|(line, message)| ScoreError {
            line: Some(line),
            message,
        })?;
        Ok(Track {
            wave: written.wave,
            volume: written.volume,
            envelope: written.envelope,
            vibrato: written.vibrato,
            notes,
        })
    }

    fn steps(&self) -> u32 {
        self.notes.iter().map(|note| note.steps).sum()
    }
}

fn within(
    what: &str,
    value: impl Into<usize>,
    range: RangeInclusive<usize>,
) -> Result<(), ScoreError<'static>> {
    let (value, least, most) = (value.into(), range.start(), range.end());
    if range.contains(&value) {
        return Ok(());
    }
    Err(ScoreError {
        line: None,
        message: format!("{what} is {value}, but must be from {least} to {most}"),
    })
}
