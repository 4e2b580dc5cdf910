//! How the sum of a point's rows becomes what the layers above it read.

use super::layout::{
    ACTIVATION_BITS, Activation, MAX_CHANNEL, MAX_PACKED_CHANNEL, PACKED_BITS, PACKED_ZERO,
};
use super::vector::Vector;
use crate::board::Cpu;

/// The bits that squares keep beyond an activation's. A patch's sum has room for no more.
const SPARE_BITS: u32 = 2;
/// Brings the sum of two squared bytes to their mean, with those bits.
const PACKED_SQUARE_SHIFT: u32 = 2 * PACKED_BITS + 1 - (ACTIVATION_BITS + SPARE_BITS);

impl Activation {
    /// What a point holds when it is not empty. It clips to nothing whatever a ring adds, so a ring
    /// is updated without a test.
    #[inline(always)]
    pub(super) fn buried(self) -> Vector {
        match self {
            Self::Linear | Self::Squared => Vector::all(i16::MIN / 2),
            Self::Packed => Vector::all_bytes(PACKED_ZERO / 2),
        }
    }

    /// What the policy reads of a point. Of two packed channels, that is their sum.
    #[inline(always)]
    pub(super) fn for_policy(self, point: Vector, cpu: Cpu) -> Vector {
        const SCALES: Vector = Vector::all_bytes(1 << (ACTIVATION_BITS - PACKED_BITS));
        match self {
            Self::Linear | Self::Squared => point.clipped(MAX_CHANNEL),
            Self::Packed => packed_channels(point).byte_products(&SCALES, cpu),
        }
    }

    /// What a point adds to its patch's sum.
    #[inline(always)]
    pub(super) fn for_region(self, point: Vector, cpu: Cpu) -> Vector {
        match self {
            Self::Linear => point.clipped(MAX_CHANNEL),
            Self::Squared => point.clipped(MAX_CHANNEL).squared(ACTIVATION_BITS - SPARE_BITS),
            Self::Packed => {
                let channels = packed_channels(point);
                channels.byte_products(&channels, cpu).shifted(PACKED_SQUARE_SHIFT)
            }
        }
    }

    /// The bits that a patch's sum has beyond an activation's.
    #[inline(always)]
    pub(super) fn spare_bits(self) -> u32 {
        if self == Self::Linear { 0 } else { SPARE_BITS }
    }
}

#[inline(always)]
fn packed_channels(point: Vector) -> Vector {
    point.bytes_above(PACKED_ZERO, MAX_PACKED_CHANNEL)
}
