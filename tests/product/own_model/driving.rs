//! Vehicles with a `body`, built with a level and a rider, and driven.

use super::baked::{Baked, project, with_models};
use super::cabin::assert_riders_belong;
use super::maker::{Model, tyre};
use crate::support::{Sandbox, corpus, exits, fails, run};

pub(super) const LEVEL: &str = "\
extends: builtin:outdoors
ground: { size: 600 m, material: concrete }
player: { at: { along: -3 m, across: 4 m } }
vehicles: { mine: { use: mine, at: { along: 0 } } }
";

const DRIVE: &str = "\
walk to mine.driver
look at mine.driver
press E
wait until phase is seated within 4 s
watch mine.tilt
hold W for 3 s
expect speed > 40 km/h
expect mine.heading between -3 and 3
hold A for 1.5 s
expect mine.heading > 15
hold S
wait until speed < 1 within 6 s
expect mine.tilt.max < 50
";

const WEAVE: &str = "\
sit mine
watch mine.tilt
hold W for 4 s
hold W A for 1 s
hold W D for 1 s
hold W A for 2 s
";

/// The whole project must build with no warning, so the rider fits too.
pub(super) fn drives(sandbox: Sandbox) -> Baked {
    sandbox.write("recipes/yard.yaml", LEVEL);
    sandbox.write("drive.play", DRIVE);
    let said = String::from_utf8(exits(sandbox.paddock().arg("build"), 0).stderr).unwrap();
    assert!(said.lines().all(|line| line.starts_with("note: ")), "{said}");
    run(sandbox.paddock().args(["play", "--headless", "--script", "drive.play"]));
    Baked::of(sandbox)
}

#[test]
fn a_car_and_a_motorbike_drive_with_their_riders_from_three_lines() {
    let tyre = tyre(24, 8);
    drives(project(&Model::car(&tyre, 0.3, 0.03).glb(&[]), "extends: builtin:sports_gear\nbody: model.glb"));
    drives(project(&Model::bike(&tyre).glb(&[]), "extends: builtin:bike_gear\nbody: model.glb"));
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn the_real_truck_and_motorcycle_drive_on_wheels_that_spin_true() {
    for (model, gear, wheels) in [("truck_red", "utility", 4), ("motorcycle", "bike", 2)] {
        let sandbox = Sandbox::new();
        sandbox.copy_in(&corpus().join("cars"), "recipes");
        sandbox.write("recipes/mine.yaml", format!("extends: builtin:{gear}_gear\nbody: kenney_{model}.glb"));
        let baked = drives(sandbox);
        assert_eq!(baked.vehicle.wheels.len(), wheels);
        assert!(baked.run_out(8) < 0.0005, "{model}: {}", baked.run_out(8));
    }
}

#[test]
fn the_stability_assist_keeps_a_top_heavy_model_on_its_wheels_in_a_weave() {
    let recipe =
        "extends: builtin:sports_gear\nbody: model.glb\nmotion: { wheeled: { centre_of_mass: { up: 70 cm } } }";
    let sandbox = project(&Model::car(&tyre(24, 8), 0.0, 0.0).glb(&[]), recipe);
    sandbox.write("recipes/yard.yaml", LEVEL);
    run(sandbox.paddock().arg("build"));
    for (assist, tilt) in [("on", "< 20"), ("off", "> 60")] {
        sandbox.write("weave.play", format!("assist stability {assist}\n{WEAVE}expect mine.tilt.max {tilt}"));
        run(sandbox.paddock().args(["play", "--headless", "--script", "weave.play"]));
    }
}

#[test]
fn bodywork_is_told_by_its_colour_and_leaves_the_rest() {
    let model = Model::car(&tyre(24, 8), 0.0, 0.0).glb(&[]);
    let keys = "materials: { Paint: { colour: '#c03020' }, Yellow: { colour: '#c83828' }, Glass: { colour: '#c03020', opacity: 0.5 } }";
    let recipe = |colour| {
        format!("extends: builtin:sports_gear\nbody: {{ file: model.glb, bodywork: '{colour}', {keys} }}\npaint: paint")
    };
    let baked = drives(project(&model, &recipe("#c43424")));
    let materials = baked.materials_of(None);
    let has = |name: &str| materials.iter().any(|it| it == name);
    assert!(has("paint") && has("Glass") && !has("Paint") && !has("Yellow"), "{materials:?}");
    assert_eq!(baked.vehicle.upkeep.paint, ["body.paint"]);
    assert!(fails(project(&model, &recipe("#00ff80")).paddock().arg("map")).contains("no face of `model.glb` is near"));
}

#[test]
fn a_short_or_a_tall_model_keeps_its_wheels_down_on_stock_running_gear() {
    for (model, gear) in [("short", "sports"), ("short", "utility"), ("van", "sports"), ("van", "utility")] {
        let sandbox = with_models(&format!("extends: builtin:{gear}_gear\nbody: {model}.gltf"));
        sandbox.write("recipes/yard.yaml", LEVEL);
        run(sandbox.paddock().arg("build"));
        sandbox.write("weave.play", format!("{WEAVE}hold S for 3 s\nexpect mine.tilt.max < 15"));
        run(sandbox.paddock().args(["play", "--headless", "--script", "weave.play"]));
    }
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn every_downloaded_car_is_a_real_size_and_drives_with_its_riders_inside_and_the_road_in_view() {
    for (body, has_doors) in [
        ("{ file: chassis.glb, wheel: chassis_wheel.glb }", false),
        ("low_poly_car.glb", false),
        ("milk_truck/scene.gltf", false),
        ("muscle_car.glb", false),
        ("old_van.gltf", false),
        ("sketchbook_car.glb", true),
        ("stylised_f40/scene.gltf", true),
        ("suv.gltf", false),
        ("tractor.gltf", false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.copy_in(&corpus().join("downloads/cars"), "recipes");
        sandbox.write("recipes/mine.yaml", format!("extends: builtin:sports_gear\nbody: {body}"));
        let baked = drives(sandbox);
        let (vehicle, size) = (&baked.vehicle, baked.size());
        assert!((3.2..5.0).contains(&size.z) && vehicle.wheels.len() == 4, "{body}: {size}");
        assert!(vehicle.wheels.values().all(|wheel| wheel.radius > 0.25), "{body}");
        assert_eq!(vehicle.seats["driver"].door.is_some(), has_doors, "{body}");
        assert_riders_belong(&baked, body);
    }
}
