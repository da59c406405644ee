use std::process::ExitCode;

use paddock_pipeline::{Builtins, ProjectArgs, exit_code};

use crate::vehicle::body::inspect;
use crate::{GENERATOR, track};

/// The arguments of `gen-map` and `paddock map`.
#[derive(clap::Args, Debug)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Build only these recipes, and leave the rest of the output as it is
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(clap::Subcommand, Debug)]
enum Command {
    /// Make a dressed circuit from a map, a log, a survey or a drawing, with no project
    Track(track::command::Args),
    /// List a glTF's nodes, meshes and materials, and what a vehicle's `body` would find in it
    Inspect(inspect::Args),
}

pub fn run(cli: Cli, builtins: Builtins) -> ExitCode {
    exit_code(match &cli.command {
        Some(Command::Track(args)) => track::command::run(args, &cli.project, builtins),
        Some(Command::Inspect(args)) => inspect::run(args, &cli.project),
        None => cli.project.build(builtins, &[GENERATOR], &cli.names),
    })
}
