//! `fukumi train fit`: logistic regression for the value, and softmax regression for the policy.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use fukumi::internal::{POLICY_PER_LOGIT, SCORE_PER_LOGIT, WEIGHTS_PER_SCORE, Weights, features};
use rand::seq::SliceRandom;

use super::adam::{Adam, Step};
use super::data::{self, Game};
use super::examples::{self, Example, sigmoid};
use super::tying::Tying;
use crate::openings::level;
use crate::{atomic_file, progress};

const GAMES_PER_BATCH: usize = 128;
const FIRST_STEP: Step = Step { rate: 0.02, decay: 0.002, noise_floor: 2.0 };
/// Value weights are fitted in units of this many logits, since hundreds of them are added.
const VALUE_UNIT: f32 = 0.05;

/// Fit the table evaluation to self-play games
#[derive(clap::Args)]
pub struct Options {
    /// Folders of games from `fukumi train selfplay`
    #[arg(required = true, value_name = "DIR")]
    data: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The passes over the games
    #[arg(long, default_value_t = 6)]
    epochs: usize,
}

/// Summed cross-entropies, in nats.
#[derive(Default)]
struct Losses {
    value: f64,
    positions: f64,
    policy: f64,
    choices: f64,
}

pub fn run(options: &Options) -> Result<()> {
    let [mut training, held_out] = examples::split(data::read(&options.data)?);
    ensure!(!training.is_empty(), "there are too few games to learn from");
    let tying = Tying::new();
    let mut adam = Adam::new(vec![0.0; tying.parts]);
    let batches = options.epochs * training.len().div_ceil(GAMES_PER_BATCH);
    let bar = progress::bar("batches", 0, batches as u64);
    for epoch in 1..=options.epochs {
        training.shuffle(&mut level::rng(0, epoch as u64));
        for batch in training.chunks(GAMES_PER_BATCH) {
            let (_, gradients) = judge(batch, &tying.weights(&adam.values));
            tying.share_out(&gradients, &mut adam.gradients);
            let rate = FIRST_STEP.rate * (1.0 - bar.position() as f32 / batches as f32);
            adam.step(Step { rate, ..FIRST_STEP });
            bar.inc(1);
        }
        let (losses, _) = judge(&held_out, &tying.weights(&adam.values));
        let (value, policy) = (losses.value / losses.positions, losses.policy / losses.choices);
        bar.suspend(|| {
            println!("epoch {epoch}: held-out loss {value:.4} value, {policy:.4} policy")
        });
    }
    atomic_file::write(&options.out, quantise(&tying.weights(&adam.values)).encode())
}

/// The losses of `weights` on `games`, and their gradients.
fn judge(games: &[Game], weights: &[f32]) -> (Losses, Vec<f32>) {
    let (mut losses, mut gradients) = (Losses::default(), vec![0.0; weights.len()]);
    for game in games {
        examples::replay(game, |example| {
            let view = Weights::view_index(game.rule, example.board.to_move()) * features::COUNT;
            let (weights, gradients) = (&weights[view..], &mut gradients[view..]);
            losses.value += f64::from(judge_value(&example, weights, gradients));
            losses.positions += 1.0;
            if let Some(loss) = judge_policy(&example, weights, gradients) {
                losses.policy += f64::from(loss);
                losses.choices += 1.0;
            }
        });
    }
    (losses, gradients)
}

/// The threats' weight stands alone, so it has the unit of a logit.
fn value_unit(feature: usize) -> f32 {
    if feature < features::THREAT_VALUE { VALUE_UNIT } else { 1.0 }
}

fn judge_value(example: &Example, weights: &[f32], gradients: &mut [f32]) -> f32 {
    let active: Vec<usize> = features::of_position(example.board).collect();
    let logit: f32 = active.iter().map(|&feature| weights[feature] * value_unit(feature)).sum();
    let error = sigmoid(logit) - example.target;
    active.iter().for_each(|&feature| gradients[feature] += error * value_unit(feature));
    logit.max(0.0) + (-logit.abs()).exp().ln_1p() - example.target * logit
}

fn judge_policy(example: &Example, weights: &[f32], gradients: &mut [f32]) -> Option<f32> {
    let (moves, played) = example.choice?;
    let block = example.situation.block();
    let features = |spot| example.situation.of_move(example.board, spot).map(|index| block + index);
    let logit =
        |features: &[usize; 4]| features.iter().map(|&feature| weights[feature]).sum::<f32>();
    let played_logit = logit(&features(played));
    let odds = |features: [usize; 4]| (features, (logit(&features) - played_logit).exp());
    let moves: Vec<_> = moves.into_iter().map(features).map(odds).collect();
    let total: f32 = moves.iter().map(|(_, odds)| odds).sum();
    for (features, odds) in moves {
        features.iter().for_each(|&feature| gradients[feature] += odds / total);
    }
    features(played).iter().for_each(|&feature| gradients[feature] -= 1.0);
    Some(total.ln())
}

fn quantise(weights: &[f32]) -> Weights {
    let scale = |feature| match feature {
        ..features::POLICY => value_unit(feature) * (SCORE_PER_LOGIT * WEIGHTS_PER_SCORE) as f32,
        _ => POLICY_PER_LOGIT as f32,
    };
    let view = |view: &[f32]| {
        std::array::from_fn(|feature| (view[feature] * scale(feature)).round() as i16)
    };
    Weights { views: weights.chunks(features::COUNT).map(view).collect() }
}
