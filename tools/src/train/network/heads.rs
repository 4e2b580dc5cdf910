//! One example's way through the layers above the points, and its gradients' way back.

use fukumi::Color;
use fukumi::internal::network::layout::{self, HALF, LANES, Section};
use fukumi::internal::network::regions::{REGIONS, Regions};
use fukumi::internal::situation;

use super::ONE;
use super::dense::{
    Activations, Matrices, ZEROS, add_blocks, add_scaled, clip, dot, keep_where_free,
};
use super::points::Lanes;
use crate::train::examples::Example;

const MAX_INPUT: f32 = layout::MAX_INPUT as f32 / ONE;
const MAX_REGION: f32 = layout::MAX_REGION as f32 / ONE;
const POOL_SCALE: f32 = 1.0 / (1 << layout::POOL_BITS) as f32;
const REGION_SCALE: f32 = 1.0 / (1 << layout::REGION_BITS) as f32;
/// How much the policy's loss counts beside the value's. Its gradients are far the larger.
pub const POLICY_SHARE: f32 = 0.06;
/// The same for the fall's.
pub const FALL_SHARE: f32 = 0.02;

type ByRegion = [Activations; REGIONS];

pub struct Pass<'a, 'batch> {
    matrices: &'a mut Matrices<'batch>,
    example: &'a Example<'a>,
    region_inputs: ByRegion,
    regions: ByRegion,
    region_gradients: ByRegion,
    /// The summary's two inputs.
    pooled: Activations,
    pooled_regions: Activations,
    summary: Activations,
    summary_gradient: Activations,
}

/// Turns Black's halves and White's into `color`'s and its opponent's, or back again.
#[inline(always)]
fn turn_to(color: Color, channels: &mut [f32]) {
    if color == Color::White {
        for [black, white] in channels.as_chunks_mut::<HALF>().0.as_chunks_mut().0 {
            std::mem::swap(black, white);
        }
    }
}

#[inline(always)]
fn summary_biases(example: &Example) -> [(Section, usize); 2] {
    let board = example.board;
    [
        (Section::FlagBiases, situation::threat_flags(board)),
        (Section::ViewBiases, situation::view(board.rule(), board.to_move())),
    ]
}

impl<'a, 'batch> Pass<'a, 'batch> {
    /// Goes from the `sums` of the channels as far as the summary.
    #[inline(always)]
    pub fn new(matrices: &'a mut Matrices<'batch>, example: &'a Example, sums: &ByRegion) -> Self {
        let mut pass = Self {
            matrices,
            example,
            region_inputs: [ZEROS; REGIONS],
            regions: [ZEROS; REGIONS],
            region_gradients: [ZEROS; REGIONS],
            pooled: ZEROS,
            pooled_regions: ZEROS,
            summary: ZEROS,
            summary_gradient: ZEROS,
        };
        pass.summarise(sums);
        pass
    }

    #[inline(always)]
    fn summarise(&mut self, sums: &ByRegion) {
        let (matrices, widths) = (&*self.matrices, self.matrices.widths);
        for ((input, output), sum) in self.region_inputs.iter_mut().zip(&mut self.regions).zip(sums)
        {
            add_blocks(input, &sum[..widths.point()], REGION_SCALE);
            turn_to(self.example.board.to_move(), &mut input[..widths.point()]);
            add_blocks(&mut self.pooled, &input[..widths.point()], POOL_SCALE / REGION_SCALE);
            add_blocks(output, matrices.row(Section::RegionBias, 0), 1.0);
            matrices.forward(Section::PoolToRegion, input, output);
            clip(&mut output[..widths.region], MAX_REGION);
            add_blocks(&mut self.pooled_regions, &output[..widths.region], POOL_SCALE);
        }
        clip(&mut self.pooled, MAX_INPUT * POOL_SCALE);
        for (section, row) in summary_biases(self.example) {
            add_blocks(&mut self.summary, matrices.row(section, row), 1.0);
        }
        matrices.forward(Section::PoolToSummary, &self.pooled, &mut self.summary);
        matrices.forward(Section::RegionsToSummary, &self.pooled_regions, &mut self.summary);
        clip(&mut self.summary, MAX_INPUT);
    }

    /// The losses of the value and of its fall, whose gradient counts for `fall_share`.
    #[inline(always)]
    pub fn forecast(&mut self, fall_share: f32) -> (f32, f32) {
        let (matrices, mut hidden, mut gradient) = (&mut *self.matrices, ZEROS, ZEROS);
        add_blocks(&mut hidden, matrices.row(Section::HiddenBias, 0), 1.0);
        matrices.forward(Section::SummaryToHidden, &self.summary, &mut hidden);
        clip(&mut hidden, MAX_INPUT);
        let logit = matrices.output(Section::HiddenToValue, &hidden);
        let ((loss, error), mut fall_loss) = (self.example.value_loss(logit), 0.0);
        matrices.back_from_output(Section::HiddenToValue, &hidden, error, &mut gradient);
        if matrices.widths.is_local() {
            let logarithm = matrices.output(Section::HiddenToFall, &hidden);
            let (loss, error) = self.example.fall_loss(logit, logarithm);
            let error = error * fall_share;
            matrices.back_from_output(Section::HiddenToFall, &hidden, error, &mut gradient);
            fall_loss = loss;
        }
        keep_where_free(&mut gradient, &hidden, MAX_INPUT);
        add_blocks(matrices.row_gradient(Section::HiddenBias, 0), &gradient, 1.0);
        let summary_gradient = &mut self.summary_gradient;
        matrices.backward(Section::SummaryToHidden, &self.summary, &gradient, summary_gradient);
        (loss, fall_loss)
    }

    /// The policy's loss, if the example has a choice. Sets the gradients of the moves' lanes.
    #[inline(always)]
    pub fn policy(&mut self, blocks: &mut [Lanes], regions: &Regions) -> Option<f32> {
        let (choice, situation) = (self.example.choice.as_ref()?, self.example.situation);
        let (weights, stage) = (self.channel_weights(), usize::from(situation.is_defending));
        let by_distance = self.matrices.row(Section::DistanceLogits, stage);
        let mut logits = Vec::with_capacity(blocks[0].values.len());
        for spot in choice.moves {
            let mut logit = situation.distances(spot).iter().map(|&at| by_distance[at]).sum();
            for (lanes, weights) in blocks.iter().zip(weights[regions.of(spot)].as_chunks().0) {
                logit += dot(weights, &lanes.values[spot.index()].0);
            }
            logits.push((spot, logit));
        }
        let (loss, mut gradients) = (choice.loss(&mut logits), [ZEROS; REGIONS]);
        let distance_gradients = self.matrices.row_gradient(Section::DistanceLogits, stage);
        for (spot, error) in logits {
            let (error, region) = (error * POLICY_SHARE, regions.of(spot));
            for (block, lanes) in blocks.iter_mut().enumerate() {
                let gradient = &mut gradients[region].as_chunks_mut::<LANES>().0[block];
                add_scaled(gradient, &lanes.values[spot.index()].0, error);
                let weights = &weights[region].as_chunks().0[block];
                add_scaled(&mut lanes.gradients[spot.index()].0, weights, error);
            }
            for at in situation.distances(spot) {
                distance_gradients[at] += error;
            }
        }
        self.back_from_channel_weights(&mut gradients);
        Some(loss)
    }

    /// What the policy gives to each channel of a move, by its region.
    #[inline(always)]
    fn channel_weights(&self) -> ByRegion {
        let (matrices, mut common) = (&*self.matrices, ZEROS);
        add_blocks(&mut common, matrices.row(Section::PolicyBias, 0), 1.0);
        matrices.forward(Section::SummaryToPolicy, &self.summary, &mut common);
        let mut weights = [common; REGIONS];
        for (weights, region) in weights.iter_mut().zip(&self.regions) {
            matrices.forward(Section::RegionToPolicy, region, weights);
            turn_to(self.example.board.to_move(), &mut weights[..matrices.widths.point()]);
        }
        weights
    }

    #[inline(always)]
    fn back_from_channel_weights(&mut self, gradients: &mut ByRegion) {
        let (matrices, mut common) = (&mut *self.matrices, ZEROS);
        let width = matrices.widths.point();
        for (region, gradient) in gradients.iter_mut().enumerate() {
            turn_to(self.example.board.to_move(), &mut gradient[..width]);
            add_blocks(&mut common, &gradient[..width], 1.0);
            let (input, earlier) = (&self.regions[region], &mut self.region_gradients[region]);
            matrices.backward(Section::RegionToPolicy, input, gradient, earlier);
        }
        add_blocks(matrices.row_gradient(Section::PolicyBias, 0), &common, 1.0);
        let summary_gradient = &mut self.summary_gradient;
        matrices.backward(Section::SummaryToPolicy, &self.summary, &common, summary_gradient);
    }

    /// The gradients of the sums of the channels.
    #[inline(always)]
    pub fn finish(&mut self) -> ByRegion {
        let (matrices, gradient) = (&mut *self.matrices, &mut self.summary_gradient);
        let (widths, mut pooled, mut pooled_regions) = (matrices.widths, ZEROS, ZEROS);
        keep_where_free(gradient, &self.summary, MAX_INPUT);
        for (section, row) in summary_biases(self.example) {
            add_blocks(matrices.row_gradient(section, row), gradient, 1.0);
        }
        matrices.backward(Section::PoolToSummary, &self.pooled, gradient, &mut pooled);
        let input = &self.pooled_regions;
        matrices.backward(Section::RegionsToSummary, input, gradient, &mut pooled_regions);
        keep_where_free(&mut pooled, &self.pooled, MAX_INPUT * POOL_SCALE);
        let mut sums = [ZEROS; REGIONS];
        for (region, sum) in sums.iter_mut().enumerate() {
            let gradient = &mut self.region_gradients[region];
            add_blocks(gradient, &pooled_regions[..widths.region], POOL_SCALE);
            keep_where_free(gradient, &self.regions[region][..widths.region], MAX_REGION);
            add_blocks(matrices.row_gradient(Section::RegionBias, 0), gradient, 1.0);
            matrices.backward(Section::PoolToRegion, &self.region_inputs[region], gradient, sum);
            for (sum, pooled) in sum[..widths.point()].iter_mut().zip(&pooled) {
                *sum = *sum * REGION_SCALE + pooled * POOL_SCALE;
            }
            turn_to(self.example.board.to_move(), &mut sum[..widths.point()]);
        }
        sums
    }
}
