//! A sound as a few WAV files in memory, for an exporter to a game that has one loop for each rung.

use paddock_formats::sound::Sound;
use paddock_pipeline::Result;

use super::{DEFAULT_RUNGS, LOOP_SECONDS, LOWEST_IDLE, Settings, Studio, WIDEST, plan};
use crate::take::{RATE, Take};
use crate::wav;

/// An engine's default ladder. Each file is a mono, 16-bit WAV.
#[non_exhaustive]
pub struct EngineClips {
    /// Each loop with the RPM at which it has its own pitch, rising. The first is the idle, and the rest are on load.
    pub loops: Vec<(f64, Vec<u8>)>,
    pub start: Vec<u8>,
    pub stop: Vec<u8>,
    /// If the sound has a `shift` trigger.
    pub shift: Option<Vec<u8>>,
}

impl EngineClips {
    /// It is an error if the sound, which messages call `name`, is not an engine. The loops span a vehicle's revs,
    /// from its idle or as near to that as a default ladder reaches.
    pub fn bake(name: &str, sound: &Sound, [idle, redline]: [f32; 2]) -> Result<Self> {
        let lowest = (f64::from(redline) / libm::pow(0.99 * WIDEST, DEFAULT_RUNGS.into())).max(LOWEST_IDLE);
        let sound = &sound.fitted_to([idle.max(lowest as f32), redline]);
        let settings = Settings { rungs: None, seconds: LOOP_SECONDS, rate: RATE };
        let (range, count) = plan(name, sound, &settings)?;
        let studio = Studio { sound, held: Vec::new(), args: &settings };
        let ladder = studio.ladder(name, range, count)?;
        let rungs = ladder.table.rungs.iter().zip(&ladder.loops).enumerate();
        let loops = rungs.map(|(nth, (rung, loads))| (rung.rpm, wav::encode_loop(&loads[nth.min(1)].samples, RATE)));
        Ok(Self {
            loops: loops.collect(),
            start: wav::encode(&studio.start()?, RATE),
            stop: wav::encode(&studio.stop()?, RATE),
            shift: sound.inputs.contains_key("shift").then(|| wav::encode(&ladder.shift, RATE)),
        })
    }
}

/// A sound played once, as a mono, 16-bit WAV. One that would go on is faded out after `seconds`.
pub fn clip(sound: &Sound, seconds: f32) -> Result<Vec<u8>> {
    let seconds = sound.duration.unwrap_or(seconds);
    let once = Sound { duration: Some(seconds), ..sound.clone() };
    Ok(wav::encode(&Take::new(seconds.into(), &[]).render(&once)?, RATE))
}
