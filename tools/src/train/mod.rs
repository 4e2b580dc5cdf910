//! `fukumi train`: self-play data, and the weights and parameters that are fitted to it.

pub mod bench;
pub mod book;
mod checkpoint;
mod data;
mod descent;
mod examples;
mod files;
mod fit;
mod folder;
mod generations;
mod model;
mod network;
mod optimiser;
mod playout;
mod probes;
mod selfplay;
mod table;
#[cfg(feature = "tune")]
mod tune;
mod widths;
mod workers;

use anyhow::Result;

/// Make training data and fit the evaluation to it
#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    Seed(table::hand_set::Options),
    Selfplay(selfplay::Options),
    Fit(fit::Options),
    Loop(generations::Options),
    #[cfg(feature = "tune")]
    Tune(tune::Options),
}

pub fn run(options: &Options) -> Result<()> {
    match &options.step {
        Step::Seed(options) => table::hand_set::run(options),
        Step::Selfplay(options) => selfplay::run(options),
        #[cfg(feature = "tune")]
        Step::Tune(options) => tune::run(options),
        Step::Fit(options) => fit::run(options),
        Step::Loop(options) => generations::run(options),
    }
}
