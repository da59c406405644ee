//! Whole races, from a project and from its exported pack.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{ENGINES, demo, figures, godot, import, measure, overridden, scripted};
use crate::game::{number, revs_heard, share};
use crate::support::{Sandbox, corpus, run};

fn assert_is_clean(race: &Value, laps: usize) {
    let standings = race["standings"].as_array().unwrap();
    println!(
        "{} laps on {}: {}",
        laps,
        race["physics"],
        json!(standings.iter().map(|it| &it["lap_times"]).collect::<Vec<_>>())
    );
    assert!(
        race["finishers"] == json!([1, 2, 3, 4]) && race["laps"] == 4 * laps && number(&race["shifts"]) > 3.0,
        "{race}"
    );
    assert!(
        standings.iter().all(|car| car["resets"] == 0 && car["lap_times"].as_array().unwrap().len() == laps),
        "{race}"
    );
    assert!(standings.is_sorted_by_key(|car| number(&car["finish_time"])), "{race}");
}

#[test]
fn four_ai_cars_finish_three_laps_of_the_demos_circuit_with_no_reset() {
    for engine in ENGINES {
        assert_is_clean(&measure("race", engine, 60, &["demo", "3"]), 3);
    }
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn four_ai_cars_finish_a_lap_of_spa_with_no_reset_and_a_users_character_drives() {
    let project = Sandbox::new();
    run(project.paddock().args(["new", "--godot", "."]));
    project.write("recipes/spa.csv", fs::read(corpus().join("circuits/tumftm/Spa.csv")).unwrap());
    project
        .write("recipes/circuit.yaml", "extends: builtin:dressed_track\ncentreline: { file: spa.csv, points: null }");
    project.write("recipes/knight.glb", fs::read(corpus().join("rigs/kaykit_knight.glb")).unwrap());
    project.write("recipes/hero.yaml", "kind: rig\nfile: knight.glb\nheight: 150 cm");
    project.replace("recipes/race_day.yaml", "  laps: 3", "  racers: { blue: { rig: hero } }");
    run(project.paddock().arg("build"));
    overridden(project.dir());
    import(project.dir());
    for engine in ENGINES {
        let race = figures(scripted(godot(project.dir(), None), "race", engine, 60).args(["race_day", "1"]));
        assert_is_clean(&race, 1);
        assert_eq!(race["rigs"], json!(["hero", "mannequin", "mannequin", "mannequin"]));
    }
}

#[test]
fn an_exported_pack_races_with_its_project_gone_and_its_engine_follows_the_revs() {
    let (project, game) = (Sandbox::new(), Sandbox::new());
    run(project.paddock().args(["new", "--godot", "."]));
    let preset = "[preset.0]\nname=\"Linux\"\nplatform=\"Linux\"\nrunnable=true\nexport_filter=\"all_resources\"\ninclude_filter=\"\"\n\
        exclude_filter=\"\"\n[preset.0.options]\nbinary_format/architecture=\"x86_64\"\n";
    project.write("export_presets.cfg", preset);
    import(project.dir());
    let pack = game.dir().join("game.pck");
    figures(godot(project.dir(), None).args(["--export-pack", "Linux"]).arg(&pack));
    // A whole export would put the library beside the program. For a pack alone, Godot looks in the current folder.
    game.copy_in(&project.dir().join("addons/paddock/bin"), "addons/paddock/bin");
    drop(project);

    let mut command = godot(game.dir(), None);
    command.arg("--main-pack").arg(&pack);
    let found = figures(&mut scripted(command, "packed", "jolt", 60));
    assert!(
        found["finishers"] == json!([1, 2, 3, 4, 5]) && found["resets"] == json!([0, 0, 0, 0, 0]),
        "{}",
        found["resets"]
    );
    let bytes = fs::read(&pack).unwrap();
    println!("the pack is {:.1} MB", bytes.len() as f32 / 1e6);
    let lists = |name: &str| bytes.windows(name.len()).any(|window| window == name.as_bytes());
    assert!(
        lists("paddock/map/circuit.json")
            && !["car.svg", "engine.png", "engine.wav", "schema.json"].into_iter().any(lists)
    );

    let mut notes = Vec::new();
    for stretch in found["heard"].as_array().unwrap() {
        let samples: Vec<f32> = stretch["samples"].as_array().unwrap().iter().map(number).collect();
        let (shown, peak) = (number(&stretch["rpm"]), samples.iter().fold(0.0, |peak, it| it.abs().max(peak)));
        let heard = revs_heard(&samples, number(&found["rate"]), shown);
        println!("{shown:.0} rpm is heard as {heard:.0}, with a peak of {peak:.2}");
        assert!((heard / shown - 1.0).abs() < 0.02 && (0.005..1.0).contains(&peak));
        notes.push(heard);
    }
    assert!(notes.iter().any(|rpm| *rpm > 4.0 * notes[0]), "{notes:?}");
}

#[test]
fn the_stage_is_run_in_turn_and_drawn_and_its_best_run_comes_back_as_a_ghost() {
    let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join("godot_stage");
    let _ = fs::remove_dir_all(stem.with_file_name("godot_home_of_stage"));
    let run = |screen: Option<&str>, engine: &str| {
        let mut command = godot(demo(), screen);
        command.env("XDG_DATA_HOME", stem.with_file_name("godot_home_of_stage"));
        figures(scripted(command, "stage", engine, 60).arg("rally").args(screen.map(|_| &stem)))
    };
    let (first, second) = (run(Some("640x360"), "quick"), run(None, "godot_physics"));
    for race in [&first, &second] {
        let is_clean = |car: &Value| car["resets"] == 0 && car["splits"].as_array().unwrap().len() == 2;
        assert!(race["finishers"] == 3 && race["standings"].as_array().unwrap().iter().all(is_clean), "{race}");
        assert!((90.0..130.0).contains(&number(&race["best"])), "{race}");
    }
    println!("the stage takes {} draws in the forest, and {} in the snow", first["forest"], first["snow"]);
    assert!(first["ghosts"] == 0 && number(&second["ghosts"]) > 800.0, "{first} {second}");

    let [forest, snow] =
        ["forest", "snow"].map(|view| image::open(format!("{}_{view}.png", stem.display())).unwrap().to_rgb8());
    let is_green = |[red, green, blue]: [f32; 3]| green > red && green > blue;
    let is_white = |colour: [f32; 3]| colour.iter().all(|channel| *channel > 140.0);
    assert!(
        share(&forest, [0.0, 0.25], [0.2, 0.6], is_green) > 0.5
            && share(&snow, [0.0, 0.3], [0.55, 0.9], is_white) > 0.5
    );
}
