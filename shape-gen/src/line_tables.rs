//! The tables that turn the bits of a line into both colours' shapes.
//!
//! One table over all ten neighbours would take a mebibyte and miss the cache. But most states of
//! one side play alike, so each side is first reduced to a class, and a pair of classes gives the
//! shapes.

use std::array;

use crate::classify::Classifier;
use crate::glossary::{EDGE_BITS, POINT_BITS, REACH, SHAPE_BITS, SIDE_STATES, STONE_BITS};
use crate::rules::{FIVE, RuleSpec};
use crate::window::{Mark, Window};

const CLASS_SLOTS: usize = 1 << u8::BITS;

/// The bits of the points on one side of a stone, nearest first.
type Side = [u8; REACH];

/// One rule's tables. In each pair the side before the point comes first.
pub struct LineTables {
    /// The class of each state of a side.
    pub classes: [Vec<u8>; 2],
    /// For each state of a side, the empty points whose shapes a stone in the middle can change,
    /// one bit each in line order.
    pub affected: [Vec<u8>; 2],
    /// For each pair of classes, Black's shape in the low bits and White's in the high.
    pub shapes: Vec<u8>,
    /// For each pair of classes and each colour of a stone in the middle, the empty points where
    /// it can make or change a shape of three or more, one bit each in line order.
    pub threatened: Vec<[u16; 2]>,
}

impl LineTables {
    pub fn derive(rule: &RuleSpec) -> Self {
        let after: Vec<Side> = (0..SIDE_STATES).map(unpack).collect();
        let before: Vec<Side> = after.iter().map(|&side| reversed(side)).collect();
        let mut examples = Vec::new();
        let classes = [&before, &after]
            .map(|sides| sides.iter().map(|&side| class_of(rule, side, &mut examples)).collect());
        let affected = [
            before.iter().map(|&side| pack(reversed(affected(rule, side)))).collect(),
            after.iter().map(|&side| pack(affected(rule, side))).collect(),
        ];
        let mut classifiers = rule.wins.map(Classifier::new);
        let shapes = by_class_pair(&examples, |sides| shape_pair(&mut classifiers, sides));
        let threatened =
            by_class_pair(&examples, |sides| [0, 1].map(|mover| threatened(rule, sides, mover)));
        Self { classes, affected, shapes, threatened }
    }
}

fn unpack(state: usize) -> Side {
    array::from_fn(|index| (state >> (index * POINT_BITS)) as u8 & EDGE_BITS)
}

fn pack(flags: [bool; REACH]) -> u8 {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag))
}

fn reversed<T>(mut side: [T; REACH]) -> [T; REACH] {
    side.reverse();
    side
}

fn marks(side: Side, color: usize) -> [Mark; REACH] {
    side.map(|bits| match bits {
        0 => Mark::Empty,
        EDGE_BITS => Mark::Edge,
        _ if bits == STONE_BITS[color] => Mark::Own,
        _ => Mark::Enemy,
    })
}

/// The index of the example that both colours see as they see `side`. A new one is added.
fn class_of(rule: &RuleSpec, mut side: Side, examples: &mut Vec<Side>) -> u8 {
    side[rule.wins[0].reach().max(rule.wins[1].reach())..].fill(EDGE_BITS);
    let views = |side| [0, 1].map(|color| Window::new([marks(side, color), [Mark::Edge; REACH]]));
    let wanted = views(side);
    let class =
        examples.iter().position(|&example| views(example) == wanted).unwrap_or_else(|| {
            examples.push(side);
            examples.len() - 1
        });
    u8::try_from(class).expect("the classes of a side fit in a byte")
}

fn affected(rule: &RuleSpec, side: Side) -> [bool; REACH] {
    let is_seen_by = |color: usize, index: usize| {
        let between = &marks(side, color)[..index];
        index < rule.wins[color].reach() && between.iter().all(|mark| mark.is_usable())
    };
    array::from_fn(|index| side[index] == 0 && (is_seen_by(0, index) || is_seen_by(1, index)))
}

fn by_class_pair<T: Copy + Default>(
    examples: &[Side],
    mut entry: impl FnMut([Side; 2]) -> T,
) -> Vec<T> {
    let mut table = vec![T::default(); CLASS_SLOTS * CLASS_SLOTS];
    for (row, &before) in table.chunks_mut(CLASS_SLOTS).zip(examples) {
        for (slot, &after) in row.iter_mut().zip(examples) {
            *slot = entry([before, after]);
        }
    }
    table
}

fn shape_pair(classifiers: &mut [Classifier; 2], sides: [Side; 2]) -> u8 {
    let [black, white] = [0, 1].map(|color| {
        classifiers[color].shape(Window::new(sides.map(|side| marks(side, color)))) as u8
    });
    black | white << SHAPE_BITS
}

/// A shape of three or more rests on stretches of five points that already hold two stones, so
/// the middle can change one only through such a stretch that it lies in or next to.
fn threatened(rule: &RuleSpec, [before, after]: [Side; 2], mover: usize) -> u16 {
    let mut places = 0;
    for color in [0, 1] {
        let middle = if color == mover { Mark::Own } else { Mark::Empty };
        let line = [&reversed(marks(before, color))[..], &[middle], &marks(after, color)].concat();
        let unseen = REACH - rule.wins[color].reach();
        for start in unseen..=line.len() - FIVE - unseen {
            let stretch = &line[start..][..FIVE];
            let stones = stretch.iter().filter(|&&mark| mark == Mark::Own).count();
            if stones >= 2 && stretch.iter().all(|mark| mark.is_usable()) {
                let empty =
                    (start..start + FIVE).filter(|&at| line[at] == Mark::Empty && at != REACH);
                places = empty.fold(places, |places, at| places | 1 << at);
            }
        }
    }
    places
}
