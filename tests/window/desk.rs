//! An X server, and the program's window on it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use seckel::engine::Size;
use seckel::game::CANVAS;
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
pub struct Desk {
    pub x: RustConnection,
    display: String,
    folder: tempfile::TempDir,
    _server: Process,
}

pub struct Window<'d> {
    desk: &'d Desk,
    pub id: u32,
    /// The size that the program gave it.
    pub first_size: Size,
    program: Process,
}

pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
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
    /// `options` are for the server.
    pub fn new(options: &[&str]) -> Desk {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(options);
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

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn seckel(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_seckel"));
        command.args(arguments.split(' ')).current_dir(&self.folder);
        command
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", self.folder.path());
        command
    }

    /// Starts the program, and does for its window what a window manager would.
    pub fn open(&self, arguments: &str) -> Window<'_> {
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
        let place = x.get_geometry(id).unwrap().reply().unwrap();
        let window = Window {
            desk: self,
            id,
            first_size: (place.width, place.height).into(),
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

    pub fn focus(&self, id: u32) {
        self.x
            .set_input_focus(InputFocus::NONE, id, x11rb::CURRENT_TIME)
            .unwrap()
            .check()
            .unwrap();
    }

    pub fn xdotool(&self, arguments: &str) {
        let status = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.expect("this test needs xdotool").success());
    }
}

impl Window<'_> {
    pub fn resize(&self, size: Size) {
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

    pub fn picture(&self) -> Vec<u32> {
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
    pub fn still_picture(&self) -> Vec<u32> {
        eventually("a still picture", || {
            let before = self.picture();
            std::thread::sleep(Duration::from_millis(700));
            (self.picture() == before).then_some(before)
        })
    }

    pub fn wait_for(&self, what: &str, picture: &[u32]) {
        eventually(what, || (self.picture() == picture).then_some(()));
    }

    /// As its close button would.
    pub fn close(mut self) {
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
