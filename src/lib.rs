//! A Gomoku and Renju engine.
//!
//! A [`Game`] keeps the moves and knows the outcome. Given its [`Position`] and the [`Limits`] of
//! what may be spent, an [`Engine`] can [search](Engine::search) for a move,
//! [analyse](Engine::analyse) the best few, or [solve](Engine::solve) for a forced win. A
//! [`Player`] plays at a [`Level`].
//!
//! ```
//! use fukumi::{Answer, Attack, Engine, Limits, Position, Rule, Score, Size};
//!
//! let position = Position::parse(Rule::Renju, Size::square(15)?, "h8a1i8a3j8a5")?;
//! let mut limits = Limits::default();
//! limits.nodes = Some(100_000);
//! let mut engine = Engine::new();
//!
//! let report = engine.search(&position, &limits, || false, |_| {}).expect("a legal move");
//! assert_eq!(report.score, Score::Win(3));
//! println!("play {}", report.best_move());
//!
//! let solution = engine.solve(&position, Attack::Vcf, &limits, || false);
//! assert!(matches!(solution.answer, Answer::Win(line) if line.len() == 3));
//! # Ok::<(), fukumi::Error>(())
//! ```

mod board;
mod eval;
mod game;
mod player;
mod protocol;
mod search;
mod solver;
#[cfg(test)]
mod testing;

pub use game::{
    Cell, Choice, Color, Decision, Error, Foul, Game, NamedOpening, Opening, OpeningRule, Outcome,
    Point, Position, Rule, Seat, Size, Symmetry, notation,
};
pub use player::{Level, Player};
pub use search::{Engine, Limits, Report, Score};
pub use solver::{Answer, Attack, Goal, Method, Proof, Solution, Step};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// What the project's own binaries and tests need. It is no part of the API, and any release may
/// change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::board::{
        Board, COMBINATIONS, Code, Cpu, Pattern, Shape, Slant, Spot, SpotSet, Stage, Threat,
    };
    pub use crate::eval::*;
    pub use crate::game::{notation, referee};
    pub use crate::player::{Book, Entry, RenjuBook};
    pub use crate::protocol::{rehearse as rehearse_protocol, run as run_protocol};
    pub use crate::search::{Params, Sampler, engine_with, search_worth, swap_sampler};
}
