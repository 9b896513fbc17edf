//! From two folders of files to [`Content`]: declare every name, read every value, check it all.

use std::hash::{Hash, Hasher};
use std::path::Path;

use serde::de::DeserializeOwned;

use super::{Content, Conversation, Item, Shop, World, checks};
use crate::assets::{Art, File, Folder, Kind, Loader, Problems, load_sounds};
use crate::engine::{Animation, StableHasher};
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
        let (folder, loader) = (&self.world, &mut Loader::default());
        let world_file = Loader::required(folder, "world")?;
        let mut sprites = self.sprites.clone();
        sprites.overlay(folder, "sprites/");
        let art = Art::load(&sprites, loader)?;
        let sounds = load_sounds(folder, loader);

        for (name, _) in stages {
            loader.declare::<CustomStage>(world_file, name);
        }
        loader.declare_keys::<Entity>(maps(folder, "prefabs"));
        loader.declare_keys::<Item>(maps(folder, "items"));
        loader.declare_keys::<Shop>(maps(folder, "shops"));
        loader.declare_keys::<Conversation>(maps(folder, "dialogue"));
        declare_files::<Area>(folder, "areas/", loader);
        declare_files::<Level>(folder, "levels/", loader);
        // A file that cannot be read has declared nothing, and each use of its names would be a
        // false alarm. The files that declare no keys can still be tried for their syntax.
        if let Err(mut problems) = loader.checkpoint() {
            for (_, file) in folder
                .under("")
                .filter(|(name, _)| !name.starts_with("sprites/"))
            {
                loader.read::<serde::de::IgnoredAny>(file);
            }
            let more = loader
                .checkpoint()
                .err()
                .into_iter()
                .flat_map(|more| more.0);
            let fresh: Vec<_> = more
                .filter(|problem| !problems.0.contains(problem))
                .collect();
            problems.0.extend(fresh);
            return Err(problems);
        }

        let world = loader.read::<World>(world_file);
        let goals = optional(folder, "goals", loader);
        let cues = optional(folder, "cues", loader);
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
        let Some(world) = world.filter(|_| loader.all_were_read()) else {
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
        loader.checkpoint().map(|()| content)
    }
}

/// `NAME.ron`, and every file in `NAME/`.
pub(super) fn maps<'f>(folder: &'f Folder, name: &'f str) -> impl Iterator<Item = &'f File> {
    folder
        .under(name)
        .filter(|(rest, _)| rest.is_empty() || rest.starts_with('/'))
        .map(|(_, file)| file)
}

/// Each file in a folder is one thing, named as the file is.
fn declare_files<T: Kind>(folder: &Folder, prefix: &str, loader: &mut Loader) {
    for (name, file) in folder.under(prefix) {
        loader.declare::<T>(file, name);
    }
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
    for (name, file) in folder
        .under("")
        .filter(|(name, _)| !name.starts_with("sprites/"))
    {
        name.hash(&mut hasher);
        file.text()
            .split_whitespace()
            .for_each(|word| word.hash(&mut hasher));
    }
    loader.names.all::<Animation>().hash(&mut hasher);
    hasher.finish()
}
