//! Plays one of a world's sounds: `cargo run --example listen worlds/orchard title`.

use std::error::Error;
use std::time::Duration;

use seckel::assets::{Folder, Loader, Problems, load_sounds};
use seckel::engine::SoundRequest;
use seckel::platform::Speaker;

fn main() {
    if let Err(error) = listen() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn listen() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let both = arguments.next().zip(arguments.next());
    let (world, name) = both.ok_or("usage: listen WORLD SOUND")?;
    let world = Folder::read(world.as_ref()).map_err(Problems::from)?;
    let mut loader = Loader::default();
    let sounds = load_sounds(&world, &mut loader);
    loader.checkpoint()?;
    let score = &sounds[loader.names.require(&name.to_string_lossy())?];

    let speaker = Speaker::open();
    speaker.send(SoundRequest::Effect(score.clone()));
    // A little longer, for the device to open and to empty.
    std::thread::sleep(Duration::from_millis(u64::from(score.milliseconds()) + 500));
    Ok(())
}
