//! A Gomoku and Renju engine.

mod board;
mod eval;
mod game;
mod protocol;
mod search;
mod solver;
#[cfg(test)]
mod testing;

pub use game::{Cell, Color, Error, Point, Position, Rule, Size};
pub use search::{Engine, Limits, Report, Score};

/// What the project's own binaries and tests need. It is no part of the API, and any release may
/// change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::board::{Board, COMBINATIONS, Code, Shape, Spot, SpotSet, Threat};
    pub use crate::eval::*;
    pub use crate::game::{notation, referee};
    pub use crate::protocol::{Book, run as run_protocol};
    pub use crate::search::{Params, Stage, engine_with};
}
