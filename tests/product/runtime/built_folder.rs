//! What the game says when it lacks something.

use std::process::Command;

use super::play;
use crate::support::{Sandbox, demo, exits, fails, run};

fn copy_of_the_demo() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(demo(), "out");
    sandbox
}

fn headless(sandbox: &Sandbox) -> Command {
    let mut command = sandbox.paddock();
    command.args(["play", "--headless", "--out", "out"]);
    command
}

#[track_caller]
fn assert_says(message: &str, phrases: &[&str]) {
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{phrases:?} are not all in: {message}");
}

#[test]
fn a_missing_folder_says_what_to_run() {
    assert_says(&fails(&mut headless(&Sandbox::new())), &["out has not been built", "paddock build"]);
}

#[test]
fn any_file_that_is_cut_short_or_gone_is_named_with_what_to_run() {
    let sandbox = copy_of_the_demo();
    run(&mut headless(&sandbox));
    for file in
        ["manifest.json", "map/demo.json", "map/demo.glb", "map/car.json", "pose/mannequin.json", "audio/door.json"]
    {
        let path = sandbox.dir().join("out").join(file);
        let whole = std::fs::read(&path).unwrap();
        std::fs::write(&path, &whole[..whole.len() / 2]).unwrap();
        assert_says(&fails(&mut headless(&sandbox)), &[file.rsplit('/').next().unwrap(), "damaged", "paddock build"]);
        std::fs::remove_file(&path).unwrap();
        let message = fails(&mut headless(&sandbox));
        assert!(message.trim_end().ends_with("`cargo run -- build`)"), "{message}");
        std::fs::write(&path, whole).unwrap();
    }
}

#[test]
fn a_newer_format_says_to_upgrade() {
    for file in ["out/manifest.json", "out/map/demo.json"] {
        let sandbox = copy_of_the_demo();
        sandbox.replace(file, "\"version\": 1", "\"version\": 999");
        assert_says(&fails(&mut headless(&sandbox)), &["format version 999", "upgrade Paddock"]);
    }
}

#[test]
fn an_output_never_replaces_the_script() {
    let sandbox = Sandbox::new();
    sandbox.write("lap.play", "shot lap.play");
    for flag in ["--shot", "--wav", "--report"] {
        exits(play(&sandbox).args(["--headless", "--script", "lap.play", flag, "lap.play"]), 2);
    }
    assert_says(&fails(play(&sandbox).args(["--headless", "--script", "lap.play"])), &["end its name in `.png`"]);
    assert_eq!(sandbox.read("lap.play"), "shot lap.play");
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    let sandbox = Sandbox::new();
    assert_says(&fails(play(&sandbox).args(["--headless", "--level", "dmeo"])), &["`dmeo`", "demo"]);
    assert_says(&fails(play(&sandbox).args(["--headless", "--view", "cra"])), &["`cra`", "car", "tyre_smoke"]);
    assert_says(&fails(play(&sandbox).args(["--proving-ground", "cra"])), &["`cra`", "car"]);
    assert_says(&fails(play(&sandbox).args(["--proving-ground", "horse"])), &["not driven on wheels"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_graphics_driver_only_a_picture_fails_and_it_says_what_to_install() {
    let sandbox = Sandbox::new();
    let no_drivers = sandbox.write("no_drivers.json", "{}");
    let without = || {
        let mut command = play(&sandbox);
        command.env("VK_ICD_FILENAMES", &no_drivers).env("VK_DRIVER_FILES", &no_drivers).arg("--headless");
        command
    };
    run(without().args(["--wav", "heard.wav", "--report", "report.json"]));
    assert!(super::report(&sandbox)["adapter"].is_null());
    assert_says(&fails(without().args(["--shot", "seen.png"])), &["no graphics adapter", "mesa-vulkan-drivers"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_to_run_headless() {
    let sandbox = Sandbox::new();
    let mut command = play(&sandbox);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").args(["--wav", "heard.wav"]);
    assert_says(&fails(&mut command), &["no display", "--headless"]);
}
