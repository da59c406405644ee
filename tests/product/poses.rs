//! The mannequin in the demo's seats, and `pose fit`, as three.js plays what it writes.

use std::path::{Path, PathBuf};

use paddock_formats::Out;
use paddock_formats::adjust::Adjustment;
use paddock_formats::pose::Fit;
use paddock_formats::vehicle::Vehicle;
use serde_json::Value;

use crate::support::{Sandbox, corpus, demo, exits, fails, node, root, run};

const DRIVER: [&str; 4] = ["--vehicle", "car", "--seat", "driver"];

struct Fitted {
    report: Value,
    warnings: String,
    /// From `checks/pose_three.mjs`.
    measured: Value,
}

impl Fitted {
    /// Runs in the sandbox, and leaves `fitted.glb` there.
    fn new(sandbox: &Sandbox, rig: &Path) -> Self {
        let output = exits(
            sandbox.paddock().args(["pose", "fit"]).arg(rig).args(DRIVER).args(["-o", "fitted.glb", "--json"]),
            0,
        );
        let report = sandbox.write("report.json", &output.stdout);
        let measured = run(node().arg("checks/pose_three.mjs").arg(sandbox.dir().join("fitted.glb")).arg(report));
        Self {
            report: serde_json::from_slice(&output.stdout).unwrap(),
            warnings: String::from_utf8_lossy(&output.stderr).into_owned(),
            measured: serde_json::from_str(&measured).unwrap(),
        }
    }

    fn number(&self, pointer: &str) -> f64 {
        self.measured.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("{pointer}: {}", self.measured))
    }

    /// What must hold of any rig, whether or not it can reach.
    fn check_anatomy(&self) {
        let measured = &self.measured;
        assert!(
            self.number("/stretch") < 1e-4 && self.number("/rate") <= 3.0 && self.number("/wheel") >= 180.0,
            "{measured}"
        );
        assert!(self.number("/knees/0").min(self.number("/knees/1")) > 0.0, "{measured}");
        assert!(self.number("/elbows/0").max(self.number("/elbows/1")) < 0.0, "{measured}");
        let hands = ["hand.l", "hand.r"].map(|hand| self.report["fit"]["targets"][hand]["distance"].as_f64().unwrap());
        assert!(
            (hands[0].max(hands[1]) - self.number("/centred")).abs() < 0.001,
            "the report is not what plays: {measured}"
        );
    }
}

fn mannequin() -> PathBuf {
    demo().join("pose/mannequin.glb")
}

#[test]
fn the_mannequin_fits_every_seat_of_the_demo_in_the_pose_meant_for_it() {
    let out = Out::open(demo()).unwrap();
    let fit = |vehicle: &str| out.load::<Fit>(&format!("{vehicle}.mannequin")).unwrap();
    for vehicle in out.names::<Vehicle>() {
        for (name, seat) in fit(&vehicle).seats {
            assert!(
                seat.warnings.is_empty() && seat.sweep_rate.is_none_or(|rate| rate <= 3.0),
                "{vehicle} {name}: {seat:?}"
            );
            assert!(seat.targets.values().all(|target| target.distance <= 0.001), "{vehicle} {name}: {seat:?}");
        }
    }
    let poses = |vehicle: &str| {
        fit(vehicle).seats.into_values().map(|seat| format!("{} {}", seat.pose, seat.score)).collect::<Vec<_>>()
    };
    assert_eq!(poses("car"), ["driving 5", "seated 1", "seated 1", "seated 1"]);
    assert_eq!(poses("horse"), ["riding 7", "riding 7"]);
    assert_eq!(poses("turret"), ["gunner 7"]);
}

#[test]
fn with_no_project_the_mannequins_hands_hold_the_wheel_from_lock_to_lock() {
    let sandbox = Sandbox::new();
    let fitted = Fitted::new(&sandbox, &mannequin());
    fitted.check_anatomy();
    assert!(fitted.number("/centred") <= 0.001 && fitted.number("/steering") <= 0.01, "{}", fitted.measured);
    assert_eq!(fitted.warnings, "");
    let seat = Out::open(demo()).unwrap().load::<Vehicle>("car").unwrap().seats["driver"].clone();
    let mut by: Adjustment = serde_json::from_value(fitted.report["fit"]["adjusted"].clone()).unwrap();
    by.recline = by.recline.to_radians();
    let hips = seat.adjusted_hips(by);
    // The report has whole millimetres.
    assert!((0..3).all(|axis| (fitted.number(&format!("/hips/{axis}")) - f64::from(hips[axis])).abs() < 6e-4));
    let clearance = f64::from(seat.roof(by).unwrap()) - fitted.number("/top");
    assert!((clearance - fitted.report["fit"]["head_clearance"].as_f64().unwrap()).abs() < 0.005, "{clearance}");
    let file = gltf::Gltf::open(sandbox.dir().join("fitted.glb")).unwrap();
    let held = file.animations().find(|animation| animation.name() == Some("car.driver")).unwrap();
    let extras: Value = serde_json::from_str(held.extras().as_ref().unwrap().get()).unwrap();
    let offset = |group: &str| serde_json::from_value::<glam::Vec3>(extras["groups"][group]["offset"].clone()).unwrap();
    assert!(offset("front_seat_left").abs_diff_eq(hips - seat.hips, 6e-4), "{extras}");
    assert!((offset("steering_wheel").length() - by.reach).abs() < 6e-4, "{extras}");
    run(node().arg("checks/validate.mjs").arg(sandbox.dir().join("fitted.glb")));
    assert!(!sandbox.dir().join("out").exists());
}

#[test]
fn a_car_whose_driver_holds_no_wheel_inherits_a_seat_that_slides_and_no_reach() {
    let sandbox = Sandbox::new();
    sandbox.write("recipes/robotaxi.yaml", "extends: builtin:car\nseats: { driver: { hands: null } }");
    run(sandbox.paddock().args(["map", "robotaxi"]));
    let vehicle = Out::open(sandbox.dir().join("out")).unwrap().load::<Vehicle>("robotaxi").unwrap();
    let adjust = vehicle.seats["driver"].adjust.as_ref().unwrap();
    assert_eq!((adjust.most.slide, adjust.most.reach, adjust.wheel.as_ref()), (0.23, 0.0, None));
}

#[test]
fn moving_the_seat_in_a_recipe_changes_the_fit_and_the_warning_says_how_to_mend_it() {
    let sandbox = Sandbox::new();
    let recipe = "kind: vehicle\nlet: { back: 0 cm }
parts: { plinth: { box: { along: [-1 m, 1 m], up: [0, 20 cm], across: [-50 cm, 50 cm] }, material: paint } }
sockets: { bar: { at: { along: 45 cm, up: 85 cm, across: 17 cm }, mirror: across } }
seats:
  pilot: { role: driver, recline: 15 deg, hips: { along: -back, up: 55 cm }, hands: [bar_left, bar_right] }\n";
    sandbox.write("recipes/bench.yaml", recipe);
    sandbox.write("recipes/rider.yaml", "kind: rig\n");
    sandbox.write("recipes/holding.yaml", "kind: pose\narms: { reach: [seat] }\n");
    let warnings = |back: f32| {
        let output = exits(sandbox.paddock().args(["build", "--set", &format!("back={back} m")]), 0);
        String::from_utf8_lossy(&output.stderr).into_owned()
    };
    let seat =
        || Out::open(sandbox.dir().join("out")).unwrap().load::<Fit>("bench.rider").unwrap().seats["pilot"].clone();
    assert!(!warnings(0.0).contains("does not fit") && seat().targets["hand.l"].distance <= 0.001);

    let warning = warnings(0.6);
    assert!(
        warning.contains("hand.l cannot reach `bar_left`") && warning.contains("recipes/bench.yaml:6"),
        "{warning}"
    );
    let advice = seat().move_seat.unwrap();
    let words = format!("move the seat {:.0} cm forward", advice.along * 100.0);
    assert!(warning.contains(&words) && sandbox.read("out/pose/bench.rider.svg").contains(&words), "{warning}");
    sandbox.replace("recipes/bench.yaml", "up: 55 cm", &format!("up: 55 cm + {} m", advice.up));
    assert!(!warnings(0.6 - advice.along).contains("does not fit"));
}

#[test]
fn a_bad_file_or_flag_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    run(sandbox.paddock().args(["pose", "fit"]).arg(mannequin()).args(DRIVER).args(["-o", "whole.gltf"]));
    let mut json: Value = serde_json::from_str(&sandbox.read("whole.gltf")).unwrap();
    json["buffers"][0]["uri"] = "hero.bin".into();
    sandbox.write("hero.gltf", json.to_string());
    let prop = demo().join("map/car.glb").display().to_string();
    let cases: [(&[&str], &str); 8] = [
        (&["hero.gltf", "--vehicle", "car"], "put that file beside the model"),
        (&[&prop, "--vehicle", "car"], "no skin"),
        (&["absent.glb", "--vehicle", "car"], "cannot read `absent.glb`"),
        (&["whole.gltf", "--vehicle", "cra"], "did you mean `car`?"),
        (&["whole.gltf", "--vehicle", "car", "--seat", "drive"], "did you mean `driver`?"),
        (&["whole.gltf", "--vehicle", "car", "--bone", "hnad.l=head"], "did you mean `hand.l`?"),
        (&["whole.gltf", "--vehicle", "car", "--bone", "hand.l=wrist"], "no node `wrist`"),
        (&["whole.gltf", "--vehicle", "car", "--height", "176"], "write `176 cm`"),
    ];
    for (arguments, expected) in cases {
        let message = fails(sandbox.paddock().args(["pose", "fit", "-o", "x.glb"]).args(arguments));
        assert!(message.contains(expected) && !sandbox.dir().join("x.glb").exists(), "{arguments:?}: {message}");
    }
    assert!(
        fails(sandbox.paddock().args(["pose", "fit", "whole.gltf", "-o", "./whole.gltf"]).args(DRIVER))
            .contains("itself")
    );
}

#[test]
fn a_played_character_takes_a_height_and_bones() {
    let sandbox = Sandbox::new();
    let script = sandbox.write("eyes.play", "wait 0.5 s\nprint eyes.y\n");
    let play = |flags: &[&str]| {
        let mut command = sandbox.paddock();
        command.args(["play", "--headless", "--script"]).arg(&script).arg("--character").arg(mannequin()).args(flags);
        command
    };
    let printed = run(&mut play(&["--height", "100 cm", "--bone", "neck=none"]));
    let eyes: f32 = printed.lines().find_map(|line| line.strip_prefix("eyes.y = ")).unwrap().parse().unwrap();
    assert!((0.85..1.0).contains(&eyes), "{printed}");
    assert!(fails(&mut play(&["--bone", "hand.l=wrist"])).contains("no node `wrist`"));
}

#[test]
fn a_played_character_is_warned_of_once_for_each_kind_of_vehicle_that_it_does_not_fit() {
    let sandbox = Sandbox::new();
    let script = sandbox.write("wait.play", "wait 0.1 s\n");
    let warnings = |height: &str| {
        let mut command = sandbox.paddock();
        command.args(["play", "--headless", "--height", height, "--script"]).arg(&script);
        String::from_utf8(exits(command.arg("--character").arg(mannequin()), 0).stderr).unwrap()
    };
    let (tall, usual) = (warnings("230 cm"), warnings("176 cm"));
    // The demo has three of this car, and racers that are not the player's to take.
    assert_eq!(tall.matches("does not fit the seat `driver` of `car").count(), 1, "{tall}");
    assert!(tall.contains("through the roof") && !usual.contains("through the roof"), "{tall}\n{usual}");
}

const REAL_RIGS: [&str; 4] =
    ["cesium_man.gltf", "cryptovoxels.vrm", "kaykit_knight.glb", "quaternius/AnimationLibrary_Godot_Standard.gltf"];

/// The codes of the validator's complaints.
fn complaints(file: &Path) -> Vec<String> {
    let output = node().arg("checks/validate.mjs").arg(file).output().unwrap();
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(|line| Some(line.split(": ").nth(1)?.split(' ').next()?.to_owned()))
        .collect()
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn every_real_rig_is_fitted_and_the_knight_is_told_that_he_is_too_short_in_the_leg() {
    for name in REAL_RIGS {
        let (sandbox, rig) = (Sandbox::new(), corpus().join("rigs").join(name));
        let fitted = Fitted::new(&sandbox, &rig);
        fitted.check_anatomy();
        let mut added = complaints(&sandbox.dir().join("fitted.glb"));
        let known = complaints(&rig);
        added.retain(|code| !known.contains(code));
        assert!(added.is_empty(), "{name}: {added:?}");
        if name.contains("knight") {
            assert_eq!(
                (&fitted.report["bones"]["hand.l"]["name"], &fitted.report["animations"]["car.driver"]),
                (&"hand.l".into(), &76.into())
            );
            assert!(
                fitted.warnings.contains("foot.l cannot reach") && fitted.warnings.contains("cm forward"),
                "{}",
                fitted.warnings
            );
        }
    }
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn every_real_rig_builds_into_a_valid_character_for_the_game() {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&root().join("recipes/poses"), "recipes");
    for (index, name) in REAL_RIGS.into_iter().enumerate() {
        sandbox.write(
            &format!("recipes/hero_{index}.yaml"),
            gen_pose::character_recipe(&corpus().join("rigs").join(name)),
        );
    }
    run(sandbox.paddock().arg("pose"));
    run(node()
        .arg("checks/validate.mjs")
        .args((0..REAL_RIGS.len()).map(|index| sandbox.dir().join(format!("out/pose/hero_{index}.glb")))));
}
