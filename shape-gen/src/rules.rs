//! What wins under each rule.

use crate::window::{Mark, Window};

pub(crate) const FIVE: usize = 5;

/// What six or more in a row does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Overline {
    Wins,
    Ignored,
    Foul,
}

/// What wins for one colour.
#[derive(Clone, Copy)]
pub struct WinRule {
    overline: Overline,
    enclosed_five_wins: bool,
}

/// A rule's name, and what wins for Black and for White.
pub struct RuleSpec {
    /// The name that users know it by.
    pub name: &'static str,
    /// Black's win, then White's.
    pub wins: [WinRule; 2],
}

const FIVE_OR_MORE: WinRule = WinRule { overline: Overline::Wins, enclosed_five_wins: true };
const EXACT_FIVE: WinRule = WinRule { overline: Overline::Ignored, ..FIVE_OR_MORE };
const RENJU_BLACK: WinRule = WinRule { overline: Overline::Foul, ..FIVE_OR_MORE };
const CARO: WinRule = WinRule { enclosed_five_wins: false, ..EXACT_FIVE };
const CARO_OVERLINE: WinRule = WinRule { enclosed_five_wins: false, ..FIVE_OR_MORE };

/// Every rule.
pub const RULES: [RuleSpec; 5] = [
    RuleSpec { name: "freestyle", wins: [FIVE_OR_MORE; 2] },
    RuleSpec { name: "standard", wins: [EXACT_FIVE; 2] },
    RuleSpec { name: "renju", wins: [RENJU_BLACK, FIVE_OR_MORE] },
    RuleSpec { name: "caro", wins: [CARO; 2] },
    RuleSpec { name: "caro-overline", wins: [CARO_OVERLINE; 2] },
];

impl WinRule {
    pub(crate) fn has_fouls(self) -> bool {
        self.overline == Overline::Foul
    }

    /// How far away a stone can change a shape. Five or more does not look past its own stones.
    pub(crate) fn reach(self) -> usize {
        let looks_at_ends = self.overline != Overline::Wins || !self.enclosed_five_wins;
        if looks_at_ends { FIVE } else { FIVE - 1 }
    }

    pub(crate) fn is_win(self, window: Window) -> bool {
        let (length, ends) = window.run();
        match length {
            ..FIVE => false,
            FIVE => self.enclosed_five_wins || ends != [Mark::Enemy; 2],
            _ => self.overline == Overline::Wins,
        }
    }

    pub(crate) fn is_foul_overline(self, window: Window) -> bool {
        self.has_fouls() && window.run().0 > FIVE
    }

    /// Whether `window`, which has two five points, is a foul and not one open four.
    pub(crate) fn is_foul_double_four(self, window: Window) -> bool {
        self.has_fouls() && window.run().0 < FIVE - 1
    }
}
