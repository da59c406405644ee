//! Where the game's sounds go: through the sound device, or into a recording that keeps the game's own time.

mod recording;

use std::time::Duration;

use paddock_formats::Out;
use paddock_presentation::{Cue, SoundBank};
use paddock_synth::device::{self, Playing, Speaker};
use paddock_synth::{Mixer, Remote};

use self::recording::Recording;
use crate::Cli;

/// The most sound that waits between the mixer and the speakers.
const BUFFER: Duration = Duration::from_millis(25);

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
        let live = match &cli.wav {
            Some(path) => {
                let (remote, recording) = Recording::start(cli, path)?;
                Some((remote, Sink::Recording(Box::new(recording))))
            }
            None if cli.is_headless() => None,
            None => open_device().inspect_err(|error| eprintln!("Playing silently: {error}.")).ok(),
        };
        Ok(Self { bank, live })
    }

    pub(crate) fn play(&mut self, cues: Vec<Cue>) {
        if let Some((remote, _)) = &mut self.live {
            cues.into_iter().for_each(|cue| self.bank.obey(cue, remote));
        }
    }

    /// How many sounds are playing.
    pub(crate) fn voices(&mut self) -> usize {
        self.live.as_mut().map_or(0, |(remote, _)| remote.voices())
    }

    /// Lets `elapsed` seconds of the game pass.
    pub(crate) fn advance(&mut self, elapsed: f32) {
        match &mut self.live {
            Some((_, Sink::Recording(recording))) => recording.advance(elapsed),
            Some((_, Sink::Device(playing))) if playing.lost() => {
                eprintln!("Playing silently: the sound device has gone.");
                self.live = None;
            }
            _ => {}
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

fn open_device() -> Result<(Remote, Sink), device::Error> {
    let speaker = Speaker::open(None, BUFFER)?;
    let (mut mixer, remote) = Mixer::new(speaker.rate());
    Ok((remote, Sink::Device(speaker.play(move |frames| mixer.render(frames))?)))
}
