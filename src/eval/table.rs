//! The table evaluation: a weight for each code on each empty point, summed move by move.

use super::features::{self, Situation};
use super::{MAX_ESTIMATE, View, WEIGHTS_PER_SCORE, Weights};
use crate::board::{Board, Code, Prospect, Spot};
use crate::game::{Color, Rule};

/// The sum with Black to move in the low half, and with White to move in the high half, so that
/// one addition serves both.
type Sums = i64;
/// What one point adds, by a colour and its code there.
type CodeSums = [[Sums; Code::SLOTS]; 2];

/// Follows a board through a search, and scores its positions and moves.
pub struct Evaluator {
    /// By the side to move.
    views: Box<[View; 2]>,
    code_sums: Box<CodeSums>,
    sums: Sums,
    earlier_sums: Vec<Sums>,
}

impl Evaluator {
    /// An evaluator for boards under `rule`. It must be [reset](Evaluator::reset) before use.
    pub fn new(weights: &Weights, rule: Rule) -> Self {
        let views =
            Box::new(Color::BOTH.map(|to_move| weights.views[Weights::view_index(rule, to_move)]));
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

    /// Starts to follow `board`.
    pub fn reset(&mut self, board: &Board) {
        self.earlier_sums.clear();
        self.sums = board
            .empty()
            .into_iter()
            .map(|spot| sums_of(&self.code_sums, board.prospect(spot)))
            .sum();
    }

    /// Plays `spot` on `board`.
    pub fn play(&mut self, board: &mut Board, spot: Spot) {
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

    /// Takes back the latest [`Evaluator::play`].
    #[inline]
    pub fn undo(&mut self, board: &mut Board) {
        board.undo();
        self.sums = self.earlier_sums.pop().expect("a move was played");
    }

    /// The score for the side to move.
    #[inline]
    pub fn value(&self, board: &Board) -> i32 {
        let black = self.sums as i32;
        let white = ((self.sums - Sums::from(black)) >> i32::BITS) as i32;
        let threats = self.views[board.to_move()][features::of_threats(board)];
        let total = [black, white][board.to_move()] + i32::from(threats);
        (total / WEIGHTS_PER_SCORE).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// A function that scores the moves of `board`. Only differences between scores have meaning.
    #[inline]
    pub fn policy(&self, board: &Board, situation: Situation) -> impl Fn(Spot) -> i32 {
        let block = &self.views[board.to_move()][situation.block()..][..features::POLICY_BLOCK];
        move |spot| situation.of_move(board, spot).map(|index| i32::from(block[index])).iter().sum()
    }
}

#[inline]
fn sums_of(code_sums: &CodeSums, prospect: Prospect) -> Sums {
    Color::BOTH.map(|color| code_sums[color][prospect.code(color).index()]).iter().sum()
}
