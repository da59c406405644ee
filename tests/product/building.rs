//! Recipes in, `out/` out.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::support::{Sandbox, demo, exits, fails, files_under, paddock, root, run};

fn contents(out: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = files_under(out).into_iter().filter(|file| !file.starts_with(".cache"));
    files.map(|file| (file.clone(), fs::read(out.join(file)).unwrap())).collect()
}

fn is_committed(file: &str) -> bool {
    file != "manifest.json" && (file.ends_with(".json") || file.ends_with(".svg"))
}

fn differing(before: &BTreeMap<String, Vec<u8>>, after: &BTreeMap<String, Vec<u8>>) -> Vec<String> {
    let new = after.keys().filter(|file| !before.contains_key(*file));
    before.keys().filter(|file| before.get(*file) != after.get(*file)).chain(new).cloned().collect()
}

/// The demo's recipes with their `out/` built.
fn built_copy() -> Sandbox {
    let sandbox = Sandbox::demo_copy();
    sandbox.copy_in(demo(), "out");
    sandbox
}

#[test]
fn the_committed_text_is_what_the_recipes_give_with_no_warning() {
    let output = exits(paddock().current_dir(root().join("recipes/effects")).arg("check"), 0);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    for (file, bytes) in contents(demo()).iter().filter(|(file, _)| is_committed(file)) {
        let lines = bytes.iter().filter(|byte| **byte == b'\n').count();
        assert!(lines <= 2000, "{file} has {lines} lines, which is too long to review");
    }
}

#[test]
fn one_generator_at_a_time_on_one_thread_gives_the_same_bytes() {
    let sandbox = Sandbox::demo_copy();
    assert!(fails(sandbox.paddock().arg("pose")).contains("cargo run -p gen-map"));
    for generator in ["map", "audio", "fx", "pose"] {
        run(sandbox.paddock().arg(generator).env("RAYON_NUM_THREADS", "1"));
    }
    assert_eq!(differing(&contents(demo()), &contents(&sandbox.dir().join("out"))), [""; 0]);
    let again: serde_json::Value = serde_json::from_str(&run(sandbox.paddock().args(["build", "--json"]))).unwrap();
    assert_eq!((&again["built"], &again["written"]), (&serde_json::json!([]), &serde_json::json!([])));
}

#[test]
fn one_colour_changes_a_handful_of_lines_and_check_names_their_files() {
    let sandbox = built_copy();
    sandbox.replace("recipes/palette.yaml", "kerb_red: { colour: racing_red", "kerb_red: { colour: \"#2060ff\"");
    let before = contents(&sandbox.dir().join("out"));
    let stale = String::from_utf8(exits(sandbox.paddock().arg("check"), 3).stdout).unwrap();
    assert_eq!(differing(&before, &contents(&sandbox.dir().join("out"))), [""; 0]);

    run(sandbox.paddock().arg("build"));
    let after = contents(&sandbox.dir().join("out"));
    let mut changed_lines = 0;
    for file in differing(&before, &after).iter().filter(|file| is_committed(file)) {
        assert!(stale.contains(file.as_str()), "{stale}");
        let [old, new] = [&before, &after].map(|files| std::str::from_utf8(&files[file]).unwrap().lines());
        assert_eq!(old.clone().count(), new.clone().count(), "{file}");
        changed_lines += old.zip(new).filter(|(old, new)| old != new).count();
    }
    assert!((1..=8).contains(&changed_lines), "{changed_lines} lines changed");
}

#[test]
fn faults_in_several_recipes_come_together_and_leave_out_as_it_was() {
    let sandbox = built_copy();
    sandbox.replace("recipes/effects/sparks.yaml", "cap: 1500", "cap: 1400");
    sandbox.replace("recipes/effects/skid_marks.yaml", "life: 12 s", "life: 12 m");
    sandbox.replace("recipes/effects/exhaust_flame.yaml", "blend:", "blnd:");
    let message = fails(sandbox.paddock().arg("build"));
    assert!(message.contains("skid_marks.yaml:3:7") && message.contains("did you mean `blend`?"), "{message}");
    assert_eq!(differing(&contents(demo()), &contents(&sandbox.dir().join("out"))), [""; 0]);
}

#[test]
fn every_shipped_recipe_is_plain_yaml_to_another_parser() {
    for folder in ["recipes", "starter"].map(|folder| root().join(folder)) {
        for file in files_under(&folder).iter().filter(|file| file.ends_with(".yaml")) {
            let parsed = serde_yaml::from_str::<serde_yaml::Value>(&fs::read_to_string(folder.join(file)).unwrap());
            assert!(parsed.as_ref().is_ok_and(serde_yaml::Value::is_mapping), "{file}: {parsed:?}");
        }
    }
}

#[test]
fn a_new_project_builds_with_no_warning_and_races() {
    let sandbox = Sandbox::new();
    assert!(fails(sandbox.paddock().arg("build")).contains("paddock new"));
    sandbox.write(".gitignore", "/secrets");
    run(sandbox.paddock().args(["new", "."]));
    assert!(sandbox.read(".gitignore").starts_with("/secrets\n"));
    assert!(fails(sandbox.paddock().args(["new", "."])).contains("exists already"));
    assert_eq!(String::from_utf8_lossy(&exits(sandbox.paddock().arg("build"), 0).stderr), "");
    run(sandbox.paddock().args(["play", "--headless", "--race", "1", "--report", "race.json"]));
    let report: serde_json::Value = serde_json::from_str(&sandbox.read("race.json")).unwrap();
    assert_eq!(report["cars"][0]["laps"], 1);
}

#[test]
fn a_users_value_that_upsets_a_builtin_is_reported_with_their_file() {
    let sandbox = Sandbox::new();
    sandbox.write("recipes/low.yaml", "extends: builtin:car\nlet: { roof: 115 cm }");
    let warning = String::from_utf8(exits(sandbox.paddock().args(["map", "low"]), 0).stderr).unwrap();
    assert!(warning.starts_with("warning") && warning.contains("low.yaml"), "{warning}");
    sandbox.write("recipes/low.yaml", "extends: builtin:car\nlet: { beltline: 92 }");
    assert!(fails(sandbox.paddock().args(["map", "low"])).contains("low.yaml:2:"));
}

#[test]
fn a_small_circuit_file_is_played_at_its_scale_with_the_racers_that_fit() {
    let sandbox = Sandbox::new();
    let point = |step: u8| libm::sincosf(f32::from(step) / 24.0 * std::f32::consts::TAU);
    sandbox
        .write("ring.csv", (0..24).map(point).map(|(x, y)| format!("{},{}\n", x * 1.5, y * 1.5)).collect::<String>());
    sandbox.write("check.play", "expect phase is seated");
    let arguments = "play --track ring.csv --scale 10 --width 8 --headless --script check.play".split(' ');
    let notes = String::from_utf8(exits(sandbox.paddock().args(arguments), 0).stderr).unwrap();
    assert!(notes.contains("ring.csv: took it to be a closed circuit"), "{notes}");
}
