//! What a search may spend.

use std::time::Duration;

/// What a search may spend. It ends at the first limit that it meets; the default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most time that this move may take, from the call. Zero asks for a move at once.
    pub turn_time: Option<Duration>,
    /// The time left for the rest of the game. The search takes a share of it.
    pub clock: Option<Duration>,
    /// The last iteration to search.
    pub depth: Option<u32>,
    /// The most positions to visit. With no time limit beside it, the result is repeatable.
    pub nodes: Option<u64>,
}
