//! The history heuristic: moves that caused cut-offs elsewhere are likely to again, and more so
//! after the same two moves.

use super::params::PLY;
use crate::board::Spot;
use crate::eval::Situation;
use crate::game::Color;

/// Counters are policy scores times `1 << COUNTER_BITS`.
pub const COUNTER_BITS: u32 = 5;
/// Rewards are in parts of this, of the way to a counter's limit.
const FULL: i32 = 1 << 13;
/// How far a cut-off moves a counter in each of its [`Rows`], per ply of depth. A row for one move
/// is seldom visited, so it must learn faster.
const REWARDS_PER_PLY: [i32; 3] = [340, 930, 930];

/// A counter for each spot.
type Counters = [i16; Spot::SLOTS];

/// A colour has rows for free play and for answering threats, then one for each last move, and
/// one for each move before that.
const ROWS_PER_COLOR: usize = 2 + 2 * Spot::SLOTS;

/// The rows of counters that speak of one position: by stage, by the opponent's last move, and by
/// our own.
#[derive(Clone, Copy)]
pub struct Rows([usize; 3]);

impl Rows {
    #[inline]
    pub fn of(color: Color, Situation { recent, is_defending }: Situation) -> Self {
        let rows =
            [is_defending.into(), 2 + recent[0].index(), 2 + Spot::SLOTS + recent[1].index()];
        Self(rows.map(|row| color as usize * ROWS_PER_COLOR + row))
    }
}

/// One flat list, so that the system hands out its zeroed pages only as they are used.
pub struct History(Vec<i16>);

impl History {
    pub fn new() -> Self {
        Self(vec![0; 2 * ROWS_PER_COLOR * Spot::SLOTS])
    }

    #[inline]
    pub fn counters(&self, Rows(rows): Rows) -> [&Counters; 3] {
        rows.map(|row| &self.0.as_chunks().0[row])
    }

    /// Rewards `best` and marks down the moves that were `tried` before it. Each row's counters
    /// stay within its one of `limits`, as policy scores.
    pub fn record_cut_off(
        &mut self,
        Rows(rows): Rows,
        depth: i32,
        limits: [i32; 3],
        best: Spot,
        tried: impl Iterator<Item = Spot>,
    ) {
        let rewards = REWARDS_PER_PLY.map(|per_ply| (depth * per_ply / PLY).clamp(0, FULL / 3));
        for spot in tried {
            for ((row, reward), limit) in rows.into_iter().zip(rewards).zip(limits) {
                let counter = &mut self.0[row * Spot::SLOTS + spot.index()];
                let goal = (if spot == best { limit } else { -limit }) << COUNTER_BITS;
                *counter += ((goal - i32::from(*counter)) * reward / FULL) as i16;
            }
        }
    }
}
