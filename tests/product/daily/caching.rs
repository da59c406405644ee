//! A build makes only what an edit reached, and gives what a build from nothing would.

use std::fs;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::Value;

use super::{cold, hashes, small_project};
use crate::support::{Sandbox, demo, exits, fails, files_under, run};

const CART: &str = "\
extends: builtin:stand_in_trike
let: { flag: 30 cm, weight: 300 kg }
motion: { wheeled: { mass: weight } }
tags: cart
parts:
  pole: { box: { along: [0, 3 cm], up: [2 m, 2 m + flag], across: [0, 3 cm] }, material: timber }
  cargo: { use: crate, scale: 0.2, at: { up: 3 m }, allow: [floating] }
";

/// With a level that has a track, and a vehicle that has a prop in it and a warning about its `pole`.
fn project() -> Sandbox {
    let sandbox = small_project();
    sandbox.write("recipes/cart.yaml", CART);
    sandbox.replace(
        "recipes/yard.yaml",
        "vehicles:\n",
        "tracks: [loop]\nvehicles:\n  cart: { use: cart, at: { along: -9 m } }\n",
    );
    sandbox.replace("recipes/yard.yaml", "props:\n", "wet: 0\nprops:\n");
    sandbox
}

fn build(sandbox: &Sandbox, flags: &[&str]) -> Value {
    serde_json::from_str(&run(sandbox.paddock().args(["build", "--json"]).args(flags))).unwrap()
}

#[test]
fn warm_and_cold_builds_agree_after_random_edits() {
    // Each is a file, and the texts that one place in it takes in turn.
    let mut places = [
        ("recipes/palette.yaml", vec!["#c8161d", "#1040a0", "#ffffff"]),
        ("recipes/palette.yaml", vec!["#8a6a40", "#000000", "#20c0c080", "#e0d0a0"]),
        ("recipes/palette.yaml", vec!["#4c7a34", "#d0c080"]),
        ("recipes/palette.yaml", vec!["roughness: 0.8", "roughness: 0.3, metallic: 1", "grain: concrete"]),
        ("recipes/palette.yaml", vec!["emissive: 0.5", "emissive: 4", "emissive: 9"]),
        ("recipes/palette.yaml", vec!["grip: 0.55", "grip: 0.7"]),
        ("recipes/crate.yaml", vec!["side: 80 cm", "side: 1.1 m"]),
        ("recipes/hum.yaml", vec!["gain: 0.1", "gain: 0.2"]),
        ("recipes/yard.yaml", vec!["ground: racing_red", "ground: timber"]),
        ("recipes/yard.yaml", vec!["wet: 0\n", "wet: 1\n"]),
        ("recipes/yard.yaml", vec!["WELCOME", "GOODBYE"]),
        ("recipes/cart.yaml", vec!["weight: 300 kg", "weight: 340 kg", "weight: flag * 1000 kg / 1 m"]),
        ("recipes/cart.yaml", vec!["flag: 30 cm", "flag: 35 cm"]),
        ("recipes/cart.yaml", vec!["tags: cart", "tags: horse", "# A line that moves the warning.\ntags: [cart]"]),
        ("recipes/cart.yaml", vec!["material: timber }", "material: beacon, allow: [floating] }"]),
        ("survey/loop.csv", vec!["\n60.0,0.0", "\n70.0,0.0"]),
    ];
    let (sandbox, mut random, count) = (project(), rand_pcg::Pcg64::seed_from_u64(1), places.len());
    assert!(build(&sandbox, &[])["warnings"].to_string().contains("pole"));
    for step in 0..36 {
        let (file, texts) = &mut places[if step < count { step } else { random.random_range(0..count) }];
        let next = *(1..texts.len()).collect::<Vec<_>>().choose(&mut random).unwrap();
        sandbox.replace(file, texts[0], texts[next]);
        texts.swap(0, next);
        let flags = ["--profile", ["default", "default", "default", "default", "web", "godot"][step / 6]];
        let _ = fs::remove_dir_all(sandbox.dir().join("cold"));
        let [warm, cold] = ["out", "cold"].map(|out| {
            let report = build(&sandbox, &[&flags[..], &["--out", out]].concat());
            (hashes(&sandbox, out), report["warnings"].clone(), report["notes"].clone())
        });
        assert_eq!(warm, cold, "after {} in {file}", texts[0]);
    }
}

#[test]
fn a_damaged_cache_only_costs_time() {
    let (sandbox, mut random) = (project(), rand_pcg::Pcg64::seed_from_u64(2));
    run(sandbox.paddock().arg("build"));
    let cache = sandbox.dir().join("out/.cache");
    for side in 80..84 {
        let files = files_under(&cache);
        assert!(files.len() > 20, "{files:?}");
        for file in files.iter().filter(|file| *file != "lock").map(|file| cache.join(file)) {
            let (mut bytes, other) =
                (fs::read(&file).unwrap(), fs::read(cache.join(files.choose(&mut random).unwrap())));
            let at = random.random_range(0..bytes.len().max(1));
            match random.random_range(0..6) {
                0 => bytes.truncate(at),
                1 => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1),
                2 => bytes = other.unwrap(),
                3 => bytes.fill(0),
                _ => {}
            }
            fs::write(file, bytes).unwrap();
        }
        sandbox.replace("recipes/crate.yaml", &format!("side: {side} cm"), &format!("side: {} cm", side + 1));
        run(sandbox.paddock().arg("build"));
        assert_eq!(hashes(&sandbox, "out"), cold(&sandbox, &[]));
    }
    fs::remove_dir_all(cache.join("steps")).unwrap();
    sandbox.write("out/.cache/steps", "not a folder");
    fs::remove_file(cache.join("jobs.json")).and_then(|()| fs::create_dir(cache.join("jobs.json"))).unwrap();
    sandbox.replace("recipes/cart.yaml", "flag: 30 cm", "flag: 35 cm");
    run(sandbox.paddock().arg("build"));
    assert!(cache.join("steps").is_dir());
    assert_eq!(hashes(&sandbox, "out"), cold(&sandbox, &[]));
}

#[test]
fn an_output_that_is_changed_in_place_is_mended_whatever_its_time_says() {
    let sandbox = project();
    (0..2).for_each(|_| drop(build(&sandbox, &[])));
    let (path, whole) = (sandbox.dir().join("out/map/cart.glb"), hashes(&sandbox, "out"));
    let (mut bytes, time) = (fs::read(&path).unwrap(), fs::metadata(&path).unwrap().modified().unwrap());
    bytes[1000] ^= 1;
    fs::write(&path, bytes).unwrap();
    // Elsewhere, nothing but a file's content could tell.
    if cfg!(unix) {
        fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    }
    assert_eq!(build(&sandbox, &[])["written"], serde_json::json!(["map/cart.glb"]));
    assert_eq!(hashes(&sandbox, "out"), whole);
}

#[test]
fn an_edit_of_the_demo_remakes_only_what_it_reaches() {
    let sandbox = Sandbox::demo_copy();
    run(sandbox.paddock().arg("build"));
    // The kinds of work that were done, and the files that changed.
    let after = |file: &str, from: &str, to: &str| {
        sandbox.replace(&format!("recipes/{file}"), from, to);
        let report = build(&sandbox, &[]);
        let steps: Vec<String> = report["steps"].as_object().unwrap().keys().cloned().collect();
        (steps, report["written"].to_string(), report)
    };
    let none_of = |steps: &[String], kinds: &[&str]| {
        assert!(!steps.is_empty() && !steps.iter().any(|step| kinds.contains(&step.as_str())), "{steps:?}");
    };

    let (steps, written, report) = after("vehicles/running_gear/sports_gear.yaml", "mass: 1500 kg", "mass: 1400 kg");
    assert!(steps.is_empty() && written.contains("map/car.json") && !written.contains(".glb"), "{report}");
    assert!(report["cached"].as_array().unwrap().contains(&"demo".into()), "{report}");

    let (steps, _, report) = after("tracks/circuit.yaml", "esses: { along: 345 m", "esses: { along: 350 m");
    none_of(&steps, &["prop", "solid", "cut", "vehicle", "vehicle in a level"]);
    assert_eq!(report["steps"]["track"], 1);

    let (_, written, report) = after("levels/demo.yaml", "pace: 0.85", "pace: 0.86");
    assert_eq!(written, r#"["map/demo.json"]"#);
    assert!(["track", "prop", "vehicle"].iter().all(|step| report["steps"][step].is_null()), "{report}");

    let (steps, written, _) = after("vehicles/car.yaml", "roof: 128 cm", "roof: 129 cm");
    none_of(&steps, &["prop", "track", "level GLB"]);
    assert!(written.contains("map/car.glb") && !written.contains("map/demo.glb"), "{written}");

    let (steps, written, _) = after("palette.yaml", "paint_blue: { colour: ", "paint_blue: { emissive: 1, colour: ");
    none_of(&steps, &["riders", "rig on foot", "track"]);
    assert!(written.contains(".glb") && !written.contains("pose/") && !written.contains("audio/"), "{written}");

    for (file, from, to) in [
        ("vehicles/running_gear/sports_gear.yaml", "mass: 1400 kg", "mass: 1500 kg"),
        ("tracks/circuit.yaml", "esses: { along: 350 m", "esses: { along: 345 m"),
        ("levels/demo.yaml", "pace: 0.86", "pace: 0.85"),
        ("vehicles/car.yaml", "roof: 129 cm", "roof: 128 cm"),
        ("palette.yaml", "emissive: 1, colour: ", "colour: "),
    ] {
        sandbox.replace(&format!("recipes/{file}"), from, to);
    }
    exits(sandbox.paddock().arg("build"), 0);
    assert_eq!(sandbox.read("out/manifest.json"), fs::read_to_string(demo().join("manifest.json")).unwrap());
}

#[test]
fn a_build_from_another_folder_has_its_own_paths_in_warnings_and_changes_no_file() {
    let sandbox = project();
    build(&sandbox, &[]);
    let from_recipes = |flags: &[&str]| -> Value {
        let mut command = sandbox.paddock();
        command.current_dir(sandbox.dir().join("recipes")).args(["build", "--json"]).args(flags);
        serde_json::from_str(&run(&mut command)).unwrap()
    };
    let (warm, cold) = (from_recipes(&[]), from_recipes(&["--out", "../cold"]));
    assert_eq!((&warm["warnings"], &warm["notes"]), (&cold["warnings"], &cold["notes"]));
    assert!(warm["warnings"].to_string().contains(r#""file":"cart.yaml""#), "{warm}");
    assert!(warm["steps"]["prop"].is_null() && warm["written"] == serde_json::json!([]), "{warm}");
}

#[test]
fn a_level_places_a_vehicle_in_its_own_palette_and_does_not_repeat_its_errors() {
    let sandbox = small_project();
    sandbox.replace("recipes/palette.yaml", "colours:\n", "colours:\n  team: \"#123456\"\n");
    sandbox.write("recipes/night.yaml", "extends: builtin:palette\nmaterials: { beacon: gold }");
    sandbox.write(
        "recipes/car.yaml",
        "extends: builtin:kart\nlivery: { band: { stripe: [4 cm, 20 cm], from: [top], colour: team } }",
    );
    sandbox.replace(
        "recipes/yard.yaml",
        "vehicles:\n",
        "palette: night\nvehicles:\n  car: { use: car, at: { along: -9 m } }\n",
    );
    run(sandbox.paddock().args(["build", "car", "yard"]));
    sandbox.write("recipes/car.yaml", "extends: builtin:kart\ntools: null");
    let errors = fails(sandbox.paddock().args(["build", "car", "yard"]));
    assert!(errors.matches("unknown tool").count() == 1 && errors.contains("car.yaml"), "{errors}");
}
