//! The order in which a node tries its moves.

use super::history::{COUNTER_BITS, History, Rows};
use crate::board::{Board, Spot, SpotSet};
use crate::eval::{Evaluator, Situation};

/// The moves that the widest processors compare at once.
const CHUNK: usize = 16;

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
pub struct MoveList {
    /// Made when a search first comes this deep.
    list: Option<Box<[i32; Spot::SLOTS]>>,
    length: usize,
}

impl MoveList {
    /// Scores `moves` by policy and history.
    #[inline(always)]
    pub fn fill(
        &mut self,
        moves: SpotSet,
        (board, situation): (&Board, Situation),
        evaluator: &mut Evaluator,
        history: &History,
    ) {
        let counters = history.counters(Rows::of(board.to_move(), situation));
        let (list, mut length) = (self.list.get_or_insert_with(|| Box::new([0; Spot::SLOTS])), 0);
        evaluator.score_moves(
            board,
            situation,
            moves,
            #[inline(always)]
            |spot, policy| {
                let bonus: i32 = counters.iter().map(|row| i32::from(row[spot.index()])).sum();
                list[length % Spot::SLOTS] = Ranked::new(spot, policy + (bonus >> COUNTER_BITS)).0;
                length += 1;
            },
        );
        // Copies of one move fill the last chunk, so that a scan need not end one by one.
        let first = list[0];
        list[length..][..CHUNK].fill(first);
        self.length = length.next_multiple_of(CHUNK);
    }

    /// The best move that is worse than `previous`.
    #[inline(always)]
    pub fn next_after(&self, previous: Option<Ranked>) -> Option<Ranked> {
        // Moves above the ceiling wrap round to the largest gaps. This form vectorises.
        let ceiling = previous.map_or(i32::MAX, |previous| previous.0 - 1);
        let list = &self.list.as_ref()?[..self.length];
        let gaps = list.iter().map(|&ranked| ceiling.wrapping_sub(ranked) as u32);
        let best = ceiling.wrapping_sub(gaps.fold(u32::MAX, u32::min) as i32);
        (best <= ceiling && !list.is_empty()).then_some(Ranked(best))
    }
}
