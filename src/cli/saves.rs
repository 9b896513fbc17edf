//! The save folder, and the thread that writes to it so that no frame waits for a disk.
//!
//! ```text
//! settings.ron
//! WORLD/save.ron              the save
//! WORLD/save.previous.ron     the good one before it
//! WORLD/save.old-N.ron        one that New game put by
//! WORLD/save.damaged-N.ron    one that could not be read, as it was found
//! ```

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::write_file;
use crate::game::{Save, SaveError, SaveStatus, Settings, Snapshot};
use crate::platform::{FolderLock, read_at_most, spare_name};

const LARGEST_FILE: u64 = 64 << 20;

pub struct Saves {
    /// `None` if the file there is to be left alone.
    settings: Option<PathBuf>,
    pub settings_trouble: Option<String>,
    save: PathBuf,
    /// Without it no save is written.
    lock: Option<FolderLock>,
    /// The text of the newest good save.
    good: Option<String>,
    /// Whether that belongs to a game that New game has ended.
    superseded: bool,
}

/// `None` if there is no such file.
fn read_text(path: &Path) -> io::Result<Option<String>> {
    match read_at_most(path, LARGEST_FILE) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(encoding_rs::UTF_8.decode(&bytes?).0.into_owned())),
    }
}

impl Saves {
    /// Reads the settings, and does not touch the save yet.
    pub fn new(folder: &Path, world: &str) -> (Saves, Settings) {
        let path = folder.join("settings.ron");
        let text = read_text(&path).map_err(|error| error.to_string());
        let read = text
            .and_then(|text| text.map_or(Ok(Settings::default()), |text| Settings::parse(&text)));
        let trouble = read.as_ref().err().map(|cause| {
            format!(
                "{} is left alone, and options will not be kept: {cause}",
                path.display()
            )
        });
        let saves = Saves {
            settings: read.is_ok().then_some(path),
            settings_trouble: trouble,
            save: folder.join(world).join("save.ron"),
            lock: None,
            good: None,
            superseded: false,
        };
        (saves, read.unwrap_or_default())
    }

    pub fn folder(&self) -> &Path {
        self.save.parent().unwrap_or(&self.save)
    }

    fn previous(&self) -> PathBuf {
        self.save.with_extension("previous.ron")
    }

    /// Takes the folder, and finds the newest save that can be read.
    pub fn open(&mut self) -> Result<(SaveStatus, Option<Save>), String> {
        self.look()
            .map_err(|error| format!("cannot use {}: {error}", self.folder().display()))
    }

    fn look(&mut self) -> io::Result<(SaveStatus, Option<Save>)> {
        let Some(lock) = FolderLock::take(self.folder())? else {
            return Ok((SaveStatus::InUse, None));
        };
        let mut found = (SaveStatus::None, None);
        for (path, status) in [
            (self.save.clone(), SaveStatus::Ready),
            (self.previous(), SaveStatus::Previous),
        ] {
            let Some(text) = read_text(&path)? else {
                continue;
            };
            match Save::parse(&text) {
                Ok(save) => {
                    (found, self.good) = ((status, Some(save)), Some(text));
                    break;
                }
                Err(SaveError::Newer) => return Ok((SaveStatus::Newer, None)),
                Err(SaveError::Damaged(_)) => {
                    fs::rename(&path, spare_name(&self.save, "damaged"))?;
                    found.0 = SaveStatus::Damaged;
                }
            }
        }
        self.lock = Some(lock);
        Ok(found)
    }

    /// At every step, `save.ron` is a whole save: the old one, and at the last step the new.
    fn write(&mut self, snapshot: &Snapshot) -> Result<(), String> {
        if self.lock.is_none() {
            return Ok(());
        }
        let text = snapshot.to_save()?.to_text()?;
        if let Some(good) = self.good.as_ref().filter(|&good| *good != text) {
            let keep_as = if self.superseded {
                spare_name(&self.save, "old")
            } else {
                self.previous()
            };
            write_file(&keep_as, good.as_bytes())?;
        }
        self.superseded = false;
        write_file(&self.save, text.as_bytes())?;
        self.good = Some(text);
        Ok(())
    }

    fn write_settings(&self, settings: &Settings) -> Result<(), String> {
        let Some(path) = &self.settings else {
            return Ok(());
        };
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        write_file(path, settings.to_text()?.as_bytes())
    }
}

pub enum Job {
    Save(Arc<Snapshot>),
    Settings(Box<Settings>),
    /// The next save is of a new game.
    Supersede,
    /// Answers once all that came before is done.
    Report(Sender<()>),
}

/// The writing thread, as the game's thread sees it.
pub struct Keeper {
    jobs: Sender<Job>,
    failures: Receiver<String>,
}

impl Keeper {
    pub fn start(mut saves: Saves) -> Keeper {
        let ((jobs, inbox), (report, failures)) = (channel(), channel());
        std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let mut waiting = std::iter::once(first).chain(inbox.try_iter()).peekable();
                while let Some(job) = waiting.next() {
                    // On a slow disk, only the newest of a row of saves is worth writing.
                    let outcome = match (job, waiting.peek()) {
                        (Job::Save(_), Some(Job::Save(_)))
                        | (Job::Settings(_), Some(Job::Settings(_))) => Ok(()),
                        (Job::Save(snapshot), _) => saves.write(&snapshot),
                        (Job::Settings(settings), _) => saves.write_settings(&settings),
                        (Job::Supersede, _) => {
                            saves.superseded = true;
                            Ok(())
                        }
                        (Job::Report(done), _) => done.send(()).or(Ok(())),
                    };
                    let _unheard = outcome.map_err(|failure| report.send(failure));
                }
            }
        });
        Keeper { jobs, failures }
    }

    pub fn give(&self, job: Job) {
        let _ended = self.jobs.send(job);
    }

    /// The latest write that has failed since this was last asked.
    pub fn failure(&self) -> Option<String> {
        self.failures.try_iter().last()
    }

    /// Waits until all is written.
    pub fn flush(&self) -> Result<(), String> {
        let (done, wait) = channel();
        self.give(Job::Report(done));
        wait.recv()
            .map_err(|_| "the saving thread has stopped".to_owned())?;
        self.failure().map_or(Ok(()), Err)
    }
}
