//! A Gomoku and Renju engine.

mod game;
mod protocol;
mod search;

pub use game::{Cell, Color, Error, Point, Position, Rule, Size};
pub use search::{Engine, Limits, Report, Score};

/// What the project's own binaries and tests need. It is no part of the API, and any release may
/// change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::game::{notation, referee};
    pub use crate::protocol::run as run_protocol;
}
