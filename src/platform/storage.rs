//! Files that are whole or not there at all, whenever the program is killed or the disk fills.

use std::io::{self, Write};
use std::path::Path;

/// Writes beside `path`, waits for the disk, and then renames over it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    let mut draft =
        tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
