//! The engine, and what it keeps between searches.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use super::correction::Corrections;
use super::cues::RECENT_MOVES;
use super::history::History;
use super::params::Params;
use super::promise::Promise;
use super::pvs::{Frame, Searcher};
use super::resistance;
use super::root::Root;
use super::sampler::Sampler;
use super::table::Table;
use super::time::{self, Clock, TimePlan};
use super::{Limits, Report, Score};
use crate::board::{Board, Spot, SpotSet};
use crate::eval::{Evaluator, Weights};
use crate::game::{Error, Position, Rule, Size};
use crate::solver::{Attack, Budget, Goal, Method, Pursuit, Solution, Vcf, Vct};

const DEFAULT_MEMORY: usize = 256 << 20;
const MOST_MEMORY: usize = 1 << 30;
/// Set aside for all but the transposition table and the VCT solver.
const OTHER_MEMORY: usize = 4 << 20;
/// For the engine that stands in for the opponent in a lost position.
const OPPONENT_MEMORY: usize = OTHER_MEMORY + (2 << 20);
const LEAST_TABLE_BYTES: usize = 64 << 10;
/// A table larger than a search can fill only costs cache misses and page faults.
const TABLE_BYTES_PER_NODE: u64 = 8;
const NODES_PER_MILLISECOND: u64 = 2000;
/// In a search the VCT solver gets one part in this many of the memory, up to a size that it can
/// tidy within the safety margin of a move.
const VCT_PARTS: usize = 4;
const MOST_VCT_BYTES: usize = 32 << 20;
/// When solving, the VCF solver gets one part in this many.
const VCF_PARTS: usize = 8;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A move, so a forced one needs no thought.
    Move,
    /// The worth of the position, which lies behind a forced move too.
    Worth,
}

/// A player and solver. It keeps what it learns from one search to the next, and from one solve
/// to the next. The two share its memory, so each drops most of what the other has learned.
pub struct Engine {
    params: Params,
    weights: Arc<Weights>,
    memory: usize,
    clock: Clock,
    /// The limit under which the tables were filled.
    draw_with_points_left: usize,
    promise: Promise,
    /// The evaluator of the last rule and size played.
    evaluator: Option<((Rule, Size), Evaluator)>,
    table: Table,
    history: History,
    corrections: Corrections,
    /// Whether those two hold anything. To clear them takes longer than to solve most puzzles.
    has_searched: bool,
    vcf: Vcf,
    /// For work beside the search.
    spare_vcf: Vcf,
    vct: Vct,
    frames: Vec<Frame>,
    sampler: Sampler,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// An engine with other parameters or weights than the built-in ones.
pub fn engine_with(params: Params, weights: Arc<Weights>) -> Engine {
    Engine {
        params,
        weights,
        memory: DEFAULT_MEMORY,
        clock: time::system_clock,
        draw_with_points_left: 0,
        promise: Promise::default(),
        evaluator: None,
        table: Table::default(),
        history: History::new(),
        corrections: Corrections::new(),
        has_searched: false,
        vcf: Vcf::default(),
        spare_vcf: Vcf::default(),
        vct: Vct::new(0),
        frames: std::iter::repeat_with(Frame::default).take(Spot::SLOTS).collect(),
        sampler: Sampler::default(),
    }
}

/// Shows `sampler` the searches of `engine` from now on, and returns the one that saw them so far.
pub fn swap_sampler(engine: &mut Engine, sampler: Sampler) -> Sampler {
    std::mem::replace(&mut engine.sampler, sampler)
}

/// A search that goes on behind a forced move, without the work that an analysis spends on lines.
pub fn search_worth(engine: &mut Engine, position: &Position, nodes: u64) -> Option<Report> {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    engine.search_for(Purpose::Worth, position, &limits, &|| false, &mut |_| {})
}

impl Engine {
    /// The stack that a thread needs for the deepest searches. A main thread on Windows has less.
    pub const STACK_BYTES: usize = 16 << 20;

    /// An engine that has learned nothing yet. Its large tables are made when first needed.
    pub fn new() -> Self {
        engine_with(Params::default(), Arc::new(Weights::embedded()))
    }

    /// As [`Engine::new`], with the weights in `file` in place of the built-in ones. `fukumi train
    /// fit` writes such files.
    pub fn with_weights(file: &[u8]) -> Result<Self, Error> {
        let weights = Weights::decode(file).map_err(|it| Error::BadWeights(format!("{it:#}")))?;
        Ok(engine_with(Params::default(), Arc::new(weights)))
    }

    /// Drops all that a search may have left half written by a panic.
    pub(crate) fn recover(&mut self) {
        self.clear();
        self.evaluator = None;
    }

    /// Keeps the engine's tables within `bytes` from the next call on. It takes no less than about
    /// 4 MiB and no more than 1 GiB. The default is 256 MiB, and a short search takes less.
    pub fn set_memory(&mut self, bytes: usize) {
        self.memory = bytes.min(MOST_MEMORY);
    }

    /// Reads the time from `clock`, which tells how long ago any fixed moment was. On
    /// `wasm32-unknown-unknown` no time passes, and so no time limit is met, until this is called.
    pub fn set_clock(&mut self, clock: fn() -> Duration) {
        self.clock = clock;
    }

    /// Forgets earlier calls, so that the next one goes as a new engine's would.
    pub fn clear(&mut self) {
        (self.table, self.vct) = (Table::default(), Vct::new(0));
        if std::mem::take(&mut self.has_searched) {
            (self.history, self.corrections) = (History::new(), Corrections::new());
            self.spare_vcf.failures.clear();
        }
        self.vcf.failures.clear();
        self.promise = Promise::default();
    }

    /// Finds a move for the side to move, or `None` if it has no legal move.
    ///
    /// `stop` is asked several times a millisecond whether to end early. `progress` hears of each
    /// finished iteration. The search ends early once the move is forced or the result is proven.
    /// In a proven loss, a search that only time limits looks for the defence hardest to refute.
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: impl Fn() -> bool,
        mut progress: impl FnMut(&Report),
    ) -> Option<Report> {
        self.search_for(Purpose::Move, position, limits, &stop, &mut progress)
    }

    pub(crate) fn search_for(
        &mut self,
        purpose: Purpose,
        position: &Position,
        limits: &Limits,
        stop: &dyn Fn() -> bool,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let time = TimePlan::new(limits, position, self.clock);
        let stop = || time.is_up() || stop();
        if purpose == Purpose::Move && opens_in_center(position, limits) {
            return Some(opening_move(position));
        }
        let board = self.set_up(position, limits);
        let resistance_time = time.expected().filter(|_| self.may_resist(purpose, limits));
        let reserve = if resistance_time.is_some() { OPPONENT_MEMORY } else { 0 };
        self.fit_for_search(wanted_table_bytes(limits, &time), reserve);
        let forced_nodes = match purpose {
            Purpose::Move => self.promise.nodes_for_forced_move(position),
            Purpose::Worth => u64::MAX,
        };
        let (params, weights) = (self.params.clone(), self.weights.clone());
        let mut root = self.root(position, board, limits, time, &stop)?;
        root.run(limits, forced_nodes, progress);
        if let Some(share) = resistance_time
            && let Some(moves) = root.lost_moves()
        {
            let stop = || time.elapsed() >= share || stop();
            let opponent = engine_with(params, weights);
            root.prefer(opponent.hardest_to_refute(position, moves, limits, &stop));
        }
        let report = root.report(0);
        self.promise = Promise::new(position, &report);
        Some(report)
    }

    /// Resistance is for a move that only time limits, and needs room for a second engine.
    fn may_resist(&self, purpose: Purpose, limits: &Limits) -> bool {
        purpose == Purpose::Move
            && limits.nodes.is_none()
            && limits.depth.is_none()
            && self.spare_memory() - self.vct_bytes_in_search() >= 2 * OPPONENT_MEMORY
    }

    /// Begins a search of `position`, whose board is `board`, unless no move is allowed.
    fn root<'a>(
        &'a mut self,
        position: &Position,
        board: Board,
        limits: &Limits,
        time: TimePlan,
        stop: &'a dyn Fn() -> bool,
    ) -> Option<Root<'a>> {
        self.table.begin_search();
        self.has_searched = true;
        let searcher = Searcher {
            evaluator: follow(&mut self.evaluator, &self.weights, &board),
            board,
            params: &self.params,
            table: &mut self.table,
            history: &mut self.history,
            corrections: &mut self.corrections,
            vcf: &mut self.vcf,
            frames: &mut self.frames,
            sampler: &mut self.sampler,
            budget: Budget::new(limits.nodes, stop),
            path: recent_moves(position),
            deepest_ply: 0,
        };
        let excluded = excluded_spots(position, limits);
        Root::new(searcher, &mut self.vct, &mut self.spare_vcf, time, excluded)
    }

    /// Stands in for an opponent who knows nothing yet of how to answer these lost `moves`.
    fn hardest_to_refute(
        mut self,
        position: &Position,
        moves: Vec<Spot>,
        limits: &Limits,
        stop: &dyn Fn() -> bool,
    ) -> Spot {
        self.set_memory(OPPONENT_MEMORY);
        let draw_with_points_left = limits.draw_with_points_left;
        // The caller's `stop` may say so only once.
        let is_over = Cell::new(false);
        let stop = || is_over.replace(is_over.get() || stop()) || is_over.get();
        resistance::hardest_to_refute(moves, |spot, nodes| {
            let limits = Limits { nodes: Some(nodes), draw_with_points_left, ..Limits::default() };
            let mut after = position.clone();
            after.play(spot.point()).ok().filter(|()| !stop())?;
            self.clear();
            let report = self.search_for(Purpose::Worth, &after, &limits, &stop, &mut |_| {})?;
            (!stop()).then_some(report.score)
        })
    }

    /// Finds out whether the side to move has a forced win by `attack`.
    ///
    /// Of `limits`, only time, nodes and the draw apply. `stop` is as for [`Engine::search`].
    pub fn solve(
        &mut self,
        position: &Position,
        attack: Attack,
        limits: &Limits,
        stop: impl Fn() -> bool,
    ) -> Solution {
        self.prove(position, &Goal { method: attack.into(), ..Goal::default() }, limits, stop)
    }

    /// As [`Engine::solve`], for any [`Goal`]. It can give the whole [`Proof`](crate::Proof).
    pub fn prove(
        &mut self,
        position: &Position,
        goal: &Goal,
        limits: &Limits,
        stop: impl Fn() -> bool,
    ) -> Solution {
        let time = TimePlan::new(limits, position, self.clock);
        let stop = || time.is_up() || stop();
        let mut budget = Budget::new(limits.nodes, &stop);
        let board = self.set_up(position, limits);
        self.table = Table::default();
        let vcf_bytes = self.spare_memory() / VCF_PARTS;
        self.vcf.failures.allow(vcf_bytes);
        if goal.method != Method::Vcf || self.vct.most_bytes() > self.spare_memory() - vcf_bytes {
            self.fit_vct(self.spare_memory() - vcf_bytes);
        }
        let evaluator = (goal.method != Method::Vcf)
            .then(|| follow(&mut self.evaluator, &self.weights, &board));
        let (vcf, vct) = (&mut self.vcf, &mut self.vct);
        let (answer, proof) =
            Pursuit { position, board, evaluator, vcf, vct, budget: &mut budget }.run(goal);
        Solution { answer, proof, nodes: budget.nodes(), elapsed: time.elapsed() }
    }

    /// The board of `position`. What was learned under another limit on the game is forgotten.
    fn set_up(&mut self, position: &Position, limits: &Limits) -> Board {
        let empty = position.size().area() - position.filled().len();
        let left = Some(limits.draw_with_points_left).filter(|&left| left < empty).unwrap_or(0);
        if std::mem::replace(&mut self.draw_with_points_left, left) != left {
            self.clear();
        }
        let mut board = Board::new(position);
        if left > 0 {
            board.set_plies_left(empty - left);
        }
        board
    }

    fn spare_memory(&self) -> usize {
        self.memory.saturating_sub(OTHER_MEMORY).max(1 << 20)
    }

    fn vct_bytes_in_search(&self) -> usize {
        (self.spare_memory() / VCT_PARTS).min(MOST_VCT_BYTES)
    }

    /// Shares the memory, less `reserve`, between the VCT solver and the transposition table.
    fn fit_for_search(&mut self, wanted_table_bytes: usize, reserve: usize) {
        let vct_bytes = self.vct_bytes_in_search();
        self.fit_vct(vct_bytes);
        self.vcf.failures.allow(0);
        self.fit_table(wanted_table_bytes, self.spare_memory() - vct_bytes - reserve);
    }

    fn fit_vct(&mut self, bytes: usize) {
        if self.vct.most_bytes() != bytes {
            self.vct = Vct::new(bytes);
        }
    }

    /// Replaces the table if it is over the limit, or under half of what is wanted.
    fn fit_table(&mut self, wanted_bytes: usize, most_bytes: usize) {
        let bytes = wanted_bytes.clamp(LEAST_TABLE_BYTES, most_bytes);
        if !(bytes / 2..=most_bytes).contains(&self.table.bytes()) {
            // The old table goes first, so that the two never take memory together.
            self.table = Table::default();
            self.table = Table::new(bytes);
        }
    }
}

/// The evaluator in `kept`, made anew if it is for another game, and set to follow `board`.
fn follow<'a>(
    kept: &'a mut Option<((Rule, Size), Evaluator)>,
    weights: &Weights,
    board: &Board,
) -> &'a mut Evaluator {
    let game @ (rule, size) = (board.rule(), board.size());
    kept.take_if(|(kept_game, _)| *kept_game != game);
    let (_, evaluator) = kept.get_or_insert_with(|| (game, Evaluator::new(weights, rule, size)));
    evaluator.reset(board);
    evaluator
}

fn wanted_table_bytes(limits: &Limits, time: &TimePlan) -> usize {
    let by_time = time.expected().map(|time| time.as_millis() as u64 * NODES_PER_MILLISECOND);
    let nodes = [limits.nodes, by_time].into_iter().flatten().min().unwrap_or(u64::MAX);
    usize::try_from(nodes.saturating_mul(TABLE_BYTES_PER_NODE)).unwrap_or(usize::MAX)
}

/// The last moves, in order. [`Spot::NONE`] stands for those before the first.
fn recent_moves(position: &Position) -> Vec<Spot> {
    let back = |moves| {
        position.filled().iter().rev().nth(moves).map_or(Spot::NONE, |&point| Spot::of(point))
    };
    (0..RECENT_MOVES).rev().map(back).collect()
}

/// On an empty board the centre is the only move, unless it is excluded.
fn opens_in_center(position: &Position, limits: &Limits) -> bool {
    position.filled().is_empty() && !limits.excluded.contains(&position.size().center())
}

fn excluded_spots(position: &Position, limits: &Limits) -> SpotSet {
    let size = position.size();
    if opens_in_center(position, limits) {
        return size.points().filter(|&point| point != size.center()).map(Spot::of).collect();
    }
    limits.excluded.iter().copied().filter(|&point| size.contains(point)).map(Spot::of).collect()
}

/// The centre needs no thought.
fn opening_move(position: &Position) -> Report {
    Report {
        rank: 1,
        depth: 0,
        deepest_ply: 0,
        score: Score::Estimate(0),
        is_proven: false,
        nodes: 0,
        elapsed: Duration::ZERO,
        line: vec![position.size().center()],
    }
}

#[cfg(test)]
mod tests {
    use super::super::table::{Bound, Entry};
    use super::super::value;
    use super::*;
    use crate::game::Size;

    fn position(moves: &str) -> Position {
        Position::parse(Rule::Freestyle, Size::square(15).unwrap(), moves).unwrap()
    }

    fn search(engine: &mut Engine, position: &Position) -> Report {
        let limits = Limits { nodes: Some(50_000), ..Limits::default() };
        engine.search(position, &limits, || false, |_| {}).unwrap()
    }

    #[test]
    fn a_false_win_in_the_table_is_not_announced() {
        let position = position("c3d4e3m12l13n10");
        // A quiet move, a three, and a stone that is there already.
        for point in ["h8", "d3", "c3"] {
            let mut engine = Engine::new();
            engine.fit_table(1 << 20, 1 << 20);
            let (spot, value) = (Spot::of(point.parse().unwrap()), value::win_at(7));
            let entry = Entry { spot, value, bound: Bound::Exact, depth: 0 };
            engine.table.store(position.key(), 0, entry);
            let limits = Limits { nodes: Some(300), ..Limits::default() };
            let report = engine.search(&position, &limits, || false, |_| {}).unwrap();
            assert!(report.nodes > 0 && report.score != Score::Win(7), "{point}: {report:?}");
        }
    }

    #[test]
    fn a_win_that_the_tables_have_lost_is_found_again_behind_a_forced_block() {
        let (won, mut engine) = (position("h8a1i8b1h9c1"), Engine::new());
        let announced = search(&mut engine, &won);
        let facing_four = position(&format!("h8a1i8b1h9c1{}d1", announced.best_move()));
        assert!(!search(&mut Engine::new(), &facing_four).score.is_decided());
        (engine.table, engine.vct) = (Table::default(), Vct::new(0));
        assert!(matches!(search(&mut engine, &facing_four).score, Score::Win(_)));
    }
}
