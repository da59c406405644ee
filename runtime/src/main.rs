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
    if ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none()) {
        // Mesa would look for a display to choose an adapter by, and print errors that are not ours.
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    runtime::run(Command::parse().cli)
}
