//! Zobrist keys.

use super::spot::Spot;
use crate::game::{Cell, Color, Position};

/// Each kind of fact takes its keys from a range of its own.
const BLOCKED_SPOTS: usize = 2 * Spot::SLOTS;
const TURN: usize = 3 * Spot::SLOTS;
const GAMES: usize = TURN + 1;

/// In the key while White is to move.
pub(super) const WHITE_TO_MOVE: u64 = scramble(TURN);

/// The `index`th output of the SplitMix64 generator.
#[inline]
const fn scramble(index: usize) -> u64 {
    let mut bits = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[inline]
pub(super) const fn stone_key(spot: Spot, color: Color) -> u64 {
    scramble(color as usize * Spot::SLOTS + spot.index())
}

/// The key of a whole position. It covers the rule and size, so tables may outlive a game.
pub(super) fn position_key(position: &Position) -> u64 {
    let size = position.size();
    let game = usize::from(position.rule().number()) << 16 | size.width() << 8 | size.height();
    let turn = if position.to_move() == Color::White { WHITE_TO_MOVE } else { 0 };
    position.filled().iter().fold(scramble(GAMES + game) ^ turn, |key, &point| {
        key ^ match position.cell(point) {
            Cell::Stone(color) => stone_key(Spot::of(point), color),
            _ => scramble(BLOCKED_SPOTS + Spot::of(point).index()),
        }
    })
}
