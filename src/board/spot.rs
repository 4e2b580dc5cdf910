//! Points as array indices, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::game::{DIRECTIONS, Point, Size};

const STRIDE: usize = Size::MAX_SIDE;
const WORD_BITS: usize = u64::BITS as usize;
const WORDS: usize = Spot::SLOTS / WORD_BITS;

/// A point, packed into an array index that is the same on every board size.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot(u16);

impl Spot {
    /// The length of an array by spot. It is a power of two, so that indexing needs no check.
    pub const SLOTS: usize = Point::SLOTS;
    /// Stands for no move. It lies off every board.
    pub const NONE: Self = Self(Self::SLOTS as u16 - 1);

    /// The spot of a point that is on some board.
    pub const fn of(point: Point) -> Self {
        Self(point.slot() as u16)
    }

    /// The spot with this [`Spot::index`].
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// A number below [`Spot::SLOTS`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::SLOTS
    }

    /// The column and row.
    #[inline]
    pub const fn point(self) -> Point {
        Point::new((self.index() % STRIDE) as u8, (self.index() / STRIDE) as u8)
    }

    /// The change of index that `steps` along one of the four directions make.
    pub(super) const fn distance(direction: usize, steps: i32) -> i16 {
        let (dx, dy) = DIRECTIONS[direction];
        ((dy * STRIDE as i32 + dx) * steps) as i16
    }

    #[inline]
    pub(super) const fn moved(self, distance: i16) -> Self {
        Self(self.0.wrapping_add_signed(distance))
    }
}

impl fmt::Debug for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.point())
    }
}

/// A set of spots in one cache line.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct SpotSet([u64; WORDS]);

impl SpotSet {
    /// No spots.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// Adds `spot`.
    #[inline]
    pub const fn insert(&mut self, spot: Spot) {
        self.0[spot.index() / WORD_BITS] |= 1 << (spot.index() % WORD_BITS);
    }

    /// Adds `spot` if `is_member`, without a branch.
    #[inline]
    pub fn insert_if(&mut self, spot: Spot, is_member: bool) {
        self.0[spot.index() / WORD_BITS] |= u64::from(is_member) << (spot.index() % WORD_BITS);
    }

    /// Takes `spot` out.
    #[inline]
    pub fn remove(&mut self, spot: Spot) {
        self.0[spot.index() / WORD_BITS] &= !(1 << (spot.index() % WORD_BITS));
    }

    /// Adds `spot` if it is absent, and removes it otherwise.
    #[inline]
    pub fn toggle(&mut self, spot: Spot) {
        self.0[spot.index() / WORD_BITS] ^= 1 << (spot.index() % WORD_BITS);
    }

    /// Whether `spot` is a member.
    #[inline]
    pub fn contains(&self, spot: Spot) -> bool {
        self.0[spot.index() / WORD_BITS] >> (spot.index() % WORD_BITS) & 1 != 0
    }

    /// Whether there is no member.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// A number that few other sets have.
    #[inline(always)]
    pub fn digest(&self) -> u32 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        // Each word is turned another way, so that spots a word apart do not look alike.
        const TURN: u32 = 7;
        let folded = self.0.iter().fold(0u64, |folded, word| folded.rotate_left(TURN) ^ word);
        (folded.wrapping_mul(GOLDEN_RATIO) >> u32::BITS) as u32
    }

    /// Visits the members, lowest index first. On a large set this is quicker than an iterator.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Spot)) {
        for index in 0..WORDS {
            for bit in bits(self.0[index]) {
                visit(Spot::from_index(index * WORD_BITS + bit));
            }
        }
    }

    /// The member with the lowest index.
    #[inline]
    pub fn first(&self) -> Option<Spot> {
        self.into_iter().next()
    }

    #[inline]
    fn combine(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| combine(self.0[index], other.0[index])))
    }
}

impl BitOr for SpotSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitOrAssign for SpotSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for SpotSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for SpotSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl Extend<Spot> for SpotSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Spot>>(&mut self, spots: I) {
        spots.into_iter().for_each(|spot| self.insert(spot));
    }
}

impl FromIterator<Spot> for SpotSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(spots);
        set
    }
}

impl IntoIterator for SpotSet {
    type Item = Spot;
    type IntoIter = Members;

    #[inline]
    fn into_iter(self) -> Members {
        let filled =
            (0..WORDS).fold(0, |bits, index| bits | u32::from(self.0[index] != 0) << index);
        Members { words: self.0, filled }
    }
}

impl fmt::Debug for SpotSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The members of a [`SpotSet`], lowest index first.
pub struct Members {
    words: [u64; WORDS],
    /// A bit for each word with members left. Skipping empty words by a branch would mispredict.
    filled: u32,
}

impl Iterator for Members {
    type Item = Spot;

    #[inline]
    fn next(&mut self) -> Option<Spot> {
        if self.filled == 0 {
            return None;
        }
        let index = self.filled.trailing_zeros() as usize % WORDS;
        let word = self.words[index];
        let rest = word & word.wrapping_sub(1);
        self.words[index] = rest;
        self.filled ^= u32::from(rest == 0) << index;
        Some(Spot::from_index(index * WORD_BITS + word.trailing_zeros() as usize))
    }
}

/// The places of the set bits of `mask`, lowest first.
#[inline]
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let place = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            place
        })
    })
}
