//! Tiled maps: what they look like, what their objects do, and what is refused.

use std::sync::Arc;

use seckel::engine::{Input, Point};
use seckel::game::{Game, Settings, Sources};

use crate::Desk;

/// Two tiles of 16 pixels, with a margin of 1 and a spacing of 2.
const TILESET: &str = r#"<tileset name="set" tilewidth="16" tileheight="16" margin="1" spacing="2">
 <image source="set.png" width="36" height="18"/>
</tileset>"#;

/// Every pixel of the image tells where it came from, to the nearest four.
fn colour_at(x: i32, y: i32) -> [u8; 3] {
    [(x + 3) as u8 / 4 * 20, (y + 3) as u8 / 4 * 20, 77]
}

fn desk() -> Desk {
    let (desk, mut bytes) = (Desk::new(), Vec::new());
    let pixels: Vec<u8> = (0..36 * 18)
        .flat_map(|at| colour_at(at % 36, at / 36))
        .collect();
    let mut encoder = png::Encoder::new(&mut bytes, 36, 18);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    desk.write("art/set.png", bytes);
    desk.write("art/set.tsx", TILESET);
    desk
}

fn map(side: u32, inside: &str) -> String {
    format!(
        r#"<?xml version="1.0"?>
<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="art/set.tsx"/>{inside}
</map>"#
    )
}

fn layer(side: u32, tiles: &[u32]) -> String {
    let mut tiles: Vec<String> = tiles.iter().map(u32::to_string).collect();
    tiles.resize((side * side) as usize, "0".to_owned());
    let data = format!(r#"<data encoding="csv">{}</data>"#, tiles.join(","));
    format!(r#"<layer name="L" width="{side}" height="{side}">{data}</layer>"#)
}

/// The colours at these points of the first area after some ticks, with the player unseen.
fn colours<const N: usize>(desk: &Desk, ticks: u32, points: [(i32, i32); N]) -> [[u8; 3]; N] {
    let mut sources = Sources::read(Some(&desk.path("world")), None).unwrap();
    let pear = sources.world.get("prefabs/pear").unwrap().text();
    let unseen = pear.replace("look:", "// look:");
    sources
        .world
        .insert("prefabs/pear.ron", unseen.into_bytes());
    let mut game = Game::new(Arc::new(sources.load().unwrap()), Settings::default(), 1);
    for _ in 0..ticks {
        game.update(Input::default(), &mut ());
    }
    let canvas = game.preview(false).unwrap();
    let colour = |(x, y)| canvas.get(Point::new(x, y)).unwrap();
    points.map(|at| canvas.palette.colours()[usize::from(colour(at).0)].0)
}

#[test]
fn every_encoding_gives_the_same_area() {
    let desk = desk();
    desk.import("a.tmx", map(2, &layer(2, &[1, 2, 0, 1])), &[])
        .assert(0, &[]);
    let expected = desk.snapshot();
    for data in [
        r#"><tile gid="1"/><tile gid="2"></tile><tile/><tile gid="1"/>"#,
        r#" encoding="base64">AQAAAAIAAAAAAAAAAQAAAA=="#,
        r#" encoding="base64" compression="zlib">eJxjZGBgYGKAAEYgBgAAPAAF"#,
        r#" encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgYoAARiAGAD4jVBYQAAAA"#,
        r#" encoding="base64" compression="zstd">KLUv/SAQgQAAAQAAAAIAAAAAAAAAAQAAAA=="#,
    ] {
        let sized = |width| {
            let layer = format!(r#"<layer width="{width}" height="2"><data{data}</data></layer>"#);
            map(2, &layer)
        };
        desk.import("a.tmx", sized(2), &["--force"]).assert(0, &[]);
        for wrong in [1, 3] {
            desk.import("a.tmx", sized(wrong), &["--force"])
                .assert(1, &["line 3", "tiles"]);
        }
        assert!(desk.snapshot() == expected, "{data}");
    }
}

#[test]
fn all_eight_flips_are_cut_from_the_right_place() {
    let desk = desk();
    let tiles: Vec<u32> = (0..8).map(|flips| flips << 29 | 2).collect();
    desk.import("a.tmx", map(8, &layer(8, &tiles)), &[])
        .assert(0, &[]);
    // The flags are diagonal, vertical and horizontal, from the lowest.
    let sources = [
        (5, 0),
        (0, 5),
        (5, 15),
        (15, 5),
        (10, 0),
        (0, 10),
        (10, 15),
        (15, 10),
    ];
    let points = [0, 1, 2, 3, 4, 5, 6, 7].map(|column| (column * 16 + 5, 0));
    assert_eq!(
        colours(&desk, 0, points),
        sources.map(|(x, y)| colour_at(19 + x, 1 + y))
    );
}

#[test]
fn offsets_add_up_and_a_tile_object_stands_on_its_position() {
    let desk = desk();
    let inside = r#"<group offsetx="3" offsety="1"><objectgroup offsetx="2">
        <object id="1" gid="1" x="10" y="40" width="32" height="32"/></objectgroup></group>"#;
    desk.import("a.tmx", map(4, inside), &[]).assert(0, &[]);
    let [first, last, left, below, empty] =
        colours(&desk, 0, [(15, 9), (46, 40), (14, 9), (46, 41), (0, 0)]);
    assert_eq!([first, last], [colour_at(1, 1), colour_at(16, 16)]);
    assert_eq!([left, below], [empty; 2]);
}

#[test]
fn a_collections_tile_stands_in_its_cell_and_an_image_can_repeat() {
    let desk = desk();
    let inside = r#"<tileset firstgid="3" tilewidth="36" tileheight="18"><tileoffset x="1" y="0"/>
        <tile id="4" x="9" y="0" width="20" height="18"><image source="art/set.png"/></tile></tileset>
        <imagelayer offsetx="5" offsety="40" repeatx="1"><image source="art/set.png"/></imagelayer>"#;
    let inside = format!("{inside}{}", layer(4, &[0, 0, 0, 0, 7]));
    desk.import("a.tmx", map(4, &inside), &[]).assert(0, &[]);
    let expected = [(9, 0), (28, 17), (35, 0), (0, 0)].map(|(x, y)| colour_at(x, y));
    assert_eq!(
        colours(&desk, 0, [(1, 14), (20, 31), (4, 40), (41, 40)]),
        expected
    );
}

#[test]
fn an_infinite_map_is_moved_to_zero() {
    let desk = desk();
    let inside = r#"<layer width="1" height="1"><data encoding="csv">
        <chunk x="-18" y="-1" width="2" height="1">0,2</chunk>
        <chunk x="1" y="3" width="1" height="1">1</chunk></data></layer>"#;
    let infinite = map(1, inside).replace("<map ", r#"<map infinite="1" "#);
    desk.import("a.tmx", infinite, &[])
        .assert(0, &["(272, 16)"]);
    assert_eq!(
        colours(&desk, 0, [(0, 0), (288, 64)]),
        [colour_at(19, 1), colour_at(1, 1)]
    );
}

#[test]
fn an_animated_tile_keeps_its_uneven_times() {
    let desk = desk();
    let animation = r#"<tile id="0"><animation><frame tileid="0" duration="100"/>
        <frame tileid="1" duration="200"/></animation></tile></tileset>"#;
    desk.write("art/set.tsx", TILESET.replace("</tileset>", animation));
    desk.import("a.tmx", map(3, &layer(3, &[1])), &[])
        .assert(0, &[]);
    let shown = [5, 6, 17, 18].map(|ticks| colours(&desk, ticks, [(0, 0)])[0]);
    assert_eq!(shown, [1, 19, 19, 1].map(|x| colour_at(x, 1)));
}

const OBJECTS: &str = r#"<objectgroup>
 <object id="1" class="arrive" x="80" y="80"><point/></object>
 <object id="2" class="arrive" name="porch" x="40" y="120"><point/></object>
 <object id="3" type="Walkable" x="10" y="10"><polygon points="0,0 140,0 140,140 0,140"/></object>
 <object id="4" class="wall" x="0" y="100" width="30" height="50" rotation="0"/>
 <object id="5" class="exit" name="b" x="140" y="70" width="20" height="20">
  <properties><property name="arrival" value="porch"/></properties></object>
 <object id="6" class="prefab" name="sign" gid="1" x="72" y="124" width="16" height="16"/>
 <object id="7" class="prefab" name="ook" x="1" y="1"/>
 <object id="8" class="sign" x="110" y="110" width="10" height="10">
  <properties><property name="text">Keep &amp; "out"</property></properties></object>
 <object id="9" class="chest" name="loot" x="1" y="1"/>
</objectgroup>
<layer name="walls" class="wall" visible="0" width="10" height="1" offsety="16">
 <data encoding="csv">0,0,0,0,1,1,0,0,0,0</data></layer>"#;

#[test]
fn objects_become_what_their_classes_say() {
    let desk = desk();
    let listed = [
        "\"b\" is shut",
        "did you mean \"oak\"",
        "object 9 \"loot\"",
        "hidden",
    ];
    desk.import("a.tmx", map(10, OBJECTS), &[])
        .assert(0, &listed);
    desk.import("b.tmx", map(10, OBJECTS), &[]).assert(0, &[]);
    let mut player = desk.play();
    for (lines, end) in [
        ("goto area:a; hold left 99", "place=area:a x=10 y=80"),
        ("goto area:a; hold up 99", "place=area:a x=80 y=38"),
        ("goto area:a; hold down 99", "place=area:a x=80 y=119"),
        (
            "goto area:a; hold right 45; wait 40",
            "place=area:b x=40 y=120",
        ),
        ("hold left 99", "place=area:b x=35 y=120"),
    ] {
        assert_eq!(player.after(lines), end);
    }
    assert!(player.is_talking_after("set player at (115, 130); tap confirm"));
}

#[test]
fn what_cannot_be_drawn_is_listed_or_refused() {
    let desk = desk();
    let plain = map(2, &layer(2, &[1]));
    for (old, new, status, cause) in [
        (">1,", ">3,", 0, "tile 2 in the layer \"L\""),
        ("name=\"L\"", "mode=\"multiply\"", 0, "blend mode"),
        ("name=\"L\"", "parallaxx=\"2\"", 0, "parallax"),
        ("name=\"L\"", "offsetx=\"-4\"", 0, "cuts off 1"),
        ("orthogonal", "isometric", 1, "isometric"),
        ("set.tsx", "gone.tsx", 1, "gone.tsx"),
        ("l\" width=\"2\"", "l\" width=\"2000\"", 1, "1 to 1024"),
        (
            "\"2\" height=\"2\">",
            "\"60000\" height=\"60000\">",
            1,
            "cells in all",
        ),
        ("</map>", &"<group>".repeat(99), 1, "nest at most"),
        ("</map>", "", 1, "cut short"),
    ] {
        desk.import("a.tmx", plain.replace(old, new), &["--force"])
            .assert(status, &[cause]);
    }
    desk.import("a.tmj", "{}", &[]).assert(1, &["JSON"]);
    desk.import("b.tsx", TILESET, &[])
        .assert(1, &["not a <map>"]);
    desk.write("art/set.png", "GIF89a");
    desk.import("b.tmx", plain, &[])
        .assert(1, &["set.png", "neither PNG"]);
}

#[test]
fn a_template_that_names_itself_is_read_once() {
    let desk = desk();
    let template = r#"<template><tileset firstgid="1" source="set.tsx"/>
        <object gid="2" template="loop.tx"/></template>"#;
    desk.write("art/loop.tx", template);
    let inside = r#"<objectgroup><object template="art/loop.tx" x="0" y="16"/></objectgroup>"#;
    desk.import("a.tmx", map(3, inside), &[]).assert(0, &[]);
    assert_eq!(colours(&desk, 0, [(0, 0)]), [colour_at(19, 1)]);
}

#[test]
fn a_damaged_map_is_imported_or_refused() {
    let embedded = TILESET
        .replace("<tileset", "<tileset firstgid=\"3\"")
        .replace("set.png", "art/set.png");
    let inside = format!("{embedded}{}{OBJECTS}", layer(2, &[1, 4, 2_684_354_562]));
    desk().survives_mutations("a.tmx", &map(10, &inside), 60);
}
