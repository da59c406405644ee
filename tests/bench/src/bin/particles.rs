//! Stepping 100,000 smoke particles on one core, against three.quarks.

use std::process::{Command, ExitCode};

use anyhow::Result;
use glam::Vec3;
use paddock_bench::{Targets, cpu_seconds, output, program, root};
use paddock_formats::Out;
use paddock_particles::{Emitter, System};

/// As in the peer: steps to fill the cloud, then steps that are timed.
const WARM_UP: usize = 100;
const TIMED: usize = 50;
const RUNS: usize = 3;

fn main() -> Result<ExitCode> {
    let out = tempfile::tempdir()?;
    output(program("gen-fx")?.args(["dense_smoke", "--recipes", "tests/bench/recipes", "--out"]).arg(out.path()))?;
    let mut system = System::new(&Out::open(out.path())?.load("dense_smoke")?, 0);
    let mut advance = |steps: usize| {
        for _ in 0..steps {
            system.emit(0, &Emitter::new(Vec3::ZERO, Vec3::Y, Vec3::ZERO), &[]);
            system.step(1.0 / 60.0);
        }
    };
    advance(WARM_UP);
    let seconds = cpu_seconds(RUNS, || advance(TIMED));
    let ours = seconds * 1e9 / (TIMED * system.count()) as f64;

    let mut peer = f64::MAX;
    for _ in 0..RUNS {
        let printed = output(Command::new("node").arg(root().join("tests/peers/quarks_smoke.mjs")))?;
        peer = peer.min(printed.lines().last().unwrap_or_default().parse()?);
    }
    println!("{} particles: Paddock {ours:.1} ns each a step, three.quarks {peer} ns", system.count());
    let mut targets = Targets::default();
    targets.at_least("particles, times as fast as three.quarks", peer / ours, 120.0);
    Ok(targets.exit_code())
}
