//! The game's sounds, by name: through the sound device, or into a recording that keeps the game's own time.

mod recording;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use paddock_formats::Out;
use paddock_formats::sound::Sound;
use paddock_synth::device::{self, Playing, Speaker};
pub(crate) use paddock_synth::{Listener, Place};
use paddock_synth::{Mixer, Remote, VoiceId};

use self::recording::Recording;
use crate::Cli;

/// The most sound that waits between the mixer and the speakers.
const BUFFER: Duration = Duration::from_millis(25);

/// A sound that was started. One that does not exist, or is not heard, is `None` inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Voice(Option<VoiceId>);

enum Sink {
    Device(Playing),
    Recording(Box<Recording>),
}

pub(crate) type Library = BTreeMap<String, Arc<Sound>>;

/// The sounds of `out`. Those that are as they were in an `earlier` build are shared with its library.
pub(crate) fn library(out: &Out, earlier: Option<(&Out, &Library)>) -> anyhow::Result<Library> {
    let load = |name: String| {
        let is_same =
            |old: &Out| ["json", "bin"].iter().all(|end| !out.differs_from(old, &format!("audio/{name}.{end}")));
        let same = earlier.filter(|(old, _)| is_same(old)).and_then(|(_, sounds)| sounds.get(&name).cloned());
        let sound = same.map_or_else(|| Sound::load(out, &name).map(Arc::new), Ok)?;
        Ok((name, sound))
    };
    out.names::<Sound>().into_iter().map(load).collect()
}

/// Sounds and inputs that do not exist are ignored, so a vehicle may use any sound, or none.
pub(crate) struct Audio {
    sounds: Library,
    live: Option<(Remote, Sink)>,
}

impl Audio {
    pub(crate) fn new(out: &Out, cli: &Cli) -> anyhow::Result<Self> {
        let sounds = library(out, None)?;
        let live = match &cli.wav {
            Some(path) => {
                let (remote, recording) = Recording::start(cli, path)?;
                Some((remote, Sink::Recording(Box::new(recording))))
            }
            None if cli.is_headless() => None,
            None => open_device().inspect_err(|error| eprintln!("Playing silently: {error}.")).ok(),
        };
        Ok(Self { sounds, live })
    }

    pub(crate) fn library(&self) -> Library {
        self.sounds.clone()
    }

    /// Takes `sounds` for those that start from now on, and returns the names of any that are new or changed.
    pub(crate) fn reload(&mut self, sounds: Library) -> Vec<String> {
        let old = std::mem::replace(&mut self.sounds, sounds);
        let changed = self.sounds.iter().filter(|(name, new)| !old.get(*name).is_some_and(|old| Arc::ptr_eq(old, new)));
        changed.map(|(name, _)| name.clone()).collect()
    }

    pub(crate) fn listen(&mut self, listener: Listener) {
        if let Some((remote, _)) = &mut self.live {
            remote.listen(listener);
        }
    }

    /// Starts a sound that plays until it is stopped. An engine is cranked, unless `inputs` sets `starter` to 0.
    pub(crate) fn start(&mut self, sound: &str, place: Place, inputs: &[(&str, f32)]) -> Voice {
        self.start_fitted(sound, None, place, inputs)
    }

    /// The same for a vehicle's own sound, which is fitted to its idle and redline if it has `revs`.
    pub(crate) fn start_fitted(
        &mut self,
        sound: &str,
        revs: Option<[f32; 2]>,
        place: Place,
        inputs: &[(&str, f32)],
    ) -> Voice {
        let (Some((remote, _)), Some(sound)) = (&mut self.live, self.sounds.get(sound)) else { return Voice(None) };
        let sound = revs.map_or_else(|| sound.clone(), |revs| Arc::new(sound.fitted_to(revs)));
        Voice(remote.start(&sound, place, &[&[("starter", 1.0)], inputs].concat()).ok())
    }

    /// Plays a one-shot. A sound that has no end of its own is heard for its fade-out.
    pub(crate) fn play(&mut self, sound: &str, place: Place, inputs: &[(&str, f32)]) {
        let voice = self.start(sound, place, inputs);
        if self.sounds.get(sound).is_some_and(|sound| sound.duration.is_none()) {
            self.stop(voice);
        }
    }

    pub(crate) fn update(&mut self, voice: Voice, place: Place, inputs: &[(&str, f32)]) {
        if let (Some((remote, _)), Some(voice)) = (&mut self.live, voice.0) {
            remote.place(voice, place);
            inputs.iter().for_each(|(input, value)| remote.set(voice, input, *value));
        }
    }

    pub(crate) fn trigger(&mut self, voice: Voice, input: &str) {
        if let (Some((remote, _)), Some(voice)) = (&mut self.live, voice.0) {
            remote.set(voice, input, 1.0);
        }
    }

    /// Shuts an engine off, and fades the sound out. It can still be moved meanwhile.
    pub(crate) fn stop(&mut self, voice: Voice) {
        if let (Some((remote, _)), Some(voice)) = (&mut self.live, voice.0) {
            remote.stop(voice);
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
