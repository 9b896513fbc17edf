//! What the manual quotes and links to is really there.

use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_tours_excerpts_are_in_the_files_that_they_name() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let blocks = include_str!("../../docs/tour.md")
        .split("```rust,ignore\n// ")
        .skip(1);
    assert!(blocks.clone().count() >= 6);
    for block in blocks {
        let (path, excerpt) = block.split("```").next().unwrap().split_once('\n').unwrap();
        let source = fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
        assert!(
            squeezed(&source).contains(&squeezed(excerpt)),
            "{path} has no\n{excerpt}"
        );
    }
}

#[test]
fn every_link_leads_to_a_file() {
    let docs = Path::new(ROOT)
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for page in docs
        .chain([Path::new(ROOT).join("README.md")])
        .filter(|path| path.is_file())
    {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            let is_there =
                target.starts_with("https://") || page.with_file_name("").join(target).exists();
            assert!(is_there, "{} links to {target}", page.display());
        }
    }
}
