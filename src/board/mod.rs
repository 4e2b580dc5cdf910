//! The board that searches play on: lines, the threat map, fouls and defence sets.

mod cpu;
mod defence;
mod fouls;
mod lines;
mod pattern;
mod quick_win;
mod sketch;
mod spot;
mod stage;
mod tables;
#[cfg(test)]
mod tests;
mod threat_map;
mod vicinity;

pub use cpu::{Cpu, prefetch};
pub use pattern::{Pattern, PatternChanges, PatternView, Slant};
pub use quick_win::Win;
pub use sketch::{Sketch, Stone};
pub use spot::{Spot, SpotSet, bits};
pub use stage::Stage;
pub use tables::{COMBINATIONS, Code, SHAPE_SLOTS, Shape, Threat};
pub use threat_map::Prospect;
pub use vicinity::vicinity;

use crate::game::{Color, Position, Rule, Size, hash};
use lines::{Lines, Star};
use tables::Tables;
use threat_map::{Changes, ThreatMap};

/// A position with everything that a search asks of it kept up to date.
#[derive(Clone)]
pub struct Board {
    /// The instructions that this board, and the code that searches it, may use.
    pub cpu: Cpu,
    rule: Rule,
    size: Size,
    to_move: Color,
    key: u64,
    lines: Lines,
    map: ThreatMap,
    empty: SpotSet,
    /// The union of the stones' vicinities.
    near: SpotSet,
    /// The first `plies` records are the moves played. The rest are kept for reuse.
    records: Vec<Record>,
    plies: usize,
    /// The value of `plies` at which the game is drawn.
    last_ply: usize,
}

/// What it takes to undo a move.
#[derive(Clone, Default)]
struct Record {
    spot: Spot,
    key: u64,
    near: SpotSet,
    changes: Changes,
}

impl Board {
    /// Beyond any game.
    const NO_LAST_PLY: usize = 2 * Spot::SLOTS;

    /// Records are large, so a few moves should not move them again and again.
    const RECORDS_AT_ONCE: usize = 32;

    /// Sets `position` up. Its stones cannot be undone.
    pub fn new(position: &Position) -> Self {
        let lines = Lines::new(position);
        let empty = position.empty_points().map(Spot::of).collect();
        let vicinities = position.filled().iter().map(|&point| vicinity(Spot::of(point)));
        Self {
            cpu: Cpu::detect(),
            rule: position.rule(),
            size: position.size(),
            to_move: position.to_move(),
            key: position.key(),
            map: ThreatMap::new(&lines, empty),
            lines,
            empty,
            near: vicinities.fold(SpotSet::EMPTY, |near, vicinity| near | vicinity),
            records: Vec::new(),
            plies: 0,
            last_ply: Self::NO_LAST_PLY,
        }
    }

    /// The rule.
    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Each stone, with its colour.
    pub fn stones(&self) -> impl Iterator<Item = (Spot, Color)> {
        let filled = self.size.points().map(Spot::of).filter(|&spot| !self.empty.contains(spot));
        filled.filter_map(|spot| Some((spot, self.lines.stone(spot)?)))
    }

    /// The side to move.
    #[inline]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// How many more moves may be played before the game is called a draw.
    #[inline]
    pub fn plies_left(&self) -> usize {
        self.last_ply.saturating_sub(self.plies)
    }

    /// Calls the game a draw after `plies` more moves. The key does not tell of this.
    pub fn set_plies_left(&mut self, plies: usize) {
        self.last_ply = self.plies + plies;
    }

    /// The Zobrist key.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The key that playing `spot` would give.
    #[inline]
    pub fn key_after(&self, spot: Spot) -> u64 {
        self.key ^ hash::stone_key(spot.index(), self.to_move) ^ hash::WHITE_TO_MOVE
    }

    /// The empty spots.
    #[inline]
    pub fn empty(&self) -> SpotSet {
        self.empty
    }

    /// The empty spots near a stone, or all of them if there are none such.
    #[inline]
    pub fn candidates(&self) -> SpotSet {
        let near = self.near & self.empty;
        if near.is_empty() { self.empty } else { near }
    }

    /// What a stone on `spot` would make.
    #[inline]
    pub fn prospect(&self, spot: Spot) -> Prospect {
        self.map.prospect(spot)
    }

    /// The spots where `color` would make `threat`, which is not [`Threat::None`].
    #[inline]
    pub fn spots(&self, color: Color, threat: Threat) -> SpotSet {
        self.map.spots(color, threat)
    }

    /// Whether `color` can make `threat` somewhere.
    #[inline]
    pub fn has(&self, color: Color, threat: Threat) -> bool {
        self.map.count(color, threat) > 0
    }

    /// The spots where `color` would make a four of any kind. Some may be double-three fouls.
    #[inline]
    pub fn fours(&self, color: Color) -> SpotSet {
        self.spots(color, Threat::Four)
            | self.spots(color, Threat::FourThree)
            | self.spots(color, Threat::OpenFour)
    }

    /// Whether [`Board::fours`] has any.
    #[inline]
    pub fn has_four(&self, color: Color) -> bool {
        self.four_count(color) > 0
    }

    /// How many [`Board::fours`] has.
    #[inline]
    pub fn four_count(&self, color: Color) -> usize {
        let count = |threat| self.map.count(color, threat);
        count(Threat::Four) + count(Threat::FourThree) + count(Threat::OpenFour)
    }

    /// Plays a stone for the side to move on the empty `spot`.
    pub fn play(&mut self, spot: Spot) {
        self.cpu.run(
            #[inline(always)]
            || self.play_observed(spot, |_, _| {}),
        );
    }

    /// As [`Board::play`] at half the cost, for callers that read only threats. Until the move is
    /// undone, shapes below [`Shape::Three`] may be mistaken for one another.
    pub fn play_tactically(&mut self, spot: Spot) {
        let color = self.to_move;
        self.cpu.run(
            #[inline(always)]
            || {
                self.place(spot, |star, tables| star.threatened(tables, color), |_, _| {});
            },
        );
    }

    /// As [`Board::play`], showing `observe` each prospect that may change, before and after.
    #[inline(always)]
    pub fn play_observed(&mut self, spot: Spot, observe: impl FnMut(Prospect, Prospect)) {
        self.place(spot, Star::affected, observe);
    }

    #[inline(always)]
    fn place(
        &mut self,
        spot: Spot,
        to_redo: impl FnOnce(&Star, &Tables) -> u64,
        observe: impl FnMut(Prospect, Prospect),
    ) {
        debug_assert!(self.empty.contains(spot));
        if self.plies == self.records.len() {
            self.add_record();
        }
        let key = self.key_after(spot);
        self.toggle_stone(spot);
        self.to_move = !self.to_move;
        let record = &mut self.records[self.plies];
        self.plies += 1;
        (record.spot, record.key, record.near) = (spot, self.key, self.near);
        self.key = key;
        self.near |= vicinity(spot);
        let star = self.lines.star(spot);
        let neighbours = to_redo(&star, &self.lines.tables);
        self.map.update(self.lines.tables, &star, neighbours, &mut record.changes, observe);
    }

    /// Takes the latest stone back.
    pub fn undo(&mut self) {
        self.cpu.run(
            #[inline(always)]
            || self.undo_inline(),
        );
    }

    /// As [`Board::undo`], for a caller that is inside [`Cpu::run`] already.
    #[inline(always)]
    pub fn undo_inline(&mut self) {
        self.plies -= 1;
        let record = &self.records[self.plies];
        let spot = record.spot;
        (self.key, self.near) = (record.key, record.near);
        self.map.revert(spot, &record.changes);
        self.to_move = !self.to_move;
        self.toggle_stone(spot);
    }

    /// Hands the move to the other side. A second pass undoes it.
    #[inline]
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.key ^= hash::WHITE_TO_MOVE;
    }

    /// What `look` sees after `spot` is played [tactically](Board::play_tactically).
    #[inline]
    pub fn after<T>(&mut self, spot: Spot, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play_tactically(spot);
        let result = look(self);
        self.undo();
        result
    }

    /// What `look` sees after a pass. The pass stands for a move, so it brings a draw nearer.
    #[inline]
    pub fn after_pass<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let last_ply = self.last_ply;
        self.last_ply = last_ply.saturating_sub(1);
        self.pass();
        let result = look(self);
        self.pass();
        self.last_ply = last_ply;
        result
    }

    #[inline(always)]
    fn toggle_stone(&mut self, spot: Spot) {
        self.lines.toggle(spot, self.to_move);
        self.empty.toggle(spot);
    }

    #[cold]
    fn add_record(&mut self) {
        self.records.reserve(Self::RECORDS_AT_ONCE);
        self.records.push(Record::default());
    }
}
