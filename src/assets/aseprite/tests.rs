//! Aseprite files, written here byte by byte.

use std::io::Read;

use flate2::{Compression, read::ZlibEncoder};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::assets::sprite_tests::{assert_refused, drawn, load, rgba};
use crate::engine::seeded;

const VISIBLE: u16 = 1;
const GROUP: u16 = 1;
const TILEMAP: u16 = 2;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

/// A file of 4x1 pixels. Frame number `n` lasts `n + 1` ticks.
fn file(depth: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, 4, 1, depth, 3]);
    file.resize(128, 0);
    for (ticks, chunks) in (1..).zip(frames) {
        let header = words(&[0xF1FA, chunks.len() as u16, ticks * 17, 0, 0, 0]);
        file.extend(sized(&[&header, &chunks.concat()]));
    }
    file
}

fn layer(flags: u16, kind: u16, depth: u16, blend: u16, opacity: u16) -> Vec<u8> {
    let fields = words(&[0x2004, flags, kind, depth, 0, 0, blend, opacity, 0]);
    sized(&[&fields, &string("Ink"), &[0; 4]])
}

fn plain() -> Vec<u8> {
    layer(VISIBLE, 0, 0, 0, 255)
}

fn any_cel(layer: u16, x: i16, z_index: u16, kind: u16, content: &[&[u8]]) -> Vec<u8> {
    let (place, kind) = (
        words(&[0x2005, layer, x as u16, 0]),
        words(&[kind, z_index]),
    );
    sized(&[&place, &[255], &kind, &[0; 5], &content.concat()])
}

fn packed(row: &str) -> Vec<u8> {
    zlib(rgba(row).1.as_flattened())
}

fn cel(layer: u16, x: i16, row: &str) -> Vec<u8> {
    any_cel(
        layer,
        x,
        0,
        2,
        &[&words(&[row.len() as u16, 1]), &packed(row)],
    )
}

fn tag(first: u16, last: u16, direction: u8, repeats: u16) -> Vec<u8> {
    let head = words(&[0x2018, 1, 0, 0, 0, 0, first, last]);
    sized(&[
        &head,
        &[direction],
        &words(&[repeats]),
        &[0; 10],
        &string("run"),
    ])
}

fn three_frames(tag: Vec<u8>) -> Vec<u8> {
    file(
        32,
        &[
            &[plain(), tag, cel(0, 0, "a")],
            &[cel(0, 0, "b")],
            &[cel(0, 0, "c")],
        ],
    )
}

fn indexed(flags: u16) -> Vec<u8> {
    let palette = sized(&[&words(&[0x0004, 1]), &[0, 2], b"a\0\0b\0\0"]);
    let cel = any_cel(0, 0, 0, 0, &[&words(&[4, 1]), &[0, 1, 1, 0]]);
    file(8, &[&[palette, layer(flags, 0, 0, 0, 255), cel]])
}

/// Two tiles, the second with these flip bits.
fn tilemap(flips: u16) -> Vec<u8> {
    let head = words(&[0x2023, 0, 0, 6, 0, 2, 0, 2, 1]);
    let pixels = packed("..ab");
    let tileset = sized(&[&head, &[0; 18], &words(&[pixels.len() as u16, 0]), &pixels]);
    let masks = words(&[2, 1, 32, 0xFFFF, 0x1FFF, 0, 0x8000, 0, 0x4000, 0, 0x2000]);
    let tiles = zlib(&words(&[1, 0, 1, flips]));
    let cel = any_cel(0, 0, 0, 3, &[&masks, &[0; 10], &tiles]);
    file(32, &[&[tileset, layer(VISIBLE, TILEMAP, 0, 0, 255), cel]])
}

fn shown(file: &[u8]) -> String {
    load(&[("x.ase", file)]).unwrap().shows("x")
}

#[test]
fn only_visible_layers_are_flattened() {
    let chunks = [
        [plain(), cel(0, -1, "aaa")],
        [plain(), cel(1, 0, ".bb")],
        [layer(0, 0, 0, 1, 255), cel(2, 0, "hide")],
        [layer(0, GROUP, 0, 0, 255), layer(VISIBLE, 0, 1, 0, 255)],
        [cel(4, 0, "nest"), layer(VISIBLE | 64, 0, 0, 0, 255)],
        [cel(5, 0, "trace"), plain()],
    ];
    assert_eq!(shown(&file(32, &[chunks.as_flattened()])), "abb.");
}

#[test]
fn opacity_blends_and_a_z_index_reorders() {
    let faint = [
        plain(),
        layer(VISIBLE, 0, 0, 0, 102),
        cel(0, 0, "a"),
        cel(1, 0, "kk"),
    ];
    assert_eq!(shown(&file(32, &[&faint])), "e...");
    let raised = any_cel(0, 0, 1, 2, &[&words(&[1, 1]), &packed("a")]);
    assert_eq!(
        shown(&file(32, &[&[plain(), plain(), raised, cel(1, 0, "bb")]])),
        "ab.."
    );
}

#[test]
fn a_linked_cel_shows_the_earlier_one() {
    let link = any_cel(0, 1, 0, 1, &[&words(&[0])]);
    let loaded = load(&[(
        "x.ase",
        &file(32, &[&[plain(), cel(0, 1, "ab")], &[], &[link]]),
    )])
    .unwrap();
    assert_eq!(
        ["x/1", "x/2"].map(|name| loaded.shows(name)),
        ["....", ".ab."]
    );
}

#[test]
fn the_clear_index_is_a_colour_only_in_the_background() {
    assert_eq!(shown(&indexed(VISIBLE)), ".bb.");
    assert_eq!(shown(&indexed(VISIBLE | 8)), "abba");
}

#[test]
fn tilemaps_are_laid_out_with_their_flips() {
    assert_eq!(shown(&tilemap(0x8000)), "abba");
}

#[test]
fn tags_keep_their_directions_repeats_and_frame_times() {
    for (tag, expected) in [
        (tag(0, 2, 0, 0), "abbcccabbccc"),
        (tag(0, 2, 1, 0), "cccbbacccbba"),
        (tag(0, 2, 2, 0), "abbcccbbabbc"),
        (tag(0, 2, 3, 0), "cccbbabbcccb"),
        (tag(1, 1, 2, 0), "bbbbbbbbbbbb"),
        (tag(0, 1, 0, 2), "abbabbbbbbbb"),
        (tag(0, 2, 2, 2), "abbcccbbaaaa"),
    ] {
        let loaded = load(&[("x.ASEPRITE", &three_frames(tag))]).unwrap();
        let at = |tick| loaded.rows(loaded.picture("x/run").frame(tick)).remove(0);
        assert_eq!((0..12).map(at).collect::<String>(), expected);
    }
}

#[test]
fn an_export_beside_its_source_is_passed_over() {
    let loaded = load(&[("x.png", &drawn("z")), ("x.aseprite", &indexed(VISIBLE))]).unwrap();
    assert_eq!(loaded.shows("x"), ".bb.");
}

#[test]
fn what_would_be_drawn_wrong_or_is_too_large_is_refused_by_name() {
    let one = |chunks: &[Vec<u8>]| file(32, &[chunks]);
    let faint_group = [
        layer(VISIBLE, GROUP, 0, 0, 9),
        layer(VISIBLE, 0, 1, 0, 255),
        cel(1, 0, "a"),
    ];
    let bomb = any_cel(
        0,
        0,
        0,
        2,
        &[&words(&[1, 1]), &packed(&"a".repeat(100_000))],
    );
    let patched = |at: usize, bytes: &[u8]| {
        let mut file = indexed(VISIBLE);
        file[at..][..bytes.len()].copy_from_slice(bytes);
        file
    };
    for (file, cause) in [
        (
            one(&[layer(VISIBLE, 0, 0, 1, 255), cel(0, 0, "a")]),
            "\"Ink\" cannot be drawn because of Multiply",
        ),
        (one(&faint_group), "a group's opacity"),
        (tilemap(0x2000), "diagonally flipped"),
        (patched(34, &[2, 1]), "aspect ratio is 2:1"),
        (three_frames(tag(0, 3, 0, 0)), "tag \"run\""),
        (three_frames(tag(0, 2, 0, 65535)), "frames in all"),
        (patched(6, &words(&[9, 4096, 4096])), "pixels in all"),
        (one(&[plain(), bomb]), "damaged"),
    ] {
        assert_refused(&[("x.ase", &file)], cause);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_mutated_aseprite_file_loads_or_is_refused(
        mut file in proptest::sample::select(vec![three_frames(tag(0, 2, 2, 0)), indexed(1), tilemap(0)]),
        edits in proptest::collection::vec((any::<Index>(), prop_oneof![0..5_u8, any::<u8>()]), 1..4),
        length in 0..3000_usize,
    ) {
        for (place, byte) in edits {
            *place.get_mut(&mut file) = byte;
        }
        file.truncate(length);
        match load(&[("x.ase", &file)]) {
            Ok(loaded) => prop_assert!(loaded.picture("x").frame(0).size().area() > 0),
            Err(message) => prop_assert!(message.contains("x.ase: ")),
        }
    }
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::default())
        .read_to_end(&mut packed)
        .unwrap();
    packed
}
