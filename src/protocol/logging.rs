//! The log. It is off unless asked for, because Piskvork reads standard error as a move.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::Instant;
use std::{env, panic, process};

use anyhow::{Context, Result};
use env_logger::{Builder, Target};

const FILTER_VARIABLE: &str = "RUST_LOG";
const FILE_VARIABLE: &str = "FUKUMI_LOG_FILE";
/// Shows every line read and written.
const DEFAULT_FILTER: &str = "debug";

/// Starts the log that the environment asks for, and sends panics there and nowhere else.
pub fn init(launch: Instant) -> Result<()> {
    panic::set_hook(Box::new(|panic| log::error!("{panic}")));

    let filter = env::var(FILTER_VARIABLE).ok().filter(|filter| !filter.is_empty());
    let target = match env::var_os(FILE_VARIABLE).filter(|path| !path.is_empty()) {
        Some(path) => Target::Pipe(Box::new(open(path.as_ref())?)),
        None if filter.is_some() => Target::Stderr,
        None => return Ok(()),
    };
    Builder::new()
        .parse_filters(filter.as_deref().unwrap_or(DEFAULT_FILTER))
        .target(target)
        .format(move |line, record| {
            let seconds = launch.elapsed().as_secs_f64();
            writeln!(line, "{} {seconds:.4} {} {}", process::id(), record.level(), record.args())
        })
        .try_init()
        .context("cannot start the log")
}

/// Appends, since both players of a game may share the file.
fn open(path: &Path) -> Result<File> {
    let file = File::options().create(true).append(true).open(path);
    file.with_context(|| format!("cannot open {FILE_VARIABLE} {}", path.display()))
}
