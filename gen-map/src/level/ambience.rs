//! The sounds that play all through a level.

use indexmap::IndexMap;
use paddock_formats::level::AmbientSound;
use paddock_pipeline::{Diagnostic, Job, Kind, Named};

use super::land::{self, Land};
use super::spec::AmbienceSpec;
use crate::checks::Checks;

/// All are sorted by distance at every step.
const MOST_SOUNDS: usize = 200;

pub(super) fn bake(
    job: &Job,
    specs: &Named<AmbienceSpec>,
    land: &Land,
    checks: &mut Checks,
) -> IndexMap<String, AmbientSound> {
    if let Some((name, _)) = specs.get_index(MOST_SOUNDS) {
        checks.fault(Diagnostic::error(&name.span, format!("a level's ambience has at most {MOST_SOUNDS} sounds")));
    }
    let mut sounds = IndexMap::new();
    for (name, spec) in specs.iter().take(MOST_SOUNDS) {
        let sound = AmbientSound {
            asset: job.need(&spec.sound, Kind::Sound),
            position: spec.at.as_ref().map(|at| land.position(land::checked(Some(at), checks))),
            volume: checks.or(&spec.volume, 1.0, 0.0..=AmbientSound::LOUDEST),
        };
        sounds.insert(name.value.clone(), sound);
    }
    sounds
}
