//! Packs the art and the worlds into the binary. They are text, which packs to an eighth of its size.

use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::{env, fs};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    for folder in ["sprites", "worlds/orchard", "worlds/starter"] {
        println!("cargo::rerun-if-changed={folder}");
        let mut files: Vec<(String, Vec<u8>)> = Vec::new();
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() {
                files.push((
                    path.strip_prefix(folder)?.display().to_string(),
                    fs::read(&path)?,
                ));
            }
        }
        let pack = Path::new(&env::var("OUT_DIR")?).join(folder.replace('/', "-"));
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
        packer.write_all(&postcard::to_allocvec(&files).map_err(|error| error.to_string())?)?;
        fs::write(pack, packer.finish()?)?;
    }
    Ok(())
}
