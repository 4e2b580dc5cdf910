//! The frame of every binary file of ours: a name for the kind, a version byte, a body, and a
//! CRC-32 of all that. Numbers are little-endian.

use anyhow::{Context, Result, ensure};

/// One kind of file.
pub struct Format {
    /// How it starts.
    pub magic: &'static [u8],
    /// The version that this build writes. It reads the earlier ones too.
    pub version: u8,
    /// What to call it in an error.
    pub name: &'static str,
}

impl Format {
    /// The file that holds `body`.
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let mut bytes = [self.magic, &[self.version], body].concat();
        bytes.extend(crc32(&bytes).to_le_bytes());
        bytes
    }

    /// The version and the body of the file `bytes`.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u8, &'a [u8])> {
        let rest =
            bytes.strip_prefix(self.magic).with_context(|| format!("it is not {}", self.name))?;
        let (&version, rest) = rest.split_first().context("it is cut short")?;
        ensure!(
            (1..=self.version).contains(&version),
            "it has format version {version}; this build reads up to {}",
            self.version
        );
        let (body, checksum) = rest.split_last_chunk().context("it is cut short")?;
        let checked = &bytes[..bytes.len() - checksum.len()];
        ensure!(crc32(checked).to_le_bytes() == *checksum, "it is damaged: wrong checksum");
        Ok((version, body))
    }
}

/// Splits the next `N` bytes off the `rest` of a body.
pub fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N]> {
    let (taken, after) = rest.split_first_chunk().context("it is cut short")?;
    *rest = after;
    Ok(*taken)
}

pub(super) fn encode_weights(weights: &[i16]) -> Vec<u8> {
    weights.iter().flat_map(|weight| weight.to_le_bytes()).collect()
}

pub(super) fn decode_weights(bytes: &[u8], count: usize) -> Result<Vec<i16>> {
    ensure!(bytes.len() == 2 * count, "it holds {} weights, not {count}", bytes.len() / 2);
    Ok(bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
}

fn crc32(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xedb8_8320;
    let shift = |bits: u32, _| bits >> 1 ^ if bits & 1 == 1 { POLYNOMIAL } else { 0 };
    let table: [u32; 256] = std::array::from_fn(|byte| (0..u8::BITS).fold(byte as u32, shift));
    !bytes.iter().fold(!0, |crc: u32, &byte| crc >> u8::BITS ^ table[usize::from(crc as u8 ^ byte)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_damage_is_refused() {
        let format = Format { magic: b"KIND", version: 1, name: "a test file" };
        let file = format.seal(b"body");
        assert_eq!(format.open(&file).unwrap(), (1, &b"body"[..]));
        for index in 0..file.len() {
            let mut flipped = file.clone();
            flipped[index] ^= 1;
            assert!(format.open(&flipped).is_err(), "at {index}");
            assert!(format.open(&file[..index]).is_err(), "at {index}");
        }
    }
}
