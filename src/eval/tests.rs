//! Holds each incremental evaluation against one that is made afresh.

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};

use super::*;
use crate::board::Cpu;
use crate::game::{Position, Size};
use crate::testing::positions;

fn scores(evaluator: &mut Evaluator, board: &Board) -> (i32, Vec<i32>) {
    let situation = Situation { recent: [Spot::from_index(50), Spot::NONE], is_defending: false };
    let mut policy = Vec::new();
    evaluator.score_moves(board, situation, board.empty(), |_, score| policy.push(score));
    (evaluator.value(board), policy)
}

/// Plays and undoes at random, and now and then compares with a portable evaluator on a new board.
fn wander(weights: &Weights, mut position: Position, rng: &mut StdRng) {
    let [mut following, mut fresh] = [(); 2].map(|()| Evaluator::new(weights, position.rule()));
    let mut board = Board::new(&position);
    following.reset(&board);
    let mut earlier = Vec::new();
    for _ in 0..150 {
        if let Some(spot) =
            board.candidates().into_iter().choose(rng).filter(|_| rng.random_bool(0.6))
        {
            earlier.push(position.clone());
            position.play(spot.point()).unwrap();
            following.play(&mut board, spot);
        } else if let Some(before) = earlier.pop() {
            position = before;
            following.undo(&mut board);
        }
        if rng.random_bool(0.3) {
            let mut fresh_board = Board::new(&position);
            fresh_board.cpu = Cpu::PORTABLE;
            fresh.reset(&fresh_board);
            assert_eq!(
                scores(&mut following, &board),
                scores(&mut fresh, &fresh_board),
                "\n{position}"
            );
        }
    }
}

#[test]
fn following_moves_on_any_processor_equals_starting_afresh() {
    let mut rng = StdRng::seed_from_u64(21);
    for weights in [Weights::embedded(), Weights::Table(table::Weights::embedded())] {
        positions(21, 4, Size::MAX_SIDE).for_each(|position| wander(&weights, position, &mut rng));
    }
}
