//! The window, and the key events that come from it.

use std::error::Error;
use std::fmt;
use std::time::{Duration, Instant};

use super::native::Native;
use crate::engine::{Binding, Canvas, Input, KeyEvent, Keyboard, Point, Size};

/// Where on the screen a window that stays on top is.
pub(super) const ON_TOP_CORNER: Point = Point::new(32, 32);

/// Where there is no window manager, keys come to a window that never has the focus. Someone is
/// taken to be there for this long after each.
const ATTENTION: Duration = Duration::from_secs(2);
/// How long a window sleeps that nobody is looking at.
const NAP: Duration = Duration::from_millis(250);

/// What kind of window to open.
#[derive(Clone, Debug)]
pub struct WindowOptions {
    /// The words in its title bar.
    pub title: String,
    /// The size of the canvas that the game draws on.
    pub canvas: Size,
    /// How many times larger than the canvas the window starts. On Linux it is less, if the
    /// screen is too small for that.
    pub scale: i32,
    /// Whether it stays above other windows, in a corner of the screen.
    pub on_top: bool,
    /// 1 for 60 frames a second, 2 for 30. The game's speed is the same.
    pub ticks_per_frame: u32,
}

impl WindowOptions {
    /// An ordinary window at twice the canvas's size.
    pub fn new(title: &str, canvas: Size) -> Self {
        WindowOptions {
            title: title.to_owned(),
            canvas,
            scale: 2,
            on_top: false,
            ticks_per_frame: 1,
        }
    }

    pub(super) fn window_size(&self, largest_scale: i32) -> Size {
        self.canvas
            .times(self.scale.min(largest_scale))
            .max(Size::new(1, 1))
    }
}

/// Why a game could not be shown.
#[derive(Debug)]
pub enum WindowError {
    /// No window could be opened, most often because there is no display.
    Open(String),
    /// The window would not take a picture, or the display has gone.
    Present(String),
}

impl fmt::Display for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            WindowError::Open(cause) => write!(f, "cannot open a window ({cause})"),
            WindowError::Present(cause) => write!(f, "cannot draw in the window ({cause})"),
        }
    }
}

impl Error for WindowError {}

/// What the system's own window returns.
pub(super) type Attempt<T = ()> = Result<T, Box<dyn Error>>;

/// What the system's own window reports.
pub(super) enum News {
    Key(KeyEvent),
    Focus(bool),
    Closed,
}

pub(super) struct Window {
    native: Native,
    keyboard: Keyboard,
    is_open: bool,
    is_focused: bool,
    last_key: Option<Instant>,
}

impl Window {
    pub fn open(options: &WindowOptions) -> Result<Window, WindowError> {
        Ok(Window {
            native: Native::open(options).map_err(cannot_open)?,
            keyboard: Keyboard::default(),
            is_open: true,
            is_focused: false,
            last_key: None,
        })
    }

    /// The window at the scale that `options` now give.
    pub fn resized(self, options: &WindowOptions) -> Result<Window, WindowError> {
        Ok(Window {
            native: self.native.resized(options).map_err(cannot_open)?,
            ..self
        })
    }

    /// Takes in what has happened. Returns whether the window is still open.
    pub fn poll(&mut self) -> Result<bool, WindowError> {
        let polled = self.native.poll(|news| match news {
            News::Key(event) => self.keyboard.push(event),
            News::Focus(is_focused) => {
                if std::mem::replace(&mut self.is_focused, is_focused) && !is_focused {
                    self.keyboard.push(KeyEvent::FocusLost);
                    self.last_key = None;
                }
            }
            News::Closed => self.is_open = false,
        });
        // A window that was destroyed has refused whatever was drawn since.
        if self.is_open {
            polled.map_err(cannot_present)?;
        }
        Ok(self.is_open)
    }

    /// Whether the player is busy with something else.
    pub fn is_unattended(&self) -> bool {
        !self.is_focused && self.last_key.is_none_or(|then| then.elapsed() > ATTENTION)
    }

    /// Whether no key is down, and the next would end a doze.
    pub fn can_doze(&self) -> bool {
        Native::CAN_WAIT && !self.keyboard.is_in_use()
    }

    /// Sleeps for this long, or until something happens to the window. Returns whether it did.
    pub fn doze(&mut self, longest: Duration) -> Result<bool, WindowError> {
        self.native.wait(longest).map_err(cannot_present)
    }

    /// The same, for a good while.
    pub fn nap(&mut self) -> Result<(), WindowError> {
        self.doze(NAP).map(drop)
    }

    pub fn next_input(&mut self, bindings: &[Binding]) -> Input {
        let input = self.keyboard.next_input(bindings);
        if !self.is_focused && self.keyboard.is_in_use() {
            self.last_key = Some(Instant::now());
        }
        input
    }

    /// Calls `upscaled` between making the pixels and sending them.
    pub fn show(&mut self, canvas: &Canvas, upscaled: impl FnOnce()) -> Result<(), WindowError> {
        self.native.show(canvas, upscaled).map_err(cannot_present)
    }
}

fn cannot_open(error: Box<dyn Error>) -> WindowError {
    WindowError::Open(error.to_string())
}

fn cannot_present(error: Box<dyn Error>) -> WindowError {
    WindowError::Present(error.to_string())
}
