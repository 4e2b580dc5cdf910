//! The player, and what it keeps between searches.

use std::sync::Arc;

use super::history::History;
use super::params::Params;
use super::pvs::{Frame, Searcher};
use super::root::Root;
use super::table::Table;
use super::time::TimePlan;
use super::{Limits, Report, Score};
use crate::board::{Board, Spot};
use crate::eval::{Evaluator, Weights};
use crate::game::{Position, Rule};
use crate::solver::{Budget, Vcf};

const DEFAULT_MEMORY: usize = 256 << 20;
/// Set aside for all but the transposition table.
const OTHER_MEMORY: usize = 2 << 20;
const LEAST_TABLE_BYTES: usize = 64 << 10;
/// A table larger than a search can fill only costs cache misses and page faults.
const TABLE_BYTES_PER_NODE: u64 = 8;
const NODES_PER_MILLISECOND: u64 = 3000;
const VCF_TABLE_BITS: u32 = 13;

/// A player. It keeps what it learns from one search to the next.
pub struct Engine {
    params: Params,
    weights: Arc<Weights>,
    memory: usize,
    memories: Option<Memories>,
}

/// What searches under one rule share.
struct Memories {
    rule: Rule,
    evaluator: Evaluator,
    table: Table,
    history: History,
    vcf: Vcf,
    frames: Vec<Frame>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// An engine with other parameters or weights than the built-in ones.
pub fn engine_with(params: Params, weights: Arc<Weights>) -> Engine {
    Engine { params, weights, memory: DEFAULT_MEMORY, memories: None }
}

impl Engine {
    /// An engine that has learned nothing yet. This is cheap: tables are made by the first search.
    pub fn new() -> Self {
        engine_with(Params::default(), Arc::new(Weights::embedded()))
    }

    /// Keeps the engine's tables within `bytes` from the next search on. The default is 256 MiB,
    /// and a short search takes less.
    pub fn set_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }

    /// Forgets earlier searches, so that the next one goes as a new engine's would.
    pub fn clear(&mut self) {
        self.memories = None;
    }

    /// Finds a move for the side to move, or `None` if it has no legal move.
    ///
    /// `stop` is asked many times a millisecond whether to end early. `progress` hears of each
    /// finished iteration. The search ends early once the move is forced or the result is proven.
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: impl Fn() -> bool,
        progress: impl FnMut(&Report),
    ) -> Option<Report> {
        let time = TimePlan::new(limits, position.size().area() - position.filled().len());
        if position.filled().is_empty() && !limits.excluded.contains(&position.size().center()) {
            return Some(opening_move(position));
        }
        let (rule, most_bytes) = (position.rule(), self.memory.saturating_sub(OTHER_MEMORY));
        self.memories.take_if(|memories| memories.rule != rule);
        let memories = self.memories.get_or_insert_with(|| Memories::new(&self.weights, rule));
        memories.fit_table(wanted_table_bytes(limits, &time), most_bytes);

        let board = Board::new(position);
        memories.evaluator.reset(&board);
        memories.table.begin_search();
        let searcher = Searcher {
            board,
            params: &self.params,
            evaluator: &mut memories.evaluator,
            table: &mut memories.table,
            history: &mut memories.history,
            vcf: &mut memories.vcf,
            frames: &mut memories.frames,
            budget: Budget::new(limits.nodes, time.deadline(), &stop),
            path: last_two_moves(position),
            deepest_ply: 0,
        };
        let excluded = limits.excluded.iter().filter(|&&point| position.size().contains(point));
        let root = Root::new(searcher, time, excluded.map(|&point| Spot::of(point)).collect())?;
        Some(root.run(limits, progress))
    }
}

impl Memories {
    fn new(weights: &Weights, rule: Rule) -> Self {
        Self {
            rule,
            evaluator: Evaluator::new(weights, rule),
            table: Table::default(),
            history: History::new(),
            vcf: Vcf::new(VCF_TABLE_BITS),
            frames: std::iter::repeat_with(Frame::default).take(Spot::SLOTS).collect(),
        }
    }

    /// Replaces the table if it is over the limit, or under half of what is wanted.
    fn fit_table(&mut self, wanted_bytes: usize, most_bytes: usize) {
        let most_bytes = most_bytes.max(LEAST_TABLE_BYTES);
        let bytes = wanted_bytes.clamp(LEAST_TABLE_BYTES, most_bytes);
        if !(bytes / 2..=most_bytes).contains(&self.table.bytes()) {
            // The old table goes first, so that the two never take memory together.
            self.table = Table::default();
            self.table = Table::new(bytes);
        }
    }
}

fn wanted_table_bytes(limits: &Limits, time: &TimePlan) -> usize {
    let by_time = time.expected().map(|time| time.as_millis() as u64 * NODES_PER_MILLISECOND);
    let nodes = [limits.nodes, by_time].into_iter().flatten().min().unwrap_or(u64::MAX);
    usize::try_from(nodes.saturating_mul(TABLE_BYTES_PER_NODE)).unwrap_or(usize::MAX)
}

fn last_two_moves(position: &Position) -> Vec<Spot> {
    let back =
        |moves| position.filled().iter().rev().nth(moves).map_or(Spot::NONE, |&p| Spot::of(p));
    vec![back(1), back(0)]
}

/// On an empty board the centre needs no thought.
fn opening_move(position: &Position) -> Report {
    Report {
        rank: 1,
        depth: 0,
        deepest_ply: 0,
        score: Score::Estimate(0),
        nodes: 0,
        elapsed: std::time::Duration::ZERO,
        line: vec![position.size().center()],
    }
}
