//! Adds one tune and a few effects into a stream of samples.
//!
//! Nothing is ever cut off: a channel that is given something new fades out what it has first.

use std::sync::Arc;

use super::score::MAX_TRACKS;
use super::voice::Voice;
use super::{BLOCK, FULL, Score};

/// Effects that can sound at once. One more takes the place of the oldest.
const EFFECT_CHANNELS: usize = 4;
/// The milliseconds that it takes to fade out from full volume.
const EFFECT_FADE: i32 = 8;
const MUSIC_FADE: i32 = 250;
/// Samples up to this size pass unchanged.
const KNEE: i32 = 24_000;

/// What a game can ask of a [`Mixer`].
#[derive(Clone, Debug)]
pub enum SoundRequest {
    /// Plays a score once. If it is already sounding, it starts again.
    Effect(Arc<Score>),
    /// Changes or stops the tune. Asking for the one that is playing changes nothing.
    Music(Option<Arc<Score>>),
    /// Sets both volumes, which start at 100.
    Volumes {
        /// In percent.
        music: u8,
        /// In percent.
        effects: u8,
    },
}

/// Turns requests into mono samples at [`SAMPLE_RATE`](super::SAMPLE_RATE). It never allocates.
#[derive(Debug)]
pub struct Mixer {
    music: Channel,
    /// From the one started longest ago to the latest.
    effects: [Channel; EFFECT_CHANNELS],
    music_level: i32,
    effects_level: i32,
    /// What has not yet been handed out of the last millisecond.
    ready: std::array::IntoIter<i32, BLOCK>,
}

impl Default for Mixer {
    fn default() -> Mixer {
        Mixer {
            music: Channel::default(),
            effects: Default::default(),
            music_level: FULL,
            effects_level: FULL,
            ready: Default::default(),
        }
    }
}

impl Mixer {
    /// Acts on a request, from the next millisecond.
    pub fn obey(&mut self, request: SoundRequest) {
        match request {
            SoundRequest::Effect(_) if self.effects_level == 0 => {}
            SoundRequest::Effect(score) => {
                let same = self.effects.iter().position(|it| it.wants(&score));
                let free = self.effects.iter().position(Channel::is_free);
                let chosen = same.or(free).unwrap_or(0);
                self.effects[chosen].change_to(Some(score));
                self.effects[chosen..].rotate_left(1);
            }
            SoundRequest::Music(Some(score)) if self.music.wants(&score) => {}
            SoundRequest::Music(score) => self.music.change_to(score),
            SoundRequest::Volumes { music, effects } => {
                // Squared, equal steps of the setting sound more nearly equal.
                let level = |percent: u8| FULL * i32::from(percent.min(100)).pow(2) / 10_000;
                (self.music_level, self.effects_level) = (level(music), level(effects));
            }
        }
    }

    /// Writes the next samples. How they are split between calls makes no difference.
    pub fn fill(&mut self, mut samples: &mut [i16]) {
        while !samples.is_empty() {
            if self.ready.len() == 0 {
                self.ready = self.next_block().into_iter();
            }
            let (now, later) = samples.split_at_mut(self.ready.len().min(samples.len()));
            for (sample, sum) in now.iter_mut().zip(&mut self.ready) {
                *sample = limit(sum);
            }
            samples = later;
        }
    }

    /// Whether there is nothing to hear until the next request.
    pub fn is_silent(&self) -> bool {
        let muted = self.music_level == 0 && self.music.level == 0;
        (muted || self.music.is_free()) && self.effects.iter().all(Channel::is_free)
    }

    fn next_block(&mut self) -> [i32; BLOCK] {
        let mut mix = [0; BLOCK];
        let music = &mut self.music;
        music.play(self.music_level, MUSIC_FADE, true, &mut mix);
        for effect in &mut self.effects {
            effect.play(self.effects_level, EFFECT_FADE, false, &mut mix);
        }
        mix
    }
}

/// Bends a loud sum toward the end of the range, which it never reaches.
fn limit(sum: i32) -> i16 {
    let (excess, room) = (sum.abs() - KNEE, i32::from(i16::MAX) - KNEE - 1);
    if excess <= 0 {
        return sum as i16;
    }
    (sum.signum() * (KNEE + room - room * room / (room + excess))) as i16
}

/// Plays one score at a time.
#[derive(Debug, Default)]
struct Channel {
    playing: Option<Arc<Score>>,
    /// What follows once `playing` has faded out, which may be silence.
    change: Option<Option<Arc<Score>>>,
    voices: [Voice; MAX_TRACKS],
    /// Milliseconds into the score.
    time: u32,
    level: i32,
}

impl Channel {
    fn change_to(&mut self, score: Option<Arc<Score>>) {
        self.change = Some(score);
    }

    fn wants(&self, score: &Arc<Score>) -> bool {
        let wanted = self.change.as_ref().unwrap_or(&self.playing);
        wanted.as_ref().is_some_and(|it| Arc::ptr_eq(it, score))
    }

    fn is_free(&self) -> bool {
        self.playing.is_none() && !matches!(self.change, Some(Some(_)))
    }

    fn play(&mut self, level: i32, fade: i32, may_loop: bool, mix: &mut [i32; BLOCK]) {
        if (self.level == 0 || self.playing.is_none())
            && let Some(playing) = self.change.take()
        {
            *self = Channel::default();
            (self.playing, self.level) = (playing, level);
        }
        let Some(score) = &self.playing else {
            return;
        };
        let goal = if self.change.is_some() { 0 } else { level };
        self.level += (goal - self.level).clamp(-FULL / fade, FULL / fade);
        for (voice, track) in self.voices.iter_mut().zip(&score.tracks) {
            voice.play(track, score.step, self.level, mix);
        }
        self.time += 1;
        if self.time == score.milliseconds() {
            (self.voices, self.time) = Default::default();
            if !(may_loop && score.is_looping()) {
                (self.playing, self.level) = (None, 0);
            }
        }
    }
}
