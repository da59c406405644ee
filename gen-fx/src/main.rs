use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(version, about)]
struct Command {
    #[command(flatten)]
    cli: gen_fx::Cli,
}

fn main() -> ExitCode {
    gen_fx::run(Command::parse().cli, paddock_pipeline::Builtins::default())
}
