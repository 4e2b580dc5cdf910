//! The network's arithmetic. Lane-by-lane work is left to the compiler; sums of products are
//! written by hand where that gains, each with a portable twin that gives the same result.

use std::array;
use std::mem::transmute;

use super::layout::{HALF, LANES};
use crate::board::Cpu;
use crate::game::Color;

/// A block of numbers, in one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Vector(pub [i16; LANES]);

impl Vector {
    pub const ZERO: Self = Self::all(0);

    pub const fn all(number: i16) -> Self {
        Self([number; LANES])
    }

    pub const fn all_bytes(byte: u8) -> Self {
        Self::all(i16::from_le_bytes([byte; 2]))
    }

    pub fn from_slice(numbers: &[i16]) -> Self {
        Self(array::from_fn(|lane| numbers[lane]))
    }

    #[inline(always)]
    pub fn each(mut self, other: &Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn plus(self, other: &Self) -> Self {
        self.each(other, i16::wrapping_add)
    }

    #[inline(always)]
    pub fn saturating_plus(self, other: &Self) -> Self {
        self.each(other, i16::saturating_add)
    }

    #[inline(always)]
    pub fn minus(self, other: &Self) -> Self {
        self.each(other, i16::wrapping_sub)
    }

    /// Each lane, which is small and not negative, squared and divided by `1 << shift`.
    #[inline(always)]
    pub fn squared(self, shift: u32) -> Self {
        self.each(&self, |lane, _| lane.wrapping_mul(lane) >> shift)
    }

    /// The same for larger lanes, below `1 << (7 + shift / 2)`, and an even `shift`.
    #[inline(always)]
    pub fn widely_squared(self, shift: u32) -> Self {
        // The high half of a product is one instruction.
        let raised = self.each(&self, |lane, _| lane << ((i16::BITS - shift) / 2));
        raised.each(&raised, |a, b| ((i32::from(a) * i32::from(b)) >> i16::BITS) as i16)
    }

    /// Each lane, read as unsigned, divided by `1 << shift`.
    #[inline(always)]
    pub fn shifted(self, shift: u32) -> Self {
        self.each(&self, |lane, _| (lane as u16 >> shift) as i16)
    }

    /// Each lane brought within `0..=most`.
    #[inline(always)]
    pub fn clipped(self, most: i16) -> Self {
        self.each(&Self::all(most), |lane, most| lane.max(0).min(most))
    }

    /// Each lane brought within `-most..=most`.
    pub fn within(self, most: i16) -> Self {
        self.each(&self, |lane, _| lane.clamp(-most, most))
    }

    /// Each lane, read as unsigned, brought down to `most`.
    #[inline(always)]
    pub fn capped(self, most: i16) -> Self {
        self.each(&Self::all(most), |lane, most| (lane as u16).min(most as u16) as i16)
    }

    /// How far each byte is above `zero`, within `0..=most`.
    #[inline(always)]
    pub fn bytes_above(self, zero: u8, most: u8) -> Self {
        // SAFETY: both types are plain bits of the same size.
        let mut bytes = unsafe { transmute::<Self, [u8; 2 * LANES]>(self) };
        for byte in &mut bytes {
            *byte = byte.saturating_sub(zero).min(most);
        }
        // SAFETY: as above.
        unsafe { transmute::<[u8; 2 * LANES], Self>(bytes) }
    }

    /// In each lane, the product of the low bytes plus that of the high ones. All are below 128.
    #[inline(always)]
    pub fn byte_products(self, other: &Self, cpu: Cpu) -> Self {
        #[cfg(target_arch = "x86_64")]
        if cpu.has_avx512() {
            // SAFETY: the processor has AVX-512.
            return unsafe { avx512::byte_products(self, *other) };
        } else if cpu.has_avx2() {
            // SAFETY: the processor has AVX2.
            return unsafe { avx2::byte_products(self, *other) };
        }
        let _ = cpu;
        self.each(other, |a, b| (a & 0xff) * (b & 0xff) + (a >> u8::BITS) * (b >> u8::BITS))
    }

    /// Turns Black's half and White's into `color`'s half and its opponent's, or back again.
    #[inline(always)]
    pub fn seen_by(&self, color: Color) -> Self {
        // A mask keeps this in registers. Halves chosen by address would be read back too soon.
        let mask = Self::all(-(color as i16));
        let swapped = Self(array::from_fn(|lane| self.0[lane ^ HALF]));
        self.plus(&swapped.minus(self).each(&mask, |change, mask| change & mask))
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self, cpu: Cpu) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if cpu.has_avx2() {
            // SAFETY: the processor has AVX2.
            return unsafe { avx2::dot(self, other) };
        }
        let _ = cpu;
        dot(self, other)
    }
}

#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn dot(a: &Vector, b: &Vector) -> i32 {
    let products = a.0.iter().zip(&b.0).map(|(&a, &b)| i32::from(a) * i32::from(b));
    products.fold(0, i32::wrapping_add)
}

#[cfg(target_feature = "simd128")]
#[inline(always)]
fn dot(a: &Vector, b: &Vector) -> i32 {
    use std::arch::wasm32::*;

    // SAFETY: both types are plain bits of the same size.
    let [a, b] = unsafe { transmute::<[Vector; 2], [[v128; LANES / 8]; 2]>([*a, *b]) };
    let products = a.into_iter().zip(b).map(|(a, b)| i32x4_dot_i16x8(a, b));
    let four = products.fold(i32x4_splat(0), |sum, products| i32x4_add(sum, products));
    let two = i32x4_add(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
    i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{LANES, Vector};

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn byte_products(a: Vector, b: Vector) -> Vector {
        // SAFETY: both types are plain bits of the same size.
        let [a, b] = unsafe { transmute::<[Vector; 2], [[__m256i; 2]; 2]>([a, b]) };
        let halves = [_mm256_maddubs_epi16(a[0], b[0]), _mm256_maddubs_epi16(a[1], b[1])];
        // SAFETY: as above.
        unsafe { transmute::<[__m256i; 2], Vector>(halves) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn dot(a: &Vector, b: &Vector) -> i32 {
        // SAFETY: both types are plain bits of the same size.
        let [a, b] = unsafe { transmute::<[Vector; 2], [[__m256i; LANES / 16]; 2]>([*a, *b]) };
        let mut eight = _mm256_setzero_si256();
        for (a, b) in a.into_iter().zip(b) {
            eight = _mm256_add_epi32(eight, _mm256_madd_epi16(a, b));
        }
        let four =
            _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
        let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
        _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64::<32>(two)))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::Vector;

    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub fn byte_products(a: Vector, b: Vector) -> Vector {
        // SAFETY: both types are plain bits of the same size.
        let [a, b] = unsafe { transmute::<[Vector; 2], [__m512i; 2]>([a, b]) };
        // SAFETY: as above.
        unsafe { transmute::<__m512i, Vector>(_mm512_maddubs_epi16(a, b)) }
    }
}
