//! `seckel bench`, and what it writes.

use serde_json::Value;

use crate::{new_game, open, scripted, seckel};

#[test]
fn bench_times_each_scene_with_no_allocation_and_its_worst_tick_can_be_replayed() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    let (code, json, complaint) = seckel(folder, "bench --json --rounds 1 --keep kept", "");
    assert_eq!(code, 0, "{complaint}");
    let results: Value = serde_json::from_str(&json).unwrap();
    let scenes = results["scenes"].as_array().unwrap();
    assert_eq!(
        scenes.len(),
        6 + usize::from(new_game(1).go_to("mine:1").is_ok())
    );
    for scene in scenes {
        let (name, frame) = (scene["name"].as_str().unwrap(), &scene["frame"]);
        assert!(
            scene["allocations"] == 0 && scene["frames"].as_u64() >= Some(300),
            "{name}"
        );
        assert!(
            frame["p50_us"].as_f64() <= frame["p99_us"].as_f64()
                && frame["p99_us"].as_f64() <= frame["max_us"].as_f64()
        );

        let mut playback =
            open(&std::fs::read(folder.join(format!("kept/{name}.rec"))).unwrap()).unwrap();
        let (mut last, mut as_named) = (playback.game().status(), 0);
        while playback.step(&mut ()).unwrap().is_some() {
            let now = playback.game().status();
            as_named += u64::from(match name {
                "village" => now.at != last.at && now.place == last.place,
                "dialogue" => now.page == "dialogue",
                "menus" => now.page != "none",
                "stress" => now.entities > 2000,
                mode => now.mode == mode,
            });
            last = now;
        }
        assert!(
            as_named > playback.length() * 3 / 4,
            "{name}: {as_named} of {}",
            playback.length()
        );
        assert!(
            playback.drift().is_none() && frame["worst_tick"].as_u64() <= Some(playback.length())
        );
    }
}

#[test]
fn bench_of_a_file_writes_a_trace_whose_spans_nest_and_reads_its_own_baseline() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    std::fs::write(
        folder.join("r.rec"),
        scripted(new_game(1), "goto dungeon:1; hold right 50").0,
    )
    .unwrap();
    let (_, json, _) = seckel(folder, "bench r.rec --json --trace t.json", "");
    let trace: Value =
        serde_json::from_slice(&std::fs::read(folder.join("t.json")).unwrap()).unwrap();
    let spans = |name: &str| -> Vec<(f64, f64)> {
        let events = trace["traceEvents"].as_array().unwrap().iter();
        let times = events
            .filter(|event| event["name"] == name)
            .map(|event| ["ts", "dur"].map(|key| event[key].as_f64().unwrap()));
        times
            .map(|[start, length]| (start, start + length))
            .collect()
    };
    for (outer, inner) in [
        ("frame", "update"),
        ("frame", "upscale"),
        ("update", "player::steer"),
        ("draw", "tiles"),
    ] {
        assert_eq!((spans(outer).len(), spans(inner).len()), (50, 50));
        assert!(
            spans(outer)
                .iter()
                .zip(spans(inner))
                .all(|(outer, inner)| outer.0 <= inner.0 && inner.1 <= outer.1)
        );
    }

    let old = format!(
        "\u{feff}{}",
        json.replace("\"allocations\": 0", "\"allocations\": 7")
    );
    std::fs::write(folder.join("old.json"), old).unwrap();
    let (_, table, _) = seckel(folder, "bench r.rec --baseline old.json", "");
    assert!(
        table
            .lines()
            .any(|line| line.starts_with("better") && line.contains("allocations")),
        "{table}"
    );
    assert!(
        seckel(folder, "bench r.rec --baseline t.json", "")
            .2
            .contains("no output of `bench --json`")
    );
}
