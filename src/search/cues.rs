//! What a position may share with others in the same search: a few moves, or what lies around the
//! last one. Stones stay where they are, so what the network misjudges in one line it misjudges in
//! most lines that hold it.

use crate::board::{Board, Spot};

/// The moves that cues look back on.
pub const RECENT_MOVES: usize = 3;

/// A hash of each cue of one position. Only the high bits are well mixed.
#[derive(Clone, Copy, Default)]
pub struct Cues(pub [u32; Self::COUNT]);

impl Cues {
    pub const COUNT: usize = 8;

    /// The cues of `board`, to which `recent` has led, last move first.
    #[inline(always)]
    pub fn of(board: &Board, recent: [Spot; RECENT_MOVES]) -> Self {
        let us = board.to_move();
        let [last, second, third] = recent.map(|spot| spot.index() as u32);
        let [row, column, falling, rising] = board.patterns(recent[0]).map(|it| it.index() as u32);
        let star = both(both(row, column), both(falling, rising));
        let mut cues = [
            both(second, third),
            both(both(last, second), third),
            both(last, row),
            both(last, column),
            both(last, falling),
            both(last, rising),
            both(last, star),
            both(last, board.fours(!us).digest()),
        ];
        for (kind, cue) in cues.iter_mut().enumerate() {
            *cue = both(both(kind as u32, us as u32), *cue).wrapping_mul(MIXER);
        }
        Self(cues)
    }
}

/// Odd, with bits that follow no pattern: those of the golden ratio.
const MIXER: u32 = 0x9e37_79b9;

/// One number for two, which few other pairs share.
#[inline(always)]
fn both(one: u32, other: u32) -> u32 {
    one.wrapping_mul(MIXER).rotate_left(u32::BITS / 2) ^ other
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::{Position, Rule, Size};

    fn cues(moves: &str) -> HashSet<u32> {
        let position = Position::parse(Rule::Freestyle, Size::square(15).unwrap(), moves).unwrap();
        let recent =
            std::array::from_fn(|back| Spot::of(*position.filled().iter().nth_back(back).unwrap()));
        Cues::of(&Board::new(&position), recent).0.into()
    }

    #[test]
    fn positions_share_the_cues_of_what_they_have_in_common() {
        let known = cues("a1o1h8h9i9g7");
        let shared = |moves| known.intersection(&cues(moves)).count();
        assert_eq!(known.len(), Cues::COUNT);
        assert_eq!(shared("a3o3h8h9i9g7"), Cues::COUNT, "far stones count for nothing");
        assert_eq!(shared("a1e7h8h9i9g7"), Cues::COUNT - 2, "the last move's row has changed");
        assert_eq!(shared("a1o1i9h9h8g7"), Cues::COUNT - 2, "the moves came in another order");
        assert_eq!(shared("a1o1h8h9i9c12"), 1, "only the earlier moves are the same");
        assert_eq!(shared("a3a1o1h8h9i9g7"), 0, "the colours have changed places");
    }
}
