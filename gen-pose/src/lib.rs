//! Builds the mannequin and seated poses, and fits other people's rigs.
//!
//! The solver itself is `paddock-rig`, which the game shares.

mod bake;
mod clip;
mod figure;
mod fit;
mod fit_command;
mod humanoid;
mod import;
mod mannequin;
mod pose_recipe;
mod rig_recipe;
mod seated_character;
mod shell;

use std::process::ExitCode;

use paddock_pipeline::{Builtins, Generator, Kind, ProjectArgs, exit_code};
use schemars::{Schema, SchemaGenerator};

pub use rig_recipe::character_recipe;
pub use seated_character::{FitSpec, player_misfits};

pub const GENERATOR: Generator =
    Generator::new("gen-pose", "pose", &[Kind::Rig, Kind::Pose], bake::build).with_schema(schema);

fn schema(kind: Kind, generator: &mut SchemaGenerator) -> Schema {
    match kind {
        Kind::Rig => generator.subschema_for::<rig_recipe::RigSpec>(),
        Kind::Pose => generator.subschema_for::<pose_recipe::PoseSpec>(),
        _ => false.into(),
    }
}

/// Build rigs, poses and fit reports into out/pose
#[derive(clap::Args, Debug)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Build only these assets
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(clap::Subcommand, Debug)]
enum Command {
    /// Seat your own character: write its file with the pose appended as an animation
    Fit(fit_command::FitArgs),
}

/// Takes vehicles from `out/`.
pub fn run(cli: Cli, builtins: Builtins) -> ExitCode {
    run_with(cli, builtins, &[])
}

/// As [`run`], but `fit` first builds its vehicle in memory with `generators`, and so needs no `out/`.
pub fn run_with(cli: Cli, builtins: Builtins, generators: &[Generator]) -> ExitCode {
    exit_code(match &cli.command {
        Some(Command::Fit(fit)) => fit.run(&cli.project, builtins, generators),
        None => cli.project.build(builtins, &[GENERATOR], &cli.names),
    })
}

#[cfg(test)]
mod tests;
