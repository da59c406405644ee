//! `--wav`: the mixer run on the game's clock, and written to disk as it goes.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use paddock_files::{Error, Writer};
use paddock_synth::{Mixer, Remote};

use crate::Cli;
use crate::outputs::Output;

const RATE: u32 = 48_000;
/// A WAV file counts its bytes in 32 bits, which is a little more than this.
const MOST_HOURS: u32 = 6;

pub(crate) struct Recording {
    path: PathBuf,
    mixer: Mixer,
    seconds: f64,
    /// Those of one step.
    frames: Vec<[f32; 2]>,
    /// Or why it could not be written.
    file: hound::Result<WavWriter<BufWriter<File>>>,
    writer: Writer,
}

impl Recording {
    pub(super) fn start(cli: &Cli, path: &Path) -> Result<(Remote, Self)> {
        let ((writer, file), (mixer, remote)) = (cli.create(Output::Wav, path)?, Mixer::new(RATE));
        let spec = WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let file = WavWriter::new(BufWriter::with_capacity(1 << 18, file), spec);
        Ok((remote, Self { path: path.to_owned(), mixer, seconds: 0.0, frames: Vec::new(), file, writer }))
    }

    pub(super) fn advance(&mut self, elapsed: f32) {
        let frame = |seconds: f64| (seconds * f64::from(RATE)).round() as usize;
        let done = frame(self.seconds);
        self.seconds += f64::from(elapsed.max(0.0));
        self.frames.clear();
        self.frames.resize(frame(self.seconds) - done, [0.0; 2]);
        self.mixer.render(&mut self.frames);
        let Ok(file) = &mut self.file else { return };
        let samples = self.frames.as_flattened();
        let mut batch = file.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|sample| batch.write_sample((sample * f32::from(i16::MAX)).round() as i16));
        if let Err(cause) = batch.flush() {
            self.file = Err(cause);
        }
    }

    /// An error once nothing more can be recorded.
    pub(super) fn check(&self) -> Result<()> {
        self.file.as_ref().map_err(|cause| Error::cannot_write(&self.path, cause))?;
        let is_full = self.seconds > f64::from(MOST_HOURS * 3600);
        ensure!(!is_full, "{} is full, as a WAV file holds {MOST_HOURS} hours", self.path.display());
        Ok(())
    }

    pub(super) fn finish(self) -> Result<()> {
        self.file.and_then(WavWriter::finalize).map_err(|cause| Error::cannot_write(&self.path, cause))?;
        self.writer.commit()?;
        eprintln!("wrote {}", self.path.display());
        Ok(())
    }
}
