//! The network's widths and fixed-point scales, and where each weight lies in its flat list.

use std::fmt;
use std::ops::Range;

use anyhow::{Result, ensure};

use super::regions::Grid;
use super::rings::RING_STATES;
use crate::board::{Pattern, PatternView, SHAPE_SLOTS};
use crate::eval::situation::{self, DISTANCES, THREAT_FLAGS, VIEWS};
use crate::game::{Color, Rule};

/// The numbers that are worked on together. Every layer is a whole number of such blocks.
pub const LANES: usize = 32;
/// A block of a point's channels holds this many for Black, and then as many for White.
pub const HALF: usize = LANES / 2;
/// The most blocks in a layer.
pub const MAX_BLOCKS: usize = 4;

/// Activations, parts and biases are multiples of one in `1 << ACTIVATION_BITS`.
pub const ACTIVATION_BITS: u32 = 7;
/// The weights of layers are multiples of one in `1 << WEIGHT_BITS`.
pub const WEIGHT_BITS: u32 = 10;
/// The sums over the board are divided by `1 << POOL_BITS` on their way into the summary.
pub const POOL_BITS: u32 = 3;
/// The same for the sums over a region, on their way into its layer.
pub const REGION_BITS: u32 = 1;
/// A point's channel is clipped to this, so that its sum over any board fits 16 bits.
pub const MAX_CHANNEL: i16 = (1 << ACTIVATION_BITS) - 1;
/// A [packed](Activation::Packed) channel is a multiple of one in `1 << PACKED_BITS`.
pub const PACKED_BITS: u32 = 5;
/// It is clipped to this.
pub const MAX_PACKED_CHANNEL: u8 = (1 << PACKED_BITS) - 1;
/// The byte that stands for zero before the clipping. A sum that leaves the byte wraps round, so
/// training keeps sums well inside.
pub const PACKED_ZERO: u8 = 144;
/// A packed network's ring weights count as no more than this, so that no ring unburies a stone.
pub const MAX_PACKED_RING: i16 = 1 << ACTIVATION_BITS;
/// A layer's input is clipped to this, and its weights to [`MAX_WEIGHT`], so that sums fit 32 bits.
pub const MAX_INPUT: i16 = (64 << ACTIVATION_BITS) - 1;
/// A region's layer is clipped to this, so that all regions add up to no more than two inputs.
pub const MAX_REGION: i16 = 2 * MAX_INPUT / Grid::DISJOINT.regions() as i16;
/// The squares of a region's layer are divided by `1 << SQUARE_BITS`, and their sum saturates.
pub const SQUARE_BITS: u32 = 1;
/// The largest weight of a layer.
pub const MAX_WEIGHT: i16 = 4 << WEIGHT_BITS;

const SIDE_PARTS: usize = Pattern::COUNT;
const OWN_SHAPE_PARTS: usize = SIDE_PARTS + Pattern::SIDES;
const OTHER_SHAPE_PARTS: usize = OWN_SHAPE_PARTS + SHAPE_SLOTS;
const VIEW_PARTS: usize = OTHER_SHAPE_PARTS + SHAPE_SLOTS;
const PART_COUNT: usize = VIEW_PARTS + VIEWS * SHAPE_SLOTS * SHAPE_SLOTS;

/// The parts that many patterns share under every rule.
pub const SHARED_PARTS: Range<usize> = OWN_SHAPE_PARTS..VIEW_PARTS;
/// Those, and the parts of single sides.
pub const COMMON_PARTS: Range<usize> = SIDE_PARTS..VIEW_PARTS;
/// The parts that few patterns share: those of two sides, and of two shapes under one rule.
pub const RARE_PARTS: [Range<usize>; 2] = [0..SIDE_PARTS, VIEW_PARTS..PART_COUNT];

/// The designs of network, from the oldest. Each has its own version of the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Design {
    /// Each channel has a lane of its own.
    Plain,
    /// The channels are [packed](Activation::Packed).
    Packed,
    /// They are packed, and diagonal lines have parts of their own. The regions overlap, and the
    /// squares of their layers are summed too.
    Overlapping,
}

/// What becomes of a point's channels once they are clipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    /// They are summed as they are.
    Linear,
    /// Their squares are summed.
    Squared,
    /// Each is a byte, and two share a lane, whose square is the mean of theirs. So twice the
    /// channels take no more work.
    Packed,
}

/// The width of each layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Widths {
    /// A point's channels for one colour.
    pub channels: usize,
    /// The layer on each region, or zero.
    pub region: usize,
    /// The layer on the whole board.
    pub summary: usize,
    /// The layer between the summary and the value.
    pub hidden: usize,
    /// What else the network has.
    pub design: Design,
}

/// One matrix of weights. A layer's has a row for each input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// One colour's channels, which add up to the codebook's rows.
    Parts,
    /// What a diagonal line adds to each of the [common parts](COMMON_PARTS).
    DiagonalParts,
    /// The summary's bias for each of the threat flags.
    FlagBiases,
    /// More bias for the summary, for each view.
    ViewBiases,
    /// The hidden layer's bias.
    HiddenBias,
    /// The bias of the weights that the policy gives to a move's channels.
    PolicyBias,
    /// Policy logits by distance: for free play, then for answering a threat.
    DistanceLogits,
    /// One colour's channels, by the stones in a point's ring as that colour sees them.
    Rings,
    /// The bias of a region's layer.
    RegionBias,
    /// From the sums over the board to the summary.
    PoolToSummary,
    /// From the summary to the hidden layer.
    SummaryToHidden,
    /// From the summary to a weight for each of a move's channels.
    SummaryToPolicy,
    /// From the hidden layer to the value's logit.
    HiddenToValue,
    /// From the sums over a region to its layer.
    PoolToRegion,
    /// From the sum of the regions' layers to the summary.
    RegionsToSummary,
    /// From a region's layer to more weight for the channels of its moves.
    RegionToPolicy,
    /// From the hidden layer to the logarithm of the value's likely fall, over the usual swing.
    HiddenToFall,
    /// From the sum of the squares of the regions' layers to the summary.
    SquaresToSummary,
}

impl Section {
    /// In the order of the flat list.
    pub const ALL: [Self; 18] = [
        Self::Parts,
        Self::DiagonalParts,
        Self::FlagBiases,
        Self::ViewBiases,
        Self::HiddenBias,
        Self::PolicyBias,
        Self::DistanceLogits,
        Self::Rings,
        Self::RegionBias,
        Self::PoolToSummary,
        Self::SummaryToHidden,
        Self::SummaryToPolicy,
        Self::HiddenToValue,
        Self::PoolToRegion,
        Self::RegionsToSummary,
        Self::RegionToPolicy,
        Self::HiddenToFall,
        Self::SquaresToSummary,
    ];

    /// Whether its weights multiply activations, and so have [`WEIGHT_BITS`].
    pub fn is_layer(self) -> bool {
        self as usize >= Self::PoolToSummary as usize
    }
}

impl Widths {
    /// The widths of every file of format version 1.
    pub const VERSION_1: Self =
        Self { channels: 16, region: 0, summary: 32, hidden: 32, design: Design::Plain };

    /// Refuses widths that the engine cannot run.
    pub fn checked(self) -> Result<Self> {
        let layers = [
            ("channels", self.channels, HALF * self.channels_per_lane(), 1),
            ("region", self.region, LANES, self.is_packed().into()),
            ("summary", self.summary, LANES, 1),
            ("hidden", self.hidden, LANES, 1),
        ];
        for (name, width, step, least_blocks) in layers {
            let (least, most) = (least_blocks * step, MAX_BLOCKS * step);
            ensure!(
                width.is_multiple_of(step) && (least..=most).contains(&width),
                "the {name} width is {width}, not a multiple of {step} from {least} to {most}"
            );
        }
        Ok(self)
    }

    /// What becomes of the channels.
    pub fn activation(self) -> Activation {
        match self.is_local() {
            _ if self.is_packed() => Activation::Packed,
            true => Activation::Squared,
            false => Activation::Linear,
        }
    }

    /// Whether the channels are [packed](Activation::Packed).
    #[inline]
    pub fn is_packed(self) -> bool {
        self.design != Design::Plain
    }

    /// How the board is cut into regions.
    #[inline]
    pub fn grid(self) -> Grid {
        if self.design == Design::Overlapping { Grid::OVERLAPPING } else { Grid::DISJOINT }
    }

    /// One, or two if they are packed.
    #[inline]
    pub fn channels_per_lane(self) -> usize {
        1 + usize::from(self.is_packed())
    }

    /// The lanes of a point's channels for both colours.
    #[inline]
    pub fn point(self) -> usize {
        2 * self.channels / self.channels_per_lane()
    }

    /// Whether the network has regions, rings and a fall, and sums the squares of its channels.
    #[inline]
    pub fn is_local(self) -> bool {
        self.region > 0
    }

    /// The rows and columns of `section`.
    pub fn dimensions(self, section: Section) -> (usize, usize) {
        let if_overlapping = |rows| if self.design == Design::Overlapping { rows } else { 0 };
        match section {
            Section::Parts => (PART_COUNT, self.channels),
            Section::DiagonalParts => (if_overlapping(COMMON_PARTS.len()), self.channels),
            Section::FlagBiases => (THREAT_FLAGS, self.summary),
            Section::ViewBiases => (VIEWS, self.summary),
            Section::HiddenBias | Section::HiddenToValue => (1, self.hidden),
            Section::PolicyBias => (1, self.point()),
            Section::DistanceLogits => (2, DISTANCES),
            Section::Rings => (if self.is_local() { RING_STATES } else { 0 }, self.channels),
            Section::RegionBias => (1, self.region),
            Section::PoolToSummary => (self.point(), self.summary),
            Section::SummaryToHidden => (self.summary, self.hidden),
            Section::SummaryToPolicy => (self.summary, self.point()),
            Section::PoolToRegion => (self.point(), self.region),
            Section::RegionsToSummary => (self.region, self.summary),
            Section::RegionToPolicy => (self.region, self.point()),
            Section::HiddenToFall => (self.is_local().into(), self.hidden),
            Section::SquaresToSummary => (if_overlapping(self.region), self.summary),
        }
    }

    /// Where `section` lies in the flat list, row by row.
    pub fn range(self, section: Section) -> Range<usize> {
        let start = self.length_of(&Section::ALL[..section as usize]);
        start..start + self.length_of(&[section])
    }

    /// The number of weights.
    pub fn count(self) -> usize {
        self.length_of(&Section::ALL)
    }

    fn length_of(self, sections: &[Section]) -> usize {
        sections.iter().map(|&it| self.dimensions(it)).map(|(rows, columns)| rows * columns).sum()
    }

    /// The widths as a file holds them.
    pub fn to_bytes(self) -> [u8; 4] {
        [self.channels, self.region, self.summary, self.hidden].map(|width| width as u8)
    }

    /// Reads what [`Widths::to_bytes`] wrote. A file's version tells its `design`.
    pub fn from_bytes(bytes: [u8; 4], design: Design) -> Result<Self> {
        let [channels, region, summary, hidden] = bytes.map(usize::from);
        Self { channels, region, summary, hidden, design }.checked()
    }
}

impl fmt::Display for Widths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { channels, region, summary, hidden, design } = self;
        write!(f, "channels {channels}, region {region}, summary {summary}, hidden {hidden}, ")?;
        f.write_str(match design {
            Design::Plain => "unpacked",
            Design::Packed => "packed, with no overlap",
            Design::Overlapping => "packed, with overlap",
        })
    }
}

/// A row's number as a packed channel has it, with a half rounded up.
pub(super) fn packed(number: i16) -> i16 {
    const DROPPED_BITS: u32 = ACTIVATION_BITS - PACKED_BITS;
    number.saturating_add(1 << (DROPPED_BITS - 1)) >> DROPPED_BITS
}

/// The parts that add up to one colour's half of a codebook row.
pub type PartList = [u16; 6];

/// The rows of [`Section::DiagonalParts`] that a diagonal line adds to `parts`.
pub fn diagonal_parts([_, common @ .., _]: PartList) -> [u16; 4] {
    common.map(|part| part - COMMON_PARTS.start as u16)
}

/// For each pattern, the parts of Black's channels and of White's. A pattern shares parts with
/// the other colour and with like shapes, so rare ones need little data.
pub fn parts_of_patterns(rule: Rule) -> impl Iterator<Item = [PartList; 2]> {
    Pattern::describe_all(rule).map(move |views| {
        Color::BOTH.map(|color| {
            let PatternView { sides: [before, after], own, other } = views[color];
            let view = situation::view(rule, color);
            [
                Pattern::of_sides(before, after).index(),
                SIDE_PARTS + before,
                SIDE_PARTS + after,
                OWN_SHAPE_PARTS + own as usize,
                OTHER_SHAPE_PARTS + other as usize,
                VIEW_PARTS + (view * SHAPE_SLOTS + own as usize) * SHAPE_SLOTS + other as usize,
            ]
            .map(|part| part as u16)
        })
    })
}
