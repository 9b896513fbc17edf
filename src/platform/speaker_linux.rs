//! The sound thread on Linux. It holds the device only while there is something to hear, and
//! otherwise sleeps until the next request.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use super::alsa::{Device, PERIOD_SAMPLES};
use crate::engine::{Mixer, SAMPLE_RATE, SoundRequest};

const PERIOD: Duration = Duration::from_millis(PERIOD_SAMPLES as u64 * 1000 / SAMPLE_RATE as u64);
/// The silence after which the device is closed.
const LINGER: Duration = Duration::from_secs(1);
/// The least time between attempts on a device that has failed.
const RETRY: Duration = Duration::from_secs(3);

/// Plays requests until their sender is dropped.
pub fn serve(requests: Receiver<SoundRequest>) {
    serve_on(&requests, RETRY, || {
        Device::open().map(|mut device| move |samples: &[i16]| device.write(samples))
    });
}

fn serve_on<W: FnMut(&[i16]) -> bool>(
    requests: &Receiver<SoundRequest>,
    retry: Duration,
    mut open: impl FnMut() -> Option<W>,
) {
    let (mut mixer, mut next_attempt) = (Mixer::default(), Instant::now());
    for request in requests {
        let may_open = Instant::now() >= next_attempt;
        // The tune and the volumes will matter when a device is back. An effect would be stale.
        if may_open || !matches!(request, SoundRequest::Effect(_)) {
            mixer.obey(request);
        }
        if may_open
            && !mixer.is_silent()
            && !open().is_some_and(|write| stream(&mut mixer, requests, write))
        {
            next_attempt = Instant::now() + retry;
        }
    }
}

/// Feeds a device until it is not needed. Returns false if it fails first.
fn stream(
    mixer: &mut Mixer,
    requests: &Receiver<SoundRequest>,
    mut write: impl FnMut(&[i16]) -> bool,
) -> bool {
    let (start, mut samples) = (Instant::now(), [0; PERIOD_SAMPLES]);
    let (mut played, mut last_heard) = (Duration::ZERO, Duration::ZERO);
    while played - last_heard < LINGER || !mixer.is_silent() {
        loop {
            match requests.try_recv() {
                Ok(request) => mixer.obey(request),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return true,
            }
        }
        played += PERIOD;
        if !mixer.is_silent() {
            last_heard = played;
        }
        mixer.fill(&mut samples);
        // ALSA's `null` device takes samples as fast as they come, which would use a whole core.
        let racing = played > 2 * start.elapsed() + 2 * LINGER;
        if racing || !write(&samples) {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::Arc;
    use std::sync::mpsc::channel;

    use super::*;
    use crate::engine::Score;

    fn beep() -> Arc<Score> {
        let text =
            r#"(step: 100, looping: true, tracks: [(wave: Triangle, volume: 50, notes: ["a4"])])"#;
        Arc::new(Score::new(&ron::from_str(text).unwrap()).unwrap())
    }

    /// Whether streaming ended well, and after how many writes, on a device that takes `lasting`.
    fn streamed(request: SoundRequest, lasting: u32) -> (bool, u32) {
        let ((_sender, requests), mut mixer, mut writes) = (channel(), Mixer::default(), 0);
        mixer.obey(request);
        let well = stream(&mut mixer, &requests, |_| {
            writes += 1;
            writes <= lasting
        });
        (well, writes)
    }

    #[test]
    fn the_device_is_let_go_after_a_silence() {
        let (well, writes) = streamed(SoundRequest::Effect(beep()), u32::MAX);
        assert!(well);
        assert!((PERIOD * writes).abs_diff(Duration::from_millis(100) + LINGER) < 2 * PERIOD);
    }

    #[test]
    fn a_device_that_disappears_or_never_waits_is_given_up() {
        assert_eq!(streamed(SoundRequest::Music(Some(beep())), 5), (false, 6));
        assert!(!streamed(SoundRequest::Music(Some(beep())), u32::MAX).0);
    }

    #[test]
    fn a_missing_device_is_tried_again_but_not_for_every_request() {
        for (retry, expected) in [(Duration::from_secs(3600), 1), (Duration::ZERO, 50)] {
            let ((sender, requests), attempts) = (channel(), Cell::new(0));
            (0..50).for_each(|_| sender.send(SoundRequest::Effect(beep())).unwrap());
            drop(sender);
            serve_on(&requests, retry, || {
                attempts.set(attempts.get() + 1);
                None::<fn(&[i16]) -> bool>
            });
            assert_eq!(attempts.get(), expected);
        }
    }
}
