//! Packing a recording, and the thread that writes one so that no frame waits for a disk.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::OldFile;
use super::format::{Entry, FORMAT, MAGIC, Start, check_size};
use crate::game::{Game, Settings, Snapshot};

/// Parts that can wait for the disk: some minutes of play. With any more, the game waits too.
const QUEUE: usize = 256;

/// A game at one moment. It is quick to take, and only turned into text if it is written.
pub struct Moment {
    snapshot: Snapshot,
    settings: Settings,
    rules_and_world: (u32, u64),
    spare_entities: u16,
}

impl Moment {
    pub fn of(game: &Game) -> Moment {
        Moment {
            snapshot: game.snapshot(),
            settings: game.settings().clone(),
            rules_and_world: game.content().rules_and_world(),
            spare_entities: game.content().world.spare_entities,
        }
    }

    fn to_entry(&self) -> Result<Entry, String> {
        Ok(Entry::Start(Box::new(Start {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            rules_and_world: self.rules_and_world,
            spare_entities: self.spare_entities,
            settings: self.settings.to_text()?,
            save: self.snapshot.to_save()?.to_text()?,
        })))
    }
}

pub enum Part {
    Start(Arc<Moment>),
    /// Encoded entries, and the ticks that they last.
    Played(Vec<u8>, u64),
    Reload(Vec<OldFile>),
    /// Is answered once all that came before is written.
    Report(SyncSender<()>),
}

/// Writes a whole recording. After each part, what has been written so far can be played.
pub fn write(mut out: impl Write, parts: impl IntoIterator<Item = Part>) -> io::Result<()> {
    out.write_all(&[MAGIC, &[FORMAT]].concat())?;
    let mut packer = ZlibEncoder::new(out, Compression::default());
    // One byte is kept back for the end.
    let (mut size, mut ticks) = (1, 0);
    for part in parts {
        let mut bytes = Vec::new();
        match part {
            Part::Start(moment) => moment
                .to_entry()
                .map_err(io::Error::other)?
                .append_to(&mut bytes),
            Part::Played(entries, length) => (bytes, ticks) = (entries, ticks + length),
            Part::Reload(files) => {
                for file in files {
                    Entry::Reload(file).append_to(&mut bytes);
                }
            }
            Part::Report(done) => {
                let _unheard = done.send(());
                continue;
            }
        }
        size += bytes.len();
        check_size(size, ticks).map_err(io::Error::other)?;
        packer.write_all(&bytes)?;
        packer.flush()?;
    }
    let mut end = Vec::new();
    Entry::End.append_to(&mut end);
    packer.write_all(&end)?;
    packer.finish().map(drop)
}

/// The writing thread, as the game's thread sees it.
pub struct Scribe {
    parts: SyncSender<Part>,
    thread: JoinHandle<Result<(), String>>,
}

impl Scribe {
    pub fn start(path: &Path) -> Result<Scribe, String> {
        let name = path.display().to_string();
        let describe = move |error| format!("cannot write {name}: {error}");
        let file = File::create(path).map_err(&describe)?;
        let (parts, inbox): (_, Receiver<Part>) = sync_channel(QUEUE);
        let thread = thread::spawn(move || write(file, inbox).map_err(describe));
        Ok(Scribe { parts, thread })
    }

    /// Returns false once the thread has failed. [`Scribe::finish`] says why.
    pub fn give(&self, part: Part) -> bool {
        self.parts.send(part).is_ok()
    }

    /// Ends the file, and waits for it.
    pub fn finish(self) -> Result<(), String> {
        drop(self.parts);
        self.thread
            .join()
            .unwrap_or_else(|_| Err("the recording thread has stopped".to_owned()))
    }
}
