//! Plays cues through a mixer, from sounds that it knows by name.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use paddock_formats::sound::Sound;
use paddock_formats::{Error, Out};
use paddock_synth::{Place, Remote, VoiceId};

use crate::Cue;

pub type Library = BTreeMap<String, Arc<Sound>>;

/// Sounds and inputs that do not exist are ignored, so a vehicle may use any sound, or none.
pub struct SoundBank {
    sounds: Library,
    voices: BTreeMap<u32, VoiceId>,
}

impl SoundBank {
    pub fn new(sounds: Library) -> Self {
        Self { sounds, voices: BTreeMap::new() }
    }

    /// The sounds of `out`. Those that are as they were in an `earlier` build are shared with its library.
    pub fn read(out: &Out, earlier: Option<(&Out, &Library)>) -> Result<Library, Error> {
        let load = |name: String| {
            let is_same =
                |old: &Out| ["json", "bin"].iter().all(|end| !out.differs_from(old, &format!("audio/{name}.{end}")));
            let same = earlier.filter(|(old, _)| is_same(old)).and_then(|(_, sounds)| sounds.get(&name).cloned());
            let sound = same.map_or_else(|| Sound::load(out, &name).map(Arc::new), Ok)?;
            Ok((name, sound))
        };
        out.names::<Sound>().into_iter().map(load).collect()
    }

    pub fn library(&self) -> &Library {
        &self.sounds
    }

    /// Takes `sounds` for those that start from now on, and returns the names of any that are new or changed.
    pub fn reload(&mut self, sounds: Library) -> Vec<String> {
        let old = std::mem::replace(&mut self.sounds, sounds);
        let changed = self.sounds.iter().filter(|(name, new)| !old.get(*name).is_some_and(|old| Arc::ptr_eq(old, new)));
        changed.map(|(name, _)| name.clone()).collect()
    }

    pub fn obey(&mut self, cue: Cue, remote: &mut Remote) {
        match cue {
            Cue::Listen(listener) => remote.listen(listener),
            Cue::Start { voice, sound, revs, place, inputs } => {
                let Some(sound) = self.sounds.get(&sound) else { return };
                let sound = revs.map_or_else(|| sound.clone(), |revs| Arc::new(sound.fitted_to(revs)));
                self.voices.extend(start(remote, &sound, place, &inputs).map(|id| (voice, id)));
            }
            Cue::Update { voice, place, inputs } => {
                let Some(&voice) = self.voices.get(&voice) else { return };
                remote.place(voice, place);
                inputs.iter().for_each(|(input, value)| remote.set(voice, input, *value));
            }
            Cue::Volume { voice, volume } => {
                self.voices.get(&voice).into_iter().for_each(|voice| remote.set_volume(*voice, volume));
            }
            Cue::Stop { voice } => self.voices.remove(&voice).into_iter().for_each(|voice| remote.stop(voice)),
            Cue::Once { sound, place, inputs } => {
                let Some(sound) = self.sounds.get(&sound) else { return };
                // A sound that has no end of its own is heard for its fade-out.
                if let Some(voice) = start(remote, sound, place, &inputs).filter(|_| sound.duration.is_none()) {
                    remote.stop(voice);
                }
            }
        }
    }
}

/// An engine is cranked, unless `inputs` sets `starter` to 0.
fn start(remote: &mut Remote, sound: &Arc<Sound>, place: Place, inputs: &[(Cow<str>, f32)]) -> Option<VoiceId> {
    let given = inputs.iter().map(|(name, value)| (name.as_ref(), *value));
    remote.start(sound, place, &[("starter", 1.0)].into_iter().chain(given).collect::<Vec<_>>()).ok()
}
