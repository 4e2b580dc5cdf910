//! The points' channels in floating point: from parts to rows, and from rows to sums by region.

use std::mem;
use std::ops::Range;

use fukumi::Rule;
use fukumi::internal::network::layout::{self, Activation, HALF, LANES, PartList, Section, Widths};
use fukumi::internal::network::regions::{self, REGIONS, RING_STATES, Regions};
use fukumi::internal::{Board, Cpu, Pattern, Spot};

use super::ONE;
use super::dense::{Activations, Block, ZEROS, add_scaled, clip};

const MAX_CHANNEL: f32 = layout::MAX_CHANNEL as f32 / ONE;
const PACKED_ONE: f32 = (1 << layout::PACKED_BITS) as f32;
const MAX_PACKED_CHANNEL: f32 = layout::MAX_PACKED_CHANNEL as f32 / PACKED_ONE;
const MAX_PACKED_RING: f32 = layout::MAX_PACKED_RING as f32 / ONE;
/// A packed channel's byte holds -4.5 to 3.5. Outside this range a sum is pushed back.
const SAFE_SUMS: Range<f32> = -3.75..2.75;
/// The gradient of that push.
const RESTRAINT: f32 = 0.02;
/// The codebooks of all rules come one after another, and then the rows of the rings.
const FIRST_RING_ROW: usize = Rule::ALL.len() * Pattern::COUNT;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned(pub Block);

const NOTHING: Aligned = Aligned([0.0; LANES]);

/// One block of channels.
struct Plane {
    rows: Vec<Aligned>,
    row_gradients: Vec<Aligned>,
    /// The sum of the rows of each empty spot of the current example.
    unclipped: Vec<Aligned>,
}

impl Plane {
    #[inline(always)]
    fn add_up(&mut self, spot: Spot, rows: &[u32; 5]) -> Block {
        let mut sum = self.rows[rows[0] as usize];
        for &row in &rows[1..] {
            add_scaled(&mut sum.0, &self.rows[row as usize].0, 1.0);
        }
        self.unclipped[spot.index()] = sum;
        sum.0
    }
}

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
    region: usize,
    /// For its four lines and its ring.
    rows: [u32; 5],
}

pub struct Points {
    widths: Widths,
    parts: Vec<[PartList; 2]>,
    empty: Vec<Empty>,
    planes: Vec<Plane>,
    pub blocks: Vec<Lanes>,
}

impl Points {
    pub fn new(widths: Widths) -> Self {
        let parts = Rule::ALL.iter().flat_map(|&rule| layout::parts_of_patterns(rule)).collect();
        let by_spot = || vec![NOTHING; Spot::SLOTS];
        let plane = |_| Plane {
            rows: vec![NOTHING; FIRST_RING_ROW + RING_STATES],
            row_gradients: vec![NOTHING; FIRST_RING_ROW + RING_STATES],
            unclipped: by_spot(),
        };
        let planes = (0..widths.channels / HALF).map(plane).collect();
        let lanes = |_| Lanes { values: by_spot(), gradients: by_spot() };
        let blocks = (0..widths.point() / LANES).map(lanes).collect();
        Self { widths, parts, empty: Vec::new(), planes, blocks }
    }

    /// Shows `visit` each colour's half of each row of `block`, with where each of its terms starts
    /// among the parameters.
    #[inline(always)]
    fn for_each_term(
        (widths, parts): (Widths, &[[PartList; 2]]),
        block: usize,
        rows: &mut [Aligned],
        mut visit: impl FnMut(&mut [f32; HALF], usize),
    ) {
        let place = |row: usize| row * widths.channels + block * HALF;
        let (lines, rings) = rows.split_at_mut(FIRST_RING_ROW);
        for (row, lists) in lines.iter_mut().zip(parts) {
            for (half, list) in row.0.as_chunks_mut().0.iter_mut().zip(lists) {
                for &part in list {
                    visit(half, place(part.into()));
                }
            }
        }
        let (start, (states, _)) =
            (widths.range(Section::Rings).start, widths.dimensions(Section::Rings));
        for (state, row) in rings.iter_mut().enumerate().take(states) {
            for (half, ring) in row.0.as_chunks_mut().0.iter_mut().zip(regions::ring_rows(state)) {
                visit(half, start + place(ring));
            }
        }
    }

    #[inline(always)]
    pub fn build_rows(&mut self, parameters: &[f32]) {
        for (block, plane) in self.planes.iter_mut().enumerate() {
            plane.rows.fill(NOTHING);
            Self::for_each_term(
                (self.widths, &self.parts),
                block,
                &mut plane.rows,
                #[inline(always)]
                |half, at| add_scaled(half, &parameters[at..].as_chunks().0[0], 1.0),
            );
        }
    }

    /// Makes the rows what the engine's bytes will hold.
    #[inline(always)]
    pub fn pack_rows(&mut self) {
        for Plane { rows, .. } in &mut self.planes {
            for number in rows[FIRST_RING_ROW..].iter_mut().flat_map(|row| &mut row.0) {
                *number = number.clamp(-MAX_PACKED_RING, MAX_PACKED_RING);
            }
            for Aligned(row) in rows {
                row.iter_mut().for_each(|it| *it = (*it * PACKED_ONE + 0.5).floor() / PACKED_ONE);
            }
        }
    }

    /// Hands the rows' gradients to their terms, and clears them.
    #[inline(always)]
    pub fn share_out(&mut self, gradients: &mut [f32]) {
        for (block, plane) in self.planes.iter_mut().enumerate() {
            Self::for_each_term(
                (self.widths, &self.parts),
                block,
                &mut plane.row_gradients,
                #[inline(always)]
                |half, at| add_scaled(&mut gradients[at..].as_chunks_mut().0[0], half, 1.0),
            );
            plane.row_gradients.fill(NOTHING);
        }
    }

    #[inline(always)]
    fn list_empty(&mut self, board: &Board, regions: &Regions) {
        let codebook = board.rule() as usize * Pattern::COUNT;
        let ring_states = regions::ring_states(board.stones());
        self.empty.clear();
        for spot in board.empty() {
            let mut rows = [(FIRST_RING_ROW + usize::from(ring_states[spot.index()])) as u32; 5];
            for (row, pattern) in rows.iter_mut().zip(board.patterns(spot)) {
                *row = (codebook + pattern.index()) as u32;
            }
            self.empty.push(Empty { spot, region: regions.of(spot), rows });
        }
    }

    /// Fills in the lanes of `board`, and returns the sums over each region.
    #[inline(always)]
    pub fn forward(&mut self, board: &Board, regions: &Regions) -> [Activations; REGIONS] {
        self.list_empty(board, regions);
        let mut sums = [ZEROS; REGIONS];
        board.cpu.run_kernels(
            #[inline(always)]
            |_| {
                let (per_lane, most) = (self.widths.channels_per_lane(), max_channel(self.widths));
                let (is_squared, share) = (self.widths.is_local(), 1.0 / per_lane as f32);
                let blocks = self.planes.chunks_mut(per_lane).zip(&mut self.blocks);
                for (block, (planes, lanes)) in blocks.enumerate() {
                    for Empty { spot, region, rows } in &self.empty {
                        let (mut plain, mut squares) = (NOTHING, NOTHING);
                        for plane in &mut *planes {
                            let mut channels = plane.add_up(*spot, rows);
                            clip(&mut channels, most);
                            add_scaled(&mut plain.0, &channels, 1.0);
                            channels.iter_mut().for_each(|channel| *channel *= *channel);
                            add_scaled(&mut squares.0, &channels, share);
                        }
                        lanes.values[spot.index()] = plain;
                        let Aligned(added) = if is_squared { squares } else { plain };
                        add_scaled(&mut sums[*region].as_chunks_mut().0[block], &added, 1.0);
                    }
                }
            },
        );
        sums
    }

    /// Carries the gradients of those sums, and the policy's, back to the rows.
    #[inline(always)]
    pub fn backward(&mut self, sum_gradients: &[Activations; REGIONS], cpu: Cpu) {
        cpu.run_kernels(
            #[inline(always)]
            |_| {
                let planes = self.planes.chunks_mut(self.widths.channels_per_lane());
                let slopes = Slopes::of(self.widths);
                for (block, (planes, lanes)) in planes.zip(&mut self.blocks).enumerate() {
                    for Empty { spot, region, rows } in &self.empty {
                        let by_policy = mem::replace(&mut lanes.gradients[spot.index()], NOTHING).0;
                        let by_sum: Block = sum_gradients[*region].as_chunks().0[block];
                        for Plane { unclipped, row_gradients, .. } in &mut *planes {
                            let gradient = slopes.at(unclipped[spot.index()].0, by_policy, by_sum);
                            for &row in rows {
                                add_scaled(&mut row_gradients[row as usize].0, &gradient, 1.0);
                            }
                        }
                    }
                }
            },
        );
    }
}

fn max_channel(widths: Widths) -> f32 {
    if widths.is_packed { MAX_PACKED_CHANNEL } else { MAX_CHANNEL }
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
