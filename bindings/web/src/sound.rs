//! One voice, and the mixer that plays a world's cues.

use std::collections::BTreeMap;

use paddock_formats::sound::Sound;
use paddock_presentation::{Cue, SoundBank};
use paddock_synth::{Error, Mixer, RATES, Remote, Voice};
use serde::Deserialize;

use crate::objects::Objects;
use crate::reply::Fault;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum VoiceCall {
    New { assets: u32, name: String, rate: u32, revs: Option<[f32; 2]> },
    Set(BTreeMap<String, f32>),
    Stop {},
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum MixerCall {
    New {
        assets: u32,
        rate: u32,
    },
    /// The cues are the bytes after the JSON, as a world gave them.
    Play {},
}

pub(crate) struct Speakers {
    pub(crate) mixer: Mixer,
    remote: Remote,
    bank: SoundBank,
}

impl Objects {
    pub(crate) fn voice(&mut self, id: u32, call: VoiceCall) -> Result<(), Fault> {
        match call {
            VoiceCall::New { assets, name, rate, revs } => {
                let sound = Sound::load(self.assets.get(assets)?, &name)?;
                self.voices.put(id, Voice::new(&revs.map(|revs| sound.fitted_to(revs)).unwrap_or(sound), rate)?);
            }
            VoiceCall::Set(inputs) => {
                let voice = self.voices.get(id)?;
                inputs
                    .iter()
                    .for_each(|(name, value)| voice.input(name).into_iter().for_each(|it| voice.set(it, *value)));
            }
            VoiceCall::Stop {} => self.voices.get(id)?.stop(),
        }
        Ok(())
    }

    pub(crate) fn mixer(&mut self, id: u32, call: MixerCall, bytes: &[u8]) -> Result<(), Fault> {
        match call {
            MixerCall::New { rate, .. } if !RATES.contains(&rate) => return Err(Error::Rate(rate).into()),
            MixerCall::New { assets, rate } => {
                let (bank, (mixer, remote)) =
                    (SoundBank::new(SoundBank::read(self.assets.get(assets)?, None)?), Mixer::new(rate));
                self.mixers.put(id, Speakers { mixer, remote, bank });
            }
            MixerCall::Play {} => {
                let Speakers { remote, bank, .. } = self.mixers.get(id)?;
                serde_json::from_slice::<Vec<Cue>>(bytes)?.into_iter().for_each(|cue| bank.obey(cue, remote));
                // It frees the voices that have finished.
                remote.voices();
            }
        }
        Ok(())
    }
}
