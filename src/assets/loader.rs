//! Reads RON files, and keeps going after a mistake so that all of them can be shown at once.
//!
//! Files refer to each other in circles, so loading takes two passes: first every name is declared,
//! then every value is read. A name that is not found gets a stand-in, and a file that cannot be
//! read declares nothing, so the ids of all else stay right and all else can still be checked.

use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;

use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::names::Unknown;
use super::{File, Folder, Id, Kind, Names, Problem, Problems, Table, syntax, trail};

/// Past this many, more problems would only bury the first.
const MAX_PROBLEMS: usize = 100;
/// Each report searches a file, so those that only repeat another are limited too.
const MAX_REPORTS: usize = 3 * MAX_PROBLEMS;

fn dialect() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(48)
}

/// Reads one value whose ids are among `names`. The error is a message with the line and column.
pub fn from_ron<T: DeserializeOwned>(text: &str, names: &Names) -> Result<T, String> {
    let (value, unknown) = names.clone().in_scope(|| dialect().from_str(text));
    match unknown.into_iter().next() {
        Some(Unknown { noun, name, .. }) => Err(names.not_found(noun, &name)),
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
    reports: usize,
    /// The paths of the files that could not be read, and of those that were given a stand-in.
    unread: HashSet<String>,
    with_stand_ins: HashSet<String>,
    /// The kinds that have had a stand-in.
    doubtful: HashSet<&'static str>,
}

impl Loader {
    /// Notes a problem at the last of a trail of words in `file`. See [`Problem::near`].
    pub fn report(&mut self, file: &File, trail: &[&str], message: impl fmt::Display) {
        self.note(|| Problem::near(file, trail, message));
    }

    /// Notes a problem in whichever of `files` has the trail's first word in the surest form: as a
    /// key, or else in quotes, or else at all.
    pub fn report_among<'f>(
        &mut self,
        files: impl IntoIterator<Item = &'f File>,
        trail: &[&str],
        message: impl fmt::Display,
    ) {
        let doubt = |file: &&File| {
            let found = trail::find(&file.text(), 0, trail.first().unwrap_or(&""), true);
            (found.is_none(), found.map(|(form, _)| form))
        };
        self.note(|| match files.into_iter().min_by_key(doubt) {
            Some(file) => Problem::near(file, trail, message),
            None => Problem::new(message),
        });
    }

    /// Notes a problem that leaves `file` unread.
    pub fn reject(&mut self, file: &File, trail: &[&str], message: impl fmt::Display) {
        self.unread.insert(file.path.clone());
        self.report(file, trail, message);
    }

    pub(super) fn note(&mut self, problem: impl FnOnce() -> Problem) {
        let was_full = self.is_full();
        self.reports += 1;
        if was_full {
            return;
        }
        let problem = problem();
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
        if self.is_full()
            && let Some(last) = self.problems.last_mut()
        {
            last.add_note("there may be more: mend these first");
        }
    }

    /// Whether any more problems would be dropped, and so need not be looked for.
    pub fn is_full(&self) -> bool {
        self.problems.len() >= MAX_PROBLEMS || self.reports >= MAX_REPORTS
    }

    /// How many times a problem has been reported.
    pub fn reports(&self) -> usize {
        self.reports
    }

    /// Whether nothing has kept this file from being read.
    pub fn was_read(&self, file: &File) -> bool {
        !self.unread.contains(&file.path)
    }

    /// Whether every name in this file was found.
    pub fn found_all_in(&self, file: &File) -> bool {
        !self.with_stand_ins.contains(&file.path)
    }

    /// Whether every name of this kind was found, in all files.
    pub fn found_every<T: Kind>(&self) -> bool {
        !self.doubtful.contains(T::NOUN)
    }

    /// Takes the problems so far.
    pub fn problems(&mut self) -> Problems {
        Problems(std::mem::take(&mut self.problems))
    }

    /// Fails if there has been any problem. After one, ids may be stand-ins.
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
        let text = file.text();
        let (result, unknown) = self.names.in_scope(work);
        self.report_unknown(file, &text, unknown);
        result
    }

    fn report_unknown(&mut self, file: &File, text: &str, unknown: Vec<Unknown>) {
        let mut last_stem = None;
        for lost in &unknown {
            self.with_stand_ins.insert(file.path.clone());
            self.doubtful.insert(lost.noun);
            if self.is_full() || self.names.is_excused(lost) {
                continue;
            }
            let message = |names: &Names| names.not_found(lost.noun, &lost.name);
            let start = lost.address.wrapping_sub(text.as_ptr().addr());
            if start < text.len() {
                let (span, message) = (start..start + lost.name.len(), message(&self.names));
                self.note(|| Problem::underlining(file, text, span, message));
                continue;
            }
            // It was put together from a stem that the file gives and a fixed ending, as a theme's
            // pictures are. One slip loses them all, so the first is enough.
            let stems = lost.name.rmatch_indices(['/', '_']).take(2);
            let mut stems = stems.map(|(end, _)| &lost.name[..end]);
            let stem = stems.find(|stem| text.contains(&format!("\"{stem}\"")));
            if stem.is_none() || stem != last_stem {
                self.report(file, &[stem.unwrap_or(&lost.name)], message(&self.names));
            } else {
                self.reports += 1;
            }
            last_stem = stem;
        }
    }

    /// Reads a whole file as one value.
    pub fn read<T: DeserializeOwned>(&mut self, file: &File) -> Option<T> {
        let text = file.text();
        let result = match text.match_indices(['\u{FFFD}', '\0']).next() {
            Some((at, letter)) => Err((
                at..at + letter.len(),
                "this is not UTF-8: save the file as UTF-8".to_owned(),
            )),
            None => {
                let (result, unknown) = self.names.in_scope(|| dialect().from_str(&text));
                self.report_unknown(file, &text, unknown);
                result.map_err(|error| syntax::explain(&text, error))
            }
        };
        let failed = |(span, message)| {
            self.unread.insert(file.path.clone());
            self.note(|| Problem::underlining(file, &text, span, message));
        };
        result.map_err(failed).ok()
    }

    /// Reads a file for its shape alone: every id is a stand-in, and nothing is reported.
    pub fn skim<T: DeserializeOwned>(file: &File) -> Option<T> {
        let (text, mut nameless) = (file.text(), Names::default());
        nameless.seal();
        let is_text = !text.contains(['\u{FFFD}', '\0']);
        let (value, _) = nameless.in_scope(|| dialect().from_str(&text));
        value.ok().filter(|_| is_text)
    }

    /// Declares one name that stands in `file`.
    pub fn declare<T: Kind>(&mut self, file: &File, name: &str) -> Option<Id<T>> {
        self.names
            .declare(name)
            .map_err(|message| self.report(file, &[name], message))
            .ok()
    }

    /// Declares a key of the map in `file`, which may have the same key before it.
    pub(super) fn declare_key<T: Kind>(&mut self, file: &File, name: &str) -> Option<Id<T>> {
        let declared = self.names.declare(name);
        let report = |message| self.report(file, &[name, &format!("\"{name}\":")], message);
        declared.map_err(report).ok()
    }

    /// Keeps quiet about uses of the names that a map which cannot be read seems to hold.
    pub(super) fn excuse_keys<T: Kind>(&mut self, file: &File) {
        trail::likely_keys(&file.text()).for_each(|key| self.names.excuse::<T>(key));
    }

    /// The first pass over a file that is one `T`.
    pub fn declare_file<T: Kind + DeserializeOwned>(&mut self, file: &File, name: &str) {
        match Loader::skim::<T>(file) {
            Some(_) => drop(self.declare::<T>(file, name)),
            None => self.names.excuse::<T>(name),
        }
    }

    /// The first pass over files that each hold a map of names to `T`s.
    pub fn declare_keys<'f, T: Kind + DeserializeOwned>(
        &mut self,
        files: impl IntoIterator<Item = &'f File>,
    ) {
        for file in files {
            let Some(Entries(entries)) = Loader::skim::<Entries<String, T>>(file) else {
                self.excuse_keys::<T>(file);
                continue;
            };
            for (name, _) in entries {
                self.declare_key::<T>(file, &name);
            }
        }
    }

    /// The second pass over the same files. Of two values with one name, the first is kept.
    pub fn read_maps<'f, T: Kind + DeserializeOwned>(
        &mut self,
        files: impl IntoIterator<Item = &'f File>,
    ) -> Table<T> {
        let mut values = Vec::new();
        for file in files {
            for (name, value) in self.read::<Entries<String, T>>(file).unwrap_or_default().0 {
                if self.names.find::<T>(&name).map(Id::index) == Some(values.len()) {
                    values.push(value);
                }
            }
        }
        Table::from_iter(values)
    }
}
