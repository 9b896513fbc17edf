//! Hot reload: a world on disk is loaded again whenever one of its files is saved.
//!
//! A thread sleeps until the system reports a change, then reads, loads and checks the whole world.
//! It never asks what changed, so it makes no difference how an editor saves.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use notify::{RecursiveMode, Watcher as _};

use super::recording::OldFile;
use super::{Session, WorldOptions, warn};
use crate::assets::Problems;
use crate::engine::{Point, Rect, TICKS_PER_SECOND, View};
use crate::game::view::ui::Ui;
use crate::game::{CANVAS, Game, Settings, Sources};

/// Saving takes several steps. The files are read after this much quiet, or at the latest this late.
const QUIET: Duration = Duration::from_millis(60);
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// The most lines of a mistake that are shown. All of it goes to stderr.
const MAX_LINES: usize = 9;

enum News {
    /// A new game of the new world, and the way back to the old one.
    Loaded(Box<Game>, Vec<OldFile>),
    /// The files are again those that are being played.
    Mended,
    Mistake(String),
}

/// Watches a world's folders for the game's thread.
pub struct Watcher {
    news: Receiver<News>,
    /// The thread ends when this is dropped.
    _subscription: Option<notify::RecommendedWatcher>,
    mistake: Option<String>,
    /// The ticks for which it still says that it has reloaded.
    announcing: u32,
}

impl Watcher {
    /// `None` if all of the world is built in. `playing` is what the game was loaded from.
    pub fn start(options: &WorldOptions, playing: Sources) -> Option<Watcher> {
        options.world.as_ref().or(options.sprites.as_ref())?;
        let ((changed, changes), (report, news)) = (channel(), channel());
        let subscription = subscribe(options, changed)
            .map_err(|error| {
                warn(format_args!(
                    "warning: saved files will not be reloaded: {error}"
                ))
            })
            .ok();
        let options = options.clone();
        thread::spawn(move || {
            keep_loading(&options, playing, &changes, |news| {
                let _game_is_over = report.send(news);
            });
        });
        Some(Watcher {
            news,
            _subscription: subscription,
            mistake: None,
            announcing: 0,
        })
    }

    /// Acts on any news. Call it before each tick. Returns whether the world was replaced.
    pub fn serve(&mut self, session: &mut Session) -> bool {
        self.announcing = self.announcing.saturating_sub(1);
        match self.news.try_recv() {
            Ok(News::Loaded(fresh, undo)) => {
                self.mistake = session.reload(*fresh, undo).err();
                self.announcing = TICKS_PER_SECOND;
                return true;
            }
            Ok(News::Mended) => self.mistake = None,
            Ok(News::Mistake(mistake)) => self.mistake = Some(mistake),
            Err(_) => {}
        }
        false
    }

    /// Whether what it draws will stay as it is.
    pub fn is_settled(&self) -> bool {
        self.announcing == 0
    }

    pub fn draw(&self, screen: &mut View, ui: &Ui) {
        let Some(mistake) = &self.mistake else {
            if self.announcing > 0 {
                ui.plate(
                    screen,
                    "Reloaded",
                    Point::new(CANVAS.width, CANVAS.height - 2),
                    ui.green,
                );
            }
            return;
        };
        let (width, line_height) = (CANVAS.width - 8, ui.font.line_height());
        let lines = ui.font.wrap(mistake, width).take(MAX_LINES).count() as i32;
        let top = CANVAS.height - (lines + 1) * line_height - 6;
        screen.fill(
            Rect::new(0, top, CANVAS.width, CANVAS.height - top),
            ui.black,
        );
        screen.fill(Rect::new(0, top, CANVAS.width, 1), ui.red);
        ui.write(
            screen,
            "Not reloaded. The last good version plays on.",
            Point::new(4, top + 4),
            ui.red,
        );
        let body = Rect::new(4, top + 4 + line_height, width, lines * line_height);
        screen.paragraph(&ui.font, mistake, body, ui.ink);
    }
}

fn subscribe(
    options: &WorldOptions,
    changed: Sender<()>,
) -> notify::Result<notify::RecommendedWatcher> {
    let hear = move |event: notify::Result<notify::Event>| {
        // Loading a world opens its files, which must not start another load.
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _game_is_over = changed.send(());
        }
    };
    let mut subscription = notify::RecommendedWatcher::new(
        hear,
        notify::Config::default().with_follow_symlinks(false),
    )?;
    for folder in options.world.iter().chain(&options.sprites) {
        subscription.watch(&folder.canonicalize()?, RecursiveMode::Recursive)?;
    }
    Ok(subscription)
}

/// It looks once at the start, since a file may have been saved while the game was loading.
fn keep_loading(
    options: &WorldOptions,
    mut playing: Sources,
    changes: &Receiver<()>,
    report: impl Fn(News),
) {
    let mut refused = None;
    loop {
        let read = options.sources();
        if read.as_ref() == Ok(&playing) {
            if refused.take().is_some() {
                report(News::Mended);
            }
        } else if refused.as_ref() != Some(&read) {
            match read
                .clone()
                .and_then(|sources| Ok((sources.load()?, sources)))
            {
                Ok((content, sources)) => {
                    let fresh = Game::new(Arc::new(content), Settings::default(), 0);
                    report(News::Loaded(
                        Box::new(fresh),
                        OldFile::between(&playing, &sources),
                    ));
                    (playing, refused) = (sources, None);
                }
                Err(problems) => {
                    warn(&problems);
                    report(News::Mistake(for_the_screen(&problems)));
                    refused = Some(read);
                }
            }
        }
        if changes.recv().is_err() {
            return;
        }
        let first = Instant::now();
        while first.elapsed() < LONGEST_WAIT && changes.recv_timeout(QUIET).is_ok() {}
    }
}

/// The first problem, less the lines that only line up in a terminal's font.
fn for_the_screen(Problems(all): &Problems) -> String {
    let first = Problems(all.iter().take(1).cloned().collect()).to_string();
    let mut lines: Vec<String> = first
        .lines()
        .filter(|line| line.chars().any(char::is_alphanumeric))
        .map(|line| {
            line.trim_start_matches("error:")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect();
    if all.len() > 1 {
        lines.push(format!(
            "The terminal shows this and {} more.",
            all.len() - 1
        ));
    }
    lines.join("\n")
}

/// Replaces `game` by `fresh`, with the same progress and as nearly as can be in the same place.
pub fn move_over(game: &mut Game, mut fresh: Game) -> Result<(), String> {
    let (before, save) = (game.status(), game.snapshot().to_save()?);
    fresh.settings = game.settings().clone();
    let is_exact = fresh.restore(&save);
    if !is_exact && !game.is_under_way() {
        // Otherwise a game would be under way, and would be saved over the player's own.
        fresh.show_title(game.state.saved);
    } else if !is_exact && game.state.place.seed().is_some() {
        // The room or floor has started again. Unless there is rock there now, the player need not.
        let start = fresh.status();
        if (start.place, start.room, start.seed) == (before.place, before.room, before.seed) {
            fresh.move_player_if_open(before.at);
        }
        if game.state.menus.top().is_some() {
            fresh.pause_if_in_danger();
        }
    }
    // Freeing a world takes a while.
    let old = std::mem::replace(game, fresh);
    thread::spawn(move || drop(old));
    Ok(())
}

#[cfg(test)]
mod tests;
