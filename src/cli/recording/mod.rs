//! Recordings: a save, then the input of every tick, with the state's hash once a second.
//!
//! `update` is a pure function, so that is all it takes to play a game again. Whatever changes the
//! game by another way than input is followed by a fresh save. `docs/replays.md` has the format.

mod format;
mod playback;
mod recorder;
mod rewinder;
mod scribe;
mod versions;

pub use format::Recording;
pub use playback::Playback;
pub(super) use recorder::Recorder;
pub use rewinder::Rewinder;
pub(super) use versions::OldFile;
