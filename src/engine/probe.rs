//! Timing without a clock: code says when each piece of work ends, and the caller does the rest.

/// Is told of each piece of work as it ends. `()` is the probe that does nothing.
pub trait Probe {
    /// All that was done since the last lap was `zone`.
    fn lap(&mut self, zone: &'static str);
}

impl Probe for () {
    fn lap(&mut self, _: &'static str) {}
}

/// A probe that may be switched off.
impl<P: Probe> Probe for Option<&mut P> {
    fn lap(&mut self, zone: &'static str) {
        if let Some(probe) = self {
            probe.lap(zone);
        }
    }
}

/// The parts of a frame, in the order that they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Asking the window what has happened.
    Poll,
    /// The frame's ticks.
    Update,
    /// Painting the canvas.
    Draw,
    /// Finding what changed, and enlarging it into the window's pixels.
    Upscale,
    /// Sending those to the window.
    Present,
}

impl Phase {
    /// All of them, in order.
    pub const ALL: [Phase; 5] = [
        Phase::Poll,
        Phase::Update,
        Phase::Draw,
        Phase::Upscale,
        Phase::Present,
    ];

    /// What a report calls it.
    pub fn name(self) -> &'static str {
        ["poll", "update", "draw", "upscale", "present"][self as usize]
    }
}
