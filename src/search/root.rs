//! Iterative deepening over the moves of the root.

use super::moves::Stage;
use super::params::PLY;
use super::pvs::{Kind, Node, Picker, Searcher};
use super::time::TimePlan;
use super::value::{self, INFINITY, Value};
use super::{Limits, Report};
use crate::board::{Board, Spot, SpotSet, Threat, Win};

const MAX_DEPTH: u32 = 100;
/// The first iteration whose window is centred on the last score.
const ASPIRATION_DEPTH: u32 = 4;
/// Iterations spent after a proof, to find a quicker win or a slower loss.
const ITERATIONS_AFTER_PROOF: u32 = 2;

struct RootMove {
    spot: Spot,
    policy_gap: i32,
    /// Set once the move is proven to lose, after which it is not searched while others may hold.
    is_lost: bool,
    /// What the move was worth when it was last the best on offer.
    value: Value,
    /// The play that was then expected, last move first.
    line: Vec<Spot>,
}

/// A search in progress, with the best that it has found.
pub struct Root<'a> {
    searcher: Searcher<'a>,
    time: TimePlan,
    stage: Stage,
    /// Best first.
    moves: Vec<RootMove>,
    depth: u32,
}

/// The legal moves of the stage. A lost position still gets some, the most natural there are.
fn root_stage(board: &Board, excluded: SpotSet) -> Option<Stage> {
    let (us, stage) = (board.to_move(), Stage::of(board));
    let choices = [
        board.spots(us, Threat::Five),
        stage.moves,
        board.spots(!us, Threat::Five),
        board.spots(!us, Threat::OpenFour),
        board.empty(),
    ];
    let mut legal = choices.into_iter().map(|moves| board.legal(moves - excluded, us).collect());
    Some(Stage { moves: legal.find(|moves: &SpotSet| !moves.is_empty())?, ..stage })
}

impl<'a> Root<'a> {
    /// Orders the legal moves outside `excluded`, if there are any.
    pub fn new(mut searcher: Searcher<'a>, time: TimePlan, excluded: SpotSet) -> Option<Self> {
        let stage = root_stage(&searcher.board, excluded)?;
        let value = searcher.evaluator.value(&searcher.board);
        let expected = searcher.table.probe(searcher.board.key(), 0).map(|entry| entry.spot);
        let mut picker = Picker::new(None);
        let mut moves: Vec<_> = std::iter::from_fn(|| searcher.pick(&mut picker, 0, &stage))
            .map(|(spot, policy_gap)| RootMove {
                spot,
                policy_gap,
                is_lost: false,
                value,
                line: vec![spot],
            })
            .collect();
        moves.sort_by_key(|root_move| Some(root_move.spot) != expected);
        Some(Self { searcher, time, stage, moves, depth: 0 })
    }

    pub fn run(mut self, limits: &Limits, mut progress: impl FnMut(&Report)) -> Report {
        let lines = limits.lines.clamp(1, self.moves.len());
        if self.plain_win().is_some_and(|win| self.take_win(win) && (lines == 1 || win.plies == 1))
        {
            self.depth = 1;
            progress(&self.report(0));
            return self.report(0);
        }
        let mut last_depth = limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
        let (mut stable, mut recent_value) = (0, self.moves[0].value);
        while self.depth < last_depth {
            let best_before = self.moves[0].spot;
            if !(0..lines).all(|line| self.deepen(line)) {
                break;
            }
            self.depth += 1;
            self.moves[..lines].sort_by_key(|root_move| -root_move.value);
            (0..lines).for_each(|line| progress(&self.report(line)));
            if self.moves[..lines].iter().all(|root_move| value::is_decided(root_move.value)) {
                last_depth = last_depth.min(self.depth + ITERATIONS_AFTER_PROOF);
            }
            let RootMove { spot, value, .. } = self.moves[0];
            stable = if spot == best_before { stable + 1 } else { 0 };
            if self.has_one_choice() || !self.time.allows_iteration(stable, recent_value - value) {
                break;
            }
            recent_value = (recent_value + value) / 2;
        }
        self.avoid_lost_move();
        self.report(0)
    }

    /// A win that needs no search.
    fn plain_win(&self) -> Option<Win> {
        let (board, spot) = (&self.searcher.board, self.moves[0].spot);
        let is_five = board.prospect(spot).threat(board.to_move()) == Threat::Five;
        if is_five { Some(Win { spot, plies: 1 }) } else { board.quick_win() }
    }

    /// Makes a proven win the best move, if its move is on offer.
    fn take_win(&mut self, win: Win) -> bool {
        let index = self.moves.iter().position(|root_move| root_move.spot == win.spot);
        index
            .inspect(|&index| self.promote(index, 0, value::win_at(win.plies), vec![win.spot]))
            .is_some()
    }

    /// Whether more thought cannot change the move.
    fn has_one_choice(&self) -> bool {
        let holding = self.moves.iter().filter(|root_move| !root_move.is_lost).count();
        self.moves.len() == 1 || (holding == 1 && !self.moves[0].is_lost)
    }

    /// Finds the best of the moves from `line` on, one ply deeper, widening the window until its
    /// value falls inside. Returns whether the budget lasted.
    fn deepen(&mut self, line: usize) -> bool {
        let (params, guess) = (self.searcher.params, self.moves[line].value);
        let is_narrow =
            params.is_selective && self.depth + 1 >= ASPIRATION_DEPTH && !value::is_decided(guess);
        let mut margin = if is_narrow { params.aspiration_window.max(1) } else { 2 * INFINITY };
        let (mut alpha, mut beta) = (guess - margin, guess + margin);
        loop {
            (alpha, beta) = (alpha.max(-INFINITY), beta.min(INFINITY));
            let depth = (self.depth as i32 + 1) * PLY;
            let value =
                self.search_moves(line, Node { alpha, beta, depth, ply: 0, kind: Kind::Pv });
            if self.searcher.budget.is_spent() {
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

    fn search_moves(&mut self, line: usize, mut node: Node) -> Value {
        let (mut best, mut rank) = (-INFINITY, 0);
        for index in line..self.moves.len() {
            let RootMove { spot, policy_gap, is_lost, .. } = self.moves[index];
            if is_lost && !value::is_loss(node.alpha) {
                continue;
            }
            let attempt = self.searcher.attempt(spot, rank, policy_gap, &self.stage);
            let value = self.searcher.search_move(node, attempt, 0);
            if self.searcher.budget.is_spent() {
                break;
            }
            let value = self.with_proofs(index, value, node);
            (best, rank) = (best.max(value), rank + 1);
            if value > node.alpha {
                node.alpha = value;
                self.searcher.extend_line(node, spot);
                self.promote(index, line, value, self.searcher.frames[0].line.clone());
            }
            if value >= node.beta {
                break;
            }
        }
        best
    }

    /// Notes a proof that `value` brings, and holds to those that a pruned search has missed.
    fn with_proofs(&mut self, index: usize, value: Value, node: Node) -> Value {
        let root_move = &mut self.moves[index];
        if value::is_win(root_move.value) {
            return value.max(root_move.value);
        }
        if value::is_loss(value) && value < node.beta {
            (root_move.is_lost, root_move.value) = (true, value);
        }
        if root_move.is_lost { root_move.value } else { value }
    }

    fn promote(&mut self, from: usize, to: usize, value: Value, line: Vec<Spot>) {
        (self.moves[from].value, self.moves[from].line) = (value, line);
        self.moves[to..=from].rotate_right(1);
    }

    /// An iteration that was cut short may have refuted the best move and found no other yet.
    fn avoid_lost_move(&mut self) {
        if let Some(index) = self.moves.iter().position(|root_move| !root_move.is_lost) {
            self.moves[..=index].rotate_right(1);
        }
    }

    fn report(&self, line: usize) -> Report {
        let root_move = &self.moves[line];
        Report {
            rank: line + 1,
            depth: self.depth,
            deepest_ply: self.searcher.deepest_ply as u32,
            score: value::to_score(root_move.value),
            nodes: self.searcher.budget.nodes(),
            elapsed: self.time.elapsed(),
            line: root_move.line.iter().rev().map(|spot| spot.point()).collect(),
        }
    }
}
