//! The options that choose a network's widths.

use anyhow::{Result, bail, ensure};
use fukumi::internal::network::layout::{Design, LANES, Widths};

const DEFAULT_WIDTHS: Widths =
    Widths { channels: 32, region: 32, summary: 64, hidden: 32, design: Design::Overlapping };

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Widths (by default those of --from, or 32, 32, 64 and 32)")]
pub struct WidthOptions {
    /// A point's channels for each colour; a multiple of 32 is packed, and costs as half as many
    #[arg(long, value_name = "N")]
    channels: Option<usize>,
    /// The layer on each region; 0 leaves out regions, rings and squares
    #[arg(long, value_name = "N")]
    region: Option<usize>,
    /// The layer on the whole board
    #[arg(long, value_name = "N")]
    summary: Option<usize>,
    /// The layer before the value
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// Give a packed network from --from the overlapping regions that a new one has
    #[arg(long, requires = "from")]
    overlap: bool,
}

impl WidthOptions {
    /// The widths for going on from a network that has `old`.
    pub fn grown_from(&self, old: Widths) -> Result<Widths> {
        let widths = self.or(Some(old))?;
        let is_narrower = old.to_bytes().iter().zip(widths.to_bytes()).any(|(&old, new)| new < old);
        ensure!(!is_narrower, "a network can only grow, and that of --from has {old}");
        Ok(widths)
    }

    /// With the rest from the `earlier` widths of a trained network or a stopped fit, which keep
    /// their design. New channels are packed if they can be.
    pub fn or(&self, earlier: Option<Widths>) -> Result<Widths> {
        let usual = earlier.unwrap_or(DEFAULT_WIDTHS);
        let channels = self.channels.unwrap_or(usual.channels);
        let region = self.region.unwrap_or(usual.region);
        let can_pack = region > 0 && channels.is_multiple_of(LANES);
        let design = match earlier.map(|earlier| earlier.design) {
            Some(Design::Plain) if self.overlap => bail!("--overlap needs packed channels"),
            Some(design) if !self.overlap => design,
            None if !can_pack => Design::Plain,
            _ => Design::Overlapping,
        };
        Widths {
            channels,
            region,
            design,
            summary: self.summary.unwrap_or(usual.summary),
            hidden: self.hidden.unwrap_or(usual.hidden),
        }
        .checked()
    }
}
