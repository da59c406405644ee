//! Builds one vehicle in memory.

use std::path::Path;

use paddock_formats::vehicle::Vehicle;
use paddock_pipeline::{Kind, Project, Recipe, Result};

pub(crate) struct Baked {
    pub(crate) vehicle: Vehicle,
    pub(crate) glb: Vec<u8>,
}

/// With what `read` makes of its recipe. The linter's warnings are left for `paddock build` to show.
pub(crate) fn bake<T>(project: &Project, name: &str, read: impl FnOnce(&Recipe) -> Result<T>) -> Result<(Baked, T)> {
    let mut outcome = project.with_job(name, Kind::Vehicle, |job| {
        (gen_map::GENERATOR.build)(job)?;
        Ok((job.name().to_owned(), read(job.recipe())?))
    });
    let (name, value) = outcome.result?;
    let mut take = |ending: &str| outcome.files.remove(&format!("{name}.{ending}")).unwrap_or_default();
    let vehicle = paddock_formats::from_text(&take("json"), Path::new(&name))?;
    Ok((Baked { vehicle, glb: take("glb") }, value))
}
