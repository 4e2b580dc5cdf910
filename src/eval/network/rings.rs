//! Rings, which show a point the stones that are near it but on none of its lines.

use crate::board::Spot;
use crate::game::{Color, Point, Size};

/// The points of a ring.
pub const RING: usize = 8;
/// A ring's *state* is the sum of these over its stones, by their colours.
pub const RING_DIGITS: [u8; 2] = [RING as u8 + 1, 1];
/// One more than any state of a ring.
pub const RING_STATES: usize = (RING + 1) * (RING + 1);

/// The spots a knight's move from `spot`, which are the nearest that no line through it holds.
/// [`Spot::NONE`] stands for those beyond the largest board.
#[inline(always)]
pub fn ring(spot: Spot) -> &'static [Spot; RING] {
    const JUMPS: [(i8, i8); RING] =
        [(-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2)];
    static RINGS: [[Spot; RING]; Spot::SLOTS] = {
        let mut table = [[Spot::NONE; RING]; Spot::SLOTS];
        let mut index = 0;
        while index < Size::MAX_SIDE * Size::MAX_SIDE * RING {
            let (from, (dx, dy)) = (Spot::from_index(index / RING).point(), JUMPS[index % RING]);
            let to = Point::new(from.x.wrapping_add_signed(dx), from.y.wrapping_add_signed(dy));
            if (to.x as usize) < Size::MAX_SIDE && (to.y as usize) < Size::MAX_SIDE {
                table[index / RING][index % RING] = Spot::of(to);
            }
            index += 1;
        }
        table
    };
    &RINGS[spot.index()]
}

/// The state of each spot's ring, given all `stones`.
pub fn ring_states(stones: impl Iterator<Item = (Spot, Color)>) -> [u8; Spot::SLOTS] {
    let mut states = [0u8; Spot::SLOTS];
    for (stone, color) in stones {
        for spot in ring(stone) {
            states[spot.index()] = states[spot.index()].wrapping_add(RING_DIGITS[color]);
        }
    }
    states
}

/// The rows of the ring weights for Black's channels and for White's, in a ring of `state`.
#[inline]
pub fn ring_rows(state: usize) -> [usize; 2] {
    [state, state % (RING + 1) * (RING + 1) + state / (RING + 1)]
}
