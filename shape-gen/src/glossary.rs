// The words and bit layouts that the generator and the engine share. The engine's build script
// copies this file beside the tables, so it must stand alone.

/// How many points on each side of a stone can bear on a five through it: four that may belong
/// to the five, and one that may make it an overline or enclose it.
pub const REACH: usize = 5;
/// The bits of one point in a line.
pub const POINT_BITS: usize = 2;
/// The bits of a black stone and of a white stone in a line. An empty point is zero.
pub const STONE_BITS: [u8; 2] = [0b01, 0b10];
/// The bits of a point in a line that is off the board or blocked.
pub const EDGE_BITS: u8 = 0b11;
/// How many states the points on one side of a stone can have.
pub const SIDE_STATES: usize = 1 << (REACH * POINT_BITS);
/// The bits of a packed [`Shape`].
pub const SHAPE_BITS: usize = 4;
/// The length of an array by [`Shape`].
pub const SHAPE_SLOTS: usize = 1 << SHAPE_BITS;

/// What a stone makes on one line, named for what further stones turn it into.
/// In the examples `X` is a stone of its colour, `O` an opposing stone and `.` an empty point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// Can never become a five: `O.XX.O`.
    Dead,
    /// A stone from a two: `OX....`.
    One,
    /// A stone from an open two: `...X...`.
    OpenOne,
    /// A stone from a three: `OXX...`.
    Two,
    /// One or two points make it an open three: `..X..X..`.
    OpenTwo,
    /// Three points make it an open three: `...X.X...`.
    WideTwo,
    /// Four or more points make it an open three: `...XX...`.
    WidestTwo,
    /// A stone from a four: `OXXX..`.
    Three,
    /// One point makes it an open four: `.XX.X.`.
    OpenThree,
    /// Two or more points make it an open four: `..XXX..`.
    WideThree,
    /// A stone from a five, and one reply can stop it: `OXXXX.`.
    Four,
    /// A stone from a five, and no reply can stop it: `.XXXX.`.
    OpenFour,
    /// Two fours on one line where that is a foul: `X.XXX.X`.
    DoubleFour,
    /// Six or more where that is a foul.
    Overline,
    /// A win.
    Five,
}

impl Shape {
    /// The shape in the low four bits of `bits`.
    #[inline]
    pub const fn from_bits(bits: usize) -> Self {
        use Shape::*;
        #[rustfmt::skip]
        const IN_ORDER: [Shape; SHAPE_SLOTS] = [
            Dead, One, OpenOne, Two, OpenTwo, WideTwo, WidestTwo, Three, OpenThree, WideThree,
            Four, OpenFour, DoubleFour, Overline, Five, Dead,
        ];
        IN_ORDER[bits % IN_ORDER.len()]
    }

    /// Whether one more stone makes it an open four.
    #[inline]
    pub const fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }
}

/// What a stone makes on its four lines together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// Less than the rest.
    None,
    /// Open threes on two lines.
    DoubleThree,
    /// A four.
    Four,
    /// A four and an open three.
    FourThree,
    /// An open four, or fours on two lines: no reply stops the five.
    OpenFour,
    /// A win.
    Five,
    /// An overline or a double four where those are fouls.
    Foul,
}

impl Threat {
    /// One more than any threat's number, rounded up to a power of two.
    pub const SLOTS: usize = 8;
}

/// A point's four shapes in any order, with what they add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Code(pub u16);

impl Code {
    /// One more than any [`Code::index`], rounded up to a power of two.
    pub const SLOTS: usize = 1 << 11;
    /// Set where two open threes may be a foul. Only a trial move can tell.
    pub const SUSPECT_BIT: u16 = 1 << 11;
    /// Where the [`Threat`] starts.
    pub const THREAT_SHIFT: u16 = 12;

    /// A number for the combination of shapes, to look weights up by. Four dead lines are zero.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::SLOTS
    }

    /// Whether the move makes two open threes where that may be a foul.
    #[inline]
    pub const fn is_suspect(self) -> bool {
        self.0 & Self::SUSPECT_BIT != 0
    }

    /// What the shapes add up to.
    #[inline]
    pub const fn threat(self) -> Threat {
        use Threat::*;
        const IN_ORDER: [Threat; Threat::SLOTS] =
            [None, DoubleThree, Four, FourThree, OpenFour, Five, Foul, None];
        IN_ORDER[self.threat_slot()]
    }

    /// The number of the [`Code::threat`], for an index.
    #[inline]
    pub const fn threat_slot(self) -> usize {
        (self.0 >> Self::THREAT_SHIFT) as usize % Threat::SLOTS
    }
}
