//! A window's pixels, in memory that is shared with the X server: sending a rectangle of them is a
//! message of forty bytes. A server on another machine gets the pixels themselves.
#![expect(unsafe_code, reason = "shared memory is a mapped file")]

use std::fs::File;

use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};
use x11rb::connection::Connection;
use x11rb::errors::ConnectionError;
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, Gcontext, ImageFormat, Window};

use super::DEPTH;
use crate::engine::{Rect, Size};
use crate::platform::window::Attempt;

pub(super) struct Surface {
    pub size: Size,
    memory: MmapMut,
    /// What the server calls the memory, if it can see it.
    segment: Option<Seg>,
}

impl Surface {
    pub fn new(server: &impl Connection, size: Size) -> Attempt<Surface> {
        let file = File::from(memfd_create("seckel", MemfdFlags::CLOEXEC)?);
        file.set_len((size.area() * size_of::<u32>()) as u64)?;
        // SAFETY: the file has no name, and only the server is given it, to read.
        let memory = unsafe { MmapMut::map_mut(&file)? };
        let segment = server.generate_id()?;
        let is_shared = server
            .shm_attach_fd(segment, file, true)
            .is_ok_and(|request| request.check().is_ok());
        Ok(Surface {
            size,
            memory,
            segment: is_shared.then_some(segment),
        })
    }

    /// Has the server let go of the memory.
    pub fn release(&self, server: &impl Connection) -> Result<(), ConnectionError> {
        self.segment
            .map_or(Ok(()), |segment| server.shm_detach(segment).map(drop))
    }

    pub fn pixels(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }

    /// Queues `parts` for the window. Returns whether the server will read the memory, in which case
    /// it says when it has finished.
    pub fn send(
        &self,
        server: &impl Connection,
        (window, pen): (Window, Gcontext),
        parts: &[Rect],
    ) -> Result<bool, ConnectionError> {
        let (whole, format) = (self.size, ImageFormat::Z_PIXMAP);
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
