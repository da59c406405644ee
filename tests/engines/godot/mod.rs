//! The add-on, in the Godot that `GODOT` names. Each script in `scripts/` measures, and a test here judges.

mod editor;
mod handling;
#[path = "../../product/own_model/maker.rs"]
#[allow(dead_code, reason = "it is the product tests' too")]
mod maker;
mod nodes;
mod pictures;
mod racing;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;

use crate::support::{exits, paddock, root, run};

/// As features, which `overridden` makes a project answer to.
const ENGINES: [&str; 2] = ["jolt", "godot_physics"];

/// With a `screen`, it draws there. It is killed if it hangs, as Godot does after an error in a script.
fn godot(project: &Path, screen: Option<&str>) -> Command {
    let program = std::env::var("GODOT").expect("run these tests with `./dev engines`");
    let mut command = Command::new("timeout");
    command.arg("900");
    if let Some(size) = screen {
        command.args(["xvfb-run", "--auto-servernum", "--server-args", &format!("-screen 0 {size}x24")]);
    }
    // `GODOT` is a command, which may have arguments.
    command.args(["sh", "-c", &format!("exec {program} \"$@\""), "godot", "--audio-driver", "Dummy"]);
    command.args(screen.map_or(vec!["--headless"], |size| vec!["--resolution", size])).current_dir(project);
    // Not the real user's settings and saves.
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("godot_home");
    command.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"].map(|name| (name, home.join(name))));
    command
}

fn script_path(name: &str) -> PathBuf {
    root().join(format!("tests/engines/godot/scripts/{name}.gd"))
}

/// Has `command` run a script as fast as it can, at so many steps a second. Any further arguments go to the script.
fn scripted(mut command: Command, name: &str, engine: &str, rate: u32) -> Command {
    command.env("GODOT_EDITOR_CUSTOM_FEATURES", engine).env("TICKS", rate.to_string());
    command.args(["--fixed-fps", &rate.to_string(), "--script"]).arg(script_path(name)).arg("--");
    command
}

/// What a script measured, and Godot's errors and warnings.
fn outcome(command: &mut Command) -> (Value, Vec<String>) {
    let output = exits(command, 0);
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    let figures = stdout.lines().find_map(|line| line.strip_prefix("figures "));
    let is_complaint = |line: &&str| (line.contains("ERROR") || line.contains("WARNING")) && !line.contains("V-Sync");
    let complaints = stderr.lines().filter(is_complaint).map(str::to_owned).collect();
    (figures.map_or(Value::Null, |text| serde_json::from_str(text).unwrap()), complaints)
}

/// Of a run that Godot has no complaint about.
fn figures(command: &mut Command) -> Value {
    let (figures, complaints) = outcome(command);
    assert_eq!(complaints, [""; 0], "{command:?}");
    figures
}

/// Runs a script in the demo's project.
fn measure(name: &str, engine: &str, rate: u32, arguments: &[&str]) -> Value {
    let figures = figures(scripted(godot(demo(), None), name, engine, rate).args(arguments));
    assert_eq!(figures["physics"], engine);
    figures
}

fn import(project: &Path) {
    figures(godot(project, None).arg("--import"));
}

/// Adds settings that a feature turns on. Those of `quick` spare a software renderer.
fn overridden(project: &Path) {
    let overrides = "\n[physics]\n3d/run_on_separate_thread.threaded=true\n3d/physics_engine.godot_physics=\"GodotPhysics3D\"\n[rendering]\n\
        textures/default_filters/anisotropic_filtering_level.quick=0\nanti_aliasing/quality/msaa_3d.quick=0\n";
    let file = project.join("project.godot");
    fs::write(&file, fs::read_to_string(&file).unwrap() + overrides).unwrap();
}

/// The demo as a Godot project, with the vehicles `mine` and `mapped` from glTF files. Tests only read it.
fn demo() -> &'static Path {
    static PROJECT: OnceLock<PathBuf> = OnceLock::new();
    PROJECT.get_or_init(|| {
        let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("godot demo é");
        let _ = fs::remove_dir_all(&project);
        run(paddock().args(["new", "--demo", "--godot"]).arg(&project));
        let model = maker::Model::car(&maker::tyre(24, 8), 0.3, 0.03).glb(&[]);
        fs::write(project.join("recipes/model.glb"), model).unwrap();
        fs::write(project.join("recipes/mine.yaml"), "extends: builtin:sports_gear\nbody: model.glb").unwrap();
        fs::copy(root().join("tests/models/every_map.gltf"), project.join("recipes/ramp.gltf")).unwrap();
        let mapped = "extends: mine\nparts: { load: { file: ramp.gltf, scale: 0.2, at: { up: 140 cm } } }";
        fs::write(project.join("recipes/mapped.yaml"), mapped).unwrap();
        run(paddock().arg("build").current_dir(&project));
        let car = fs::read_to_string(project.join("out/map/car.json")).unwrap();
        fs::write(project.join("newer.json"), car.replacen("\"version\": 1", "\"version\": 2", 1)).unwrap();
        fs::copy(project.join("out/map/horse.json"), project.join("horse.json")).unwrap();
        overridden(&project);
        import(&project);
        project
    })
}
