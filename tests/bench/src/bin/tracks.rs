//! `paddock map track` against a Blender script on Spa, and against itself on a road ten times as long.

use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::Result;
use paddock_bench::{Cost, Targets, blender_track, process_cost, program, root, spa, winding_circuit};

fn report(what: &str, command: &mut Command, runs: usize) -> Result<Cost> {
    let cost = process_cost(command, runs)?;
    println!("{what}: {:.3} CPU s, {:.0} MB", cost.cpu_seconds, cost.peak_megabytes);
    Ok(cost)
}

fn main() -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let glb = folder.path().join("track.glb");
    let paddock = |file: &Path| -> Result<Command> {
        let mut command = program("paddock")?;
        command.current_dir(folder.path()).args(["map", "track"]).arg(file).arg("-o").arg(&glb);
        Ok(command)
    };
    let [short, long] = ["7km.csv", "70km.csv"].map(|name| folder.path().join(name));
    std::fs::write(&short, winding_circuit(7e3))?;
    std::fs::write(&long, winding_circuit(70e3))?;
    let spa = spa(folder.path())?;
    let blender = report("Blender", &mut blender_track(&spa, &glb), 2)?;
    let mut same = paddock(&spa)?;
    same.args(["--dressing", "blender_dressing", "--recipes"]).arg(root().join("tests/bench/recipes"));
    let same = report("Paddock, the same content", &mut same, 7)?;
    let dressed = report("Paddock, its own dressing", &mut paddock(&spa)?, 7)?;
    let (short, long) = (report("7 km", &mut paddock(&short)?, 5)?, report("70 km", &mut paddock(&long)?, 3)?);

    let mut targets = Targets::default();
    targets.at_least("times Blender's speed, with the same content", blender.cpu_seconds / same.cpu_seconds, 20.0);
    targets.at_most("megabytes, with the same content", same.peak_megabytes, 100.0);
    targets.at_least("times Blender's speed, fully dressed", blender.cpu_seconds / dressed.cpu_seconds, 8.0);
    targets.at_most("time of 70 km over 7 km", long.cpu_seconds / short.cpu_seconds, 12.0);
    targets.at_most("memory of 70 km over 7 km", long.peak_megabytes / short.peak_megabytes, 12.0);
    Ok(targets.exit_code())
}
