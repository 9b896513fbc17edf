//! Timing without a clock: code says when each piece of work ends, and the caller does the rest.

/// Is told of each piece of work as it ends. `()` is the probe that does nothing.
pub trait Probe {
    /// All that was done since the last lap was `zone`.
    fn lap(&mut self, zone: &'static str);
}

impl Probe for () {
    fn lap(&mut self, _: &'static str) {}
}
