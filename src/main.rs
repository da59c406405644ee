//! `paddock`: one command over the generators and the game.

mod build;
mod deliveries;
mod diff;
mod embedded;
mod godot;
mod new;
mod pack;
#[cfg(feature = "play")]
mod play;
mod points;
mod save_edits;
mod schema;
mod seven_days;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use paddock_pipeline::{Diagnostic, Generator, ProjectArgs, Result, exit_code};

use crate::embedded::builtins;

const GENERATORS: [Generator; 4] = [gen_map::GENERATOR, gen_audio::GENERATOR, gen_fx::GENERATOR, gen_pose::GENERATOR];

/// The exit status when `out/` is not what the recipes give.
const STALE: u8 = 3;

const EXAMPLES: &str = "\
With no command, it builds what is stale and plays, and follows each save of a recipe.

Examples:
  paddock new my-game
  paddock build --set car.beltline=92cm
  paddock diff main --html review.html
  paddock map track monza.csv -o monza.glb
  paddock audio audition v8
  paddock pose fit hero.glb --vehicle car --seat driver -o seated.glb
  paddock play --track monza.csv
  paddock pack ../my-game
  paddock export 7dtd car -o MyCar";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Start a project from the built-in recipes
    #[command(
        after_help = "Examples:\n  paddock new my-game\n  paddock new my-game --godot\n  paddock new --demo demo"
    )]
    New(new::Args),
    /// Bring out/, and what paddock.yaml delivers, up to date
    #[command(after_help = build::EXAMPLES)]
    Build {
        /// Build only these recipes, and leave the rest of the output and the deliveries as they are
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        #[command(flatten)]
        project: ProjectArgs,
    },
    /// Exit with status 3 if the text in out/, or a delivery, is not what the recipes give. Writes nothing
    #[command(after_help = "Example:\n  paddock check --json", mut_arg("force", |flag| flag.hide(true)))]
    Check(ProjectArgs),
    /// Build, and build again whenever a recipe or a file that one names is saved
    #[command(
        after_help = "Example:\n  paddock watch    # and in another terminal, `paddock play`, which follows each build"
    )]
    Watch(ProjectArgs),
    /// Say what a change does, in the content's own terms. Exits with status 3 if anything differs
    Diff(diff::Args),
    /// Build palettes, props, vehicles, tracks and levels, or dress a circuit file
    #[command(
        after_help = "Examples:\n  paddock map car --set beltline=92cm\n  paddock map track monza.csv -o monza.glb"
    )]
    Map(gen_map::Cli),
    /// List the points that a track passes through, or move one
    #[command(after_help = points::EXAMPLES)]
    Points(points::Args),
    /// Build sounds, or render, audition or bake one into loops
    #[command(after_help = "\
Examples:
  paddock audio render v8 --set rpm=3000 --seconds 6 -o v8.wav
  paddock audio ladder v8 -o loops")]
    Audio(gen_audio::Cli),
    /// Build particle effects, or preview one
    #[command(after_help = "Example:\n  paddock fx preview tyre_smoke -o smoke.png")]
    Fx(gen_fx::Cli),
    /// Build rigs and poses, or seat your own character
    #[command(after_help = "Example:\n  paddock pose fit hero.glb --vehicle car --seat driver -o seated.glb")]
    Pose(gen_pose::Cli),
    /// Play a level or a circuit file, or look at one asset
    #[cfg(feature = "play")]
    #[command(after_help = "\
Examples:
  paddock play --view car
  paddock play --track monza.csv
  paddock play --headless --race 3 --report race.json")]
    Play(Box<play::Args>),
    /// Write a folder that plays by a double click, with no Paddock installed
    #[command(after_help = pack::EXAMPLES, mut_arg("profile", |flag| flag.hide(true)), mut_arg("out", |flag| flag.hide(true)))]
    Pack(pack::Args),
    /// Make recipes of another game's vehicles
    #[command(after_help = seven_days::IMPORT_EXAMPLES)]
    Import(seven_days::ImportArgs),
    /// Make a mod for another game of a vehicle
    #[command(after_help = seven_days::EXPORT_EXAMPLES)]
    Export(seven_days::ExportArgs),
    /// Write the JSON Schema of recipes, with which an editor completes and explains every key
    Schema(schema::Args),
    /// Write the completions for a shell
    #[command(after_help = "Example:\n  paddock completions bash > ~/.local/share/bash-completion/completions/paddock")]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    #[cfg(feature = "play")]
    // SAFETY: no other thread has started.
    unsafe {
        runtime::quieten_drivers();
    }
    match Cli::parse().command {
        Some(Command::New(arguments)) => exit_code(new::run(&arguments)),
        Some(Command::Build { names, project }) => exit_code(build::run(&project, &names)),
        Some(Command::Check(project)) => same_or_stale(build::check(&project)),
        Some(Command::Watch(project)) => exit_code(watch::run(&project)),
        Some(Command::Diff(arguments)) => same_or_stale(diff::run(&arguments)),
        Some(Command::Pack(arguments)) => exit_code(pack::run(&arguments)),
        Some(Command::Import(arguments)) => exit_code(seven_days::import(&arguments)),
        Some(Command::Export(arguments)) => exit_code(seven_days::export(&arguments)),
        Some(Command::Points(arguments)) => exit_code(points::run(&arguments)),
        Some(Command::Schema(arguments)) => exit_code(schema::run(&arguments)),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "paddock", &mut script);
            ProjectArgs::default().print(&(), &String::from_utf8_lossy(&script));
            ExitCode::SUCCESS
        }
        Some(Command::Map(cli)) => gen_map::run(cli, builtins()),
        Some(Command::Audio(cli)) => gen_audio::run(cli, builtins()),
        Some(Command::Fx(cli)) => gen_fx::run(cli, builtins()),
        Some(Command::Pose(cli)) => gen_pose::run_with(cli, builtins(), &[gen_map::GENERATOR]),
        #[cfg(feature = "play")]
        Some(Command::Play(arguments)) => play::run(*arguments),
        #[cfg(feature = "play")]
        None => play::build_and_run(),
        #[cfg(not(feature = "play"))]
        None => exit_code(build::run(&ProjectArgs::default(), &[])),
    }
}

/// What comes with it is beside it, in a release's archive and where Cargo puts them.
fn this_program() -> Result<PathBuf> {
    let cannot = |cause| Diagnostic::failure(format!("cannot find this program's folder: {cause}"));
    Ok(paddock_files::real_path(&std::env::current_exe().map_err(cannot)?))
}

fn same_or_stale(is_same: Result<bool>) -> ExitCode {
    match is_same {
        Ok(false) => STALE.into(),
        other => exit_code(other.map(drop)),
    }
}

#[test]
fn the_flags_of_all_commands_fit_together() {
    Cli::command().debug_assert();
}

#[test]
fn the_help_of_every_command_has_an_example() {
    for command in Cli::command().get_subcommands() {
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(examples.contains(&format!("paddock {}", command.get_name())), "{}", command.get_name());
    }
}
