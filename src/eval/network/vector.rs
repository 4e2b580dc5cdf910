//! The network's arithmetic. Lane-by-lane work is left to the compiler; sums of products are
//! written for AVX2 by hand, each with a portable twin that gives the same result.

use std::array;

use super::layout::{CHANNELS, WIDTH};
use crate::board::Cpu;
use crate::game::Color;

/// A layer's worth of numbers, on whole cache lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Vector(pub [i16; WIDTH]);

impl Vector {
    pub const ZERO: Self = Self([0; WIDTH]);

    pub fn from_slice(numbers: &[i16]) -> Self {
        Self(array::from_fn(|lane| numbers[lane]))
    }

    #[inline(always)]
    fn each(mut self, other: &Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..WIDTH {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn plus(self, other: &Self) -> Self {
        self.each(other, i16::wrapping_add)
    }

    #[inline(always)]
    pub fn minus(self, other: &Self) -> Self {
        self.each(other, i16::wrapping_sub)
    }

    /// Each lane brought within `0..=most`.
    #[inline(always)]
    pub fn clipped(self, most: i16) -> Self {
        self.each(&Self([most; WIDTH]), |lane, most| lane.max(0).min(most))
    }

    /// Each lane, read as unsigned, brought down to `most`.
    #[inline(always)]
    pub fn capped(self, most: i16) -> Self {
        self.each(&Self([most; WIDTH]), |lane, most| (lane as u16).min(most as u16) as i16)
    }

    /// Turns Black's half and White's into `color`'s half and its opponent's, or back again.
    #[inline(always)]
    pub fn seen_by(&self, color: Color) -> Self {
        let (halves, mut seen) = (self.0.as_chunks::<CHANNELS>().0, *self);
        seen.0[..CHANNELS].copy_from_slice(&halves[color as usize]);
        seen.0[CHANNELS..].copy_from_slice(&halves[!color as usize]);
        seen
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self, cpu: Cpu) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if cpu.has_avx2() {
            // SAFETY: the processor has AVX2.
            return unsafe { avx2::dot(self, other) };
        }
        let _ = cpu;
        let products = self.0.iter().zip(&other.0).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.fold(0, i32::wrapping_add)
    }
}

/// A square matrix. For each two inputs, it holds each output's two weights side by side.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Layer([[[i16; 2]; WIDTH]; WIDTH / 2]);

impl Layer {
    /// From weights that are listed input by input.
    pub fn from_slice(weights: &[i16]) -> Self {
        let weight = |input: usize, output: usize| weights[input * WIDTH + output];
        Self(array::from_fn(|pair| {
            array::from_fn(|out| [0, 1].map(|odd| weight(2 * pair + odd, out)))
        }))
    }

    /// The product with `input`, divided by `1 << shift`, plus `bias`, all saturating.
    #[inline(always)]
    pub fn apply(&self, input: &Vector, shift: u32, bias: &Vector, cpu: Cpu) -> Vector {
        let sums = self.sums(input, cpu);
        let mut output = Vector::ZERO;
        for (lane, sum) in output.0.iter_mut().zip(sums) {
            *lane = (sum >> shift).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        output.each(bias, i16::saturating_add)
    }

    #[inline(always)]
    fn sums(&self, input: &Vector, cpu: Cpu) -> [i32; WIDTH] {
        #[cfg(target_arch = "x86_64")]
        if cpu.has_avx2() {
            // SAFETY: the processor has AVX2.
            return unsafe { avx2::sums(self, input) };
        }
        let _ = cpu;
        let mut sums = [0i32; WIDTH];
        for (weights, inputs) in self.0.iter().zip(input.0.as_chunks::<2>().0) {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                let [even, odd] = [0, 1].map(|at| i32::from(weights[at]) * i32::from(inputs[at]));
                *sum = sum.wrapping_add(even.wrapping_add(odd));
            }
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Layer, Vector, WIDTH};

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn dot(a: &Vector, b: &Vector) -> i32 {
        // SAFETY: both types are plain bits of the same size.
        let [a, b] = unsafe { transmute::<[Vector; 2], [[__m256i; WIDTH / 16]; 2]>([*a, *b]) };
        let mut eight = _mm256_setzero_si256();
        for (a, b) in a.into_iter().zip(b) {
            eight = _mm256_add_epi32(eight, _mm256_madd_epi16(a, b));
        }
        let four =
            _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
        let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
        _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64::<32>(two)))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn sums(layer: &Layer, input: &Vector) -> [i32; WIDTH] {
        type Sums = [__m256i; WIDTH / 8];
        // SAFETY: each pair of types is plain bits of the same size, and a layer is aligned.
        let (rows, pairs) = unsafe {
            (
                transmute::<&Layer, &[Sums; WIDTH / 2]>(layer),
                transmute::<&Vector, &[i32; WIDTH / 2]>(input),
            )
        };
        let mut sums: Sums = [_mm256_setzero_si256(); WIDTH / 8];
        for (row, &pair) in rows.iter().zip(pairs) {
            for (sum, &weights) in sums.iter_mut().zip(row) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(weights, _mm256_set1_epi32(pair)));
            }
        }
        // SAFETY: both types are plain bits of the same size.
        unsafe { transmute::<Sums, [i32; WIDTH]>(sums) }
    }
}
