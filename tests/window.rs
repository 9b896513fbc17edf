//! The real window, on an X server of the test's own. It needs Xvfb and xdotool:
//! `cargo test --test window -- --ignored`.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use seckel::engine::{Canvas, Fit, Input, Point, Rect, Screen, Size};
use seckel::game::{CANVAS, Game, Settings, Sources};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, ImageFormat, InputFocus,
    MapState,
};
use x11rb::rust_connection::RustConnection;

/// A process that ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _already_over = self.0.kill();
        let _reaped = self.0.wait();
    }
}

/// An X server with no window manager, and a folder.
struct Desk {
    x: RustConnection,
    display: String,
    folder: tempfile::TempDir,
    _server: Process,
}

struct Window<'d> {
    desk: &'d Desk,
    id: u32,
    program: Process,
}

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(
            start.elapsed() < Duration::from_secs(30),
            "never saw {what}"
        );
        std::thread::sleep(Duration::from_millis(30));
    }
}

impl Desk {
    fn new() -> Desk {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1400x1000x24".split(' '));
        let mut server = Process(
            xvfb.stdout(Stdio::piped())
                .spawn()
                .expect("this test needs Xvfb"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(
            ":{}",
            number.trim().parse::<u32>().expect("Xvfb did not start")
        );
        Desk {
            x: x11rb::connect(Some(&display)).unwrap().0,
            display,
            folder: tempfile::tempdir().unwrap(),
            _server: server,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn seckel(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_seckel"));
        command.args(arguments.split(' ')).current_dir(&self.folder);
        command
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", self.folder.path());
        command
    }

    /// Starts the program, and does for its window what a window manager would.
    fn open(&self, arguments: &str) -> Window<'_> {
        let (program, x) = (Process(self.seckel(arguments).spawn().unwrap()), &self.x);
        let is_shown = |&id: &u32| {
            let attributes = x.get_window_attributes(id).unwrap().reply();
            attributes.is_ok_and(|it| it.map_state == MapState::VIEWABLE)
        };
        let id = eventually("a window", || {
            let tree = x
                .query_tree(x.setup().roots[0].root)
                .unwrap()
                .reply()
                .unwrap();
            tree.children.into_iter().find(is_shown)
        });
        let window = Window {
            desk: self,
            id,
            program,
        };
        window.resize(CANVAS.times(2));
        self.focus(id);
        eventually("a picture", || {
            window
                .picture()
                .iter()
                .any(|&pixel| pixel != 0)
                .then_some(())
        });
        window
    }

    fn focus(&self, id: u32) {
        self.x
            .set_input_focus(InputFocus::NONE, id, x11rb::CURRENT_TIME)
            .unwrap()
            .check()
            .unwrap();
    }

    fn xdotool(&self, arguments: &str) {
        let status = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.expect("this test needs xdotool").success());
    }
}

impl Window<'_> {
    fn resize(&self, size: Size) {
        let place = ConfigureWindowAux::new()
            .x(0)
            .y(0)
            .width(size.width as u32)
            .height(size.height as u32);
        self.desk
            .x
            .configure_window(self.id, &place)
            .unwrap()
            .check()
            .unwrap();
    }

    fn picture(&self) -> Vec<u32> {
        let x = &self.desk.x;
        let size = x.get_geometry(self.id).unwrap().reply().unwrap();
        let image = x.get_image(
            ImageFormat::Z_PIXMAP,
            self.id,
            0,
            0,
            size.width,
            size.height,
            !0,
        );
        let bytes = image.unwrap().reply().unwrap().data;
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF)
            .collect()
    }

    /// Waits until a picture has stood still for a while.
    fn still_picture(&self) -> Vec<u32> {
        eventually("a still picture", || {
            let before = self.picture();
            std::thread::sleep(Duration::from_millis(700));
            (self.picture() == before).then_some(before)
        })
    }

    fn wait_for(&self, what: &str, picture: &[u32]) {
        eventually(what, || (self.picture() == picture).then_some(()));
    }

    /// As its close button would.
    fn close(mut self) {
        let x = &self.desk.x;
        let atom = |name: &str| {
            x.intern_atom(false, name.as_bytes())
                .unwrap()
                .reply()
                .unwrap()
                .atom
        };
        let words = [atom("WM_DELETE_WINDOW"), x11rb::CURRENT_TIME, 0, 0, 0];
        let message = ClientMessageEvent::new(32, self.id, atom("WM_PROTOCOLS"), words);
        x.send_event(false, self.id, EventMask::NO_EVENT, message)
            .unwrap()
            .check()
            .unwrap();
        assert_eq!(
            eventually("it end", || self.program.0.try_wait().unwrap()).code(),
            Some(0)
        );
    }
}

fn in_dungeon() -> Game {
    let mut game = Game::new(
        Sources::built_in().load().unwrap().into(),
        Settings::default(),
        1,
    );
    game.go_to("dungeon:1").unwrap();
    game
}

fn picture_of(game: &Game, window: Size) -> Vec<u32> {
    let (mut canvas, mut pixels) = (Canvas::new(CANVAS), vec![0; window.area()]);
    game.draw(&mut canvas, &mut ());
    Screen::new(CANVAS).refresh(&canvas, window, &mut pixels);
    pixels
}

/// What a window of another size should show, given what one at twice the canvas's size does.
fn refitted(doubled: &[u32], window: Size) -> Vec<u32> {
    let fit = Fit::new(CANVAS, window);
    let pixel = |point: Point| {
        let Point { x, y } = point - fit.corner;
        let (x, y) = (x.div_euclid(fit.scale), y.div_euclid(fit.scale));
        let is_inside = (0..CANVAS.width).contains(&x) && (0..CANVAS.height).contains(&y);
        if is_inside {
            doubled[(4 * y * CANVAS.width + 2 * x) as usize]
        } else {
            0
        }
    };
    Rect::from(window).points().map(pixel).collect()
}

/// Finds the pear by its own colours: those that leave the picture when it does.
struct PearFinder(Vec<u32>);

impl PearFinder {
    fn new() -> PearFinder {
        let mut game = in_dungeon();
        game.update(Input::default(), &mut ());
        let mut colours = picture_of(&game, CANVAS);
        game.set("player", "look", "None").unwrap();
        let others: std::collections::BTreeSet<u32> =
            picture_of(&game, CANVAS).into_iter().collect();
        colours.retain(|colour| !others.contains(colour));
        assert!(!colours.is_empty(), "the pear has no colour of its own");
        PearFinder(colours[..colours.len().min(8)].to_vec())
    }

    /// The middle one of its pixels, in a picture at twice the canvas's size.
    fn find(&self, picture: &[u32]) -> Option<Point> {
        let places: Vec<i32> = (0..)
            .zip(picture)
            .filter(|(_, pixel)| self.0.contains(pixel))
            .map(|(at, _)| at)
            .collect();
        let at = places.get(places.len() / 2)?;
        Some(Point::new(at % (2 * CANVAS.width), at / (2 * CANVAS.width)))
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_plays_pauses_resizes_and_closes_and_its_recording_can_be_watched() {
    let (desk, pear) = (Desk::new(), PearFinder::new());
    let window = desk.open("--start dungeon:1 --seed 1 --mute --record play.rec");
    let start = eventually("the pear", || pear.find(&window.picture()));
    let has_moved = |at: Point| (at.x - start.x).abs() > 24;
    // A wall may be on either side.
    for key in ["Right", "Left"].into_iter().cycle().take(20) {
        desk.xdotool(&format!("keydown {key} sleep 0.4 keyup {key}"));
        if pear.find(&window.picture()).is_some_and(has_moved) {
            break;
        }
    }
    assert!(pear.find(&window.picture()).is_some_and(has_moved));

    desk.focus(x11rb::NONE);
    let paused = window.still_picture();
    for size in [
        (661, 348),
        (1, 1),
        (399, 299),
        (7, 900),
        (1333, 977),
        (800, 600),
    ]
    .map(Size::from)
    {
        window.resize(size);
        window.wait_for(
            &format!("the picture at {size:?}"),
            &refitted(&paused, size),
        );
    }
    desk.x
        .clear_area(true, window.id, 0, 0, 0, 0)
        .unwrap()
        .check()
        .unwrap();
    window.wait_for("it repaint what was uncovered", &paused);

    desk.focus(window.id);
    for key in ["F3", "F4"] {
        desk.xdotool(&format!("key {key}"));
        eventually(key, || (window.picture() != paused).then_some(()));
        desk.xdotool(&format!("key {key}"));
        window.wait_for("the overlay go", &paused);
    }
    desk.xdotool("key F12 key F12");
    eventually("two screenshots", || {
        desk.path("seckel/screenshots/shot-2.png")
            .exists()
            .then_some(())
    });
    window.close();

    let verified = desk.seckel("replay play.rec --verify").output().unwrap();
    let printed = String::from_utf8_lossy(&verified.stdout);
    assert!(
        verified.status.success() && printed.contains("page=pause"),
        "{verified:?}"
    );

    let window = desk.open("replay play.rec --at 0 --mute");
    desk.xdotool("key Tab");
    let first = picture_of(&in_dungeon(), CANVAS.times(2));
    window.wait_for("the first tick", &first);
    desk.xdotool("key Up key space");
    window.wait_for("the last tick", &paused);
    desk.xdotool("key comma key Home");
    window.wait_for("the first tick again", &first);
    window.close();
}
