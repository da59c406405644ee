//! `paddock map track` against a Blender script on Spa and on a forest stage, and against itself on roads ten times as long.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use paddock_bench::{
    Cost, Targets, blender_track, most_draws, output, process_cost, program, report_cost, root, spa, winding_circuit,
};
use paddock_formats::Out;
use paddock_formats::track::Track;

/// A project with one stage of `kilometres`, in `forest_stage`'s dressing.
fn forest_project(folder: &Path, kilometres: u32) -> Result<PathBuf> {
    let (project, dressing) = (folder.join(format!("forest_{kilometres}")), "recipes/forest_stage.yaml");
    std::fs::create_dir_all(project.join("recipes"))?;
    std::fs::copy(root().join("tests/bench").join(dressing), project.join(dressing))?;
    let point = |nth: u32| {
        let (along, across) =
            (f64::from(nth) * 113.0, 75.0 * libm::sin(f64::from(nth) * 0.9) + 160.0 * libm::sin(f64::from(nth) * 0.23));
        format!(
            "    - {{ along: {along:.1}, across: {across:.1}, up: {:.1} }}\n",
            25.0 * libm::sin(f64::from(nth) * 0.3)
        )
    };
    let points: String = (0..=8 * kilometres).map(point).collect();
    let stage = format!("extends: forest_stage\ncentreline:\n  closed: false\n  points:\n{points}");
    std::fs::write(project.join("recipes/stage.yaml"), stage)?;
    Ok(project)
}

/// The cost of building the stage from nothing, and how many plants it has.
fn forest_cost(project: &Path, runs: usize) -> Result<(Cost, u32)> {
    let mut costs = Vec::new();
    for run in 0..runs {
        let out = format!("out_{run}");
        costs.push(process_cost(program("paddock")?.current_dir(project).args(["build", "--out", &out]), 1)?);
    }
    let cost = costs.into_iter().min_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds)).context("no runs")?;
    let track: Track = Out::open(project.join("out_0"))?.load("stage")?;
    let plants = track.dressing.values().sum();
    println!(
        "A stage of {:.0} m with {plants} plants: {:.3} CPU s, {:.0} MB",
        track.length, cost.cpu_seconds, cost.peak_megabytes
    );
    Ok((cost, plants))
}

/// The most draw calls in any of six pictures along the stage, with the player's car and shadows.
fn forest_draws(project: &Path) -> Result<f64> {
    let level = "extends: builtin:outdoors\ntracks: [stage]\nvehicles: { car: { use: builtin:car, grid: 1 } }\n\
                 player: { seated_in: car }\nrace: { racers: { rival: { use: builtin:car } } }\n";
    std::fs::write(project.join("recipes/forest.yaml"), level)?;
    output(program("paddock")?.current_dir(project).arg("build"))?;
    most_draws(program("paddock")?.arg("play"), project, (5, 20))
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
    let blender = report_cost("Blender", &mut blender_track(&spa, &glb), 2)?;
    let mut same = paddock(&spa)?;
    same.args(["--dressing", "blender_dressing", "--recipes"]).arg(root().join("tests/bench/recipes"));
    let same = report_cost("Paddock, the same content", &mut same, 7)?;
    let dressed = report_cost("Paddock, its own dressing", &mut paddock(&spa)?, 7)?;
    let (short, long) =
        (report_cost("7 km", &mut paddock(&short)?, 5)?, report_cost("70 km", &mut paddock(&long)?, 3)?);
    let [stage, long_stage] = [forest_project(folder.path(), 5)?, forest_project(folder.path(), 50)?];
    let ((forest, plants), (long_forest, _)) = (forest_cost(&stage, 5)?, forest_cost(&long_stage, 2)?);

    let mut targets = Targets::default();
    targets.at_least("times Blender's speed, with the same content", blender.cpu_seconds / same.cpu_seconds, 20.0);
    targets.at_most("megabytes, with the same content", same.peak_megabytes, 100.0);
    targets.at_least("times Blender's speed, fully dressed", blender.cpu_seconds / dressed.cpu_seconds, 15.0);
    targets.at_most("time of 70 km over 7 km", long.cpu_seconds / short.cpu_seconds, 12.0);
    targets.at_most("memory of 70 km over 7 km", long.peak_megabytes / short.peak_megabytes, 12.0);
    targets.at_least("plants on the 5 km stage", plants.into(), 50_000.0);
    targets.at_most("its time over Blender's for Spa", forest.cpu_seconds / blender.cpu_seconds, 1.0);
    targets.at_most("its draw calls", forest_draws(&stage)?, 300.0);
    targets.at_most("time of a 50 km stage over 5 km", long_forest.cpu_seconds / forest.cpu_seconds, 12.0);
    targets.at_most("memory of a 50 km stage over 5 km", long_forest.peak_megabytes / forest.peak_megabytes, 12.0);
    Ok(targets.exit_code())
}
