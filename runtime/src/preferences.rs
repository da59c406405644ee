//! What a player sets in the menu, kept beside their saves.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use paddock_files::{Claim, Writer};
use serde::{Deserialize, Serialize};

use crate::Cli;
use crate::render::Quality;

/// No level's save can have this name, as an asset's has no dot.
const FILE_NAME: &str = "player.settings.json";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) quality: Quality,
    /// From 0 to 1.
    pub(crate) volume: f32,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { quality: Quality::High, volume: 1.0 }
    }
}

impl Preferences {
    /// The flags go before what was kept. A file that cannot be read is no reason not to play.
    pub(crate) fn of(cli: &Cli) -> Self {
        let warned = |path: PathBuf| {
            Self::read(&path).inspect_err(|cause| eprintln!("warning: cannot read {}: {cause}", path.display())).ok()
        };
        let kept = path(cli).and_then(warned).unwrap_or_default();
        Self { quality: cli.quality.unwrap_or(kept.quality), ..kept }
    }

    fn read(path: &std::path::Path) -> Result<Self> {
        let kept: Self = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Self::default(),
            bytes => serde_json::from_str(&paddock_files::text::decode(&bytes?).text)?,
        };
        ensure!((0.0..=1.0).contains(&kept.volume), "`volume` must be from 0 to 1");
        Ok(kept)
    }

    pub(crate) fn keep(&self, cli: &Cli) -> Result<()> {
        let Some(path) = path(cli) else { return Ok(()) };
        // `--quality` is for one game alone.
        let kept = Self::read(&path).unwrap_or_default();
        let quality = if cli.quality == Some(self.quality) { kept.quality } else { self.quality };
        let text = paddock_formats::json::to_text(&Self { quality, ..*self }).map_err(|cause| anyhow!(cause))?;
        Ok(Writer::default().save(&path, text.as_bytes(), Claim::Own)?)
    }

    /// What the sound is multiplied by. Loudness goes with about the square root of that, so the slider feels even.
    pub(crate) fn gain(&self) -> f32 {
        self.volume * self.volume
    }
}

/// A script or a picture must come out the same for everyone, so only a game that a person plays has the file.
fn path(cli: &Cli) -> Option<PathBuf> {
    (cli.is_interactive() && !cli.no_save && cli.view.is_none()).then(|| cli.saves_folder().join(FILE_NAME))
}
