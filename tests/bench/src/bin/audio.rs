//! `render --sweep` against the same straight six in Faust, at the best of several sets of Faust's flags, and the
//! cost of `match` and of the engine that it writes.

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
    audio(&format!("render {sound} --sweep --seconds {SECONDS} -o sweep.wav"), folder)
}

fn audio(line: &str, folder: &Path) -> Result<Command> {
    let mut command = program("paddock")?;
    command.current_dir(folder).args(["audio", "--recipes", "recipes"]).args(line.split(' '));
    Ok(command)
}

/// Writes the recipe `matched`, and gives the CPU seconds that took. The recording is revving, which is the most work, and
/// the engine has two banks and needs resonances, which makes its match one of the dearest to play.
fn match_six_seconds(folder: &Path) -> Result<f64> {
    std::fs::create_dir(folder.join("recipes"))?;
    output(&mut audio("render builtin:flat_plane_v8 --sweep --seconds 6 -o recording.wav", folder)?)?;
    Ok(process_cost(&mut audio("match recording.wav --cylinders 8 -o recipes/matched.yaml", folder)?, 1)?.cpu_seconds)
}

fn main() -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let (matching, mut entrants) = (match_six_seconds(folder.path())?, Vec::new());
    for sound in ["builtin:straight_six", "builtin:six", "matched"] {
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
    let best_faust = entrants[3..].iter().map(|entrant| entrant.2).fold(0.0, f64::max);
    let mut targets = Targets::default();
    targets.at_least("straight_six against Faust", entrants[0].2 / best_faust, 4.0);
    targets.at_least("six against Faust", entrants[1].2 / best_faust, 2.0);
    targets.at_most("the cost of a matched engine against six", entrants[1].2 / entrants[2].2, 1.3);
    targets.at_most("CPU seconds to match six seconds", matching, 60.0);
    Ok(targets.exit_code())
}
