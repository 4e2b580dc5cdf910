//! The layers above the points: the regions' and the summary, then the value and the policy.

use std::array;

use super::accumulator::Accumulator;
use super::layer::Layer;
use super::layout::{
    ACTIVATION_BITS, MAX_BLOCKS, MAX_INPUT, MAX_REGION, POOL_BITS, REGION_BITS, SQUARE_BITS,
    Section, WEIGHT_BITS,
};
use super::regions::{Grid, PATCHES, REGIONS};
use super::vector::Vector;
use super::weights::Weights;
use crate::board::{Board, Cpu, bits};
use crate::eval::situation::{self, threat_flags};
use crate::eval::{Forecast, SCORE_PER_LOGIT, Swing};
use crate::game::{Color, Rule};

/// Room for any layer. Blocks beyond its width are never read.
pub type Blocks = [Vector; MAX_BLOCKS];
pub const NO_BLOCKS: Blocks = [Vector::ZERO; MAX_BLOCKS];

pub struct Heads {
    grid: Grid,
    /// By the side to move, so that no region's sums need turning.
    region: ([Layer; 2], Vec<Vector>),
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
    /// The sums over the board, then those of the regions' layers, and of their squares.
    summary_inputs: [Vector; 3 * MAX_BLOCKS],
    summary: Blocks,
    /// One block of what each region gives to the policy's weights.
    policy_shares: [Vector; REGIONS],
}

impl Heads {
    pub fn new(weights: &Weights, rule: Rule) -> Self {
        let biased = |layer, bias| (weights.layer(&[layer]), weights.vectors(bias));
        let summary = weights.layer(&[
            Section::PoolToSummary,
            Section::RegionsToSummary,
            Section::SquaresToSummary,
        ]);
        let summary_biases = Color::BOTH.map(|color| {
            let (views, blocks) = (weights.vectors(Section::ViewBiases), summary.blocks());
            let view = views[situation::view(rule, color) * blocks..][..blocks].iter().cycle();
            let flags = weights.vectors(Section::FlagBiases).into_iter();
            flags.zip(view).map(|(flags, view)| flags.plus(view)).collect()
        });
        let region_layers = Color::BOTH.map(|color| weights.region_layer(color));
        let [value, fall] =
            [Section::HiddenToValue, Section::HiddenToFall].map(|it| weights.vectors(it));
        let output_weights = |block| [value[block], *fall.get(block).unwrap_or(&Vector::ZERO)];
        Self {
            grid: weights.widths.grid(),
            region: (region_layers, weights.vectors(Section::RegionBias)),
            summary,
            summary_biases,
            hidden: biased(Section::SummaryToHidden, Section::HiddenBias),
            outputs: (0..value.len()).map(output_weights).collect(),
            policy: biased(Section::SummaryToPolicy, Section::PolicyBias),
            region_policy: weights.layer(&[Section::RegionToPolicy]),
            seen: Activations {
                region_inputs: [NO_BLOCKS; REGIONS],
                regions: [NO_BLOCKS; REGIONS],
                summary_inputs: [Vector::ZERO; 3 * MAX_BLOCKS],
                summary: NO_BLOCKS,
                policy_shares: [Vector::ZERO; REGIONS],
            },
        }
    }

    /// Fills in the layers that both heads read, from the sums after `plies` moves.
    #[inline(always)]
    pub fn summarise(&mut self, blocks: &[Accumulator], plies: usize, board: &Board, cpu: Cpu) {
        const DISJOINT: usize = Grid::DISJOINT.regions_across();
        const OVERLAPPING: usize = Grid::OVERLAPPING.regions_across();
        let us = board.to_move();
        // Each arm is compiled for its own grid.
        if self.grid == Grid::OVERLAPPING {
            self.pool_patches(Grid::OVERLAPPING, blocks, plies, us);
            self.fill_regions::<OVERLAPPING>(Grid::OVERLAPPING, blocks.len(), us, cpu);
        } else {
            self.pool_patches(Grid::DISJOINT, blocks, plies, us);
            self.fill_regions::<DISJOINT>(Grid::DISJOINT, blocks.len(), us, cpu);
        }
        let seen = &mut self.seen;
        let blocks = self.summary.blocks();
        let biases = &self.summary_biases[us][threat_flags(board) * blocks..][..blocks];
        for (block, bias) in biases.iter().enumerate() {
            let product =
                self.summary.product(block, &seen.summary_inputs, WEIGHT_BITS + POOL_BITS, cpu);
            seen.summary[block] = product.saturating_plus(bias).clipped(MAX_INPUT);
        }
    }

    /// Fills in the sums over each region and over the board.
    #[inline(always)]
    fn pool_patches(&mut self, grid: Grid, blocks: &[Accumulator], plies: usize, us: Color) {
        let (seen, across) = (&mut self.seen, grid.regions_across());
        for (block, accumulator) in blocks.iter().enumerate() {
            let (sums, spare_bits) = (accumulator.sums(plies), accumulator.activation.spare_bits());
            // Two short loops are unrolled, where one long one is vectorised the wrong way.
            let mut pooled = Vector::ZERO;
            for row in 0..grid.bands {
                for column in 0..grid.bands {
                    pooled = pooled.plus(&sums[row * grid.bands + column].shifted(spare_bits));
                }
            }
            seen.summary_inputs[block] = pooled.seen_by(us).capped(MAX_INPUT);
            for row in 0..across {
                for column in 0..across {
                    let sum = sum(grid.patches_at(row, column), sums);
                    seen.region_inputs[row * across + column][block] = sum.shifted(spare_bits);
                }
            }
        }
    }

    /// Fills in the regions' layers, a row of `ACROSS` at a time, and from `first_input` on the
    /// summary's inputs.
    #[inline(always)]
    fn fill_regions<const ACROSS: usize>(
        &mut self,
        grid: Grid,
        first_input: usize,
        us: Color,
        cpu: Cpu,
    ) {
        let (seen, (layers, biases)) = (&mut self.seen, &self.region);
        for (block, bias) in biases.iter().enumerate() {
            let (mut pooled, mut squares) = (Vector::ZERO, Vector::ZERO);
            let rows = seen.region_inputs[..grid.regions()].as_chunks::<ACROSS>().0;
            for (inputs, outputs) in rows.iter().zip(seen.regions.as_chunks_mut::<ACROSS>().0) {
                let inputs = array::from_fn::<_, ACROSS, _>(|at| &inputs[at][..]);
                let products = layers[us].products(block, inputs, WEIGHT_BITS + REGION_BITS, cpu);
                for (outputs, product) in outputs.iter_mut().zip(&products) {
                    let output = product.saturating_plus(bias).clipped(MAX_REGION);
                    outputs[block] = output;
                    pooled = pooled.plus(&output);
                    let square = output.widely_squared(ACTIVATION_BITS + SQUARE_BITS);
                    squares = squares.saturating_plus(&square);
                }
            }
            let inputs = &mut seen.summary_inputs[first_input + block..];
            inputs[0] = pooled.shifted(grid.crowding_bits());
            if grid == Grid::OVERLAPPING {
                inputs[biases.len()] = squares.shifted(grid.crowding_bits());
            }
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

    /// Sets the weights that the policy gives to the channels of a move, in each patch whose bit
    /// is in `wanted`. A patch takes the mean of what its regions give.
    #[inline(always)]
    pub fn weigh_channels(
        &mut self,
        weights: &mut [Blocks; PATCHES],
        wanted: u32,
        us: Color,
        cpu: Cpu,
    ) {
        if self.grid == Grid::OVERLAPPING {
            self.weigh_on(Grid::OVERLAPPING, weights, wanted, us, cpu);
        } else {
            self.weigh_on(Grid::DISJOINT, weights, wanted, us, cpu);
        }
    }

    #[inline(always)]
    fn weigh_on(
        &mut self,
        grid: Grid,
        weights: &mut [Blocks; PATCHES],
        wanted: u32,
        us: Color,
        cpu: Cpu,
    ) {
        let ((layer, biases), shift) = (&self.policy, WEIGHT_BITS + grid.overlap().ilog2());
        for (block, bias) in biases.iter().enumerate() {
            let product = layer.product(block, &self.seen.summary, WEIGHT_BITS, cpu);
            let (common, shares) = (product.saturating_plus(bias), &mut self.seen.policy_shares);
            for (region, share) in shares[..grid.regions()].iter_mut().enumerate() {
                if grid.patches_of(region).fold(0, |mask, patch| mask | 1 << patch) & wanted != 0 {
                    *share =
                        self.region_policy.product(block, &self.seen.regions[region], shift, cpu);
                }
            }
            for patch in bits(wanted.into()) {
                let local = sum(grid.regions_of(patch), shares);
                weights[patch][block] = common.saturating_plus(&local).seen_by(us);
            }
        }
    }
}

/// The sum of the `chosen` of `terms`.
#[inline(always)]
fn sum(chosen: impl Iterator<Item = usize>, terms: &[Vector]) -> Vector {
    let mut sum = Vector::ZERO;
    for at in chosen {
        sum = sum.plus(&terms[at]);
    }
    sum
}
