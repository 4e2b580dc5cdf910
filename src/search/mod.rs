//! Iterative deepening, PVS, move ordering, the transposition table and time.

mod limits;
mod report;

pub use limits::Limits;
pub use report::{Report, Score};

use crate::game::{Position, referee};

/// A player. It keeps what it learns from one search to the next.
#[derive(Default)]
pub struct Engine {}

impl Engine {
    /// An engine that has learned nothing yet. This is cheap: tables are made by the first search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the engine's tables within `bytes` from the next search on.
    pub fn set_memory(&mut self, _bytes: usize) {}

    /// Forgets earlier searches, so that the next one goes as a new engine's would.
    pub fn clear(&mut self) {}

    /// Finds a move for the side to move, or `None` if it has no legal move.
    ///
    /// `stop` is asked many times a millisecond whether to end early. `progress` hears of each
    /// finished iteration.
    pub fn search(
        &mut self,
        position: &Position,
        _limits: &Limits,
        _stop: impl Fn() -> bool,
        mut progress: impl FnMut(&Report),
    ) -> Option<Report> {
        let point = position.empty_points().find(|&point| referee::is_legal(position, point))?;
        let report = Report {
            depth: 1,
            deepest_ply: 1,
            score: Score::Estimate(0),
            nodes: 1,
            elapsed: Default::default(),
            line: vec![point],
        };
        progress(&report);
        Some(report)
    }
}
