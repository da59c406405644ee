//! The linter, the spec sheet, and the commands that drive.

use serde_json::Value;

use crate::support::{Sandbox, demo, exits, paddock, root, run};

/// Builds the test mule with `motion` overridden, and returns the warnings and the baked text.
fn build(motion: &str) -> (String, String) {
    let project = Sandbox::new();
    project.write("recipes/mule.yaml", std::fs::read(root().join("tests/driving/mule.yaml")).unwrap());
    project.write("recipes/mine.yaml", format!("kind: vehicle\nextends: mule\nmotion:\n  wheeled: {motion}\n"));
    let output = exits(project.paddock().arg("map"), 0);
    (String::from_utf8(output.stderr).unwrap(), project.read("out/map/mine.json"))
}

fn sheet(text: &str) -> Value {
    serde_json::from_str::<Value>(text).unwrap()["motion"]["wheeled"]["spec_sheet"].take()
}

#[test]
fn a_car_on_its_bump_stops_is_warned_of() {
    // 3.8 kN on 50 kN/m sags 7.6 cm, of the 8 cm that there are.
    let (warnings, text) = build("{ mass: 1550 kg, suspension: { spring: { rate: 50 kN/m }, travel: 8 cm } }");
    assert!(
        warnings.contains("the `front` axle rides on its bump stops: it sags 7.6 cm, and has 0.4 cm left"),
        "{warnings}"
    );
    assert!(warnings.contains("mine.yaml:4"), "{warnings}");
    assert!((sheet(&text)["axles"]["rear"]["sag"].as_f64().unwrap() - 0.076).abs() < 0.0005);
}

#[test]
fn a_car_that_rolls_before_it_slides_is_warned_of() {
    let (warnings, text) = build("{ centre_of_mass: { up: 80 cm } }");
    assert!(warnings.contains("it will roll before it slides: it tips at 1.00 g"), "{warnings}");
    assert_eq!(sheet(&text)["rollover_threshold"], 1);
}

#[test]
fn a_sound_car_has_no_warning_and_a_change_of_gearing_is_a_small_diff_that_shows_its_effect() {
    let ((warnings, before), (_, after)) = (build("{}"), build("{ gearbox: { final_drive: 4.125 } }"));
    assert!(!warnings.contains("warning"), "{warnings}");
    let speed = |text: &str| sheet(text)["geared_top_speed"].as_f64().unwrap();
    // 7,000 RPM through 1.08 and 3.3, on a tyre of 33.5 cm.
    assert!((speed(&before) - 68.9).abs() < 0.05 && (speed(&after) / speed(&before) - 0.8).abs() < 1e-4);
    // The nose is 25 cm up, 80 cm ahead of the axle.
    assert!((sheet(&before)["approach_angle"].as_f64().unwrap() - libm::atan2(25.0, 80.0)).abs() < 1e-4);
    assert_eq!(before.lines().zip(after.lines()).filter(|(before, after)| before != after).count(), 3);
}

#[test]
fn the_proving_ground_prints_its_figures() {
    let text = run(paddock().args(["play", "--proving-ground", "car", "--out"]).arg(demo()));
    for row in ["0 to 100 km/h", "70 mph to 0", "skidpad", "top speed"] {
        assert!(text.lines().any(|line| line.starts_with(row) && !line.contains("not reached")), "{text}");
    }
}

#[test]
fn a_headless_race_writes_its_report() {
    let dir = Sandbox::new();
    run(dir.paddock().args(["play", "--headless", "--race", "1", "--report", "race.json", "--out"]).arg(demo()));
    let report: Value = serde_json::from_str(&dir.read("race.json")).unwrap();
    let cars = report["cars"].as_array().unwrap();
    assert_eq!(cars.len(), 4);
    for car in cars {
        assert!(car["name"].is_string() && car["laps"] == 1 && car["resets"] == 0, "{car}");
        assert!(car["best_lap_s"].as_f64().unwrap() > 20.0 && car["peak_offset"].as_f64().unwrap() < 1.0, "{car}");
    }
}
