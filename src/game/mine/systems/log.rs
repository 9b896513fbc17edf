//! The turn's events become lines of the log, and cues for sounds and sparks.

use super::Turn;
use crate::game::scene::Scene;

pub fn write(scene: &mut Scene, turn: &mut Turn) {
    for (event, at) in turn.events.take() {
        turn.notebook.log.write(event, turn.notebook.turn);
        if let Some(cue) = event.cue() {
            scene.cues.give(cue, at);
        }
    }
}
