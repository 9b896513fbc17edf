//! Sound output. The mixer and the device live on a thread of their own, behind a bounded queue, so
//! the game neither waits for them nor learns that they have failed.

#[cfg(target_os = "linux")]
#[path = "speaker_alsa.rs"]
mod alsa;
#[cfg_attr(target_os = "linux", path = "speaker_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "speaker_plain.rs")]
mod output;

use std::sync::mpsc::{SyncSender, sync_channel};

use crate::engine::SoundRequest;

/// Requests that can wait for the sound thread. Any more are dropped.
const QUEUE: usize = 256;

/// The way to the system's default sound device. With no device, it is silent.
#[derive(Debug)]
pub struct Speaker(SyncSender<SoundRequest>);

impl Speaker {
    /// Starts the sound thread and returns at once.
    pub fn open() -> Speaker {
        let (sender, requests) = sync_channel(QUEUE);
        let thread = std::thread::Builder::new().name("sound".to_owned());
        // With no thread, as with no device, there is no sound and nothing else changes.
        let _ = thread.spawn(move || output::serve(requests));
        Speaker(sender)
    }

    /// Passes a request to the mixer. It never waits or allocates.
    pub fn send(&self, request: SoundRequest) {
        let _ = self.0.try_send(request);
    }
}
