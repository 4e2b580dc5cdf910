//! What a fit needs of an evaluation.

use super::examples::{Losses, Sample};
use super::optimiser::Plan;

/// An evaluation in floating point.
pub trait Model: Send {
    /// The evaluation in the engine's integers.
    type Weights;

    /// How the optimiser should move the parameters.
    fn plan(&self) -> Plan;

    /// The parameters before any training.
    fn initial(&self) -> Vec<f32>;

    /// The losses on `sample`. Their gradients are added to `gradients`.
    fn judge(&mut self, parameters: &[f32], sample: Sample, gradients: &mut [f32]) -> Losses;

    /// The weights for `parameters`.
    fn export(&self, parameters: &[f32]) -> Self::Weights;
}
