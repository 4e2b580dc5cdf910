//! `fukumi train loop`: short rounds of play and fit, and after each generation of them a match.
//!
//! All its state is in the folder. A round or a generation has ended once its network is there.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use fukumi::internal::{Params, Weights, engine_with};

use super::files::{self, WeightsOption, read_weights};
use super::folder::{Folder, MAX_GAMES};
use super::selfplay::{LabelOptions, Recipe};
use super::widths::WidthOptions;
use super::workers::Workers;
use super::{data, fit, playout};
use crate::arena::statistics::{Elo, Pairs};
use crate::common::shard::Shard;
use crate::common::{atomic_file, output};

/// With no count of generations given, the first to gain less than this is the last.
const WORTHWHILE_ELO: f64 = 15.0;
const MAX_ROUNDS: u64 = 1000;
/// How often a shard looks for the next network.
const PATIENCE: Duration = Duration::from_secs(1);

/// Improve the network by generations of self-play, a fit and a match
#[derive(clap::Args)]
pub struct Options {
    /// The folder for games and networks; the best is DIR/best.weights. The same command resumes it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// End after this generation, and not after the first that gains less than 15 Elo
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// The rounds of play and fit in each generation
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u64).range(1..=MAX_ROUNDS))]
    rounds: u64,
    /// The games of each round, rounded up to a hundred
    #[arg(long, default_value_t = 6000, value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// The nodes for each move
    #[arg(long, default_value_t = 1200)]
    nodes: u64,
    #[command(flatten)]
    labels: LabelOptions,
    /// Each fit learns from this many of the latest rounds
    #[arg(long, value_name = "ROUNDS", default_value_t = 6, value_parser = value_parser!(u64).range(1..))]
    window: u64,
    /// A folder of older games to learn from as well; may be repeated
    #[arg(long, value_name = "DIR")]
    data: Vec<PathBuf>,
    /// The passes of each fit over its games
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
    /// The games between the new network and the best one, rounded up to a hundred
    #[arg(long, value_name = "GAMES", default_value_t = 2000)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    match_games: u64,
    /// The nodes for each move of those
    #[arg(long, value_name = "NODES", default_value_t = 10_000)]
    match_nodes: u64,
    /// Play only share I of N. The first also plays what others have not, fits and promotes
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    #[command(flatten)]
    workers: Workers,
    #[command(flatten)]
    weights: WeightsOption,
}

pub fn run(options: &Options) -> Result<()> {
    let out = &options.out;
    options.data.iter().try_for_each(|folder| data::files_in(folder).map(drop))?;
    fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    let first = options.path("network", 0);
    let weights = options.weights.load()?;
    if first.exists() {
        // The built-in network may change while a loop is stopped, and does not matter to it.
        let is_same = read_weights(&first)?.encode() == weights.encode();
        ensure!(
            is_same || !options.weights.is_given(),
            "{} began with other --weights",
            out.display()
        );
    } else {
        ensure!(matches!(*weights, Weights::Network(_)), "--weights holds a table, not a network");
        atomic_file::write(&first, weights.encode())?;
    }
    for number in 1..=options.generations.unwrap_or(u64::MAX) {
        let gain = Generation { options, number }.run()?;
        if options.generations.is_none() && gain < WORTHWHILE_ELO {
            break;
        }
    }
    Ok(())
}

impl Options {
    fn path(&self, name: &str, number: u64) -> PathBuf {
        self.out.join(format!("{name}-{number}"))
    }

    /// From the first network too, so that a loop that goes on from another's gets new openings.
    fn seed(&self, round: u64) -> Result<u64> {
        let first = read_weights(&self.path("network", 0))?;
        Ok(u64::from(files::checksum(&first)) << u32::BITS | round)
    }

    /// The first shard does what is left of the `work` that makes `file`, and the others wait.
    fn make(&self, file: &Path, work: impl FnOnce() -> Result<()>) -> Result<()> {
        if self.shard.is_first() && !file.exists() {
            work()?;
        }
        while !file.exists() {
            thread::sleep(PATIENCE);
        }
        Ok(())
    }
}

/// Games by the latest network, and a fit that makes the next. Labels are little better than the
/// network that made them, so the sooner it is replaced, the more they teach.
struct Round<'a> {
    options: &'a Options,
    number: u64,
}

impl Round<'_> {
    fn run(&self) -> Result<()> {
        let network = self.options.path("network", self.number);
        if !network.exists() {
            output::line(format!("round {}: playing", self.number));
            self.play(self.options.shard)?;
        }
        self.options.make(&network, || {
            self.play(Shard::WHOLE)?;
            self.fit(network.clone())
        })
    }

    fn player(&self) -> PathBuf {
        self.options.path("network", self.number - 1)
    }

    fn play(&self, shard: Shard) -> Result<()> {
        let &Options { games, nodes, labels, workers, .. } = self.options;
        let (weights, seed) = (read_weights(&self.player())?, self.options.seed(self.number)?);
        let folder = self.options.path("games", self.number);
        Recipe { weights, nodes, labels, family: None, seed }.play(&folder, games, shard, workers)
    }

    fn fit(&self, out: PathBuf) -> Result<()> {
        let &Options { epochs, window, workers, .. } = self.options;
        let rounds = self.number.saturating_sub(window) + 1..=self.number;
        let mut data = self.options.data.clone();
        data.extend(rounds.map(|round| self.options.path("games", round)));
        let (from, widths) = (Some(self.player()), WidthOptions::default());
        let (table, by_family) = (false, false);
        fit::run(&fit::Options { data, out, table, from, by_family, epochs, workers, widths })
    }
}

/// Some rounds, and a match of their last network against the best so far.
struct Generation<'a> {
    options: &'a Options,
    number: u64,
}

impl Generation<'_> {
    fn path(&self, name: &str) -> PathBuf {
        self.options.path(name, self.number)
    }

    fn last_round(&self) -> u64 {
        self.number * self.options.rounds
    }

    fn candidate(&self) -> PathBuf {
        self.options.path("network", self.last_round())
    }

    fn holder(&self) -> PathBuf {
        self.options.path(if self.number == 1 { "network" } else { "best" }, self.number - 1)
    }

    /// Does what is left of this generation, and returns the Elo that it gained.
    fn run(&self) -> Result<f64> {
        let (options, last) = (self.options, self.last_round());
        (last - options.rounds + 1..=last)
            .try_for_each(|number| Round { options, number }.run())?;
        options.make(&self.path("best"), || self.challenge().and_then(|()| self.promote()))?;
        let Elo { estimate, low, high } = self.gain()?;
        let verdict = if estimate > 0.0 { "promoted" } else { "dropped" };
        let number = self.number;
        output::line(format!(
            "generation {number}: {estimate:+.0} Elo ({low:+.0} to {high:+.0}), {verdict}"
        ));
        Ok(estimate)
    }

    /// Plays each opening twice. The candidate starts the games of even number.
    fn challenge(&self) -> Result<()> {
        let &Options { match_games, match_nodes, nodes, workers, .. } = self.options;
        let weights = [read_weights(&self.candidate())?, read_weights(&self.holder())?];
        let [new, old] = weights.each_ref().map(|weights| files::checksum(weights));
        let (path, seed) = (self.path("match"), !self.options.seed(self.number)?);
        let settings = format!("nodes {match_nodes}, weights {new:08x} against {old:08x}");
        Folder::claim(&path, &settings)?.fill(match_games, Shard::WHOLE, workers, || {
            let engine = |side: usize| engine_with(Params::default(), weights[side].clone());
            let [mut candidate, mut best, mut judge] = [0, 1, 1].map(engine);
            move |number| {
                let opening = playout::random_opening(None, &mut judge, nodes, seed, number / 2);
                playout::duel([&mut candidate, &mut best], number % 2 == 0, opening, match_nodes)
            }
        })
    }

    fn gain(&self) -> Result<Elo> {
        let mut pairs = Pairs::default();
        for pair in data::read(&[self.path("match")])?.as_chunks::<2>().0 {
            let [candidate, best] = pair.each_ref().map(playout::starter_half_points);
            pairs.add(candidate + 2 - best);
        }
        pairs.elo().context("the match has no games")
    }

    fn promote(&self) -> Result<()> {
        let has_won = self.gain()?.estimate > 0.0;
        let winner = if has_won { self.candidate() } else { self.holder() };
        let bytes = read_weights(&winner)?.encode();
        atomic_file::write(&self.options.out.join("best.weights"), &bytes)?;
        atomic_file::write(&self.path("best"), bytes)
    }
}
