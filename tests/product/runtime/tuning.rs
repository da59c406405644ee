//! Tuning from a script, and what a save does to the recipe and to `out/`.

use serde_json::Value;

use super::project::{CAR, LEVEL, Playing, append, build, headless, project};
use super::{printed, report};
use crate::support::{Sandbox, fails, files_under, run};

/// What the stock car lacks: springs by rate, a given inertia, brakes by weight, a lean, and a seat's own places.
const OTHER_CAR: &str = "\
extends: builtin:car
motion:
  wheeled:
    inertia: { pitch: 2200, yaw: 2500, roll: 600 }
    steering: { lean: 5 deg }
    axles:
      front: { brake: null, suspension: { spring: { rate: 50000 N/m } } }
      rear: { brake: null }
seats:
  passenger: { camera: { up: 1 m }, exits: [{ across: -2 m, up: road }] }
";

/// Numbers agree to what `out/` rounds them to. Headroom is measured on the body's mesh, which only a build does.
fn assert_same(tuned: &Value, built: &Value, path: &str) {
    match (tuned, built) {
        (Value::Number(a), Value::Number(b)) => {
            let (a, b) = (a.as_f64().unwrap(), b.as_f64().unwrap());
            assert!((a - b).abs() <= 3e-5 * (1.0 + b.abs()), "{path}: tuned to {a}, but built as {b}");
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).enumerate().for_each(|(index, (a, b))| assert_same(a, b, &format!("{path}.{index}")));
        }
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            let compared = a.iter().filter(|(key, _)| *key != "headroom");
            compared.for_each(|(key, a)| assert_same(a, &b[key], &format!("{path}.{key}")));
        }
        _ => assert_eq!(tuned, built, "{path}"),
    }
}

fn built(sandbox: &Sandbox, name: &str) -> Value {
    let mut vehicle: Value = serde_json::from_str(&sandbox.read(&format!("out/map/{name}.json"))).unwrap();
    vehicle.as_object_mut().unwrap().retain(|key, _| key != "format" && key != "version");
    vehicle
}

/// Saves `commands`, and checks the vehicle that was being driven against a build of the saved recipe.
fn save_and_compare(sandbox: &Sandbox, commands: &str) {
    run(headless(sandbox, &format!("{commands}\ntune save")).args(["--report", "report.json"]));
    build(sandbox);
    assert_same(&report(sandbox)["tuned"]["car"], &built(sandbox, "car"), "car");
}

/// A command for each knob, which moves it by an amount of its own.
fn turn_every_knob(sandbox: &Sandbox) -> Vec<String> {
    let turn = |(index, line): (usize, &str)| {
        let (name, value) = line.split_once(" = ").unwrap();
        let share = 0.02 + index as f64 * 0.0004;
        match value.split(' ').next().unwrap().parse::<f64>() {
            Ok(number) => {
                format!("tune {name} {:.4}", if number == 0.0 { 10.0 * share } else { number * (1.0 - share) })
            }
            Err(_) => format!("tune {name} {}", value != "true"),
        }
    };
    run(&mut headless(sandbox, "tune list")).lines().enumerate().map(turn).collect()
}

#[test]
fn every_knob_gives_the_vehicle_that_its_saved_recipe_builds() {
    // The first round adds each key, and a second finds it there.
    for (recipe, rounds) in [("extends: builtin:car\n", 2), (OTHER_CAR, 1)] {
        let sandbox = project(&[(CAR, recipe)]);
        // These alone first, so that what follows from them is not hidden by other changes.
        save_and_compare(&sandbox, "tune mass 1.9 t\ntune centre_of_mass.along 20\ntune engine.torque 640 Nm");
        for _ in 0..rounds {
            let commands = turn_every_knob(&sandbox);
            assert!(commands.len() > 85, "{commands:?}");
            save_and_compare(&sandbox, &format!("{}\nexpect tune.changes is {}", commands.join("\n"), commands.len()));
        }
    }
}

#[test]
fn the_printed_lines_are_a_recipe_for_the_tuned_vehicle() {
    let sandbox = project(&[]);
    let script = format!("{}\ntune print", turn_every_knob(&sandbox).join("\n"));
    let lines = run(headless(&sandbox, &script).args(["--report", "report.json"]));
    append(&sandbox, CAR, &lines);
    build(&sandbox);
    assert_same(&report(&sandbox)["tuned"]["car"], &built(&sandbox, "car"), "car");
}

#[test]
fn changes_apply_while_driving_and_a_reset_undoes_them() {
    let sandbox = project(&[]);
    let script = "hold W\nwait 3 s\nprint speed gear\ntune engine.torque 100\ntune mass 2 t\nwait 50 ms\nprint speed gear
        wait 1 s\nprint speed\ntune reset mass\nexpect tune.mass is 1500\ntune reset\nexpect tune.changes is 0
        wait 1 s\nprint speed\nrelease all\nteleport 0,0\ncamera first-person\nwait 2 s\nprint eyes.y
        tune seats.driver.hips.up 30 cm\nwait 50 ms\nprint eyes.y
        press T\nexpect tuning\nexpect not mouse_held\npress E\nwait until phase is on_foot\nwait 50 ms\nexpect not tuning
        press T\nexpect notice contains \"get into a vehicle\"";
    let output = run(&mut headless(&sandbox, script));
    let (speeds, gears, eyes) = (printed(&output, "speed"), printed(&output, "gear"), printed(&output, "eyes.y"));
    assert!((speeds[1] - speeds[0]).abs() < 0.3 && gears[0] > 1.0 && gears[1] == gears[0], "{output}");
    assert!(speeds[2] - speeds[1] < 1.0 && speeds[3] - speeds[2] > 4.0, "{output}");
    assert!((eyes[0] - eyes[1] - 0.08).abs() < 0.015, "{output}");

    for (command, cause) in [
        ("tune mas 1", "did you mean `mass`?"),
        ("tune mass 3 cm", "is not a number such as 2.5 kg"),
        ("tune mass nan", "is not a number"),
        ("tune mass 0", "must be from 1 kg to"),
        ("tune gearbox.ratios.2 1", "`gearbox.ratios.3` would be 1.92"),
        ("tune centre_of_mass.along 2 m", "leave the `rear` wheels no weight"),
        ("tune axles.rear.drive 0", "`drive` must be above zero"),
        ("tune seats.driver.hips.across -30", "must be from 1 cm"),
        ("tune save", "nothing is tuned"),
    ] {
        let message = fails(&mut headless(&sandbox, command));
        assert!(message.contains(cause), "{command}: {message}");
    }
}

#[test]
fn a_save_keeps_the_files_comments_layout_and_line_ends() {
    let before = "\u{feff}# Café racer\nextends: builtin:car\nlet: { base: 700 kg }\n\nmotion:\n    wheeled:
        mass: \"2 * base\"   # dry\n        engine: { flywheel: 0.2 } # light
        gearbox:\n            ratios:\n                - 3 # short\n                - 4 / 2\n\n# The end\n";
    let sandbox = project(&[(CAR, &before.replace('\n', "\r\n"))]);
    let script = "tune mass 1250\ntune engine.idle 900\ntune gearbox.ratios.1 3.2\ntune brakes.pedal 1.5
        tune seats.rear.hips.up 33\ntune save\nexpect notice contains car.yaml\nwait for build
        expect tune.changes is 0\nexpect tune.mass is 1250\nexpect phase is seated";
    run(&mut headless(&sandbox, script));
    let added =
        "4 / 2\n        brakes:\n            pedal: 1.5 g\n\nseats:\n    rear:\n        hips:\n            up: 33 cm\n";
    let after = before.replace("\"2 * base\"", "1250 kg").replace("0.2 }", "0.2, idle: 900 rpm }");
    let after = after.replace("- 3 #", "- 3.2 #").replace("4 / 2\n", added);
    assert_eq!(sandbox.read(CAR), after.replace('\n', "\r\n"));
    assert_eq!(files_under(&sandbox.dir().join("recipes")), ["car.yaml", "yard.yaml"]);
}

#[test]
fn a_save_that_would_break_or_alter_something_else_changes_nothing() {
    let car = "extends: builtin:car\nlet: { air: { drag_area: 1, downforce_area: 1, downforce_ahead: 0 } }
motion: { wheeled: { aero: $air } }\n";
    let heir = "extends: car\nmotion: { wheeled: { engine: { launch: 6000 rpm } } }\n";
    let sandbox = project(&[(CAR, car), ("recipes/heir.yaml", heir)]);
    let manifest = sandbox.read("out/manifest.json");
    for (command, cause) in [("engine.redline 5000", "heir.yaml"), ("aero.drag_area 2", "`motion.wheeled.aero`")] {
        let message = fails(&mut headless(&sandbox, &format!("tune {command}\ntune save")));
        assert!(message.contains("nothing is saved") && message.contains(cause), "{message}");
    }
    let mut permissions = sandbox.dir().join(CAR).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.dir().join(CAR), permissions).unwrap();
    assert!(fails(&mut headless(&sandbox, "tune mass 1400\ntune save")).contains("read-only"));
    sandbox.copy_in(&sandbox.dir().join("out"), "other");
    assert!(fails(headless(&sandbox, "tune mass 1400\ntune save").args(["--out", "other"])).contains("no recipes"));
    assert_eq!((sandbox.read(CAR), sandbox.read("out/manifest.json")), (car.to_owned(), manifest));
    assert_eq!(files_under(&sandbox.dir().join("recipes")), ["car.yaml", "heir.yaml", "yard.yaml"]);
}

#[test]
fn a_built_in_vehicle_is_saved_as_a_new_recipe() {
    let sandbox = project(&[]);
    std::fs::remove_file(sandbox.dir().join(CAR)).unwrap();
    sandbox.write(
        LEVEL,
        "extends: builtin:track_day\ntracks: []\nrace: null\nground: { size: 90 m, material: concrete }\n",
    );
    append(&sandbox, LEVEL, "vehicles: { car: { grid: null } }");
    build(&sandbox);
    save_and_compare(&sandbox, "tune mass 1400");
    assert_eq!(sandbox.read(CAR), "extends: builtin:car\n\nmotion:\n  wheeled:\n    mass: 1400 kg\n");
}

#[test]
fn a_vehicle_that_is_placed_as_built_in_is_saved_and_then_placed_as_the_projects_own() {
    let sandbox = project(&[]);
    std::fs::remove_file(sandbox.dir().join(CAR)).unwrap();
    sandbox.replace(LEVEL, "use: car", "use: builtin:car");
    append(&sandbox, LEVEL, "  spare: { use: \"builtin:car\", at: { along: 9 m } } # builtin:car");
    sandbox.write("recipes/tall.yaml", "extends: builtin:mannequin\nvehicles: [builtin:car]\n");
    sandbox.write("paddock.yaml", "deliveries: { car: { asset: { name: builtin:car }, to: game/car.json } }");
    build(&sandbox);
    let level = sandbox.read(LEVEL);
    save_and_compare(&sandbox, "tune mass 1250");
    assert_eq!(sandbox.read(CAR), "extends: builtin:car\n\nmotion:\n  wheeled:\n    mass: 1250 kg\n");
    assert_eq!(sandbox.read(LEVEL), level.replacen("builtin:car", "car", 2));
    assert_eq!(sandbox.read("recipes/tall.yaml"), "extends: builtin:mannequin\nvehicles: [car]\n");
    assert_eq!(sandbox.read("game/car.json"), sandbox.read("out/map/car.json"));
}

#[test]
fn unsaved_changes_outlast_a_reload_unless_the_recipe_changes_the_same_number() {
    let sandbox = project(&[]);
    let script = "tune mass 1200\ntune engine.torque 500\nprint builds\nwait for build within 5 min
        expect tune.mass is 1200\nexpect tune.engine.torque is 800\nexpect tune.changes is 1";
    let mut game = Playing::start(&mut headless(&sandbox, script));
    game.cue("builds");
    append(&sandbox, CAR, "motion: { wheeled: { engine: { torque: 800 Nm } } }");
    build(&sandbox);
    game.passes();
}
