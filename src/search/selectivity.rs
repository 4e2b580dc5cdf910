//! The guesses that make the search selective: pruning, reductions and extensions.
//!
//! None of them ever yields a win or a loss, so those stay proofs.

use super::params::PLY;
use super::pvs::{Attempt, Kind, Node, Searcher};
use super::table::{Bound, Entry};
use super::value::{self, Value};
use crate::board::{Stage, Threat};
use crate::eval::{Forecast, POLICY_PER_LOGIT, Swing};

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

/// What a margin gains where the value is likelier than usual to fall.
#[inline]
fn by_swing(base: i32, per_ply: i32, depth: i32, swing: Swing) -> i32 {
    by_depth(base, per_ply, depth) * (swing.percent() - 100) / 100
}

/// What a shallow search of all but the table's move has found.
pub enum Singularity {
    /// The table's move is to be searched this much deeper.
    Extension(i32),
    /// Another move cuts off as well, with this value, so the node needs no search.
    OthersCutOff(Value),
}

impl Searcher<'_> {
    /// Ends a node whose evaluation is far outside the window: futility above it, razoring below.
    #[inline]
    pub(super) fn prune_node(&mut self, node: Node, entry: Option<Entry>) -> Option<Value> {
        let params = self.params;
        if !params.is_selective || node.kind == Kind::Pv {
            return None;
        }
        let Forecast { value: evaluation, fall } = self.frames[node.ply].forecast;
        let estimate = refined(evaluation, entry);
        let is_threatened = self.board.has(!self.board.to_move(), Threat::OpenFour);
        let futility = by_depth(params.futility_base, params.futility_per_ply, node.depth)
            + by_swing(params.fall_base, params.fall_per_ply, node.depth, fall)
            + i32::from(is_threatened) * params.futility_defending;
        if estimate - futility >= node.beta && !value::is_loss(node.beta) {
            return Some(estimate - (estimate - node.beta).max(0) * params.futility_doubt / 100);
        }
        let razor = by_depth(params.razor_base, params.razor_per_ply, node.depth)
            + by_swing(params.razor_fall, params.razor_fall, node.depth, fall);
        if estimate + razor < node.alpha && !value::is_win(node.alpha) {
            return Some(self.win_by_fours(node).unwrap_or(estimate));
        }
        None
    }

    /// The depth that `entry` needs to end `node`. One more ply seldom overturns a wide margin.
    #[inline]
    pub(super) fn wanted_depth(&self, node: Node, entry: Entry) -> i32 {
        let params = self.params;
        let is_clear = entry.value > node.beta + params.shallow_entry_lead
            || entry.value < node.alpha - params.shallow_entry_shortfall;
        node.depth - i32::from(params.is_selective && is_clear) * params.shallow_entry_credit
    }

    /// A fail-soft value, drawn towards beta the more, the shallower its search was.
    #[inline]
    pub(super) fn doubted_cut_off(&self, node: Node, value: Value) -> Value {
        let is_guess = !value::is_decided(value) && !value::is_decided(node.beta);
        if !self.params.is_selective || value <= node.beta || !is_guess {
            return value;
        }
        let depth = node.depth.max(1);
        node.beta + (value - node.beta) * depth / (depth + self.params.cut_off_doubt.max(0))
    }

    /// The depth given back to a much reduced move that has turned out to raise the evaluation.
    #[inline]
    pub(super) fn regretted_reduction(&self, node: Node) -> i32 {
        // The root keeps no estimate.
        let [_, .., parent, own] = &self.frames[..=node.ply] else { return 0 };
        let has_gained = parent.reduction >= 2 * PLY && -own.forecast.value > parent.forecast.value;
        i32::from(has_gained) * self.params.reduction_regret.min(PLY)
    }

    /// The extension of a move that came far above alpha in spite of its `reduction`.
    #[inline]
    pub(super) fn surprise_extension(&self, node: Node, reduction: i32, value: Value) -> i32 {
        let is_surprise = reduction >= PLY && value > node.alpha + self.params.surprise_margin;
        i32::from(is_surprise) * self.params.surprise_extension
    }

    /// A node that is new, or known only from a much shallower search, has a poor ordering.
    #[inline]
    pub(super) fn unknown_node_reduction(&self, node: Node, entry: Option<Entry>) -> i32 {
        let params = self.params;
        match (entry, node.kind) {
            _ if !params.is_selective => 0,
            (None, Kind::Pv | Kind::Cut) if node.depth >= 3 * PLY => params.reduction_no_table_move,
            (Some(entry), Kind::Pv) if node.depth > 2 * PLY => {
                let shortfall = (node.depth - entry.depth - PLY).clamp(0, 3 * PLY);
                by_depth(0, params.reduction_shallow_entry, shortfall)
            }
            _ => 0,
        }
    }

    /// Extends the table's move if a shallower search finds all the others clearly worse.
    #[inline]
    pub(super) fn singularity(&mut self, node: Node, stage: &Stage, entry: Entry) -> Singularity {
        let params = self.params;
        if !params.is_selective
            || node.depth < params.singular_depth
            || entry.bound == Bound::AtMost
            || entry.depth < node.depth - 3 * PLY
            || value::is_decided(entry.value)
        {
            return Singularity::Extension(0);
        }
        let beta = entry.value - by_depth(0, params.singular_margin_per_ply, node.depth);
        let test = Node { alpha: beta - 1, beta, depth: node.depth / 2, kind: Kind::All, ..node };
        let mut others = *stage;
        others.moves.toggle(entry.spot);
        let second = self.value_of_moves(test, &others);
        if second >= beta {
            let is_guess = !value::is_decided(second) && !value::is_decided(node.beta);
            let cuts_off = second >= node.beta && node.kind != Kind::Pv && is_guess;
            return if cuts_off {
                Singularity::OthersCutOff(second)
            } else {
                Singularity::Extension(0)
            };
        }
        // A move that costs nothing could be extended for ever.
        let cost = self.cost(node, self.attempt(entry.spot, 0, 0, stage));
        Singularity::Extension(params.singular_extension.min(cost + PLY / 4))
    }

    /// The depth that a move uses up. Forced play costs less.
    #[inline]
    pub(super) fn cost(&self, node: Node, attempt: Attempt) -> i32 {
        match attempt {
            _ if !self.params.is_selective => PLY,
            Attempt { is_four: true, .. } => self.params.four_cost.max(LEAST_COST),
            Attempt { is_defence: true, .. } => self.params.defence_cost.max(LEAST_COST),
            _ if node.kind == Kind::Pv => self.params.pv_cost.max(LEAST_COST),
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
        let is_delaying = attempt.is_defence && attempt.is_four;
        params.reduction_base
            + params.reduction_late * lateness / (LOG_UNIT * LOG_UNIT)
            + params.reduction_policy * attempt.policy_gap / POLICY_PER_LOGIT
            + by_kind
            + i32::from(is_delaying) * params.reduction_delaying_four
    }

    /// Whether a move of the root is too unlikely to search at this depth.
    pub(super) fn is_too_unlikely(&self, node: Node, attempt: Attempt) -> bool {
        let params = self.params;
        let gap = by_depth(params.root_gap_base, params.policy_gap_per_ply, node.depth);
        params.is_selective && attempt.policy_gap > gap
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
