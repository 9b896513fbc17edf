//! The window on Linux, which speaks to the X server itself.
//!
//! A window library would hold a second copy of the pixels, and could not ask the server to move
//! those that it has already. A frame here is one message out and no wait for an answer.

mod create;
mod keys;
mod surface;

use std::collections::VecDeque;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt as _, Visibility, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::WindowOptions;
use super::window::{Attempt, News};
use crate::engine::{Canvas, KeyEvent, Screen, Size};
use create::Atoms;
use keys::Layout;
use surface::Surface;

/// The bits of colour in a pixel.
const DEPTH: u8 = 24;

pub(super) struct Native {
    server: RustConnection,
    window: Window,
    atoms: Atoms,
    layout: Layout,
    /// What the server has said and [`Native::poll`] has not seen.
    events: VecDeque<Event>,
    size: Size,
    /// The server may keep no pixels of a part that is covered or off the screen.
    is_all_in_sight: bool,
    screen: Screen,
    surface: Surface,
    /// Whether the server is still reading the last frame.
    is_surface_busy: bool,
}

impl Native {
    pub const CAN_WAIT: bool = true;

    pub fn open(options: &WindowOptions) -> Attempt<Native> {
        let (server, desk) = x11rb::connect(None)?;
        let (atoms, desk) = (Atoms::new(&server)?.reply()?, &server.setup().roots[desk]);
        let size = create::size_within(&server, desk.root, options)?;
        let window = create::window(&server, desk, size)?;
        create::introduce(&server, window, &atoms, options)?;
        server.map_window(window)?.check()?;
        Ok(Native {
            window,
            atoms,
            layout: Layout::ask(&server)?,
            events: VecDeque::new(),
            size,
            is_all_in_sight: false,
            screen: Screen::new(options.canvas),
            surface: Surface::new(&server, window, size)?,
            is_surface_busy: false,
            server,
        })
    }

    /// Asks for the size that `options` give. The window manager has the last word.
    pub fn resized(self, options: &WindowOptions) -> Attempt<Native> {
        let root = self.server.get_geometry(self.window)?.reply()?.root;
        let Size { width, height } = create::size_within(&self.server, root, options)?;
        let wish = ConfigureWindowAux::new()
            .width(width as u32)
            .height(height as u32);
        self.server.configure_window(self.window, &wish)?.check()?;
        Ok(self)
    }

    /// It must be called before each [`Native::show`].
    pub fn poll(&mut self, mut tell: impl FnMut(News)) -> Attempt {
        self.read_events()?;
        // X11 repeats a held key as a release and a press. Make sure of having both.
        if let Some(Event::KeyRelease(_)) = self.events.back() {
            self.server.sync()?;
            self.read_events()?;
        }
        while let Some(event) = self.events.pop_front() {
            if let Some(news) = self.take_in(event)? {
                tell(news);
            }
        }
        if self.surface.size != self.size {
            self.surface.release(&self.server)?;
            self.surface = Surface::new(&self.server, self.window, self.size)?;
        }
        Ok(())
    }

    /// Sleeps for this long, or until something happens to the window. Returns whether it did.
    pub fn wait(&mut self, longest: Duration) -> Attempt<bool> {
        self.read_events()?;
        let socket = PollFd::new(self.server.stream(), PollFlags::IN);
        let longest = Timespec::try_from(longest)?;
        // It fails if a signal comes, and to wake early then does no harm.
        Ok(!self.events.is_empty() || rustix::event::poll(&mut [socket], Some(&longest)) != Ok(0))
    }

    pub fn show(&mut self, canvas: &Canvas, upscaled: impl FnOnce()) -> Attempt {
        let (screen, size) = (&mut self.screen, self.surface.size);
        let scroll = self.is_all_in_sight.then(|| screen.scroll(canvas, size));
        let damage = screen.refresh(canvas, size, self.surface.pixels());
        upscaled();
        if let Some(scroll) = scroll.flatten() {
            self.surface.scroll(&self.server, scroll)?;
        }
        self.is_surface_busy = self.surface.send(&self.server, damage)?;
        Ok(self.server.flush()?)
    }

    /// Returns once the server has finished with the last frame, which has seldom to be waited for.
    fn read_events(&mut self) -> Attempt {
        while self.is_surface_busy {
            self.queue(self.server.wait_for_event()?);
        }
        while let Some(event) = self.server.poll_for_event()? {
            self.queue(event);
        }
        Ok(())
    }

    fn queue(&mut self, event: Event) {
        // A request that has failed will never be finished.
        self.is_surface_busy &= !matches!(event, Event::ShmCompletion(_) | Event::Error(_));
        if !matches!(event, Event::ShmCompletion(_)) {
            self.events.push_back(event);
        }
    }

    fn take_in(&mut self, event: Event) -> Attempt<Option<News>> {
        match event {
            Event::KeyPress(press) => {
                let key = self.layout.key(press.detail);
                return Ok(key.map(KeyEvent::Down).map(News::Key));
            }
            Event::KeyRelease(release) => {
                let is_repeat = matches!(self.events.front(), Some(Event::KeyPress(press))
                    if (press.detail, press.time) == (release.detail, release.time));
                let key = self.layout.key(release.detail).filter(|_| !is_repeat);
                return Ok(key.map(KeyEvent::Up).map(News::Key));
            }
            Event::FocusIn(_) => return Ok(Some(News::Focus(true))),
            Event::FocusOut(_) => return Ok(Some(News::Focus(false))),
            Event::ClientMessage(it) if it.data.as_data32()[0] == self.atoms.WM_DELETE_WINDOW => {
                return Ok(Some(News::Closed));
            }
            Event::DestroyNotify(_) => return Ok(Some(News::Closed)),
            Event::MappingNotify(_) => self.layout = Layout::ask(&self.server)?,
            Event::ConfigureNotify(it) => self.size = (it.width, it.height).into(),
            Event::VisibilityNotify(it) => {
                self.is_all_in_sight = it.state == Visibility::UNOBSCURED;
                // A scroll that was on its way may have copied from what is now hidden.
                self.screen.forget();
            }
            Event::Expose(_) => self.screen.forget(),
            Event::Error(error) => return Err(format!("X11 error {}", error.error_code).into()),
            _ => {}
        }
        Ok(None)
    }
}
