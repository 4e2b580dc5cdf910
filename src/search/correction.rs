//! Learns the evaluation's error as the search goes, as a sum of one weight for each cue.

use super::cues::Cues;
use super::params::{PLY, Params};
use super::value::Value;
use crate::board::prefetch;

/// Weights are scores times this.
const UNIT: i32 = 64;
/// A weight lies within this of zero.
const LIMIT: i32 = 250 * UNIT;
/// A result counts for its depth, up to this, plus [`ANY_DEPTH`].
const DEEPEST: i32 = 7 * PLY;
/// Most errors are so plain that a shallow search shows them.
const ANY_DEPTH: i32 = 4 * PLY;
/// [`Params::correction_rate`] is in parts of this.
const WHOLE_RATE: i32 = 10_000;

/// What to add to the evaluation. Cues whose hashes begin alike share a weight.
#[derive(Default)]
pub struct Corrections {
    weights: Vec<i16>,
    /// Turns a hash into an index.
    shift: u32,
}

impl Corrections {
    /// No corrections, in at most `bytes`, which is four or more.
    pub fn new(bytes: usize) -> Self {
        let bits = (bytes / size_of::<i16>()).ilog2();
        Self { weights: vec![0; 1 << bits], shift: u32::BITS - bits }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.weights[..])
    }

    /// Starts to load the weights of `cues`, which lie far apart.
    #[inline(always)]
    pub fn prefetch(&self, cues: &Cues) {
        for cue in cues.0 {
            prefetch(&self.weights[(cue >> self.shift) as usize]);
        }
    }

    #[inline(always)]
    pub fn of(&self, cues: &Cues) -> Value {
        let mut sum = 0;
        for cue in cues.0 {
            sum += i32::from(self.weights[(cue >> self.shift) as usize]);
        }
        sum / UNIT
    }

    /// Takes up a part of the `error` that a search of `depth` has found in the corrected value.
    #[inline]
    pub fn learn(&mut self, cues: &Cues, error: Value, depth: i32, params: &Params) {
        let error = error.min(params.largest_error).max(-params.largest_error);
        let weighed = error * (depth.min(DEEPEST) + ANY_DEPTH) / PLY;
        let change = weighed * params.correction_rate * UNIT / WHOLE_RATE;
        for cue in cues.0 {
            let weight = &mut self.weights[(cue >> self.shift) as usize];
            *weight = (i32::from(*weight) + change).clamp(-LIMIT, LIMIT) as i16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cues with weights of their own, from `first` on.
    fn cues(first: u32) -> Cues {
        Cues(std::array::from_fn(|at| (first + at as u32) << 24))
    }

    fn taught(truth: Value, times: usize) -> Corrections {
        let mut corrections = Corrections::new(1024);
        for _ in 0..times {
            let error = truth - corrections.of(&cues(0));
            corrections.learn(&cues(0), error, 4 * PLY, &Params::default());
        }
        corrections
    }

    #[test]
    fn a_correction_closes_in_on_the_error_and_spreads_by_the_cues_that_are_shared() {
        let (corrections, all) = (taught(-80, 100), Cues::COUNT as u32);
        let found = [0, all / 2, all].map(|first| corrections.of(&cues(first)));
        assert_eq!(found, [-80, -40, 0]);
    }

    #[test]
    fn a_win_counts_as_the_largest_error_and_any_number_stay_short_of_a_proof() {
        let largest = Params::default().largest_error;
        let [half, whole, win] =
            [largest / 2, largest, 30_000].map(|it| taught(it, 1).of(&cues(0)));
        assert!(0 < half && half < whole && whole == win, "{half}, {whole}, {win}");
        assert_eq!(taught(30_000, 1000).of(&cues(0)), 4000);
    }
}
