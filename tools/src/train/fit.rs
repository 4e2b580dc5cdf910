//! `fukumi train fit`: from folders of games to a file of weights.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fukumi::internal::network::layout::{LANES, Widths};
use fukumi::internal::{Weights, network};

use super::checkpoint::{Checkpoint, Identity};
use super::data;
use super::descent::Team;
use super::files::read_bytes;
use super::model::Model;
use super::network::Network;
use super::optimiser::Optimiser;
use super::table::Table;
use super::workers::Workers;
use crate::common::atomic_file;

/// The share of the peak rate for trained weights, which the whole of it would make forget.
const REFINING_SHARE: f32 = 1.0 / 3.0;
const DEFAULT_WIDTHS: Widths =
    Widths { channels: 32, region: 32, summary: 64, hidden: 32, is_packed: true };

/// Fit an evaluation to self-play games
#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Folders of games from `fukumi train selfplay`
    #[arg(required = true, value_name = "DIR")]
    pub data: Vec<PathBuf>,
    /// The weight file to write. A stopped fit resumes from FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Fit the table evaluation, not the network
    #[arg(long, conflicts_with = "WidthOptions")]
    pub table: bool,
    /// Go on from the network in this file, not from random weights
    #[arg(long, value_name = "FILE", conflicts_with = "table")]
    pub from: Option<PathBuf>,
    /// The passes over the games
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    pub epochs: u32,
    #[command(flatten)]
    pub workers: Workers,
    #[command(flatten)]
    pub widths: WidthOptions,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Widths (by default those of --from, or 32, 32, 64 and 32)")]
pub struct WidthOptions {
    /// A point's channels for each colour; a multiple of 32 is packed, and costs as half as many
    #[arg(long, value_name = "N")]
    channels: Option<usize>,
    /// The layer on each region; 0 leaves out regions, rings and squares
    #[arg(long, value_name = "N")]
    region: Option<usize>,
    /// The layer on the whole board
    #[arg(long, value_name = "N")]
    summary: Option<usize>,
    /// The layer before the value
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
}

impl WidthOptions {
    /// With the rest from the `earlier` widths of a trained network or a stopped fit, which keep
    /// their kind of channels. New channels are packed if they can be.
    fn or(&self, earlier: Option<Widths>) -> Result<Widths> {
        let usual = earlier.unwrap_or(DEFAULT_WIDTHS);
        let channels = self.channels.unwrap_or(usual.channels);
        let region = self.region.unwrap_or(usual.region);
        let can_pack = region > 0 && channels.is_multiple_of(LANES);
        Widths {
            channels,
            region,
            is_packed: earlier.map_or(can_pack, |earlier| earlier.is_packed),
            summary: self.summary.unwrap_or(usual.summary),
            hidden: self.hidden.unwrap_or(usual.hidden),
        }
        .checked()
    }
}

pub fn run(options: &Options) -> Result<()> {
    atomic_file::check_writable(&options.out)?;
    let checkpoint = Checkpoint::beside(&options.out)?;
    if options.table {
        return fit(Table::new, Widths::VERSION_1, None, checkpoint, options);
    }
    let from = options.from.as_deref();
    let trained = from.map(read_network).transpose()?;
    let earlier = trained.as_ref().map(|trained| trained.widths).or(checkpoint.widths());
    let widths = options.widths.or(earlier)?;
    if let Some(old) = trained.as_ref().map(|trained| trained.widths) {
        let is_narrower = old.to_bytes().iter().zip(widths.to_bytes()).any(|(&old, new)| new < old);
        ensure!(!is_narrower, "a network can only grow, and that of --from has {old}");
    }
    let trained = trained.map(|trained| Network::new(widths).import(&trained));
    fit(|| Network::new(widths), widths, trained, checkpoint, options)
}

fn read_network(path: &Path) -> Result<network::Weights> {
    let read = || match Weights::decode(&read_bytes(path)?)? {
        Weights::Network(weights) => Ok(weights),
        Weights::Table(_) => bail!("it holds a table, not a network"),
    };
    read().with_context(|| format!("cannot go on from {}", path.display()))
}

fn fit<M: Model>(
    model: impl Fn() -> M + Sync,
    widths: Widths,
    trained: Option<Vec<f32>>,
    checkpoint: Checkpoint,
    options: &Options,
) -> Result<()> {
    let games = data::read(&options.data)?;
    let identity = Identity::of(options.epochs, &games, trained.as_deref());
    let pace = if trained.is_some() { REFINING_SHARE } else { 1.0 };
    let first = model();
    let mut optimiser = Optimiser::new(trained.unwrap_or_else(|| first.initial()), first.plan());
    checkpoint.resume(widths, &identity, &mut optimiser)?;
    options.workers.pool()?.install(|| {
        let save = |optimiser: &mut Optimiser| checkpoint.save(widths, &identity, optimiser);
        Team::new(&model).descend(&mut optimiser, &games, options.epochs as usize, pace, save)
    })?;
    atomic_file::write(&options.out, first.export(&optimiser.values))?;
    checkpoint.remove()
}
