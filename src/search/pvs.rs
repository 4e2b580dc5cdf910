//! Fail-soft negamax with principal variation search.

use super::correction::Corrections;
use super::cues::{Cues, RECENT_MOVES};
use super::history::{History, Rows};
use super::moves::{MoveList, Ranked};
use super::params::{PLY, Params};
use super::sampler::Sampler;
use super::selectivity::Singularity;
use super::table::{Bound, Entry, Table};
use super::value::{self, DRAW, Value};
use crate::board::{Board, Spot, SpotSet, Stage, Threat};
use crate::eval::{Evaluator, Forecast, Situation};
use crate::solver::{Budget, Scope, Vcf};

/// What a node is expected to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Return an exact value.
    Pv,
    /// Fail high.
    Cut,
    /// Fail low.
    All,
}

/// The question put to a node.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    pub ply: usize,
    pub kind: Kind,
}

impl Node {
    /// The same question, put to the opponent after a move.
    #[inline]
    fn child(self, depth: i32) -> Self {
        let kind = match self.kind {
            Kind::Pv => Kind::Pv,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, kind }
    }

    /// Asks only whether a move beats alpha.
    #[inline]
    fn scout(self, depth: i32) -> Self {
        Self { beta: self.alpha + 1, kind: Kind::All, ..self }.child(depth)
    }
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub spot: Spot,
    /// How many moves were searched before it.
    pub rank: i32,
    /// How far its ordering score is below the best one.
    pub policy_gap: i32,
    pub is_defence: bool,
    pub is_four: bool,
}

/// What one search keeps for each ply.
#[derive(Default)]
pub struct Frame {
    moves: MoveList,
    /// The corrected evaluation, once the node has got as far as its moves.
    pub forecast: Forecast,
    /// What it was corrected by.
    cues: Cues,
    /// The reduction of the move that is being searched.
    pub reduction: i32,
    /// The best line found from here, last move first.
    pub line: Vec<Spot>,
}

/// The state of one search.
pub struct Searcher<'a> {
    pub board: Board,
    pub params: &'a Params,
    pub evaluator: &'a mut Evaluator,
    pub table: &'a mut Table,
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    pub vcf: &'a mut Vcf,
    pub frames: &'a mut [Frame],
    pub sampler: &'a mut Sampler,
    pub budget: Budget<'a>,
    /// The [`RECENT_MOVES`] before the root, and then the moves to the current node.
    pub path: Vec<Spot>,
    pub deepest_ply: usize,
}

/// The best of a node's moves so far.
struct Best {
    value: Value,
    spot: Spot,
}

impl Searcher<'_> {
    /// The value of the board. It means nothing once the budget is spent.
    pub fn search(&mut self, node: Node) -> Value {
        self.board.cpu.run(
            #[inline(always)]
            || self.settle_or_expand(node),
        )
    }

    #[inline(always)]
    fn settle_or_expand(&mut self, mut node: Node) -> Value {
        if node.kind == Kind::Pv {
            self.frames[node.ply].line.clear();
            self.deepest_ply = self.deepest_ply.max(node.ply);
        }
        if let Some(win) = self.board.quick_win() {
            return self.claim_win(node, win.spot, win.plies);
        }
        if self.board.has_only_fouls() {
            return -value::win_at(node.ply + Board::PLIES_TO_LOSE_BY_FOUL);
        }
        if self.board.plies_left() < 2 {
            return DRAW;
        }
        if self.board.has(!self.board.to_move(), Threat::Five) {
            return self.answer_four(node);
        }
        let (entry, stored) = self.table.look_up(self.board.key(), node.ply);
        if node.depth <= 0 {
            return self.horizon(node, stored);
        }
        if node.alpha >= value::win_at(node.ply + 3) {
            // A faster win is known than any that this node can have.
            return node.alpha;
        }
        if let Some(entry) = entry.filter(|&entry| self.is_settled_by(entry, node)) {
            return entry.value;
        }
        self.frames[node.ply].forecast = self.forecast(node, stored);
        node.depth += self.regretted_reduction(node);
        if let Some(value) = self.prune_node(node, entry) {
            return value;
        }
        if entry.is_none()
            && let Some(value) = self.win_by_fours(node)
        {
            return value;
        }
        node.depth -= self.unknown_node_reduction(node, entry);
        self.search_and_store(node, entry)
    }

    /// A PV node is searched again for its line, unless that might lose a proof to pruning.
    #[inline]
    fn is_settled_by(&self, entry: Entry, node: Node) -> bool {
        match node.kind {
            Kind::Pv => entry.is_proof() && self.params.is_selective,
            Kind::Cut | Kind::All => {
                entry.settles(node.alpha, node.beta, self.wanted_depth(node, entry))
            }
        }
    }

    fn claim_win(&mut self, node: Node, spot: Spot, plies: usize) -> Value {
        if node.kind == Kind::Pv {
            self.frames[node.ply].line.push(spot);
        }
        value::win_at(node.ply + plies)
    }

    /// The check extension: a block costs no depth, even past the horizon.
    fn answer_four(&mut self, mut node: Node) -> Value {
        let mut best = -value::win_at(node.ply + 2);
        for block in self.board.blocks() {
            if self.board.is_foul(block, self.board.to_move()) {
                continue;
            }
            let value = self.after(block, |searcher| -searcher.search(node.child(node.depth)));
            best = best.max(value);
            if value > node.alpha {
                self.extend_line(node, block);
                node.alpha = value;
            }
            if value >= node.beta {
                break;
            }
        }
        best
    }

    /// The evaluation, with what the search has learned of its errors.
    #[inline(always)]
    fn forecast(&mut self, node: Node, stored: Option<Forecast>) -> Forecast {
        self.frames[node.ply].cues = Cues::of(&self.board, self.recent_moves());
        self.corrections.prefetch(&self.frames[node.ply].cues);
        let forecast = stored.unwrap_or_else(|| {
            let forecast = self.evaluator.forecast(&self.board);
            self.table.store_forecast(self.board.key(), forecast);
            self.sampler.offer(self.board.key(), &self.path[RECENT_MOVES..]);
            forecast
        });
        let correction = self.corrections.of(&self.frames[node.ply].cues);
        Forecast { value: forecast.value + correction, ..forecast }
    }

    /// The evaluation, unless it falls short of beta and fours win.
    #[inline(always)]
    fn horizon(&mut self, node: Node, stored: Option<Forecast>) -> Value {
        let estimate = self.forecast(node, stored).value;
        if estimate >= node.beta { estimate } else { self.win_by_fours(node).unwrap_or(estimate) }
    }

    /// The value of a short VCF. It costs far less than the moves that would come upon it, and no
    /// pruning hides it.
    pub(super) fn win_by_fours(&mut self, node: Node) -> Option<Value> {
        if !self.params.is_selective || !self.board.has_four(self.board.to_move()) {
            return None;
        }
        let (board, vcf) = (&mut self.board, &mut *self.vcf);
        let nodes = self.params.vcf_nodes.unsigned_abs().into();
        let win = self.budget.lend(nodes, |budget| vcf.find(board, Scope::QUICK, budget))?;
        Some(self.claim_win(node, win.spot, win.plies))
    }

    fn search_and_store(&mut self, node: Node, entry: Option<Entry>) -> Value {
        let stage = Stage::of(&self.board);
        let entry = entry.filter(|entry| stage.moves.contains(entry.spot));
        let first = match entry.map(|entry| (entry.spot, self.singularity(node, &stage, entry))) {
            Some((_, Singularity::OthersCutOff(value))) => return value,
            Some((spot, Singularity::Extension(depth))) => Some((spot, depth)),
            None => None,
        };
        let Best { value, spot } = self.search_moves(node, &stage, first);
        let value = self.doubted_cut_off(node, value);
        if !self.budget.is_spent() {
            let bound = match value {
                _ if value >= node.beta => Bound::AtLeast,
                _ if value > node.alpha => Bound::Exact,
                _ => Bound::AtMost,
            };
            let entry = Entry { spot, value, bound, depth: node.depth };
            self.table.store(self.board.key(), node.ply, entry);
            self.correct_evaluation(node, entry);
        }
        value
    }

    /// Learns from `result`, if its bound shows the evaluation wrong.
    #[inline]
    fn correct_evaluation(&mut self, node: Node, result: Entry) {
        let Frame { forecast: Forecast { value: estimate, .. }, ref cues, .. } =
            self.frames[node.ply];
        if self.params.is_selective
            && (result.shows_at_least(estimate) || result.shows_at_most(estimate))
        {
            let rate = self.params.correction_rate;
            self.corrections.learn(cues, result.value - estimate, node.depth, rate);
        }
    }

    /// The value of the moves of `stage`, with no help from the table.
    pub(super) fn value_of_moves(&mut self, node: Node, stage: &Stage) -> Value {
        self.search_moves(node, stage, None).value
    }

    /// Searches `first`, with its extension, before anything is scored; then the other moves.
    fn search_moves(&mut self, node: Node, stage: &Stage, first: Option<(Spot, i32)>) -> Best {
        self.board.cpu.run(
            #[inline(always)]
            || self.move_loop(node, stage, first),
        )
    }

    #[inline(always)]
    fn move_loop(&mut self, mut node: Node, stage: &Stage, first: Option<(Spot, i32)>) -> Best {
        let us = self.board.to_move();
        let loss = -value::win_at(node.ply + stage.plies_to_lose);
        let mut best = Best { value: loss, spot: Spot::NONE };
        let (mut tried, mut rank) = (SpotSet::EMPTY, 0);
        let mut picker = Picker::new(first.map(|(spot, _)| spot));
        while let Some((spot, policy_gap)) = self.pick(&mut picker, node.ply, stage) {
            if tried.contains(spot) || self.board.is_foul(spot, us) {
                continue;
            }
            let attempt = self.attempt(spot, rank, policy_gap, stage);
            // Until some move holds, all are searched, so an announced loss is a real one.
            if !value::is_loss(best.value) && self.is_too_late(node, attempt) {
                break;
            }
            let extension = first.filter(|&(first, _)| first == spot).map_or(0, |(_, by)| by);
            let value = self.search_move(node, attempt, extension);
            if self.budget.is_spent() {
                return best;
            }
            tried.insert(spot);
            rank += 1;
            best.value = best.value.max(value);
            if value > node.alpha {
                (best.spot, node.alpha) = (spot, value);
                self.extend_line(node, spot);
            }
            if value >= node.beta {
                let rows = Rows::of(us, self.situation(stage));
                let Params { history_weight, reply_weight, follow_up_weight, .. } = *self.params;
                let limits = [history_weight, reply_weight, follow_up_weight];
                self.history.record_cut_off(rows, node.depth, limits, spot, tried.into_iter());
                break;
            }
        }
        if rank == 0 && !stage.is_defending {
            best.value = DRAW;
        }
        best
    }

    pub(super) fn attempt(&self, spot: Spot, rank: i32, policy_gap: i32, stage: &Stage) -> Attempt {
        let is_four = self.board.prospect(spot).threat(self.board.to_move()) >= Threat::Four;
        Attempt { spot, rank, policy_gap, is_defence: stage.is_defending, is_four }
    }

    /// The value of one move: exact for the first, and by a reduced scout for the others unless
    /// that finds them better.
    pub(super) fn search_move(&mut self, node: Node, attempt: Attempt, extension: i32) -> Value {
        let depth = node.depth + extension - self.cost(node, attempt);
        if attempt.rank == 0 {
            return self.after(attempt.spot, |searcher| -searcher.search(node.child(depth)));
        }
        let reduction = self.reduction(node, attempt).min(depth - 1).max(0);
        self.after(attempt.spot, |searcher| {
            searcher.frames[node.ply].reduction = reduction;
            let mut value = -searcher.search(node.scout(depth - reduction));
            searcher.frames[node.ply].reduction = 0;
            let depth = depth + searcher.surprise_extension(node, reduction, value);
            if value > node.alpha && reduction >= PLY / 2 && !value::is_win(value) {
                value = -searcher.search(node.scout(depth));
            }
            if value > node.alpha && node.kind == Kind::Pv {
                value = -searcher.search(node.child(depth));
            }
            value
        })
    }

    #[inline]
    fn after(&mut self, spot: Spot, look: impl FnOnce(&mut Self) -> Value) -> Value {
        self.table.prefetch(self.board.key_after(spot));
        self.budget.count_node();
        self.evaluator.play(&mut self.board, spot);
        self.path.push(spot);
        let value = look(self);
        self.path.pop();
        self.evaluator.undo(&mut self.board);
        value
    }

    /// Makes `spot` and the child's line the line of a PV node.
    pub(super) fn extend_line(&mut self, node: Node, spot: Spot) {
        if node.kind == Kind::Pv
            && let [frame, child, ..] = &mut self.frames[node.ply..]
        {
            frame.line.clone_from(&child.line);
            frame.line.push(spot);
        }
    }

    /// The last move, and those before it.
    #[inline(always)]
    fn recent_moves<const COUNT: usize>(&self) -> [Spot; COUNT] {
        std::array::from_fn(|back| self.path[self.path.len() - 1 - back])
    }

    #[inline(always)]
    fn situation(&self, stage: &Stage) -> Situation {
        Situation { recent: self.recent_moves(), is_defending: stage.is_defending }
    }

    /// The next move to try, and how far its score is below the best one.
    #[inline(always)]
    pub(super) fn pick(
        &mut self,
        picker: &mut Picker,
        ply: usize,
        stage: &Stage,
    ) -> Option<(Spot, i32)> {
        if let Some(first) = picker.first.take() {
            return Some((first, 0));
        }
        let situation = self.situation(stage);
        let moves = &mut self.frames[ply].moves;
        if picker.top.is_none() {
            moves.fill(stage.moves, (&self.board, situation), self.evaluator, self.history);
            picker.upcoming = moves.next_after(None);
        }
        let next = picker.upcoming?;
        // Most searches of a move are so short that they would mainly wait for the table.
        picker.upcoming = moves.next_after(Some(next));
        if let Some(upcoming) = picker.upcoming {
            self.table.prefetch(self.board.key_after(upcoming.spot()));
        }
        Some((next.spot(), *picker.top.get_or_insert(next.score()) - next.score()))
    }
}

/// How far a node has come through its moves.
pub struct Picker {
    first: Option<Spot>,
    top: Option<i32>,
    upcoming: Option<Ranked>,
}

impl Picker {
    /// Starts with `first`, which comes again in its place among the rest.
    pub fn new(first: Option<Spot>) -> Self {
        Self { first, top: None, upcoming: None }
    }
}
