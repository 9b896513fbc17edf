//! `seckel new`: a copy of the starter world, under a name of its own.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Outcome, write_file};
use crate::assets::{Folder, composed, text_font};

/// What files hold, by their paths inside a world.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

#[derive(clap::Args)]
pub struct Options {
    /// A folder that is empty, or not there yet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Options { folder }: &Options) -> Outcome {
    if !is_empty(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let folder = folder.display();
        return Err(
            format!("{folder} has things in it: name an empty folder, or a new one").into(),
        );
    }
    write_all(folder, &starter(folder, None)?)?;
    let (shown, typed) = (folder.display(), as_typed(folder));
    let inside = |path: &str| folder.join(path).display().to_string();
    writeln!(
        io::stdout(),
        "Made a world in {shown}\n\n\
         Play it:             seckel --world {typed}\n\
         Redraw the villager: {}\n\
         Change her lines:    {}\n\
         Change the map:      {}\n\
         Look for mistakes:   seckel check {typed}\n\
         Add a Tiled map:     seckel import MAP.tmx -o {typed}",
        inside("sprites/fig.ron"),
        inside("dialogue.ron"),
        inside("areas/green.ron"),
    )?;
    Ok(())
}

/// A fresh repository, and a folder that macOS has shown, count as empty.
fn is_empty(folder: &Path) -> io::Result<bool> {
    if !folder.try_exists()? {
        return Ok(true);
    }
    for entry in folder.read_dir()? {
        if !matches!(entry?.file_name().to_str(), Some(".git" | ".DS_Store")) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A path for a command that the reader may copy.
pub(super) fn as_typed(path: &Path) -> String {
    let path = path.display().to_string();
    let plain = |letter: char| letter.is_alphanumeric() || "/\\.:-_".contains(letter);
    if path.chars().all(plain) {
        path
    } else {
        format!("\"{path}\"")
    }
}

/// The files of a new world in `folder`. With a `start`, it is left to the caller to supply that
/// area, and the starter's own areas and the goals that speak of them are left out.
pub(super) fn starter(folder: &Path, start: Option<&str>) -> Outcome<Files> {
    let (built_in, mut files) = (Folder::built_in_starter(), Files::new());
    for (name, file) in built_in.under("") {
        if start.is_some() && (name.starts_with("areas/") || name == "goals") {
            continue;
        }
        let mut text = file.text().into_owned();
        if name == "world" {
            let title = title_for(folder);
            let fields = [
                ("start", "green", start.unwrap_or("green")),
                ("name", "starter", &unique_name(&title)),
                ("title", "Starter", &title),
            ];
            for (field, old, new) in fields {
                let new = format!("{field}: {}", ron::to_string(new)?);
                text = text.replacen(&format!("{field}: \"{old}\""), &new, 1);
            }
        }
        files.insert(format!("{name}.ron"), text.into_bytes());
    }
    for (name, image) in built_in.images_under("") {
        files.insert(name.to_owned(), image.bytes.to_vec());
    }
    Ok(files)
}

/// The folder's name, if the font can write it.
fn title_for(folder: &Path) -> String {
    let whole = std::path::absolute(folder).unwrap_or_default();
    let name = composed(whole.file_name().unwrap_or_default().to_string_lossy());
    let font = text_font();
    if name.trim().is_empty() || !name.chars().all(|letter| font.has(letter)) {
        return "My world".to_owned();
    }
    name.chars().take(24).collect()
}

/// Saves are filed by this, and two worlds may well be in folders of the same name.
fn unique_name(title: &str) -> String {
    let plain = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    let stem: String = title
        .replace(' ', "-")
        .chars()
        .filter(plain)
        .take(16)
        .collect();
    format!("{stem}-{:08x}", RandomState::new().hash_one(title) as u32)
}

/// Writes all of the files or none. They are made in a hidden folder, and moved once all are whole.
pub(super) fn write_all(root: &Path, files: &Files) -> Outcome {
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
