//! Every row, column and diagonal as one machine word.

use super::spot::{Spot, SpotSet, bits};
use super::tables::{
    Code, EDGE_BITS, POINT_BITS, REACH, SHAPE_BITS, STONE_BITS, Shape, Tables, Window,
};
use crate::game::{Cell, Color, Position, Size};

/// The room for one direction's lines. Diagonals are the most numerous.
const LINES_PER_DIRECTION: usize = (2 * Size::MAX_SIDE).next_power_of_two();

/// Where a spot lies in one direction: its line's word, and the shift that gives its window.
#[derive(Clone, Copy)]
struct Crossing {
    word: u8,
    shift: u8,
}

static CROSSINGS: [[Crossing; 4]; Spot::SLOTS] = {
    const fn crossing(direction: usize, line: u8, place: u8) -> Crossing {
        let word = (direction * LINES_PER_DIRECTION) as u8 + line;
        Crossing { word, shift: place * POINT_BITS as u8 }
    }
    let mut table = [[crossing(0, 0, 0); 4]; Spot::SLOTS];
    let mut index = 0;
    while index < Size::MAX_SIDE * Size::MAX_SIDE {
        let (x, y) = (Spot::from_index(index).point().x, Spot::from_index(index).point().y);
        let falling = Size::MAX_SIDE as u8 + x - y;
        table[index] =
            [crossing(0, y, x), crossing(1, x, y), crossing(2, falling, y), crossing(3, x + y, y)];
        index += 1;
    }
    table
};

/// A point on one of the four lines through a spot: a direction, and a place in that window.
/// A set of neighbours is one word, so that a single loop can walk all four lines.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    direction: usize,
    place: usize,
}

impl Neighbour {
    pub const SLOTS: usize = u64::BITS as usize;
    /// The spot itself.
    pub const MIDDLE: Self = Self { direction: 0, place: REACH };
    const PER_DIRECTION: usize = Self::SLOTS / 4;

    #[inline]
    pub fn each(set: u64) -> impl Iterator<Item = Self> {
        bits(set).map(|index| Self {
            direction: index / Self::PER_DIRECTION,
            place: index % Self::PER_DIRECTION,
        })
    }

    /// The set of the `places` along `direction`.
    #[inline]
    pub fn set(direction: usize, places: u64) -> u64 {
        places << (direction * Self::PER_DIRECTION)
    }

    #[inline]
    pub fn index(self) -> usize {
        (self.direction * Self::PER_DIRECTION + self.place) % Self::SLOTS
    }

    #[inline]
    pub fn direction(self) -> usize {
        self.direction
    }

    #[inline]
    pub fn place(self) -> usize {
        self.place
    }

    #[inline]
    pub fn bit(self) -> u64 {
        1 << self.index()
    }

    #[inline]
    pub fn of(self, spot: Spot) -> Spot {
        const DISTANCES: [i16; Neighbour::SLOTS] = {
            let mut table = [0; Neighbour::SLOTS];
            let mut index = 0;
            while index < table.len() {
                let steps = (index % Neighbour::PER_DIRECTION) as i32 - REACH as i32;
                table[index] = Spot::distance(index / Neighbour::PER_DIRECTION, steps);
                index += 1;
            }
            table
        };
        spot.moved(DISTANCES[self.index()])
    }
}

/// The stones, two bits a point, with [`REACH`] points of edge at both ends of each line.
#[derive(Clone)]
pub(super) struct Lines {
    pub tables: Tables,
    words: [u64; 4 * LINES_PER_DIRECTION],
}

impl Lines {
    pub fn new(position: &Position) -> Self {
        let all_edge = [u64::MAX; 4 * LINES_PER_DIRECTION];
        let mut lines = Self { tables: Tables::of(position.rule()), words: all_edge };
        for point in position.size().points() {
            let bits = match position.cell(point) {
                Cell::Empty => 0,
                Cell::Stone(color) => STONE_BITS[color],
                Cell::Blocked => EDGE_BITS,
            };
            lines.flip(Spot::of(point), bits ^ EDGE_BITS);
        }
        lines
    }

    /// Places a stone on an empty spot, or lifts it again.
    #[inline]
    pub fn toggle(&mut self, spot: Spot, color: Color) {
        self.flip(spot, STONE_BITS[color]);
    }

    #[inline]
    fn flip(&mut self, spot: Spot, bits: u8) {
        let in_window = u64::from(bits) << (REACH * POINT_BITS);
        for crossing in &CROSSINGS[spot.index()] {
            self.words[usize::from(crossing.word)] ^= in_window << crossing.shift;
        }
    }

    #[inline]
    pub fn window(&self, spot: Spot, direction: usize) -> Window {
        let crossing = CROSSINGS[spot.index()][direction];
        Window(self.words[usize::from(crossing.word)] >> crossing.shift)
    }

    /// The colour of the stone on `spot`, if it has one.
    #[inline]
    pub fn stone(&self, spot: Spot) -> Option<Color> {
        let bits = (self.window(spot, 0).0 >> (REACH * POINT_BITS)) as u8 & EDGE_BITS;
        Color::BOTH.into_iter().find(|&color| STONE_BITS[color] == bits)
    }

    #[inline]
    pub fn shape(&self, spot: Spot, direction: usize, color: Color) -> Shape {
        self.tables.shape(self.window(spot, direction), color)
    }

    /// What `color` would make at `spot`, found without the threat map.
    #[inline]
    pub fn code(&self, spot: Spot, color: Color) -> Code {
        self.tables.code(self.shapes(spot, color), color)
    }

    /// The four shapes that `color` would make at `spot`, packed.
    #[inline(always)]
    pub fn shapes(&self, spot: Spot, color: Color) -> u16 {
        const LOW_SHAPE: u8 = (1 << SHAPE_BITS) - 1;
        (0..4).fold(0, |shapes, line| {
            let pair = self.tables.shape_pair(self.window(spot, line));
            let shape = pair >> (color as usize * SHAPE_BITS) & LOW_SHAPE;
            shapes | u16::from(shape) << (line * SHAPE_BITS)
        })
    }

    /// The four lines through `spot`.
    #[inline]
    pub fn star(&self, spot: Spot) -> Star {
        let lines = CROSSINGS[spot.index()].map(|crossing| {
            let line = self.words[usize::from(crossing.word)];
            line.rotate_right(crossing.shift.into()).rotate_left((REACH * POINT_BITS) as u32)
        });
        Star { spot, lines }
    }

    /// The empty spots along `direction` that bear on a shape at `spot`, each with the window
    /// that a stone of `color` there would leave at `spot`.
    #[inline]
    pub fn trials(
        &self,
        spot: Spot,
        direction: usize,
        color: Color,
    ) -> impl Iterator<Item = (Spot, Window)> + use<> {
        let window = self.window(spot, direction);
        Neighbour::each(Neighbour::set(direction, self.tables.affected(window)))
            .map(move |neighbour| (neighbour.of(spot), window.with(neighbour.place, color)))
    }

    /// The empty spots that bear on any shape at `spot`.
    pub fn influences(&self, spot: Spot) -> SpotSet {
        let neighbours = Neighbour::each(self.star(spot).affected(&self.tables));
        neighbours.map(|neighbour| neighbour.of(spot)).collect()
    }
}

/// The four lines through a spot.
#[derive(Clone, Copy)]
pub(super) struct Star {
    pub spot: Spot,
    /// Each line, turned so that the window of its first neighbour is lowest.
    lines: [u64; 4],
}

impl Star {
    /// The window of the spot itself.
    #[inline]
    pub fn middle(&self, direction: usize) -> Window {
        Window(self.lines[direction] >> (REACH * POINT_BITS))
    }

    #[inline]
    pub fn window(&self, neighbour: Neighbour) -> Window {
        Window(self.lines[neighbour.direction % 4] >> (neighbour.place * POINT_BITS))
    }

    /// The set of neighbours whose shapes a stone in the middle can change.
    #[inline]
    pub fn affected(&self, tables: &Tables) -> u64 {
        self.neighbours(|middle| tables.affected(middle))
    }

    /// The set of neighbours where a stone of `color` in the middle can make or change a shape of
    /// three or more.
    #[inline]
    pub fn threatened(&self, tables: &Tables, color: Color) -> u64 {
        self.neighbours(|middle| tables.threatened(middle, color))
    }

    #[inline]
    fn neighbours(&self, places: impl Fn(Window) -> u64) -> u64 {
        (0..4).fold(0, |set, direction| {
            set | Neighbour::set(direction, places(self.middle(direction)))
        })
    }
}
