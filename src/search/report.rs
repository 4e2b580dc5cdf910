//! What a search tells its caller.

use std::fmt;
use std::time::Duration;

use crate::game::Point;

/// How the side to move stands. It prints as `35`, `+M5` or `-M4`.
///
/// A win or loss has been tried against every defence but quiet moves far from all stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate: zero is level, and each 200 multiplies the odds of winning by about e.
    Estimate(i32),
    /// A forced win, with the five at most this many plies away.
    Win(u32),
    /// A forced loss, with the five at most this many plies away.
    Loss(u32),
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Estimate(value) => write!(f, "{value}"),
            Self::Win(plies) => write!(f, "+M{plies}"),
            Self::Loss(plies) => write!(f, "-M{plies}"),
        }
    }
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// 1 for the best move, 2 for the next best, and so on up to [`Limits::lines`](super::Limits).
    pub rank: usize,
    /// The last finished iteration.
    pub depth: u32,
    /// The deepest ply that any line reached.
    pub deepest_ply: u32,
    /// The score of `line`.
    pub score: Score,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// The expected play, best move first. It is never empty.
    pub line: Vec<Point>,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.line[0]
    }
}
