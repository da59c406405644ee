//! Whole races, from a project and from its exported pack.

use std::fs;

use serde_json::{Value, json};

use super::{ENGINES, figures, godot, import, measure, overridden, scripted};
use crate::game::{number, revs_heard};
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
