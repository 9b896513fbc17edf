//! Writing what a command has made, so that a failure leaves no half of it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Outcome;
use crate::platform::write_atomically;

/// What files hold, by their paths inside a world.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Writes a whole file or none of it, and names it in any error.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    write_atomically(path, bytes)
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// Writes all of the files or none. They are made in a hidden folder, and moved once all are whole.
pub fn write_all(root: &Path, files: &Files) -> Outcome {
    let mut made = Vec::new();
    let outcome = stage_and_move(root, files, &mut made);
    if outcome.is_err() {
        for folder in made.iter().rev() {
            let _stays_unless_empty = fs::remove_dir(folder);
        }
    }
    outcome
}

fn stage_and_move(root: &Path, files: &Files, made: &mut Vec<PathBuf>) -> Outcome {
    let failed = |path: &Path, error| format!("cannot write {}: {error}", path.display());
    for inside in files.keys() {
        let path = root.join(inside);
        make_way(root, &path, made).map_err(|error| failed(&path, error))?;
    }
    let stage = tempfile::tempdir_in(root).map_err(|error| failed(root, error))?;
    let draft = |number: usize| stage.path().join(number.to_string());
    for (number, bytes) in files.values().enumerate() {
        write_file(&draft(number), bytes)?;
    }
    // Backwards, so that a running game meets an area after the sprites and prefabs that it names.
    for (number, inside) in files.keys().enumerate().rev() {
        let path = root.join(inside);
        fs::rename(draft(number), &path).map_err(|error| failed(&path, error))?;
    }
    Ok(())
}

/// Makes the folders that `file` lies in, and adds them to `made`.
fn make_way(root: &Path, file: &Path, made: &mut Vec<PathBuf>) -> io::Result<()> {
    if file.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folders: Vec<&Path> = file.ancestors().skip(1).collect();
    for folder in folders.into_iter().rev() {
        if folder != root && folder.starts_with(root) && folder.is_symlink() {
            return Err(io::Error::other("a world cannot hold links to folders"));
        } else if !folder.as_os_str().is_empty() && !folder.is_dir() {
            fs::create_dir(folder)?;
            made.push(folder.to_owned());
        }
    }
    Ok(())
}
