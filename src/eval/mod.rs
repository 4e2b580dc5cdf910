//! Value and move policy, with their embedded weights.
//!
//! There are two evaluations behind one [`Evaluator`]: a network, which plays, and a table, which
//! is quick to fit and so makes the network's first teacher.

mod family;
mod file;
mod forecast;
pub mod network;
pub mod situation;
pub mod table;
#[cfg(test)]
mod tests;

use anyhow::Result;

use crate::board::{Board, Spot, SpotSet};
use crate::game::{Rule, Size};
pub use family::Family;
pub use file::{Format, take};
pub use forecast::{Forecast, Swing};
pub use situation::Situation;

/// The score that multiplies the odds of winning by e.
pub const SCORE_PER_LOGIT: i32 = 200;
/// The policy score that multiplies a move's odds of being best by e.
pub const POLICY_PER_LOGIT: i32 = 100;
/// The largest score that an evaluation gives.
const MAX_ESTIMATE: i32 = 6000;

/// The weights of either evaluation.
pub enum Weights {
    /// The table's.
    Table(table::Weights),
    /// The networks'.
    Network(network::Networks),
}

impl Weights {
    /// The weights that the engine plays with.
    pub fn embedded() -> Self {
        let weights = network::Networks::decode(include_bytes!("network/network.weights"));
        Self::Network(weights.expect("the embedded weights are whole"))
    }

    /// The weights as a file.
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::Table(weights) => weights.encode(),
            Self::Network(weights) => weights.encode(),
        }
    }

    /// Reads a weight file of either kind.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(table::FORMAT.magic) {
            table::Weights::decode(bytes).map(Self::Table)
        } else {
            network::Networks::decode(bytes).map(Self::Network)
        }
    }
}

/// Follows a board through a search, and scores its positions and moves.
pub enum Evaluator {
    /// The table evaluation.
    Table(table::Evaluator),
    /// The network.
    Network(Box<network::Evaluator>),
}

impl Evaluator {
    /// An evaluator for boards of `size` under `rule`. It must be [reset](Evaluator::reset) first.
    pub fn new(weights: &Weights, rule: Rule, size: Size) -> Self {
        match weights {
            Weights::Table(weights) => Self::Table(table::Evaluator::new(weights, rule)),
            Weights::Network(networks) => {
                let weights = networks.of(Family::of(rule, size));
                Self::Network(Box::new(network::Evaluator::new(weights, rule, size)))
            }
        }
    }

    /// Starts to follow `board`.
    pub fn reset(&mut self, board: &Board) {
        match self {
            Self::Table(table) => table.reset(board),
            Self::Network(network) => network.reset(board),
        }
    }

    /// Plays `spot` on `board`. It may be played [tactically](Board::play_tactically).
    #[inline]
    pub fn play(&mut self, board: &mut Board, spot: Spot) {
        match self {
            Self::Table(table) => table.play(board, spot),
            Self::Network(network) => network.play(board, spot),
        }
    }

    /// Takes back the latest [`Evaluator::play`].
    #[inline]
    pub fn undo(&mut self, board: &mut Board) {
        match self {
            Self::Table(table) => table.undo(board),
            Self::Network(network) => network.undo(board),
        }
    }

    /// The score for the side to move.
    #[inline]
    pub fn value(&mut self, board: &Board) -> i32 {
        self.forecast(board).value
    }

    /// The score with its likely fall. An evaluation that has not learned that gives the usual one.
    #[inline]
    pub fn forecast(&mut self, board: &Board) -> Forecast {
        let forecast = match self {
            Self::Table(table) => Forecast { value: table.value(board), ..Forecast::default() },
            Self::Network(network) => network.forecast(board),
        };
        Forecast { value: forecast.value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE), ..forecast }
    }

    /// Shows `visit` each of `moves` with its policy score. Only differences between scores mean
    /// anything.
    #[inline(always)]
    pub fn score_moves(
        &mut self,
        board: &Board,
        situation: Situation,
        moves: SpotSet,
        visit: impl FnMut(Spot, i32),
    ) {
        match self {
            Self::Table(table) => table.score_moves(board, situation, moves, visit),
            Self::Network(network) => network.score_moves(board, situation, moves, visit),
        }
    }
}
