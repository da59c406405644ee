//! Which files of a build a show needs, and reading those that have changed.

use std::collections::BTreeMap;

use anyhow::Result;
use paddock_formats::effect::Effect;
use paddock_formats::level::Level;
use paddock_formats::model::Prop;
use paddock_formats::pose::{Pose, Rig};
use paddock_formats::sound::Sound;
use paddock_formats::track::Track;
use paddock_formats::vehicle::Vehicle;
use paddock_formats::{Baked, Out};
use paddock_rig::Character;

use crate::figures::{Build, read_model};
use crate::model::Model;

/// `out` with all in memory that could be needed later, when the folder may have moved on: every vehicle, rig, pose,
/// sound and effect, and the levels, tracks and props among `scenes`.
pub(crate) fn hold(out: Out, scenes: &[String], earlier: Option<&Out>) -> Result<Out> {
    let mut files = [of::<Vehicle>(&out, "glb"), of::<Rig>(&out, "glb"), of::<Pose>(&out, "json")].concat();
    files.extend([of::<Sound>(&out, "bin"), of::<Effect>(&out, "png")].concat());
    files.extend(scenes.iter().flat_map(|name| ["json", "glb"].map(|end| format!("map/{name}.{end}"))));
    files.retain(|file| out.manifest().files.contains_key(file));
    files.sort();
    files.dedup();
    Ok(out.held(files, earlier)?)
}

/// The JSON of each asset of one type, and its other file.
fn of<T: Baked>(out: &Out, other: &str) -> Vec<String> {
    out.names::<T>().iter().flat_map(|name| ["json", other].map(|end| format!("{}/{name}.{end}", T::FOLDER))).collect()
}

/// By file, the models that differ from `old`'s: of every vehicle and rig, and of `scene`. It also checks the JSON that
/// they are posed by, so that nothing can fail once the build is playing.
pub(crate) fn changed_models(old: &Out, out: &Out, scene: &str) -> Result<BTreeMap<String, Model>> {
    let mut models = BTreeMap::new();
    let mut read = |file: String, build: Build| -> Result<()> {
        if out.differs_from(old, &file) {
            models.insert(file.clone(), read_model(out, &file, build)?);
        }
        Ok(())
    };
    let has_changed = |stem: String| ["json", "glb"].iter().any(|end| out.differs_from(old, &format!("{stem}.{end}")));
    for name in out.names::<Vehicle>().iter().filter(|name| has_changed(format!("map/{name}"))) {
        read(format!("map/{name}.glb"), Build::Grouped(&out.load::<Vehicle>(name)?.model))?;
    }
    let poses_changed = out.names::<Pose>().iter().any(|name| has_changed(format!("pose/{name}")));
    for name in out.names::<Rig>().iter().filter(|name| poses_changed || has_changed(format!("pose/{name}"))) {
        Character::load(out, name)?;
        read(format!("pose/{name}.glb"), Build::Skinned)?;
    }
    let is_scene = |names: Vec<String>| names.iter().any(|name| name == scene);
    if is_scene(out.names::<Prop>()) {
        read(format!("map/{scene}.glb"), Build::Grouped(&out.load::<Prop>(scene)?.0))?;
    } else if is_scene(out.names::<Level>()) || is_scene(out.names::<Track>()) {
        read(format!("map/{scene}.glb"), Build::Scenery)?;
    }
    Ok(models)
}
