//! Where each feature of a position or a move finds its weight in a [`View`](super::View).

use crate::board::{Board, Code, Spot, Threat};
use crate::game::{Color, Point, Size};

/// The threats whose presence, for each side, selects one joint weight.
const FLAGGED: [Threat; 4] =
    [Threat::DoubleThree, Threat::Four, Threat::FourThree, Threat::OpenFour];
/// Moves further apart than this along an axis count as equally far.
const FAR: usize = 6;
const DISTANCE_CLASSES: usize = (FAR + 1) * (FAR + 1);

/// Value weights by the code that the side to move has on an empty point.
pub const OWN_VALUE: usize = 0;
/// Value weights by the code that the opponent has on an empty point.
pub const OTHER_VALUE: usize = OWN_VALUE + Code::SLOTS;
/// Value weights by the threats that the two sides can make.
pub const THREAT_VALUE: usize = OTHER_VALUE + Code::SLOTS;
/// The start of two blocks of policy weights: for free play, and for answering a threat.
pub const POLICY: usize = THREAT_VALUE + (1 << (2 * FLAGGED.len()));

/// Within a policy block, weights by the code that the move makes.
pub const ATTACK: usize = 0;
/// Within a policy block, weights by the code that the move denies the opponent.
pub const DEFENCE: usize = ATTACK + Code::SLOTS;
/// Within a policy block, weights by the distance to each of the last two moves.
const DISTANCES: usize = DEFENCE + Code::SLOTS;
/// The length of a policy block.
pub const POLICY_BLOCK: usize = DISTANCES + 2 * DISTANCE_CLASSES;
/// The number of weights in a view.
pub const COUNT: usize = POLICY + 2 * POLICY_BLOCK;

/// The value features, found by a walk over the board. Some come many times.
pub fn of_position(board: &Board) -> impl Iterator<Item = usize> {
    let us = board.to_move();
    let codes =
        board.empty().into_iter().map(|spot| board.prospect(spot)).flat_map(move |prospect| {
            [OWN_VALUE + prospect.code(us).index(), OTHER_VALUE + prospect.code(!us).index()]
        });
    codes.chain([of_threats(board)])
}

#[inline]
pub(super) fn of_threats(board: &Board) -> usize {
    let flags = |color: Color| {
        FLAGGED.iter().fold(0, |flags, &threat| flags << 1 | usize::from(board.has(color, threat)))
    };
    THREAT_VALUE + (flags(board.to_move()) << FLAGGED.len() | flags(!board.to_move()))
}

/// What the policy needs to know of a position to list a move's features.
#[derive(Clone, Copy)]
pub struct Situation {
    /// The last move, and the one before it. Either may be [`Spot::NONE`].
    pub recent: [Spot; 2],
    /// Whether the moves on offer are the answers to a threat.
    pub is_defending: bool,
}

impl Situation {
    /// The start of this situation's policy block.
    #[inline]
    pub fn block(self) -> usize {
        POLICY + usize::from(self.is_defending) * POLICY_BLOCK
    }

    /// The policy features of playing `spot`, counted from the start of the block.
    #[inline]
    pub fn of_move(self, board: &Board, spot: Spot) -> [usize; 4] {
        let (prospect, us) = (board.prospect(spot), board.to_move());
        [
            ATTACK + prospect.code(us).index(),
            DEFENCE + prospect.code(!us).index(),
            DISTANCES + distance_class(spot, self.recent[0]),
            DISTANCES + DISTANCE_CLASSES + distance_class(spot, self.recent[1]),
        ]
    }
}

/// Looks the class up by the difference of the indices. On the widest boards that mistakes a few
/// points across the board for near ones, which costs a policy little.
#[inline]
fn distance_class(spot: Spot, from: Spot) -> usize {
    const DIFFERENCES: usize = 2 * Spot::SLOTS;
    static CLASSES: [u8; DIFFERENCES] = {
        const MIDDLE: u8 = Size::MAX_SIDE as u8 / 2;
        let mut table = [(DISTANCE_CLASSES - 1) as u8; DIFFERENCES];
        let mut index = 0;
        while index < Size::MAX_SIDE * Size::MAX_SIDE {
            let point = Spot::from_index(index).point();
            let (dx, dy) = (point.x.abs_diff(MIDDLE) as usize, point.y.abs_diff(MIDDLE) as usize);
            if dx <= FAR && dy <= FAR {
                let difference = index.wrapping_sub(Spot::of(Point::new(MIDDLE, MIDDLE)).index());
                let class = if dx < dy { dx * (FAR + 1) + dy } else { dy * (FAR + 1) + dx };
                table[difference % DIFFERENCES] = class as u8;
            }
            index += 1;
        }
        table
    };
    usize::from(CLASSES[spot.index().wrapping_sub(from.index()) % DIFFERENCES])
}
