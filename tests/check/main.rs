//! `seckel check`, and the loader behind it, on changed copies of the starter world.

mod files;
mod manual;
mod mistakes;
mod mutations;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// What `seckel new` makes, in a folder with a space and an accent.
struct World(tempfile::TempDir);

/// What a run of the program came to.
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

const FOLDER: &str = "my wörld";

impl World {
    fn new() -> World {
        let world = World(tempfile::tempdir().unwrap());
        assert_eq!(world.seckel(&["new", FOLDER]).status, Some(0));
        world
    }

    fn path(&self, inside: &str) -> PathBuf {
        self.0.path().join(FOLDER).join(inside)
    }

    fn read(&self, inside: &str) -> String {
        fs::read_to_string(self.path(inside)).unwrap()
    }

    fn write(&self, inside: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(inside);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Replaces the last `old` in a file.
    #[track_caller]
    fn edit(&self, inside: &str, old: &str, new: &str) {
        let text = self.read(inside);
        let (before, after) = text.rsplit_once(old).expect(old);
        self.write(inside, [before, new, after].concat());
    }

    fn seckel(&self, arguments: &[&str]) -> Run {
        let mut program = Command::new(env!("CARGO_BIN_EXE_seckel"));
        let output = program.args(arguments).current_dir(&self.0).output();
        let output = output.unwrap();
        Run {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn check(&self) -> Run {
        self.seckel(&["check", FOLDER])
    }
}

impl Run {
    #[track_caller]
    fn assert(&self, status: i32, words: &str) {
        let all = format!("{}{}", self.err, self.out);
        assert!(self.status == Some(status) && all.contains(words), "{all}");
    }

    #[track_caller]
    fn assert_clean(&self) {
        self.assert(0, "has no problems");
        assert_eq!((&*self.err, self.out.lines().count()), ("", 1));
    }
}

#[test]
fn a_new_world_and_the_built_in_one_are_clean() {
    let world = World::new();
    world.check().assert_clean();
    world.seckel(&["check"]).assert_clean();
    let by_option = world.seckel(&["check", "--world", FOLDER]);
    by_option.assert(0, "(2 areas, 1 level, 2 mine floors)");
    world.seckel(&["check", "nowhere"]).assert(1, "nowhere");
    world.seckel(&["check", "."]).assert(1, "has no world.ron");
}

#[test]
fn an_imported_area_that_nothing_leads_to_passes_with_warnings() {
    let world = World::new();
    let bounds = "400 400 300 300 1 2 120 300 660 260 700 340 1 0 100 150 700 150 700 450 100 450";
    fs::write(world.0.path().join("1.txt"), bounds).unwrap();
    for folder in [FOLDER, "fresh"] {
        let import = world.seckel(&["import", "1.txt", "-o", folder]);
        import.assert(0, "area:area-1");
        let run = world.seckel(&["check", folder]);
        run.assert(0, "warning: the exit to \"area-2\" is shut");
    }
    world.check().assert(0, "to the area \"area-1\"");
}

#[test]
fn colours_past_the_palette_are_counted() {
    let (world, mut bytes) = (World::new(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, 256, 2);
    encoder.set_color(png::ColorType::Rgb);
    let pixels = (0..512_u32).flat_map(|n| [n as u8, (n / 256) as u8 * 99, 7]);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&Vec::from_iter(pixels)).unwrap();
    writer.finish().unwrap();
    world.write("sprites/Ramp.PNG", bytes);
    world.check().assert(0, "colours did not fit the palette");
}
