//! What the solvers are asked, and what they answer.

use std::time::Duration;

use crate::game::Point;

/// The kind of forced win to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attack {
    /// Victory by continuous fours.
    Vcf,
    /// Victory by continuous threats. A threat is any move after which a pass would lose to a
    /// VCF. The defender may answer in any way, with fours of its own too.
    Vct,
}

/// Whether the side to move has a forced win of the kind asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It has. Here are both sides' moves up to the five, against a stubborn defence. A shorter
    /// win may exist. In renju the line ends early if Black has nothing but fouls left to play.
    Win(Vec<Point>),
    /// It has none.
    None,
    /// A limit was reached first.
    Unknown,
}

/// An answer, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The answer.
    pub answer: Answer,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}
