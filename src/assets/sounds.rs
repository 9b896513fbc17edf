//! A world's `sounds` folder: files that map names to effects and tunes.

use std::sync::Arc;

use super::{Entries, Folder, Kind, Loader, Table};
use crate::engine::{Score, ScoreError, WrittenScore};

/// Repeats let a few bytes stand for many notes, so the size of a file is no limit on memory.
const MAX_SOUNDS: usize = 1000;

impl Kind for Arc<Score> {
    const NOUN: &'static str = "sound";
}

/// Reads every file under `sounds/`, if there are any, and declares each name to `loader`.
pub fn load_sounds(world: &Folder, loader: &mut Loader) -> Table<Arc<Score>> {
    let mut sounds = Vec::new();
    for (_, file) in world.under("sounds/") {
        let entries = loader.read::<Entries<String, WrittenScore>>(file);
        if entries.is_none() {
            loader.excuse_keys::<Arc<Score>>(file);
        }
        for (name, written) in entries.unwrap_or_default().0 {
            if loader.names.all::<Arc<Score>>().len() == MAX_SOUNDS {
                let message = format!("a world has at most {MAX_SOUNDS} sounds");
                loader.report(file, &[&name], message);
                break;
            }
            // A sound with a mistake keeps its name, so that its users are not reported too.
            let declared = loader.declare_key::<Arc<Score>>(file, &name);
            match declared.map(|_| Score::new(&written)) {
                Some(Ok(score)) => sounds.push(Arc::new(score)),
                Some(Err(ScoreError { line, message })) => {
                    loader.report(file, &[&name, line.unwrap_or_default()], message);
                }
                None => {}
            }
        }
    }
    Table::from_iter(sounds)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problems(text: &str) -> String {
        let (mut world, mut loader) = (Folder::default(), Loader::default());
        world.insert("sounds/some.ron", text.as_bytes().to_vec());
        load_sounds(&world, &mut loader);
        loader.checkpoint().unwrap_err().to_string()
    }

    fn sound(name: impl std::fmt::Display, notes: &str) -> String {
        format!("\"{name}\": (step: 50, tracks: [(wave: Noise, volume: 9, notes: [{notes}])]),\n")
    }

    #[test]
    fn a_world_may_have_no_sounds() {
        let mut loader = Loader::default();
        let sounds = load_sounds(&Folder::default(), &mut loader);
        assert!(sounds.values().is_empty() && loader.checkpoint().is_ok());
    }

    #[test]
    fn each_mistake_is_reported_on_its_own_line() {
        let (wrong, empty) = (sound("a", "\n\"c4 d4\",\n\"e4 h4\""), sound("b", ""));
        let text = format!("{{\n{wrong}{empty}}}");
        for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
            let told = problems(&text);
            assert!(told.contains("\"h4\" is not a note"), "{told}");
            assert!(told.contains("sounds/some.ron:4:1"), "{told}");
            assert!(told.contains("sounds/some.ron:5:1"), "{told}");
        }
    }

    #[test]
    fn a_name_used_twice_and_too_many_sounds_are_refused() {
        let twice = sound("a", "\"c4\"").repeat(2);
        assert!(problems(&format!("{{{twice}}}")).contains("already a sound called \"a\""));
        let many: String = (0..=MAX_SOUNDS).map(|n| sound(n, "\"c4\"")).collect();
        assert!(problems(&format!("{{{many}}}")).contains("at most 1000 sounds"));
    }
}
