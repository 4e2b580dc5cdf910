//! `fukumi train`: self-play data, and the weights and parameters that are fitted to it.

mod adam;
mod data;
mod examples;
mod fit;
mod selfplay;
mod tying;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use fukumi::internal::Weights;

const MAX_WEIGHTS_BYTES: u64 = 16 << 20;

/// Make training data and fit the evaluation to it
#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    Selfplay(selfplay::Options),
    Fit(fit::Options),
}

pub fn run(options: &Options) -> Result<()> {
    match &options.step {
        Step::Selfplay(options) => selfplay::run(options),
        Step::Fit(options) => fit::run(options),
    }
}

#[derive(clap::Args)]
struct WeightsOption {
    /// Play with the weights in this file, not the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl WeightsOption {
    fn load(&self) -> Result<Arc<Weights>> {
        let Some(path) = &self.weights else { return Ok(Arc::new(Weights::embedded())) };
        let read = || {
            ensure!(fs::metadata(path)?.len() <= MAX_WEIGHTS_BYTES, "it is too large for weights");
            Weights::decode(&fs::read(path)?)
        };
        read().map(Arc::new).with_context(|| format!("cannot read {}", path.display()))
    }
}

/// What `work` makes of each item, in no fixed order.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    thread::scope(|scope| {
        for _ in 0..threads.min(items.len()) {
            scope.spawn(|| {
                while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let result = work(item);
                    results.lock().expect("no worker panics").push(result);
                }
            });
        }
    });
    results.into_inner().expect("no worker panics")
}
