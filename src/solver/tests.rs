//! Holds the answer "none" against plain searches that try every move. Wins are held against
//! every defence in `tests/proofs`.

use std::collections::HashMap;

use super::*;
use crate::board::{Board, Spot, Threat};
use crate::eval::{Evaluator, Weights};
use crate::testing::{is_calm, positions};

/// The definitions of VCF, VCT and VC2, word for word. It trusts only the map's fives and fouls.
#[derive(Default)]
struct Plain(HashMap<(u64, Method), bool>);

impl Plain {
    const MOST_POSITIONS: usize = 20_000;

    /// Whether the side to move wins, unless that takes too many positions to tell.
    fn solve(board: &mut Board, attack: Method) -> Option<bool> {
        Self::solve_from(board, attack, None)
    }

    fn solve_from(board: &mut Board, attack: Method, first: Option<Spot>) -> Option<bool> {
        let mut plain = Self::default();
        let wins = match first {
            Some(first) => board.after(first, |board| plain.has_won(board, attack)),
            None => plain.wins(board, attack),
        };
        (plain.0.len() < Self::MOST_POSITIONS).then_some(wins)
    }

    fn wins(&mut self, board: &mut Board, attack: Method) -> bool {
        if board.has(board.to_move(), Threat::Five)
            || (attack != Method::Vcf && self.wins(board, Method::Vcf))
        {
            return true;
        }
        if let Some(&known) = self.0.get(&(board.key(), attack)) {
            return known;
        }
        let wins = self.any_move(board, |plain, board| plain.has_won(board, attack));
        self.0.insert((board.key(), attack), wins);
        wins
    }

    fn has_won(&mut self, board: &mut Board, attack: Method) -> bool {
        self.is_threat(board, attack) && self.defences_fail(board, attack)
    }

    fn is_threat(&mut self, board: &mut Board, attack: Method) -> bool {
        board.pass();
        let is_threat = match attack {
            Method::Vcf => board.has(board.to_move(), Threat::Five),
            Method::Vct => self.wins(board, Method::Vcf),
            Method::Vc2 => self.wins(board, Method::Vct),
        };
        board.pass();
        is_threat
    }

    fn defences_fail(&mut self, board: &mut Board, attack: Method) -> bool {
        !board.has(board.to_move(), Threat::Five)
            && !self.any_move(board, |plain, board| !plain.wins(board, attack))
    }

    fn any_move(
        &mut self,
        board: &mut Board,
        mut works: impl FnMut(&mut Self, &mut Board) -> bool,
    ) -> bool {
        if self.0.len() >= Self::MOST_POSITIONS {
            return false;
        }
        let moves: Vec<Spot> = board.legal(board.empty(), board.to_move()).collect();
        moves.into_iter().any(|spot| {
            board.play(spot);
            let works = works(self, board);
            board.undo();
            works
        })
    }
}

fn unlimited() -> Budget<'static> {
    Budget::new(None, &|| false)
}

#[test]
fn vcf_agrees_with_trying_every_move() {
    let mut seen = [0, 0];
    for position in positions(31, 150, 9) {
        let mut board = Board::new(&position);
        let wins = Vcf::default().find_any(&mut board, &mut unlimited()).is_some();
        assert_eq!(Some(wins), Plain::solve(&mut board, Method::Vcf), "\n{position}");
        seen[usize::from(wins)] += usize::from(board.has_four(board.to_move()));
    }
    assert!(seen.iter().all(|&seen| seen > 50), "fours that fail and that win: {seen:?}");
}

#[test]
fn vct_misses_no_win_even_when_short_of_memory() {
    let (weights, mut seen) = (Weights::embedded(), [0, 0, 0]);
    for (position, bytes) in positions(32, 160, 8).zip([1 << 24, 1 << 12].into_iter().cycle()) {
        let (board, vcf) = (&mut Board::new(&position), &mut Vcf::default());
        let evaluator = &mut Evaluator::new(&weights, position.rule(), position.size());
        evaluator.reset(board);
        let context = Context { board, evaluator, vcf, budget: &mut unlimited() };
        match Vct::new(bytes).prove(context, 300) {
            Finding::None => {
                let wins = Plain::solve(board, Method::Vct);
                assert_ne!(wins, Some(true), "\n{position}");
                seen[0] += usize::from(wins.is_some());
            }
            Finding::Win(_) => {
                seen[1] += usize::from(Plain::solve(board, Method::Vcf) == Some(false))
            }
            Finding::Unknown => seen[2] += 1,
        }
    }
    assert!(seen.iter().all(|&seen| seen > 5), "none, win by threes, and unknown: {seen:?}");
}

#[test]
fn a_move_that_is_only_sketched_has_the_vcf_that_it_has_on_the_board() {
    let mut seen = [0, 0];
    for position in positions(34, 60, 10).filter(is_calm) {
        let (board, us) = (&mut Board::new(&position), position.to_move());
        let quiet: Vec<Spot> = board.legal(board.empty() - board.fours(us), us).collect();
        let [mut sketching, mut playing] = [(); 2].map(|()| Vcf::default());
        for spot in quiet {
            let follows = sketching.follows(board, spot, Scope::Complete, &mut unlimited());
            let pass =
                |board: &mut Board| board.after_pass(|it| playing.find_any(it, &mut unlimited()));
            assert_eq!(follows, board.after(spot, pass).is_some(), "{spot:?}\n{position}");
            seen[usize::from(follows)] += 1;
        }
    }
    assert!(seen.iter().all(|&seen| seen > 500), "quiet moves and threats: {seen:?}");
}

#[test]
fn vc2_and_a_given_first_move_agree_with_trying_every_move() {
    let (weights, mut seen) = (Weights::embedded(), [[0; 2]; 2]);
    for (position, method) in
        positions(35, 100, 6).zip([Method::Vct, Method::Vc2].into_iter().cycle())
    {
        let (board, vcf) = (&mut Board::new(&position), &mut Vcf::default());
        let evaluator = &mut Evaluator::new(&weights, position.rule(), position.size());
        evaluator.reset(board);
        let us = board.to_move();
        let first = board.legal(board.fours(us), us).chain(board.legal(board.empty(), us)).next();
        let first = first.filter(|_| method == Method::Vct);
        let context = Context { board, evaluator, vcf, budget: &mut unlimited() };
        let finding = Vct::new(1 << 24).prove_by(context, method, first, 3000);
        if is_calm(&position)
            && finding != Finding::Unknown
            && let Some(wins) = Plain::solve_from(board, method, first)
        {
            assert_eq!(finding != Finding::None, wins, "{method:?} {first:?}\n{position}");
            seen[usize::from(method == Method::Vc2)][usize::from(wins)] += 1;
        }
    }
    assert!(seen.as_flattened().iter().all(|&seen| seen > 3), "none and win by each: {seen:?}");
}

#[test]
fn a_defence_outside_the_zone_leaves_a_vcf() {
    let (mut vcf, mut long_wins) = (Vcf::default(), 0);
    for position in positions(33, 1200, 12) {
        let mut board = Board::new(&position);
        let defender = !board.to_move();
        let Some(win) = vcf.find_any(&mut board, &mut unlimited()) else { continue };
        if board.has(defender, Threat::Five) {
            continue;
        }
        board.pass();
        let zone = zone::upsetting_moves(&mut board, &vcf.plan);
        let others: Vec<Spot> = board.legal(board.empty() - zone, defender).collect();
        for other in others {
            board.play(other);
            assert!(vcf.find_any(&mut board, &mut unlimited()).is_some(), "{other:?}\n{position}");
            board.undo();
        }
        long_wins += usize::from(win.plies > 5);
    }
    assert!(long_wins > 100, "VCFs of three fours or more: {long_wins}");
}
