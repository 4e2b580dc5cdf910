//! The tables that combine a point's four shapes into a [`Code`].

use std::array;
use std::collections::BTreeSet;

use crate::glossary::{Code, SHAPE_BITS, Shape, Threat};

const PACKED_STATES: usize = 1 << (4 * SHAPE_BITS);

/// Four shapes, strongest first.
pub type Combination = [Shape; 4];

/// The combination that stands for four packed shapes. Beside a five or a foul shape the other
/// lines do not matter.
fn combination(packed: usize) -> Combination {
    let mut shapes = array::from_fn(|line| Shape::from_bits(packed >> (line * SHAPE_BITS)));
    shapes.sort_by(|a, b| b.cmp(a));
    if shapes[0] > Shape::OpenFour {
        shapes[1..].fill(Shape::Dead);
    }
    shapes
}

/// Every combination, in the order of [`Code::index`].
pub fn combinations() -> Vec<Combination> {
    let distinct: BTreeSet<_> = (0..PACKED_STATES).map(combination).collect();
    assert!(distinct.len() <= Code::SLOTS);
    distinct.into_iter().collect()
}

/// The code of every four packed shapes, for a colour with or without fouls.
pub fn code_table(combinations: &[Combination], has_fouls: bool) -> Vec<Code> {
    let code = |packed| {
        let shapes = combination(packed);
        let index = combinations.binary_search(&shapes).expect("every combination is listed");
        let threat = threat(shapes, has_fouls);
        let is_suspect = has_fouls && threat != Threat::Foul && open_threes(shapes) >= 2;
        let suspect_bit = if is_suspect { Code::SUSPECT_BIT } else { 0 };
        Code(index as u16 | suspect_bit | (threat as u16) << Code::THREAT_SHIFT)
    };
    (0..PACKED_STATES).map(code).collect()
}

fn open_threes(shapes: Combination) -> usize {
    shapes.iter().filter(|shape| shape.is_open_three()).count()
}

fn threat(shapes: Combination, has_fouls: bool) -> Threat {
    use Shape::*;
    match (shapes, open_threes(shapes)) {
        ([Five, ..], _) => Threat::Five,
        ([Overline | DoubleFour, ..], _) => Threat::Foul,
        ([_, Four | OpenFour, ..], _) if has_fouls => Threat::Foul,
        ([OpenFour, ..] | [Four, Four, ..], _) => Threat::OpenFour,
        ([Four, ..], 1..) => Threat::FourThree,
        ([Four, ..], 0) => Threat::Four,
        (_, 2..) => Threat::DoubleThree,
        _ => Threat::None,
    }
}
