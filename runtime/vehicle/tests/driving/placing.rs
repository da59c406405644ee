//! However a vehicle is put on a slope or a bank, its wheels start on the surface.

use glam::{Quat, Vec3};
use paddock_formats::collision::Collision;
use paddock_formats::level::Level;
use paddock_formats::motion::Motion;
use paddock_sim::{DriveInput, Mount, STEP, Transform, World};

use super::built::{checkout, project, vehicle};
use super::resetting::{Driver, travellers};
use super::run::{expect, ground};

/// How far each tyre's lowest point is above the ground, which is measured along the ground's normal `up`.
fn gaps(world: &World, mount: &Mount, up: Vec3) -> Vec<f32> {
    let gap = |wheel: &paddock_formats::vehicle::Wheel| {
        let above = mount.transform().point(wheel.hub - Vec3::Y * wheel.radius) + up;
        // The ball stops 1 cm short, and has a radius of 1 cm.
        world.free_distance(above, above - 2.0 * up, 0.01, false) + 0.02 - 1.0
    };
    mount.vehicle().wheels.values().map(gap).collect()
}

#[track_caller]
fn assert_on_the_ground(what: &str, world: &World, mount: &Mount, up: Vec3) {
    gaps(world, mount, up).into_iter().for_each(|gap| expect(&format!("{what}: {}", mount.name()), gap, -0.02..0.04));
}

#[test]
fn a_spawn_a_move_a_placing_and_a_reset_stand_any_vehicle_on_a_slope() {
    let tilt = Quat::from_rotation_z(22_f32.to_radians());
    let (slope, up) = (ground(tilt), tilt * Vec3::Y);
    for name in travellers() {
        for heading in [0.0, 0.9, 4.4] {
            let mut driver = Driver::on(&slope, &name, Transform::upright(Vec3::ZERO, heading));
            let check = |driver: &mut Driver, what: &str| {
                assert_on_the_ground(what, &driver.world, driver.world.mount(driver.mount).unwrap(), up);
                expect(&format!("{what}: the {name}'s height"), driver.at().translation.dot(up), -0.01..0.6);
                expect("its heading", paddock_sim::wrap_angle(driver.at().heading() - heading).abs(), ..0.01);
                let before = driver.at().translation;
                driver.hold(0.3, DriveInput::default());
                // One that hovers finds its own height.
                let most = if matches!(vehicle(&name).motion, Motion::Hover(_)) { 0.4 } else { 0.05 };
                expect(&format!("{what}: the {name} sprang"), (driver.at().translation - before).dot(up).abs(), ..most);
            };
            check(&mut driver, "spawned");
            // Level with where it was, and so two metres inside the hill.
            driver.world.place_mount(driver.mount, Transform::upright(Vec3::X * 5.0, heading));
            check(&mut driver, "moved");
            let berth = driver.world.berth(driver.world.mount(driver.mount).unwrap(), Vec3::Z * 9.0, heading);
            assert_eq!(berth.refusal, None, "{name}");
            driver.world.place_mount(driver.mount, berth.transform);
            check(&mut driver, "placed");
            driver.reset();
            check(&mut driver, "reset");
        }
    }
}

#[test]
fn a_vehicle_that_is_put_in_the_air_or_on_its_side_is_left_so() {
    let on_its_side = Transform { translation: Vec3::Y * 0.5, rotation: Quat::from_rotation_z(1.6) };
    for at in [Transform::upright(Vec3::Y * 0.3, 1.0), Transform::upright(Vec3::ZERO, 1.0), on_its_side] {
        assert_eq!(Driver::on(&ground(Quat::IDENTITY), "car", at).at(), at);
    }
}

const BOWL: &str = "kind: track
width: 14 m
centreline:
  points:
    - { along: 0 m, across: 0 m, bank: -24 deg }
    - { along: 120 m, across: 120 m, bank: -24 deg }
    - { along: 0 m, across: 240 m, bank: -24 deg }
    - { along: -120 m, across: 120 m, bank: -24 deg }
";

#[test]
fn on_a_banked_grid_every_car_starts_on_its_wheels_in_the_game_and_in_the_levels_files() {
    let cast = "vehicles: { mine: { use: box_car, grid: 1 } }\nplayer: { seated_in: mine }";
    let race = "race: { laps: 1, racers: { rival: { use: box_car } } }";
    let recipes = [
        ("mule.yaml", &*std::fs::read_to_string(checkout("tests/driving/mule.yaml")).unwrap()),
        ("box_car.yaml", "extends: mule\n"),
        ("bowl.yaml", BOWL),
        ("day.yaml", &format!("extends: builtin:outdoors\nground: null\ntracks: [bowl]\n{cast}\n{race}\n")),
    ];
    let folder = tempfile::tempdir().unwrap();
    let (out, warnings) = project(folder.path(), &recipes);
    assert!(warnings.is_empty(), "{warnings}");

    let level: Level = out.load("day").unwrap();
    let collision = Collision::from_glb(&out.bytes("map/day.glb").unwrap()).unwrap();
    let (mut world, _) = World::from_level(&out, &level, &collision, STEP).unwrap();
    let mine = world.mount_named("mine").unwrap();
    let (id, at, written) = (mine.id(), mine.transform(), &level.vehicles["mine"]);
    let up = at.rotation * Vec3::Y;
    expect("bank", up.angle_between(Vec3::Y).to_degrees(), 23.0..25.0);
    assert!(
        at.rotation.angle_between(written.rotation.unwrap()) < 0.01 && at.translation.distance(written.position) < 0.01
    );
    world.mounts().for_each(|mount| assert_on_the_ground("at the start", &world, mount, up));
    world.step();
    world.reset_mount(id);
    world.mounts().for_each(|mount| assert_on_the_ground("after a reset", &world, mount, up));
    world.restart_race(Some(id));
    world.mounts().for_each(|mount| assert_on_the_ground("at a restart", &world, mount, up));
}
