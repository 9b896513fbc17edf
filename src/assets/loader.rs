//! Reads RON files, and keeps going after a mistake so that all of them can be shown at once.
//!
//! Files refer to each other in circles, so loading takes two passes: first every name is declared,
//! then every value is read.

use std::fmt;
use std::marker::PhantomData;

use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{File, Folder, Id, Kind, Names, Problem, Problems, Table};

/// Past this many, more problems would only bury the first.
const MAX_PROBLEMS: usize = 100;

fn dialect() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(48)
}

/// Reads one value whose ids are among `names`. The error is a message with the line and column.
pub fn from_ron<T: DeserializeOwned>(text: &str, names: &Names) -> Result<T, String> {
    let (value, unknown) = names.clone().in_scope(|| dialect().from_str(text));
    match unknown.into_iter().next() {
        Some((_, message)) => Err(message),
        None => value.map_err(|error| error.to_string()),
    }
}

/// Writes a value, with its ids as names. Only the outermost `depth` levels get a line an item.
pub fn to_ron(value: &impl Serialize, names: &Names, depth: usize) -> Result<String, String> {
    // Otherwise the whole of the writer is compiled again for each type of field.
    let value: &dyn erased_serde::Serialize = value;
    let layout = ron::ser::PrettyConfig::new()
        .depth_limit(depth)
        .new_line("\n");
    names
        .clone()
        .in_scope(|| dialect().to_string_pretty(&value, layout))
        .0
        .map_err(|error| error.to_string())
}

/// A RON map as it was written: in order, and with any key that stands twice still there twice.
#[derive(Clone, Debug)]
pub struct Entries<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Entries(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder<K, V>(PhantomData<(K, V)>);

        impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for InOrder<K, V> {
            type Value = Entries<K, V>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a map in braces")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Entries)
            }
        }

        deserializer.deserialize_map(InOrder(PhantomData))
    }
}

/// The names declared so far, and the problems found so far.
#[derive(Debug, Default)]
pub struct Loader {
    /// What ids are read against.
    pub names: Names,
    problems: Vec<Problem>,
    spoiled: bool,
}

impl Loader {
    /// Notes a problem at the last of a trail of words in `file`. See [`Problem::near`].
    pub fn report(&mut self, file: &File, trail: &[&str], message: impl fmt::Display) {
        self.note(|| Problem::near(file, trail, message));
    }

    /// Notes a problem in the first of `files` that has the trail's first word as a key, or else in
    /// quotes at all, or else in the first of them.
    pub fn report_among<'f>(
        &mut self,
        files: impl IntoIterator<Item = &'f File>,
        trail: &[&str],
        message: impl fmt::Display,
    ) {
        if self.problems.len() == MAX_PROBLEMS {
            return;
        }
        let quoted = format!("\"{}\"", trail.first().unwrap_or(&""));
        let forms = [format!("{quoted}:"), quoted];
        match files
            .into_iter()
            .min_by_key(|file| forms.each_ref().map(|form| !file.text().contains(form)))
        {
            Some(file) => self.report(file, trail, message),
            None => self.note(|| Problem::new(message)),
        }
    }

    /// Whether every file has been read and every name found, so that ids can be trusted.
    pub fn all_were_read(&self) -> bool {
        !self.spoiled
    }

    /// Takes the problems so far.
    pub fn problems(&mut self) -> Problems {
        Problems(std::mem::take(&mut self.problems))
    }

    /// Notes a problem that leaves something unread. See [`Loader::all_were_read`].
    pub fn reject(&mut self, file: &File, trail: &[&str], message: impl fmt::Display) {
        self.spoiled = true;
        self.report(file, trail, message);
    }

    pub(super) fn note(&mut self, problem: impl FnOnce() -> Problem) {
        if self.problems.len() < MAX_PROBLEMS {
            let problem = problem();
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
        }
    }

    /// Fails if there has been any problem. After one, ids may be stand-ins and must not be used.
    pub fn checkpoint(&mut self) -> Result<(), Problems> {
        if self.problems.is_empty() {
            Ok(())
        } else {
            Err(self.problems())
        }
    }

    /// A file that must be there.
    pub fn required<'f>(folder: &'f Folder, name: &str) -> Result<&'f File, Problems> {
        folder
            .get(name)
            .ok_or_else(|| Problem::new(format!("{} has no {name}.ron", folder.path)).into())
    }

    /// Runs `work`, which may resolve names, and reports the unknown ones in `file`.
    pub fn resolving<R>(&mut self, file: &File, work: impl FnOnce() -> R) -> R {
        let (result, unknown) = self.names.in_scope(work);
        for (name, message) in unknown {
            // A name that was put together from a folder and a fixed part is found by its folder.
            let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
            let written = if file.text().contains(&format!("\"{name}\"")) {
                &name
            } else {
                folder
            };
            self.reject(file, &[written], message);
        }
        result
    }

    /// Reads a whole file as one value.
    pub fn read<T: DeserializeOwned>(&mut self, file: &File) -> Option<T> {
        let text = file.text();
        if let Some((line, _)) = text
            .lines()
            .enumerate()
            .find(|(_, line)| line.contains(['\u{FFFD}', '\0']))
        {
            self.note(|| {
                Problem::at(
                    file,
                    line + 1,
                    1,
                    "this is not UTF-8: save the file as UTF-8",
                )
            });
            self.spoiled = true;
            return None;
        }
        let result = self.resolving(file, || dialect().from_str(&text));
        self.spoiled |= result.is_err();
        let failed = |error: ron::error::SpannedError| {
            self.note(|| Problem::at(file, error.span.end.line, error.span.end.col, error.code));
        };
        result.map_err(failed).ok()
    }

    /// Declares one name that stands in `file`.
    pub fn declare<T: Kind>(&mut self, file: &File, name: &str) -> Option<Id<T>> {
        self.names
            .declare(name)
            .map_err(|message| self.report(file, &[name], message))
            .ok()
    }

    /// The first pass over files that each hold a map of names to `T`s.
    pub fn declare_keys<'f, T: Kind>(&mut self, files: impl IntoIterator<Item = &'f File>) {
        for file in files {
            for (name, _) in self
                .read::<Entries<String, IgnoredAny>>(file)
                .unwrap_or_default()
                .0
            {
                self.declare::<T>(file, &name);
            }
        }
    }

    /// The second pass over the same files.
    pub fn read_maps<'f, T: DeserializeOwned>(
        &mut self,
        files: impl IntoIterator<Item = &'f File>,
    ) -> Table<T> {
        let maps = files
            .into_iter()
            .map(|file| self.read::<Entries<String, T>>(file).unwrap_or_default());
        maps.flat_map(|map| map.0).map(|(_, value)| value).collect()
    }
}
