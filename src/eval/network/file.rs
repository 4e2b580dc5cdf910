//! A file of network weights: one network for all games, or one for each family.

use anyhow::{Context, Result, bail, ensure};

use super::Weights;
use super::layout::{Design, Widths};
use crate::eval::Family;
use crate::eval::file::{Format, decode_weights, encode_weights, take};

/// Each version is still written where it will do.
const FORMAT: Format = Format { magic: b"FUKUMI-NETWORK", version: 6, name: "a file of weights" };
/// The version of a single network of each design, which starts with its widths.
const VERSIONS: [(Design, u8); 3] =
    [(Design::Plain, 2), (Design::Packed, 3), (Design::Overlapping, 5)];
/// For each family, a version byte and a body of that version, which is an earlier one.
const FAMILIES_VERSIONS: [u8; 2] = [4, 6];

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
                let parts = each.each_ref().map(version_and_body);
                let holds_all = |&own: &u8| parts.iter().all(|&(version, _)| version < own);
                let version = FAMILIES_VERSIONS.into_iter().find(holds_all);
                let parts = parts.into_iter().flat_map(|(version, body)| [vec![version], body]);
                (version.expect("the latest version holds any"), parts.flatten().collect())
            }
        };
        Format { version, ..FORMAT }.seal(&body)
    }

    /// Reads what [`Networks::encode`] wrote.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (version, mut rest) = FORMAT.open(bytes)?;
        let networks = if FAMILIES_VERSIONS.contains(&version) {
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
    let (_, version) = VERSIONS[widths.design as usize];
    (version, [&widths.to_bytes()[..], &numbers].concat())
}

fn take_network(version: u8, rest: &mut &[u8]) -> Result<Weights> {
    let widths = match VERSIONS.into_iter().find(|&(_, own)| own == version) {
        Some((design, _)) => Widths::from_bytes(take(rest)?, design)?,
        None if version == 1 => Widths::VERSION_1,
        None => bail!("no single network has version {version}"),
    };
    let (numbers, after) = rest.split_at(rest.len().min(widths.count() * size_of::<i16>()));
    *rest = after;
    Ok(Weights { widths, numbers: decode_weights(numbers, widths.count())? })
}

#[cfg(test)]
mod tests {
    use super::*;

    const NARROW: Widths = Widths { region: 32, ..Widths::VERSION_1 };
    const PACKED: Widths = Widths { channels: 32, design: Design::Packed, ..NARROW };
    const MEMBERS: [(Widths, i16); 4] =
        [(PACKED, 1), (Widths::VERSION_1, 2), (NARROW, 3), (PACKED, 4)];

    fn filled((widths, number): (Widths, i16)) -> Weights {
        Weights { widths, numbers: vec![number; widths.count()] }
    }

    fn refusal(file: &[u8]) -> String {
        format!("{:#}", Networks::decode(file).err().unwrap())
    }

    #[test]
    fn a_file_of_families_holds_the_version_and_body_of_each_network() {
        let mut newer = MEMBERS;
        newer[3].0.design = Design::Overlapping;
        for (members, versions, version) in [(MEMBERS, [3, 1, 2, 3], 4), (newer, [3, 1, 2, 5], 6)] {
            let singles = members.map(|member| Networks::Common(filled(member)).encode());
            let bodies = singles.each_ref().map(|file| &file[FORMAT.magic.len()..file.len() - 4]);
            assert_eq!(bodies.map(|body| body[0]), versions);
            let file = Format { version, ..FORMAT }.seal(&bodies.concat());
            assert!(Networks::ByFamily(members.map(filled).into()).encode() == file);
            let read = Networks::decode(&file).unwrap();
            assert_eq!(Family::ALL.map(|it| (read.of(it).widths, read.of(it).numbers[9])), members);
        }
    }

    #[test]
    fn a_stored_file_of_version_4_is_read_whole() {
        let file = include_bytes!("../../../tests/data/version-4/network.weights");
        let read = Networks::decode(file).unwrap();
        assert!(
            Family::ALL.iter().all(|&it| read.of(it).widths == Widths { summary: 64, ..PACKED })
        );
        assert!(read.encode() == file);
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
