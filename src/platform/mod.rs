//! Everything that faces the operating system: the window, the clock and files.
//!
//! [`run`] plays anything that implements [`Game`](crate::engine::Game).

mod allocations;
mod frame_loop;
#[cfg_attr(target_os = "linux", path = "x11/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable/mod.rs")]
mod native;
mod speaker;
mod storage;
mod window;

pub use allocations::{CountingAllocator, return_freed_memory};
pub use frame_loop::run;
pub use speaker::Speaker;
pub use storage::{
    FolderLock, data_folder, read_at_most, spare_name, write_atomically, write_numbered,
};
pub use window::{WindowError, WindowOptions};
