//! The optimiser's state after each epoch, so that a stopped fit goes on as if it had not stopped.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use fukumi::internal::network::layout::{Design, Widths};
use fukumi::internal::{Family, Format, take};

use super::data::{self, Playout};
use super::files::read_bytes;
use super::optimiser::Optimiser;
use crate::common::atomic_file;

/// Version 2 starts with the network's widths, and 3 ends with the optimiser's axes and centres.
const FORMAT: Format = Format { magic: b"FUKUMI-CHECKPOINT", version: 5, name: "a checkpoint" };
/// The version for each design. They are alike in all else.
const VERSIONS: [(Design, u8); 3] =
    [(Design::Plain, 3), (Design::Packed, 4), (Design::Overlapping, 5)];

/// Tells one fit from another.
pub struct Identity([u8; 4]);

impl Identity {
    /// For `epochs` over `games`, from `trained` parameters if there are any.
    pub fn of(epochs: u32, games: &[Playout], trained: Option<&[f32]>) -> Self {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&epochs.to_le_bytes());
        hasher.update(&data::encode(games).1);
        trained.into_iter().flatten().for_each(|value| hasher.update(&value.to_le_bytes()));
        Self(hasher.finalize().to_le_bytes())
    }
}

pub struct Checkpoint {
    path: PathBuf,
    /// The widths of a stopped fit, and then its identity and state.
    saved: Option<(Widths, Vec<u8>)>,
}

impl Checkpoint {
    /// The checkpoint of the fit that will write `out`, or the network of one `family` in it.
    pub fn beside(out: &Path, family: Option<Family>) -> Result<Self> {
        let mut path = out.as_os_str().to_owned();
        path.push(family.map(|family| format!(".{family}")).unwrap_or_default());
        path.push(".checkpoint");
        let mut checkpoint = Self { path: path.into(), saved: None };
        atomic_file::check_writable(&checkpoint.path)?;
        if checkpoint.path.exists() {
            checkpoint.saved = Some(checkpoint.read().with_context(|| checkpoint.advice())?);
        }
        Ok(checkpoint)
    }

    fn read(&self) -> Result<(Widths, Vec<u8>)> {
        let bytes = read_bytes(&self.path)?;
        match FORMAT.open(&bytes)? {
            (1, body) => Ok((Widths::VERSION_1, body.to_vec())),
            (version, mut rest) => {
                let own = VERSIONS.into_iter().find(|&(_, own)| own == version);
                let design = own.map_or(Design::Plain, |(design, _)| design);
                let widths = Widths::from_bytes(take(&mut rest)?, design)?;
                Ok((widths, rest.to_vec()))
            }
        }
    }

    fn advice(&self) -> String {
        format!("cannot resume from {}; remove it to start again", self.path.display())
    }

    /// The widths that the stopped fit had, if there is one.
    pub fn widths(&self) -> Option<Widths> {
        self.saved.as_ref().map(|&(widths, _)| widths)
    }

    pub fn save(&self, widths: Widths, fit: &Identity, optimiser: &mut Optimiser) -> Result<()> {
        let body = [&widths.to_bytes()[..], &fit.0, &optimiser.state()].concat();
        let (_, version) = VERSIONS[widths.design as usize];
        atomic_file::write(&self.path, Format { version, ..FORMAT }.seal(&body))
    }

    /// The saved state, if there is one. That of another fit is refused.
    pub fn state(&self, widths: Widths, fit: &Identity) -> Result<Option<&[u8]>> {
        let Some((saved_widths, saved)) = &self.saved else { return Ok(None) };
        let own = || {
            ensure!(*saved_widths == widths, "it is for {saved_widths}");
            saved.strip_prefix(&fit.0).context("it is for other games, epochs or first weights")
        };
        own().map(Some).with_context(|| self.advice())
    }

    /// Gives `optimiser` the saved state, if there is one.
    pub fn resume(&self, widths: Widths, fit: &Identity, optimiser: &mut Optimiser) -> Result<()> {
        match self.state(widths, fit)? {
            Some(state) if !optimiser.restore(state) => {
                Err(anyhow!("it is for the other evaluation").context(self.advice()))
            }
            _ => Ok(()),
        }
    }

    pub fn remove(self) -> Result<()> {
        fs::remove_file(&self.path)
            .with_context(|| format!("cannot remove {}", self.path.display()))
    }
}
