//! What each colour would make on each empty point, kept up to date move by move.

use super::lines::{Lines, Neighbour, Star};
use super::spot::{Spot, SpotSet};
use super::tables::{Code, SHAPE_BITS, Shape, Tables, Threat};
use crate::game::Color;

const SHAPE_MASK: u32 = (1 << SHAPE_BITS) - 1;
/// One in each colour's half of a packed word.
const BOTH_HALVES: u32 = 1 | 1 << u16::BITS;

/// What a stone on one point would make, for both colours. An occupied point has all dead lines.
///
/// Its four quarters are Black's and White's shapes, and then their codes. It is one word so that
/// it is always stored whole: a load that spans two recent stores stalls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prospect(u64);

impl Prospect {
    fn at(lines: &Lines, spot: Spot) -> Self {
        let shapes = (0..4).fold(0, |shapes, direction| {
            with_pair(shapes, direction, lines.tables.shape_pair(lines.window(spot, direction)))
        });
        Self::from_shapes(&lines.tables, shapes)
    }

    #[inline]
    fn from_shapes(tables: &Tables, shapes: u32) -> Self {
        let black = tables.code(shapes as u16, Color::Black);
        let white = tables.code((shapes >> u16::BITS) as u16, Color::White);
        let codes = u32::from(black.0) | u32::from(white.0) << u16::BITS;
        Self(u64::from(shapes) | u64::from(codes) << u32::BITS)
    }

    #[inline]
    fn shapes(self) -> u32 {
        self.0 as u32
    }

    /// The combination of `color`'s four shapes.
    #[inline]
    pub fn code(self, color: Color) -> Code {
        Code((self.0 >> (u32::BITS + color as u32 * u16::BITS)) as u16)
    }

    /// What `color`'s four shapes add up to.
    #[inline]
    pub fn threat(self, color: Color) -> Threat {
        self.code(color).threat()
    }

    /// `color`'s shape along `direction`.
    #[inline]
    pub fn shape(self, color: Color, direction: usize) -> Shape {
        let shift = color as usize * u16::BITS as usize + direction * SHAPE_BITS;
        Shape::from_bits((self.shapes() >> shift) as usize)
    }

    /// The prospect with other shapes along `direction`.
    #[inline]
    pub(super) fn with(self, tables: &Tables, direction: usize, shape_pair: u8) -> Self {
        Self::from_shapes(tables, with_pair(self.shapes(), direction, shape_pair))
    }

    #[inline]
    fn has_other_threats_than(self, other: Self) -> bool {
        const THREAT_BITS: u32 = (u16::MAX << Code::THREAT_SHIFT) as u32 * BOTH_HALVES;
        ((self.0 ^ other.0) >> u32::BITS) as u32 & THREAT_BITS != 0
    }
}

#[inline]
fn with_pair(shapes: u32, direction: usize, pair: u8) -> u32 {
    const MASK: u32 = SHAPE_MASK * BOTH_HALVES;
    let spread = (u32::from(pair) | u32::from(pair) << (u16::BITS as usize - SHAPE_BITS)) & MASK;
    let shift = direction * SHAPE_BITS;
    shapes & !(MASK << shift) | spread << shift
}

/// What one stone changed in the map.
#[derive(Clone)]
pub(super) struct Changes {
    /// The neighbours whose prospects were redone.
    redone: u64,
    before: [Prospect; Neighbour::SLOTS],
    /// To copy these is quicker than to file each spot again, which mispredicts.
    threats: Threats,
}

impl Default for Changes {
    fn default() -> Self {
        Self { redone: 0, before: [Prospect::default(); _], threats: Threats::default() }
    }
}

/// A set and a count of the spots for each colour and threat.
#[derive(Clone, Default)]
struct Threats {
    /// The entries for [`Threat::None`] mean nothing. They are written only to save a test.
    sets: [[SpotSet; Threat::SLOTS]; 2],
    counts: [[u16; Threat::SLOTS]; 2],
}

impl Threats {
    /// Set by set, since one large copy would be a call.
    #[inline(always)]
    fn copy_from(&mut self, other: &Self) {
        for color in Color::BOTH {
            for threat in Threat::DoubleThree as usize..=Threat::Foul as usize {
                self.sets[color][threat] = other.sets[color][threat];
            }
        }
        self.counts = other.counts;
    }
}

/// Each spot's prospect, and the spots by their threats.
#[derive(Clone)]
pub(super) struct ThreatMap {
    prospects: [Prospect; Spot::SLOTS],
    threats: Threats,
}

impl ThreatMap {
    pub fn new(lines: &Lines, empty: SpotSet) -> Self {
        let mut map =
            Self { prospects: [Prospect::default(); Spot::SLOTS], threats: Threats::default() };
        for spot in empty {
            let prospect = Prospect::at(lines, spot);
            map.prospects[spot.index()] = prospect;
            map.refile(spot, Prospect::default(), prospect);
        }
        map
    }

    #[inline]
    pub fn prospect(&self, spot: Spot) -> Prospect {
        self.prospects[spot.index()]
    }

    #[inline]
    pub fn spots(&self, color: Color, threat: Threat) -> SpotSet {
        self.threats.sets[color][threat as usize]
    }

    #[inline]
    pub fn count(&self, color: Color, threat: Threat) -> usize {
        self.threats.counts[color][threat as usize].into()
    }

    /// Follows the new stone in the middle of `star` by redoing the set of `neighbours`.
    /// `observe` sees each redone prospect before and after.
    #[inline(always)]
    pub fn update(
        &mut self,
        tables: Tables,
        star: &Star,
        neighbours: u64,
        changes: &mut Changes,
        mut observe: impl FnMut(Prospect, Prospect),
    ) {
        let spot = star.spot;
        changes.threats.copy_from(&self.threats);
        let covered = std::mem::take(&mut self.prospects[spot.index()]);
        changes.before[Neighbour::MIDDLE.index()] = covered;
        observe(covered, Prospect::default());

        let was_threat = covered.has_other_threats_than(Prospect::default());
        let mut refiled = if was_threat { Neighbour::MIDDLE.bit() } else { 0 };
        // A loop for each line, or a test for unchanged shapes, would mispredict more than it saves.
        for neighbour in Neighbour::each(neighbours) {
            let prospect = &mut self.prospects[neighbour.of(spot).index()];
            let (before, shape_pair) = (*prospect, tables.shape_pair(star.window(neighbour)));
            let after = before.with(&tables, neighbour.direction(), shape_pair);
            (*prospect, changes.before[neighbour.index()]) = (after, before);
            refiled |= u64::from(after.has_other_threats_than(before)) << neighbour.index();
            observe(before, after);
        }
        changes.redone = neighbours | Neighbour::MIDDLE.bit();
        for neighbour in Neighbour::each(refiled) {
            let at = neighbour.of(spot);
            self.refile(at, changes.before[neighbour.index()], self.prospect(at));
        }
    }

    /// Takes back the latest [`ThreatMap::update`].
    #[inline(always)]
    pub fn revert(&mut self, spot: Spot, changes: &Changes) {
        self.threats.copy_from(&changes.threats);
        for neighbour in Neighbour::each(changes.redone) {
            self.prospects[neighbour.of(spot).index()] = changes.before[neighbour.index()];
        }
    }

    #[inline(always)]
    fn refile(&mut self, spot: Spot, from: Prospect, to: Prospect) {
        for color in Color::BOTH {
            let (sets, counts) = (&mut self.threats.sets[color], &mut self.threats.counts[color]);
            let (from, to) = (from.code(color).threat_slot(), to.code(color).threat_slot());
            if from != to {
                sets[from].toggle(spot);
                sets[to].toggle(spot);
                counts[from] = counts[from].wrapping_sub(1);
                counts[to] = counts[to].wrapping_add(1);
            }
        }
    }
}
