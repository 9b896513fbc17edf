//! `seckel import`: an area from a Tiled map or a bounds file.
//!
//! A reader turns its format into a [`Draft`](draft::Draft), and the draft becomes a world's files.
//! The world is loaded with them in memory first, so nothing is written that would not play.

mod atlas;
mod bounds;
mod draft;
mod footing;
mod outline;
mod output;
mod text;
#[cfg(feature = "authoring")]
mod tiled;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use self::draft::{Draft, Notes};
use super::files::{Files, write_all};
use super::new::starter;
use super::{Outcome, as_typed, warn};
use crate::assets::Folder;
use crate::game::{Content, Sources};

const LONGEST_NAME: usize = 48;

#[derive(clap::Args)]
pub struct Options {
    /// A Tiled map (.tmx) or a bounds file
    file: PathBuf,
    /// The world to add to. If there is none there, one is started
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// What to call the area. Exits of bounds files lead to area-N [default: the file's name]
    #[arg(long, value_parser = checked_name)]
    name: Option<String>,
    /// Replaces an area of that name, and the files that were imported with it
    #[arg(long)]
    force: bool,
}

pub fn run(options: &Options) -> Outcome {
    let (file, root, mut notes) = (&options.file, &options.output, Notes::default());
    let in_file = |message: String| format!("{}: {message}", file.display());
    let mut draft = read(file, &mut notes).map_err(in_file)?;
    let name = options.name.clone().unwrap_or_else(|| name_for(file));

    let mut sources = Sources::built_in();
    sources.world = read_world(root)?;
    let is_new = sources.world.get("world").is_none();
    let mut files = Files::new();
    if is_new {
        files = starter(root, Some(&name))?;
    }
    let mut props = Vec::new();
    if draft.names_content() {
        let mut before = sources.clone();
        if is_new {
            add(&mut before.world, &starter(root, None)?);
        }
        props = draft.fit_to(&before.load()?, &mut notes);
    }
    let arrive = footing::settle(&mut draft, props, &mut notes).map_err(in_file)?;
    files.extend(output::files(draft, &name, arrive, root, &mut notes)?);

    if !options.force {
        refuse_to_overwrite(root, &files)?;
    }
    add(&mut sources.world, &files);
    sources.world.check_size()?;
    let content = sources.load().inspect_err(|_| {
        warn("error: nothing was written, since the world would have these problems:\n");
    })?;
    write_all(root, &files)?;

    note_shortfalls(&content, &name, &mut notes);
    if is_new {
        warn(format_args!("Started a world in {}", root.display()));
    }
    notes.print();
    let world = as_typed(root);
    warn(format_args!(
        "To walk it: seckel --world {world} --start area:{name}"
    ));
    Ok(writeln!(io::stdout(), "area:{name}")?)
}

/// Goes by what is in the file, and not by its name.
fn read(file: &Path, notes: &mut Notes) -> Result<Draft, String> {
    let text = text::read(file)?;
    match text.trim_start().chars().next() {
        #[cfg(feature = "authoring")]
        Some('<') => tiled::read(file, notes),
        #[cfg(not(feature = "authoring"))]
        Some('<') => Err("Tiled maps need the `authoring` feature, which this build lacks".into()),
        Some('{') => Err("this is JSON: in Tiled, save the map as a .tmx file".into()),
        _ => bounds::read(&text, file, notes),
    }
}

fn read_world(root: &Path) -> Result<Folder, crate::assets::Problems> {
    if root.exists() {
        return Ok(Folder::read(root)?);
    }
    let mut empty = Folder::default();
    empty.path = root.display().to_string();
    Ok(empty)
}

fn add(world: &mut Folder, files: &Files) {
    for (path, bytes) in files {
        world.insert(path, bytes.clone());
    }
}

fn refuse_to_overwrite(root: &Path, files: &Files) -> Result<(), String> {
    let paths = files.keys().map(|inside| root.join(inside));
    let taken: Vec<String> = paths
        .filter(|path| path.symlink_metadata().is_ok())
        .map(|path| format!("\n  {}", path.display()))
        .collect();
    if taken.is_empty() {
        return Ok(());
    }
    Err(format!(
        "these are there already; choose another --name, or replace them with --force:{}",
        taken.concat()
    ))
}

/// What only the loaded world can tell: how the exits to and from the area fare, and the palette.
fn note_shortfalls(content: &Content, name: &str, notes: &mut Notes) {
    for (id, area) in content.areas.iter() {
        let here = content.names.name(id);
        for end in &area.loose_ends {
            if here == name || end.target == name {
                notes.add(format!("in {here:?}, {}", end.message));
            }
        }
    }
    if content.art.approximated.colours > 0 {
        notes.add(format!("of the world's art, {}", content.art.approximated));
    }
}

fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-' || letter == '_'
}

/// An area's name is also that of its files.
fn checked_name(name: &str) -> Result<String, String> {
    if (1..=LONGEST_NAME).contains(&name.chars().count()) && name.chars().all(is_plain) {
        return Ok(name.to_owned());
    }
    Err(format!(
        "a name is 1 to {LONGEST_NAME} letters, digits, `-` and `_`"
    ))
}

/// `Old mill.tmx` gives `Old-mill`. `3.txt` gives `area-3`, which is where exits to 3 lead.
fn name_for(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    if let Ok(number) = stem.parse::<u32>() {
        return bounds::area_name(number);
    }
    let plain = stem.replace(|letter| !is_plain(letter), "-");
    plain.chars().take(LONGEST_NAME).collect()
}
