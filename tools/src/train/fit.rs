//! `fukumi train fit`: from folders of games to a file of weights.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fukumi::internal::network::Networks;
use fukumi::internal::network::layout::Widths;
use fukumi::internal::{Family, Weights, network};

use super::checkpoint::{Checkpoint, Identity};
use super::data::{self, Playout};
use super::descent::Team;
use super::examples::FEWEST_GAMES;
use super::files::read_bytes;
use super::model::Model;
use super::network::Network;
use super::optimiser::Optimiser;
use super::table::Table;
use super::widths::WidthOptions;
use super::workers::Workers;
use crate::common::{atomic_file, output};

/// The share of the peak rate for trained weights, which the whole of it would make forget.
const REFINING_SHARE: f32 = 1.0 / 3.0;
/// The same for a family's own network, which is so near its best that a third gains less.
const POLISHING_SHARE: f32 = 1.0 / 8.0;
const TOO_FEW_GAMES: &str = "there are too few games to learn from";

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
    /// Refine a copy of that network for each family of games, as is done if the file has one for each
    #[arg(long, requires = "from", conflicts_with = "table")]
    pub by_family: bool,
    /// The passes over the games
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    pub epochs: u32,
    #[command(flatten)]
    pub workers: Workers,
    #[command(flatten)]
    pub widths: WidthOptions,
}

pub fn run(options: &Options) -> Result<()> {
    atomic_file::check_writable(&options.out)?;
    let trained = options.from.as_deref().map(read_networks).transpose()?;
    match &trained {
        None => fit_for_all(None, options),
        Some(Networks::Common(trained)) if !options.by_family => {
            fit_for_all(Some(trained), options)
        }
        Some(trained) => fit_by_family(trained, options),
    }
}

fn read_networks(path: &Path) -> Result<Networks> {
    let read = || match Weights::decode(&read_bytes(path)?)? {
        Weights::Network(networks) => Ok(networks),
        Weights::Table(_) => bail!("it holds a table, not a network"),
    };
    read().with_context(|| format!("cannot go on from {}", path.display()))
}

/// Fits one evaluation to all the games.
fn fit_for_all(trained: Option<&network::Weights>, options: &Options) -> Result<()> {
    let checkpoint = Checkpoint::beside(&options.out, None)?;
    let widths = match trained {
        _ if options.table => Widths::VERSION_1,
        Some(trained) => options.widths.grown_from(trained.widths)?,
        None => options.widths.or(checkpoint.widths())?,
    };
    let games = data::read(&options.data)?;
    ensure!(games.len() >= FEWEST_GAMES, TOO_FEW_GAMES);
    let pace = if trained.is_some() { REFINING_SHARE } else { 1.0 };
    let fit = Fit { games: &games, widths, pace, checkpoint, options };
    let file = if options.table {
        fit.run(Table::new, None)?.encode()
    } else {
        Networks::Common(fit.network(trained)?).encode()
    };
    atomic_file::write(&options.out, file)?;
    fit.checkpoint.remove()
}

/// Refines each family's network on its own games. One that has too few stays as it is.
fn fit_by_family(trained: &Networks, options: &Options) -> Result<()> {
    let mut games = data::read(&options.data)?;
    games.sort_by_key(|game| game.family() as usize);
    let shares = games.chunk_by(|one, other| one.family() == other.family());
    // All are planned first, so that bad widths or a wrong checkpoint are refused at once.
    let mut fits = Vec::new();
    for games in shares.filter(|games| games.len() >= FEWEST_GAMES) {
        let family = games[0].family();
        let checkpoint = Checkpoint::beside(&options.out, Some(family))?;
        let widths = options.widths.grown_from(trained.of(family).widths)?;
        let first = Network::new(widths).import(trained.of(family));
        checkpoint.state(widths, &Identity::of(options.epochs, games, Some(&first)))?;
        let is_settled =
            matches!(trained, Networks::ByFamily(_)) && widths == trained.of(family).widths;
        let pace = if is_settled { POLISHING_SHARE } else { REFINING_SHARE };
        fits.push((family, Fit { games, widths, pace, checkpoint, options }));
    }
    ensure!(!fits.is_empty(), TOO_FEW_GAMES);
    let mut networks = Family::ALL.map(|family| trained.of(family).clone());
    for &(family, ref fit) in &fits {
        output::line(format!("family {family}: {} games", fit.games.len()));
        networks[family as usize] = fit.network(Some(trained.of(family)))?;
    }
    atomic_file::write(&options.out, Networks::ByFamily(networks.into()).encode())?;
    fits.into_iter().try_for_each(|(_, fit)| fit.checkpoint.remove())
}

/// The fit of one table or network.
struct Fit<'a> {
    games: &'a [Playout],
    widths: Widths,
    /// The share of the peak rates that it reaches.
    pace: f32,
    checkpoint: Checkpoint,
    options: &'a Options,
}

impl Fit<'_> {
    fn network(&self, trained: Option<&network::Weights>) -> Result<network::Weights> {
        let model = || Network::after(trained.map_or(self.widths, |it| it.widths), self.widths);
        self.run(model, trained.map(|trained| model().import(trained)))
    }

    fn run<M: Model>(
        &self,
        model: impl Fn() -> M + Sync,
        trained: Option<Vec<f32>>,
    ) -> Result<M::Weights> {
        let &Self { games, widths, pace, ref checkpoint, options } = self;
        let identity = Identity::of(options.epochs, games, trained.as_deref());
        let first = model();
        let parameters = trained.unwrap_or_else(|| first.initial());
        let mut optimiser = Optimiser::new(parameters, first.plan());
        checkpoint.resume(widths, &identity, &mut optimiser)?;
        options.workers.pool()?.install(|| {
            let save = |optimiser: &mut Optimiser| checkpoint.save(widths, &identity, optimiser);
            Team::new(&model).descend(&mut optimiser, games, options.epochs as usize, pace, save)
        })?;
        Ok(first.export(&optimiser.values))
    }
}
