//! `paddock map track`, judged by the Python checks, which share no code with it.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Sandbox, corpus, demo, exits, fails, files_under, python, root, run};

/// A figure of eight with two hairpins that are tighter than the road is wide, in a survey's layout.
fn pinched_eight() -> String {
    let row = |step: u32| {
        let turn = TAU * f64::from(step) / 400.0;
        let (x, y) = (400.0 * libm::sin(turn), 90.0 * libm::sin(2.0 * turn) * libm::cos(turn).abs().sqrt().max(0.25));
        format!("{x:.3},{y:.3},5.5,6.5\n")
    };
    std::iter::once("# x_m,y_m,w_tr_right_m,w_tr_left_m\n".to_owned()).chain((20..420).map(row)).collect()
}

/// Builds `file` into the sandbox, and gives the GLB and what the command said.
fn build(sandbox: &Sandbox, file: &Path, flags: &[&str]) -> (PathBuf, Value) {
    let glb = sandbox.dir().join("made/track.glb");
    let said = run(sandbox.paddock().args(["map", "track", "--json"]).arg(file).args(flags).arg("-o").arg(&glb));
    (glb, serde_json::from_str(&said).unwrap())
}

fn check(script: &str, files: &[&Path]) {
    run(python().arg("-B").arg(root().join("tests/checks").join(script)).args(files));
}

#[test]
fn a_survey_becomes_a_sound_circuit_with_no_project() {
    let sandbox = Sandbox::new();
    let survey = sandbox.write("my circuit, #1.csv", pinched_eight());
    let (glb, said) = build(&sandbox, &survey, &[]);
    check("track.py", &[&glb, &survey]);
    assert_eq!(
        files_under(&sandbox.dir().join("made")),
        [".paddock-track.glb.json", "track.glb", "track.json", "track.raceline.csv", "track.svg"]
    );
    assert!(said["closed"] == true && said["notes"].to_string().contains("raised a bridge"), "{said}");

    let first = std::fs::read(&glb).unwrap();
    run(sandbox.paddock().env("RAYON_NUM_THREADS", "1").args(["map", "track"]).arg(&survey).arg("-o").arg(&glb));
    assert!(first == std::fs::read(&glb).unwrap(), "the same file gave other bytes");
}

#[test]
fn a_build_says_that_it_raised_a_bridge_even_when_it_has_nothing_to_do() {
    let sandbox = Sandbox::new();
    let road =
        "[{ along: 0 }, { along: 200 }, { along: 200, across: 160 }, { along: -100, across: 160 }, { along: -100 }]";
    let cross = "[{ along: 80, across: -150 }, { along: 80, across: 100 }]";
    let side_roads = format!("side_roads: {{ cross: {{ centreline: {{ points: {cross} }} }} }}");
    sandbox.write("recipes/city.yaml", format!("kind: track\ncentreline: {{ points: {road} }}\n{side_roads}"));
    for command in ["build", "build", "check"] {
        let said = String::from_utf8(exits(sandbox.paddock().arg(command), 0).stderr).unwrap();
        let notes: Vec<&str> = said.lines().filter(|line| line.starts_with("note: recipes")).collect();
        assert!(notes.len() == 1 && notes[0].contains("city.yaml: ") && notes[0].contains("raised a bridge"), "{said}");
    }
    let report: Value = serde_json::from_str(&run(sandbox.paddock().args(["build", "--json"]))).unwrap();
    assert!(report["notes"].to_string().contains("bridge") && !report["warnings"].to_string().contains("bridge"));
}

#[test]
fn the_flags_scale_widen_and_open_the_road() {
    let sandbox = Sandbox::new();
    let model = sandbox.write("model.csv", "x;y\n0;0\n20;0\n30,5;10\n20;20\n0;20\n-10;10\n");
    let (_, closed) = build(&sandbox, &model, &["--scale", "10", "--width", "7", "--closed"]);
    let track: Value = serde_json::from_str(&sandbox.read("made/track.json")).unwrap();
    let edge = |side: &str| serde_json::from_value::<glam::Vec3>(track["checkpoints"][0][side].clone()).unwrap();
    assert!((edge("left").distance(edge("right")) - 7.0).abs() < 0.01);
    assert!((970.0..1030.0).contains(&closed["length"].as_f64().unwrap()), "{closed}");
    let line = sandbox.read("made/track.raceline.csv");
    let furthest = line.lines().filter_map(|row| row.split(',').next()?.parse::<f64>().ok()).fold(0.0, f64::max);
    assert!((furthest - 30.5).abs() < 0.4, "the line is in the file's own frame, but reaches {furthest}");
    assert_eq!(build(&sandbox, &model, &["--scale", "10", "--open"]).1["closed"], false);
}

#[test]
fn a_bad_file_gets_its_row_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    let track = |file: &str, output: &str| {
        let mut command = sandbox.paddock();
        command.args(["map", "track", file, "-o", output]);
        command
    };
    sandbox.write("bad.csv", "x,y,width\r\n0,0,8\r\n\r\n100,0,-8\r\n50,90,8\r\n");
    let message = fails(&mut track("bad.csv", "bad.glb"));
    assert!(message.contains("bad.csv:4:1") && message.contains("cannot be negative"), "{message}");
    assert!(fails(&mut track("missing.csv", "bad.glb")).contains("cannot read `missing.csv`"));
    sandbox.write("lap.json", "{}");
    assert!(fails(&mut track("lap.json", "lap.glb")).contains("would replace the circuit file"));
    exits(track("bad.csv", "bad.glb").args(["--width", "-3"]), 2);
    assert_eq!(files_under(sandbox.dir()), ["bad.csv", "lap.json"]);
}

#[test]
fn the_demos_circuit_is_sound() {
    check("track.py", &[&demo().join("map/circuit.glb")]);
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn every_surveyed_circuit_is_sound_and_has_a_quick_line() {
    let (sandbox, folder) = (Sandbox::new(), corpus().join("circuits/tumftm"));
    let names = files_under(&folder.join("racelines"));
    assert!(!names.is_empty());
    for name in names {
        let (survey, published) = (folder.join(&name), folder.join("racelines").join(&name));
        let (glb, _) = build(&sandbox, &survey, &[]);
        check("track.py", &[&glb, &survey]);
        check("raceline.py", &[&glb.with_extension("raceline.csv"), &survey, &published]);
    }
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn every_other_real_file_is_sound_or_holds_no_road() {
    let (sandbox, folder) = (Sandbox::new(), corpus().join("circuits"));
    let is_circuit = |file: &&String| !file.starts_with("tumftm/") && !file.contains("LICENSE");
    for file in files_under(&folder).iter().filter(is_circuit).map(|file| folder.join(file)) {
        let text = std::fs::read_to_string(&file).unwrap();
        if text.contains("<wpt") && !text.contains("<trkpt") && !text.contains("<rtept") {
            let refusal = fails(sandbox.paddock().args(["map", "track", "-o", "x.glb"]).arg(&file));
            assert!(refusal.contains("only waypoints"), "{refusal}");
            continue;
        }
        let (glb, said) = build(&sandbox, &file, &[]);
        check("track.py", &[&glb]);
        // The mapped circuits carry their official length.
        let official = serde_json::from_str::<Value>(&text)
            .ok()
            .and_then(|map| map["features"][0]["properties"]["length"].as_f64());
        let error = official.map(|official| (said["length"].as_f64().unwrap() / official - 1.0).abs());
        assert!(error.is_none_or(|error| error < 0.02), "{} is {said}, not {official:?}", file.display());
    }
}
