//! Folders of files, whether built into the binary or read from disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::ops::Bound;
use std::path::Path;

use flate2::bufread::ZlibDecoder;

use super::Problem;

/// The most that one folder may hold.
pub(super) const MAX_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 10_000;
pub(super) const MAX_DEPTH: usize = 8;
/// Counting those that are passed over, so that a wrong path does not start a search of the disk.
const MAX_ENTRIES: usize = 100_000;

/// A file's bytes, and what to call it in a message.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct File {
    /// The path as the user would type it.
    pub path: String,
    /// What it holds.
    pub bytes: Cow<'static, [u8]>,
}

impl File {
    /// The bytes as text: UTF-8, or whatever a byte-order mark says. Line endings and accents come
    /// out the same, however they were saved.
    pub fn text(&self) -> Cow<'_, str> {
        let text = encoding_rs::UTF_8.decode(&self.bytes).0;
        match text.contains('\r') {
            true => composed(text.replace("\r\n", "\n").replace('\r', "\n").into()),
            false => composed(text),
        }
    }
}

/// Joins each letter to any accent that follows it as a character of its own, as macOS writes them.
///
/// Whole normalisation would also reorder accents, with tables ten times the size of this one.
pub(crate) fn composed(text: Cow<'_, str>) -> Cow<'_, str> {
    const FIRST_ACCENT: char = '\u{300}';
    if text.is_ascii() {
        return text;
    }
    let mut whole = String::with_capacity(text.len());
    for letter in text.chars() {
        let before = whole.chars().next_back().filter(|_| letter >= FIRST_ACCENT);
        let joined = before.and_then(|before| unicode_normalization::char::compose(before, letter));
        if joined.is_some() {
            whole.pop();
        }
        whole.push(joined.unwrap_or(letter));
    }
    whole.into()
}

/// RON files by their path inside the folder, without the extension: `themes/cellar`. Images are
/// kept apart from them, with the extension in small letters: `themes/cellar.png`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folder {
    /// The path as the user would type it.
    pub path: String,
    files: BTreeMap<String, File>,
    images: BTreeMap<String, File>,
}

impl Folder {
    /// The art that every world starts from.
    pub fn built_in_sprites() -> Folder {
        Folder::unpack(
            "sprites",
            include_bytes!(concat!(env!("OUT_DIR"), "/sprites")),
        )
    }

    /// The game's own world.
    pub fn built_in_orchard() -> Folder {
        Folder::unpack(
            "worlds/orchard",
            include_bytes!(concat!(env!("OUT_DIR"), "/worlds-orchard")),
        )
    }

    /// The world that new ones are copied from.
    pub fn built_in_starter() -> Folder {
        Folder::unpack(
            "worlds/starter",
            include_bytes!(concat!(env!("OUT_DIR"), "/worlds-starter")),
        )
    }

    /// A folder as `build.rs` packed it. Messages call it `path`.
    fn unpack(path: &str, packed: &[u8]) -> Folder {
        let mut bytes = Vec::new();
        ZlibDecoder::new(packed)
            .read_to_end(&mut bytes)
            .expect("build.rs wrote zlib");
        let files: Vec<(&str, &[u8])> =
            postcard::from_bytes(&bytes).expect("build.rs wrote a list");
        let mut folder = Folder {
            path: path.to_owned(),
            ..Folder::default()
        };
        for (inside, bytes) in files
            .into_iter()
            .filter(|(inside, _)| is_wanted(inside.as_ref()))
        {
            folder.insert(inside, bytes.to_vec());
        }
        folder
    }

    /// Reads a folder from disk. Links are refused, so that nothing outside it is read.
    pub fn read(root: &Path) -> Result<Folder, Problem> {
        let mut folder = Folder {
            path: root.display().to_string(),
            ..Folder::default()
        };
        let (mut waiting, mut bytes, mut entries) = (vec![root.to_owned()], 0, 0);
        while let Some(path) = waiting.pop() {
            let mut visit = || {
                let inside = path.strip_prefix(root).unwrap_or(&path);
                let found = if path == root {
                    path.metadata()
                } else {
                    path.symlink_metadata()
                }?;
                if found.is_dir() || path == root {
                    if inside.components().count() > MAX_DEPTH {
                        return Err(io::Error::other(format!(
                            "folders nest at most {MAX_DEPTH} deep"
                        )));
                    }
                    for entry in path.read_dir()? {
                        entries += 1;
                        if entries > MAX_ENTRIES {
                            return Err(io::Error::other(format!(
                                "a folder holds at most {MAX_ENTRIES} files of all kinds"
                            )));
                        }
                        waiting.extend(Some(entry?.path()).filter(|path| !is_hidden(path)));
                    }
                } else if path.is_dir() {
                    return Err(io::Error::other("a world cannot hold links to folders"));
                } else if is_wanted(&path) {
                    bytes += found.len();
                    if !found.is_file() {
                        return Err(io::Error::other(
                            "this is a link or a device: put the file itself here",
                        ));
                    }
                    let count = folder.count() + 1;
                    check_limits(count, bytes)?;
                    folder.insert(inside, std::fs::read(&path)?);
                    if folder.count() < count {
                        return Err(io::Error::other(
                            "another file here has this name, spelt another way: keep one",
                        ));
                    }
                }
                Ok(())
            };
            match visit() {
                // An editor's temporary file may be gone by the time that it is looked at.
                Err(error) if error.kind() == io::ErrorKind::NotFound && path != root => {}
                Err(error) => return Err(Problem::new(format!("{}: {error}", path.display()))),
                Ok(()) => {}
            }
        }
        Ok(folder)
    }

    fn count(&self) -> usize {
        self.files.len() + self.images.len()
    }

    /// Adds or replaces the file at a path inside the folder.
    pub fn insert(&mut self, inside: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) {
        let inside = inside.as_ref();
        let file = File {
            path: format!("{}/{}", self.path.trim_end_matches('/'), slashed(inside)),
            bytes: bytes.into(),
        };
        match image_name(inside) {
            Some(name) => self.images.insert(name, file),
            None => self.files.insert(slashed(&inside.with_extension("")), file),
        };
    }

    /// Fails if it has been given more than [`Folder::read`] would read back.
    pub(crate) fn check_size(&self) -> io::Result<()> {
        let all = self.files.values().chain(self.images.values());
        let bytes = all.clone().map(|file| file.bytes.len() as u64).sum();
        check_limits(all.count(), bytes)
    }

    /// Takes in the files and images under `other`'s `prefix`, in place of any of the same name.
    pub fn overlay(&mut self, other: &Folder, prefix: &str) {
        let owned = |(name, file): (&str, &File)| (name.to_owned(), file.clone());
        self.files.extend(other.under(prefix).map(owned));
        self.images.extend(other.images_under(prefix).map(owned));
    }

    /// The RON file of this name.
    pub fn get(&self, name: &str) -> Option<&File> {
        self.files.get(name)
    }

    /// The RON files whose names start with `prefix`, in order, each with the rest of its name.
    pub fn under<'a>(
        &'a self,
        prefix: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a File)> + Clone {
        starting_with(&self.files, prefix)
    }

    /// The same for images.
    pub fn images_under<'a>(
        &'a self,
        prefix: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a File)> + Clone {
        starting_with(&self.images, prefix)
    }

    /// The image at a path inside the folder, with its name.
    pub fn image(&self, inside: &str) -> Option<(&str, &File)> {
        let (name, file) = self.images.get_key_value(&image_name(Path::new(inside))?)?;
        Some((name, file))
    }
}

fn check_limits(files: usize, bytes: u64) -> io::Result<()> {
    if files > MAX_FILES || bytes > MAX_BYTES {
        return Err(io::Error::other(format!(
            "a folder holds at most {MAX_FILES} files and {} MiB",
            MAX_BYTES >> 20
        )));
    }
    Ok(())
}

fn starting_with<'a>(
    files: &'a BTreeMap<String, File>,
    prefix: &'a str,
) -> impl Iterator<Item = (&'a str, &'a File)> + Clone {
    files
        .range::<str, _>((Bound::Included(prefix), Bound::Unbounded))
        .map_while(move |(name, file)| Some((name.strip_prefix(prefix)?, file)))
}

fn slashed(path: &Path) -> String {
    composed(path.to_string_lossy()).replace('\\', "/")
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// What an image at this path is called. `None` for other files.
fn image_name(path: &Path) -> Option<String> {
    let extension = extension(path)?;
    matches!(&*extension, "png" | "ase" | "aseprite")
        .then(|| slashed(&path.with_extension(extension)))
}

/// Editors and systems leave such files lying about.
fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_wanted(path: &Path) -> bool {
    !is_hidden(path) && (extension(path).as_deref() == Some("ron") || image_name(path).is_some())
}
