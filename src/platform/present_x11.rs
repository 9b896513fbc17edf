//! Presenting on X11 through softbuffer: shared memory, and only the rectangles that changed.
//!
//! It is several times cheaper than minifb's own way, which copies the whole window down a socket.
#![expect(
    unsafe_code,
    reason = "two libraries share one window through its raw handles"
)]

use std::error::Error;
use std::num::NonZeroU32;

use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, RawDisplayHandle,
    RawWindowHandle, WindowHandle,
};
use softbuffer::{Context, Surface};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use super::WindowOptions;
use super::lookout_x11::Lookout;
use crate::engine::{Canvas, Rect, Screen, Size};

/// With no lookout to say when the window was uncovered, all of it is sent this often, in frames.
const REPAINT_EVERY: u32 = 15;

/// The window as softbuffer sees it. A borrow would keep minifb from polling it.
#[derive(Clone, Copy)]
struct Handles(RawDisplayHandle, RawWindowHandle);

impl HasDisplayHandle for Handles {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: handles live only in a `Presenter`'s surface, which is dropped before its window.
        Ok(unsafe { DisplayHandle::borrow_raw(self.0) })
    }
}

impl HasWindowHandle for Handles {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: as for the display.
        Ok(unsafe { WindowHandle::borrow_raw(self.1) })
    }
}

pub(super) struct Presenter {
    // Fields are dropped in this order, which `Handles` relies on.
    surface: Surface<Handles, Handles>,
    window: minifb::Window,
    screen: Screen,
    damage: Vec<softbuffer::Rect>,
    lookout: Option<Lookout>,
    frames: u32,
}

impl Presenter {
    pub fn new(window: minifb::Window, options: &WindowOptions) -> Result<Self, Box<dyn Error>> {
        if options.on_top {
            keep_above(window.get_window_handle() as u32)?;
        }
        let handles = Handles(
            window.display_handle()?.as_raw(),
            window.window_handle()?.as_raw(),
        );
        let surface = Surface::new(&Context::new(handles)?, handles)?;
        let damage = Vec::with_capacity(options.canvas.height as usize);
        Ok(Presenter {
            surface,
            lookout: Lookout::post(window.get_window_handle() as u32).ok(),
            window,
            screen: Screen::new(options.canvas),
            damage,
            frames: 0,
        })
    }

    pub fn window(&mut self) -> &mut minifb::Window {
        &mut self.window
    }

    pub fn wakes_this_thread(&self) -> bool {
        self.lookout.is_some()
    }

    /// Whether anything may have happened to the window since this was last asked.
    pub fn take_news(&self) -> bool {
        self.lookout.as_ref().is_none_or(Lookout::take_news)
    }

    pub fn show(
        &mut self,
        canvas: &Canvas,
        size: Size,
        upscaled: impl FnOnce(),
    ) -> Result<(), Box<dyn Error>> {
        let Some(whole) = convert(size.into()) else {
            return Ok(());
        };
        self.surface.resize(whole.width, whole.height)?;
        let mut buffer = self.surface.buffer_mut()?;
        if buffer.age() != 1 {
            self.screen.forget();
        }
        self.damage.clear();
        self.damage.extend(
            self.screen
                .refresh(canvas, size, &mut buffer)
                .iter()
                .copied()
                .filter_map(convert),
        );
        upscaled();
        self.frames = self.frames.wrapping_add(1);
        let is_lost = match &self.lookout {
            Some(lookout) => lookout.saw_it_uncovered(),
            None => self.frames.is_multiple_of(REPAINT_EVERY),
        };
        if is_lost {
            buffer.present()?;
        } else if self.damage.is_empty() {
            return Ok(());
        } else {
            buffer.present_with_damage(&self.damage)?;
        }
        // softbuffer only queues its requests. Asking for the buffer again sends them now, where
        // they would otherwise wait for the next frame's poll.
        self.surface.buffer_mut()?;
        Ok(())
    }
}

fn convert(rect: Rect) -> Option<softbuffer::Rect> {
    let (width, height) = (
        NonZeroU32::new(rect.width as u32)?,
        NonZeroU32::new(rect.height as u32)?,
    );
    Some(softbuffer::Rect {
        x: rect.x as u32,
        y: rect.y as u32,
        width,
        height,
    })
}

/// Asks the window manager to keep a window on top. minifb's `topmost` does nothing on X11.
fn keep_above(window: u32) -> Result<(), Box<dyn Error>> {
    const ADD: u32 = 1;
    const FROM_APPLICATION: u32 = 1;
    let (connection, screen) = x11rb::connect(None)?;
    let state = connection
        .intern_atom(false, b"_NET_WM_STATE")?
        .reply()?
        .atom;
    let above = connection
        .intern_atom(false, b"_NET_WM_STATE_ABOVE")?
        .reply()?
        .atom;
    let message = ClientMessageEvent::new(32, window, state, [ADD, above, 0, FROM_APPLICATION, 0]);
    let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    Ok(connection
        .send_event(
            false,
            connection.setup().roots[screen].root,
            to_manager,
            message,
        )?
        .check()?)
}
