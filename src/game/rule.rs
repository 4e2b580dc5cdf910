//! The five ways to decide a game.

use std::fmt;
use std::str::FromStr;

use super::{Color, Error};

/// What counts as a win. It parses from its name or its Gomocup protocol number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// `freestyle`, 0: five or more in a row.
    Freestyle,
    /// `standard`, 1: exactly five.
    Standard,
    /// `renju`, 4: Black needs exactly five and loses by a foul; White needs five or more.
    Renju,
    /// `caro`, 9: exactly five, unless opposing stones block both ends.
    Caro,
    /// `caro-overline`, 8: as `caro`, and six or more always wins.
    CaroOverline,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] =
        &[Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroOverline];

    /// The value of the protocol's `INFO rule`.
    pub fn number(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::Caro => 9,
            Self::CaroOverline => 8,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroOverline => "caro-overline",
        }
    }

    /// Whether `color` has forbidden moves.
    #[inline]
    pub(crate) fn has_fouls(self, color: Color) -> bool {
        self == Self::Renju && color == Color::Black
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let is_meant = |rule: &Self| {
            text.eq_ignore_ascii_case(rule.name()) || text.parse() == Ok(rule.number())
        };
        Self::ALL.iter().copied().find(is_meant).ok_or_else(|| Error::UnknownRule(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_parse_from_names_and_numbers() {
        for &rule in Rule::ALL {
            assert_eq!(rule.to_string().to_uppercase().parse(), Ok(rule));
            assert_eq!(rule.number().to_string().parse(), Ok(rule));
        }
        assert_eq!("9".parse(), Ok(Rule::Caro));
        assert_eq!("2".parse::<Rule>(), Err(Error::UnknownRule("2".into())));
    }
}
