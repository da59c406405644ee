//! Vehicles on each of Godot's physics engines, at two rates.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use glam::{Quat, Vec3};
use paddock_formats::Out;
use paddock_formats::vehicle::Vehicle;
use paddock_sim::STEP;
use paddock_sim::proving_ground::Pad;
use paddock_vehicle::road_test::{Host, RoadTest};
use paddock_vehicle::{BodyState, DriveInput, Transform};
use serde_json::Value;

use super::{ENGINES, demo, godot, measure, scripted};
use crate::game::number;

const RATES: [u32; 2] = [60, 120];

thread_local! {
    /// `host.gd`, with what it prints.
    static GODOT: RefCell<Option<(Child, BufReader<ChildStdout>)>> = const { RefCell::new(None) };
}

struct InGodot(BodyState);

/// Gives the script an order, and returns the rest of the next line of its answer that starts with `prefix`.
fn ask(order: &str, prefix: &str) -> String {
    GODOT.with_borrow_mut(|godot| {
        let (child, answers) = godot.as_mut().unwrap();
        child.stdin.as_mut().unwrap().write_all(format!("{order}\n").as_bytes()).unwrap();
        answers.lines().find_map(|line| Some(line.unwrap().strip_prefix(prefix)?.to_owned())).expect("Godot has ended")
    })
}

fn body_after(order: &str) -> BodyState {
    let text = ask(order, "body ");
    let numbers: Vec<f32> = text.split(['(', ',', ')']).filter_map(|word| word.trim().parse().ok()).collect();
    let transform = Transform { translation: Vec3::from_slice(&numbers), rotation: Quat::from_slice(&numbers[3..]) };
    BodyState::new(transform, Vec3::from_slice(&numbers[7..]), Vec3::from_slice(&numbers[10..]))
}

impl Host for InGodot {
    fn start(_: &Vehicle, Vec3 { x, y, z }: Vec3, speed: f32, _: f32) -> Option<Self> {
        Some(Self(body_after(&format!("start {x} {y} {z} {speed}"))))
    }

    fn advance(&mut self, DriveInput { steer, throttle, brake, turbo, .. }: DriveInput) {
        self.0 = body_after(&format!("step {steer} {throttle} {brake} {}", u8::from(turbo)));
    }

    fn body(&self) -> BodyState {
        self.0
    }
}

#[test]
fn the_road_test_is_within_three_per_cent_of_the_proving_ground() {
    let three =
        |test: RoadTest| [test.zero_to_100_kmh_s.unwrap(), test.braking_from_100_kmh_m.unwrap(), test.skidpad_g];
    for name in ["car", "safari", "mine"] {
        let vehicle: Vehicle = Out::open(demo().join("out")).unwrap().load(name).unwrap();
        let expected = three(RoadTest::run::<Pad>(&vehicle, STEP).unwrap());
        for (engine, rate) in ENGINES.into_iter().flat_map(|engine| RATES.map(|rate| (engine, rate))) {
            let mut command = scripted(godot(demo(), None), "host", engine, rate);
            let mut child = command.arg(name).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            let answers = BufReader::new(child.stdout.take().unwrap());
            GODOT.set(Some((child, answers)));
            let found = three(RoadTest::run::<InGodot>(&vehicle, (rate as f32).recip()).unwrap());
            assert!(ask("end", "figures ").contains(engine));
            assert!(GODOT.take().unwrap().0.wait().unwrap().success());
            let errors: Vec<f32> = found.iter().zip(expected).map(|(found, expected)| found / expected - 1.0).collect();
            println!("{name} on {engine} at {rate} Hz: {found:.3?}, off by {errors:.4?}");
            assert!(
                errors.iter().all(|error| error.abs() < 0.03),
                "{name} on {engine} at {rate} Hz: {found:?}, not {expected:?}"
            );
        }
    }
}

#[test]
fn a_parked_vehicle_stays_on_a_slope_and_none_passes_a_rail_at_top_speed() {
    let car: Value = serde_json::from_slice(&std::fs::read(demo().join("out/map/car.json")).unwrap()).unwrap();
    let top_speed = car["motion"]["wheeled"]["spec_sheet"]["top_speed"].to_string();
    for (engine, rate) in ENGINES.into_iter().flat_map(|engine| RATES.map(|rate| (engine, rate))) {
        let found = measure("holding", engine, rate, &[&top_speed]);
        println!("at {rate} Hz: {found}");
        assert!(number(&found["creep"]) < 0.01, "{found}");
        assert!(found["glances"].as_array().unwrap().iter().all(|kept| number(kept) > 0.85), "{found}");
        let [shots, through, impacts] = ["shots", "through", "impacts"].map(|key| number(&found["rails"][key]));
        assert!(shots > 60.0 && through == 0.0 && impacts >= shots, "{found}");
    }
}

#[test]
fn wheels_stand_on_any_collision_with_its_grip_and_follow_changes_to_it() {
    for engine in ENGINES {
        let found = measure("grounds", engine, 60, &[]);
        let heights = found["heights"].as_object().unwrap();
        assert!(heights.len() == 8 && heights.values().all(|height| number(height).abs() < 0.002), "{found}");
        for (key, expected) in
            [("on_a_grown_box", 0.1), ("kerb_contact_height", 0.1), ("grip_gravel", 0.5), ("grip_friction", 0.25)]
        {
            assert!((number(&found[key]) - expected).abs() < 0.002, "{key} in {found}");
        }
        assert!(found["falls_through_a_disabled_one"] == true && number(&found["dust_gravel"]) > 5.0, "{found}");
    }
}
