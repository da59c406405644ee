//! The `level` kind: a sky, land, props, and everything that starts on them.

mod ambience;
mod cast;
mod facilities;
mod land;
mod lint;
mod plan;
mod props;
mod sky;
mod spec;
mod weather;

use indexmap::IndexMap;
use paddock_formats::level::Level;
use paddock_formats::palette::Surface;
use paddock_pipeline::memo::Key;
use paddock_pipeline::scene::{Body, Scene, SceneNode};
use paddock_pipeline::{Diagnostic, Job, Result};
use serde_json::json;

use crate::checks::Checks;
use crate::palette::Palette;
use cast::{Cast, Spawn};
use land::Land;
use props::Props;
pub(crate) use spec::LevelSpec;

/// Under a sky that is less bright than this, headlights are on.
const DUSK: f32 = 0.55;

pub(crate) fn bake(job: &Job) -> Result<()> {
    let spec: LevelSpec = job.recipe().decode()?;
    let palette = Palette::of(job, spec.palette.as_ref())?;
    let (Some(sky), Some(player)) = (&spec.sky, &spec.player) else {
        let missing = if spec.sky.is_none() { "sky" } else { "player" };
        let error = Diagnostic::error(job.recipe().span(), format!("this level has no `{missing}`"));
        return Err(error.hint("add one, or start from the built-in base with `extends: builtin:outdoors`").into());
    };
    let (mut scene, mut checks) = (Scene::default(), Checks::default());
    let wet = checks.or(&spec.wet, 0.0, 0.0..=1.0);
    let land = Land::lay(job, (&spec, wet), &palette, &mut scene, &mut checks);
    // With a track missing, all that stands on it or races on it would be at fault too.
    let land = std::mem::take(&mut checks).finish(land)?;
    let sky = sky::bake(sky, &palette, &mut checks);
    let props = Props::place(job, &spec.props, &palette, &land, &mut scene, &mut checks);
    let mut cast = Cast::new(job, &palette, &land, spec.race.as_ref(), &mut checks);
    let vehicles = cast.vehicles(&spec.vehicles, &mut checks);
    let player = cast.player(player, &vehicles, &mut checks);
    let race = spec.race.as_ref().map(|race| cast.race(race, &player, &mut checks));
    let lifts = facilities::lifts(job, &spec.lifts, &palette, &land, &mut scene, &mut checks);
    let lakes = land
        .tracks
        .iter()
        .flat_map(|(track, it)| it.water.iter().map(move |(lake, it)| (format!("{track}.{lake}"), *it)));
    let water = lakes.chain(facilities::water(&spec.water, &land, &mut checks)).collect();
    let effects = weather::effects(job, &spec, &land, &mut checks);
    let ambience = ambience::bake(job, &spec.ambience, &land, &mut checks);
    let (items, depots) =
        (facilities::items(&spec.items, &mut checks), facilities::depots(&spec.depots, &land, &mut checks));
    let spawns = checks.finish(cast.spawns)?;

    lint::spawns(job, &spawns, &land, &props, &scene.collision);
    job.write(&format!("{}.svg", job.name()), plan::draw(job.name(), &land, &props, &spawns, &palette));
    mark_spawns(&mut scene, &spawns);
    palette.dress(&mut scene);
    let mut surfaces = surfaces(&scene, &land, &palette);
    if wet > 0.0 {
        weather::soak(job, &spec, wet, &mut scene, &mut surfaces);
    }
    let level = Level {
        headlights: spec.headlights.unwrap_or(sky.brightness() < DUSK),
        sky,
        player,
        surfaces,
        props: props.for_review().map(|(name, placed)| (name.clone(), placed.placement.clone())).collect(),
        vehicles,
        tracks: land.tracks.keys().cloned().collect(),
        race,
        lights: land.tracks.values().flat_map(|track| track.lights.clone()).chain(props.lights).collect(),
        lifts,
        water,
        items,
        depots,
        effects,
        ambience,
    };
    (scene.body, scene.sun, scene.lights) = (Body::Scenery, Some(level.sky.sun.clone()), level.lights.clone());
    // Only the linter and the plan need a vehicle's shape, so a change to one leaves the scene as it was.
    let write = |job: &Job| {
        crate::write_scene(job, &scene);
        Ok(())
    };
    job.step((Key::new("level GLB").with_value(&scene), job.recipe()), |()| true, write)?;
    job.write_baked(job.name(), &level)
}

/// Sorted, so that a new prop adds a line and moves none. A track's own palette decides for its materials.
fn surfaces(scene: &Scene, land: &Land, palette: &Palette) -> IndexMap<String, Surface> {
    let surface = |name: &String| {
        let of_track = land.tracks.values().find_map(|track| track.surfaces.get(name));
        (name.clone(), of_track.cloned().unwrap_or_else(|| palette.surface(name)))
    };
    let mut surfaces: IndexMap<_, _> = scene.collision.surfaces.iter().map(surface).collect();
    surfaces.sort_keys();
    surfaces
}

/// Empty nodes, for engines that read only the GLB.
fn mark_spawns(scene: &mut Scene, spawns: &[Spawn]) {
    for spawn in spawns {
        let extras = match &spawn.vehicle {
            Some((asset, _)) => json!({ "spawn": spawn.name, "vehicle": asset }),
            None => json!({ "spawn": spawn.name }),
        };
        scene.add_node(SceneNode {
            translation: spawn.pose.translation,
            rotation: spawn.pose.rotation,
            extras: extras.as_object().cloned().unwrap_or_default(),
            ..SceneNode::named(format!("spawn_{}", spawn.name))
        });
    }
}
