//! The objects that JavaScript holds by number, and the calls that make and free them.

use std::collections::BTreeMap;

use paddock_formats::Out;
use paddock_formats::palette::Surface;
use paddock_vehicle::GroundMaterial;
use serde::Deserialize;
use serde_json::Value;

use crate::reply::{Answer, Fault, Floats, answer};
use crate::{acoustics, sound, vehicle, world};

/// The caller chooses the `id` of what it makes, so that a page can direct its worklet without waiting for replies.
#[derive(Deserialize)]
pub(crate) struct Call {
    id: u32,
    #[serde(flatten)]
    method: Method,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Method {
    Free {},
    Assets(AssetsCall),
    World(world::Call),
    Vehicle(vehicle::Call),
    Race(vehicle::RaceCall),
    Effect(vehicle::EffectCall),
    Rider(vehicle::RiderCall),
    Voice(sound::VoiceCall),
    Mixer(sound::MixerCall),
    Acoustics(acoustics::Call),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum AssetsCall {
    New {},
    /// The file is the bytes after the JSON.
    Insert {
        path: String,
    },
    Needed {
        level: String,
    },
    Materials {
        name: String,
    },
}

pub(crate) struct Table<T>(BTreeMap<u32, T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Table<T> {
    pub(crate) fn get(&mut self, id: u32) -> Result<&mut T, Fault> {
        self.0.get_mut(&id).ok_or_else(|| "the object has been freed, or belongs to another `Paddock`".into())
    }

    pub(crate) fn put(&mut self, id: u32, object: T) {
        self.0.insert(id, object);
    }
}

#[derive(Default)]
pub(crate) struct Objects {
    pub(crate) assets: Table<Out>,
    pub(crate) worlds: Table<world::Game>,
    pub(crate) vehicles: Table<paddock_vehicle::VehicleInstance>,
    pub(crate) races: Table<paddock_vehicle::race::Race>,
    pub(crate) effects: Table<vehicle::Effect>,
    pub(crate) riders: Table<vehicle::Rider>,
    pub(crate) voices: Table<paddock_synth::Voice>,
    pub(crate) mixers: Table<sound::Speakers>,
}

impl Objects {
    pub(crate) fn answer(&mut self, Call { id, method }: Call, bytes: &[u8], floats: &mut Floats) -> Answer {
        match method {
            Method::Free {} => self.free(id),
            Method::Assets(AssetsCall::New {}) => self.assets.put(id, Out::default()),
            Method::Assets(AssetsCall::Insert { path }) => self.assets.get(id)?.insert(&path, bytes)?,
            Method::Assets(AssetsCall::Needed { level }) => {
                return answer(paddock_formats::needed_files(self.assets.get(id)?, &level, &[])?);
            }
            Method::Assets(AssetsCall::Materials { name }) => {
                let surfaces = Surface::all_from_bytes(&self.assets.get(id)?.bytes(&format!("map/{name}.json"))?)?;
                let materials =
                    (0..=u16::MAX).zip(&surfaces).map(|(number, (name, it))| (name, GroundMaterial::of(it, number)));
                return answer(materials.collect::<BTreeMap<_, _>>());
            }
            Method::World(call) => return self.world(id, call, floats),
            Method::Vehicle(call) => return self.vehicle(id, call, bytes, floats),
            Method::Race(call) => return self.race(id, call),
            Method::Effect(call) => return self.effect(id, call, floats),
            Method::Rider(call) => return self.rider(id, call, floats),
            Method::Acoustics(call) => return call.answer(),
            Method::Voice(call) => self.voice(id, call)?,
            Method::Mixer(call) => self.mixer(id, call, bytes)?,
        }
        Ok(Value::Null)
    }

    fn free(&mut self, id: u32) {
        self.assets.0.remove(&id);
        self.worlds.0.remove(&id);
        self.vehicles.0.remove(&id);
        self.races.0.remove(&id);
        self.effects.0.remove(&id);
        self.riders.0.remove(&id);
        self.voices.0.remove(&id);
        self.mixers.0.remove(&id);
    }

    /// Silence, if `id` is neither a voice nor a mixer.
    pub(crate) fn render(&mut self, id: u32, frames: usize, samples: &mut Vec<f32>) {
        samples.clear();
        if let Some(voice) = self.voices.0.get_mut(&id) {
            samples.resize(frames, 0.0);
            return voice.render(samples);
        }
        samples.resize(2 * frames, 0.0);
        if let Some(speakers) = self.mixers.0.get_mut(&id) {
            speakers.mixer.render(samples.as_chunks_mut().0);
        }
    }
}
