use std::process::ExitCode;

use clap::Parser;

/// Builds the sounds in out/, or renders, auditions or exports one
#[derive(Parser)]
#[command(version)]
struct Command {
    #[command(flatten)]
    cli: gen_audio::Cli,
}

fn main() -> ExitCode {
    gen_audio::run(Command::parse().cli, paddock_pipeline::Builtins::default())
}
