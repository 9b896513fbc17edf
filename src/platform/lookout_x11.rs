//! Hears what minifb does not tell: that the window was uncovered, and when it is worth polling.
//!
//! X11 lets any number of connections listen to a window. This one has a thread of its own, which
//! sleeps until there is an event and takes none away from minifb.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

pub(super) struct Lookout(Arc<Flags>);

struct Flags {
    uncovered: AtomicBool,
    news: AtomicBool,
}

impl Lookout {
    /// Until the window is gone, unparks the calling thread whenever something happens to it.
    pub fn post(window: u32) -> Result<Lookout, Box<dyn Error>> {
        let (connection, _) = x11rb::connect(None)?;
        let events = EventMask::EXPOSURE
            | EventMask::FOCUS_CHANGE
            | EventMask::KEY_PRESS
            | EventMask::KEY_RELEASE
            | EventMask::STRUCTURE_NOTIFY;
        let wishes = ChangeWindowAttributesAux::new().event_mask(events);
        connection
            .change_window_attributes(window, &wishes)?
            .check()?;

        // Something may have happened before this began to listen.
        let flags = Arc::new(Flags {
            uncovered: AtomicBool::new(false),
            news: AtomicBool::new(true),
        });
        let (lookout, sleeper) = (Lookout(flags.clone()), thread::current());
        thread::Builder::new()
            .name("lookout".to_owned())
            .spawn(move || {
                while let Ok(event) = connection.wait_for_event() {
                    match event {
                        Event::DestroyNotify(_) => return,
                        Event::Expose(_) => flags.uncovered.store(true, Ordering::Relaxed),
                        _ => {}
                    }
                    flags.news.store(true, Ordering::Relaxed);
                    sleeper.unpark();
                }
            })?;
        Ok(lookout)
    }

    /// Whether anything has happened to the window since this was last asked.
    pub fn take_news(&self) -> bool {
        self.0.news.swap(false, Ordering::Relaxed)
    }

    /// Whether some of the window has lost its pixels since this was last asked.
    pub fn saw_it_uncovered(&self) -> bool {
        self.0.uncovered.swap(false, Ordering::Relaxed)
    }
}
