//! Matrices, and their products with blocks of numbers. Each kernel gives the portable result.

use std::array;

use super::layout::LANES;
use super::vector::Vector;
use crate::board::Cpu;

/// From one block to another. For each two inputs, it holds each output's two weights side by side.
#[repr(C, align(64))]
struct Tile([[[i16; 2]; LANES]; LANES / 2]);

/// For each block of outputs, a tile for each block of inputs.
pub struct Layer(Vec<Vec<Tile>>);

impl Layer {
    /// From `weights` that have a row of `outputs` for each input.
    pub fn new(weights: &[i16], outputs: usize) -> Self {
        let tile = |rows: &[i16], first: usize| {
            Tile(array::from_fn(|pair| {
                array::from_fn(|at| [0, 1].map(|odd| rows[(2 * pair + odd) * outputs + first + at]))
            }))
        };
        let tiles = |first| weights.chunks(LANES * outputs).map(|rows| tile(rows, first)).collect();
        Self((0..outputs).step_by(LANES).map(tiles).collect())
    }

    /// The blocks of outputs.
    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.0.len()
    }

    /// One block of the product with `inputs`, divided by `1 << shift` and saturated.
    #[inline(always)]
    pub fn product(&self, block: usize, inputs: &[Vector], shift: u32, cpu: Cpu) -> Vector {
        self.products(block, [inputs], shift, cpu)[0]
    }

    /// The [`Layer::product`] with each of `inputs`.
    #[inline(always)]
    pub fn products<const N: usize>(
        &self,
        block: usize,
        inputs: [&[Vector]; N],
        shift: u32,
        cpu: Cpu,
    ) -> [Vector; N] {
        let (tiles, mut products) = (&self.0[block], [Vector::ZERO; N]);
        #[cfg(target_arch = "x86_64")]
        if cpu.has_avx512() {
            // SAFETY: the processor has AVX-512.
            return unsafe { avx512::products(tiles, inputs, shift) };
        }
        for (output, inputs) in products.iter_mut().zip(inputs) {
            *output = match cpu.has_avx2() {
                #[cfg(target_arch = "x86_64")]
                // SAFETY: the processor has AVX2.
                true => unsafe { avx2::product(tiles, inputs, shift) },
                _ => product(tiles, inputs, shift),
            };
        }
        products
    }
}

#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn product(tiles: &[Tile], inputs: &[Vector], shift: u32) -> Vector {
    let mut sums = [0i32; LANES];
    for (tile, input) in tiles.iter().zip(inputs) {
        for (weights, inputs) in tile.0.iter().zip(input.0.as_chunks::<2>().0) {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                let product = |at: usize| i32::from(weights[at]) * i32::from(inputs[at]);
                *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
            }
        }
    }
    Vector(sums.map(|sum| (sum >> shift).clamp(i16::MIN.into(), i16::MAX.into()) as i16))
}

#[cfg(target_feature = "simd128")]
#[inline(always)]
fn product(tiles: &[Tile], inputs: &[Vector], shift: u32) -> Vector {
    use std::arch::wasm32::*;
    use std::mem::transmute;

    type Sums = [v128; LANES / 4];
    let mut sums: Sums = [i32x4_splat(0); LANES / 4];
    for (tile, input) in tiles.iter().zip(inputs) {
        // SAFETY: each pair of types is plain bits of the same size, and the first is aligned.
        let (rows, pairs) = unsafe {
            (
                transmute::<&Tile, &[Sums; LANES / 2]>(tile),
                transmute::<&Vector, &[i32; LANES / 2]>(input),
            )
        };
        for (row, &pair) in rows.iter().zip(pairs) {
            for (sum, &weights) in sums.iter_mut().zip(row) {
                *sum = i32x4_add(*sum, i32x4_dot_i16x8(weights, i32x4_splat(pair)));
            }
        }
    }
    let shifted = |at: usize| i32x4_shr(sums[at], shift);
    let quarters = array::from_fn(|at| i16x8_narrow_i32x4(shifted(2 * at), shifted(2 * at + 1)));
    // SAFETY: both types are plain bits of the same size.
    unsafe { transmute::<[v128; LANES / 8], Vector>(quarters) }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{LANES, Tile, Vector};

    type Sums = [__m256i; LANES / 8];

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn product(tiles: &[Tile], inputs: &[Vector], shift: u32) -> Vector {
        /// Packing interleaves the halves of its two arguments, and this order parts them again.
        const IN_ORDER: i32 = 0b11_01_10_00;
        let mut sums: Sums = [_mm256_setzero_si256(); LANES / 8];
        for (tile, input) in tiles.iter().zip(inputs) {
            // SAFETY: each pair of types is plain bits of the same size, and the first is aligned.
            let (rows, pairs) = unsafe {
                (
                    transmute::<&Tile, &[Sums; LANES / 2]>(tile),
                    transmute::<&Vector, &[i32; LANES / 2]>(input),
                )
            };
            for (row, &pair) in rows.iter().zip(pairs) {
                for (sum, &weights) in sums.iter_mut().zip(row) {
                    let products = _mm256_madd_epi16(weights, _mm256_set1_epi32(pair));
                    *sum = _mm256_add_epi32(*sum, products);
                }
            }
        }
        let count = _mm_cvtsi32_si128(shift as i32);
        let narrowed = |low, high| {
            let (low, high) = (_mm256_sra_epi32(low, count), _mm256_sra_epi32(high, count));
            _mm256_permute4x64_epi64::<IN_ORDER>(_mm256_packs_epi32(low, high))
        };
        let halves = [narrowed(sums[0], sums[1]), narrowed(sums[2], sums[3])];
        // SAFETY: both types are plain bits of the same size.
        unsafe { transmute::<[__m256i; 2], Vector>(halves) }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{LANES, Tile, Vector};

    type Sums = [__m512i; LANES / 16];

    /// There are registers enough for the sums of a row of regions, so each weight is loaded once.
    #[inline]
    #[target_feature(enable = "avx512bw,avx512vnni")]
    pub fn products<const N: usize>(
        tiles: &[Tile],
        inputs: [&[Vector]; N],
        shift: u32,
    ) -> [Vector; N] {
        let mut all_sums: [Sums; N] = [[_mm512_setzero_si512(); _]; _];
        for (block, tile) in tiles.iter().enumerate() {
            // SAFETY: both types are plain bits of the same size, and the first is aligned.
            let rows = unsafe { transmute::<&Tile, &[Sums; LANES / 2]>(tile) };
            for (at, row) in rows.iter().enumerate() {
                for (sums, inputs) in all_sums.iter_mut().zip(inputs) {
                    // SAFETY: as above.
                    let pairs = unsafe { transmute::<&Vector, &[i32; LANES / 2]>(&inputs[block]) };
                    for (sum, &weights) in sums.iter_mut().zip(row) {
                        *sum = _mm512_dpwssd_epi32(*sum, weights, _mm512_set1_epi32(pairs[at]));
                    }
                }
            }
        }
        let (count, mut products) = (_mm_cvtsi32_si128(shift as i32), [Vector::ZERO; N]);
        // Packing interleaves the quarters of its two arguments, and this order parts them again.
        let in_order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
        for (product, [low, high]) in products.iter_mut().zip(all_sums) {
            let (low, high) = (_mm512_sra_epi32(low, count), _mm512_sra_epi32(high, count));
            let narrowed = _mm512_permutexvar_epi64(in_order, _mm512_packs_epi32(low, high));
            // SAFETY: both types are plain bits of the same size.
            *product = unsafe { transmute::<__m512i, Vector>(narrowed) };
        }
        products
    }
}
