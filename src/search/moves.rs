//! Staged moves: which moves a position allows, and the order in which to try them.

use super::history::{self, History};
use crate::board::{Board, Spot, SpotSet, Threat};
use crate::eval::{Evaluator, Situation};

/// The moves worth searching where the side to move has no five. Some may be fouls.
#[derive(Clone, Copy)]
pub struct Stage {
    /// The moves.
    pub moves: SpotSet,
    /// Whether every other move is known to lose.
    pub is_defending: bool,
    /// If `is_defending`, the most plies to the opponent's five after any other move.
    pub plies_to_lose: usize,
}

impl Stage {
    /// The blocks of a four; else the answers to a three or a four-three, with our own fours;
    /// else all candidates.
    #[inline]
    pub fn of(board: &Board) -> Self {
        let us = board.to_move();
        let defending = |moves, plies_to_lose| Self { moves, is_defending: true, plies_to_lose };
        if board.has(!us, Threat::Five) {
            defending(board.blocks(), 2)
        } else if let Some(defences) = board.open_four_defences() {
            defending(defences | board.fours(us), 4)
        } else if let Some(defences) = board.four_three_defences() {
            defending(defences | board.fours(us), 6)
        } else {
            Self { moves: board.candidates(), is_defending: false, plies_to_lose: 0 }
        }
    }
}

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
        (evaluator, history): (&Evaluator, &History),
        history_weight: i32,
    ) {
        let policy = evaluator.policy(board, situation);
        let counters = history.counters(board.to_move(), situation.is_defending);
        self.0.clear();
        moves.into_iter().for_each(|spot| {
            let bonus =
                (i32::from(counters[spot.index()]) * history_weight) >> history::FULL.ilog2();
            self.0.push(Ranked::new(spot, policy(spot) + bonus).0);
        });
    }

    /// The best move that is worse than `previous`.
    #[inline(always)]
    pub fn next_after(&self, previous: Option<Ranked>) -> Option<Ranked> {
        let ceiling = previous.map_or(i32::MAX, |previous| previous.0);
        let below = |&ranked: &i32| if ranked < ceiling { ranked } else { i32::MIN };
        let best = self.0.iter().map(below).fold(i32::MIN, i32::max);
        (best != i32::MIN).then_some(Ranked(best))
    }
}
