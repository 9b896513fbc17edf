//! What a program gives the frame loop.

use super::{ARROWS_AND_WASD, Binding, Canvas, Input, TICKS_PER_SECOND};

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

    /// How many ticks it wants in a second. Fewer slow it down, and change nothing else.
    fn tick_rate(&self) -> u32 {
        TICKS_PER_SECOND
    }

    /// How many times larger than the canvas it wants its window. A change opens the window anew.
    fn scale(&self) -> Option<i32> {
        None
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
