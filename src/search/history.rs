//! The history heuristic: moves that caused cut-offs elsewhere are likely to again.

use super::params::PLY;
use crate::board::Spot;
use crate::game::Color;

/// A counter lies within this of zero.
pub const FULL: i32 = 1 << 13;
/// How far a cut-off moves a counter, per ply of depth.
const REWARD_PER_PLY: i32 = 160;

/// A counter for each colour and spot, kept apart for free play and for answering threats.
pub struct History(Box<[[Counters; 2]; 2]>);

type Counters = [i16; Spot::SLOTS];

impl History {
    pub fn new() -> Self {
        Self(Box::new([[[0; Spot::SLOTS]; 2]; 2]))
    }

    #[inline]
    pub fn counters(&self, color: Color, is_defending: bool) -> &Counters {
        &self.0[color][usize::from(is_defending)]
    }

    /// Rewards `best` and marks down the moves that were `tried` before it.
    pub fn record_cut_off(
        &mut self,
        (color, is_defending): (Color, bool),
        depth: i32,
        best: Spot,
        tried: impl Iterator<Item = Spot>,
    ) {
        let counters = &mut self.0[color][usize::from(is_defending)];
        let reward = (depth * REWARD_PER_PLY / PLY).clamp(0, FULL / 4);
        let mut nudge = |spot: Spot, change: i32| {
            let counter = &mut counters[spot.index()];
            *counter += (change - i32::from(*counter) * reward / FULL) as i16;
        };
        nudge(best, reward);
        tried.filter(|&spot| spot != best).for_each(|spot| nudge(spot, -reward));
    }
}
