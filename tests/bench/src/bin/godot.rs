//! What the Godot add-on costs: 32 cars against 32 `VehicleBody3D`s in one run, and the plaza's draw calls.

use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use paddock_bench::{Targets, output, program, root};
use serde_json::Value;

/// `GODOT` is a command, which may have arguments. `before` is one that runs it.
fn godot(project: &Path, before: &str) -> Result<Command> {
    let godot = std::env::var("GODOT").context("run this with `./dev bench godot`")?;
    let mut command = Command::new("sh");
    command.args(["-c", &format!("exec {before} {godot} \"$@\""), "godot"]).current_dir(project);
    Ok(command)
}

fn figures(command: &mut Command, script: &str) -> Result<Value> {
    command.args(["--audio-driver", "Dummy", "--fixed-fps", "60", "--script"]).arg(root().join(script));
    let text = output(command.args(["--", "user://picture"]))?;
    let line = text.lines().find_map(|line| line.strip_prefix("figures ")).context("the script measured nothing")?;
    Ok(serde_json::from_str(line)?)
}

fn main() -> Result<ExitCode> {
    let (folder, mut targets) = (tempfile::tempdir()?, Targets::default());
    let project = folder.path();
    output(program("paddock")?.args(["new", "--demo", "--godot"]).arg(project))?;
    output(godot(project, "")?.args(["--headless", "--import"]))?;
    for engine in ["Jolt Physics", "GodotPhysics3D"] {
        std::fs::write(project.join("override.cfg"), format!("[physics]\n3d/physics_engine=\"{engine}\"\n"))?;
        let times = figures(godot(project, "")?.arg("--headless"), "tests/peers/godot_cars.gd")?;
        let [ours, peer] = ["paddock", "peer"].map(|kind| times[kind].as_f64().unwrap_or(f64::NAN));
        println!("{engine}: a tick takes {ours:.0} µs with our cars, and {peer:.0} with VehicleBody3D");
        targets.at_most(&format!("32 cars against 32 VehicleBody3Ds, on {engine}"), ours / peer, 2.0);
    }
    for (renderer, most) in [("forward_plus", 400.0), ("gl_compatibility", 800.0)] {
        let mut command = godot(project, "xvfb-run --auto-servernum")?;
        command.args(["--rendering-method", renderer, "--resolution", "320x180"]);
        let calls = figures(&mut command, "tests/engines/godot/scripts/pictures.gd")?;
        targets.at_most(
            &format!("draw calls at the plaza, in {renderer}"),
            calls["start"].as_f64().unwrap_or(f64::NAN),
            most,
        );
    }
    Ok(targets.exit_code())
}
