//! Scores inside the search, where wins are numbers beyond any estimate.

use super::Score;
use crate::board::Spot;

/// A score for the side to move.
pub type Value = i32;

/// The value of a five at the root. Each ply further away takes one off.
const FIVE: Value = 30_000;
/// Beyond every value.
pub const INFINITY: Value = FIVE + 1;
/// No game has more plies than a board has spots, so every win is at least this.
const LEAST_WIN: Value = FIVE - 2 * Spot::SLOTS as Value;
/// The value of a full board.
pub const DRAW: Value = 0;

/// The value of making a five `plies` from the root. Its negation is the loser's.
#[inline]
pub fn win_at(plies: usize) -> Value {
    FIVE - plies as Value
}

#[inline]
pub fn is_win(value: Value) -> bool {
    value >= LEAST_WIN
}

#[inline]
pub fn is_loss(value: Value) -> bool {
    is_win(-value)
}

#[inline]
pub fn is_decided(value: Value) -> bool {
    is_win(value.abs())
}

/// `value` with its five, if it has one, brought `plies` nearer. The table counts from the node,
/// and the search from the root.
#[inline]
pub fn nearer(value: Value, plies: i32) -> Value {
    if is_decided(value) { value + value.signum() * plies } else { value }
}

pub fn to_score(value: Value) -> Score {
    let plies = (FIVE - value.abs()).unsigned_abs();
    match value {
        _ if is_win(value) => Score::Win(plies),
        _ if is_loss(value) => Score::Loss(plies),
        _ => Score::Estimate(value),
    }
}
