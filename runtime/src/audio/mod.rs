//! Where the game's sounds go: through the sound device, or into a recording that keeps the game's own time.

mod recording;

use std::time::Duration;

use paddock_formats::Out;
use paddock_presentation::{Cue, SoundBank};
use paddock_synth::device::{Playing, Speaker};
use paddock_synth::{Mixer, Remote};

use self::recording::Recording;
use crate::Cli;

/// The most sound that waits between the mixer and the speakers.
const BUFFER: Duration = Duration::from_millis(25);
/// For a game that starts with no sound device. Most have this rate.
const USUAL_RATE: u32 = 48_000;

enum Sink {
    Device(Playing),
    Recording(Box<Recording>),
}

pub(crate) struct Audio {
    pub(crate) bank: SoundBank,
    live: Option<(Remote, Sink)>,
}

impl Audio {
    pub(crate) fn new(out: &Out, cli: &Cli) -> anyhow::Result<Self> {
        let bank = SoundBank::new(SoundBank::read(out, None)?);
        let mut live = match &cli.wav {
            Some(path) => {
                let (remote, recording) = Recording::start(cli, path)?;
                Some((remote, Sink::Recording(Box::new(recording))))
            }
            None if cli.is_headless() => None,
            None => Some(open_device()),
        };
        live.iter_mut().for_each(|(remote, _)| remote.set_gain(cli.preferences.gain()));
        Ok(Self { bank, live })
    }

    pub(crate) fn play(&mut self, cues: Vec<Cue>) {
        if let Some((remote, _)) = &mut self.live {
            cues.into_iter().for_each(|cue| self.bank.obey(cue, remote));
        }
    }

    pub(crate) fn set_gain(&mut self, gain: f32) {
        self.live.iter_mut().for_each(|(remote, _)| remote.set_gain(gain));
    }

    /// What has become of the sound device, if anything has.
    pub(crate) fn news(&self) -> Option<String> {
        let Some((_, Sink::Device(playing))) = &self.live else { return None };
        playing.change().map(|change| change.to_string())
    }

    /// How many sounds are playing.
    pub(crate) fn voices(&mut self) -> usize {
        self.live.as_mut().map_or(0, |(remote, _)| remote.voices())
    }

    /// Lets `elapsed` seconds of the game pass.
    pub(crate) fn advance(&mut self, elapsed: f32) {
        if let Some((_, Sink::Recording(recording))) = &mut self.live {
            recording.advance(elapsed);
        }
        self.voices();
    }

    /// An error if it is recording, and can record no more.
    pub(crate) fn check(&self) -> anyhow::Result<()> {
        if let Some((_, Sink::Recording(recording))) = &self.live { recording.check() } else { Ok(()) }
    }

    /// Falls silent, and puts any recording in its place.
    pub(crate) fn finish(&mut self) -> anyhow::Result<()> {
        if let Some((_, Sink::Recording(recording))) = self.live.take() { recording.finish() } else { Ok(()) }
    }
}

fn open_device() -> (Remote, Sink) {
    let opened = Speaker::open(None, BUFFER).and_then(|speaker| {
        let (mut mixer, remote) = Mixer::new(speaker.rate());
        Ok((remote, speaker.play(move |frames| mixer.render(frames))?))
    });
    let (remote, playing) = opened.unwrap_or_else(|error| {
        eprintln!("Playing silently: {error}.");
        let (mut mixer, remote) = Mixer::new(USUAL_RATE);
        (remote, Playing::awaiting_a_device(BUFFER, USUAL_RATE, move |frames| mixer.render(frames)))
    });
    (remote, Sink::Device(playing))
}
