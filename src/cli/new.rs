//! `seckel new`: a copy of the starter world, under a name of its own.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::files::{Files, write_all};
use super::{Outcome, as_typed};
use crate::assets::{Folder, composed, text_font};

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
