//! Learns the evaluation's error as the search goes. Stones stay where they are, so an exchange
//! that the network misjudges in one line is misjudged in most lines that end with it.

use super::params::PLY;
use super::value::Value;
use crate::board::Spot;
use crate::game::Color;

/// Corrections are scores times this.
const UNIT: i32 = 64;
const SLOT_BITS: u32 = 14;
/// A correction lies within this of zero.
const LIMIT: i32 = 400 * UNIT;
/// A larger error counts as this, so that one found win does not outweigh many calm results.
const LARGEST_ERROR: Value = 250;
/// A deeper search counts for more, up to this depth.
const DEEPEST: i32 = 7 * PLY;

/// What to add to the evaluation, by the side to move and the last two moves.
pub struct Corrections(Vec<i16>);

#[inline(always)]
fn slot(us: Color, [last, before]: [Spot; 2]) -> usize {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    let exchange = (last.index() * Spot::SLOTS + before.index()) * 2 + us as usize;
    ((exchange as u32).wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - SLOT_BITS)) as usize
}

impl Corrections {
    pub fn new() -> Self {
        Self(vec![0; 1 << SLOT_BITS])
    }

    #[inline(always)]
    pub fn after(&self, us: Color, recent: [Spot; 2]) -> Value {
        i32::from(self.0[slot(us, recent)]) / UNIT
    }

    /// Takes up `rate` thousandths of `error` for each ply of the search that found it.
    #[inline]
    pub fn learn(&mut self, us: Color, recent: [Spot; 2], error: Value, depth: i32, rate: i32) {
        let weighed = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) * (depth.min(DEEPEST) + PLY) / PLY;
        let change = (weighed * rate * UNIT / 1000).clamp(-LIMIT, LIMIT);
        let correction = &mut self.0[slot(us, recent)];
        let old = i32::from(*correction);
        *correction = (old + change - old * change.abs() / LIMIT) as i16;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_correction_closes_in_on_the_error_of_its_own_exchange_and_stays_bounded() {
        let (mut corrections, recent) = (Corrections::new(), [3, 40].map(Spot::from_index));
        for (truth, expected) in [(-30, -30..=-25), (30_000, 390..=400)] {
            for _ in 0..200 {
                let error = truth - corrections.after(Color::White, recent);
                corrections.learn(Color::White, recent, error, 4 * PLY, 20);
            }
            assert!(expected.contains(&corrections.after(Color::White, recent)), "{truth}");
        }
        assert_eq!(corrections.after(Color::Black, recent), 0);
    }
}
