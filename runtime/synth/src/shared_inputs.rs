//! A voice's inputs, set on the game's thread while the audio thread renders it.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use paddock_formats::sound::Sound;

use crate::Voice;

/// A NaN, which [`Voice::set`] ignores.
const NO_NEWS: u32 = u32::MAX;

/// For a host that renders each [`Voice`] in its own audio callback, with no [`crate::Mixer`]. Nothing here locks or
/// allocates, once it is made.
pub struct SharedInputs {
    /// Each input's name, whether it is a trigger, and its latest value's bits.
    inputs: Vec<(String, bool, AtomicU32)>,
    stop: AtomicBool,
}

impl SharedInputs {
    pub fn new(sound: &Sound) -> Self {
        let inputs = sound.inputs.iter().map(|(name, input)| (name.clone(), input.trigger, AtomicU32::new(NO_NEWS)));
        Self { inputs: inputs.collect(), stop: AtomicBool::new(false) }
    }

    /// As [`Voice::set`]. Returns whether the sound has such an input.
    pub fn set(&self, name: &str, value: f32) -> bool {
        let Some((_, is_trigger, latest)) = self.inputs.iter().find(|(own, ..)| own == name) else { return false };
        // A later zero must not take back a firing that is yet to be heard.
        if value > 0.5 || !(*is_trigger || value.is_nan()) {
            latest.store(value.to_bits(), Relaxed);
        }
        true
    }

    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Hands `voice` all that has been set since the last call. Call it before each render.
    pub fn apply(&self, voice: &mut Voice) {
        for (index, (.., latest)) in self.inputs.iter().enumerate() {
            voice.set(index, f32::from_bits(latest.swap(NO_NEWS, Relaxed)));
        }
        if self.stop.swap(false, Relaxed) {
            voice.stop();
        }
    }
}
