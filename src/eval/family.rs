//! The kinds of game that may each have a network of their own.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::game::{Rule, Size};

/// A board of this many points lies nearer to 20x20 than to 15x15.
const LEAST_LARGE_AREA: usize = 18 * 18;

/// Games that are played alike. A network of their own knows them better, and is no slower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Freestyle and standard, on a board that good defence can fill.
    Small,
    /// The same with room to attack for ever.
    Large,
    /// Renju.
    Renju,
    /// Both rules of caro.
    Caro,
}

impl Family {
    /// In the order of a weight file.
    pub const ALL: [Self; 4] = [Self::Small, Self::Large, Self::Renju, Self::Caro];

    /// The family of games under `rule` on a board of `size`.
    pub fn of(rule: Rule, size: Size) -> Self {
        match rule {
            Rule::Freestyle | Rule::Standard if size.area() < LEAST_LARGE_AREA => Self::Small,
            Rule::Freestyle | Rule::Standard => Self::Large,
            Rule::Renju => Self::Renju,
            Rule::Caro | Rule::CaroOverline => Self::Caro,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Large => "large",
            Self::Renju => "renju",
            Self::Caro => "caro",
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Family {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        named.with_context(|| format!("the families are {}", Self::ALL.map(Self::name).join(", ")))
    }
}
