//! A sound patch as an audio stream.

use std::sync::{Arc, Mutex, PoisonError};

use godot::classes::native::AudioFrame;
use godot::classes::{
    AudioServer, AudioStreamPlayback, AudioStreamPlaybackResampled, IAudioStream, IAudioStreamPlaybackResampled, Json,
};
use godot::meta::conv::RawPtr;
use godot::prelude::*;
use paddock_formats::sound::Sound;
use paddock_synth::{SharedInputs, Voice};

use crate::asset::{self, Fault};

/// Plays one of Paddock's sounds live, through any audio player.
///
/// Its inputs, such as an engine's `rpm` and `throttle`, go to the playback that started last. For two engines that
/// sound at once, give each player its own copy of the stream. A [PaddockVehicle3D] does all that for its own players.
#[derive(GodotClass)]
#[class(tool, init, base = AudioStream)]
pub(crate) struct PaddockAudioStream {
    /// A sound's file, from `res://paddock/audio`.
    #[export]
    #[var(set = set_patch)]
    patch: Option<Gd<Json>>,
    /// The content of the `.bin` file of a sound that plays recordings.
    #[export]
    #[var(set = set_recordings)]
    recordings: PackedByteArray,
    /// The idle and redline to fit it to.
    revs: Option<[f32; 2]>,
    live: Mutex<Live>,
}

#[derive(Default)]
struct Live {
    sound: Option<Arc<Sound>>,
    /// What has been set, for the next playback to start from.
    values: Vec<(String, f32)>,
    latest: Option<Arc<SharedInputs>>,
}

impl PaddockAudioStream {
    /// A stream of its own for one vehicle.
    pub(crate) fn copy(&self, revs: Option<[f32; 2]>) -> Gd<Self> {
        Gd::from_object(Self {
            patch: self.patch.clone(),
            recordings: self.recordings.clone(),
            revs,
            live: Mutex::default(),
        })
    }

    fn sound(&self, live: &mut Live) -> Result<Arc<Sound>, Fault> {
        if let Some(sound) = &live.sound {
            return Ok(sound.clone());
        }
        let sound = asset::load::<Sound>(&self.patch, "patch")?.with_recordings(self.recordings.as_slice());
        Ok(live.sound.insert(Arc::new(self.revs.map(|revs| sound.fitted_to(revs)).unwrap_or(sound))).clone())
    }

    fn live(&mut self) -> &mut Live {
        self.live.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// For the playback that is running, and no later one.
    pub(crate) fn follow(&mut self, inputs: impl IntoIterator<Item = (&'static str, f32)>) {
        if let Some(latest) = &self.live().latest {
            inputs.into_iter().for_each(|(name, value)| _ = latest.set(name, value));
        }
    }
}

#[godot_api]
impl PaddockAudioStream {
    #[func]
    fn set_patch(&mut self, patch: Option<Gd<Json>>) {
        (self.patch, self.live().sound) = (patch, None);
    }

    #[func]
    fn set_recordings(&mut self, recordings: PackedByteArray) {
        (self.recordings, self.live().sound) = (recordings, None);
    }

    /// Sets an input, which glides to the value. A trigger, such as `starter`, fires on a value of 1 if the sound is
    /// playing. Returns whether the sound has an input of that name.
    #[func]
    fn set_input(&mut self, name: String, value: f32) -> bool {
        let mut live = self.live.lock().unwrap_or_else(PoisonError::into_inner);
        let input = self.sound(&mut live).ok().and_then(|sound| Some(sound.inputs.get(&name)?.trigger));
        let Some(is_trigger) = input else { return false };
        live.latest.iter().for_each(|latest| _ = latest.set(&name, value));
        live.values.retain(|(known, _)| *known != name);
        live.values.extend((!is_trigger).then_some((name, value)));
        true
    }

    /// Shuts an engine off, or fades a sound out. Its player then finishes by itself.
    #[func]
    pub(crate) fn release(&mut self) {
        self.live().latest.take().into_iter().for_each(|latest| latest.stop());
    }
}

#[godot_api]
impl IAudioStream for PaddockAudioStream {
    fn instantiate_playback(&self) -> Option<Gd<AudioStreamPlayback>> {
        let mut live = self.live.lock().unwrap_or_else(PoisonError::into_inner);
        let rate = AudioServer::singleton().get_mix_rate() as u32;
        let made = self.sound(&mut live).and_then(|sound| {
            let voice = Voice::new(&sound, rate).map_err(|error| error.to_string())?;
            Ok((voice, Arc::new(SharedInputs::new(&sound))))
        });
        // With no playback, Godot would add an error of its own, so a faulty sound plays and ends at once.
        let voice = made.inspect_err(|fault| godot_error!("PaddockAudioStream: {fault}")).ok();
        live.latest = voice.as_ref().map(|(_, inputs)| inputs.clone());
        if let Some(inputs) = &live.latest {
            live.values.iter().for_each(|(name, value)| _ = inputs.set(name, *value));
        }
        Some(Gd::from_init_fn(|base| PaddockAudioPlayback { voice, rate, frames: 0, is_playing: false, base }).upcast())
    }

    fn get_length(&self) -> f64 {
        let sound = self.sound(&mut self.live.lock().unwrap_or_else(PoisonError::into_inner));
        sound.ok().and_then(|sound| sound.duration).map_or(0.0, f64::from)
    }

    fn is_monophonic(&self) -> bool {
        false
    }
}

/// One playing copy of a [PaddockAudioStream]. Godot resamples it, so `pitch_scale` and the Doppler effect work.
#[derive(GodotClass)]
#[class(tool, no_init, base = AudioStreamPlaybackResampled)]
struct PaddockAudioPlayback {
    voice: Option<(Voice, Arc<SharedInputs>)>,
    rate: u32,
    frames: u64,
    is_playing: bool,
    base: Base<AudioStreamPlaybackResampled>,
}

#[godot_api]
impl IAudioStreamPlaybackResampled for PaddockAudioPlayback {
    unsafe fn mix_resampled_rawptr(&mut self, buffer: RawPtr<*mut AudioFrame>, count: i32) -> i32 {
        // SAFETY: Godot gives room for `count` frames.
        let frames = unsafe { std::slice::from_raw_parts_mut(buffer.ptr(), count.max(0) as usize) };
        // Fewer frames than were asked for tell Godot that the sound has ended.
        let Some((voice, inputs)) = self.voice.as_mut().filter(|(voice, _)| !voice.finished()) else {
            frames.fill_with(|| AudioFrame { left: 0.0, right: 0.0 });
            self.is_playing = false;
            return 0;
        };
        inputs.apply(voice);
        let mut block = [0.0; 128];
        for frames in frames.chunks_mut(block.len()) {
            voice.render(&mut block[..frames.len()]);
            frames
                .iter_mut()
                .zip(block)
                .for_each(|(frame, sample)| *frame = AudioFrame { left: sample, right: sample });
        }
        self.frames += count as u64;
        count
    }

    fn get_stream_sampling_rate(&self) -> f32 {
        self.rate as f32
    }

    // It leaves out `begin_resample`, which would render the first block before the inputs that follow `play` are set.
    fn start(&mut self, _from: f64) {
        self.is_playing = true;
    }

    fn stop(&mut self) {
        self.is_playing = false;
    }

    fn is_playing(&self) -> bool {
        self.is_playing
    }

    fn get_playback_position(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }
}
