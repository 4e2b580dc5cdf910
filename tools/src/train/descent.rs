//! Minibatch descent on self-play games, for either evaluation.

use anyhow::Result;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::data::Playout;
use super::examples::{self, Losses, Sample, Slice};
use super::model::Model;
use super::optimiser::Optimiser;
use crate::common::openings::level;
use crate::common::{output, progress};

/// An epoch has [`BATCHES`] batches for each so many games without probes. Checkpoints count in these.
const GAMES: usize = 256;
const BATCHES: usize = 5;

/// A copy of the model for each thread, with room for its gradients.
pub struct Team<M>(Vec<(M, Vec<f32>)>);

impl<M: Model> Team<M> {
    /// For the current thread pool.
    pub fn new(model: impl Fn() -> M) -> Self {
        Self((0..rayon::current_num_threads()).map(|_| (model(), Vec::new())).collect())
    }

    /// The losses on `slices`. Their gradients are added to `gradients`.
    fn judge(&mut self, parameters: &[f32], slices: &mut [Slice], gradients: &mut [f32]) -> Losses {
        let shares = slices.par_chunks_mut(slices.len().div_ceil(self.0.len()).max(1));
        let judge = |((model, own), share): (&mut (M, Vec<f32>), &mut [Slice])| {
            own.resize(parameters.len(), 0.0);
            // One rule's rows fit the cache.
            share.sort_by_key(|slice| (slice.game.rule.number(), slice.game.size.area()));
            model.judge(parameters, Sample(share), own)
        };
        let losses: Vec<Losses> = self.0.par_iter_mut().zip(shares).map(judge).collect();
        for (_, own) in &mut self.0 {
            gradients.iter_mut().zip(own.drain(..)).for_each(|(sum, own)| *sum += own);
        }
        losses.into_iter().fold(Losses::default(), Losses::plus)
    }

    /// Takes `optimiser` on to the end of `epochs` over `games`, at no more than `top_pace`, and
    /// shows it to `save` after each.
    pub fn descend(
        &mut self,
        optimiser: &mut Optimiser,
        games: &[Playout],
        epochs: usize,
        top_pace: f32,
        save: impl Fn(&mut Optimiser) -> Result<()>,
    ) -> Result<()> {
        let [training, held_out] = examples::split(games);
        let per_epoch = batches_per_epoch(&training);
        let steps = epochs * per_epoch;
        let bar = progress::bar("batches", optimiser.steps() as u64, steps as u64);
        for epoch in optimiser.steps() / per_epoch..epochs {
            for mut batch in batches(&training, per_epoch, epoch) {
                self.judge(&optimiser.values, &mut batch, &mut optimiser.gradients);
                optimiser.step(steps, top_pace);
                bar.inc(1);
            }
            let mut whole: Vec<Slice> = held_out.iter().copied().map(Slice::whole).collect();
            let unused = &mut vec![0.0; optimiser.values.len()];
            let losses = self.judge(&optimiser.values, &mut whole, unused);
            save(optimiser)?;
            bar.suspend(|| output::line(format!("epoch {}: held-out loss {losses}", epoch + 1)));
        }
        Ok(())
    }
}

/// So many that a batch has as many positions with probes as it would without.
fn batches_per_epoch(games: &[&Playout]) -> usize {
    let moves: usize = games.iter().map(|game| game.moves.len()).sum();
    let probes: usize = games.iter().map(|game| game.probes.len()).sum();
    BATCHES * games.len().div_ceil((GAMES * moves / (moves + probes).max(1)).max(1))
}

/// Deals all slices of `games` into `count` batches, in another way for each `epoch`.
fn batches<'a>(
    games: &[&'a Playout],
    count: usize,
    epoch: usize,
) -> impl Iterator<Item = Vec<Slice<'a>>> {
    let mut order: Vec<usize> = (0..games.len() * Slice::PHASES).collect();
    order.shuffle(&mut level::rng(0, epoch as u64));
    (0..count).map(move |batch| {
        let [start, end] = [batch, batch + 1].map(|batch| batch * order.len() / count);
        let slice = |at| Slice { game: games[at / Slice::PHASES], phase: Some(at % Slice::PHASES) };
        order[start..end].iter().map(slice).collect()
    })
}
