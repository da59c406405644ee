//! Builds, renders and auditions sounds from recipes.
//!
//! [`compile`] turns a job's recipe into a [`Sound`](paddock_formats::sound::Sound), and a [`Take`] renders one.

#[cfg(feature = "live")]
mod audition;
mod cli;
mod decode;
mod drivetrain;
mod interrupt;
mod ladder;
mod matching;
mod patch;
mod render;
mod review;
mod revs;
mod spectrogram;
mod spectrum;
mod take;
mod wav;

pub use cli::{Cli, run};
pub use ladder::{EngineClips, LadderSpec, clip};
use paddock_pipeline::{Generator, Job, Kind, Result};
pub use patch::compile;
pub use take::Take;

pub const GENERATOR: Generator = Generator::new("gen-audio", "audio", &[Kind::Sound], build)
    .with_schema(|_, generator| generator.subschema_for::<patch::SoundSpec>());

/// Writes the patch with its measurements, a bake to listen to, and the bake's spectrogram.
fn build(job: &Job) -> Result<()> {
    let (name, mut sound) = (job.name(), compile(job)?);
    let mut take = match sound.duration {
        Some(seconds) => Take::new(seconds.into(), &[]),
        None => Take { sweep: true, ..Take::new(take::SWEEP, &[]) },
    };
    // Each trigger fires once, or a sound that waits for one would bake as silence.
    let triggers = sound.inputs.iter().filter(|(_, input)| input.trigger);
    take.changes.extend(triggers.map(|(name, _)| (if take.sweep { 1.0 } else { 0.0 }, name.clone(), 1.0)));
    let bake = take.render(&sound)?;
    sound.measured = review::measure(&sound, &bake)?;
    job.write(&format!("{name}.wav"), wav::encode(&bake, take.rate));
    job.write(&format!("{name}.png"), spectrogram::png(&bake, take.rate));
    if !sound.samples.is_empty() {
        job.write(
            &format!("{name}.bin"),
            sound.samples.iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<_>>(),
        );
    }
    job.write_baked(name, &sound)
}
