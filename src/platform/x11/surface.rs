//! A window's pixels, in memory that is shared with the X server: sending a rectangle of them is a
//! message of forty bytes. A server on another machine gets the pixels themselves.
#![expect(unsafe_code, reason = "shared memory is a mapped file")]

use std::fs::File;

use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};
use x11rb::connection::Connection;
use x11rb::errors::ConnectionError;
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{
    ConnectionExt as _, CreateGCAux, Drawable, Gcontext, ImageFormat, Pixmap, Window,
};

use super::DEPTH;
use crate::engine::{Point, Rect, Scroll, Size};
use crate::platform::window::Attempt;

/// The height of the spare picture. It is small enough to stay in the server's cache.
const SPARE_ROWS: i32 = 32;

pub(super) struct Surface {
    pub size: Size,
    window: Window,
    pen: Gcontext,
    memory: MmapMut,
    /// What the server calls the memory, if it can see it.
    segment: Option<Seg>,
    spare: Pixmap,
}

impl Surface {
    pub fn new(server: &impl Connection, window: Window, size: Size) -> Attempt<Surface> {
        let file = File::from(memfd_create("seckel", MemfdFlags::CLOEXEC)?);
        file.set_len((size.area() * size_of::<u32>()) as u64)?;
        // SAFETY: the file has no name, and only the server is given it, to read.
        let memory = unsafe { MmapMut::map_mut(&file)? };
        let (pen, spare, segment) = (
            server.generate_id()?,
            server.generate_id()?,
            server.generate_id()?,
        );
        server.create_gc(pen, window, &CreateGCAux::new().graphics_exposures(0))?;
        server.create_pixmap(DEPTH, spare, window, size.width as u16, SPARE_ROWS as u16)?;
        let is_shared = server
            .shm_attach_fd(segment, file, true)
            .is_ok_and(|request| request.check().is_ok());
        Ok(Surface {
            size,
            window,
            pen,
            memory,
            segment: is_shared.then_some(segment),
            spare,
        })
    }

    /// Has the server let go of its side.
    pub fn release(&self, server: &impl Connection) -> Result<(), ConnectionError> {
        server.free_gc(self.pen)?;
        server.free_pixmap(self.spare)?;
        self.segment
            .map_or(Ok(()), |segment| server.shm_detach(segment).map(drop))
    }

    pub fn pixels(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }

    /// Queues a move of pixels that the window has already.
    pub fn scroll(
        &self,
        server: &impl Connection,
        Scroll { from, to }: Scroll,
    ) -> Result<(), ConnectionError> {
        let copy = |source: Drawable, part: Rect, target: Drawable, to: Point| {
            let ((x, y, width, height), (to_x, to_y)) = (part.into(), to.into());
            server
                .copy_area(source, target, self.pen, x, y, to_x, to_y, width, height)
                .map(drop)
        };
        if to.y != from.y || to.x < from.x {
            return copy(self.window, from, self.window, to);
        }
        // Straight to the right, each row must be copied backwards, and a server with no graphics
        // card takes three times as long over that. So the rows go by way of the spare picture.
        for y in (from.y..from.bottom()).step_by(SPARE_ROWS as usize) {
            let band = Rect::new(from.x, y, from.width, SPARE_ROWS).intersect(from);
            copy(self.window, band, self.spare, Point::ZERO)?;
            copy(
                self.spare,
                band.size().into(),
                self.window,
                Point::new(to.x, y),
            )?;
        }
        Ok(())
    }

    /// Queues `parts` for the window. Returns whether the server will read the memory, in which case
    /// it says when it has finished.
    pub fn send(&self, server: &impl Connection, parts: &[Rect]) -> Result<bool, ConnectionError> {
        let (window, pen, whole, format) =
            (self.window, self.pen, self.size, ImageFormat::Z_PIXMAP);
        for part in parts {
            let (x, y, width) = (part.x as i16, part.y as i16, part.width as u16);
            if let Some(segment) = self.segment {
                server.shm_put_image(
                    window,
                    pen,
                    whole.width as u16,
                    whole.height as u16,
                    x as u16,
                    y as u16,
                    width,
                    part.height as u16,
                    x,
                    y,
                    DEPTH,
                    format.into(),
                    Some(part) == parts.last(),
                    segment,
                    0,
                )?;
                continue;
            }
            let pixels: &[u32] = bytemuck::cast_slice(&self.memory);
            for y in part.y..part.bottom() {
                let row = &pixels[(y * whole.width + part.x) as usize..][..width.into()];
                let bytes = bytemuck::cast_slice(row);
                server.put_image(format, window, pen, width, 1, x, y as i16, 0, DEPTH, bytes)?;
            }
        }
        Ok(self.segment.is_some() && !parts.is_empty())
    }
}
