//! One example's way through the layers above the points, and its gradients' way back.

use fukumi::Color;
use fukumi::internal::network::layout::{self, HALF, LANES, Section};
use fukumi::internal::network::regions::{Grid, PATCHES, Patches, REGIONS};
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
const SQUARE_SCALE: f32 = 1.0 / (1 << layout::SQUARE_BITS) as f32;
const MAX_SQUARES: f32 = i16::MAX as f32 / ONE;
/// How much the policy's loss counts beside the value's. Its gradients are far the larger.
pub const POLICY_SHARE: f32 = 0.06;
/// The same for the fall's.
pub const FALL_SHARE: f32 = 0.02;

type ByPatch = [Activations; PATCHES];
type ByRegion = [Activations; REGIONS];

pub struct Pass<'a, 'batch> {
    matrices: &'a mut Matrices<'batch>,
    example: &'a Example<'a>,
    region_inputs: ByRegion,
    regions: ByRegion,
    region_gradients: ByRegion,
    /// The summary's three inputs.
    pooled: Activations,
    pooled_regions: Activations,
    pooled_squares: Activations,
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

/// What each region's layer counts for in the summary.
#[inline(always)]
fn region_share(grid: Grid) -> f32 {
    POOL_SCALE / (1 << grid.crowding_bits()) as f32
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
    pub fn new(matrices: &'a mut Matrices<'batch>, example: &'a Example, sums: &ByPatch) -> Self {
        let mut pass = Self {
            matrices,
            example,
            region_inputs: [ZEROS; REGIONS],
            regions: [ZEROS; REGIONS],
            region_gradients: [ZEROS; REGIONS],
            pooled: ZEROS,
            pooled_regions: ZEROS,
            pooled_squares: ZEROS,
            summary: ZEROS,
            summary_gradient: ZEROS,
        };
        pass.summarise(sums);
        pass
    }

    #[inline(always)]
    fn summarise(&mut self, sums: &ByPatch) {
        let (matrices, widths) = (&*self.matrices, self.matrices.widths);
        let (grid, us, point) = (widths.grid(), self.example.board.to_move(), widths.point());
        for sum in &sums[..grid.patches()] {
            add_blocks(&mut self.pooled, &sum[..point], POOL_SCALE);
        }
        turn_to(us, &mut self.pooled[..point]);
        for region in 0..grid.regions() {
            let (input, output) = (&mut self.region_inputs[region], &mut self.regions[region]);
            for patch in grid.patches_of(region) {
                add_blocks(input, &sums[patch][..point], REGION_SCALE);
            }
            turn_to(us, &mut input[..point]);
            add_blocks(output, matrices.row(Section::RegionBias, 0), 1.0);
            matrices.forward(Section::PoolToRegion, input, output);
            clip(&mut output[..widths.region], MAX_REGION);
            add_blocks(&mut self.pooled_regions, &output[..widths.region], region_share(grid));
            for (sum, output) in self.pooled_squares.iter_mut().zip(&output[..widths.region]) {
                *sum += output * output * (SQUARE_SCALE * region_share(grid));
            }
        }
        clip(&mut self.pooled, MAX_INPUT * POOL_SCALE);
        clip(&mut self.pooled_squares, MAX_SQUARES * region_share(grid));
        for (section, row) in summary_biases(self.example) {
            add_blocks(&mut self.summary, matrices.row(section, row), 1.0);
        }
        matrices.forward(Section::PoolToSummary, &self.pooled, &mut self.summary);
        matrices.forward(Section::RegionsToSummary, &self.pooled_regions, &mut self.summary);
        matrices.forward(Section::SquaresToSummary, &self.pooled_squares, &mut self.summary);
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
    pub fn policy(&mut self, blocks: &mut [Lanes], patches: &Patches) -> Option<f32> {
        let (choice, situation) = (self.example.choice.as_ref()?, self.example.situation);
        let (weights, stage) = (self.channel_weights(), usize::from(situation.is_defending));
        let by_distance = self.matrices.row(Section::DistanceLogits, stage);
        let mut logits = Vec::with_capacity(blocks[0].values.len());
        for spot in choice.moves {
            let mut logit = situation.distances(spot).iter().map(|&at| by_distance[at]).sum();
            for (lanes, weights) in blocks.iter().zip(weights[patches.of(spot)].as_chunks().0) {
                logit += dot(weights, &lanes.values[spot.index()].0);
            }
            logits.push((spot, logit));
        }
        let (loss, mut gradients) = (choice.loss(&mut logits), [ZEROS; PATCHES]);
        let distance_gradients = self.matrices.row_gradient(Section::DistanceLogits, stage);
        for (spot, error) in logits {
            let (error, patch) = (error * POLICY_SHARE, patches.of(spot));
            for (block, lanes) in blocks.iter_mut().enumerate() {
                let gradient = &mut gradients[patch].as_chunks_mut::<LANES>().0[block];
                add_scaled(gradient, &lanes.values[spot.index()].0, error);
                let weights = &weights[patch].as_chunks().0[block];
                add_scaled(&mut lanes.gradients[spot.index()].0, weights, error);
            }
            for at in situation.distances(spot) {
                distance_gradients[at] += error;
            }
        }
        self.back_from_channel_weights(&mut gradients);
        Some(loss)
    }

    /// What the policy gives to each channel of a move, by its patch.
    #[inline(always)]
    fn channel_weights(&self) -> ByPatch {
        let (matrices, mut common, mut local) = (&*self.matrices, ZEROS, [ZEROS; REGIONS]);
        let (grid, point) = (matrices.widths.grid(), matrices.widths.point());
        add_blocks(&mut common, matrices.row(Section::PolicyBias, 0), 1.0);
        matrices.forward(Section::SummaryToPolicy, &self.summary, &mut common);
        for (local, region) in local[..grid.regions()].iter_mut().zip(&self.regions) {
            matrices.forward(Section::RegionToPolicy, region, local);
        }
        let mut weights = [common; PATCHES];
        for (patch, weights) in weights[..grid.patches()].iter_mut().enumerate() {
            for region in grid.regions_of(patch) {
                add_blocks(weights, &local[region][..point], 1.0 / grid.overlap() as f32);
            }
            turn_to(self.example.board.to_move(), &mut weights[..point]);
        }
        weights
    }

    #[inline(always)]
    fn back_from_channel_weights(&mut self, gradients: &mut ByPatch) {
        let (matrices, mut common, mut local) = (&mut *self.matrices, ZEROS, [ZEROS; REGIONS]);
        let (grid, point) = (matrices.widths.grid(), matrices.widths.point());
        for (patch, gradient) in gradients[..grid.patches()].iter_mut().enumerate() {
            turn_to(self.example.board.to_move(), &mut gradient[..point]);
            add_blocks(&mut common, &gradient[..point], 1.0);
            for region in grid.regions_of(patch) {
                add_blocks(&mut local[region], &gradient[..point], 1.0 / grid.overlap() as f32);
            }
        }
        for (region, gradient) in local[..grid.regions()].iter().enumerate() {
            let (input, earlier) = (&self.regions[region], &mut self.region_gradients[region]);
            matrices.backward(Section::RegionToPolicy, input, gradient, earlier);
        }
        add_blocks(matrices.row_gradient(Section::PolicyBias, 0), &common, 1.0);
        let summary_gradient = &mut self.summary_gradient;
        matrices.backward(Section::SummaryToPolicy, &self.summary, &common, summary_gradient);
    }

    /// Carries the summary's gradient to the regions' layers, and returns that of the pooled sums.
    #[inline(always)]
    fn back_from_summary(&mut self) -> Activations {
        let (matrices, gradient) = (&mut *self.matrices, &mut self.summary_gradient);
        let (grid, width) = (matrices.widths.grid(), matrices.widths.region);
        keep_where_free(gradient, &self.summary, MAX_INPUT);
        for (section, row) in summary_biases(self.example) {
            add_blocks(matrices.row_gradient(section, row), gradient, 1.0);
        }
        let [mut pooled, mut regions, mut squares] = [ZEROS; 3];
        matrices.backward(Section::PoolToSummary, &self.pooled, gradient, &mut pooled);
        matrices.backward(Section::RegionsToSummary, &self.pooled_regions, gradient, &mut regions);
        matrices.backward(Section::SquaresToSummary, &self.pooled_squares, gradient, &mut squares);
        keep_where_free(&mut pooled, &self.pooled, MAX_INPUT * POOL_SCALE);
        keep_where_free(&mut squares, &self.pooled_squares, MAX_SQUARES * region_share(grid));
        for (gradient, output) in
            self.region_gradients[..grid.regions()].iter_mut().zip(&self.regions)
        {
            for at in 0..width {
                let slope = regions[at] + squares[at] * (2.0 * SQUARE_SCALE) * output[at];
                gradient[at] += slope * region_share(grid);
            }
        }
        pooled
    }

    /// The gradients of the sums of the channels.
    #[inline(always)]
    pub fn finish(&mut self) -> ByPatch {
        let (pooled, matrices) = (self.back_from_summary(), &mut *self.matrices);
        let (widths, grid, mut sums) = (matrices.widths, matrices.widths.grid(), [ZEROS; PATCHES]);
        for region in 0..grid.regions() {
            let (gradient, mut input) = (&mut self.region_gradients[region], ZEROS);
            keep_where_free(gradient, &self.regions[region][..widths.region], MAX_REGION);
            add_blocks(matrices.row_gradient(Section::RegionBias, 0), gradient, 1.0);
            matrices.backward(
                Section::PoolToRegion,
                &self.region_inputs[region],
                gradient,
                &mut input,
            );
            for patch in grid.patches_of(region) {
                add_blocks(&mut sums[patch], &input[..widths.point()], REGION_SCALE);
            }
        }
        for sum in &mut sums[..grid.patches()] {
            add_blocks(sum, &pooled[..widths.point()], POOL_SCALE);
            turn_to(self.example.board.to_move(), &mut sum[..widths.point()]);
        }
        sums
    }
}
