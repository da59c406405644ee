//! What the recipes make of the game's values, and that they drive.

use paddock_formats::flight::Trigger;
use paddock_formats::motion::{GRAVITY, Wheeled};
use serde_json::json;

use super::{assert_near, baked, fixture, imported};
use crate::support::{Sandbox, corpus, exits, fails, files_under, run};

/// At all the wheels together, from rest.
fn wheel_torque(motion: &Wheeled) -> f32 {
    let gearbox = &motion.gearbox;
    motion.engine.torque.at(0.0) * gearbox.ratios[0] * gearbox.final_drive * gearbox.efficiency
}

/// Builds with no warning, and then holds the throttle, and the brake, in the first vehicle.
fn drives_at(project: &Sandbox, cap: f32) {
    let built = exits(project.paddock().arg("build"), 0);
    assert_eq!(String::from_utf8_lossy(&built.stderr), "");
    let (least, most) = (cap - 0.3, cap + 0.3);
    let script = format!(
        "hold W for 14 s\nexpect speed between {least} and {most}\nhold S\nwait until speed < 0.5 within 6 s\n"
    );
    project.write("drive.play", script);
    run(project.paddock().args(["play", "--headless", "--script", "drive.play"]));
}

#[test]
fn a_mod_in_the_current_spelling_becomes_a_recipe_that_drives() {
    let (project, report) = imported(&fixture("dune_cart.xml"));
    drives_at(&project, 14.0);
    let (cart, motion) = baked(&project, "dune_cart");

    // The file's own `set` patch, and the last of two `brakeTorque`s.
    let caps = cart.traits.speed_caps.unwrap();
    assert_eq!((caps.forward, caps.reverse), ([14.0, 19.0], [5.0, 6.5]));
    let brakes: Vec<f32> = motion.corners.values().map(|corner| corner.brake).collect();
    assert_near(&brakes, &[4400.0, 4400.0, 2200.0, 2200.0]);
    // The torque is for each wheel, by its scale, and halved without turbo.
    assert_near(&[wheel_torque(&motion), cart.traits.turbo.unwrap()], &[3200.0 * 0.5 * 2.1, 2.5]);
    assert_near(&[motion.corners["rear_left"].drive, cart.wheels["front_left"].lock.to_degrees()], &[0.8 / 2.1, 31.0]);
    let fuel = cart.upkeep.fuel.unwrap();
    assert_near(&[fuel.capacity, fuel.range, cart.traits.camera_distance.unwrap()], &[0.09, 22_500.0, 6.0]);
    assert!(cart.upkeep.storage > 0, "its own `append` patch adds the storage");

    // Unity's -X is the left. A seat needs no `class`.
    let (driver, passenger) = (&cart.seats["driver"], &cart.seats["seat1"]);
    assert_near(&[driver.hips.x, driver.hips.z, passenger.hips.x], &[0.4, 0.2, -0.4]);
    assert_near(&driver.exits.iter().map(|exit| exit.x).collect::<Vec<_>>(), &[1.7, -1.7, 0.0]);
    assert_near(&[passenger.facing.abs().to_degrees()], &[180.0]);

    let unused = report["vehicles"][0]["unused"].as_array().unwrap();
    for name in ["winchReach", "winch", "engine.gear1", "hornSound", "seat1.mod", "wheel0.tireTransform"] {
        assert!(unused.contains(&json!(name)), "{name} is not in {unused:?}");
    }
    assert!(!unused.contains(&json!("brakeTorque")) && !unused.contains(&json!("seat0.position")));
    assert_eq!(report["other_patches"], 1);
}

#[test]
fn the_older_spellings_and_what_is_left_out_are_read_as_the_game_read_them() {
    let (project, report) = imported(&fixture("older.xml"));
    let spellings: Vec<_> = report["vehicles"].as_array().unwrap().iter().map(|each| &each["spelling"]).collect();
    assert_eq!(spellings, ["a21", "a19", "a19", "current"]);
    drives_at(&project, 8.0);

    let (hauler, motion) = baked(&project, "hauler");
    let caps = hauler.traits.speed_caps.unwrap();
    assert_eq!((caps.forward, caps.reverse, hauler.wheels.len()), ([8.0, 12.0], [3.0, 3.0], 6));
    assert_near(&[wheel_torque(&motion)], &[1500.0 * 0.5 * 6.0]);

    let (bike, motion) = baked(&project, "boneshaker");
    assert_eq!(bike.traits.speed_caps.unwrap().forward, [6.0, 9.0]);
    assert!(motion.pedals.is_some() && bike.sound.is_none() && bike.upkeep.fuel.is_none());
    let hop = motion.hop.unwrap();
    assert_near(&[wheel_torque(&motion), hop.height, hop.ahead], &[300.0, 9.0 / (2.0 * GRAVITY), 0.25]);
    assert_near(&[motion.steering.lean.unwrap().to_degrees()], &[18.0]);

    let (bare, motion) = baked(&project, "bare");
    let (lock, brake) = (bare.wheels["front_left"].lock.to_degrees(), motion.corners["front_left"].brake);
    assert_near(&[lock, brake, bare.traits.speed_caps.unwrap().forward[0]], &[25.0, 4000.0, 10.0]);
    // So little torque was not meant for a truck.
    assert_eq!(motion.mass, 480.0);
}

#[test]
fn motors_and_forces_become_rates_a_second_in_our_axes() {
    let (project, _) = imported(&fixture("older.xml"));
    let flight = baked(&project, "whirler").1.flight;
    // The rotor makes up for its drag, 4 * 0.01 a tick, at half the cap.
    let Trigger::Speed(full) = flight.motors["motor0"].trigger else { panic!("`vel` is a speed") };
    // 20 * (1 - 0.99^n) is 10 after 69 ticks.
    assert_near(&[full, flight.motors["motor1"].spin_up], &[6.0, 1.38]);
    let [lift, thrust, steer, pitch] = [0, 1, 2, 3].map(|index| &flight.forces[index]);
    assert_eq!((&lift.trigger, lift.ceiling), (&Trigger::Motor("motor0".to_owned()), Some([150.0, 170.0])));
    assert_near(&[lift.thrust.y, thrust.thrust.z], &[11.0, 6.0]);
    // In both games, steering to a side turns the nose to it, and the up key lifts the nose.
    assert_eq!((&steer.trigger, &pitch.trigger), (&Trigger::Steer, &Trigger::Up));
    assert_near(&[steer.torque.y, pitch.torque.x], &[1.0, -0.5]);
}

#[test]
fn an_imported_flyer_takes_off() {
    let (project, _) = imported(&fixture("older.xml"));
    project.replace("recipes/yard_hauler.yaml", "seated_in: hauler", "seated_in: whirler");
    run(project.paddock().arg("build"));
    project.write(
        "fly.play",
        "wait 2 s\nexpect y < 1.5 m\nhold W\nwait until y > 10 m within 20 s\nexpect tilt < 30 deg\n",
    );
    run(project.paddock().args(["play", "--headless", "--script", "fly.play"]));
}

#[test]
fn it_goes_into_a_project_beside_what_is_there_and_replaces_nothing_unasked() {
    let project = Sandbox::new();
    let own = "kind: vehicle\nextends: builtin:stand_in\n";
    project.write("recipes/dune_cart.yaml", own);
    project.write("recipes/six.yaml", "extends: builtin:four\n");
    let import = || {
        let mut command = project.paddock();
        command.args(["import", "7dtd", "-o", "recipes/mods"]).arg(fixture("dune_cart.xml"));
        command
    };
    run(&mut import());
    let made = files_under(&project.dir().join("recipes/mods"));
    assert_eq!(made, ["dune_cart_7dtd.yaml", "yard_dune_cart_7dtd.yaml"]);
    assert_eq!(project.read("recipes/dune_cart.yaml"), own);
    run(project.paddock().arg("map"));

    run(&mut import());
    project.replace("recipes/mods/dune_cart_7dtd.yaml", "top_speed: 14", "top_speed: 15");
    assert!(fails(&mut import()).contains("dune_cart_7dtd.yaml"));
    assert!(project.read("recipes/mods/dune_cart_7dtd.yaml").contains("top_speed: 15"));
    run(import().arg("--force"));
    assert!(project.read("recipes/mods/dune_cart_7dtd.yaml").contains("top_speed: 14"));
}

#[test]
fn a_file_reads_alike_however_windows_saved_it() {
    let text = std::fs::read_to_string(fixture("dune_cart.xml")).unwrap().replace("Honk", "Bocina pequeña");
    let windows = text.replace('\n', "\r\n");
    let saved: [Vec<u8>; 4] = [
        text.clone().into(),
        format!("\u{feff}\r\n{windows}").into(),
        format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.replace("UTF-8", "windows-1252").chars().map(|letter| letter as u8).collect(),
    ];
    let folder = Sandbox::new();
    let recipes = saved.map(|bytes| imported(&folder.write("vehicles.xml", bytes)).0.read("recipes/dune_cart.yaml"));
    assert!(recipes[0].contains("pequeña") && recipes.iter().all(|recipe| *recipe == recipes[0]));
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn the_real_bobcat_drives_at_its_top_speed() {
    drives_at(&imported(&corpus().join("7dtd/bobcat.xml")).0, 12.0);
}
