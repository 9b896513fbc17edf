//! Animations. They hold no state: the frame to show is a function of the ticks since the start.

use std::sync::Arc;

use super::Sprite;
use crate::engine::Size;

/// Sprites shown in turn. A still picture is an animation of one frame.
#[derive(Clone, Debug)]
pub struct Animation {
    /// Each frame, and the tick at which it ends. There is at least one.
    frames: Vec<(Arc<Sprite>, u32)>,
    once: bool,
    extent: Size,
}

impl Animation {
    /// Frames, each with the ticks that it lasts. They loop unless `once`. `None` without frames.
    pub fn new(
        frames: impl IntoIterator<Item = (Arc<Sprite>, u16)>,
        once: bool,
    ) -> Option<Animation> {
        let mut end = 0_u32;
        let timed = frames.into_iter().map(|(sprite, ticks)| {
            end = end.saturating_add(ticks.max(1).into());
            (sprite, end)
        });
        let frames: Vec<_> = timed.collect();
        let extent = frames
            .iter()
            .map(|(sprite, _)| sprite.size())
            .reduce(Size::max)?;
        Some(Animation {
            frames,
            once,
            extent,
        })
    }

    /// A picture that does not move.
    pub fn still(sprite: Arc<Sprite>) -> Animation {
        Animation {
            extent: sprite.size(),
            frames: vec![(sprite, 1)],
            once: true,
        }
    }

    /// A size that holds every frame.
    pub fn extent(&self) -> Size {
        self.extent
    }

    /// The ticks that one pass takes.
    pub fn duration(&self) -> u32 {
        self.frames.last().map_or(1, |&(_, end)| end)
    }

    /// The frame to show `ticks` after the start.
    #[inline]
    pub fn frame(&self, ticks: u32) -> &Sprite {
        let time = if self.once {
            ticks
        } else {
            ticks % self.duration()
        };
        let index = self.frames.partition_point(|&(_, end)| end <= time);
        &self.frames[index.min(self.frames.len() - 1)].0
    }
}
