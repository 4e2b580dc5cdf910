//! The `fukumi` command.

mod arena;
mod atomic_file;
mod openings;
mod progress;
mod shard;
mod statistics;
mod text_file;

use std::process::ExitCode;

use clap::Parser;

/// Tools for the Fukumi Gomoku engine.
#[derive(Parser)]
#[command(name = "fukumi", version)]
enum Command {
    Match(Box<arena::MatchOptions>),
    Merge(arena::MergeOptions),
    Openings(openings::Options),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Match(options) => arena::run(&options),
        Command::Merge(options) => arena::merge(&options),
        Command::Openings(options) => openings::run(&options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
