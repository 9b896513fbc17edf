//! Presenting through minifb itself, which sends the whole window. Only the damage is upscaled.

use std::error::Error;

use super::WindowOptions;
use crate::engine::{Canvas, Screen, Size};

pub(super) struct Presenter {
    // Declared first, so that it is dropped first: on Windows it keeps a pointer to `pixels`.
    window: minifb::Window,
    screen: Screen,
    pixels: Vec<u32>,
}

impl Presenter {
    pub fn new(window: minifb::Window, options: &WindowOptions) -> Result<Self, Box<dyn Error>> {
        Ok(Presenter {
            window,
            screen: Screen::new(options.canvas),
            pixels: Vec::new(),
        })
    }

    pub fn window(&mut self) -> &mut minifb::Window {
        &mut self.window
    }

    pub fn wakes_this_thread(&self) -> bool {
        false
    }

    pub fn take_news(&self) -> bool {
        true
    }

    pub fn show(
        &mut self,
        canvas: &Canvas,
        size: Size,
        upscaled: impl FnOnce(),
    ) -> Result<(), Box<dyn Error>> {
        self.pixels.resize(size.area(), 0);
        self.screen.refresh(canvas, size, &mut self.pixels);
        upscaled();
        Ok(self.window.update_with_buffer(
            &self.pixels,
            size.width as usize,
            size.height as usize,
        )?)
    }
}
