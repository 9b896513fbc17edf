//! The real window, on an X server of the test's own. It needs Xvfb and xdotool:
//! `cargo test --test window -- --ignored`.
#![cfg(target_os = "linux")]

mod desk;

use seckel::cli::{Console, Playback, Recording, Session};
use seckel::engine::{Canvas, Fit, Input, Point, Rect, Screen, Size};
use seckel::game::{CANVAS, Game, Settings, Sources};
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt};

use desk::{Desk, eventually};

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
    let (desk, pear) = (Desk::new(&[]), PearFinder::new());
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

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn scrolling_leaves_no_stale_pixel_even_off_the_screen_or_with_no_shared_memory() {
    for (options, left) in [(&[][..], 0), (&[], -300), (&["-extension", "MIT-SHM"], 0)] {
        let desk = Desk::new(options);
        let mut console = Console::new(Session::new(in_dungeon()));
        let record = format!("record {}", desk.path("walk.rec").display());
        for line in [
            "goto area:village",
            &record,
            "hold right 40",
            "hold left+down 30",
            "hold up 30",
            "hold left 20",
        ] {
            console.run(line).unwrap();
        }
        let last = picture_of(console.game(), CANVAS.times(2));
        console.finish().unwrap();

        let window = desk.open("replay walk.rec --at 0 --mute");
        let move_to = |x| {
            let place = ConfigureWindowAux::new().x(x);
            desk.x
                .configure_window(window.id, &place)
                .unwrap()
                .check()
                .unwrap();
        };
        move_to(left);
        desk.xdotool("key Tab key space sleep 1");
        move_to(0);
        window.wait_for("the end of the walk", &last);
        window.close();
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_held_key_is_one_press_however_the_server_repeats_it() {
    let desk = Desk::new(&["-ardelay", "100", "-arinterval", "10"]);
    let window = desk.open("--start area:village --mute --record held.rec");
    desk.xdotool("keydown Tab sleep 1.5 keyup Tab sleep 0.5");
    window.close();

    let (recording, sources) = (
        Recording::open(&desk.path("held.rec")).unwrap(),
        Sources::built_in(),
    );
    let content = sources.load().unwrap().into();
    let (mut playback, mut pages) = (Playback::new(recording, sources, content).unwrap(), vec![]);
    while playback.step(&mut ()).unwrap().is_some() {
        pages.push(playback.game().status().page);
    }
    pages.dedup();
    assert_eq!(pages, ["none", "menu"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_opens_no_larger_than_the_screen() {
    let desk = Desk::new(&[]);
    for (asked, given) in [(1, 1), (3, 3), (8, 3)] {
        let window = desk.open(&format!("--start area:village --mute --scale {asked}"));
        assert_eq!(window.first_size, CANVAS.times(given));
        window.close();
    }
}
