//! Builds one vehicle in memory.

use std::path::Path;

use paddock_formats::vehicle::Vehicle;
use paddock_pipeline::scene::Scene;
use paddock_pipeline::{Kind, Project, Recipe, Result};

pub(crate) struct Baked {
    pub(crate) vehicle: Vehicle,
    pub(crate) scene: Scene,
}

/// With what `read` makes of its recipe. The linter's warnings are left for `paddock build` to show.
pub(crate) fn bake<T>(project: &Project, name: &str, read: impl FnOnce(&Recipe) -> Result<T>) -> Result<(Baked, T)> {
    let outcome = project.with_job(name, Kind::Vehicle, |job| {
        Ok((gen_map::vehicle_scene(job)?, format!("{}.json", job.name()), read(job.recipe())?))
    });
    let (scene, file, value) = outcome.result?;
    // From its text, whose numbers are rounded as the game has them.
    let vehicle = paddock_formats::from_text(&outcome.files[&file], Path::new(&file))?;
    Ok((Baked { vehicle, scene }, value))
}
