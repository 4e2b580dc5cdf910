//! The part of a line that decides what one stone makes.

use crate::glossary::REACH;

/// A point as one colour sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// An empty point.
    Empty,
    /// A stone of this colour.
    Own,
    /// A stone of the other colour.
    Enemy,
    /// Off the board, or blocked.
    Edge,
}

impl Mark {
    /// Whether a five can hold this point.
    pub(crate) fn is_usable(self) -> bool {
        matches!(self, Self::Empty | Self::Own)
    }
}

/// The points on the two sides of an own stone, nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window([[Mark; REACH]; 2]);

impl Window {
    /// One more than the largest [`Window::key`].
    pub(crate) const KEYS: usize = 4usize.pow(2 * REACH as u32);

    /// Forgets what lies behind an obstacle, so that windows that play alike are equal.
    pub fn new(mut sides: [[Mark; REACH]; 2]) -> Self {
        for side in &mut sides {
            if let Some(obstacle) = side.iter().position(|mark| !mark.is_usable()) {
                side[obstacle + 1..].fill(Mark::Edge);
            }
        }
        Self(sides)
    }

    pub(crate) fn key(self) -> usize {
        self.0.as_flattened().iter().fold(0, |key, &mark| key * 4 + mark as usize)
    }

    /// The length of the unbroken run through the stone, and what ends it on each side.
    pub(crate) fn run(self) -> (usize, [Mark; 2]) {
        let stones = self.0.map(|side| side.iter().take_while(|&&mark| mark == Mark::Own).count());
        let end = |side: usize| self.0[side].get(stones[side]).copied().unwrap_or(Mark::Own);
        (stones[0] + 1 + stones[1], [end(0), end(1)])
    }

    /// The windows that one more `mark` can make.
    pub(crate) fn successors(self, mark: Mark) -> impl Iterator<Item = Self> {
        (0..2 * REACH).filter_map(move |index| {
            let mut sides = self.0;
            let point = &mut sides.as_flattened_mut()[index];
            let was_empty = std::mem::replace(point, mark) == Mark::Empty;
            was_empty.then(|| Self::new(sides))
        })
    }
}
