//! Keeps a speaker in step with a game.

use std::sync::Arc;

use crate::engine::{Score, SoundRequest};
use crate::game::Game;
use crate::game::menu::Page;

/// What the speaker was last told.
#[derive(Default)]
pub struct Sound {
    tune: Option<Arc<Score>>,
    volumes: Option<(u8, u8)>,
}

impl Sound {
    /// Sends the last tick's effects, and whatever else has changed. It does not allocate.
    ///
    /// A game that should not be heard has its music turned down and not stopped, so that the tune
    /// goes on from about where it was.
    pub fn follow(&mut self, game: &Game, is_audible: bool, mut send: impl FnMut(SoundRequest)) {
        let settings = game.settings();
        // Feeding the sound device costs more than all the rest of a paused game.
        let wants_music = is_audible && game.state.menus.top() != Some(Page::Pause);
        let (music, effects) = (
            if wants_music { settings.music } else { 0 },
            settings.effects,
        );
        if self.volumes.replace((music, effects)) != Some((music, effects)) {
            send(SoundRequest::Volumes { music, effects });
        }
        if !is_audible {
            return;
        }
        if game.tune().map(Arc::as_ptr) != self.tune.as_ref().map(Arc::as_ptr) {
            self.tune = game.tune().cloned();
            send(SoundRequest::Music(self.tune.clone()));
        }
        for effect in game.sounds() {
            send(SoundRequest::Effect(effect.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Input;
    use crate::game::content::orchard;
    use crate::game::{Settings, action};

    #[test]
    fn only_what_has_changed_is_sent() {
        let (mut game, mut sound) = (
            Game::new(orchard(), Settings::default(), 1),
            Sound::default(),
        );
        let mut sent = |game: &Game, is_audible| {
            let mut words = Vec::new();
            sound.follow(game, is_audible, |request| {
                words.push(match request {
                    SoundRequest::Effect(_) => "effect".to_owned(),
                    SoundRequest::Music(_) => "tune".to_owned(),
                    SoundRequest::Volumes { music, effects } => format!("{music}/{effects}"),
                });
            });
            words.join(" ")
        };
        game.settings.music = 50;
        game.settings.effects = 70;
        assert_eq!(sent(&game, true), "50/70 tune");
        assert_eq!(sent(&game, true), "");
        assert_eq!(sent(&game, false), "0/70");
        assert_eq!(sent(&game, false), "");
        game.go_to("dungeon:1").unwrap();
        assert_eq!(sent(&game, true), "50/70 tune");
        game.update(Input::default(), &mut ());
        game.update(Input::default().then(action::JUMP.into()), &mut ());
        assert_eq!(sent(&game, true), "effect");
        game.update(Input::default().then(action::PAUSE.into()), &mut ());
        assert_eq!(sent(&game, true), "0/70");
    }
}
