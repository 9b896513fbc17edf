//! Reads lines of notes, such as `c4 - e4 . | g4>c5 - - . x2`.
//!
//! Each word is a step of time: a note, a slide between two, `-` to hold or `.` to rest. A `|` is
//! only for the eye, and `x2` plays the line so far twice.

/// The longest track.
const MAX_STEPS: usize = 2048;

/// Hundredths of a semitone above `c0`.
pub(super) type Cents = i32;

/// A note or a rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Note {
    /// Where it starts and where it ends. A rest has none.
    pub pitch: Option<(Cents, Cents)>,
    pub steps: u32,
}

#[derive(Clone, Copy)]
enum Step {
    Start(Option<(Cents, Cents)>),
    Hold,
}

/// An error comes with the line that it is in.
pub(super) fn read_notes(lines: &[String]) -> Result<Vec<Note>, (&str, String)> {
    let mut steps = Vec::new();
    for line in lines {
        read_line(line, &mut steps).map_err(|message| (line.as_str(), message))?;
    }
    let mut notes = Vec::new();
    for step in steps {
        if let Step::Start(pitch) = step {
            notes.push(Note { pitch, steps: 0 });
        }
        if let Some(note) = notes.last_mut() {
            note.steps += 1;
        }
    }
    Ok(notes)
}

fn read_line(line: &str, steps: &mut Vec<Step>) -> Result<(), String> {
    let start = steps.len();
    for word in line.split('|').flat_map(str::split_whitespace) {
        if let Some(times) = word.strip_prefix('x') {
            let times = times.parse().ok().filter(|times| (1..=64).contains(times));
            let times = times.ok_or(format!("\"{word}\" is not a repeat from x1 to x64"))?;
            let so_far = start..steps.len();
            (1..times).for_each(|_| steps.extend_from_within(so_far.clone()));
        } else {
            steps.push(match word {
                "-" if steps.is_empty() => return Err("this \"-\" has no note to hold".into()),
                "-" => Step::Hold,
                "." => Step::Start(None),
                _ => Step::Start(Some(read_slide(word).ok_or_else(|| {
                    format!("\"{word}\" is not a note like c4, f#2, bb5 or c4>g4 (c0 to b8)")
                })?)),
            });
        }
        if steps.len() > MAX_STEPS {
            return Err(format!("a track has at most {MAX_STEPS} steps"));
        }
    }
    Ok(())
}

/// A plain note is a slide to itself.
fn read_slide(word: &str) -> Option<(Cents, Cents)> {
    let (from, to) = word.split_once('>').unwrap_or((word, word));
    read_pitch(from).zip(read_pitch(to))
}

fn read_pitch(name: &str) -> Option<Cents> {
    let (letter, shift, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let place = "c d ef g a b".find(char::from(letter.to_ascii_lowercase()))?;
    let semitones = char::from(octave).to_digit(9)? as i32 * 12 + place as i32 + shift;
    Some(semitones * 100)
}
