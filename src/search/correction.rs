//! Learns the evaluation's error as the search goes, as a sum of one weight for each cue.

use super::cues::Cues;
use super::params::PLY;
use super::value::Value;
use crate::board::prefetch;

/// Weights are scores times this.
const UNIT: i32 = 64;
/// Cues whose hashes begin with as many equal bits share a weight. More weights are slower, and
/// gain nothing in short searches.
const SLOT_BITS: u32 = 16;
/// A weight moves towards this or its negative, ever more slowly. Results are corrected values
/// themselves, so without that the weights would drive one another up.
const LIMIT: i32 = 50 * UNIT;
/// A larger error counts as this, so that one found win does not outweigh many calm results.
const LARGEST_ERROR: Value = 180;
/// A result counts for its depth, up to this, plus [`ANY_DEPTH`].
const DEEPEST: i32 = 7 * PLY;
/// Most errors are so plain that a shallow search shows them.
const ANY_DEPTH: i32 = 3 * PLY;
/// A rate is in parts of this.
const WHOLE_RATE: i32 = 10_000;

/// What to add to the evaluation.
pub struct Corrections(Box<[i16; 1 << SLOT_BITS]>);

#[inline(always)]
fn slot(cue: u32) -> usize {
    (cue >> (u32::BITS - SLOT_BITS)) as usize
}

impl Corrections {
    pub fn new() -> Self {
        Self(vec![0; 1 << SLOT_BITS].try_into().expect("there is a weight for each slot"))
    }

    /// Starts to load the weights of `cues`, which lie far apart.
    #[inline(always)]
    pub fn prefetch(&self, cues: &Cues) {
        for cue in cues.0 {
            prefetch(&self.0[slot(cue)]);
        }
    }

    #[inline(always)]
    pub fn of(&self, cues: &Cues) -> Value {
        let mut sum = 0;
        for cue in cues.0 {
            sum += i32::from(self.0[slot(cue)]);
        }
        sum / UNIT
    }

    /// Each weight takes up `rate` of the `error` that a search has found in the corrected value,
    /// for each ply that its `depth` counts for.
    #[inline(always)]
    pub fn learn(&mut self, cues: &Cues, error: Value, depth: i32, rate: i32) {
        let counted = depth.min(DEEPEST) + ANY_DEPTH;
        let weighed = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) * counted / PLY;
        let change = (weighed * rate * UNIT / WHOLE_RATE).clamp(-LIMIT, LIMIT);
        for cue in cues.0 {
            let weight = &mut self.0[slot(cue)];
            let old = i32::from(*weight);
            *weight = (old + change - old * change.abs() / LIMIT) as i16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Params;

    /// Cues with weights of their own, from `first` on.
    fn cues(first: u32) -> Cues {
        Cues(std::array::from_fn(|at| (first + at as u32) << 24))
    }

    fn taught(truths: &[Value]) -> Corrections {
        let mut corrections = Corrections::new();
        for truth in truths {
            let error = truth - corrections.of(&cues(0));
            corrections.learn(&cues(0), error, 4 * PLY, Params::default().correction_rate);
        }
        corrections
    }

    #[test]
    fn a_correction_closes_in_on_the_error_and_spreads_by_the_cues_that_are_shared() {
        let (corrections, all) = (taught(&[-80; 100]), Cues::COUNT as u32);
        let found = [0, all / 2, all].map(|first| corrections.of(&cues(first)));
        assert_eq!(found, [-80, -40, 0]);
    }

    #[test]
    fn a_win_counts_as_the_largest_error_and_any_number_keep_within_the_limit() {
        let [half, whole, win] =
            [LARGEST_ERROR / 2, LARGEST_ERROR, 30_000].map(|it| taught(&[it]).of(&cues(0)));
        assert!(0 < half && half < whole && whole == win, "{half}, {whole}, {win}");
        assert_eq!(taught(&[30_000; 1000]).of(&cues(0)), 400);
    }
}
