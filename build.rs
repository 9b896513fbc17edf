//! The art and the worlds are built into the binary, and `include_dir` does not notice added files.

fn main() {
    println!("cargo::rerun-if-changed=sprites");
    println!("cargo::rerun-if-changed=worlds");
}
