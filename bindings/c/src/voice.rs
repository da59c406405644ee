//! Playing a sound.

use std::ffi::c_char;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use paddock_formats::sound::Sound;
use paddock_synth::{SharedInputs, Voice};

use crate::boundary::{check, create, explained, fill, given, status, text, value};
use crate::{PaddockBytes, PaddockResult, PaddockVehicle};

/// One playing copy of a sound, in mono. The audio thread may render it while other threads set, follow or stop it.
/// None of those waits for another. Destroy it only once nothing is rendering it.
pub struct PaddockVoice {
    inputs: SharedInputs,
    /// It is only ever tried, and so never waited for.
    voice: Mutex<Voice>,
    finished: AtomicBool,
}

/// From `audio/NAME.json`, and the `recordings` in `audio/NAME.bin` if there is one, at 4000 to 768000 Hz.
/// For a vehicle's engine, give that `vehicle`, so that the sound is fitted to its idle and redline. Else give NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_voice_create(
    json: PaddockBytes,
    recordings: PaddockBytes,
    sample_rate: u32,
    vehicle: Option<&PaddockVehicle>,
) -> Option<Box<PaddockVoice>> {
    create(|| {
        let sound = unsafe { json.load::<Sound>()?.with_recordings(recordings.get()?) };
        let revs = vehicle.and_then(|vehicle| vehicle.instance.vehicle().motion.rev_range());
        let sound = revs.map(|revs| sound.fitted_to(revs)).unwrap_or(sound);
        let voice = Mutex::new(Voice::new(&sound, sample_rate).map_err(explained)?);
        Ok(PaddockVoice { inputs: SharedInputs::new(&sound), voice, finished: AtomicBool::new(false) })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_voice_destroy(voice: Option<Box<PaddockVoice>>) {
    drop(voice);
}

/// Sets an `input`, such as "rpm", which glides to the value. A trigger, such as "starter", fires on a value of 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_voice_set(
    voice: Option<&PaddockVoice>,
    input: *const c_char,
    value: f32,
) -> PaddockResult {
    status(|| {
        check(value.is_nan().then_some("`value` is not a number"))?;
        let is_known = given!(voice).inputs.set(unsafe { text(input) }?, value);
        check((!is_known).then_some("the sound has no input of that name: see `inputs` in its JSON"))
    })
}

/// Sets an engine's revs, load, speed, tyre squeal and gear changes from `vehicle`. Call it after each update.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_voice_follow(
    voice: Option<&PaddockVoice>,
    vehicle: Option<&PaddockVehicle>,
) -> PaddockResult {
    status(|| {
        let inputs = &given!(voice).inputs;
        given!(vehicle).instance.sound_inputs().for_each(|(name, value)| _ = inputs.set(name, value));
        Ok(())
    })
}

/// Shuts an engine off, and fades the sound out.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_voice_stop(voice: Option<&PaddockVoice>) -> PaddockResult {
    status(|| {
        given!(voice).inputs.stop();
        Ok(())
    })
}

/// Whether it has faded out or has run its duration, and is silent from now on.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_voice_is_finished(voice: Option<&PaddockVoice>) -> bool {
    value(|| Ok(given!(voice).finished.load(Relaxed)))
}

/// Writes the next `count` samples, which are within -1 to 1. They are silent if the call fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_voice_render(
    voice: Option<&PaddockVoice>,
    samples: *mut f32,
    count: usize,
) -> PaddockResult {
    status(|| {
        unsafe { fill(samples, count, std::iter::repeat_n(0.0, count)) }?;
        let own = given!(voice);
        let mut voice =
            own.voice.try_lock().map_err(|_| "two threads are rendering one voice, or it has had a fault")?;
        own.inputs.apply(&mut voice);
        if count > 0 {
            // SAFETY: `fill` has checked the pointer, and has written every sample.
            voice.render(unsafe { std::slice::from_raw_parts_mut(samples, count) });
        }
        own.finished.store(voice.finished(), Relaxed);
        Ok(())
    })
}
