//! Holds the search against plain negamax.

use std::sync::Arc;

use super::value::{self, DRAW, Value};
use super::*;
use crate::board::{Board, Spot, Stage, Threat};
use crate::eval::{Evaluator, Weights};
use crate::testing::positions;

/// Negamax with no window, table or ordering. As in the search, a block costs no depth.
fn negamax(board: &mut Board, evaluator: &mut Evaluator, depth: u32, ply: usize) -> Value {
    let us = board.to_move();
    if let Some(win) = board.quick_win() {
        return value::win_at(ply + win.plies);
    }
    if board.has_only_fouls() {
        return -value::win_at(ply + Board::PLIES_TO_LOSE_BY_FOUL);
    }
    let is_blocking = board.has(!us, Threat::Five);
    if depth == 0 && !is_blocking {
        evaluator.reset(board);
        return evaluator.value(board);
    }
    let stage = Stage::of(board);
    let moves: Vec<Spot> = board.legal(stage.moves, us).collect();
    let values = moves.into_iter().map(|spot| {
        board.play(spot);
        let value = -negamax(board, evaluator, depth - u32::from(!is_blocking), ply + 1);
        board.undo();
        value
    });
    let other_moves = stage.is_defending.then(|| -value::win_at(ply + stage.plies_to_lose));
    values.chain(other_moves).max().unwrap_or(DRAW)
}

#[test]
fn unpruned_pvs_equals_negamax() {
    let weights = Arc::new(Weights::embedded());
    let params = Params { is_selective: false, ..Params::default() };
    let mut compared = 0;
    for (position, depth) in positions(11, 60, 8).zip([1, 2, 3].into_iter().cycle()) {
        let mut board = Board::new(&position);
        if board.has(!board.to_move(), Threat::Five) || position.filled().is_empty() {
            continue;
        }
        let limits = Limits { depth: Some(depth), ..Limits::default() };
        let mut engine = engine_with(params.clone(), weights.clone());
        let Some(report) = engine.search(&position, &limits, || false, |_| {}) else { continue };
        let mut evaluator = Evaluator::new(&weights, position.rule(), position.size());
        let expected = value::to_score(negamax(&mut board, &mut evaluator, report.depth, 0));
        match expected {
            // A root with no defence is searched all the same, to choose a move.
            Score::Loss(_) => assert!(matches!(report.score, Score::Loss(_)), "\n{position}"),
            _ => assert_eq!(report.score, expected, "depth {}\n{position}", report.depth),
        }
        compared += usize::from(report.depth == 3 && matches!(expected, Score::Estimate(_)));
    }
    assert!(compared > 30, "undecided positions at depth 3: {compared}");
}

#[test]
fn each_further_line_is_the_best_once_the_earlier_ones_are_excluded() {
    let params = Params { is_selective: false, ..Params::default() };
    let mut engine = engine_with(params, Arc::new(Weights::embedded()));
    let mut compared = 0;
    for position in positions(13, 10, 9) {
        let mut limits = Limits { depth: Some(2), lines: 3, ..Limits::default() };
        let mut reports = Vec::new();
        engine.clear();
        engine.search(&position, &limits, || false, |report| reports.push(report.clone()));
        reports.retain(|report| report.depth == 2 && matches!(report.score, Score::Estimate(_)));
        limits.lines = 1;
        for (index, report) in reports.iter().enumerate().filter(|(i, r)| r.rank == i + 1) {
            limits.excluded = reports[..index].iter().map(Report::best_move).collect();
            engine.clear();
            let alone = engine.search(&position, &limits, || false, |_| {}).unwrap();
            assert!(alone.depth < 2 || alone.score == report.score, "line {index}\n{position}");
            compared += usize::from(index == 2 && alone.depth == 2);
        }
    }
    assert!(compared > 10, "third lines: {compared}");
}

#[test]
fn a_cleared_engine_repeats_a_node_limited_search() {
    let limits = Limits { nodes: Some(3000), ..Limits::default() };
    let mut engine = Engine::new();
    for position in positions(12, 4, 15) {
        let [first, second] = [(); 2].map(|()| {
            engine.clear();
            let report = engine.search(&position, &limits, || false, |_| {});
            report.map(|report| (report.nodes, report.score, report.line))
        });
        assert_eq!(first, second);
    }
}
