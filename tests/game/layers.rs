//! Imports run one way.

use std::fs;
use std::path::Path;

/// Every line of code under a folder, with its file.
fn code(folder: &Path) -> Vec<(String, String)> {
    let of_entry = |path: &Path| -> Vec<_> {
        if path.is_dir() {
            return code(path);
        }
        let text = fs::read_to_string(path).unwrap();
        let shipped = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = shipped
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        lines
            .map(|line| (path.display().to_string(), line.to_owned()))
            .collect()
    };
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| {
            !path
                .file_stem()
                .unwrap()
                .to_string_lossy()
                .ends_with("tests")
        })
        .flat_map(|path| of_entry(&path))
        .collect()
}

fn assert_never(layer: &str, words: &[&str]) {
    let lines = code(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("src")
            .join(layer),
    );
    assert!(lines.len() > 100);
    for (file, line) in lines {
        assert!(
            !words.iter().any(|word| line.contains(word)),
            "{file}: {line}"
        );
    }
}

#[test]
fn no_layer_imports_one_above_it() {
    let layers: [(&str, &[&str]); 5] = [
        (
            "engine",
            &[
                "crate::assets",
                "crate::game",
                "bot::",
                "cli::",
                "platform::",
            ],
        ),
        ("assets", &["crate::game", "bot::", "cli::", "platform::"]),
        (
            "platform",
            &["crate::assets", "crate::game", "bot::", "cli::"],
        ),
        ("game", &["bot::", "cli::", "platform::"]),
        ("bot", &["cli::", "platform::"]),
    ];
    for (layer, above) in layers {
        assert_never(layer, above);
        // These would hide an import from this test.
        assert_never(layer, &["crate::{", "crate::*", "super::super::super"]);
    }
}

#[test]
fn the_engine_makes_no_call_to_the_system_and_knows_no_game() {
    assert_never(
        "engine",
        &[
            "std::fs",
            "std::io",
            "std::env",
            "std::thread",
            "Instant",
            "SystemTime",
            "unsafe {",
        ],
    );
    assert_never("engine", &["coin", "Coin", " pear", "Pear", "shop", "Shop"]);
}
