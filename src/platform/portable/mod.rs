//! The window on systems other than Linux, through minifb. Only the damage is upscaled, but the
//! whole window is sent.

mod keys;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use super::WindowOptions;
use super::window::{Attempt, News, ON_TOP_CORNER};
use crate::engine::{Canvas, KeyEvent, Screen, Size};

/// Only minifb's callback sees a tap that is shorter than a frame.
struct KeyListener(Sender<KeyEvent>);

impl minifb::InputCallback for KeyListener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = keys::translate(key) {
            let event = if down { KeyEvent::Down } else { KeyEvent::Up };
            let _closed = self.0.send(event(key));
        }
    }
}

pub(super) struct Native {
    // Declared first, so that it is dropped first: on Windows it keeps a pointer to `pixels`.
    window: minifb::Window,
    keys: Receiver<KeyEvent>,
    screen: Screen,
    pixels: Vec<u32>,
}

impl Native {
    pub const CAN_WAIT: bool = false;

    pub fn open(options: &WindowOptions) -> Attempt<Native> {
        // minifb does not tell the size of the screen.
        let Size { width, height } = options.window_size(i32::MAX);
        let style = minifb::WindowOptions {
            resize: true,
            topmost: options.on_top,
            ..Default::default()
        };
        let mut window =
            minifb::Window::new(&options.title, width as usize, height as usize, style)?;
        // minifb's own limiter drifts, and sleeps after it has read the keys.
        window.set_target_fps(0);
        if options.on_top {
            window.set_position(ON_TOP_CORNER.x as isize, ON_TOP_CORNER.y as isize);
        }
        let (listener, keys) = channel();
        window.set_input_callback(Box::new(KeyListener(listener)));
        Ok(Native {
            window,
            keys,
            screen: Screen::new(options.canvas),
            pixels: Vec::new(),
        })
    }

    /// minifb cannot resize a window. The old one goes first, or the new one is put beside it.
    pub fn resized(self, options: &WindowOptions) -> Attempt<Native> {
        drop(self);
        Native::open(options)
    }

    pub fn poll(&mut self, mut tell: impl FnMut(News)) -> Attempt {
        self.window.update();
        self.keys.try_iter().map(News::Key).for_each(&mut tell);
        // minifb's answer is wrong on macOS.
        tell(News::Focus(
            cfg!(target_os = "macos") || self.window.is_active(),
        ));
        if !self.window.is_open() {
            tell(News::Closed);
        }
        Ok(())
    }

    /// minifb cannot wait for an event, so this sleeps only a little, and then one may have come.
    pub fn wait(&mut self, longest: Duration) -> Attempt<bool> {
        std::thread::sleep(longest.min(Duration::from_millis(50)));
        Ok(true)
    }

    pub fn show(&mut self, canvas: &Canvas, upscaled: impl FnOnce()) -> Attempt {
        let (width, height) = self.window.get_size();
        let (width, height) = (width.max(1), height.max(1));
        let size = Size::new(width as i32, height as i32);
        self.pixels.resize(size.area(), 0);
        self.screen.refresh(canvas, size, &mut self.pixels);
        upscaled();
        Ok(self
            .window
            .update_with_buffer(&self.pixels, width, height)?)
    }
}
