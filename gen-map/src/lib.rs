//! Builds palettes, props, vehicles, tracks and levels from recipes.

mod checks;
mod cli;
mod imported;
mod level;
mod lint;
mod model;
mod palette;
mod prefabs;
mod procedural;
mod prop;
mod solid;
mod track;
mod vehicle;

use paddock_pipeline::scene::Scene;
use paddock_pipeline::{Diagnostic, Generator, Job, Kind, Result};
use schemars::{Schema, SchemaGenerator};

pub use cli::{Cli, run};
pub use track::file_args::FileArgs as TrackFileArgs;
pub use track::handles::{Handle, handle, handles};
pub use vehicle::bake_scene as vehicle_scene;

pub const GENERATOR: Generator =
    Generator::new("gen-map", "map", &[Kind::Palette, Kind::Prop, Kind::Vehicle, Kind::Track, Kind::Level], build)
        .with_schema(schema);

fn build(job: &Job) -> Result<()> {
    match job.kind() {
        Kind::Palette => palette::bake(job),
        Kind::Prop => prop::bake(job),
        Kind::Vehicle => vehicle::bake(job),
        Kind::Track => track::bake(job),
        Kind::Level => level::bake(job),
        other => Err(Diagnostic::error(job.recipe().span(), format!("gen-map does not build a {other}")).into()),
    }
}

fn schema(kind: Kind, generator: &mut SchemaGenerator) -> Schema {
    match kind {
        Kind::Palette => generator.subschema_for::<palette::PaletteSpec>(),
        Kind::Prop => generator.subschema_for::<model::spec::ModelSpec>(),
        Kind::Vehicle => generator.subschema_for::<vehicle::VehicleSpec>(),
        Kind::Track => generator.subschema_for::<track::TrackSpec>(),
        Kind::Level => generator.subschema_for::<level::LevelSpec>(),
        _ => false.into(),
    }
}

/// Writes the job's `NAME.glb`, for the engine that `--profile` names.
pub(crate) fn write_scene(job: &Job, scene: &Scene) {
    job.write(&format!("{}.glb", job.name()), scene.to_glb(job.profile()));
}
