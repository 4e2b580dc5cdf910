//! The layers above the points: the regions' and the summary, then the value and the policy.

use std::array;

use super::accumulator::Accumulator;
use super::layer::Layer;
use super::layout::{
    ACTIVATION_BITS, MAX_BLOCKS, MAX_INPUT, MAX_REGION, POOL_BITS, REGION_BITS, Section,
    WEIGHT_BITS,
};
use super::regions::REGIONS;
use super::vector::Vector;
use super::weights::Weights;
use crate::board::{Board, Cpu};
use crate::eval::situation::{self, threat_flags};
use crate::eval::{Forecast, SCORE_PER_LOGIT, Swing};
use crate::game::{Color, Rule};

/// Room for any layer. Blocks beyond its width are never read.
pub type Blocks = [Vector; MAX_BLOCKS];
pub const NO_BLOCKS: Blocks = [Vector::ZERO; MAX_BLOCKS];

pub struct Heads {
    region: (Layer, Vec<Vector>),
    summary: Layer,
    /// By the side to move: a row for each of the threat flags.
    summary_biases: [Vec<Vector>; 2],
    hidden: (Layer, Vec<Vector>),
    /// For each block of the hidden layer, its weights for the value and for its fall.
    outputs: Vec<[Vector; 2]>,
    policy: (Layer, Vec<Vector>),
    region_policy: Layer,
    seen: Activations,
}

/// What the layers hold for the position that was last summarised.
struct Activations {
    region_inputs: [Blocks; REGIONS],
    regions: [Blocks; REGIONS],
    /// The sums over the board, and then those of the regions' layers.
    summary_inputs: [Vector; 2 * MAX_BLOCKS],
    summary: Blocks,
}

impl Heads {
    pub fn new(weights: &Weights, rule: Rule) -> Self {
        let biased = |layer, bias| (weights.layer(&[layer]), weights.vectors(bias));
        let summary = weights.layer(&[Section::PoolToSummary, Section::RegionsToSummary]);
        let summary_biases = Color::BOTH.map(|color| {
            let (views, blocks) = (weights.vectors(Section::ViewBiases), summary.blocks());
            let view = views[situation::view(rule, color) * blocks..][..blocks].iter().cycle();
            let flags = weights.vectors(Section::FlagBiases).into_iter();
            flags.zip(view).map(|(flags, view)| flags.plus(view)).collect()
        });
        let [value, fall] =
            [Section::HiddenToValue, Section::HiddenToFall].map(|it| weights.vectors(it));
        let output_weights = |block| [value[block], *fall.get(block).unwrap_or(&Vector::ZERO)];
        Self {
            region: biased(Section::PoolToRegion, Section::RegionBias),
            summary,
            summary_biases,
            hidden: biased(Section::SummaryToHidden, Section::HiddenBias),
            outputs: (0..value.len()).map(output_weights).collect(),
            policy: biased(Section::SummaryToPolicy, Section::PolicyBias),
            region_policy: weights.layer(&[Section::RegionToPolicy]),
            seen: Activations {
                region_inputs: [NO_BLOCKS; REGIONS],
                regions: [NO_BLOCKS; REGIONS],
                summary_inputs: [Vector::ZERO; 2 * MAX_BLOCKS],
                summary: NO_BLOCKS,
            },
        }
    }

    /// Fills in the layers that both heads read.
    #[inline(always)]
    pub fn summarise(&mut self, accumulators: &[Accumulator], board: &Board, cpu: Cpu) {
        let (seen, us) = (&mut self.seen, board.to_move());
        for (block, accumulator) in accumulators.iter().enumerate() {
            let mut pooled = Vector::ZERO;
            for (inputs, sum) in seen.region_inputs.iter_mut().zip(accumulator.sums()) {
                let sum = sum.seen_by(us);
                (inputs[block], pooled) = (sum, pooled.plus(&sum));
            }
            seen.summary_inputs[block] = pooled.capped(MAX_INPUT);
        }
        let (layer, biases) = &self.region;
        for (block, bias) in biases.iter().enumerate() {
            let mut pooled = Vector::ZERO;
            let inputs = array::from_fn::<_, REGIONS, _>(|region| &seen.region_inputs[region][..]);
            let products = layer.products(block, inputs, WEIGHT_BITS + REGION_BITS, cpu);
            for (outputs, product) in seen.regions.iter_mut().zip(products) {
                outputs[block] = product.saturating_plus(bias).clipped(MAX_REGION);
                pooled = pooled.plus(&outputs[block]);
            }
            seen.summary_inputs[accumulators.len() + block] = pooled;
        }
        let blocks = self.summary.blocks();
        let biases = &self.summary_biases[us][threat_flags(board) * blocks..][..blocks];
        for (block, bias) in biases.iter().enumerate() {
            let product =
                self.summary.product(block, &seen.summary_inputs, WEIGHT_BITS + POOL_BITS, cpu);
            seen.summary[block] = product.saturating_plus(bias).clipped(MAX_INPUT);
        }
    }

    /// The score and likely fall of the summarised position.
    #[inline(always)]
    pub fn forecast(&self, cpu: Cpu) -> Forecast {
        let ((layer, biases), mut sums) = (&self.hidden, [0i32; 2]);
        for (block, (bias, outputs)) in biases.iter().zip(&self.outputs).enumerate() {
            let product = layer.product(block, &self.seen.summary, WEIGHT_BITS, cpu);
            let hidden = product.saturating_plus(bias).clipped(MAX_INPUT);
            for (sum, weights) in sums.iter_mut().zip(outputs) {
                *sum = sum.wrapping_add(hidden.dot(weights, cpu));
            }
        }
        let [logit, logarithm] = sums.map(|sum| sum >> WEIGHT_BITS);
        let steps = logarithm * Swing::STEPS_PER_LOGARITHM + (1 << (ACTIVATION_BITS - 1));
        let value = (logit * SCORE_PER_LOGIT) >> ACTIVATION_BITS;
        Forecast { value, fall: Swing::new(steps >> ACTIVATION_BITS) }
    }

    /// Sets the weights that the policy gives to the channels of a move, in each region whose bit
    /// is in `wanted`.
    #[inline(always)]
    pub fn weigh_channels(
        &self,
        weights: &mut [Blocks; REGIONS],
        wanted: u32,
        us: Color,
        cpu: Cpu,
    ) {
        let (layer, biases) = &self.policy;
        for (block, bias) in biases.iter().enumerate() {
            let product = layer.product(block, &self.seen.summary, WEIGHT_BITS, cpu);
            let common = product.saturating_plus(bias);
            let mut regions = wanted;
            while regions != 0 {
                let region = regions.trailing_zeros() as usize;
                let local =
                    self.region_policy.product(block, &self.seen.regions[region], WEIGHT_BITS, cpu);
                weights[region][block] = common.saturating_plus(&local).seen_by(us);
                regions &= regions - 1;
            }
        }
    }
}
