use std::process::ExitCode;

use clap::Parser;
use paddock_pipeline::Builtins;

/// Builds the mannequin and seated poses, and fits other rigs
#[derive(Parser)]
#[command(version)]
struct Main {
    #[command(flatten)]
    cli: gen_pose::Cli,
}

fn main() -> ExitCode {
    gen_pose::run(Main::parse().cli, Builtins::default())
}
