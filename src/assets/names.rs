//! Names in files, numbers in memory.
//!
//! Content refers to content by name, but a running game wants a small `Copy` number. An [`Id`] is
//! both: serde reads and writes it as a name. Serde has no way to hand a table to the code that
//! reads a field, so [`Names::in_scope`] lends the table to the thread while the reading lasts. In
//! return, a component is declared once, and is the same type in a file, in play and in a save.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU16;
use std::ops::Index;
use std::sync::Arc;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The most names of one kind.
const MAX_NAMES: usize = 65_000;
/// A longer word gets no suggestion: comparing two takes the square of their length.
const LONGEST_SLIP: usize = 100;

/// A kind of thing that has names. Each kind has names of its own.
pub trait Kind {
    /// What messages call it.
    const NOUN: &'static str;
    /// Whether to mention a name is to declare it.
    const OPEN: bool = false;
}

/// The number of a `T`. It counts from 1, so that an `Option<Id<T>>` is no larger.
pub struct Id<T>(NonZeroU16, PhantomData<fn() -> T>);

impl<T> Id<T> {
    fn from_index(index: usize) -> Option<Self> {
        Some(Id(
            NonZeroU16::new(u16::try_from(index + 1).ok()?)?,
            PhantomData,
        ))
    }

    /// Whether it stands for a name that was not found. No world that has loaded holds such an id.
    pub fn is_stand_in(self) -> bool {
        self.0 == NonZeroU16::MAX
    }

    /// Its place in a list of all `T`s.
    pub fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

impl<T: Kind> Id<T> {
    /// The id of a name in the scope, if it has one.
    pub fn lookup(name: &str) -> Option<Self> {
        SCOPE.with_borrow(|scope| scope.names.find(name))
    }

    /// The id of a name in the scope. An unknown name is noted and given a stand-in, so that reading
    /// can go on and find the file's other mistakes. What was read is then checked, but never played.
    pub fn resolve(name: &str) -> Self {
        SCOPE.with_borrow_mut(|Scope { names, unknown }| {
            let found = names
                .find(name)
                .or_else(|| (T::OPEN && !names.sealed).then(|| names.declare(name).ok())?);
            found.unwrap_or_else(|| {
                unknown.push(Unknown {
                    noun: T::NOUN,
                    name: name.to_owned(),
                    address: name.as_ptr().addr(),
                });
                Id(NonZeroU16::MAX, PhantomData)
            })
        })
    }
}

// Deriving these would ask the same of `T`, of which an id holds none.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl<T: Kind> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SCOPE.with_borrow(|scope| serializer.serialize_str(scope.names.name(*self)))
    }
}

impl<'de, T: Kind> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ByName<T>(PhantomData<T>);

        impl<T: Kind> Visitor<'_> for ByName<T> {
            type Value = Id<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name in quotes")
            }

            fn visit_str<E>(self, name: &str) -> Result<Id<T>, E> {
                Ok(Id::resolve(name))
            }
        }

        deserializer.deserialize_str(ByName(PhantomData))
    }
}

/// One use of a name that was not found.
pub(super) struct Unknown {
    pub noun: &'static str,
    pub name: String,
    /// Where the name was in memory. A parser lends out slices of its text, so this tells the line.
    pub address: usize,
}

#[derive(Default)]
struct Scope {
    names: Names,
    unknown: Vec<Unknown>,
}

thread_local! {
    static SCOPE: RefCell<Scope> = RefCell::default();
}

#[derive(Clone, Debug, Default)]
struct List {
    in_order: Vec<String>,
    places: HashMap<String, usize>,
    excused: HashSet<String>,
}

/// The names of everything, kind by kind. Cloning it is cheap.
#[derive(Clone, Debug, Default)]
pub struct Names {
    lists: Arc<HashMap<&'static str, List>>,
    sealed: bool,
}

impl Names {
    /// Gives a name the next id of its kind.
    pub fn declare<T: Kind>(&mut self, name: &str) -> Result<Id<T>, String> {
        let list = Arc::make_mut(&mut self.lists).entry(T::NOUN).or_default();
        if list.places.contains_key(name) {
            let article = if T::NOUN.starts_with(['a', 'i']) {
                "an"
            } else {
                "a"
            };
            return Err(format!(
                "there is already {article} {} called \"{name}\"",
                T::NOUN
            ));
        }
        let id = Id::from_index(list.in_order.len())
            .filter(|id| id.index() < MAX_NAMES)
            .ok_or_else(|| too_many(T::NOUN))?;
        list.places.insert(name.to_owned(), id.index());
        list.in_order.push(name.to_owned());
        Ok(id)
    }

    /// Notes a name that a file with a mistake would have declared, along with all that begin with
    /// it and a slash. To report each use of them would only bury that mistake.
    pub(super) fn excuse<T: Kind>(&mut self, name: &str) {
        let list = Arc::make_mut(&mut self.lists).entry(T::NOUN).or_default();
        list.excused.insert(name.to_owned());
    }

    pub(super) fn is_excused(&self, Unknown { noun, name, .. }: &Unknown) -> bool {
        let folders = name.match_indices('/').map(|(slash, _)| &name[..slash]);
        let mut stems = folders.take(super::files::MAX_DEPTH + 1).chain([&**name]);
        let list = self.lists.get(noun);
        list.is_some_and(|list| stems.any(|stem| list.excused.contains(stem)))
    }

    /// Ends loading: from now on, to mention a name never declares it.
    pub fn seal(&mut self) {
        self.sealed = true;
    }

    /// The id of a name.
    pub fn find<T: Kind>(&self, name: &str) -> Option<Id<T>> {
        Id::from_index(*self.lists.get(T::NOUN)?.places.get(name)?)
    }

    /// The id of a name, or a message that suggests another.
    pub fn require<T: Kind>(&self, name: &str) -> Result<Id<T>, String> {
        self.find(name).ok_or_else(|| self.not_found(T::NOUN, name))
    }

    /// The name of an id.
    pub fn name<T: Kind>(&self, id: Id<T>) -> &str {
        self.all::<T>().get(id.index()).map_or("", String::as_str)
    }

    /// Every name of a kind, in the order of their ids.
    pub fn all<T: Kind>(&self) -> &[String] {
        self.lists.get(T::NOUN).map_or(&[], |list| &list.in_order)
    }

    /// Runs `work`, in which ids are read and written by these names. Also returns each name that
    /// was not known.
    pub(super) fn in_scope<R>(&mut self, work: impl FnOnce() -> R) -> (R, Vec<Unknown>) {
        let outer = SCOPE.replace(Scope {
            names: std::mem::take(self),
            unknown: Vec::new(),
        });
        let result = work();
        let Scope { names, unknown } = SCOPE.replace(outer);
        *self = names;
        (result, unknown)
    }

    pub(super) fn not_found(&self, noun: &str, name: &str) -> String {
        let empty = List::default();
        let list = self.lists.get(noun).unwrap_or(&empty);
        if list.in_order.len() == MAX_NAMES {
            return too_many(noun);
        }
        let known = list.in_order.iter().chain(&list.excused);
        let hint = did_you_mean(name, known.map(String::as_str));
        format!("there is no {noun} called \"{name}\"{hint}")
    }
}

fn too_many(noun: &str) -> String {
    format!("a world has at most {MAX_NAMES} {noun}s")
}

/// The end of a message that suggests the nearest of the `known` words, or nothing if none is near.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    if word.len() > LONGEST_SLIP {
        return String::new();
    }
    let (most_slips, small) = ((word.len() / 3).clamp(1, 4), word.to_lowercase());
    let close = known
        .into_iter()
        .filter(|other| other.len().abs_diff(word.len()) <= 2 * most_slips)
        .map(|other| (strsim::osa_distance(&small, &other.to_lowercase()), other))
        .filter(|&(slips, _)| slips <= most_slips)
        .min();
    close.map_or(String::new(), |(_, other)| {
        format!("; did you mean \"{other}\"?")
    })
}

/// Every `T`, by its id.
#[derive(Clone, Debug)]
pub struct Table<T>(Vec<T>);

impl<T> Table<T> {
    /// Each with its id, in the order in which they were declared.
    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        (0..).map_while(Id::from_index).zip(&self.0)
    }

    /// The one with this id. `None` for a stand-in.
    pub fn get(&self, id: Id<T>) -> Option<&T> {
        self.0.get(id.index())
    }

    /// All of them.
    pub fn values(&self) -> &[T] {
        &self.0
    }

    /// All of them, to change or add to while loading.
    pub fn values_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T> FromIterator<T> for Table<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Table(values.into_iter().collect())
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;
    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}
