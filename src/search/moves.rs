//! The order in which a node tries its moves.

use super::history::{self, History};
use crate::board::{Board, Spot, SpotSet};
use crate::eval::{Evaluator, Situation};

/// A move with its ordering score above it, so that comparing numbers compares scores.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i32);

impl Ranked {
    const SPOT_BITS: u32 = Spot::SLOTS.ilog2();

    #[inline]
    fn new(spot: Spot, score: i32) -> Self {
        Self(score << Self::SPOT_BITS | spot.index() as i32)
    }

    #[inline]
    pub fn spot(self) -> Spot {
        Spot::from_index(self.0 as usize % Spot::SLOTS)
    }

    #[inline]
    pub fn score(self) -> i32 {
        self.0 >> Self::SPOT_BITS
    }
}

/// One node's moves, handed out best first. Most nodes want only a few, so nothing is sorted.
#[derive(Default)]
pub struct MoveList(Vec<i32>);

impl MoveList {
    /// Scores `moves` by policy and history.
    #[inline(always)]
    pub fn fill(
        &mut self,
        moves: SpotSet,
        (board, situation): (&Board, Situation),
        (evaluator, history): (&mut Evaluator, &History),
        history_weight: i32,
    ) {
        let counters = history.counters(board.to_move(), situation.is_defending);
        self.0.clear();
        evaluator.score_moves(
            board,
            situation,
            moves,
            #[inline(always)]
            |spot, policy| {
                let bonus =
                    (i32::from(counters[spot.index()]) * history_weight) >> history::FULL.ilog2();
                self.0.push(Ranked::new(spot, policy + bonus).0);
            },
        );
    }

    /// The best move that is worse than `previous`.
    #[inline(always)]
    pub fn next_after(&self, previous: Option<Ranked>) -> Option<Ranked> {
        // Moves above the ceiling wrap round to the largest gaps. This form vectorises.
        let ceiling = previous.map_or(i32::MAX, |previous| previous.0 - 1);
        let gaps = self.0.iter().map(|&ranked| ceiling.wrapping_sub(ranked) as u32);
        let best = ceiling.wrapping_sub(gaps.fold(u32::MAX, u32::min) as i32);
        (best <= ceiling && !self.0.is_empty()).then_some(Ranked(best))
    }
}
