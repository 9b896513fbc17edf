//! What a program gives the frame loop.

use super::{ARROWS_AND_WASD, Binding, Canvas, Input, Phase, TICKS_PER_SECOND};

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

    /// How many times larger than the canvas it wants its window.
    fn scale(&self) -> Option<i32> {
        None
    }

    /// Is told after each frame whether the player has left the window, and says how much to rest.
    fn rest(&mut self, _unattended: bool) -> Rest {
        Rest::Awake
    }

    /// Is told when the loop wakes for a frame. A profiler reads its clock here.
    fn frame_began(&mut self) {}

    /// Is told as each part of a frame ends.
    fn phase_ended(&mut self, _phase: Phase) {}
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

/// How much the loop may rest while no key is down. A key wakes it at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    /// Every frame is drawn.
    Awake,
    /// Little moves, as in a menu: time goes on, but only a dozen frames a second are drawn.
    Dozing,
    /// Nobody is looking: the loop wakes only a few times a second, for one tick.
    Asleep,
}
