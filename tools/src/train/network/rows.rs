//! The rows that points add up, in floating point: from their terms, and back to them.

use std::mem;

use fukumi::Rule;
use fukumi::internal::network::layout::{self, HALF, LANES, Section, Widths};
use fukumi::internal::network::rings::{self, RING_STATES};
use fukumi::internal::{Cpu, Pattern, Slant};

use super::ONE;
use super::dense::{Block, add_scaled};

pub const PACKED_ONE: f32 = (1 << layout::PACKED_BITS) as f32;
const MAX_PACKED_RING: f32 = layout::MAX_PACKED_RING as f32 / ONE;
/// Each rule has a codebook for each slant. They come one after another, and then the rings' rows.
const FIRST_RING_ROW: usize = Rule::ALL.len() * 2 * Pattern::COUNT;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned(pub Block);

pub const NOTHING: Aligned = Aligned([0.0; LANES]);

/// One block of the channels of each row.
pub struct Plane {
    pub rows: Vec<Aligned>,
    pub gradients: Vec<Aligned>,
}

/// For each colour, where each term of a row starts among the parameters.
type Terms = [Vec<u32>; 2];

/// A batch meets few of the rows, so each is made when it is first needed.
pub struct Rows {
    terms: Vec<Terms>,
    parameters: Vec<f32>,
    /// Whether they are rounded to what the engine's bytes hold.
    as_bytes: bool,
    is_made: Vec<bool>,
    made: Vec<usize>,
    cpu: Cpu,
    pub planes: Vec<Plane>,
}

impl Rows {
    pub fn new(widths: Widths) -> Self {
        let terms = terms_of_rows(widths);
        let by_row = || vec![NOTHING; terms.len()];
        let plane = |_| Plane { rows: by_row(), gradients: by_row() };
        let planes = (0..widths.channels / HALF).map(plane).collect();
        let (is_made, made, cpu) = (vec![false; terms.len()], Vec::new(), Cpu::detect());
        Self { terms, parameters: Vec::new(), as_bytes: false, is_made, made, cpu, planes }
    }

    /// Takes up the `parameters` of a batch. The rows of the last have been shared out.
    pub fn start(&mut self, parameters: Vec<f32>, as_bytes: bool) {
        (self.parameters, self.as_bytes) = (parameters, as_bytes);
    }

    /// Makes the row of a line, and gives its number.
    #[inline(always)]
    pub fn of_line(&mut self, rule: Rule, slant: Slant, pattern: Pattern) -> u32 {
        self.made((rule as usize * 2 + slant as usize) * Pattern::COUNT + pattern.index())
    }

    /// The same for a ring.
    #[inline(always)]
    pub fn of_ring(&mut self, state: u8) -> u32 {
        self.made(FIRST_RING_ROW + usize::from(state))
    }

    #[inline(always)]
    fn made(&mut self, row: usize) -> u32 {
        if !mem::replace(&mut self.is_made[row], true) {
            self.make(row);
        }
        row as u32
    }

    #[cold]
    fn make(&mut self, row: usize) {
        self.made.push(row);
        self.cpu.run(
            #[inline(always)]
            || self.add_up_terms(row),
        );
    }

    #[inline(always)]
    fn add_up_terms(&mut self, row: usize) {
        for (block, plane) in self.planes.iter_mut().enumerate() {
            let Aligned(mut sum) = NOTHING;
            for (half, terms) in sum.as_chunks_mut::<HALF>().0.iter_mut().zip(&self.terms[row]) {
                for &start in terms {
                    add_scaled(half, &self.parameters[start as usize..].as_chunks().0[block], 1.0);
                }
            }
            if self.as_bytes {
                let most = if row < FIRST_RING_ROW { f32::MAX } else { MAX_PACKED_RING };
                for number in &mut sum {
                    *number = (number.clamp(-most, most) * PACKED_ONE + 0.5).floor() / PACKED_ONE;
                }
            }
            plane.rows[row] = Aligned(sum);
        }
    }

    /// Hands the rows' gradients to their terms, and forgets the rows.
    #[inline(always)]
    pub fn share_out(&mut self, gradients: &mut [f32]) {
        for row in self.made.drain(..) {
            self.is_made[row] = false;
            for (block, plane) in self.planes.iter_mut().enumerate() {
                let Aligned(gradient) = mem::replace(&mut plane.gradients[row], NOTHING);
                for (half, terms) in gradient.as_chunks::<HALF>().0.iter().zip(&self.terms[row]) {
                    for &start in terms {
                        let sum = &mut gradients[start as usize..].as_chunks_mut().0[block];
                        add_scaled(sum, half, 1.0);
                    }
                }
            }
        }
    }
}

fn terms_of_rows(widths: Widths) -> Vec<Terms> {
    // A section that the network lacks adds no term.
    let starts = |section: Section| {
        let numbers = widths.range(section);
        move |row: u16| numbers.clone().nth(usize::from(row) * widths.channels).map(|at| at as u32)
    };
    let [part, diagonal, ring] =
        [Section::Parts, Section::DiagonalParts, Section::Rings].map(starts);
    let mut rows = Vec::new();
    for &rule in Rule::ALL {
        for slant in [Slant::Straight, Slant::Diagonal] {
            let terms = |parts: layout::PartList| {
                let extra = layout::diagonal_parts(parts).into_iter();
                let extra = extra.filter(|_| slant == Slant::Diagonal).filter_map(&diagonal);
                parts.into_iter().filter_map(&part).chain(extra).collect()
            };
            rows.extend(layout::parts_of_patterns(rule).map(|colors| colors.map(terms)));
        }
    }
    let terms = |state| rings::ring_rows(state).map(|row| ring(row as u16).into_iter().collect());
    rows.extend((0..RING_STATES).map(terms));
    rows
}
