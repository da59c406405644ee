//! A WAV file of what an audition plays.

use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

use paddock_files::{Claim, Error, Writer};

use crate::wav;

/// A WAV file counts its bytes in 32 bits, and its header takes a few of them. That is 12 hours at 48 kHz.
const MOST_FRAMES: usize = (u32::MAX as usize - 100) / 2;

pub(super) struct Recording {
    pub(super) path: PathBuf,
    frames: usize,
    file: wav::Writer<BufWriter<File>>,
    /// While there is an older file to keep until this one is finished.
    replacement: Option<Writer>,
}

impl Recording {
    /// A take cannot be made again, so one with a new name is in place from the start, and outlives a crash.
    pub(super) fn start(mut writer: Writer, path: PathBuf, claim: Claim, rate: u32) -> Result<Self, Error> {
        let file = wav::Writer::buffered(writer.create(&path, claim)?, rate, false);
        let file = file.map_err(|cause| Error::cannot_write(&path, cause))?;
        let replacement = if path.exists() { Some(writer) } else { writer.commit().map(|_| None)? };
        Ok(Self { path, frames: 0, file, replacement })
    }

    /// False if the file has no room for them.
    pub(super) fn add(&mut self, samples: &[f32]) -> Result<bool, Error> {
        self.frames += samples.len();
        if self.frames > MOST_FRAMES {
            return Ok(false);
        }
        let written = self.file.write(samples).and_then(|()| self.file.flush());
        written.map(|()| true).map_err(|cause| Error::cannot_write(&self.path, cause))
    }

    pub(super) fn finish(mut self) -> Result<PathBuf, Error> {
        self.file.flush().map_err(|cause| Error::cannot_write(&self.path, cause))?;
        drop(self.file);
        self.replacement.map(Writer::commit).transpose()?;
        Ok(self.path)
    }
}
