//! Defence sets: the only moves, apart from the defender's own fours, that answer a threat.
//!
//! Each set is found by asking the tables what a defending stone would leave of a threat, so it
//! needs no patterns of its own and holds in every rule. The side to move is the defender, and
//! some members may be fouls for it.

use super::{Board, Shape, Spot, SpotSet, Threat};
use crate::game::{Color, Rule};

impl Board {
    /// The moves that leave the opponent no five. In caro a stone on the far end of the five may
    /// do as well as one on its last point.
    #[inline]
    pub fn blocks(&self) -> SpotSet {
        let attacker = !self.to_move;
        let fives = self.spots(attacker, Threat::Five);
        if self.fives_can_be_enclosed() {
            let spoilers = |five| self.spoilers(five, attacker, Threat::Five, Shape::Five);
            fives.into_iter().fold(self.empty, |common, five| common & spoilers(five))
        } else if self.map.count(attacker, Threat::Five) == 1 {
            fives
        } else {
            SpotSet::EMPTY
        }
    }

    /// The moves that leave the opponent no open four, or `None` if it has no legal one now.
    pub fn open_four_defences(&self) -> Option<SpotSet> {
        let attacker = !self.to_move;
        if !self.has(attacker, Threat::OpenFour) {
            return None;
        }
        let threats = self.legal(self.spots(attacker, Threat::OpenFour), attacker);
        let defences = threats.map(|threat| {
            let spoilers = self.spoilers(threat, attacker, Threat::OpenFour, Shape::Four);
            if self.prospect(threat).code(attacker).is_suspect() {
                spoilers | self.moves_that_make_a_foul_of(threat)
            } else {
                spoilers
            }
        });
        defences.reduce(|common, next| common & next)
    }

    /// The moves that may save the game from the opponent's four-threes, or `None` if none of
    /// those wins outright. Every other move loses, but so may some of these.
    pub fn four_three_defences(&self) -> Option<SpotSet> {
        let attacker = !self.to_move;
        if !self.has(attacker, Threat::FourThree) {
            return None;
        }
        let threats = self.spots(attacker, Threat::FourThree).into_iter();
        let defences = threats.filter_map(|threat| {
            let blocks = self.blocks_of_winning_four_three(threat, attacker)?;
            let spoilers = self.spoilers(threat, attacker, Threat::FourThree, Shape::OpenThree);
            let counters = blocks.into_iter().map(|block| self.four_makers(block, !attacker));
            let defences = counters.fold(spoilers, |all, counters| all | counters);
            Some(defences | self.defences_by_renju_or_caro(threat, attacker))
        });
        defences.reduce(|common, next| common & next)
    }

    /// Whether a stone outside a five can spoil it.
    #[inline]
    pub fn fives_can_be_enclosed(&self) -> bool {
        matches!(self.rule, Rule::Caro | Rule::CaroOverline)
    }

    /// The spots where a defending stone leaves `attacker` less than `threat` at `spot`. Only
    /// lines with `weakest` or better take part in the threat.
    #[inline]
    pub fn spoilers(&self, spot: Spot, attacker: Color, threat: Threat, weakest: Shape) -> SpotSet {
        let (prospect, tables) = (self.prospect(spot), &self.lines.tables);
        let mut spoilers = SpotSet::from_iter([spot]);
        for direction in self.directions(spot, attacker, |shape| shape >= weakest) {
            for (defence, window) in self.lines.trials(spot, direction, !attacker) {
                let left = prospect.with(tables, direction, tables.shape_pair(window));
                spoilers.insert_if(defence, left.threat(attacker) < threat);
            }
        }
        spoilers
    }

    /// The spots where a stone of `color` lets it make a four or better at `spot`.
    #[inline]
    pub fn four_makers(&self, spot: Spot, color: Color) -> SpotSet {
        let mut makers = SpotSet::EMPTY;
        for direction in self.directions(spot, color, |shape| shape >= Shape::Three) {
            for (maker, window) in self.lines.trials(spot, direction, color) {
                makers.insert_if(maker, self.lines.tables.shape(window, color) >= Shape::Four);
            }
        }
        makers
    }

    /// The empty spots that bear on `color`'s shapes of `weakest` or better at `spot`.
    pub fn influences(&self, spot: Spot, color: Color, weakest: Shape) -> SpotSet {
        let directions = self.directions(spot, color, |shape| shape >= weakest);
        let trials = directions.flat_map(|direction| self.lines.trials(spot, direction, color));
        trials.map(|(influence, _)| influence).collect()
    }

    /// The directions in which `color`'s shape at `spot` is wanted.
    #[inline]
    pub(super) fn directions(
        &self,
        spot: Spot,
        color: Color,
        is_wanted: impl Fn(Shape) -> bool,
    ) -> impl Iterator<Item = usize> {
        let prospect = self.prospect(spot);
        let wanted =
            |direction| u64::from(is_wanted(prospect.shape(color, direction))) << direction;
        super::spot::bits((0..4).map(wanted).sum())
    }

    /// A four-three's win can also be upset without touching its shapes. In caro a stone near the
    /// four gives it a second block. In renju a stone on the three may leave only an extension
    /// that is a foul.
    fn defences_by_renju_or_caro(&self, four_three: Spot, attacker: Color) -> SpotSet {
        if self.fives_can_be_enclosed() {
            self.influences(four_three, attacker, Shape::Four)
        } else if self.rule.has_fouls(attacker) {
            self.influences(four_three, attacker, Shape::OpenThree)
        } else {
            SpotSet::EMPTY
        }
    }
}
