//! Sound output on systems other than Linux, where `tinyaudio` calls back for each period.

use std::sync::mpsc::Receiver;

use crate::engine::{Mixer, SAMPLE_RATE, SoundRequest};

/// 20 ms of samples.
const PERIOD: usize = SAMPLE_RATE as usize / 50;

/// Starts the device, which plays until the program ends.
pub fn serve(requests: Receiver<SoundRequest>) {
    let (mut mixer, mut samples) = (Mixer::default(), [0; PERIOD]);
    let parameters = tinyaudio::OutputDeviceParameters {
        sample_rate: SAMPLE_RATE as usize,
        channels_count: 2,
        channel_sample_count: PERIOD,
    };
    let device = tinyaudio::run_output_device(parameters, move |output| {
        requests.try_iter().for_each(|request| mixer.obey(request));
        mixer.fill(&mut samples);
        for (both_ears, sample) in output.chunks_mut(2).zip(samples) {
            both_ears.fill(f32::from(sample) / 32_768.0);
        }
    });
    // Dropping it would stop the sound.
    std::mem::forget(device);
}
