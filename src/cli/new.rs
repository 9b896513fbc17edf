#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: &Options) -> super::Outcome {
    Err("not written yet".into())
}
