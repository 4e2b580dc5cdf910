//! A file of network weights: one network for all games, or one for each family.

use anyhow::{Context, Result, ensure};

use super::Weights;
use super::layout::Widths;
use crate::eval::Family;
use crate::eval::file::{Format, decode_weights, encode_weights, take};

/// Version 2 starts with the widths. Each version is still written where it will do.
const FORMAT: Format = Format { magic: b"FUKUMI-NETWORK", version: 4, name: "a file of weights" };
/// As version 2, for packed channels.
const PACKED_VERSION: u8 = 3;
/// For each family, a version byte and a body of that version.
const FAMILIES_VERSION: u8 = 4;

/// The networks that play all games between them.
pub enum Networks {
    /// One for all.
    Common(Weights),
    /// In the order of [`Family::ALL`].
    ByFamily(Box<[Weights; Family::ALL.len()]>),
}

impl Networks {
    /// The network that plays the games of `family`.
    pub fn of(&self, family: Family) -> &Weights {
        match self {
            Self::Common(weights) => weights,
            Self::ByFamily(each) => &each[family as usize],
        }
    }

    /// The networks as a file.
    pub fn encode(&self) -> Vec<u8> {
        let (version, body) = match self {
            Self::Common(weights) => version_and_body(weights),
            Self::ByFamily(each) => {
                let parts = each.iter().map(version_and_body);
                let parts = parts.flat_map(|(version, body)| [vec![version], body]);
                (FAMILIES_VERSION, parts.flatten().collect())
            }
        };
        Format { version, ..FORMAT }.seal(&body)
    }

    /// Reads what [`Networks::encode`] wrote.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (version, mut rest) = FORMAT.open(bytes)?;
        let networks = if version == FAMILIES_VERSION {
            let [small, large, renju, caro] = Family::ALL.map(|family| {
                let member = take(&mut rest).and_then(|[version]| take_network(version, &mut rest));
                member.with_context(|| format!("the {family} family's network"))
            });
            Self::ByFamily([small?, large?, renju?, caro?].into())
        } else {
            Self::Common(take_network(version, &mut rest)?)
        };
        ensure!(rest.is_empty(), "it holds {} bytes more than its widths call for", rest.len());
        Ok(networks)
    }
}

fn version_and_body(&Weights { widths, ref numbers }: &Weights) -> (u8, Vec<u8>) {
    let numbers = encode_weights(numbers);
    if widths == Widths::VERSION_1 {
        return (1, numbers);
    }
    let version = if widths.is_packed { PACKED_VERSION } else { 2 };
    (version, [&widths.to_bytes()[..], &numbers].concat())
}

fn take_network(version: u8, rest: &mut &[u8]) -> Result<Weights> {
    ensure!((1..=PACKED_VERSION).contains(&version), "no single network has version {version}");
    let widths = match version {
        1 => Widths::VERSION_1,
        _ => Widths::from_bytes(take(rest)?, version == PACKED_VERSION)?,
    };
    let (numbers, after) = rest.split_at(rest.len().min(widths.count() * size_of::<i16>()));
    *rest = after;
    Ok(Weights { widths, numbers: decode_weights(numbers, widths.count())? })
}

#[cfg(test)]
mod tests {
    use super::*;

    const NARROW: Widths = Widths { region: 32, ..Widths::VERSION_1 };
    const PACKED: Widths = Widths { channels: 32, is_packed: true, ..NARROW };
    const MEMBERS: [(Widths, i16); 4] =
        [(PACKED, 1), (Widths::VERSION_1, 2), (NARROW, 3), (PACKED, 4)];

    fn filled((widths, number): (Widths, i16)) -> Weights {
        Weights { widths, numbers: vec![number; widths.count()] }
    }

    fn refusal(file: &[u8]) -> String {
        format!("{:#}", Networks::decode(file).err().unwrap())
    }

    #[test]
    fn version_4_holds_the_version_and_body_of_each_familys_network() {
        let singles = MEMBERS.map(|member| Networks::Common(filled(member)).encode());
        let bodies = singles.each_ref().map(|file| &file[FORMAT.magic.len()..file.len() - 4]);
        let file = Format { version: 4, ..FORMAT }.seal(&bodies.concat());
        assert!(Networks::ByFamily(MEMBERS.map(filled).into()).encode() == file);
        let read = Networks::decode(&file).unwrap();
        assert_eq!(Family::ALL.map(|it| (read.of(it).widths, read.of(it).numbers[9])), MEMBERS);
    }

    #[test]
    fn a_body_that_does_not_fit_its_widths_is_refused() {
        let file = Networks::ByFamily(MEMBERS.map(filled).into()).encode();
        let (_, body) = FORMAT.open(&file).unwrap();
        let faults = [
            (&body[..0], "the small family's network: it is cut short"),
            (&body[..body.len() - 2], "the caro family's network: it holds"),
            (&[body, &[0, 0]].concat(), "it holds 2 bytes more"),
            (&[&[4], &body[1..]].concat(), "no single network has version 4"),
        ];
        for (body, cause) in faults {
            let error = refusal(&FORMAT.seal(body));
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn widths_that_cannot_run_are_refused() {
        let file = Networks::Common(filled((Widths { channels: 20, ..NARROW }, 0))).encode();
        assert_eq!(refusal(&file), "the channels width is 20, not a multiple of 16 from 16 to 64");
    }
}
