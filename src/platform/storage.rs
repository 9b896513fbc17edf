//! Files that are whole or not there at all, whenever the program is killed or the disk fills.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

/// What the name of a file starts with until it is whole.
const DRAFT: &str = ".draft-";

/// Writes beside `path`, waits for the disk, and then renames over it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would replace a device or a pipe, such as /dev/stdout, where it should be written to.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let folder = path
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    draft(folder, bytes)?.persist(path)?;
    // The new name is part of the folder, which only Unix lets one sync.
    if cfg!(unix) {
        File::open(folder)?.sync_all()
    } else {
        Ok(())
    }
}

/// Writes `folder/NAME-N.EXTENSION` with the first N that nothing has, and returns that path. It
/// replaces no file, not even one that another program makes at the same moment.
pub fn write_numbered(
    folder: &Path,
    name: &str,
    extension: &str,
    bytes: &[u8],
) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let (mut draft, mut number) = (draft(folder, bytes)?, 1_u64);
    loop {
        let path = folder.join(format!("{name}-{number}.{extension}"));
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
            Err(failure) => return Err(failure.error),
        }
        number += 1;
    }
}

/// A file that is on the disk, and goes away unless it is given a name.
fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT)
        .make_in(folder, |name| File::create_new(name))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Reads a file, unless it is longer than `limit` bytes.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("it is larger than {} MiB", limit >> 20),
        ));
    }
    Ok(bytes)
}

/// A name beside `path` that nothing has yet: `save.ron` and "old" give `save.old-1.ron`.
pub fn spare_name(path: &Path, word: &str) -> PathBuf {
    let extension = path.extension().unwrap_or_default().display();
    let mut names =
        (1_u64..).map(|number| path.with_extension(format!("{word}-{number}.{extension}")));
    names
        .find(|name| name.symlink_metadata().is_err())
        .unwrap_or_default()
}

/// The system's usual folder for a program's data.
pub fn data_folder(program: &str) -> io::Result<PathBuf> {
    Ok(etcetera::base_strategy::choose_native_strategy()
        .map_err(io::Error::other)?
        .data_dir()
        .join(program))
}

/// The sole use of a folder. The system lets go of it however the program ends, so it is never stale.
#[derive(Debug)]
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    /// Makes the folder if need be, and clears out drafts that a kill left. `None` if it is in use.
    pub fn take(folder: &Path) -> io::Result<Option<FolderLock>> {
        fs::create_dir_all(folder)?;
        let file = File::options()
            .create(true)
            .append(true)
            .open(folder.join("lock"))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            locked => locked?,
        }
        for entry in folder.read_dir()?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(DRAFT) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(Some(FolderLock { _file: file }))
    }
}
