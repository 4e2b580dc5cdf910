//! The table evaluation in floating point: logistic regression for the value, and softmax
//! regression for the policy.

pub mod hand_set;
mod tying;

use fukumi::internal::table::{WEIGHTS_PER_SCORE, Weights, features};
use fukumi::internal::{POLICY_PER_LOGIT, SCORE_PER_LOGIT, situation};

use super::examples::{Example, Losses, Sample};
use super::model::Model;
use super::optimiser::{Group, Plan};
use tying::Tying;

/// Value weights are fitted in units of this many logits, since hundreds of them are added.
const VALUE_UNIT: f32 = 0.05;
const RATE: f32 = 0.01;
const DECAY: f32 = 0.002;
const NOISE_FLOOR: f32 = 1.0;

pub struct Table(Tying);

impl Table {
    pub fn new() -> Self {
        Self(Tying::new())
    }
}

impl Model for Table {
    type Weights = Weights;

    fn plan(&self) -> Plan {
        let all =
            Group { numbers: 0..self.0.parts, rate: RATE, decay: DECAY, end: 1.0, axes: None };
        Plan { groups: vec![all], centres: Vec::new(), noise_floor: NOISE_FLOOR }
    }

    fn initial(&self) -> Vec<f32> {
        vec![0.0; self.0.parts]
    }

    fn judge(&mut self, parameters: &[f32], sample: Sample, part_gradients: &mut [f32]) -> Losses {
        let weights = self.0.weights(parameters);
        let mut gradients = vec![0.0; weights.len()];
        let losses = sample.sum(|example| {
            let view = situation::view(example.board.rule(), example.board.to_move());
            let start = view * features::COUNT;
            let (weights, gradients) = (&weights[start..], &mut gradients[start..]);
            Losses::of(
                judge_value(example, weights, gradients),
                judge_policy(example, weights, gradients),
            )
        });
        self.0.share_out(&gradients, part_gradients);
        losses
    }

    fn export(&self, parameters: &[f32]) -> Weights {
        let scale = |feature| match feature {
            ..features::POLICY => {
                value_unit(feature) * (SCORE_PER_LOGIT * WEIGHTS_PER_SCORE) as f32
            }
            _ => POLICY_PER_LOGIT as f32,
        };
        let view = |view: &[f32]| std::array::from_fn(|at| (view[at] * scale(at)).round() as i16);
        Weights { views: self.0.weights(parameters).chunks(features::COUNT).map(view).collect() }
    }
}

/// The threats' weight stands alone, so it has the unit of a logit.
fn value_unit(feature: usize) -> f32 {
    if feature < features::THREAT_VALUE { VALUE_UNIT } else { 1.0 }
}

fn judge_value(example: &Example, weights: &[f32], gradients: &mut [f32]) -> f32 {
    let active: Vec<usize> = features::of_position(example.board).collect();
    let logit = active.iter().map(|&feature| weights[feature] * value_unit(feature)).sum();
    let (loss, error) = example.value_loss(logit);
    active.iter().for_each(|&feature| gradients[feature] += error * value_unit(feature));
    loss
}

fn judge_policy(example: &Example, weights: &[f32], gradients: &mut [f32]) -> Option<f32> {
    let choice = example.choice.as_ref()?;
    let features = |spot| features::of_move(example.board, example.situation, spot);
    let logit = |spot| features(spot).iter().map(|&feature| weights[feature]).sum();
    let mut logits: Vec<_> = choice.moves.into_iter().map(|spot| (spot, logit(spot))).collect();
    let loss = choice.loss(&mut logits);
    for (spot, error) in logits {
        features(spot).iter().for_each(|&feature| gradients[feature] += error);
    }
    Some(loss)
}
