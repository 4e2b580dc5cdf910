//! One block of each point's channels, and their sum over each patch.

use super::layout::Activation;
use super::regions::{PATCHES, Patches};
use super::rings::{self, RING, RING_DIGITS, RING_STATES};
use super::vector::Vector;
use crate::board::{Board, Cpu, Pattern, PatternChanges, Slant, Spot};

/// The most points that one move changes: four on each side on four lines, its ring, and itself.
const MOST_CHANGED: usize = 32 + RING + 1;
/// Lengths that are powers of two need no check.
const UNDO_SLOTS: usize = MOST_CHANGED.next_power_of_two();
pub const RING_SLOTS: usize = RING_STATES.next_power_of_two();

/// For each [`Slant`], a row for each [`Pattern`].
pub type Codebook = [[Vector; Pattern::COUNT]; 2];
/// A row for each state of a ring.
pub type RingRows = [Vector; RING_SLOTS];
/// For each patch, the sum of what its points [add](Activation::for_region).
type Sums = [Vector; PATCHES];

/// What it takes to undo one move.
struct Undo {
    points: [Vector; UNDO_SLOTS],
    spots: [Spot; UNDO_SLOTS],
    changed: usize,
}

pub struct Accumulator {
    pub activation: Activation,
    codebook: Box<Codebook>,
    /// Only a [local](super::layout::Widths::is_local) network has them.
    ring_rows: Option<Box<RingRows>>,
    /// For each empty point, the sum of the rows of its four lines and its ring.
    points: [Vector; Spot::SLOTS],
    ring_states: [u8; Spot::SLOTS],
    /// After each number of moves, so that taking one back copies nothing.
    sums: Vec<Sums>,
    /// One for each move applied, and more for reuse.
    undos: Vec<Undo>,
}

impl Accumulator {
    pub fn new(
        activation: Activation,
        codebook: Box<Codebook>,
        ring_rows: Option<Box<RingRows>>,
    ) -> Self {
        let (points, sums) = ([Vector::ZERO; Spot::SLOTS], vec![[Vector::ZERO; PATCHES]]);
        let (ring_states, undos) = ([0; Spot::SLOTS], Vec::new());
        Self { activation, codebook, ring_rows, points, ring_states, sums, undos }
    }

    pub fn reset(&mut self, board: &Board, patches: &Patches) {
        self.points.fill(self.activation.buried());
        self.sums[0].fill(Vector::ZERO);
        self.ring_states = rings::ring_states(board.stones());
        for spot in board.empty() {
            let state = usize::from(self.ring_states[spot.index()]);
            let ring = self.ring_rows.as_ref().map_or(Vector::ZERO, |rows| rows[state]);
            let lines = board.patterns(spot).into_iter().enumerate();
            let point = lines.fold(ring, |point, (direction, pattern)| {
                point.plus(&self.codebook[Slant::of(direction) as usize][pattern.index()])
            });
            let sum = &mut self.sums[0][patches.of(spot)];
            *sum = sum.plus(&self.activation.for_region(point, Cpu::PORTABLE));
            self.points[spot.index()] = point;
        }
    }

    /// The sum of the rows of an empty spot.
    #[inline(always)]
    pub fn point(&self, spot: Spot) -> Vector {
        self.points[spot.index()]
    }

    /// For each patch, the sum of what its points add after `plies` moves.
    #[inline(always)]
    pub fn sums(&self, plies: usize) -> &Sums {
        &self.sums[plies]
    }

    /// Follows the move that comes after `ply` others.
    #[inline(always)]
    pub fn apply(&mut self, ply: usize, changes: &PatternChanges, patches: &Patches, cpu: Cpu) {
        if ply == self.undos.len() {
            self.add_undo();
        }
        // Each arm is compiled for its own activation.
        match self.activation {
            Activation::Linear => self.follow(ply, changes, patches, (Activation::Linear, cpu)),
            Activation::Squared => self.follow(ply, changes, patches, (Activation::Squared, cpu)),
            Activation::Packed => self.follow(ply, changes, patches, (Activation::Packed, cpu)),
        }
    }

    #[inline(always)]
    fn follow(
        &mut self,
        ply: usize,
        changes: &PatternChanges,
        patches: &Patches,
        (activation, cpu): (Activation, Cpu),
    ) {
        let Self { codebook, ring_rows, points, ring_states, sums, undos, .. } = self;
        let (undo, (earlier, later)) = (&mut undos[ply], sums.split_at_mut(ply + 1));
        let sums = &mut later[0];
        sums[..patches.count()].copy_from_slice(&earlier[ply][..patches.count()]);
        let mut update = Update { points, sums, patches, undo, changed: 0, activation, cpu };
        if let Some(rows) = ring_rows {
            update.follow_ring(changes, ring_states, rows);
        }
        update.follow_lines(changes, codebook);
    }

    /// Takes back the latest [`Accumulator::apply`], which had these arguments.
    #[inline(always)]
    pub fn revert(&mut self, ply: usize, changes: &PatternChanges) {
        let undo = &self.undos[ply];
        // Backwards, since a ring may name the spot beyond the board more than once.
        for at in (0..undo.changed).rev() {
            self.points[undo.spots[at % UNDO_SLOTS].index()] = undo.points[at % UNDO_SLOTS];
        }
        if self.ring_rows.is_some() {
            for spot in rings::ring(changes.spot()) {
                let state = &mut self.ring_states[spot.index()];
                *state = state.wrapping_sub(RING_DIGITS[changes.color()]);
            }
        }
    }

    #[cold]
    fn add_undo(&mut self) {
        let (points, spots) = ([Vector::ZERO; UNDO_SLOTS], [Spot::NONE; UNDO_SLOTS]);
        self.undos.push(Undo { points, spots, changed: 0 });
        self.sums.push([Vector::ZERO; PATCHES]);
    }
}

/// A move being applied.
struct Update<'a> {
    points: &'a mut [Vector; Spot::SLOTS],
    sums: &'a mut Sums,
    patches: &'a Patches,
    undo: &'a mut Undo,
    changed: usize,
    activation: Activation,
    cpu: Cpu,
}

impl Update<'_> {
    #[inline(always)]
    fn follow_ring(&mut self, changes: &PatternChanges, states: &mut [u8], rows: &RingRows) {
        let row = |state: u8| &rows[usize::from(state) % RING_SLOTS];
        for &spot in rings::ring(changes.spot()) {
            let old = states[spot.index()];
            states[spot.index()] = old.wrapping_add(RING_DIGITS[changes.color()]);
            self.swap_row(spot, row(old), row(states[spot.index()]));
        }
    }

    /// Takes the stone's own point out, and then follows its four lines.
    #[inline(always)]
    fn follow_lines(&mut self, changes: &PatternChanges, codebook: &Codebook) {
        let covered = self.points[changes.spot().index()];
        self.swap_row(changes.spot(), &covered, &self.activation.buried());
        changes.for_each(
            #[inline(always)]
            |spot, slant, old, new| {
                let rows = &codebook[slant as usize];
                self.swap_row(spot, &rows[old.index()], &rows[new.index()]);
            },
        );
        self.undo.changed = self.changed;
    }

    #[inline(always)]
    fn swap_row(&mut self, spot: Spot, old: &Vector, new: &Vector) {
        let before = self.points[spot.index()];
        let after = before.plus(new).minus(old);
        self.points[spot.index()] = after;
        let (activation, sum) = (self.activation, &mut self.sums[self.patches.of(spot)]);
        let added = activation.for_region(after, self.cpu);
        *sum = sum.plus(&added.minus(&activation.for_region(before, self.cpu)));
        self.undo.points[self.changed % UNDO_SLOTS] = before;
        self.undo.spots[self.changed % UNDO_SLOTS] = spot;
        self.changed += 1;
    }
}
