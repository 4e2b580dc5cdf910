//! Iterative deepening over the moves of the root.

use super::moves::Stage;
use super::params::PLY;
use super::pvs::{Kind, Node, Picker, Searcher};
use super::time::TimePlan;
use super::value::{self, INFINITY, Value};
use super::{Limits, Report};
use crate::board::{Spot, Threat};

const MAX_DEPTH: u32 = 60;
/// The first iteration whose window is centred on the last score.
const ASPIRATION_DEPTH: u32 = 4;
/// Iterations spent after a proof, to find a quicker win or a slower loss.
const ITERATIONS_AFTER_PROOF: u32 = 2;

struct RootMove {
    spot: Spot,
    policy_gap: i32,
    /// Set once the move is proven to lose, after which it is not searched while others may hold.
    is_lost: bool,
}

/// A search in progress, with the best that it has found.
pub struct Root<'a> {
    searcher: Searcher<'a>,
    time: TimePlan,
    stage: Stage,
    /// Best first.
    moves: Vec<RootMove>,
    value: Value,
    /// The best line, last move first.
    line: Vec<Spot>,
    depth: u32,
}

impl<'a> Root<'a> {
    /// Orders the legal moves, if there are any. A lost position still gets a legal one.
    pub fn new(mut searcher: Searcher<'a>, time: TimePlan) -> Option<Self> {
        let (board, us) = (&searcher.board, searcher.board.to_move());
        let mut stage = Stage::of(board);
        let [fives, open_fours] =
            [Threat::Five, Threat::OpenFour].map(|threat| board.spots(!us, threat));
        let choices = [stage.moves, fives, open_fours, board.empty()];
        stage.moves = choices.into_iter().find(|&moves| board.legal(moves, us).next().is_some())?;
        stage.moves = board.legal(stage.moves, us).collect();
        let value = searcher.evaluator.value(board);
        let expected = searcher.table.probe(board.key(), 0).map(|entry| entry.spot);
        let mut picker = Picker::new(None);
        let mut moves: Vec<_> = std::iter::from_fn(|| searcher.pick(&mut picker, 0, &stage))
            .map(|(spot, policy_gap)| RootMove { spot, policy_gap, is_lost: false })
            .collect();
        moves.sort_by_key(|root_move| Some(root_move.spot) != expected);
        Some(Self { searcher, time, stage, line: vec![moves[0].spot], moves, value, depth: 0 })
    }

    pub fn run(mut self, limits: &Limits, mut progress: impl FnMut(&Report)) -> Report {
        if let Some(win) = self.searcher.board.quick_win() {
            (self.value, self.line) = (value::win_at(win.plies), vec![win.spot]);
            self.depth = 1;
            progress(&self.report());
            return self.report();
        }
        let mut last_depth = limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
        let (mut stable, mut recent_value) = (0, self.value);
        while self.depth < last_depth {
            let best = self.moves[0].spot;
            if !self.iterate() {
                break;
            }
            self.depth += 1;
            progress(&self.report());
            if value::is_decided(self.value) {
                last_depth = last_depth.min(self.depth + ITERATIONS_AFTER_PROOF);
            }
            stable = if self.moves[0].spot == best { stable + 1 } else { 0 };
            if self.has_one_choice()
                || !self.time.allows_iteration(stable, recent_value - self.value)
            {
                break;
            }
            recent_value = (recent_value + self.value) / 2;
        }
        self.report()
    }

    /// Whether more thought cannot change the move.
    fn has_one_choice(&self) -> bool {
        let holding = self.moves.iter().filter(|root_move| !root_move.is_lost).count();
        self.moves.len() == 1 || (holding == 1 && !self.moves[0].is_lost)
    }

    /// Searches one ply deeper, widening the window until the value falls inside it.
    /// Returns whether the budget lasted.
    fn iterate(&mut self) -> bool {
        let params = self.searcher.params;
        let is_narrow = params.is_selective
            && self.depth + 1 >= ASPIRATION_DEPTH
            && !value::is_decided(self.value);
        let mut margin = if is_narrow { params.aspiration_window.max(1) } else { 2 * INFINITY };
        let (mut alpha, mut beta) = (self.value - margin, self.value + margin);
        loop {
            (alpha, beta) = (alpha.max(-INFINITY), beta.min(INFINITY));
            let depth = (self.depth as i32 + 1) * PLY;
            let value = self.search_moves(Node { alpha, beta, depth, ply: 0, kind: Kind::Pv });
            if self.searcher.budget.is_spent() {
                self.avoid_lost_move();
                return false;
            }
            margin *= 2;
            match value {
                _ if value <= alpha => alpha = value - margin,
                _ if value >= beta => beta = value + margin,
                _ => return true,
            }
        }
    }

    fn search_moves(&mut self, mut node: Node) -> Value {
        let skips_lost = self.searcher.params.is_selective && !value::is_loss(node.alpha);
        let (mut best, mut rank) = (-INFINITY, 0);
        for index in 0..self.moves.len() {
            let RootMove { spot, policy_gap, is_lost } = self.moves[index];
            if is_lost && (skips_lost || !value::is_loss(best)) {
                continue;
            }
            let attempt = self.searcher.attempt(spot, rank, policy_gap, &self.stage);
            let value = self.searcher.search_move(node, attempt, 0);
            if self.searcher.budget.is_spent() {
                break;
            }
            self.moves[index].is_lost |= value::is_loss(value) && value < node.beta;
            (best, rank) = (best.max(value), rank + 1);
            if value > node.alpha {
                node.alpha = value;
                self.adopt(index, value, node);
            }
            if value >= node.beta {
                break;
            }
        }
        best
    }

    /// Makes a move the best, unless that would give up a proven win for a slower one or none.
    fn adopt(&mut self, index: usize, value: Value, node: Node) {
        if value::is_win(self.value) && value < self.value {
            return;
        }
        self.searcher.extend_line(node, self.moves[index].spot);
        self.line.clone_from(&self.searcher.frames[0].line);
        self.value = value;
        self.moves[..=index].rotate_right(1);
    }

    /// An iteration that was cut short may have refuted the best move and found no other yet.
    fn avoid_lost_move(&mut self) {
        if self.moves[0].is_lost
            && let Some(unrefuted) = self.moves.iter().find(|root_move| !root_move.is_lost)
        {
            self.line = vec![unrefuted.spot];
            self.value = self.value.clamp(-crate::eval::MAX_ESTIMATE, 0);
        }
    }

    fn report(&self) -> Report {
        Report {
            depth: self.depth,
            deepest_ply: self.searcher.deepest_ply as u32,
            score: value::to_score(self.value),
            nodes: self.searcher.budget.nodes(),
            elapsed: self.time.elapsed(),
            line: self.line.iter().rev().map(|spot| spot.point()).collect(),
        }
    }
}
