//! The files that the flags and a script's `shot` name, and all that they must not replace.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;
use paddock_files::{Claim, Writer};
use paddock_formats::{Out, manifest};

use crate::Cli;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    Shot,
    /// Of a script or the console.
    Snapshot,
    Wav,
    Report,
    Save,
}

impl Output {
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Shot | Self::Snapshot => &["png", ""],
            Self::Wav => &["wav", ""],
            Self::Report | Self::Save => &["json", ""],
        }
    }
}

impl Cli {
    /// Adds files that were read to make what is played, which no output may replace.
    pub fn spare(&mut self, inputs: impl IntoIterator<Item = PathBuf>) {
        self.inputs.extend(inputs);
    }

    fn outputs(&self) -> impl Iterator<Item = (Output, &'static str, &PathBuf)> {
        let flags = [
            (Output::Shot, "--shot", &self.shot),
            (Output::Wav, "--wav", &self.wav),
            (Output::Report, "--report", &self.report),
            (Output::Save, "--save", &self.save),
        ];
        flags.into_iter().filter_map(|(output, flag, path)| Some((output, flag, path.as_ref()?)))
    }

    fn writer(&self, output: Output) -> Writer {
        let (mut writer, out) = (Writer::default(), self.out_folder());
        let inputs = self.inputs.iter().chain(&self.script).map(PathBuf::as_path);
        writer.spare(inputs.chain(self.viewed_file()), "this command reads it");
        if let Ok(built) = Out::open(&out) {
            let files = built.manifest().files.keys().map(String::as_str).chain([manifest::FILE_NAME]);
            writer.spare(files.map(|file| out.join(file)), "it is part of the build that is played");
        }
        if output != Output::Save {
            writer.spare([self.saves_folder()], "the game's saves are kept there");
        }
        for (_, flag, path) in self.outputs().filter(|(other, ..)| *other != output) {
            writer.spare([path], &format!("it is the file of `{flag}`"));
        }
        writer
    }

    /// Refuses before the game starts what would be refused when it ends.
    pub(crate) fn check_outputs(&self) -> Result<()> {
        for (output, _, path) in self.outputs() {
            // What a save's file holds is judged as it is read.
            let claim = if output == Output::Save { Claim::Own } else { Claim::Named(output.extensions()) };
            self.writer(output).check(path, claim)?;
        }
        Ok(())
    }

    /// Writes the file, and says so.
    pub(crate) fn write(&self, output: Output, path: &Path, bytes: &[u8]) -> Result<()> {
        self.writer(output).save(path, bytes, Claim::Named(output.extensions()))?;
        eprintln!("wrote {}", path.display());
        Ok(())
    }

    /// A file to fill, which takes its place when the writer is committed.
    pub(crate) fn create(&self, output: Output, path: &Path) -> Result<(Writer, File)> {
        let mut writer = self.writer(output);
        let file = writer.create(path, Claim::Named(output.extensions()))?;
        Ok((writer, file))
    }
}
