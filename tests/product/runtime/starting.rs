//! Every way of starting the game, each as far as a picture. Whatever is built on the way must be all that it needs.

use std::fs;
use std::process::Command;

use super::project::project;
use super::{QUICK, picture};
use crate::support::{Sandbox, demo, files_under, root, run};

fn play(sandbox: &Sandbox, flags: &str) -> Command {
    let mut command = sandbox.paddock();
    command.arg("play").args(flags.split_whitespace()).args(QUICK).args(["--shot", "x.png"]);
    command.env("XDG_RUNTIME_DIR", sandbox.dir());
    command
}

fn draws(sandbox: &Sandbox, flags: &str) -> image::RgbImage {
    run(&mut play(sandbox, flags));
    let shot = picture(sandbox, "x.png");
    let colours: std::collections::BTreeSet<_> = shot.pixels().map(|pixel| pixel.0).collect();
    assert!(colours.len() > 500, "`play {flags}` drew only {} colours", colours.len());
    fs::remove_file(sandbox.dir().join("x.png")).unwrap();
    shot
}

fn bring_files(sandbox: &Sandbox) {
    sandbox.write("hero.glb", fs::read(demo().join("pose/mannequin.glb")).unwrap());
    sandbox.write("lap.csv", fs::read(root().join("tests/small-project/survey/loop.csv")).unwrap());
}

#[test]
fn outside_a_project() {
    let sandbox = Sandbox::new();
    let built_in = draws(&sandbox, "");
    assert_eq!(files_under(sandbox.dir()), [""; 0]);
    assert!(built_in == draws(&sandbox, &format!("--out {}", demo().display())), "it is not the demo");
    bring_files(&sandbox);
    for flags in [
        "--character hero.glb",
        "--track lap.csv --scale 3 --character hero.glb --headless --race 1",
        "--view demo",
        "--view horse --riders mannequin",
        "--view sparks",
        "--view hero.glb",
    ] {
        draws(&sandbox, flags);
    }
}

#[test]
fn in_the_demo() {
    let sandbox = Sandbox::demo_copy();
    bring_files(&sandbox);
    for flags in ["--character hero.glb", "--track lap.csv --scale 3"] {
        draws(&sandbox, flags);
    }
}

#[test]
fn in_a_project_that_names_built_in_assets_of_every_kind() {
    let level = "extends: builtin:outdoors
let: { platform: builtin:lift_platform, parked: builtin:turret }
ground: { size: 90 m, material: concrete }
player: { rig: builtin:mannequin }
lifts: { lift: { use: $platform, at: { along: 12 m }, floors: { low: 0 m, high: 3 m } } }
vehicles: { parked: { use: $parked, at: { along: 6 m, across: 5 m } } }
";
    let sandbox = project(&[("recipes/yard.yaml", level)]);
    run(sandbox.paddock().arg("check"));
    bring_files(&sandbox);
    for flags in ["", "--level yard", "--view yard", "--character hero.glb"] {
        draws(&sandbox, flags);
    }

    // One generator alone keeps what the others need, and a name may come from the command line.
    let setting = ["--set", "parked=builtin:motorbike"];
    for generator in ["audio", "fx", "map", "pose"] {
        run(sandbox.paddock().arg(generator).args(setting));
    }
    run(sandbox.paddock().arg("check").args(setting));
    assert!(sandbox.dir().join("out/audio/v_twin.json").exists());
    draws(&sandbox, "");
}

#[test]
fn a_fitted_character_is_shown_in_its_pose_and_not_at_full_lock() {
    let sandbox = Sandbox::new();
    bring_files(&sandbox);
    run(sandbox.paddock().args(["pose", "fit", "hero.glb", "--vehicle", "car", "-o", "seated.glb"]));
    let seated = fs::read(sandbox.dir().join("seated.glb")).unwrap();
    let only = |animation: &str| {
        let glb = gltf::Glb::from_slice(&seated).unwrap();
        let mut json: serde_json::Value = serde_json::from_slice(&glb.json).unwrap();
        json["animations"].as_array_mut().unwrap().retain(|it| it["name"] == animation);
        json["animations"][0]["name"] = "only".into();
        sandbox.write("only.glb", gltf::Glb { json: json.to_string().into_bytes().into(), ..glb }.to_vec().unwrap());
        draws(&sandbox, "--view only.glb")
    };
    let shown = draws(&sandbox, "--view seated.glb");
    assert!(shown == only("car.driver") && shown != only("car.driver.sweep"));
}
