//! The `match`, `merge`, `openings` and `book` commands, run as a user runs them.
//!
//! With `engine` as its first argument, this program is instead the engine that the tests play.

mod engine;
mod folders;
mod forfeits;
mod play;
mod sandbox;
mod swap2;

use std::env;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

/// Makes a test of each function.
#[macro_export]
macro_rules! tests {
    ($($test:ident),* $(,)?) => {
        pub const TESTS: &[(&str, fn())] = &[$((stringify!($test), $test)),*];
    };
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [mode, habits @ ..] = &arguments[..]
        && mode == "engine"
        && !habits.is_empty()
    {
        engine::run(habits);
        return ExitCode::SUCCESS;
    }
    let trials = [folders::TESTS, forfeits::TESTS, play::TESTS, swap2::TESTS].concat();
    let trial = |(name, test): (&str, fn())| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    libtest_mimic::run(&Arguments::from_args(), trials.into_iter().map(trial).collect()).exit_code()
}
