//! The player's best times on a level, with their ghosts, in a file beside its save.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use anyhow::{Context, Result, ensure};
use paddock_files::{Claim, Writer};
use paddock_formats::best_times::BestTimes;
use paddock_formats::{Error, from_text};

/// In bytes. It is over a hundred runs of half an hour each.
const LARGEST: u64 = 256 << 20;

pub(super) struct BestTimesFile {
    path: PathBuf,
    writing: Option<JoinHandle<Result<()>>>,
}

impl BestTimesFile {
    /// That of the save at `save`, with what it holds. A damaged one is renamed, and that is said. After an error the
    /// file is as it was, and is not written.
    pub(super) fn open(save: &Path) -> Result<(Self, BestTimes, Option<String>)> {
        let path = save.with_extension("best.json");
        let (best_times, note) = read(&path).with_context(|| path.display().to_string())?;
        Ok((Self { path, writing: None }, best_times, note))
    }

    /// Waiting for the disk would drop a frame, so the error is that of the write before.
    pub(super) fn write(&mut self, best_times: &BestTimes) -> Result<()> {
        let (earlier, path, best_times) = (self.wait(), self.path.clone(), best_times.clone());
        let write = move || Ok(Writer::default().save(&path, best_times.to_json().as_bytes(), Claim::Own)?);
        self.writing = Some(std::thread::spawn(write));
        earlier
    }

    pub(super) fn wait(&mut self) -> Result<()> {
        let Some(writing) = self.writing.take() else { return Ok(()) };
        let written = writing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        written.with_context(|| format!("cannot save to {}", self.path.display()))
    }
}

fn read(path: &Path) -> Result<(BestTimes, Option<String>)> {
    let size = match std::fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Default::default()),
        found => found?.len(),
    };
    ensure!(size <= LARGEST, "it is over {} MB, so it holds no best times", LARGEST >> 20);
    match from_text(paddock_files::text::decode(&std::fs::read(path)?).text.as_bytes(), path) {
        Err(Error::Damaged { cause, .. }) => {
            let aside = super::file::set_aside(path)?;
            let (path, aside) = (path.display(), aside.display());
            let note = format!("the best times are damaged, so they start afresh\n{path}: {cause}. It is now {aside}");
            Ok((BestTimes::default(), Some(note)))
        }
        read => Ok((read?, None)),
    }
}
