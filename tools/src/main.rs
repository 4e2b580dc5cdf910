//! The `fukumi` command.

mod analyse;
mod appraisal;
mod arena;
mod atomic_file;
mod bench;
mod book;
mod chance;
mod game;
mod openings;
mod play;
mod position_args;
mod progress;
mod record;
mod review;
mod shard;
mod solve;
mod statistics;
mod text_file;
mod train;

use std::process::ExitCode;

use clap::Parser;

/// Tools for the Fukumi Gomoku engine.
#[derive(Parser)]
#[command(name = "fukumi", version)]
enum Command {
    Play(play::Options),
    Analyse(analyse::Options),
    Review(review::Options),
    Bench(bench::Options),
    Book(book::Options),
    Match(Box<arena::MatchOptions>),
    Merge(arena::MergeOptions),
    Openings(openings::Options),
    Solve(solve::Options),
    Train(train::Options),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Play(options) => play::run(&options),
        Command::Analyse(options) => analyse::run(&options),
        Command::Review(options) => review::run(&options),
        Command::Bench(options) => bench::run(&options),
        Command::Book(options) => book::run(&options),
        Command::Solve(options) => solve::run(&options),
        Command::Train(options) => train::run(&options),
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
