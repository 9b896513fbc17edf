//! The synthesiser, judged by its samples.

use std::sync::Arc;

use proptest::prelude::*;

use super::SoundRequest::{Effect, Music, Volumes};
use super::*;

fn read(text: &str) -> Result<Arc<Score>, String> {
    let written = ron::from_str(text).map_err(|error| error.to_string())?;
    let score = Score::new(&written).map_err(|error| error.message)?;
    Ok(Arc::new(score))
}

/// One looping track with steps of 100 ms.
fn track(instrument: &str, notes: &str) -> Result<Arc<Score>, String> {
    read(&format!(
        "(step: 100, looping: true, tracks: [({instrument}, notes: [{notes:?}])])"
    ))
}

fn tone(notes: &str) -> Arc<Score> {
    track("wave: Triangle, volume: 50", notes).unwrap()
}

fn listen(mixer: &mut Mixer, milliseconds: usize) -> Vec<i16> {
    let mut samples = vec![0; milliseconds * BLOCK];
    mixer.fill(&mut samples);
    samples
}

fn obeying(requests: impl IntoIterator<Item = SoundRequest>) -> Mixer {
    let mut mixer = Mixer::default();
    requests.into_iter().for_each(|it| mixer.obey(it));
    mixer
}

fn peak(samples: &[i16]) -> i32 {
    samples.iter().map(|&it| i32::from(it).abs()).max().unwrap()
}

fn hertz(samples: &[i16]) -> f64 {
    let rising = |&at: &usize| samples[at - 1] < 0 && samples[at] >= 0;
    let rises: Vec<usize> = (1..samples.len()).filter(rising).collect();
    let span = rises[rises.len() - 1] - rises[0];
    (rises.len() - 1) as f64 * f64::from(SAMPLE_RATE) / span as f64
}

fn cents_off(samples: &[i16], expected: f64) -> f64 {
    (hertz(samples) / expected).log2().abs() * 1200.0
}

#[test]
fn every_note_is_in_tune() {
    let names = "c c# d eb e f f# g ab a bb B".split(' ').cycle();
    for (semitone, name) in (12..96).zip(names) {
        let expected = 440.0 * (f64::from(semitone - 57) / 12.0).exp2();
        for wave in ["Triangle", "Pulse(50)", "Pulse(12)"] {
            let notes = format!("{name}{} - - - -", semitone / 12);
            let score = track(&format!("wave: {wave}, volume: 50"), &notes).unwrap();
            let samples = listen(&mut obeying([Effect(score)]), 490);
            let off = cents_off(&samples[10 * BLOCK..], expected);
            assert!(off < 1.0, "{wave} {notes} is {off} cents off");
        }
    }
}

#[test]
fn a_slide_passes_evenly_through_the_pitches_between() {
    let samples = listen(&mut obeying([Effect(tone("a4>a6 - - - - - - -"))]), 800);
    for (at, expected) in [(200, 622.25), (400, 880.0), (600, 1244.5)] {
        assert!(cents_off(&samples[(at - 20) * BLOCK..(at + 20) * BLOCK], expected) < 10.0);
    }
}

#[test]
fn vibrato_wavers_round_the_note_after_a_steady_start() {
    let score = track("wave: Triangle, volume: 50, vibrato: 50", "a5 - - - - -").unwrap();
    let samples = listen(&mut obeying([Effect(score)]), 540);
    let (steady, wavering) = samples.split_at(180 * BLOCK);
    assert!(cents_off(&steady[BLOCK..], 880.0) < 2.0 && cents_off(wavering, 880.0) < 2.0);
    assert!(cents_off(&wavering[80 * BLOCK..100 * BLOCK], 880.0) > 35.0);
}

#[test]
fn holds_rests_and_repeats_take_their_time_and_an_effect_plays_once() {
    let mut mixer = obeying([Effect(tone("a4 - | . x2 a4"))]);
    let samples = listen(&mut mixer, 900);
    let heard = samples.chunks(100 * BLOCK).map(|step| peak(step) > 0);
    assert!(heard.map(u8::from).eq([1, 1, 0, 1, 1, 0, 1, 0, 0]));
    assert!(mixer.is_silent());
}

#[test]
fn an_envelope_rises_falls_holds_and_ends() {
    let envelope = "(attack: 100, decay: 100, sustain: 50, release: 100)";
    let instrument = format!("wave: Pulse(50), volume: 100, envelope: {envelope}");
    let score = track(&instrument, "a6 - - - -").unwrap();
    let samples = listen(&mut obeying([Effect(score)]), 500);
    for (at, percent) in [(50, 50), (100, 100), (150, 62), (300, 50), (450, 25)] {
        let found = peak(&samples[at * BLOCK..][..BLOCK]) * 100 / 8192;
        assert!(found.abs_diff(percent) <= 2, "{found}% at {at} ms");
    }
}

#[test]
fn every_wave_is_centred_on_zero() {
    for wave in ["Triangle", "Pulse(50)", "Pulse(12)", "Noise"] {
        let score = track(&format!("wave: {wave}, volume: 100"), "a5 - - - -").unwrap();
        let samples = listen(&mut obeying([Effect(score)]), 500);
        let mean = samples.iter().map(|&it| i32::from(it)).sum::<i32>() / samples.len() as i32;
        assert!(mean.abs() < peak(&samples) / 30, "{wave} is off by {mean}");
    }
}

#[test]
fn a_tune_loops_exactly_however_often_it_is_asked_for() {
    let tune = tone("c4 e4 g4");
    let mut mixer = obeying([Music(Some(tune.clone()))]);
    let (first, mut second) = (listen(&mut mixer, 300), vec![0; 300 * BLOCK]);
    for samples in second.chunks_mut(101) {
        mixer.obey(Music(Some(tune.clone())));
        mixer.fill(samples);
    }
    assert!(first == second && peak(&first) > 8000);
}

#[test]
fn a_new_tune_takes_over_and_none_ends_it() {
    let mut mixer = obeying([Music(Some(tone("a3 -")))]);
    listen(&mut mixer, 50);
    mixer.obey(Music(Some(tone("a5 - - - -"))));
    assert!(cents_off(&listen(&mut mixer, 400)[300 * BLOCK..], 880.0) < 2.0);
    mixer.obey(Music(None));
    listen(&mut mixer, 300);
    assert!(mixer.is_silent() && peak(&listen(&mut mixer, 300)) == 0);
}

#[test]
fn each_volume_rules_its_own_sounds() {
    let loudness = |music, effects, request| {
        let mut mixer = obeying([Volumes { music, effects }, request]);
        (mixer.is_silent(), peak(&listen(&mut mixer, 100)) / 100)
    };
    assert_eq!(loudness(255, 0, Music(Some(tone("a2")))), (false, 81));
    assert_eq!(loudness(0, 100, Music(Some(tone("a2")))), (true, 0));
    assert_eq!(loudness(0, 50, Effect(tone("a2"))), (false, 20));
    assert_eq!(loudness(100, 0, Effect(tone("a2"))), (true, 0));
}

#[test]
fn an_effect_does_not_pile_up_on_itself_and_a_fifth_ends_the_oldest() {
    let effect = tone("a2 - - -");
    let mut mixer = obeying((0..9).map(|_| Effect(effect.clone())));
    assert_eq!(peak(&listen(&mut mixer, 50)) / 100, 81);
    (0..3).for_each(|_| mixer.obey(Effect(tone(". . ."))));
    assert_eq!(peak(&listen(&mut mixer, 50)) / 100, 81);
    mixer.obey(Effect(tone(". . .")));
    assert_eq!(peak(&listen(&mut mixer, 50)[10 * BLOCK..]), 0);
}

#[test]
fn the_loudest_possible_mix_does_not_clip() {
    let tracks = r#"(wave: Triangle, volume: 100, notes: ["a2"]),"#.repeat(6);
    let loud = || read(&format!("(step: 100, tracks: [{tracks}])")).unwrap();
    let mut mixer = obeying((0..4).map(|_| Effect(loud())).chain([Music(Some(loud()))]));
    let samples = listen(&mut mixer, 100);
    assert!((32_000..32_767).contains(&peak(&samples)));
    // A sum that wrapped round would cross zero more often.
    assert!(cents_off(&samples[10 * BLOCK..90 * BLOCK], 110.0) < 2.0);
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let plain = "wave: Noise, volume: 50";
    for (instrument, notes, cause) in [
        (plain, "c9", "\"c9\" is not a note"),
        (plain, "c4>", "\"c4>\" is not a note"),
        (plain, "é4", "is not a note"),
        (plain, "- c4", "no note to hold"),
        (plain, "|", "at least one note"),
        (plain, "c4 x0", "not a repeat"),
        (plain, "c4 x64 x64 x64", "at most 2048 steps"),
        ("wave: Pulse(0), volume: 50", "c4", "from 5 to 50"),
        ("wave: Noise, volume: 101", "c4", "`volume` is 101"),
    ] {
        let told = track(instrument, notes).unwrap_err();
        assert!(told.contains(cause), "{told}");
    }
    let uneven = track(&format!("{plain}, notes: [\"c4 -\"]), ({plain}"), "c4");
    assert!(uneven.unwrap_err().contains("[2, 1] steps"));
    assert!(read("(step: 0, tracks: [])").unwrap_err().contains("step"));
}

proptest! {
    #![proptest_config(crate::engine::seeded(128))]

    /// The tones are so low and soft that all five channels, ramping at once, move less in a
    /// sample than one of them would jump if it were cut off.
    #[test]
    fn nothing_clicks(
        script in prop::collection::vec((0..9usize, 0..=100u8, 0..3000usize), 1..60),
    ) {
        let scores = ["c1", "d1 . e1", "f1 - -", "g1>c1 -", "a1 c1", "c1 - - - -"].map(tone);
        let (mut mixer, mut samples) = (Mixer::default(), vec![0]);
        for (choice, number, wait) in script {
            mixer.obey(match choice {
                6 => Music(scores.get(usize::from(number) % 7).cloned()),
                7 => Volumes {
                    music: number,
                    effects: 100 - number,
                },
                8 => Volumes {
                    music: 100,
                    effects: 100,
                },
                _ => Effect(scores[choice].clone()),
            });
            let start = samples.len();
            samples.resize(start + wait, 0);
            mixer.fill(&mut samples[start..]);
        }
        let jump = samples
            .windows(2)
            .map(|pair| pair[0].abs_diff(pair[1]))
            .max();
        prop_assert!(jump < Some(400), "a jump of {jump:?}");
    }

    #[test]
    fn any_score_that_loads_plays_without_overflow(
        wave in "Triangle|Noise|Pulse\\((5|50)\\)",
        envelope in "\\(attack: (0|9|65535), decay: (0|1|65535), release: (0|65535)\\)",
        vibrato: u8,
        notes in "([cb][#b]?[08](>[cb][#b]?[08])? (- ){0,2}){1,3}",
    ) {
        let instrument =
            format!("wave: {wave}, volume: 100, envelope: {envelope}, vibrato: {vibrato}");
        let mut mixer = obeying([Effect(track(&instrument, &notes).unwrap())]);
        prop_assert!(peak(&listen(&mut mixer, 900)) <= FULL / 2 && mixer.is_silent());
    }
}
