//! An audition as it goes on: it follows the recipe's files, feeds the deck, and records what that plays.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use paddock_files::Claim;
use paddock_formats::sound::Sound;
use paddock_pipeline::Result;
use paddock_synth::Voice;

use super::controls::Controls;
use super::deck::{self, Deck, Desk};
use super::recording::Recording;
use super::rival::Rival;
use super::screen::RECENT;
use crate::cli::{Held, Source};
use crate::take;

/// When a file was last written, and its length. `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

/// For a file that was first read some time after `began`. One saved since gets no stamp, and so is read again.
fn first_stamp(path: &Path, began: SystemTime) -> Stamp {
    stamp(path).filter(|(written, _)| *written < began)
}

pub(super) struct Session<'a> {
    source: &'a Source,
    name: &'a str,
    sound: Sound,
    rate: u32,
    desk: Desk,
    files: BTreeMap<PathBuf, Stamp>,
    /// A one-shot is to be played again.
    pub(super) replay: bool,
    pub(super) controls: Controls,
    pub(super) rival: Option<Rival>,
    pub(super) recent: Vec<f32>,
    pub(super) recording: Option<Recording>,
    /// What last happened, or went wrong.
    pub(super) news: Option<Result<String, String>>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        source: &'a Source,
        name: &'a str,
        (sound, held): (Sound, Held),
        (read, began): (Vec<PathBuf>, SystemTime),
        rate: u32,
    ) -> Result<(Self, Deck)> {
        let mut controls = Controls::new(&sound, &held);
        let (deck, desk) = deck::connect(voice(&sound, &mut controls, rate)?, rate);
        let files = read.into_iter().map(|path| (path.clone(), first_stamp(&path, began))).collect();
        let recent = vec![0.0; RECENT];
        Ok((
            Self {
                source,
                name,
                sound,
                rate,
                desk,
                files,
                replay: false,
                controls,
                rival: None,
                recent,
                recording: None,
                news: None,
            },
            deck,
        ))
    }

    pub(super) fn step(&mut self, seconds: f32) -> Result<()> {
        if self.desk.ready() {
            let reloaded = self.reload();
            let one_shot = self.sound.duration.is_some();
            if reloaded || (std::mem::take(&mut self.replay) && one_shot) {
                self.desk.replace(voice(&self.sound, &mut self.controls, self.rate)?, !one_shot);
            }
        }
        self.rival.iter_mut().for_each(|rival| rival.follow(&mut self.controls, &mut self.desk));
        let values = self.controls.step(seconds);
        values.iter().enumerate().for_each(|(input, value)| self.desk.set(input, *value));
        for (input, value) in self.rival.iter().flat_map(|rival| rival.inputs(&self.controls, &values)).enumerate() {
            self.desk.set_rival(input, value);
        }
        self.recent.extend(std::iter::from_fn(|| self.desk.heard.pop().ok()));
        // One that cannot be written to is dropped, which keeps any older file.
        if let Some(mut recording) = self.recording.take() {
            let has_room = recording.add(&self.recent[RECENT..])?;
            self.recording = Some(recording);
            if !has_room {
                self.end_recording()?;
            }
        }
        self.recent.drain(..self.recent.len() - RECENT);
        Ok(())
    }

    /// Whether a file has changed and gives a new sound.
    fn reload(&mut self) -> bool {
        // Stamped before they are read, so that a save during the build is seen next time.
        let changed = self.files.iter_mut().map(|(path, old)| std::mem::replace(old, stamp(path)) != *old);
        if changed.filter(|changed| *changed).count() == 0 {
            return false;
        }
        let began = SystemTime::now();
        let loaded = self.source.load(self.name);
        for path in loaded.read {
            self.files.entry(path).or_insert_with_key(|path| first_stamp(path, began));
        }
        match loaded.result {
            Ok((sound, _)) => {
                self.controls.adopt(&sound);
                self.sound = sound;
                self.news = Some(Ok(format!("Reloaded `{}`.\n{}", self.name, loaded.warnings)));
                true
            }
            Err(errors) => {
                self.news = Some(Err(format!("The last good sound plays on.\n{errors}")));
                false
            }
        }
    }

    /// Readies a recording, or the sound as it is in a git revision, to be switched to.
    pub(super) fn compare_with(&mut self, against: &str) -> Result<()> {
        let rival = Rival::new(self.source, self.name, &self.sound, against, self.controls.held("rpm"), self.rate)?;
        self.desk.add_rival(take::voice(&rival.sound, self.rate)?);
        self.news = Some(Ok(format!("Press c to switch between the recipe and {against}.")));
        self.rival = Some(rival);
        Ok(())
    }

    /// Between the recipe and its rival, which is the last commit unless another was given.
    pub(super) fn switch(&mut self) {
        if let Some(Err(errors)) = self.rival.is_none().then(|| self.compare_with("HEAD")) {
            self.news = Some(Err(errors.to_string()));
        }
        self.rival.iter_mut().for_each(|rival| rival.is_heard = !rival.is_heard);
    }

    pub(super) fn record(&mut self, path: PathBuf, claim: Claim) -> Result<()> {
        let recording = Recording::start(self.source.writer(self.files.keys()), path, claim, self.rate)?;
        self.news = Some(Ok(format!("Recording to {}.", recording.path.display())));
        self.recording = Some(recording);
        Ok(())
    }

    pub(super) fn end_recording(&mut self) -> Result<()> {
        if let Some(recording) = self.recording.take() {
            self.news = Some(Ok(format!("Saved {}.", recording.finish()?.display())));
        }
        Ok(())
    }

    /// Ends the recording, or starts one in the current folder under a name that is free.
    pub(super) fn toggle_recording(&mut self) {
        let stem = self.name.trim_start_matches("builtin:");
        let free = (1..u32::MAX).map(|take| PathBuf::from(format!("{stem}-{take}.wav"))).find(|path| !path.exists());
        let done = match self.recording {
            Some(_) => self.end_recording(),
            None => self.record(free.unwrap_or_default(), Claim::New),
        };
        if let Err(errors) = done {
            self.news = Some(Err(errors.to_string()));
        }
    }
}

/// A voice that starts where the controls stand.
fn voice(sound: &Sound, controls: &mut Controls, rate: u32) -> Result<Voice> {
    let mut voice = take::voice(sound, rate)?;
    controls.step(0.0).into_iter().enumerate().for_each(|(input, value)| voice.set(input, value));
    Ok(voice)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_file_saved_during_its_first_load_counts_as_changed() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (now, second) = (stamp(file.path()), Duration::from_secs(1));
        let (written, _) = now.unwrap();
        assert_eq!(first_stamp(file.path(), written + second), now);
        assert_ne!(first_stamp(file.path(), written - second), now);
    }
}
