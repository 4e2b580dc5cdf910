//! Each point's channels and their sum over the board, brought up to date only when asked for.

use super::layout::MAX_CHANNEL;
use super::vector::Vector;
use crate::board::{Board, Pattern, PatternChanges, Spot};

/// The most points whose patterns one move changes: four on each side, on four lines.
const MOST_CHANGED: usize = 32;

/// A row for each [`Pattern`].
pub type Codebook = [Vector; Pattern::COUNT];

/// What it takes to undo one applied move.
#[derive(Clone)]
struct Undo {
    points: [Vector; MOST_CHANGED],
    spots: [Spot; MOST_CHANGED],
    changed: usize,
    pooled: Vector,
}

pub struct Accumulator {
    codebook: Box<Codebook>,
    /// For each empty point, the sum of its four lines' rows.
    points: [Vector; Spot::SLOTS],
    /// The sum of the empty points' channels, as unsigned numbers.
    pooled: Vector,
    /// The moves played, of which the first `applied` have reached `points` and `pooled`.
    moves: Vec<PatternChanges>,
    applied: usize,
    undos: Vec<Undo>,
}

impl Accumulator {
    pub fn new(codebook: Box<Codebook>) -> Self {
        let (points, pooled) = ([Vector::ZERO; Spot::SLOTS], Vector::ZERO);
        Self { codebook, points, pooled, moves: Vec::new(), applied: 0, undos: Vec::new() }
    }

    pub fn reset(&mut self, board: &Board) {
        self.moves.clear();
        (self.applied, self.pooled) = (0, Vector::ZERO);
        for spot in board.empty() {
            let rows = board.patterns(spot).map(|pattern| &self.codebook[pattern.index()]);
            self.points[spot.index()] = rows.into_iter().fold(Vector::ZERO, Vector::plus);
            self.pooled = self.pooled.plus(&self.channels(spot));
        }
    }

    #[inline]
    pub fn push(&mut self, changes: PatternChanges) {
        self.moves.push(changes);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.moves.pop();
        if self.applied > self.moves.len() {
            self.applied -= 1;
            let undo = &self.undos[self.applied];
            for (spot, point) in undo.spots.iter().zip(&undo.points).take(undo.changed) {
                self.points[spot.index()] = *point;
            }
            self.pooled = undo.pooled;
        }
    }

    /// Applies the moves that are waiting, and returns the sum over the board.
    #[inline(always)]
    pub fn catch_up(&mut self) -> Vector {
        while let Some(&changes) = self.moves.get(self.applied) {
            self.apply(&changes);
        }
        self.pooled
    }

    /// The channels of an empty spot, as of the last [`Accumulator::catch_up`].
    #[inline(always)]
    pub fn channels(&self, spot: Spot) -> Vector {
        self.points[spot.index()].clipped(MAX_CHANNEL)
    }

    #[inline(always)]
    fn apply(&mut self, changes: &PatternChanges) {
        if self.applied == self.undos.len() {
            self.add_undo();
        }
        let mut pooled = self.pooled.minus(&self.channels(changes.spot()));
        let (undo, mut changed) = (&mut self.undos[self.applied], 0);
        let (points, codebook) = (&mut self.points, &*self.codebook);
        changes.for_each(
            #[inline(always)]
            |spot, old, new| {
                let before = points[spot.index()];
                let after = before.plus(&codebook[new.index()]).minus(&codebook[old.index()]);
                pooled =
                    pooled.plus(&after.clipped(MAX_CHANNEL)).minus(&before.clipped(MAX_CHANNEL));
                points[spot.index()] = after;
                undo.points[changed % MOST_CHANGED] = before;
                undo.spots[changed % MOST_CHANGED] = spot;
                changed += 1;
            },
        );
        (undo.changed, undo.pooled) = (changed, self.pooled);
        self.pooled = pooled;
        self.applied += 1;
    }

    #[cold]
    fn add_undo(&mut self) {
        let (points, spots) = ([Vector::ZERO; MOST_CHANGED], [Spot::NONE; MOST_CHANGED]);
        self.undos.push(Undo { points, spots, changed: 0, pooled: Vector::ZERO });
    }
}
