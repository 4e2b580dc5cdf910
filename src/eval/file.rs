//! Weight files: a name for the kind, a version byte, 16-bit numbers, and a checksum of all that.
//! Numbers are little-endian.

use anyhow::{Context, Result, ensure};

const VERSION: u8 = 1;

/// FNV-1a, 64 bits.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes()
}

pub fn encode(magic: &[u8], numbers: &[i16]) -> Vec<u8> {
    let mut bytes = [magic, &[VERSION]].concat();
    bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    bytes.extend(checksum(&bytes));
    bytes
}

/// The `count` numbers of a file of the kind `magic`.
pub fn decode(magic: &[u8], bytes: &[u8], count: usize) -> Result<Vec<i16>> {
    let (checked, stored) = bytes.split_last_chunk().context("it is cut short")?;
    let body = checked.strip_prefix(magic).context("it is not a weight file of this kind")?;
    let (&version, body) = body.split_first().context("it is cut short")?;
    ensure!(version == VERSION, "it has format version {version}; this build reads {VERSION}");
    ensure!(checksum(checked) == *stored, "it is damaged: wrong checksum");
    ensure!(body.len() == 2 * count, "it holds {} weights, not {count}", body.len() / 2);
    Ok(body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_damage_is_refused() {
        let file = encode(b"KIND", &[1, -2, 300]);
        assert_eq!(decode(b"KIND", &file, 3).unwrap(), [1, -2, 300]);
        assert!(decode(b"KIND", &file, 4).is_err() && decode(b"KINE", &file, 3).is_err());
        for index in 0..file.len() {
            let mut flipped = file.clone();
            flipped[index] ^= 1;
            assert!(decode(b"KIND", &flipped, 3).is_err(), "at {index}");
            assert!(decode(b"KIND", &file[..index], 3).is_err(), "at {index}");
        }
    }
}
