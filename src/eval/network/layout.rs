//! The network's sizes and fixed-point scales, and where each weight lies in its flat list.

use std::ops::Range;

use crate::board::{Pattern, PatternView, SHAPE_SLOTS};
use crate::eval::situation::{self, DISTANCES, THREAT_FLAGS, VIEWS};
use crate::game::{Color, Rule};

/// A point's channels for one colour.
pub const CHANNELS: usize = 16;
/// The width of every layer: a point's channels for both colours.
pub const WIDTH: usize = 2 * CHANNELS;

/// Activations, parts and biases are multiples of one in `1 << ACTIVATION_BITS`.
pub const ACTIVATION_BITS: u32 = 7;
/// The weights of layers are multiples of one in `1 << WEIGHT_BITS`.
pub const WEIGHT_BITS: u32 = 10;
/// The sums over the board are divided by `1 << POOL_BITS` on their way into the first layer.
pub const POOL_BITS: u32 = 3;
/// A point's channel is clipped to this, so that its sum over any board fits 16 bits.
pub const MAX_CHANNEL: i16 = (1 << ACTIVATION_BITS) - 1;
/// A layer's input is clipped to this, and its weights to [`MAX_WEIGHT`], so that sums fit 32 bits.
pub const MAX_INPUT: i16 = (64 << ACTIVATION_BITS) - 1;
/// The largest weight of a layer.
pub const MAX_WEIGHT: i16 = 4 << WEIGHT_BITS;

const SIDE_PARTS: usize = Pattern::SIDES * (Pattern::SIDES + 1) / 2;
const OWN_SHAPE_PARTS: usize = SIDE_PARTS + Pattern::SIDES;
const OTHER_SHAPE_PARTS: usize = OWN_SHAPE_PARTS + SHAPE_SLOTS;
const VIEW_PARTS: usize = OTHER_SHAPE_PARTS + SHAPE_SLOTS;
const PART_COUNT: usize = VIEW_PARTS + VIEWS * SHAPE_SLOTS * SHAPE_SLOTS;

/// The parts that many patterns share under every rule.
pub const SHARED_PARTS: Range<usize> = OWN_SHAPE_PARTS..VIEW_PARTS;

const fn after(earlier: Range<usize>, length: usize) -> Range<usize> {
    earlier.end..earlier.end + length
}

/// Vectors of [`CHANNELS`], which add up to the codebook's rows.
pub const PARTS: Range<usize> = 0..PART_COUNT * CHANNELS;
/// The first layer's bias for each of the threat flags.
pub const FLAG_BIASES: Range<usize> = after(PARTS, THREAT_FLAGS * WIDTH);
/// More bias for the first layer, for each view.
pub const VIEW_BIASES: Range<usize> = after(FLAG_BIASES, VIEWS * WIDTH);
/// The second layer's bias.
pub const SECOND_BIAS: Range<usize> = after(VIEW_BIASES, WIDTH);
/// The bias of the policy layer.
pub const POLICY_BIAS: Range<usize> = after(SECOND_BIAS, WIDTH);
/// Policy logits by distance: for free play, then for answering a threat.
pub const DISTANCE_LOGITS: Range<usize> = after(POLICY_BIAS, 2 * DISTANCES);
/// The first layer, input by input. From here on, weights have [`WEIGHT_BITS`].
pub const FIRST_LAYER: Range<usize> = after(DISTANCE_LOGITS, WIDTH * WIDTH);
/// The second layer, which leads to the value.
pub const SECOND_LAYER: Range<usize> = after(FIRST_LAYER, WIDTH * WIDTH);
/// The layer that makes, from the first, a weight for each of a move's channels.
pub const POLICY_LAYER: Range<usize> = after(SECOND_LAYER, WIDTH * WIDTH);
/// From the second layer to the value's logit.
pub const VALUE_LAYER: Range<usize> = after(POLICY_LAYER, WIDTH);
/// The number of weights.
pub const COUNT: usize = VALUE_LAYER.end;

/// The parts that add up to one colour's half of a codebook row.
pub type PartList = [u16; 6];

/// For each pattern, the parts of Black's channels and of White's. A pattern shares parts with
/// its mirror image, with the other colour and with like shapes, so rare ones need little data.
pub fn parts_of_patterns(rule: Rule) -> impl Iterator<Item = [PartList; 2]> {
    Pattern::describe_all(rule).map(move |views| {
        Color::BOTH.map(|color| {
            let PatternView { sides: [before, after], own, other } = views[color];
            let (low, high) = (before.min(after), before.max(after));
            let view = situation::view(rule, color);
            [
                high * (high + 1) / 2 + low,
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
