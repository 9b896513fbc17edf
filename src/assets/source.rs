//! Which files of a sprites folder make a sheet together, and what their pictures are called.

use std::collections::HashSet;

use super::sheet::SheetFile;
use super::{File, Folder, Kind, Loader, Problem, did_you_mean};
use crate::engine::{Animation, Terrain};

/// What a sheet is made from: a RON file, an image, or both.
pub(super) struct Source<'f> {
    name: &'f str,
    /// The RON file if there is one, or else the image.
    file: &'f File,
    pub written: Option<SheetFile>,
    /// With its name in the folder.
    pub image: Option<(&'f str, &'f File)>,
}

impl Source<'_> {
    /// Notes a problem: at the last of a trail of words, if there is any text to show.
    pub fn report(&self, loader: &mut Loader, trail: &[&str], message: String) {
        match self.written {
            Some(_) => loader.report(self.file, trail, message),
            None => loader.note(|| Problem::new(format!("{}: {message}", self.file.path))),
        }
    }

    /// What has no name of its own goes by the sheet's.
    pub fn full_name(&self, name: &str) -> String {
        let slash = if name.is_empty() { "" } else { "/" };
        format!("{}{slash}{name}", self.name)
    }

    /// Keeps quiet about uses of its pictures, some of which a mistake has left unmade.
    pub fn excuse(&self, loader: &mut Loader) {
        excuse(self.name, loader);
    }

    pub fn declared<T: Kind>(&self, entries: Vec<(String, T)>, loader: &mut Loader) -> Vec<T> {
        let declare = |(name, value): (String, T)| {
            let id = loader.names.declare::<T>(&self.full_name(&name));
            id.map(|_| value)
                .map_err(|message| self.report(loader, &[&name, &format!("\"{name}\":")], message))
                .ok()
        };
        entries.into_iter().filter_map(declare).collect()
    }
}

fn excuse(sheet: &str, loader: &mut Loader) {
    loader.names.excuse::<Animation>(sheet);
    loader.names.excuse::<Terrain>(sheet);
}

/// Every sheet, and every image that no sheet uses, in the order of the images' paths.
pub(super) fn sources<'f>(sprites: &'f Folder, loader: &mut Loader) -> Vec<Source<'f>> {
    let stem = |image: &'f str| image.rsplit_once('.').map_or(image, |(stem, _)| stem);
    let (mut sources, mut taken) = (Vec::new(), HashSet::new());
    for (name, file) in sprites.under("").filter(|(name, _)| *name != "palette") {
        let Some(written) = loader.read::<SheetFile>(file).filter(|_| !loader.is_full()) else {
            excuse(name, loader);
            continue;
        };
        let image = written.image.as_ref().and_then(|path| {
            let found = find_image(sprites, name, path);
            let missing = |message| {
                loader.report(file, &[path], message);
                excuse(name, loader);
            };
            found.map_err(missing).ok()
        });
        taken.extend(image.map(|(name, _)| stem(name)));
        sources.push(Source {
            name,
            file,
            written: Some(written),
            image,
        });
    }
    // `hero.aseprite` comes before `hero.png`, which is then passed over as an export of it.
    for (name, file) in sprites
        .images_under("")
        .filter(|(name, _)| taken.insert(stem(name)))
    {
        sources.push(Source {
            name: stem(name),
            file,
            written: None,
            image: Some((name, file)),
        });
    }
    sources.sort_by_key(|source| source.image.map(|(name, _)| name));
    sources
}

/// The image at `path`, counted from the folder of the sheet called `sheet`.
fn find_image<'f>(
    sprites: &'f Folder,
    sheet: &str,
    path: &str,
) -> Result<(&'f str, &'f File), String> {
    if path.starts_with(['/', '\\']) || path.split(['/', '\\']).any(|part| part == "..") {
        return Err("an image must be in the sheet's own folder, or in one inside it".to_owned());
    }
    let folder = &sheet[..sheet.rfind('/').map_or(0, |slash| slash + 1)];
    let inside = format!("{folder}{}", path.trim_start_matches("./"));
    sprites.image(&inside).ok_or_else(|| {
        let others = sprites.images_under(folder).map(|(name, _)| name);
        format!(
            "there is no PNG or Aseprite file \"{path}\" beside this sheet{}",
            did_you_mean(path, others)
        )
    })
}
