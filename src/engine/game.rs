//! What a program gives the frame loop.

use super::{ARROWS_AND_WASD, Binding, Canvas, Input};

/// Anything that can be run in a window.
pub trait Game {
    /// Advances by one tick, a sixtieth of a second.
    fn update(&mut self, input: Input) -> Flow;

    /// Paints the whole canvas. It is called after the ticks of a frame, which may be several.
    fn draw(&self, canvas: &mut Canvas);

    /// Which keys stand for which actions.
    fn bindings(&self) -> &[Binding] {
        ARROWS_AND_WASD
    }
}

/// What the loop should do after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Go on.
    Continue,
    /// The tick did slow work behind a black screen. Go on, without making up for the time.
    Loaded,
    /// Close the window.
    Quit,
}
