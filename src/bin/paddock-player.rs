//! The program of a packed game. `paddock pack` copies it, under the game's name.

use std::process::ExitCode;

/// `src/pack/player.rs` finds this in the file, since it cannot run another platform's player to ask.
const IMPRINT: &str = concat!(
    "\0Paddock player ",
    env!("CARGO_PKG_VERSION"),
    "\n",
    include_str!(concat!(env!("OUT_DIR"), "/licences.txt")),
    "\0"
);

fn main() -> ExitCode {
    // SAFETY: no other thread has started.
    unsafe { runtime::quieten_drivers() };
    // Or the compiler might leave out its ends.
    runtime::run_packed(std::hint::black_box(IMPRINT).trim_matches('\0'))
}
