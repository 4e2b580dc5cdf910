//! Patterns: the four points on each side of a spot along one line, for both colours at once.
//!
//! A pattern tells more than a pair of shapes, and is the same under every rule.

use super::lines::{Neighbour, Star};
use super::tables::{POINT_BITS, REACH, SIDE_STATES, STONE_BITS, Shape, Tables, Window};
use super::{Board, Spot};
use crate::game::{Color, Rule};

/// A class for each of the two sides, in either order: a line and its mirror image are one pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(usize);

/// Freestyle looks no further than four points, so its classes are those of a pattern.
const TABLES: Tables = Tables::of(Rule::Freestyle);

impl Pattern {
    /// The number of classes of one side.
    pub const SIDES: usize = 79;
    /// One more than any [`Pattern::index`].
    pub const COUNT: usize = Self::SIDES * (Self::SIDES + 1) / 2;

    #[inline]
    fn of(window: Window) -> Self {
        let [before, after] = TABLES.classes(window);
        Self::of_sides(before, after)
    }

    /// The pattern whose sides have these classes.
    #[inline]
    pub fn of_sides(one: usize, other: usize) -> Self {
        let (low, high) = (one.min(other), one.max(other));
        Self(high * (high + 1) / 2 + low)
    }

    /// A number below [`Pattern::COUNT`].
    #[inline]
    pub fn index(self) -> usize {
        self.0
    }

    /// How Black and how White sees each pattern under `rule`, in the order of their indices.
    pub fn describe_all(rule: Rule) -> impl Iterator<Item = [PatternView; 2]> {
        // One state of each side for each class, with the fifth point empty.
        let mut examples = [[0; Self::SIDES]; 2];
        for state in 0..(SIDE_STATES >> POINT_BITS) as u64 {
            let sides = [state << POINT_BITS, state << ((REACH + 1) * POINT_BITS)];
            for (side, bits) in sides.into_iter().enumerate() {
                examples[side][TABLES.classes(Window(bits))[side]] = bits;
            }
        }
        let [befores, afters] = examples;
        let windows = (0..Self::SIDES)
            .flat_map(move |high| (0..=high).map(move |low| Window(befores[high] | afters[low])));
        windows.map(move |window| {
            let shapes = Color::BOTH.map(|color| Tables::of(rule).shape(window, color));
            Color::BOTH.map(|color| PatternView {
                sides: TABLES.classes([window, window.with_colors_swapped()][color]),
                own: shapes[color],
                other: shapes[!color],
            })
        })
    }
}

/// How a line lies. Stones along a diagonal are further apart, and so work together differently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slant {
    /// A row or a column.
    Straight,
    /// Either diagonal.
    Diagonal,
}

impl Slant {
    /// The slant of the line in `direction`, as [`Board::patterns`] counts them.
    #[inline(always)]
    pub fn of(direction: usize) -> Self {
        if direction < 2 { Self::Straight } else { Self::Diagonal }
    }
}

/// A pattern as one colour sees it.
#[derive(Clone, Copy)]
pub struct PatternView {
    /// The classes that the sides would have if this colour were Black.
    pub sides: [usize; 2],
    /// The shape that this colour would make.
    pub own: Shape,
    /// The shape that the other colour would make.
    pub other: Shape,
}

/// What one move does to the patterns around it. It can be read after the board has moved on.
#[derive(Clone, Copy)]
pub struct PatternChanges {
    before: Star,
    color: Color,
}

impl PatternChanges {
    /// The spot played.
    #[inline]
    pub fn spot(&self) -> Spot {
        self.before.spot
    }

    /// The colour of the new stone.
    #[inline]
    pub fn color(&self) -> Color {
        self.color
    }

    /// Shows `visit` each empty spot whose pattern changes, with the slant of that line, its old
    /// pattern and its new.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Spot, Slant, Pattern, Pattern)) {
        let stone = u64::from(STONE_BITS[self.color]) << (2 * REACH * POINT_BITS);
        for neighbour in Neighbour::each(self.before.affected(&TABLES)) {
            let old = self.before.window(neighbour);
            let new = Window(old.0 | stone >> (neighbour.place() * POINT_BITS));
            let slant = Slant::of(neighbour.direction());
            visit(neighbour.of(self.spot()), slant, Pattern::of(old), Pattern::of(new));
        }
    }
}

impl Board {
    /// The patterns on the four lines through `spot`.
    #[inline(always)]
    pub fn patterns(&self, spot: Spot) -> [Pattern; 4] {
        let mut patterns = [Pattern(0); 4];
        // `array::from_fn` would be a call, and so be compiled without BMI2.
        for (direction, pattern) in patterns.iter_mut().enumerate() {
            *pattern = Pattern::of(self.lines.window(spot, direction));
        }
        patterns
    }

    /// What playing `spot` would do to the patterns.
    #[inline]
    pub fn pattern_changes(&self, spot: Spot) -> PatternChanges {
        PatternChanges { before: self.lines.star(spot), color: self.to_move }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_of_sides_is_that_of_the_tables() {
        let classes = (0..SIDE_STATES as u64).map(|state| TABLES.classes(Window(state))[0]);
        assert_eq!(classes.max(), Some(Pattern::SIDES - 1));
    }
}
