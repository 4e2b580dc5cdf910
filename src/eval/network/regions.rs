//! Regions, which tell the network what lies near what. The board is cut into patches, and a
//! region is a square of them.

use crate::board::{Spot, SpotSet};
use crate::game::Size;

/// The most patches of any grid.
pub const PATCHES: usize = Grid::OVERLAPPING.patches();
/// The most regions of any grid.
pub const REGIONS: usize = Grid::OVERLAPPING.regions();

/// How a board is cut into patches and regions. Both are numbered row by row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    /// The patches along each side of the board. It is odd, so that mirror images are cut alike.
    pub(super) bands: usize,
    /// The patches along each side of a region.
    span: usize,
}

impl Grid {
    /// Nine regions, of one patch each.
    pub const DISJOINT: Self = Self { bands: 3, span: 1 };
    /// Sixteen regions, of four patches each. Stones that a border of one parts are together in
    /// another.
    pub const OVERLAPPING: Self = Self { bands: 5, span: 2 };

    /// The number of patches.
    #[inline(always)]
    pub const fn patches(self) -> usize {
        self.bands * self.bands
    }

    /// The number of regions.
    #[inline(always)]
    pub const fn regions(self) -> usize {
        self.regions_across() * self.regions_across()
    }

    /// The regions along each side of the board.
    #[inline(always)]
    pub const fn regions_across(self) -> usize {
        self.bands + 1 - self.span
    }

    /// The length of each list that [`Grid::patches_of`] and [`Grid::regions_of`] give.
    #[inline(always)]
    pub const fn overlap(self) -> usize {
        self.span * self.span
    }

    /// The sum of the regions' layers is divided by one shifted left by this, so that it stays
    /// within two inputs of a layer.
    #[inline(always)]
    pub const fn crowding_bits(self) -> u32 {
        self.regions().div_ceil(Self::DISJOINT.regions()).ilog2()
    }

    /// The patches that make up `region`.
    #[inline(always)]
    pub fn patches_of(self, region: usize) -> impl Iterator<Item = usize> {
        self.patches_at(region / self.regions_across(), region % self.regions_across())
    }

    /// The same for the region in `row` and `column`.
    #[inline(always)]
    pub(super) fn patches_at(self, row: usize, column: usize) -> impl Iterator<Item = usize> {
        let patch = move |at| (row + at / self.span) * self.bands + column + at % self.span;
        (0..self.overlap()).map(patch)
    }

    /// The regions that hold `patch`. At the board's edge they are fewer, and each is repeated.
    #[inline(always)]
    pub fn regions_of(self, patch: usize) -> impl Iterator<Item = usize> {
        let (row, column, across) = (patch / self.bands, patch % self.bands, self.regions_across());
        let back = move |band: usize, steps| band.saturating_sub(steps).min(across - 1);
        let region = move |at| back(row, at / self.span) * across + back(column, at % self.span);
        (0..self.overlap()).map(region)
    }
}

/// The patch of each spot of one board.
#[derive(Clone)]
pub struct Patches {
    of_spot: [u8; Spot::SLOTS],
    members: Vec<SpotSet>,
}

impl Patches {
    /// The patches of `grid` on a board of `size`.
    pub fn new(grid: Grid, size: Size) -> Self {
        let band = |at: u8, side: usize| (2 * usize::from(at) + 1) * grid.bands / (2 * side);
        let members = vec![SpotSet::EMPTY; grid.patches()];
        let mut patches = Self { of_spot: [0; Spot::SLOTS], members };
        for point in size.points() {
            let patch = band(point.y, size.height()) * grid.bands + band(point.x, size.width());
            patches.of_spot[Spot::of(point).index()] = patch as u8;
            patches.members[patch].insert(Spot::of(point));
        }
        patches
    }

    /// A number below [`PATCHES`].
    #[inline(always)]
    pub fn of(&self, spot: Spot) -> usize {
        usize::from(self.of_spot[spot.index()]).min(PATCHES - 1)
    }

    /// The number of patches.
    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.members.len()
    }

    /// A bit for each patch that holds any of `spots`.
    #[inline(always)]
    pub(super) fn holding(&self, spots: SpotSet) -> u32 {
        let mut holding = 0;
        for (patch, &members) in self.members.iter().enumerate() {
            holding |= u32::from(!(members & spots).is_empty()) << patch;
        }
        holding
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_lists_each_region_that_holds_it_equally_often() {
        for grid in [Grid::DISJOINT, Grid::OVERLAPPING] {
            for patch in 0..grid.patches() {
                let holds = |&region: &usize| grid.patches_of(region).any(|it| it == patch);
                let holding: Vec<usize> = (0..grid.regions()).filter(holds).collect();
                let mut wanted = holding.repeat(grid.overlap() / holding.len());
                let mut listed: Vec<usize> = grid.regions_of(patch).collect();
                wanted.sort();
                listed.sort();
                assert_eq!(listed, wanted);
            }
        }
        assert!(Grid::OVERLAPPING.patches_of(7).eq([8, 9, 13, 14]));
    }
}
