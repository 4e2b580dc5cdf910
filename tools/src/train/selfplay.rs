//! `fukumi train selfplay`: makes training games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use fukumi::internal::{Family, Params, Weights, engine_with};
use rand::Rng;

use super::files::{self, WeightsOption};
use super::folder::{Folder, MAX_GAMES};
use super::playout;
use super::workers::Workers;
use crate::common::openings::level;
use crate::common::shard::Shard;

#[derive(Clone, Copy, clap::Args)]
pub struct LabelOptions {
    /// Search a sample of the moves again with this many nodes, and score the best three
    #[arg(long, value_name = "NODES")]
    deep_nodes: Option<u64>,
    /// That sample is one move in this many
    #[arg(long, value_name = "N", default_value_t = 8, requires = "deep_nodes")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    deep_every: u32,
    /// Label a sample of the positions inside each search too, with this many nodes
    #[arg(long, value_name = "NODES")]
    probe_nodes: Option<u64>,
}

/// Play games against itself, as training data
#[derive(clap::Args)]
pub struct Options {
    /// The folder for the games. The same command resumes it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many games all shards play together, rounded up to a hundred
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(..=MAX_GAMES))]
    games: u64,
    /// The nodes for each move
    #[arg(long, default_value_t = 5000)]
    nodes: u64,
    #[command(flatten)]
    labels: LabelOptions,
    /// Play only games of this family: small, large, renju or caro
    #[arg(long, value_name = "NAME")]
    family: Option<Family>,
    /// Chooses the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play only share I of N
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    #[command(flatten)]
    workers: Workers,
    #[command(flatten)]
    weights: WeightsOption,
}

pub fn run(options: &Options) -> Result<()> {
    let &Options { nodes, labels, family, seed, .. } = options;
    let recipe = Recipe { weights: options.weights.load()?, nodes, labels, family, seed };
    recipe.play(&options.out, options.games, options.shard, options.workers)
}

/// All that decides which games are played.
pub struct Recipe {
    pub weights: Arc<Weights>,
    pub nodes: u64,
    pub labels: LabelOptions,
    pub family: Option<Family>,
    pub seed: u64,
}

impl Recipe {
    pub fn play(&self, out: &Path, games: u64, shard: Shard, workers: Workers) -> Result<()> {
        let &Self { nodes, labels, family, seed, .. } = self;
        let LabelOptions { deep_nodes, deep_every, probe_nodes } = labels;
        Folder::claim(out, &self.settings())?.fill(games, shard, workers, || {
            let mut engine = engine_with(Params::default(), self.weights.clone());
            move |number| {
                let opening = playout::random_opening(family, &mut engine, nodes, seed, number);
                let mut rng = level::rng(!seed, number);
                let sample = || deep_nodes.filter(|_| rng.random_ratio(1, deep_every));
                playout::play(&mut [&mut engine], opening, nodes, sample, probe_nodes)
            }
        })
    }

    fn settings(&self) -> String {
        let &Self { nodes, labels, seed, .. } = self;
        let LabelOptions { deep_nodes, deep_every, probe_nodes } = labels;
        let deep = deep_nodes.map(|deep| format!(", deep nodes {deep} every {deep_every}"));
        let probes = probe_nodes.map(|nodes| format!(", probe nodes {nodes}"));
        let family = self.family.map(|family| format!(", family {family}"));
        let extras: String = [deep, probes, family].into_iter().flatten().collect();
        format!(
            "nodes {nodes}, seed {seed}, weights {:08x}{extras}",
            files::checksum(&self.weights)
        )
    }
}
