//! The zone of a VCF: the spots where one more defending stone could upset it.

use super::vcf::Witness;
use crate::board::{Board, Shape, Spot, SpotSet, Threat};

/// Gathers a VCF's zone. If the defender, moving first, plays outside it and makes no four, the
/// same VCF still wins. The zone may hold more than it needs, but never less.
#[derive(Default)]
pub struct Zone(pub SpotSet);

impl Witness for Zone {
    /// The stone could spoil the four, or make a foul of it.
    fn attack(&mut self, board: &Board, spot: Spot) {
        let (attacker, code) = (board.to_move(), board.prospect(spot).code(board.to_move()));
        self.0.insert(spot);
        self.0 |= if board.fives_can_be_enclosed() {
            // In caro it need only give the four another block.
            board.influences(spot, attacker, Shape::Four)
        } else {
            // A four-three is used here only as a four.
            let threat =
                if code.threat() == Threat::FourThree { Threat::Four } else { code.threat() };
            board.spoilers(spot, attacker, threat, Shape::Four)
        };
        if code.is_suspect() {
            self.0 |= board.foul_influences(spot);
        }
    }

    /// The stone could turn the block into a four.
    fn block(&mut self, board: &Board, spot: Spot) {
        self.0.insert(spot);
        self.0 |= board.four_makers(spot, board.to_move());
    }

    /// The stone could make the block legal.
    fn foul(&mut self, board: &Board, spot: Spot) {
        self.0.insert(spot);
        self.0 |= board.foul_influences(spot);
    }
}
