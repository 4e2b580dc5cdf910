//! The table evaluation: a weight for each code on each empty point, summed move by move.

pub mod features;
mod weights;

pub use weights::{FORMAT, View, Weights};

use super::situation::{self, Situation, threat_flags};
use crate::board::{Board, Code, Prospect, Spot, SpotSet};
use crate::game::{Color, Rule};

/// Value weights are this much finer than scores, since hundreds of them are added.
pub const WEIGHTS_PER_SCORE: i32 = 8;

/// The sum with Black to move in the low half, and with White to move in the high half, so that
/// one addition serves both.
type Sums = i64;
/// What one point adds, by a colour and its code there.
type CodeSums = [[Sums; Code::SLOTS]; 2];

/// The table evaluation for one rule, following one board.
pub struct Evaluator {
    /// By the side to move.
    views: Box<[View; 2]>,
    code_sums: Box<CodeSums>,
    sums: Sums,
    earlier_sums: Vec<Sums>,
}

impl Evaluator {
    pub(super) fn new(weights: &Weights, rule: Rule) -> Self {
        let views =
            Box::new(Color::BOTH.map(|to_move| weights.views[situation::view(rule, to_move)]));
        let code_sums = Color::BOTH.map(|color| {
            std::array::from_fn(|code| {
                let [black, white] = Color::BOTH.map(|to_move| {
                    let table =
                        if color == to_move { features::OWN_VALUE } else { features::OTHER_VALUE };
                    // Occupied points have code zero, and must count for nothing.
                    if code == 0 { 0 } else { Sums::from(views[to_move][table + code]) }
                });
                black + (white << i32::BITS)
            })
        });
        Self { views, code_sums: Box::new(code_sums), sums: 0, earlier_sums: Vec::new() }
    }

    pub(super) fn reset(&mut self, board: &Board) {
        self.earlier_sums.clear();
        self.sums = board
            .empty()
            .into_iter()
            .map(|spot| sums_of(&self.code_sums, board.prospect(spot)))
            .sum();
    }

    pub(super) fn play(&mut self, board: &mut Board, spot: Spot) {
        self.earlier_sums.push(self.sums);
        let code_sums = &*self.code_sums;
        self.sums += board.cpu.run(
            #[inline(always)]
            move || {
                let mut change = 0;
                board.play_observed(spot, |before, after| {
                    change += sums_of(code_sums, after) - sums_of(code_sums, before);
                });
                change
            },
        );
    }

    #[inline]
    pub(super) fn undo(&mut self, board: &mut Board) {
        board.undo();
        self.sums = self.earlier_sums.pop().expect("a move was played");
    }

    #[inline]
    pub(super) fn value(&self, board: &Board) -> i32 {
        let black = self.sums as i32;
        let white = ((self.sums - Sums::from(black)) >> i32::BITS) as i32;
        let threats = self.views[board.to_move()][features::THREAT_VALUE + threat_flags(board)];
        ([black, white][board.to_move()] + i32::from(threats)) / WEIGHTS_PER_SCORE
    }

    #[inline(always)]
    pub(super) fn score_moves(
        &self,
        board: &Board,
        situation: Situation,
        moves: SpotSet,
        mut visit: impl FnMut(Spot, i32),
    ) {
        let view = &self.views[board.to_move()];
        moves.for_each(|spot| {
            let features = features::of_move(board, situation, spot);
            visit(spot, features.iter().map(|&feature| i32::from(view[feature])).sum());
        });
    }
}

#[inline]
fn sums_of(code_sums: &CodeSums, prospect: Prospect) -> Sums {
    Color::BOTH.map(|color| code_sums[color][prospect.code(color).index()]).iter().sum()
}
