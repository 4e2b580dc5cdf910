//! The guesses that make the search selective: pruning, reductions and extensions.
//!
//! None of them ever yields a win or a loss, so those stay proofs.

use super::params::PLY;
use super::pvs::{Attempt, Kind, Node, Searcher};
use super::table::{Bound, Entry};
use super::value::{self, Value};
use crate::board::{Stage, Threat};
use crate::eval::POLICY_PER_LOGIT;

/// The fixed-point unit of [`log2`].
const LOG_UNIT: i32 = 16;
/// No move costs less depth than this, so that every line ends.
const LEAST_COST: i32 = PLY / 10;

/// The logarithm, exact at powers of two and straight between them.
#[inline]
fn log2(number: i32) -> i32 {
    let whole = number.max(1).ilog2() as i32;
    whole * LOG_UNIT + ((number.max(1) * LOG_UNIT) >> whole) - LOG_UNIT
}

#[inline]
fn by_depth(base: i32, per_ply: i32, depth: i32) -> i32 {
    base + per_ply * depth / PLY
}

impl Searcher<'_> {
    /// Ends a node whose evaluation is far outside the window: futility above it, razoring below.
    #[inline]
    pub(super) fn prune_node(&mut self, node: Node, entry: Option<Entry>) -> Option<Value> {
        let params = self.params;
        if !params.is_selective || node.kind == Kind::Pv {
            return None;
        }
        let estimate = refined(self.evaluator.value(&self.board), entry);
        let is_threatened = self.board.has(!self.board.to_move(), Threat::OpenFour);
        let futility = by_depth(params.futility_base, params.futility_per_ply, node.depth)
            + i32::from(is_threatened) * params.futility_defending;
        if estimate - futility >= node.beta && !value::is_loss(node.beta) {
            return Some(estimate);
        }
        let razor = by_depth(params.razor_base, params.razor_per_ply, node.depth);
        if estimate + razor < node.alpha && !value::is_win(node.alpha) {
            let value = self.horizon(node);
            return Some(if value::is_win(value) { value } else { estimate });
        }
        None
    }

    /// A node with no best move on record is probably new, and its ordering poor.
    #[inline]
    pub(super) fn unknown_node_reduction(&self, node: Node, entry: Option<Entry>) -> i32 {
        let is_unknown = entry.is_none() && node.kind != Kind::All && node.depth >= 3 * PLY;
        i32::from(is_unknown && self.params.is_selective) * self.params.reduction_no_table_move
    }

    /// Extends the table's move if a shallower search finds all the others clearly worse.
    #[inline]
    pub(super) fn singular_extension(&mut self, node: Node, stage: &Stage, entry: Entry) -> i32 {
        let params = self.params;
        if !params.is_selective
            || node.depth < params.singular_depth
            || entry.bound == Bound::AtMost
            || entry.depth < node.depth - 3 * PLY
            || value::is_decided(entry.value)
        {
            return 0;
        }
        let beta = entry.value - by_depth(0, params.singular_margin_per_ply, node.depth);
        let test = Node { alpha: beta - 1, beta, depth: node.depth / 2, kind: Kind::All, ..node };
        let mut others = *stage;
        others.moves.toggle(entry.spot);
        let is_singular = self.value_of_moves(test, &others) < beta;
        // A move that costs nothing could be extended for ever.
        let cost = self.cost(self.attempt(entry.spot, 0, 0, stage));
        i32::from(is_singular) * params.singular_extension.min(cost + PLY / 4)
    }

    /// The depth that a move uses up. Forced play costs less.
    #[inline]
    pub(super) fn cost(&self, attempt: Attempt) -> i32 {
        match attempt {
            _ if !self.params.is_selective => PLY,
            Attempt { is_four: true, .. } => self.params.four_cost.max(LEAST_COST),
            Attempt { is_defence: true, .. } => self.params.defence_cost.max(LEAST_COST),
            _ => PLY,
        }
    }

    /// Whether this move and all that follow it are too unlikely to search.
    #[inline]
    pub(super) fn is_too_late(&self, node: Node, attempt: Attempt) -> bool {
        let params = self.params;
        let moves = by_depth(params.move_count_base, params.move_count_per_ply, node.depth);
        let gap = by_depth(params.policy_gap_base, params.policy_gap_per_ply, node.depth);
        params.is_selective && (attempt.rank * 100 >= moves || attempt.policy_gap > gap)
    }

    /// How much shallower a late move is searched at first.
    #[inline]
    pub(super) fn reduction(&self, node: Node, attempt: Attempt) -> i32 {
        let params = self.params;
        if !params.is_selective {
            return 0;
        }
        let lateness = log2(attempt.rank + 1) * log2(node.depth / PLY + 1);
        let by_kind = match node.kind {
            Kind::Pv => -params.reduction_pv,
            Kind::Cut => params.reduction_cut_node,
            Kind::All => 0,
        };
        let by_stage = match attempt {
            Attempt { is_defence: true, is_four: true, .. } => params.reduction_delaying_four,
            Attempt { is_defence: true, .. } => -params.reduction_defending,
            _ => 0,
        };
        params.reduction_base
            + params.reduction_late * lateness / (LOG_UNIT * LOG_UNIT)
            + params.reduction_policy * attempt.policy_gap / POLICY_PER_LOGIT
            + by_kind
            + by_stage
    }
}

/// The evaluation, moved to within the bound that an earlier search found.
#[inline]
fn refined(estimate: Value, entry: Option<Entry>) -> Value {
    let knows_better = |entry: &Entry| {
        !value::is_decided(entry.value)
            && (entry.shows_at_least(estimate) || entry.shows_at_most(estimate))
    };
    entry.filter(knows_better).map_or(estimate, |entry| entry.value)
}
