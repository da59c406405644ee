//! A ladder that a project's settings ask for.

use std::path::Path;

use paddock_files::Purpose;
use paddock_pipeline::units::{Frequency, Time};
use paddock_pipeline::{Diagnostic, Kind, Outcome, Project, Result, Spanned};
use paddock_synth::RATES;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{LOOP_SECONDS, MAX_LOOP_SECONDS, MAX_RUNGS, MIN_LOOP_SECONDS, Settings, bake, purpose};
use crate::patch;
use crate::take::RATE;

/// An engine's RPM loops and their crossfade table, as `paddock audio ladder` bakes them.
#[derive(Deserialize, JsonSchema)]
pub struct LadderSpec {
    /// The engine's recipe.
    sound: Spanned<String>,
    /// How many rungs above idle. Default: at most 7.
    rungs: Option<Spanned<u32>>,
    /// About how long each loop is. Default: 2 s.
    seconds: Option<Spanned<Time>>,
    /// The sample rate. Default: 48 kHz.
    rate: Option<Spanned<Frequency>>,
}

impl LadderSpec {
    /// Of its files, when they are put in `folder`.
    pub fn purpose(&self, folder: &Path) -> Purpose {
        purpose(folder, &self.sound)
    }

    /// The outcome's files are the loops and `ladder.json`.
    pub fn make(&self, project: &Project) -> Result<Outcome<()>> {
        project.expect_kind(&self.sound, Kind::Sound)?;
        let (slowest, fastest) = (f64::from(*RATES.start()), f64::from(*RATES.end()));
        let settings = Settings {
            rungs: within(&self.rungs, |rungs| f64::from(*rungs), [1.0, MAX_RUNGS.into()], "")?.map(|n| n as u32),
            seconds: within(&self.seconds, |time| time.0.into(), [MIN_LOOP_SECONDS, MAX_LOOP_SECONDS], " s")?
                .unwrap_or(LOOP_SECONDS),
            rate: within(&self.rate, |rate| rate.0.into(), [slowest, fastest], " Hz")?
                .map_or(RATE, |hz| hz.round() as u32),
        };
        Ok(project.with_job(&self.sound, Kind::Sound, |job| {
            let baked = bake(job.name(), &patch::compile(job)?, &[], &settings)?;
            baked.files.into_iter().for_each(|(name, bytes)| job.write(&name, bytes));
            Ok(())
        }))
    }
}

fn within<T>(
    given: &Option<Spanned<T>>,
    number: fn(&T) -> f64,
    [low, high]: [f64; 2],
    unit: &str,
) -> Result<Option<f64>> {
    match given {
        Some(given) if !(low..=high).contains(&number(given)) => {
            Err(Diagnostic::error(&given.span, format!("this must be from {low} to {high}{unit}")).into())
        }
        _ => Ok(given.as_deref().map(number)),
    }
}
