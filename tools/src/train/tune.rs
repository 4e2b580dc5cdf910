//! `fukumi train tune`: the search's parameters by SPSA (Spall, 1992), from games in process.
//!
//! Each round nudges every parameter up or down at random, plays that engine against its mirror
//! image from both sides of an opening, and moves the parameters towards the winner.

use std::path::PathBuf;

use anyhow::{Context, Result};
use fukumi::internal::{Params, engine_with};
use fukumi::{Engine, Position};
use rand::Rng;

use super::files::WeightsOption;
use super::playout;
use crate::common::openings::level;
use crate::common::{atomic_file, progress, text_file};

/// The name under which the file counts its rounds.
const ROUNDS: &str = "rounds";
const ROUNDS_PER_SAVE: u64 = 20;
/// The share of a nudge that a parameter moves for each point of a pair's lead, at the start.
const FIRST_RATE: f64 = 0.025;
/// The same at the end.
const LAST_RATE: f64 = 0.01;
/// A nudge, in each parameter's own steps.
const NUDGE: f64 = 1.5;
/// Openings are judged on this fraction of a move's nodes.
const OPENING_DIVISOR: u64 = 4;

/// Tune the search's parameters by playing games
#[derive(clap::Args)]
pub struct Options {
    /// The parameters so far, as lines of `name = value`. The same command resumes from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The pairs of games to play
    #[arg(long, default_value_t = 5000)]
    rounds: u64,
    /// The nodes for each move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// Chooses the openings and nudges
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    weights: WeightsOption,
}

struct Tunable {
    name: &'static str,
    value: f64,
    nudge: f64,
}

pub fn run(options: &Options) -> Result<()> {
    let weights = options.weights.load()?;
    let (mut tunables, done) = load(options)?;
    let bar = progress::bar("pairs", done, options.rounds);
    let mut judge = engine_with(Params::default(), weights.clone());
    for round in done..options.rounds {
        let mut rng = level::rng(!options.seed, round);
        let signs: Vec<f64> =
            tunables.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
        let engines =
            [1.0, -1.0].map(|side| engine_with(nudged(&tunables, &signs, side), weights.clone()));
        let opening = playout::random_opening(
            None,
            &mut judge,
            options.nodes / OPENING_DIVISOR,
            options.seed,
            round,
        );
        let rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * round as f64 / options.rounds as f64;
        let pull = rate * lead(engines, &opening, options.nodes);
        for (tunable, sign) in tunables.iter_mut().zip(signs) {
            tunable.value += pull * sign * tunable.nudge;
        }
        if (round + 1) % ROUNDS_PER_SAVE == 0 || round + 1 == options.rounds {
            let lines =
                tunables.iter().map(|tunable| format!("{} = {:.2}\n", tunable.name, tunable.value));
            atomic_file::write(
                &options.out,
                format!("{ROUNDS} = {}\n{}", round + 1, lines.collect::<String>()),
            )?;
        }
        bar.inc(1);
    }
    Ok(())
}

/// The built-in parameters, with those that the file holds in their place, and its rounds.
fn load(options: &Options) -> Result<(Vec<Tunable>, u64)> {
    let tunable = |(name, value, step): (_, &mut i32, i32)| Tunable {
        name,
        value: (*value).into(),
        nudge: NUDGE * f64::from(step),
    };
    let (mut tunables, mut rounds) =
        (Vec::from_iter(Params::default().tunables().into_iter().map(tunable)), 0.0);
    let text = if options.out.exists() { text_file::read(&options.out)? } else { String::new() };
    for (number, line) in fukumi_study::text::numbered_lines(&text) {
        let problem = |what| format!("{}: line {number}: {what}", options.out.display());
        let setting = line
            .split_once('=')
            .and_then(|(name, value)| Some((name.trim(), value.trim().parse().ok()?)));
        let (name, value) = setting.with_context(|| problem("expected name = number"))?;
        let values = tunables.iter_mut().map(|tunable| (tunable.name, &mut tunable.value));
        let slot = values
            .chain([(ROUNDS, &mut rounds)])
            .find(|(known, _)| known.eq_ignore_ascii_case(name));
        *slot.with_context(|| problem("no parameter has this name"))?.1 = value;
    }
    Ok((tunables, rounds as u64))
}

fn nudged(tunables: &[Tunable], signs: &[f64], side: f64) -> Params {
    let mut params = Params::default();
    for ((_, value, _), (tunable, sign)) in
        params.tunables().into_iter().zip(tunables.iter().zip(signs))
    {
        *value = (tunable.value + side * sign * tunable.nudge).round() as i32;
    }
    params
}

/// The first engine's wins less its losses, over both sides of `opening`.
fn lead([mut first, mut second]: [Engine; 2], opening: &Position, nodes: u64) -> f64 {
    let [starting, answering] = [true, false].map(|starts| {
        let game = playout::duel([&mut first, &mut second], starts, opening.clone(), nodes);
        playout::starter_half_points(&game) as f64
    });
    starting - answering
}
