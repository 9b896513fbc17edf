//! The window, and the key events that come from it.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::keys;
use super::present::Presenter;
use crate::engine::{Binding, Canvas, Input, KeyEvent, Keyboard, Size};

/// How far a window that stays on top is from the screen's corner, in pixels.
const CORNER_GAP: isize = 32;

/// Where there is no window manager, keys come to a window that never has the focus. Someone is
/// taken to be there for this long after each.
const ATTENTION: Duration = Duration::from_secs(2);
/// The longest rest of a window that is woken when something happens, and of one that must look.
const LONG_NAP: Duration = Duration::from_millis(500);
const SHORT_NAP: Duration = Duration::from_millis(50);
const LONGEST_UNPOLLED: Duration = Duration::from_millis(150);

/// What kind of window to open.
#[derive(Clone, Debug)]
pub struct WindowOptions {
    /// The words in its title bar.
    pub title: String,
    /// The size of the canvas that the game draws on.
    pub canvas: Size,
    /// How many times larger than the canvas the window starts.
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
}

/// Why a game could not be shown.
#[derive(Debug)]
pub enum WindowError {
    /// No window could be opened, most often because there is no display.
    Open(String),
    /// The window would not take a picture.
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

impl std::error::Error for WindowError {}

/// Only minifb's callback sees a tap that is shorter than a frame.
struct KeyListener(Rc<RefCell<Keyboard>>);

impl minifb::InputCallback for KeyListener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = keys::translate(key) {
            self.0.borrow_mut().push(if down {
                KeyEvent::Down(key)
            } else {
                KeyEvent::Up(key)
            });
        }
    }
}

pub(super) struct Window {
    presenter: Presenter,
    keyboard: Rc<RefCell<Keyboard>>,
    focused: bool,
    last_key: Option<Instant>,
    last_poll: Instant,
}

impl Window {
    pub fn open(options: &WindowOptions) -> Result<Window, WindowError> {
        let Size { width, height } = options.canvas.times(options.scale);
        let style = minifb::WindowOptions {
            resize: true,
            topmost: options.on_top,
            ..Default::default()
        };
        let mut native =
            minifb::Window::new(&options.title, width as usize, height as usize, style)
                .map_err(|error| WindowError::Open(format!("{error:?}")))?;
        // minifb's own limiter drifts, and sleeps after it has read the keys.
        native.set_target_fps(0);
        if options.on_top {
            native.set_position(CORNER_GAP, CORNER_GAP);
        }
        let keyboard = Rc::<RefCell<Keyboard>>::default();
        native.set_input_callback(Box::new(KeyListener(keyboard.clone())));
        let presenter = Presenter::new(native, options)
            .map_err(|error| WindowError::Open(error.to_string()))?;
        Ok(Window {
            presenter,
            keyboard,
            focused: false,
            last_key: None,
            last_poll: Instant::now(),
        })
    }

    /// Takes in what has happened. Returns whether the window is still open.
    pub fn poll(&mut self) -> bool {
        // Asking costs a round trip to the X server, so it waits for news. Only a request to close
        // comes unannounced.
        let has_news = self.presenter.take_news() || self.last_poll.elapsed() > LONGEST_UNPOLLED;
        let native = self.presenter.window();
        if has_news {
            native.update();
            self.last_poll = Instant::now();
        }
        // minifb's answer is wrong on macOS.
        let focused = cfg!(target_os = "macos") || native.is_active();
        let mut keyboard = self.keyboard.borrow_mut();
        if std::mem::replace(&mut self.focused, focused) && !focused {
            keyboard.push(KeyEvent::FocusLost);
            self.last_key = None;
        } else if !focused && keyboard.is_in_use() {
            self.last_key = Some(Instant::now());
        }
        native.is_open()
    }

    /// Whether the player is busy with something else.
    pub fn is_unattended(&self) -> bool {
        !self.focused && self.last_key.is_none_or(|then| then.elapsed() > ATTENTION)
    }

    /// Whether no key is down, and the next would wake this thread.
    pub fn can_doze(&self) -> bool {
        self.presenter.wakes_this_thread() && !self.keyboard.borrow().is_in_use()
    }

    /// Sleeps for this long, or until something happens to the window. Returns whether it did.
    pub fn doze(&self, longest: Duration) -> bool {
        let start = Instant::now();
        std::thread::park_timeout(longest);
        start.elapsed() < longest
    }

    /// Sleeps for a while, or until something happens to the window.
    pub fn nap(&self) {
        let is_woken = self.presenter.wakes_this_thread();
        std::thread::park_timeout(if is_woken { LONG_NAP } else { SHORT_NAP });
    }

    pub fn next_input(&mut self, bindings: &[Binding]) -> Input {
        self.keyboard.borrow_mut().next_input(bindings)
    }

    /// Calls `upscaled` between making the pixels and sending them.
    pub fn show(&mut self, canvas: &Canvas, upscaled: impl FnOnce()) -> Result<(), WindowError> {
        let (width, height) = self.presenter.window().get_size();
        let size = Size::new(width as i32, height as i32).max(Size::new(1, 1));
        self.presenter
            .show(canvas, size, upscaled)
            .map_err(|error| WindowError::Present(error.to_string()))
    }
}
