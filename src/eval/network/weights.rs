//! The network's weights, and the tables that are made from them.

use super::accumulator::{Accumulator, Codebook, RingRows};
use super::layer::Layer;
use super::layout::{self, HALF, LANES, MAX_PACKED_RING, PACKED_ZERO, Section, Widths};
use super::rings::{self, RING_STATES};
use super::vector::Vector;
use crate::game::{Color, Rule};

/// The network's weights.
#[derive(Clone)]
pub struct Weights {
    /// The width of each layer.
    pub widths: Widths,
    /// Each [`Section`] in turn.
    pub numbers: Vec<i16>,
}

impl Weights {
    pub(super) fn section(&self, section: Section) -> &[i16] {
        &self.numbers[self.widths.range(section)]
    }

    pub(super) fn vectors(&self, section: Section) -> Vec<Vector> {
        self.section(section).chunks(LANES).map(Vector::from_slice).collect()
    }

    /// The layer whose inputs are those of each of `sections` in turn.
    pub(super) fn layer(&self, sections: &[Section]) -> Layer {
        let rows: Vec<&[i16]> = sections.iter().map(|&section| self.section(section)).collect();
        Layer::new(&rows.concat(), self.widths.dimensions(sections[0]).1)
    }

    /// The regions' layer when `us` is to move, for inputs that have Black's half first.
    pub(super) fn region_layer(&self, us: Color) -> Layer {
        let (weights, (rows, columns)) =
            (self.section(Section::PoolToRegion), self.widths.dimensions(Section::PoolToRegion));
        let row = |at: usize| &weights[(at ^ (us as usize * HALF)) * columns..][..columns];
        Layer::new(&(0..rows).flat_map(row).copied().collect::<Vec<_>>(), columns)
    }

    /// An accumulator for each block of a point's lanes.
    pub(super) fn accumulators(&self, rule: Rule) -> Vec<Accumulator> {
        let accumulator = |block| {
            let ring_rows = self.widths.is_local().then(|| self.ring_rows(block));
            Accumulator::new(self.widths.activation(), self.codebook(rule, block), ring_rows)
        };
        (0..self.widths.point() / LANES).map(accumulator).collect()
    }

    fn codebook(&self, rule: Rule, block: usize) -> Box<Codebook> {
        let [parts, diagonals] =
            [Section::Parts, Section::DiagonalParts].map(|it| self.section(it));
        let (mut straight, mut diagonal) = (Vec::new(), Vec::new());
        for colors in layout::parts_of_patterns(rule) {
            let mut planes = self.planes(block, |plane| self.sum_of(parts, colors, plane));
            straight.push(self.lanes(&planes));
            if !diagonals.is_empty() {
                let extra = colors.map(layout::diagonal_parts);
                let extra = self.planes(block, |plane| self.sum_of(diagonals, extra, plane));
                planes = [0, 1].map(|at| planes[at].plus(&extra[at]));
            }
            diagonal.push(self.lanes(&planes));
        }
        straight.append(&mut diagonal);
        let (slants, _) = straight.as_chunks();
        Box::<[_]>::from(slants).try_into().expect("each slant has a row for each pattern")
    }

    /// One block of channels, from a sum of rows of `matrix` for each colour.
    fn sum_of<const N: usize>(&self, matrix: &[i16], rows: [[u16; N]; 2], plane: usize) -> Vector {
        let term = |at: usize| self.both_colors(matrix, rows.map(|rows| rows[at].into()), plane);
        (0..N).fold(Vector::ZERO, |sum, at| sum.plus(&term(at)))
    }

    fn ring_rows(&self, block: usize) -> Box<RingRows> {
        let rings = self.section(Section::Rings);
        let row = |state: usize| {
            let plane = |at| self.both_colors(rings, rings::ring_rows(state % RING_STATES), at);
            if !self.widths.is_packed() {
                return plane(block);
            }
            // A point has one ring, so that is what adds the zero.
            let row = self.lanes(&self.planes(block, |at| plane(at).within(MAX_PACKED_RING)));
            row.plus(&Vector::all_bytes(PACKED_ZERO))
        };
        Box::new(std::array::from_fn(row))
    }

    /// The two `plane`s of channels that are packed into `block`, or else its own and zeros.
    fn planes(&self, block: usize, plane: impl Fn(usize) -> Vector) -> [Vector; 2] {
        match self.widths.is_packed() {
            true => [plane(2 * block), plane(2 * block + 1)],
            false => [plane(block), Vector::ZERO],
        }
    }

    /// One block of a row, from its [planes](Weights::planes). Packed lanes add like any others,
    /// since a borrow between their bytes is paid back.
    fn lanes(&self, [low, high]: &[Vector; 2]) -> Vector {
        let pack = |low, high| layout::packed(low).wrapping_add(layout::packed(high) << u8::BITS);
        if self.widths.is_packed() { low.each(high, pack) } else { *low }
    }

    /// One block of channels, from a row of `matrix` for each colour.
    fn both_colors(&self, matrix: &[i16], rows: [usize; 2], plane: usize) -> Vector {
        let (halves, _) = matrix.as_chunks::<HALF>();
        let planes = self.widths.channels / HALF;
        Vector::from_slice(rows.map(|row| halves[row * planes + plane]).as_flattened())
    }
}
