//! Where each feature of a position or a move finds its weight in a [`View`](super::View).

use crate::board::{Board, Code, Spot};
use crate::eval::situation::{DISTANCES, Situation, THREAT_FLAGS, threat_flags};

/// Value weights by the code that the side to move has on an empty point.
pub const OWN_VALUE: usize = 0;
/// Value weights by the code that the opponent has on an empty point.
pub const OTHER_VALUE: usize = OWN_VALUE + Code::SLOTS;
/// Value weights by the threats that the two sides can make.
pub const THREAT_VALUE: usize = OTHER_VALUE + Code::SLOTS;
/// The start of two blocks of policy weights: for free play, and for answering a threat.
pub const POLICY: usize = THREAT_VALUE + THREAT_FLAGS;

/// Within a policy block, weights by the code that the move makes.
pub const ATTACK: usize = 0;
/// Within a policy block, weights by the code that the move denies the opponent.
pub const DEFENCE: usize = ATTACK + Code::SLOTS;
/// Within a policy block, weights by the distance to each of the last two moves.
const DISTANCE: usize = DEFENCE + Code::SLOTS;
/// The length of a policy block.
pub const POLICY_BLOCK: usize = DISTANCE + DISTANCES;
/// The number of weights in a view.
pub const COUNT: usize = POLICY + 2 * POLICY_BLOCK;

/// The value features, found by a walk over the board. Some come many times.
pub fn of_position(board: &Board) -> impl Iterator<Item = usize> {
    let us = board.to_move();
    let prospects = board.empty().into_iter().map(|spot| board.prospect(spot));
    let codes = prospects.flat_map(move |prospect| {
        [OWN_VALUE + prospect.code(us).index(), OTHER_VALUE + prospect.code(!us).index()]
    });
    codes.chain([THREAT_VALUE + threat_flags(board)])
}

/// The policy features of playing `spot`.
#[inline]
pub fn of_move(board: &Board, situation: Situation, spot: Spot) -> [usize; 4] {
    let (prospect, us) = (board.prospect(spot), board.to_move());
    let block = POLICY + usize::from(situation.is_defending) * POLICY_BLOCK;
    let [last, before_last] = situation.distances(spot);
    [
        block + ATTACK + prospect.code(us).index(),
        block + DEFENCE + prospect.code(!us).index(),
        block + DISTANCE + last,
        block + DISTANCE + before_last,
    ]
}
