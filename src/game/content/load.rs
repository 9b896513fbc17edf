//! From two folders of files to [`Content`]: declare every name, read every value, check it all.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Content, Conversation, Item, Shop, World, checks};
use crate::assets::{Art, Entries, File, Folder, Loader, Problems, load_sounds};
use crate::engine::{Animation, StableHasher};
use crate::game::cue::{Cue, Reaction};
use crate::game::dungeon::generator::CustomStage;
use crate::game::dungeon::level::Level;
use crate::game::entity::Entity;
use crate::game::overworld::area::Area;
use crate::game::overworld::area_file;
use crate::game::view::ui::Ui;

/// The files that [`Content`] is made from.
#[derive(Clone, Debug, PartialEq)]
pub struct Sources {
    /// A world. Its own `sprites/` folder adds to the art, or replaces it by name.
    pub world: Folder,
    /// The art that every world starts from.
    pub sprites: Folder,
}

impl Sources {
    /// The game itself, from inside the binary.
    pub fn built_in() -> Sources {
        Sources {
            world: Folder::built_in_orchard(),
            sprites: Folder::built_in_sprites(),
        }
    }

    /// The built-in folders, with those that are given read from disk instead.
    pub fn read(world: Option<&Path>, sprites: Option<&Path>) -> Result<Sources, Problems> {
        Ok(Sources {
            world: world.map_or_else(|| Ok(Folder::built_in_orchard()), Folder::read)?,
            sprites: sprites.map_or_else(|| Ok(Folder::built_in_sprites()), Folder::read)?,
        })
    }

    /// Loads and checks the world. The error has every problem that could be found.
    pub fn load(&self) -> Result<Content, Problems> {
        self.load_with_stages(&[])
    }

    /// The same, with generator stages of your own. A recipe calls one as `Custom(name: "NAME")`.
    pub fn load_with_stages(&self, stages: &[(&str, CustomStage)]) -> Result<Content, Problems> {
        let mut loader = Loader::default();
        let content = self.draft(stages, &mut loader)?;
        loader.checkpoint().map(|()| content)
    }

    /// As much of the world as can be read. Unless `loader` is left with no problem, it may hold
    /// stand-ins, and is fit only for finding more problems in.
    pub(super) fn draft(
        &self,
        stages: &[(&str, CustomStage)],
        loader: &mut Loader,
    ) -> Result<Content, Problems> {
        let folder = &self.world;
        let world_file = Loader::required(folder, "world")?;
        let mut sprites = self.sprites.clone();
        sprites.overlay(folder, "sprites/");
        let art = Art::load(&sprites, loader).map_err(|first| with_syntax_errors(first, folder))?;
        let sounds = load_sounds(folder, loader);

        for (name, _) in stages {
            loader.declare::<CustomStage>(world_file, name);
        }
        loader.declare_keys::<Entity>(maps(folder, "prefabs"));
        loader.declare_keys::<Item>(maps(folder, "items"));
        loader.declare_keys::<Shop>(maps(folder, "shops"));
        loader.declare_keys::<Conversation>(maps(folder, "dialogue"));
        for (name, file) in folder.under("areas/") {
            loader.declare::<Area>(file, name);
        }
        for (name, file) in folder.under("levels/") {
            loader.declare_file::<Level>(file, name);
        }

        let world = loader.read::<World>(world_file);
        let goals = optional(folder, "goals", loader);
        let cues = read_cues(folder, loader);
        let prefabs = loader.read_maps(maps(folder, "prefabs"));
        let items = loader.read_maps(maps(folder, "items"));
        let shops = loader.read_maps(maps(folder, "shops"));
        let mut conversations = loader.read_maps(maps(folder, "dialogue"));
        let levels = folder
            .under("levels/")
            .filter_map(|(_, file)| loader.read(file))
            .collect();
        let mine = folder.get("mine").and_then(|file| loader.read(file));
        let areas = area_file::read_all(folder, &art, &mut conversations, loader);
        let ui = loader.resolving(world_file, || Ui::new(&art));
        let Some(world) = world.or_else(stand_in_world) else {
            return Err(loader.problems());
        };

        loader.names.seal();
        let (names, fingerprint) = (loader.names.clone(), fingerprint(folder, loader));
        let mut content = Content {
            names,
            art,
            sounds,
            ui,
            world,
            goals,
            cues,
            prefabs,
            items,
            shops,
            conversations,
            areas,
            levels,
            custom_stages: stages.iter().map(|&(_, stage)| stage).collect(),
            mine,
            fingerprint,
        };
        make_colour_tables(&mut content, folder, loader);
        checks::run(&content, folder, loader);
        Ok(content)
    }
}

/// `NAME.ron`, and every file in `NAME/`.
pub(super) fn maps<'f>(folder: &'f Folder, name: &'f str) -> impl Iterator<Item = &'f File> {
    folder
        .under(name)
        .filter(|(rest, _)| rest.is_empty() || rest.starts_with('/'))
        .map(|(_, file)| file)
}

/// Every RON file but those of the art.
pub(super) fn rule_files(folder: &Folder) -> impl Iterator<Item = (&str, &File)> {
    let all = folder.under("");
    all.filter(|(name, _)| !name.starts_with("sprites/"))
}

/// With no palette there is no art, and with no art only the syntax of the rest can be tried.
fn with_syntax_errors(mut problems: Problems, folder: &Folder) -> Problems {
    let mut loader = Loader::default();
    for (_, file) in rule_files(folder) {
        loader.read::<IgnoredAny>(file);
    }
    problems.0.extend(loader.problems().0);
    problems
}

/// Takes the place of a `world.ron` that cannot be read, so that the other files can be checked.
fn stand_in_world() -> Option<World> {
    Loader::skim(Folder::built_in_starter().get("world")?)
}

fn read_cues(folder: &Folder, loader: &mut Loader) -> BTreeMap<Cue, Reaction> {
    let mut cues = BTreeMap::new();
    for (cue, reaction) in optional::<Entries<Cue, Reaction>>(folder, "cues", loader).0 {
        if cues.insert(cue, reaction).is_some() {
            let (name, message) = (format!("{cue:?}"), "this cue is given twice");
            loader.report_among(folder.get("cues"), &[&name, &name], message);
        }
    }
    cues
}

fn optional<T: DeserializeOwned + Default>(folder: &Folder, name: &str, loader: &mut Loader) -> T {
    folder
        .get(name)
        .and_then(|file| loader.read(file))
        .unwrap_or_default()
}

fn make_colour_tables(content: &mut Content, folder: &Folder, loader: &mut Loader) {
    let Content {
        art,
        levels,
        items,
        names,
        ..
    } = content;
    for level in levels.values_mut() {
        level.lamplight = Some(art.palette.shade_table(|colour| colour.lit(level.light)));
    }
    for (item, name) in items.values_mut().iter_mut().zip(names.all::<Item>()) {
        if let Some(Err(message)) = item
            .costume
            .as_mut()
            .map(|costume| costume.prepare(&art.letters))
        {
            loader.report_among(maps(folder, "items"), &[name, "recolour"], message);
        }
    }
}

/// White space is left out, so that line endings and tabs make no other world.
fn fingerprint(folder: &Folder, loader: &Loader) -> u64 {
    let mut hasher = StableHasher::default();
    for (name, file) in rule_files(folder) {
        name.hash(&mut hasher);
        file.text()
            .split_whitespace()
            .for_each(|word| word.hash(&mut hasher));
    }
    loader.names.all::<Animation>().hash(&mut hasher);
    hasher.finish()
}
