use std::process::ExitCode;

use clap::Parser;

/// Plays what Paddock built
#[derive(Parser)]
#[command(version)]
struct Command {
    #[command(flatten)]
    cli: runtime::Cli,
}

fn main() -> ExitCode {
    // SAFETY: no other thread has started.
    unsafe { runtime::quieten_drivers() };
    runtime::run(Command::parse().cli)
}
