//! `fukumi bench`: a node count that only a change to play alters, and the speed of the core.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use fukumi::internal::referee::{self, Verdict};
use fukumi::internal::{Board, Evaluator, Spot, Weights};
use fukumi::{Engine, Limits, Position};
use fukumi_study::bench;

use crate::common::output;

/// The games for make/unmake are played on from the positions, at this many nodes a move.
const REPLAY_NODES: u64 = 1000;
const REPLAY_STONES: usize = 80;
/// For each game.
const REPLAY_PAIRS: usize = 250_000;

/// Measure the engine's speed on fixed positions
#[derive(clap::Args)]
pub struct Options {
    /// The depth of each search
    #[arg(long, default_value_t = bench::DEPTH, value_parser = clap::value_parser!(u32).range(1..=40))]
    depth: u32,
}

pub fn run(options: &Options) -> Result<()> {
    let (positions, mut engine) = (bench::positions()?, Engine::new());
    let start = Instant::now();
    let nodes = bench::search_all(&mut engine, &positions, options.depth, || false);
    let elapsed = start.elapsed();
    output::line(format_args!("nodes: {nodes}"));
    output::line(format_args!("nodes/s: {}", per_second(nodes, elapsed)));
    let games: Vec<Position> = positions.into_iter().map(play_on).collect::<Result<_>>()?;
    output::line(format_args!("make/unmake: {}", replay_rate(&games)));
    Ok(())
}

fn per_second(count: u64, elapsed: Duration) -> u64 {
    (count as f64 / elapsed.as_secs_f64()) as u64
}

fn play_on(mut position: Position) -> Result<Position> {
    let mut limits = Limits::default();
    limits.nodes = Some(REPLAY_NODES);
    let mut engine = Engine::new();
    while position.filled().len() < REPLAY_STONES
        && let Some(report) = engine.search(&position, &limits, || false, |_| {})
        && referee::judge(&position, report.best_move(), position.to_move()) == Verdict::Continues
    {
        position.play(report.best_move())?;
    }
    Ok(position)
}

/// Moves made, evaluated by the network that plays, and unmade, per second.
/// One game is replayed at a time, as a search has one board in the cache.
fn replay_rate(games: &[Position]) -> u64 {
    let weights = Weights::embedded();
    let (mut pairs, mut elapsed) = (0, Duration::ZERO);
    for game in games {
        let mut board = Board::new(&Position::new(game.rule(), game.size()));
        let mut evaluator = Evaluator::new(&weights, game.rule(), game.size());
        evaluator.reset(&board);
        let moves: Vec<Spot> = game.filled().iter().map(|&point| Spot::of(point)).collect();
        let (replays, start) = (REPLAY_PAIRS / moves.len(), Instant::now());
        for _ in 0..replays {
            for &spot in &moves {
                evaluator.play(&mut board, spot);
                black_box(evaluator.value(&board));
            }
            moves.iter().for_each(|_| evaluator.undo(&mut board));
        }
        elapsed += start.elapsed();
        pairs += replays * moves.len();
    }
    per_second(pairs as u64, elapsed)
}
