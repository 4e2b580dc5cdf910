//! Value and move policy, with their embedded weights.

pub mod features;
mod file;
mod table;
mod weights;

pub use features::Situation;
pub use table::Evaluator;
pub use weights::{View, Weights};

/// The score that multiplies the odds of winning by e.
pub const SCORE_PER_LOGIT: i32 = 200;
/// Value weights are this much finer than scores, since hundreds of them are added.
pub const WEIGHTS_PER_SCORE: i32 = 8;
/// The policy score that multiplies a move's odds of being best by e.
pub const POLICY_PER_LOGIT: i32 = 100;
/// The largest score that an evaluation gives.
pub const MAX_ESTIMATE: i32 = 6000;
