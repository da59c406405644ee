//! What users stored with a release opens in this version. `tests/releases` has the files.

mod pinned;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Sandbox, exits, fails, files_under, root, run};

fn stored(path: &str) -> PathBuf {
    root().join("tests/releases/0.1.0").join(path)
}

fn fresh_clone() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&stored("project"), ".");
    sandbox
}

/// With the cache that the release left on the machine where it made the deliveries.
fn working_copy() -> Sandbox {
    let sandbox = fresh_clone();
    // The project has moved since.
    let records = fs::read_to_string(stored("deliveries.json")).unwrap().replace("PROJECT", "/elsewhere");
    sandbox.write("out/.cache/deliveries.json", records);
    sandbox.write("out/.cache/jobs.json", "{}");
    sandbox
}

fn change_what_is_delivered(sandbox: &Sandbox) {
    sandbox.replace("recipes/crate.yaml", "side: 80 cm", "side: 90 cm");
    sandbox.replace("recipes/hum.yaml", "gain: 0.1", "gain: 0.2");
    sandbox.replace("recipes/hum.yaml", "redline: 2000 rpm", "redline: 1800 rpm");
}

#[test]
fn its_project_builds_and_keeps_every_asset_and_its_save_and_scripts_play() {
    let sandbox = fresh_clone();
    let report: Value = serde_json::from_str(&run(sandbox.paddock().args(["build", "--json"]))).unwrap();
    assert_eq!(report["warnings"], Value::Array(Vec::new()));
    run(sandbox.paddock().arg("check"));
    let released = std::fs::read_to_string(stored("project/out/map/loop.json")).unwrap();
    let [old, new] =
        [released, sandbox.read("out/map/loop.json")].map(|text| serde_json::from_str::<Value>(&text).unwrap());
    let gates = |track: &Value| {
        track["checkpoints"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|gate| [&gate["left"], &gate["right"]])
            .map(|at| serde_json::from_value(at.clone()).unwrap())
            .collect::<Vec<glam::Vec3>>()
    };
    assert!(
        gates(&old).len() > 4 && gates(&old).iter().zip(gates(&new)).all(|(old, new)| old.distance(new) < 0.01),
        "the road has moved"
    );
    let lost: Vec<_> =
        files_under(&stored("project")).into_iter().filter(|it| !sandbox.dir().join(it).exists()).collect();
    assert_eq!(lost, [""; 0]);

    let play = |script: &str, save: &str| {
        let output = exits(sandbox.paddock().args(["play", "--headless", "--script", script, "--save", save]), 0);
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    };
    play("as_left.play", "saves/yard.json");
    play("live.play", "saves/new.json");
    play("as_left.play", "saves/new.json");
}

#[test]
fn diff_compares_with_its_text() {
    let sandbox = fresh_clone();
    change_what_is_delivered(&sandbox);
    let report = exits(sandbox.paddock().args(["diff", "--json", "--old"]).arg(stored("project/out")), 3).stdout;
    let report: Value = serde_json::from_slice(&report).unwrap();
    let changes = report["changes"].as_array().unwrap();
    let change = |name: &str| changes.iter().find(|it| it["names"].as_array().unwrap().contains(&name.into())).unwrap();
    assert!(change("crate").to_string().contains("90 cm"), "{report}");
    assert!(change("hum").to_string().contains("louder"), "{report}");
    // The built-in palette and level bring their effects and sounds, and a project with no poses gets the built-in ones.
    let added = "bird_ambience body_scrape hard_landing loose_landing powder racing tyres_in_water tyres_on_grass \
        tyres_on_gravel tyres_on_kerb tyres_on_snow tyres_on_tarmac wind_ambience";
    let came_or_went =
        changes.iter().filter(|it| it["status"] != "changed").map(|it| format!("{} {}", it["names"][0], it["status"]));
    assert_eq!(
        came_or_went.collect::<Vec<_>>(),
        added.split(' ').map(|it| format!(r#""{it}" "added""#)).collect::<Vec<_>>()
    );
}

#[test]
fn its_deliveries_are_brought_up_to_date_with_or_without_its_cache() {
    for sandbox in [working_copy(), fresh_clone()] {
        change_what_is_delivered(&sandbox);
        run(sandbox.paddock().arg("build"));
        run(sandbox.paddock().arg("check"));
        let rungs: Vec<_> =
            files_under(&sandbox.dir().join("game/engine")).into_iter().filter(|it| it.starts_with("on_")).collect();
        assert_eq!(rungs.len(), 2, "{rungs:?}");
        assert!(!rungs.contains(&"on_01_2000.wav".to_owned()));
    }
}

#[test]
fn files_of_the_users_own_among_its_deliveries_are_kept() {
    let theirs = ["game/crate.glb", "game/props/crate.json", "game/engine/on_00_1000.wav", "game/engine/start.wav"];
    for sandbox in [working_copy(), fresh_clone()] {
        change_what_is_delivered(&sandbox);
        sandbox.write(theirs[0], fs::read(crate::support::demo().join("map/bench.glb")).unwrap());
        sandbox.replace(theirs[1], "0.8", "0.7");
        sandbox.write(theirs[2], fs::read(stored("project/game/engine/stop.wav")).unwrap());
        sandbox.write(theirs[3], fs::read(stored("project/game/engine/stop.wav")).unwrap());
        let message = fails(sandbox.paddock().arg("build"));
        assert!(theirs.iter().all(|file| message.contains(file)), "{message}");
        assert_eq!(message.matches("game/").count(), theirs.len(), "{message}");
        theirs.iter().for_each(|file| fs::remove_file(sandbox.dir().join(file)).unwrap());
        run(sandbox.paddock().arg("build"));
    }
}

#[test]
fn a_new_delivery_takes_nothing_for_one_of_its_deliveries() {
    let sandbox = fresh_clone();
    let settings = sandbox.read("paddock.yaml");
    fs::remove_file(sandbox.dir().join("paddock.yaml")).unwrap();
    change_what_is_delivered(&sandbox);
    run(sandbox.paddock().args(["build", "crate"]));
    sandbox.write("paddock.yaml", settings);
    assert!(fails(sandbox.paddock().arg("build")).contains("game/crate.glb was not written by Paddock"));
}

#[test]
fn its_mod_is_exported_again_and_not_taken_for_another_vehicles() {
    let sandbox = fresh_clone();
    sandbox.copy_in(&stored("mod"), "mod");
    assert!(fails(sandbox.paddock().args(["export", "7dtd", "car", "-o", "mod"])).contains("vehicles.xml"));
    sandbox.write("recipes/bike.yaml", "extends: builtin:motorbike\nfuel: { capacity: 5 l }\n");
    run(sandbox.paddock().args(["export", "7dtd", "bike", "-o", "mod"]));
    assert!(sandbox.read("mod/Config/vehicles.xml").contains(r#""capacity" value="5""#));
}
