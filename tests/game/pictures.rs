//! Golden images. After a change that is meant, `SECKEL_ACCEPT=1 cargo test` makes them anew.

use std::fs;
use std::path::Path;

use seckel::assets::encode_png;
use seckel::engine::{Canvas, Colour, Rect};
use seckel::game::SaveStatus;

use crate::{Player, new_game};

fn assert_golden(name: &str, player: &Player) {
    let (actual, golden) = (
        player.0.screen(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.png")),
    );
    if std::env::var_os("SECKEL_ACCEPT").is_some() {
        fs::write(&golden, encode_png(&actual).unwrap()).unwrap();
    }
    let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(golden).unwrap()))
        .read_info()
        .unwrap();
    let mut kept = vec![0; actual.pixels().len()];
    reader.next_frame(&mut kept).unwrap();
    let kept_colours = reader.info().palette.as_ref().unwrap().as_chunks::<3>().0;

    let mut difference = Canvas::clone(&actual);
    let mut wrong = 0;
    for ((point, &old), &new) in Rect::from(actual.size())
        .points()
        .zip(&kept)
        .zip(actual.pixels())
    {
        if kept_colours[usize::from(old)] == actual.palette.colours()[usize::from(new)].0 {
            difference.screen().pixel(point, Colour::CLEAR);
        } else {
            wrong += 1;
        }
    }
    if wrong > 0 {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        for (kind, canvas) in [("actual", actual), ("difference", difference)] {
            fs::write(
                folder.join(format!("{name}.{kind}.png")),
                encode_png(&canvas).unwrap(),
            )
            .unwrap();
        }
        panic!(
            "{wrong} pixels of {name} have changed: see {}",
            folder.display()
        );
    }
}

#[test]
fn the_title() {
    let mut game = new_game(1);
    game.show_title(SaveStatus::Ready);
    let mut player = Player::of(game);
    player.run("wait 200");
    assert_golden("title", &player);
}

#[test]
fn a_dungeon_in_a_skin() {
    assert_golden(
        "dungeon",
        &Player::new("give skin_wizard 1; goto dungeon:3; auto 150"),
    );
}

#[test]
fn a_conversation() {
    let mut player = Player::new("goto area:village");
    player.stand_by("talk", "medlar", (0, 12));
    player.run("tap confirm; wait 200");
    assert_golden("dialogue", &player);
}

#[test]
fn a_shop() {
    let mut player = Player::new("give coins 70");
    player.open_shop("tailor", "damson");
    player.run("tap down; tap down; wait 20");
    assert_golden("shop", &player);
}

#[test]
fn the_mine() {
    assert_golden("mine", &Player::new("give mail 1; goto mine:3; auto 500"));
}
