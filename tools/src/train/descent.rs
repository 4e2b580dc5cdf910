//! Minibatch descent on self-play games, for either evaluation.

use anyhow::{Result, ensure};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::adam::{Adam, Step};
use super::data::Playout;
use super::examples::{self, Losses, Sample};
use super::model::Model;
use crate::common::openings::level;
use crate::common::{output, progress};

/// For games without probes.
const GAMES_PER_BATCH: usize = 256;
/// The share of the steps over which the rate rises from zero. It then falls back in a line.
const WARM_UP: f32 = 0.02;

/// A copy of the model for each thread, with room for its gradients.
pub struct Team<M>(Vec<(M, Vec<f32>)>);

impl<M: Model> Team<M> {
    /// For the current thread pool.
    pub fn new(model: impl Fn() -> M) -> Self {
        Self((0..rayon::current_num_threads()).map(|_| (model(), Vec::new())).collect())
    }

    /// The losses on `sample`. Their gradients are added to `gradients`.
    fn judge(&mut self, parameters: &[f32], sample: Sample, gradients: &mut [f32]) -> Losses {
        let shares = sample.games.par_chunks(sample.games.len().div_ceil(self.0.len()).max(1));
        let judge = |((model, own), games): (&mut (M, Vec<f32>), _)| {
            own.resize(parameters.len(), 0.0);
            model.judge(parameters, Sample { games, ..sample }, own)
        };
        let losses: Vec<Losses> = self.0.par_iter_mut().zip(shares).map(judge).collect();
        for (_, own) in &mut self.0 {
            gradients.iter_mut().zip(own.drain(..)).for_each(|(sum, own)| *sum += own);
        }
        losses.into_iter().fold(Losses::default(), Losses::plus)
    }

    /// Takes `adam` on to the end of `epochs` over `games`, and shows `save` its state after each.
    pub fn descend(
        &mut self,
        adam: &mut Adam,
        games: &[Playout],
        epochs: usize,
        peak_rate: f32,
        save: impl Fn(&Adam) -> Result<()>,
    ) -> Result<()> {
        let [training, held_out] = examples::split(games);
        ensure!(!training.is_empty(), "there are too few games to learn from");
        let per_batch = games_per_batch(&training);
        let per_epoch = Sample::PHASES * training.len().div_ceil(per_batch);
        let steps = epochs * per_epoch;
        let bar = progress::bar("batches", adam.steps() as u64, steps as u64);
        for epoch in adam.steps() / per_epoch..epochs {
            for phase in 0..Sample::PHASES {
                let mut games = training.clone();
                games.shuffle(&mut level::rng(phase as u64, epoch as u64));
                for games in games.chunks(per_batch) {
                    let sample = Sample { games, phase: Some(phase) };
                    self.judge(&adam.values, sample, &mut adam.gradients);
                    let done = (adam.steps() as f32 + 0.5) / steps as f32;
                    let rate = peak_rate * (done / WARM_UP).min(1.0 - done);
                    adam.step(Step { rate, ..M::STEP });
                    self.0[0].0.shrink_rare(&mut adam.values, rate);
                    bar.inc(1);
                }
            }
            let sample = Sample { games: &held_out, phase: None };
            let losses = self.judge(&adam.values, sample, &mut vec![0.0; adam.values.len()]);
            save(adam)?;
            bar.suspend(|| output::line(format!("epoch {}: held-out loss {losses}", epoch + 1)));
        }
        Ok(())
    }
}

/// So many that a batch has as many positions with probes as it would without.
fn games_per_batch(games: &[&Playout]) -> usize {
    let moves: usize = games.iter().map(|game| game.moves.len()).sum();
    let probes: usize = games.iter().map(|game| game.probes.len()).sum();
    (GAMES_PER_BATCH * moves / (moves + probes).max(1)).max(1)
}
