//! The network: a codebook row for each line through a point, added and clipped per point, with a
//! value head on the sum over the board and a policy head on each point.

mod accumulator;
pub mod layout;
mod vector;

use anyhow::Result;

use super::situation::{self, DISTANCES, Situation, threat_flags};
use super::{Format, POLICY_PER_LOGIT, SCORE_PER_LOGIT};
use crate::board::{Board, Spot, SpotSet};
use crate::game::{Color, Rule};
use accumulator::{Accumulator, Codebook};
use layout::{ACTIVATION_BITS, CHANNELS, MAX_INPUT, POOL_BITS, WEIGHT_BITS, WIDTH};
use vector::{Layer, Vector};

const FORMAT: Format = Format { magic: b"FUKUMI-NETWORK", version: 1, name: "a file of weights" };

/// The network's weights, in the order of [`layout`].
pub struct Weights(pub Vec<i16>);

impl Weights {
    /// The weights as a file.
    pub fn encode(&self) -> Vec<u8> {
        FORMAT.seal_weights(&self.0)
    }

    /// Reads what [`Weights::encode`] wrote.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        FORMAT.open_weights(bytes, layout::COUNT).map(Self)
    }

    fn codebook(&self, rule: Rule) -> Box<Codebook> {
        let (parts, _) = self.0[layout::PARTS].as_chunks::<CHANNELS>();
        let row = |lists: [layout::PartList; 2]| {
            let part = |at: usize| lists.map(|list| parts[usize::from(list[at])]);
            let parts = (0..lists[0].len()).map(|at| Vector::from_slice(part(at).as_flattened()));
            parts.fold(Vector::ZERO, |row, part| row.plus(&part))
        };
        let rows: Box<[Vector]> = layout::parts_of_patterns(rule).map(row).collect();
        rows.try_into().expect("there is a row for each pattern")
    }
}

/// The network for one rule, following one board.
pub struct Evaluator {
    accumulator: Accumulator,
    /// By the side to move and the threat flags.
    first_biases: [Vec<Vector>; 2],
    first: Layer,
    second: (Layer, Vector),
    value: Vector,
    policy: (Layer, Vector),
    /// For free play and for answering a threat. The rest of each array is padding.
    distance_logits: [[i16; 256]; 2],
}

impl Evaluator {
    pub(super) fn new(weights: &Weights, rule: Rule) -> Self {
        let vectors = |range| {
            weights.0[range as std::ops::Range<usize>].chunks(WIDTH).map(Vector::from_slice)
        };
        let vector = |range: std::ops::Range<usize>| Vector::from_slice(&weights.0[range]);
        let layer = |range: std::ops::Range<usize>| Layer::from_slice(&weights.0[range]);
        let view_biases: Vec<Vector> = vectors(layout::VIEW_BIASES).collect();
        let mut distance_logits = [[0; 256]; 2];
        for (padded, logits) in
            distance_logits.iter_mut().zip(weights.0[layout::DISTANCE_LOGITS].chunks(DISTANCES))
        {
            padded[..DISTANCES].copy_from_slice(logits);
        }
        Self {
            accumulator: Accumulator::new(weights.codebook(rule)),
            first_biases: Color::BOTH.map(|color| {
                let view_bias = &view_biases[situation::view(rule, color)];
                vectors(layout::FLAG_BIASES).map(|bias| bias.plus(view_bias)).collect()
            }),
            first: layer(layout::FIRST_LAYER),
            second: (layer(layout::SECOND_LAYER), vector(layout::SECOND_BIAS)),
            value: vector(layout::VALUE_LAYER),
            policy: (layer(layout::POLICY_LAYER), vector(layout::POLICY_BIAS)),
            distance_logits,
        }
    }

    pub(super) fn reset(&mut self, board: &Board) {
        self.accumulator.reset(board);
    }

    #[inline]
    pub(super) fn play(&mut self, board: &mut Board, spot: Spot) {
        self.accumulator.push(board.pattern_changes(spot));
        board.play_tactically(spot);
    }

    #[inline]
    pub(super) fn undo(&mut self, board: &mut Board) {
        board.cpu.run(
            #[inline(always)]
            || {
                board.undo_inline();
                self.accumulator.pop();
            },
        );
    }

    /// The first layer, which both heads read.
    #[inline(always)]
    fn summary(&mut self, board: &Board) -> Vector {
        let pooled = self.accumulator.catch_up().capped(MAX_INPUT).seen_by(board.to_move());
        let bias = &self.first_biases[board.to_move()][threat_flags(board)];
        self.first.apply(&pooled, WEIGHT_BITS + POOL_BITS, bias, board.cpu).clipped(MAX_INPUT)
    }

    #[inline]
    pub(super) fn value(&mut self, board: &Board) -> i32 {
        let logit = board.cpu.run(
            #[inline(always)]
            || {
                let (summary, (layer, bias)) = (self.summary(board), &self.second);
                let hidden = layer.apply(&summary, WEIGHT_BITS, bias, board.cpu).clipped(MAX_INPUT);
                hidden.dot(&self.value, board.cpu)
            },
        );
        ((logit >> WEIGHT_BITS) * SCORE_PER_LOGIT) >> ACTIVATION_BITS
    }

    #[inline(always)]
    pub(super) fn score_moves(
        &mut self,
        board: &Board,
        situation: Situation,
        moves: SpotSet,
        mut visit: impl FnMut(Spot, i32),
    ) {
        let (summary, (layer, bias), cpu) = (self.summary(board), &self.policy, board.cpu);
        let weights = layer.apply(&summary, WEIGHT_BITS, bias, cpu).seen_by(board.to_move());
        let distance_logits = &self.distance_logits[usize::from(situation.is_defending)];
        moves.for_each(
            #[inline(always)]
            |spot| {
                let [last, before_last] =
                    situation.distances(spot).map(|at| distance_logits[at % 256]);
                let by_lines =
                    self.accumulator.channels(spot).dot(&weights, cpu) >> ACTIVATION_BITS;
                let logit = by_lines + i32::from(last) + i32::from(before_last);
                visit(spot, (logit * POLICY_PER_LOGIT) >> ACTIVATION_BITS);
            },
        );
    }
}
