//! `render --sweep` against the same straight six in Faust, at the best of several sets of Faust's flags.

use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::Result;
use paddock_bench::{Targets, output, process_cost, program, root};

const SECONDS: f64 = 600.0;
const RUNS: usize = 5;
const FAUST_FLAGS: [&[&str]; 4] = [&["-scal"], &["-vec"], &["-vec", "-lv", "1"], &["-vec", "-vs", "64"]];

/// Builds the peer in `folder`.
fn faust(flags: &[&str], folder: &Path) -> Result<Command> {
    let (peers, binary) = (root().join("tests/peers"), folder.join(format!("six{}", flags.concat())));
    output(Command::new("faust").args(flags).arg(peers.join("straight_six.dsp")).arg("-o").arg(folder.join("six.h")))?;
    let mut compiler = Command::new("g++");
    compiler.args(["-O3", "-march=native", "-ffast-math", "-I"]).arg(folder).arg(peers.join("faust_host.cpp"));
    output(compiler.arg("-o").arg(&binary))?;
    let mut command = Command::new(binary);
    command.arg(SECONDS.to_string());
    Ok(command)
}

/// From the recipe's text to a WAV file.
fn paddock(sound: &str, folder: &Path) -> Result<Command> {
    let mut command = program("gen-audio")?;
    command.args(["render", sound, "--sweep", "--seconds", &SECONDS.to_string(), "-o"]).arg(folder.join("sweep.wav"));
    Ok(command)
}

fn main() -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let mut entrants = Vec::new();
    for sound in ["straight_six", "six"] {
        entrants.push((sound.to_owned(), paddock(sound, folder.path())?, 0.0_f64));
    }
    for flags in FAUST_FLAGS {
        entrants.push((format!("faust {}", flags.join(" ")), faust(flags, folder.path())?, 0.0));
    }
    // They take turns, so that a busy spell on the machine falls on all alike.
    for _ in 0..RUNS {
        for (_, command, speed) in &mut entrants {
            *speed = speed.max(SECONDS / process_cost(command, 1)?.cpu_seconds);
        }
    }
    entrants.iter().for_each(|(name, _, speed)| println!("{name}: {speed:.0} times real time"));
    let best_faust = entrants[2..].iter().map(|entrant| entrant.2).fold(0.0, f64::max);
    let mut targets = Targets::default();
    targets.at_least("straight_six against Faust", entrants[0].2 / best_faust, 2.0);
    targets.at_least("six against Faust", entrants[1].2 / best_faust, 1.0);
    Ok(targets.exit_code())
}
