//! The orchard's own sounds, through the real loader and mixer.

use std::sync::Arc;

use seckel::assets::{Entries, Folder, Loader, load_sounds};
use seckel::engine::{Mixer, SAMPLE_RATE, Score, SoundRequest};
use seckel::platform::{CountingAllocator, Speaker};
use serde::Deserialize;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const MILLISECOND: usize = SAMPLE_RATE as usize / 1000;

/// Each tune, with the notes of its key.
const TUNES: [(&str, &str); 5] = [
    ("title", "c d e f g a b"),
    ("village", "f g a bb c d e"),
    ("dungeon", "e f# g a b c d d#"),
    ("mine", "d e f g a bb c"),
    ("ending", "d e f# g a b c#"),
];

fn orchard() -> Folder {
    Folder::read(concat!(env!("CARGO_MANIFEST_DIR"), "/worlds/orchard").as_ref()).unwrap()
}

/// The sounds that loop, or those that do not.
fn sounds(looping: bool) -> Vec<(String, Arc<Score>)> {
    let mut loader = Loader::default();
    let sounds = load_sounds(&orchard(), &mut loader);
    loader.checkpoint().unwrap();
    let wanted = sounds.iter().filter(|(_, it)| it.is_looping() == looping);
    wanted
        .map(|(id, score)| (loader.names.name(id).to_owned(), score.clone()))
        .collect()
}

fn render(score: &Arc<Score>) -> Vec<i16> {
    let mut mixer = Mixer::default();
    let mut samples = vec![0; score.milliseconds() as usize * MILLISECOND];
    mixer.obey(SoundRequest::Effect(score.clone()));
    mixer.fill(&mut samples);
    samples
}

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|it| it.unsigned_abs()).max().unwrap()
}

/// The mean power, in decibels from full scale.
fn loudness(samples: &[i16]) -> f64 {
    let squares = samples.iter().map(|&it| (f64::from(it) / 32_768.0).powi(2));
    10.0 * (squares.sum::<f64>() / samples.len() as f64).log10()
}

#[test]
fn tunes_are_long_enough_about_equally_loud_and_leave_room_for_effects() {
    let tunes = sounds(true);
    assert!(tunes.iter().map(|it| &it.0).eq(TUNES.map(|it| it.0)));
    for (name, score) in tunes {
        let samples = render(&score);
        let (loudness, peak) = (loudness(&samples), peak(&samples));
        assert!((30_000..=60_000).contains(&score.milliseconds()), "{name}");
        assert!((-25.0..-20.0).contains(&loudness), "{name}: {loudness} dB");
        assert!(peak < 16_000, "{name} peaks at {peak}");
    }
}

#[test]
fn tunes_keep_to_their_keys() {
    #[derive(Deserialize)]
    struct Tune {
        tracks: Vec<Track>,
    }
    #[derive(Deserialize)]
    struct Track {
        notes: Vec<String>,
    }
    let world = orchard();
    let tunes = Loader::default().read::<Entries<String, Tune>>(world.get("sounds/tunes").unwrap());
    for ((name, tune), (_, key)) in tunes.unwrap().0.into_iter().zip(TUNES) {
        let lines = tune.tracks.iter().flat_map(|track| &track.notes);
        let words = lines.flat_map(|line| line.split([' ', '>']));
        for note in words.filter(|word| !word.starts_with(['-', '.', '|', 'x'])) {
            let in_key = key.split(' ').any(|it| it == &note[..note.len() - 1]);
            assert!(in_key, "{name} has {note}");
        }
    }
}

#[test]
fn effects_are_short_audible_and_distinct_and_start_and_end_in_silence() {
    let mut heard = Vec::new();
    for (name, score) in sounds(false) {
        let samples = render(&score);
        let (peak, ends) = (peak(&samples), [samples[0], samples[samples.len() - 1]]);
        assert!(score.milliseconds() <= 2500, "{name}");
        assert!((3000..22_000).contains(&peak), "{name} peaks at {peak}");
        assert!(ends.iter().all(|end| end.abs() < 150), "{name}: {ends:?}");
        assert!(!heard.contains(&samples), "{name} is a copy");
        heard.push(samples);
    }
    assert!(heard.len() >= 32);
}

#[test]
fn mixing_allocates_nothing() {
    let (tunes, effects) = (sounds(true), sounds(false));
    let (mut mixer, mut samples) = (Mixer::default(), [0; 1000]);
    let before = CountingAllocator::count();
    for (turn, (_, effect)) in (0..=255).zip(effects.iter().cycle()) {
        let tune = tunes.get(usize::from(turn) / 50).map(|it| it.1.clone());
        mixer.obey(SoundRequest::Music(tune));
        mixer.obey(SoundRequest::Effect(effect.clone()));
        mixer.obey(SoundRequest::Volumes {
            music: turn,
            effects: 100,
        });
        mixer.fill(&mut samples);
    }
    assert_eq!(CountingAllocator::count(), before);
    assert!(peak(&samples) > 0);
}

#[test]
fn a_flood_of_requests_allocates_nothing() {
    let speaker = Speaker::open();
    let before = CountingAllocator::count();
    // Asking for silence leaves the machine's own device alone.
    (0..100_000).for_each(|_| speaker.send(SoundRequest::Music(None)));
    assert_eq!(CountingAllocator::count(), before);
}
