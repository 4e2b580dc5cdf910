//! The spots near enough to a stone to be worth searching.

use super::spot::{Spot, SpotSet};
use crate::game::{Point, Size};

/// A stone's vicinity is a square of this radius, and its four lines out to [`LINE_RADIUS`].
const SQUARE_RADIUS: u8 = 2;
const LINE_RADIUS: u8 = 4;

static VICINITIES: [SpotSet; Spot::SLOTS] = {
    let mut table = [SpotSet::EMPTY; Spot::SLOTS];
    let mut index = 0;
    while index < Size::MAX_SIDE * Size::MAX_SIDE {
        table[index] = around(Spot::from_index(index).point());
        index += 1;
    }
    table
};

const fn around(stone: Point) -> SpotSet {
    let mut set = SpotSet::EMPTY;
    let mut y = stone.y.saturating_sub(LINE_RADIUS);
    while y <= stone.y + LINE_RADIUS && (y as usize) < Size::MAX_SIDE {
        let mut x = stone.x.saturating_sub(LINE_RADIUS);
        while x <= stone.x + LINE_RADIUS && (x as usize) < Size::MAX_SIDE {
            let (dx, dy) = (x.abs_diff(stone.x), y.abs_diff(stone.y));
            if dx == 0 || dy == 0 || dx == dy || (dx <= SQUARE_RADIUS && dy <= SQUARE_RADIUS) {
                set.insert(Spot::of(Point::new(x, y)));
            }
            x += 1;
        }
        y += 1;
    }
    set
}

/// The spots near `stone`, on the board or off it.
#[inline]
pub fn vicinity(stone: Spot) -> SpotSet {
    VICINITIES[stone.index()]
}
