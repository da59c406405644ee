//! Cues, and the voices that play for as long as they are asked for.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::Vec3;
use paddock_sim::MountId;
use paddock_synth::{Listener, Place};
use paddock_vehicle::{HeldSound, OneShot};
use serde::{Deserialize, Serialize};

/// Steps for which a surface's voice waits in silence, since a tyre that has left a kerb is soon back on it.
const LINGER: u32 = 30;

pub(super) type Inputs = Vec<(Cow<'static, str>, f32)>;

/// An order for a [`crate::SoundBank`], which may be on another thread, or in a browser's audio worklet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cue {
    Listen(Listener),
    /// A sound that plays until it is stopped. With `revs` it is fitted to that idle and redline.
    Start {
        voice: u32,
        sound: String,
        revs: Option<[f32; 2]>,
        place: Place,
        inputs: Inputs,
    },
    Update {
        voice: u32,
        place: Place,
        inputs: Inputs,
    },
    /// Multiplies a voice.
    Volume {
        voice: u32,
        volume: f32,
    },
    Stop {
        voice: u32,
    },
    Once {
        sound: String,
        place: Place,
        inputs: Inputs,
    },
}

pub(super) fn named(inputs: impl IntoIterator<Item = (&'static str, f32)>) -> Inputs {
    inputs.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// What a held voice is for. With its sound's name, it tells that voice from the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    Horn(MountId),
    Surface(MountId),
    /// Its index in the level's ambience, and which of that one's voices it is.
    Ambience(usize, usize),
}

struct Held {
    voice: u32,
    /// Steps since it was last asked for.
    idle: u32,
    place: Place,
}

#[derive(Default)]
pub(super) struct Voices {
    pub(super) cues: Vec<Cue>,
    /// How many have been started.
    started: u32,
    held: BTreeMap<(Cause, String), Held>,
}

impl Voices {
    pub(super) fn start(&mut self, sound: &str, revs: Option<[f32; 2]>, place: Place, inputs: Inputs) -> u32 {
        self.started = self.started.wrapping_add(1);
        self.cues.push(Cue::Start { voice: self.started, sound: sound.to_owned(), revs, place, inputs });
        self.started
    }

    pub(super) fn once(&mut self, shot: OneShot, velocity: Vec3) {
        let place = Place { position: shot.position, velocity };
        self.cues.push(Cue::Once { sound: shot.sound.to_owned(), place, inputs: named([shot.input]) });
    }

    /// Keeps `sound` playing through this step, and returns its voice.
    pub(super) fn hold(&mut self, cause: Cause, sound: &str, place: Place, inputs: Inputs) -> u32 {
        let key = (cause, sound.to_owned());
        let voice = match self.held.get(&key) {
            Some(&Held { voice, .. }) => {
                self.cues.push(Cue::Update { voice, place, inputs });
                voice
            }
            None => self.start(sound, None, place, inputs),
        };
        self.held.insert(key, Held { voice, idle: 0, place });
        voice
    }

    /// Ends a step: what was not held in it falls silent.
    pub(super) fn release_the_rest(&mut self) {
        self.held.retain(|(cause, _), Held { voice, idle, place }| {
            let (voice, patience) = (*voice, if matches!(cause, Cause::Surface(_)) { LINGER } else { 0 });
            let is_over = *idle > patience;
            if is_over {
                self.cues.push(Cue::Stop { voice });
            } else if *idle == 1 {
                self.cues.push(Cue::Update {
                    voice,
                    place: *place,
                    inputs: named(HeldSound::INPUTS.map(|it| (it, 0.0))),
                });
            }
            *idle += 1;
            !is_over
        });
    }

    /// Stops each held voice whose sound `is_stale`.
    pub(super) fn release(&mut self, is_stale: impl Fn(&String) -> bool) {
        let stale = self.held.extract_if(.., |(_, sound), _| is_stale(sound));
        self.cues.extend(stale.map(|(_, Held { voice, .. })| Cue::Stop { voice }));
    }
}
