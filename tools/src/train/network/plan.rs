//! How fast each section of the network learns, and along which axes.

use std::ops::Range;

use fukumi::internal::network::layout::{COMMON_PARTS, RARE_PARTS, Section, Widths};

use crate::train::optimiser::{Axes, Centre, Group, Plan};

const RATE: f32 = 0.015;
/// A row that many points add moves all their channels at once.
const COMMON_RATE: f32 = 0.0045;
const DECAY: f32 = 0.01;
/// A rounded row flips between two values for as long as it learns, and a common one does so all
/// over the board. So the rows stop early, and what reads them has time to adapt.
const COMMON_END: f32 = 0.6;
const RARE_END: f32 = 0.85;
const NOISE_FLOOR: f32 = 0.02;

/// How the rare parts learn.
#[derive(Clone, Copy)]
pub struct RareParts {
    rate: f32,
    decay: f32,
}

impl RareParts {
    /// Left alone, a rare part learns its few games by heart.
    pub const USUAL: Self = Self { rate: 0.0075, decay: 0.5 };
    /// For a network that is given overlap. That needs a brisk fit, in which the rare parts would
    /// forget more games than they are shown.
    pub const SPARED: Self = Self { rate: 0.00225, decay: 0.1 };
}

pub fn plan(widths: Widths, rare: RareParts) -> Plan {
    let (mut groups, mut centres) = (Vec::from(part_groups(widths.channels, rare)), Vec::new());
    for section in Section::ALL.into_iter().filter(|&section| section != Section::Parts) {
        let (numbers, (rows, columns)) = (widths.range(section), widths.dimensions(section));
        if numbers.is_empty() {
            continue;
        }
        centres.extend(
            bias(section).map(|it| Centre::new(numbers.clone(), widths.range(it), columns)),
        );
        let is_common = matches!(section, Section::Rings | Section::DiagonalParts);
        let axes = Some(Axes::new(columns, (is_common || section.is_layer()).then_some(rows)));
        let (rate, end) = if is_common { (COMMON_RATE, COMMON_END) } else { (RATE, 1.0) };
        groups.push(Group { numbers, rate, decay: DECAY, end, axes });
    }
    Plan { groups, centres, noise_floor: NOISE_FLOOR }
}

fn part_groups(channels: usize, rare: RareParts) -> [Group; 3] {
    let group = |parts: Range<usize>, rate, decay, end, rows| Group {
        numbers: parts.start * channels..parts.end * channels,
        rate,
        decay,
        end,
        axes: Some(Axes::new(channels, rows)),
    };
    let [sides, views] =
        RARE_PARTS.map(|parts| group(parts, rare.rate, rare.decay, RARE_END, None));
    [sides, group(COMMON_PARTS, COMMON_RATE, DECAY, COMMON_END, Some(COMMON_PARTS.len())), views]
}

/// The bias that is added to the product of `layer`.
fn bias(layer: Section) -> Option<Section> {
    match layer {
        Section::PoolToRegion => Some(Section::RegionBias),
        Section::PoolToSummary | Section::RegionsToSummary | Section::SquaresToSummary => {
            Some(Section::ViewBiases)
        }
        Section::SummaryToHidden => Some(Section::HiddenBias),
        Section::SummaryToPolicy | Section::RegionToPolicy => Some(Section::PolicyBias),
        _ => None,
    }
}
