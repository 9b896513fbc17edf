//! The versions of a world that was edited while it was being recorded.
//!
//! The last version is the one on disk. Each reload stores only what it overwrote, so the earlier
//! ones are found by undoing reloads, from the last back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::assets::Folder;
use crate::game::Sources;

/// Whether a file is of the built-in art and not of the world, and its path in that folder.
type Address = (bool, String);

/// A file as it was before a reload.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OldFile {
    address: Address,
    /// `None` if it was not there.
    bytes: Option<Vec<u8>>,
}

impl OldFile {
    /// What it takes to get from `new` back to `old`.
    pub fn between(old: &Sources, new: &Sources) -> Vec<OldFile> {
        let (old, new) = (files(old), files(new));
        let added = new.keys().filter(|address| !old.contains_key(address));
        let changed = old
            .keys()
            .filter(|address| old.get(address) != new.get(address));
        let as_it_was = |address: &Address| OldFile {
            address: address.clone(),
            bytes: old.get(address).map(|bytes| bytes.to_vec()),
        };
        added.chain(changed).map(as_it_was).collect()
    }
}

/// The sources as they were before these reloads.
pub fn undo(latest: &Sources, reloads: &[OldFile]) -> Sources {
    let mut files = files(latest);
    for OldFile { address, bytes } in reloads.iter().rev() {
        match bytes {
            Some(bytes) => files.insert(address.clone(), bytes),
            None => files.remove(address),
        };
    }
    let (mut world, mut sprites) = (Folder::default(), Folder::default());
    for ((is_art, path), bytes) in files {
        let folder = if is_art { &mut sprites } else { &mut world };
        folder.insert(path, bytes.to_vec());
    }
    Sources { world, sprites }
}

fn files(sources: &Sources) -> BTreeMap<Address, &[u8]> {
    let mut files = BTreeMap::new();
    for (is_art, folder) in [(false, &sources.world), (true, &sources.sprites)] {
        for (name, file) in folder.under("") {
            files.insert((is_art, format!("{name}.ron")), &file.bytes[..]);
        }
        for (name, file) in folder.images_under("") {
            files.insert((is_art, name.to_owned()), &file.bytes[..]);
        }
    }
    files
}
