//! Wet ground, and the effects that run all through a level.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use paddock_formats::level::PlacedEffect;
use paddock_formats::palette::Surface;
use paddock_pipeline::scene::Scene;
use paddock_pipeline::{Diagnostic, Job, Kind, Spanned};

use super::land::{self, Land};
use super::spec::LevelSpec;
use crate::checks::Checks;

/// Each is stepped at every frame, however far off it is.
const MOST_EFFECTS: usize = 200;
/// The share of its grip that a hard surface, and a loose one, keeps when soaked.
const WET_GRIP: [f32; 2] = [0.7, 0.85];
/// The share of its brightness that soaked ground keeps, as the film on it traps light.
const WET_SHADE: f32 = 0.58;
/// The roughness of soaked ground that is hard, and of the rest. Anything with more drag than this is not hard.
const WET_ROUGHNESS: [f32; 2] = [0.38, 0.72];
const HARD_DRAG: f32 = 0.02;
/// From this wetness tyres throw up spray, and neither smoke nor dust.
const SPRAYS: f32 = 0.3;

pub(super) fn effects(job: &Job, spec: &LevelSpec, land: &Land, checks: &mut Checks) -> IndexMap<String, PlacedEffect> {
    if let Some((name, _)) = spec.effects.get_index(MOST_EFFECTS) {
        checks.fault(Diagnostic::error(&name.span, format!("a level has at most {MOST_EFFECTS} effects")));
    }
    let mut placed = IndexMap::new();
    for (name, effect) in spec.effects.iter().take(MOST_EFFECTS) {
        let mut spot = land::checked(effect.at.as_ref(), checks);
        spot.up = spot.up.or(effect.weather.then(Default::default));
        let (asset, position) = (job.need(&effect.effect, Kind::Effect), land.position(spot));
        placed.insert(
            name.value.clone(),
            PlacedEffect { asset, position, direction: effect.towards.0, weather: effect.weather },
        );
    }
    placed
}

fn is_hard(surface: &Surface) -> bool {
    !surface.loose && surface.drag <= HARD_DRAG
}

/// Makes the ground of `scene` look `wet`, and its `surfaces` drive and sound so.
pub(super) fn soak(job: &Job, spec: &LevelSpec, wet: f32, scene: &mut Scene, surfaces: &mut IndexMap<String, Surface>) {
    let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
    let underfoot: BTreeSet<u16> = scene.collision.meshes.iter().flat_map(|mesh| &mesh.surfaces).copied().collect();
    for name in underfoot
        .iter()
        .map(|index| &scene.collision.surfaces[usize::from(*index)])
        .map(|name| stem(name))
        .collect::<BTreeSet<_>>()
    {
        let is_hard = surfaces.get(&name).is_some_and(is_hard);
        for (_, material) in scene.materials.iter_mut().filter(|(worn, _)| stem(worn) == name) {
            // A grain's gain is in the colour too, and only a colour below white has room for it.
            let gain = material.maps.values_mut().next().map(|map| &mut map.gain);
            gain.into_iter().for_each(|gain| *gain = gain.min(material.colour.max_element().recip()));
            material.colour *= 1.0 - (1.0 - WET_SHADE) * wet;
            material.roughness -= (material.roughness - WET_ROUGHNESS[usize::from(!is_hard)]).max(0.0) * wet;
        }
    }
    let stock = || Spanned::argument("a default", "spray");
    let spray = (wet >= SPRAYS).then(|| job.need(&spec.spray.clone().unwrap_or_else(stock), Kind::Effect));
    for surface in surfaces.values_mut() {
        surface.grip *= 1.0 - (1.0 - surface.wet_grip.unwrap_or(WET_GRIP[usize::from(surface.loose)])) * wet;
        if let Some(spray) = &spray {
            (surface.sliding, surface.rolling) = (Vec::new(), vec![spray.clone()]);
            if is_hard(surface) && surface.sounds.wet.is_some() {
                let sounds = &mut surface.sounds;
                (sounds.rolling, sounds.sliding) = (sounds.wet.clone(), sounds.wet.clone());
            }
        }
    }
}
