//! The points' channels in floating point: from rows to sums by patch, and back.

use std::mem;
use std::ops::Range;

use fukumi::internal::network::layout::{self, Activation, HALF, LANES, Widths};
use fukumi::internal::network::regions::{PATCHES, Patches};
use fukumi::internal::network::rings;
use fukumi::internal::{Board, Cpu, Slant, Spot};

use super::ONE;
use super::dense::{Activations, Block, ZEROS, add_scaled, clip};
use super::rows::{Aligned, NOTHING, PACKED_ONE, Plane, Rows};

const MAX_CHANNEL: f32 = layout::MAX_CHANNEL as f32 / ONE;
const MAX_PACKED_CHANNEL: f32 = layout::MAX_PACKED_CHANNEL as f32 / PACKED_ONE;
/// A packed channel's byte holds -4.5 to 3.5. Outside this range a sum is pushed back.
const SAFE_SUMS: Range<f32> = -3.75..2.75;
/// The gradient of that push.
const RESTRAINT: f32 = 0.02;

/// One block of what the policy reads: the clipped channels of a plane, or of two added up.
pub struct Lanes {
    /// For each empty spot of the current example.
    pub values: Vec<Aligned>,
    /// What the policy adds to their gradients.
    pub gradients: Vec<Aligned>,
}

/// An empty point of the current example.
struct Empty {
    spot: Spot,
    patch: usize,
    /// For its four lines and its ring.
    rows: [u32; 5],
}

pub struct Points {
    widths: Widths,
    pub rows: Rows,
    empty: Vec<Empty>,
    /// For each plane, the sum of the rows of each empty spot of the current example.
    unclipped: Vec<Vec<Aligned>>,
    pub blocks: Vec<Lanes>,
}

impl Points {
    pub fn new(widths: Widths) -> Self {
        let by_spot = || vec![NOTHING; Spot::SLOTS];
        let unclipped = vec![by_spot(); widths.channels / HALF];
        let lanes = |_| Lanes { values: by_spot(), gradients: by_spot() };
        let blocks = (0..widths.point() / LANES).map(lanes).collect();
        Self { widths, rows: Rows::new(widths), empty: Vec::new(), unclipped, blocks }
    }

    #[inline(always)]
    fn list_empty(&mut self, board: &Board, patches: &Patches) {
        let ring_states = rings::ring_states(board.stones());
        self.empty.clear();
        for spot in board.empty() {
            let mut rows = [self.rows.of_ring(ring_states[spot.index()]); 5];
            for (direction, pattern) in board.patterns(spot).into_iter().enumerate() {
                rows[direction] = self.rows.of_line(board.rule(), Slant::of(direction), pattern);
            }
            self.empty.push(Empty { spot, patch: patches.of(spot), rows });
        }
    }

    /// Fills in the lanes of `board`, and returns the sums over each patch.
    #[inline(always)]
    pub fn forward(&mut self, board: &Board, patches: &Patches) -> [Activations; PATCHES] {
        self.list_empty(board, patches);
        let mut sums = [ZEROS; PATCHES];
        board.cpu.run_kernels(
            #[inline(always)]
            |_| {
                let (per_lane, most) = (self.widths.channels_per_lane(), max_channel(self.widths));
                let (is_squared, share) = (self.widths.is_local(), 1.0 / per_lane as f32);
                let planes =
                    self.rows.planes.chunks(per_lane).zip(self.unclipped.chunks_mut(per_lane));
                for (block, ((planes, unclipped), lanes)) in
                    planes.zip(&mut self.blocks).enumerate()
                {
                    for Empty { spot, patch, rows } in &self.empty {
                        let (mut plain, mut squares) = (NOTHING, NOTHING);
                        for (plane, unclipped) in planes.iter().zip(&mut *unclipped) {
                            let mut channels = add_up(plane, rows);
                            unclipped[spot.index()] = Aligned(channels);
                            clip(&mut channels, most);
                            add_scaled(&mut plain.0, &channels, 1.0);
                            channels.iter_mut().for_each(|channel| *channel *= *channel);
                            add_scaled(&mut squares.0, &channels, share);
                        }
                        lanes.values[spot.index()] = plain;
                        let Aligned(added) = if is_squared { squares } else { plain };
                        add_scaled(&mut sums[*patch].as_chunks_mut().0[block], &added, 1.0);
                    }
                }
            },
        );
        sums
    }

    /// Carries the gradients of those sums, and the policy's, back to the rows.
    #[inline(always)]
    pub fn backward(&mut self, sum_gradients: &[Activations; PATCHES], cpu: Cpu) {
        cpu.run_kernels(
            #[inline(always)]
            |_| {
                let (per_lane, slopes) = (self.widths.channels_per_lane(), Slopes::of(self.widths));
                let planes =
                    self.rows.planes.chunks_mut(per_lane).zip(self.unclipped.chunks(per_lane));
                for (block, ((planes, unclipped), lanes)) in
                    planes.zip(&mut self.blocks).enumerate()
                {
                    for Empty { spot, patch, rows } in &self.empty {
                        let by_policy = mem::replace(&mut lanes.gradients[spot.index()], NOTHING).0;
                        let by_sum: Block = sum_gradients[*patch].as_chunks().0[block];
                        for (plane, unclipped) in planes.iter_mut().zip(unclipped) {
                            let gradient = slopes.at(unclipped[spot.index()].0, by_policy, by_sum);
                            for &row in rows {
                                add_scaled(&mut plane.gradients[row as usize].0, &gradient, 1.0);
                            }
                        }
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn add_up(plane: &Plane, rows: &[u32; 5]) -> Block {
    let Aligned(mut sum) = plane.rows[rows[0] as usize];
    for &row in &rows[1..] {
        add_scaled(&mut sum, &plane.rows[row as usize].0, 1.0);
    }
    sum
}

fn max_channel(widths: Widths) -> f32 {
    if widths.is_packed() { MAX_PACKED_CHANNEL } else { MAX_CHANNEL }
}

/// How the loss changes with a channel's unclipped sum.
#[derive(Clone, Copy)]
struct Slopes {
    max_channel: f32,
    /// What a channel adds to its region has the slope `base + rise * channel`.
    base: f32,
    rise: f32,
    restraint: f32,
}

impl Slopes {
    #[inline(always)]
    fn of(widths: Widths) -> Self {
        let (base, rise, restraint) = match widths.activation() {
            Activation::Linear => (1.0, 0.0, 0.0),
            Activation::Squared => (0.0, 2.0, 0.0),
            Activation::Packed => (0.0, 1.0, RESTRAINT),
        };
        Self { max_channel: max_channel(widths), base, rise, restraint }
    }

    /// The gradients of `sums`, given those of the policy's lanes and of the region's.
    #[inline(always)]
    fn at(self, mut sums: Block, by_policy: Block, by_region: Block) -> Block {
        for (lane, sum) in sums.iter_mut().enumerate() {
            let free = by_policy[lane] + by_region[lane] * (self.base + self.rise * *sum);
            let is_free = (*sum > 0.0) & (*sum < self.max_channel);
            *sum = self.restraint * straying(*sum) + if is_free { free } else { 0.0 };
        }
        sums
    }
}

/// One if `sum` is above the safe ones, minus one if it is below, and otherwise zero.
#[inline(always)]
fn straying(sum: f32) -> f32 {
    let below = if sum < SAFE_SUMS.start { -1.0 } else { 0.0 };
    if sum > SAFE_SUMS.end { 1.0 } else { below }
}
