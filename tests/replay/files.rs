//! Files that are old, tampered with, garbled or impossible to write.

use std::io::{Read, Write};
use std::sync::LazyLock;

use flate2::Compression;
use proptest::prelude::*;
use proptest::sample::Index;
use seckel::cli::Session;
use seckel::engine::Canvas;
use seckel::game::CANVAS;

use crate::{mash_keys, new_game, open, play_out, recorded, scripted, seckel};

/// The length of a file's magic words and format number.
const HEADER: usize = 18;

fn unpacked(file: &[u8]) -> Vec<u8> {
    let mut entries = Vec::new();
    flate2::read::ZlibDecoder::new(&file[HEADER..])
        .read_to_end(&mut entries)
        .unwrap();
    entries
}

fn packed(entries: &[u8]) -> Vec<u8> {
    let mut packer =
        flate2::write::ZlibEncoder::new(b"seckel recording\n\x01".to_vec(), Compression::fast());
    packer.write_all(entries).unwrap();
    packer.finish().unwrap()
}

#[test]
fn verify_names_the_first_checkpoint_that_differs() {
    let (folder, mut entries) = (
        tempfile::tempdir().unwrap(),
        unpacked(&scripted(new_game(1), "wait 240").0),
    );
    // From the end: its own byte, and for each second a run of 3 bytes and a checkpoint of 5.
    let held_in_the_third_second = entries.len() - 1 - 2 * 8 + 2;
    entries[held_in_the_third_second] = 2;
    std::fs::write(folder.path().join("r"), packed(&entries)).unwrap();
    let (code, _, complaint) = seckel(folder.path(), "replay r --verify", "");
    assert!(
        code == 1
            && complaint.contains("tick 180 is the first")
            && complaint.contains("are the same"),
        "{complaint}"
    );
    assert_eq!(seckel(folder.path(), "replay r --verify --at 120", "").0, 0);
    assert!(
        seckel(folder.path(), "replay r --at 241", "")
            .2
            .contains("ends at tick 240")
    );
}

#[test]
fn what_cannot_be_played_is_refused_with_the_cause() {
    let refusal = |file: &[u8]| open(file).err().unwrap();
    assert!(refusal(b"").contains("no recording"));
    assert!(refusal(b"seckel recording\n\x02").contains("newer version"));
    assert!(refusal(b"seckel recording\n\x01").contains("cut off"));
    let mut entries = unpacked(&scripted(new_game(1), "").0);
    entries.pop();
    entries.extend([0, 255, 0].repeat(50_000));
    assert!(refusal(&packed(&entries)).contains("at most 48 hours"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_recording_that_cannot_be_written_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    for path in ["/dev/full", "no/such/folder"] {
        let (code, _, complaint) = seckel(
            folder.path(),
            "console",
            &format!("record {path}\nwait 200\n"),
        );
        assert!(
            code == 1 && complaint.contains(&format!("cannot write {path}")),
            "{complaint}"
        );
    }
}

/// The rules and the world have moved on since, so nothing is asked of what happens in it.
#[test]
fn a_recording_in_format_1_opens_and_runs() {
    let playback = play_out(open(include_bytes!("../fixtures/recording-1.rec")).unwrap()).unwrap();
    assert!(playback.tick() > 300 && !playback.is_damaged() && !playback.is_cut_off());
}

static REAL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let play = |session: &mut Session| {
        for place in ["area:store", "dungeon:1"] {
            session.edit(|game| game.go_to(place)).unwrap();
            mash_keys(session, 200);
        }
    };
    recorded(new_game(1), play).0
});

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(300, |cases| cases.parse().unwrap()),
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_garbled_recording_plays_or_is_refused(
        inside in prop::bool::weighted(0.85),
        changes in prop::collection::vec((0..6_u8, any::<Index>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = if inside {
            unpacked(&REAL)
        } else {
            REAL.clone()
        };
        for (kind, place, byte) in changes {
            let (anywhere, length) = (place.index(bytes.len()), bytes.len());
            // Most of the bytes are saved entities. The numbers before them and the inputs matter more.
            let digits: Vec<usize> = (0..length.min(1200))
                .filter(|&at| bytes[at].is_ascii_digit())
                .collect();
            let among_inputs = length - 1 - place.index(length.min(150));
            match kind {
                0 => bytes[anywhere] = byte,
                1 => bytes.truncate(anywhere + 1),
                2 => bytes[among_inputs] = byte,
                3 => drop(bytes.splice(
                    among_inputs..among_inputs,
                    [byte % 8, 255, 255, 255, 255, byte],
                )),
                4 => bytes[place.index(length.min(40))] = byte,
                _ if digits.is_empty() => {}
                _ => bytes[*place.get(&digits)] = b'0' + byte % 10,
            }
        }
        let file = if inside { packed(&bytes) } else { bytes };
        match open(&file).and_then(play_out) {
            Ok(playback) => {
                prop_assert!(playback.tick() == playback.length() && playback.length() < 10_000);
                playback.game().draw(&mut Canvas::new(CANVAS), &mut ());
            }
            Err(cause) => prop_assert!(!cause.is_empty()),
        }
    }
}
