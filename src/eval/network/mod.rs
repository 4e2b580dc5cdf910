//! The network. Each empty point adds a codebook row for each of its lines and a row for its ring.
//! The channels are clipped, squared and summed by region, for a value and a policy.

mod accumulator;
mod activation;
mod file;
mod heads;
mod layer;
pub mod layout;
pub mod regions;
pub mod rings;
mod vector;
mod weights;

pub use file::Networks;
pub use weights::Weights;

use std::slice;

use super::situation::{DISTANCES, DistanceTable, Situation};
use super::{Forecast, POLICY_PER_LOGIT};
use crate::board::{Board, Cpu, PatternChanges, Spot, SpotSet};
use crate::game::{Rule, Size};
use accumulator::Accumulator;
use heads::{Blocks, Heads, NO_BLOCKS};
use layout::{ACTIVATION_BITS, Activation, Section};
use regions::{PATCHES, Patches};

/// The network for one rule and size, following one board. A move is applied only when a score is
/// asked for.
pub struct Evaluator {
    accumulators: Vec<Accumulator>,
    patches: Patches,
    /// The moves played, of which the first `applied` have reached the accumulators.
    moves: Vec<PatternChanges>,
    applied: usize,
    heads: Heads,
    /// The key of the position that `heads` has summarised. A node asks for both scores.
    summarised: Option<u64>,
    channel_weights: [Blocks; PATCHES],
    /// For free play and for answering a threat, and in each for the two recent moves.
    distance_logits: [[DistanceTable; 2]; 2],
}

impl Evaluator {
    pub(super) fn new(weights: &Weights, rule: Rule, size: Size) -> Self {
        let (logits, _) = weights.section(Section::DistanceLogits).as_chunks::<DISTANCES>();
        let distance_logits = [0, 1].map(|stage| DistanceTable::for_recent_moves(&logits[stage]));
        Self {
            accumulators: weights.accumulators(rule),
            patches: Patches::new(weights.widths.grid(), size),
            moves: Vec::new(),
            applied: 0,
            heads: Heads::new(weights, rule),
            summarised: None,
            channel_weights: [NO_BLOCKS; PATCHES],
            distance_logits,
        }
    }

    pub(super) fn reset(&mut self, board: &Board) {
        self.moves.clear();
        (self.applied, self.summarised) = (0, None);
        self.accumulators.iter_mut().for_each(|block| block.reset(board, &self.patches));
    }

    #[inline]
    pub(super) fn play(&mut self, board: &mut Board, spot: Spot) {
        self.moves.push(board.pattern_changes(spot));
        board.play_tactically(spot);
    }

    #[inline]
    pub(super) fn undo(&mut self, board: &mut Board) {
        board.cpu.run_kernels(
            #[inline(always)]
            |_| {
                board.undo_inline();
                let changes = self.moves.pop().expect("a move was played");
                if self.applied > self.moves.len() {
                    (self.applied, self.summarised) = (self.moves.len(), None);
                    for accumulator in &mut self.accumulators {
                        accumulator.revert(self.applied, &changes);
                    }
                }
            },
        );
    }

    /// Brings the accumulators and the layers that both heads read up to date.
    #[inline(always)]
    fn catch_up(&mut self, board: &Board) {
        if self.summarised == Some(board.key()) {
            return;
        }
        board.cpu.run_kernels(
            #[inline(always)]
            |cpu| {
                for (ply, changes) in self.moves.iter().enumerate().skip(self.applied) {
                    for accumulator in &mut self.accumulators {
                        accumulator.apply(ply, changes, &self.patches, cpu);
                    }
                }
                self.heads.summarise(&self.accumulators, self.moves.len(), board, cpu);
            },
        );
        (self.applied, self.summarised) = (self.moves.len(), Some(board.key()));
    }

    #[inline]
    pub(super) fn forecast(&mut self, board: &Board) -> Forecast {
        self.catch_up(board);
        board.cpu.run_kernels(
            #[inline(always)]
            |cpu| self.heads.forecast(cpu),
        )
    }

    #[inline(always)]
    pub(super) fn score_moves(
        &mut self,
        board: &Board,
        situation: Situation,
        moves: SpotSet,
        visit: impl FnMut(Spot, i32),
    ) {
        self.catch_up(board);
        board.cpu.run_kernels(
            #[inline(always)]
            |cpu| {
                let wanted = self.patches.holding(moves);
                self.heads.weigh_channels(&mut self.channel_weights, wanted, board.to_move(), cpu);
                match (&self.accumulators[..], self.accumulators[0].activation) {
                    // With these known, the loop over the blocks and the choice in it fall away.
                    ([only], Activation::Packed) => {
                        let blocks = (slice::from_ref(only), Activation::Packed);
                        self.policy(blocks, situation, moves, cpu, visit);
                    }
                    blocks => self.policy(blocks, situation, moves, cpu, visit),
                }
            },
        );
    }

    #[inline(always)]
    fn policy(
        &self,
        (blocks, activation): (&[Accumulator], Activation),
        situation: Situation,
        moves: SpotSet,
        cpu: Cpu,
        mut visit: impl FnMut(Spot, i32),
    ) {
        let tables = &self.distance_logits[usize::from(situation.is_defending)];
        let [last, before_last] = [0, 1].map(|at| tables[at].around(situation.recent[at]));
        moves.for_each(
            #[inline(always)]
            |spot| {
                let mut by_channels = 0;
                for (block, weights) in
                    blocks.iter().zip(&self.channel_weights[self.patches.of(spot)])
                {
                    by_channels += activation.for_policy(block.point(spot), cpu).dot(weights, cpu);
                }
                let by_distance =
                    i32::from(last[spot.index()]) + i32::from(before_last[spot.index()]);
                let logit = (by_channels >> ACTIVATION_BITS) + by_distance;
                visit(spot, (logit * POLICY_PER_LOGIT) >> ACTIVATION_BITS);
            },
        );
    }
}
