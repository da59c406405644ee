//! One performance of a sound: how long, and what its inputs do meanwhile.

use paddock_formats::sound::Sound;
use paddock_pipeline::{Diagnostic, Result};
use paddock_synth::Voice;

/// The sample rate of everything in `out/`, and the default elsewhere.
pub(crate) const RATE: u32 = 48_000;
/// Seconds from idle to the redline and back.
pub(crate) const SWEEP: f64 = 10.0;
/// Frames between changes of the inputs.
pub(crate) const STEP: usize = 64;
/// Frames handed on at once.
const CHUNK: usize = 64 * STEP;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Take {
    pub seconds: f64,
    pub rate: u32,
    /// Each is a time in seconds, an input and its value from then on. Inputs that the sound lacks are ignored.
    pub changes: Vec<(f64, String, f32)>,
    /// Revs from idle to the redline on full throttle and back on a light one, every ten seconds, with `speed` and
    /// `skid` following. An input named in `changes` is left out.
    pub sweep: bool,
}

pub(crate) fn voice(sound: &Sound, rate: u32) -> Result<Voice> {
    Ok(Voice::new(sound, rate).map_err(Diagnostic::failure)?)
}

impl Take {
    /// At 48 kHz, with these inputs held.
    pub fn new(seconds: f64, inputs: &[(&str, f32)]) -> Self {
        let changes = inputs.iter().map(|(name, value)| (0.0, (*name).to_owned(), *value)).collect();
        Self { seconds, rate: RATE, changes, sweep: false }
    }

    pub fn render(&self, sound: &Sound) -> Result<Vec<f32>> {
        let mut all = Vec::new();
        self.stream(sound, |samples| {
            all.extend(samples);
            Ok(())
        })?;
        Ok(all)
    }

    pub(crate) fn frames(&self) -> u64 {
        self.frame(self.seconds)
    }

    fn frame(&self, seconds: f64) -> u64 {
        (seconds * f64::from(self.rate)).round() as u64
    }

    /// Hands the samples to `sink` a piece at a time.
    pub(crate) fn stream(&self, sound: &Sound, mut sink: impl FnMut(&[f32]) -> Result<()>) -> Result<()> {
        let mut voice = voice(sound, self.rate)?;
        let changes =
            self.changes.iter().filter_map(|(time, name, value)| Some((self.frame(*time), voice.input(name)?, *value)));
        let mut changes: Vec<(u64, usize, f32)> = changes.collect();
        changes.sort_by_key(|change| change.0);
        let swept = ["rpm", "throttle", "skid", "speed"].map(|name| {
            voice.input(name).filter(|input| self.sweep && changes.iter().all(|change| change.1 != *input))
        });
        let [idle, redline] = sound.rev_range().unwrap_or_default();
        let top_speed = sound.inputs.get("speed").map_or(0.0, |speed| speed.range[1]);

        let (mut changes, period) = (changes.into_iter().peekable(), self.frame(SWEEP));
        let (mut chunk, mut frame) = (vec![0.0; CHUNK], 0);
        while frame < self.frames() {
            let chunk = &mut chunk[..(self.frames() - frame).min(CHUNK as u64) as usize];
            for step in chunk.chunks_mut(STEP) {
                while let Some((at, input, value)) = changes.next_if(|change| change.0 < frame + STEP as u64) {
                    match sound.inputs[input].trigger {
                        true if value > 0.5 => voice.trigger_at(input, at),
                        _ => voice.set(input, value),
                    }
                }
                let along = (frame % period) as f32 / period as f32;
                let (revs, throttle) = if along < 0.5 { (2.0 * along, 1.0) } else { (2.0 - 2.0 * along, 0.1) };
                let values = [idle + (redline - idle) * revs, throttle, 0.5 * revs, top_speed * revs];
                for (input, value) in swept.iter().zip(values) {
                    input.inspect(|input| voice.set(*input, value));
                }
                voice.render(step);
                frame += step.len() as u64;
            }
            sink(chunk)?;
        }
        Ok(())
    }
}
