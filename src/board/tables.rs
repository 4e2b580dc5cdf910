//! The tables that shape-gen derives at build time.

use crate::game::{Color, Rule};

include!(concat!(env!("OUT_DIR"), "/glossary.rs"));

/// The four shapes of each [`Code::index`], strongest first.
pub static COMBINATIONS: &[[Shape; 4]] = {
    use Shape::*;
    &include!(concat!(env!("OUT_DIR"), "/combinations.rs"))
};

const CLASS_PAIRS: usize = 1 << (2 * u8::BITS);
const LINE_TABLE_BYTES: usize = THREATENED + 2 * CLASS_PAIRS * size_of::<u16>();
const CODE_TABLE_BYTES: usize = size_of::<Code>() << (4 * SHAPE_BITS);

/// Where each part of a rule's line tables starts.
const CLASSES: usize = 0;
const AFFECTED: usize = CLASSES + 2 * SIDE_STATES;
const SHAPES: usize = AFFECTED + 2 * SIDE_STATES;
const THREATENED: usize = SHAPES + CLASS_PAIRS;

macro_rules! generated {
    ($name:literal) => {
        *include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

static FREESTYLE: [u8; LINE_TABLE_BYTES] = generated!("freestyle.lines");
static STANDARD: [u8; LINE_TABLE_BYTES] = generated!("standard.lines");
static RENJU: [u8; LINE_TABLE_BYTES] = generated!("renju.lines");
static CARO: [u8; LINE_TABLE_BYTES] = generated!("caro.lines");
static CARO_OVERLINE: [u8; LINE_TABLE_BYTES] = generated!("caro-overline.lines");
static PLAIN_CODES: [u8; CODE_TABLE_BYTES] = generated!("plain.codes");
static FOULING_CODES: [u8; CODE_TABLE_BYTES] = generated!("fouling.codes");

/// A line, shifted so that its low bits hold a point with [`REACH`] neighbours on each side.
#[derive(Clone, Copy)]
pub(super) struct Window(pub u64);

impl Window {
    #[inline]
    fn sides(self) -> [usize; 2] {
        [self.0, self.0 >> ((REACH + 1) * POINT_BITS)].map(|side| side as usize % SIDE_STATES)
    }

    pub fn with_colors_swapped(self) -> Self {
        const BLACK_BITS: u64 = u64::MAX / EDGE_BITS as u64;
        Self((self.0 & BLACK_BITS) << 1 | self.0 >> 1 & BLACK_BITS)
    }

    /// The window with a stone on the empty `place`, counted from the window's start.
    #[inline]
    pub fn with(self, place: usize, color: Color) -> Self {
        Self(self.0 | u64::from(STONE_BITS[color]) << (place * POINT_BITS))
    }
}

/// One rule's tables.
#[derive(Clone, Copy)]
pub(super) struct Tables {
    lines: &'static [u8; LINE_TABLE_BYTES],
    codes: [&'static [u8; CODE_TABLE_BYTES]; 2],
}

impl Tables {
    pub const fn of(rule: Rule) -> Self {
        let lines = match rule {
            Rule::Freestyle => &FREESTYLE,
            Rule::Standard => &STANDARD,
            Rule::Renju => &RENJU,
            Rule::Caro => &CARO,
            Rule::CaroOverline => &CARO_OVERLINE,
        };
        let black_codes = if matches!(rule, Rule::Renju) { &FOULING_CODES } else { &PLAIN_CODES };
        Self { lines, codes: [black_codes, &PLAIN_CODES] }
    }

    #[inline]
    fn by_side(&self, table: usize, window: Window) -> [usize; 2] {
        let [before, after] = window.sides();
        [self.lines[table + before].into(), self.lines[table + SIDE_STATES + after].into()]
    }

    /// What a stone in the middle of `window` makes: Black's shape, and White's above it.
    #[inline]
    pub fn shape_pair(&self, window: Window) -> u8 {
        self.lines[SHAPES + self.class_pair(window)]
    }

    /// The class of each side of `window`.
    #[inline]
    pub fn classes(&self, window: Window) -> [usize; 2] {
        self.by_side(CLASSES, window)
    }

    #[inline]
    fn class_pair(&self, window: Window) -> usize {
        let [before, after] = self.classes(window);
        (before << u8::BITS) + after
    }

    /// The part of [`Tables::affected`] where a stone of `color` in the middle can make or change
    /// a shape of three or more.
    #[inline]
    pub fn threatened(&self, window: Window, color: Color) -> u64 {
        let (sets, _) = self.lines[THREATENED..].as_chunks();
        u16::from_le_bytes(sets[2 * self.class_pair(window) + color as usize]).into()
    }

    #[inline]
    pub fn shape(&self, window: Window, color: Color) -> Shape {
        Shape::from_bits(usize::from(self.shape_pair(window)) >> (color as usize * SHAPE_BITS))
    }

    /// A bit for each empty place of `window` that can change a shape in its middle. These are
    /// also the places whose shapes a stone in the middle can change.
    #[inline]
    pub fn affected(&self, window: Window) -> u64 {
        let [before, after] = self.by_side(AFFECTED, window);
        (before | after << (REACH + 1)) as u64
    }

    #[inline]
    pub fn code(&self, packed_shapes: u16, color: Color) -> Code {
        let (codes, _) = self.codes[color].as_chunks();
        Code(u16::from_le_bytes(codes[usize::from(packed_shapes)]))
    }
}
