use std::process::ExitCode;

use clap::Parser;
use paddock_pipeline::Builtins;

/// Builds palettes, props, vehicles, tracks and levels
#[derive(Parser)]
#[command(version)]
struct Main {
    #[command(flatten)]
    cli: gen_map::Cli,
}

fn main() -> ExitCode {
    gen_map::run(Main::parse().cli, Builtins::default())
}
