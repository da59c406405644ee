//! Speed caps, the turbo, the unstick push, righting, a lowered body and the camera, on vehicles of each kind.

use glam::{Quat, Vec3, vec3};
use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_formats::motion::{Motion, Righting};
use paddock_formats::traits::{SpeedCaps, Unstick};
use paddock_formats::vehicle::Vehicle;
use paddock_sim::{DriveInput, STEP, Transform};

use super::{Ride, block, throttle, vehicle};
use crate::support::{Sandbox, run};

#[test]
fn caps_climb_at_two_and_a_half_and_fall_at_one_and_a_half_on_wheels_legs_and_air() {
    for name in ["car", "motorbike", "hover_bike", "horse"] {
        let mut capped = vehicle(name);
        capped.traits.speed_caps = Some(SpeedCaps { forward: [5.0, 11.0], reverse: [0.5, 1.0], rise: 2.5, fall: 1.5 });
        capped.traits.turbo = Some(2.0);
        let mut ride = Ride::new(capped, Transform::default(), Collision::default(), STEP);
        let back = |turbo| DriveInput { brake: 1.0, turbo, ..DriveInput::default() };
        for (seconds, input, expected) in [
            (4.0, throttle(false), 5.0),
            (1.0, throttle(true), 7.5),
            (3.0, throttle(true), 11.0),
            (2.0, throttle(false), 8.0),
            (4.0, throttle(false), 5.0),
            (4.0, back(false), -0.5),
            (2.0, back(true), -1.0),
        ] {
            let speed = ride.hold(seconds, input);
            assert!((speed - expected).abs() < 0.25, "`{name}` does {speed} m/s, and not {expected}");
        }
    }
}

#[test]
fn only_the_unstick_push_gets_a_beached_car_off_its_block() {
    let travels = |unstick| {
        let mut car = vehicle("car");
        car.traits.unstick = unstick;
        let scenery = Collision { solids: vec![block(Vec3::ZERO, vec3(1.2, 0.9, 2.0))], ..Collision::default() };
        let mut ride = Ride::new(car, Transform::upright(Vec3::Y * 0.31, 0.0), scenery, STEP);
        ride.hold(10.0, throttle(false));
        ride.mount().transform().translation.z
    };
    assert!(travels(None) < 0.1);
    assert!(travels(Some(Unstick { push: 2.0, after: 1.0 })) > 10.0);
}

#[test]
fn righting_lifts_a_car_off_its_side_and_off_its_roof() {
    for (roll, height) in [(120_f32, 1.6), (180.0, 1.55)] {
        let upness = |righting| {
            let mut car = vehicle("car");
            let Motion::Wheeled(spec) = &mut car.motion else { panic!("the car is not wheeled") };
            (spec.righting, spec.assists.stability) = (righting, None);
            let at = Transform { translation: Vec3::Y * height, rotation: Quat::from_rotation_z(roll.to_radians()) };
            let mut ride = Ride::new(car, at, Collision::default(), STEP);
            ride.hold(5.0, DriveInput::default());
            (ride.mount().transform().rotation * Vec3::Y).y
        };
        assert!(upness(None) < 0.3, "from {roll} degrees");
        assert!(upness(Some(Righting { from: 30_f32.to_radians(), rate: 6.0 })) > 0.99, "from {roll} degrees");
    }
}

#[test]
fn lowering_sinks_the_body_and_the_seats_and_leaves_the_physics_as_it_was() {
    let project = Sandbox::new();
    project.write("recipes/low.yaml", "extends: builtin:car\nlowered: 4 cm\ncamera: { distance: 9 m }\n");
    project.write("recipes/day.yaml", "extends: builtin:outdoors\nkind: level\nground: { size: 99 m, material: tarmac }\nvehicles: { low: { use: low } }\nplayer: { rig: builtin:mannequin, seated_in: low }\n");
    run(project.paddock().arg("build"));
    let (low, usual): (Vehicle, _) =
        (Out::open(project.dir().join("out")).unwrap().load("low").unwrap(), vehicle("car"));
    let sunk = |of: fn(&Vehicle) -> Vec3| ((of(&usual) - of(&low)) * 1000.0).round();
    for (what, millimetres, expected) in [
        ("roof", sunk(|it| it.model.parts["roof"].max), 40.0),
        ("hips", sunk(|it| it.seats["driver"].hips), 40.0),
        ("steering wheel", sunk(|it| it.model.groups["steering_wheel"].pivot), 40.0),
        ("hub", sunk(|it| it.wheels["front_left"].hub), 0.0),
        ("tyre", sunk(|it| it.model.parts["wheel_front_left"].min), 0.0),
        ("exit", sunk(|it| it.seats["driver"].exits[0]), 0.0),
    ] {
        assert_eq!(millimetres, Vec3::Y * expected, "{what}");
    }
    let clearance =
        |it: &Vehicle| if let Motion::Wheeled(it) = &it.motion { it.spec_sheet.ground_clearance } else { 0.0 };
    assert!(clearance(&low) > 0.1 && (clearance(&low) - clearance(&usual)).abs() < 1e-4);

    let script = project.write("a.play", "wait 1 s\nexpect camera.distance between 8.8 and 9.8");
    run(project.paddock().args(["play", "--headless", "--script"]).arg(script));
}

#[test]
fn a_rider_with_no_food_pedals_at_half_strength() {
    let speed = |hunger: f32| {
        let mut ride = Ride::new(vehicle("bicycle"), Transform::upright(Vec3::ZERO, 0.0), Default::default(), STEP);
        ride.world.set_player(ride.driver, paddock_sim::HOST, None).unwrap();
        ride.world.set_hunger(paddock_sim::HOST, hunger);
        ride.hold(1.0, throttle(false))
    };
    assert_eq!(speed(0.0), speed(0.9));
    assert!((0.4..0.7).contains(&(speed(1.0) / speed(0.0))), "{} and {}", speed(1.0), speed(0.0));
}
