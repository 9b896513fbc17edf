//! Hears what minifb does not tell: that the window was uncovered, or that a resting one is wanted.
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

pub(super) struct Lookout {
    uncovered: Arc<AtomicBool>,
}

impl Lookout {
    /// Until the window is gone, unparks the calling thread whenever something happens to it.
    pub fn post(window: u32) -> Result<Lookout, Box<dyn Error>> {
        let (connection, _) = x11rb::connect(None)?;
        let events = EventMask::EXPOSURE
            | EventMask::FOCUS_CHANGE
            | EventMask::KEY_PRESS
            | EventMask::STRUCTURE_NOTIFY;
        let wishes = ChangeWindowAttributesAux::new().event_mask(events);
        connection
            .change_window_attributes(window, &wishes)?
            .check()?;

        let uncovered = Arc::new(AtomicBool::new(false));
        let (flag, sleeper) = (uncovered.clone(), thread::current());
        thread::Builder::new()
            .name("lookout".to_owned())
            .spawn(move || {
                while let Ok(event) = connection.wait_for_event() {
                    match event {
                        Event::DestroyNotify(_) => return,
                        Event::Expose(_) => flag.store(true, Ordering::Relaxed),
                        _ => {}
                    }
                    sleeper.unpark();
                }
            })?;
        Ok(Lookout { uncovered })
    }

    /// Whether some of the window has lost its pixels since this was last asked.
    pub fn saw_it_uncovered(&self) -> bool {
        self.uncovered.swap(false, Ordering::Relaxed)
    }
}
