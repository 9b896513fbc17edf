//! What `update` asks of the outside world. The caller serves it after each tick.

use arrayvec::ArrayVec;

use super::content::Sound;

/// More sounds than this in one tick could not be told apart, and are dropped.
const MAX_SOUNDS: usize = 8;

/// Something that the game cannot do by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Store a [`Snapshot`](super::Snapshot).
    Save,
    /// Store the settings, and act on them.
    KeepSettings,
    /// Put the old save by, and call [`Game::begin`](super::Game::begin).
    NewGame,
    /// Read the save, and call [`Game::resume`](super::Game::resume).
    Continue,
    /// End the program.
    Quit,
}

#[derive(Debug, Default)]
pub struct Outbox {
    /// Each kind waits at most once, so there is always room.
    pub requests: ArrayVec<Request, 5>,
    pub sounds: ArrayVec<Sound, MAX_SOUNDS>,
}

impl Outbox {
    pub fn ask(&mut self, request: Request) {
        if !self.requests.contains(&request) {
            self.requests.push(request);
        }
    }

    pub fn play(&mut self, sound: Sound) {
        if !self.sounds.contains(&sound) {
            let _dropped = self.sounds.try_push(sound);
        }
    }
}
