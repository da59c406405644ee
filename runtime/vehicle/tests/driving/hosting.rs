//! Vehicles and races with no rapier under them.

use std::sync::Arc;

use glam::{Quat, Vec3};
use paddock_formats::collision::Collision;
use paddock_formats::level::{Level, Line, USUAL_PACE};
use paddock_formats::motion::Motion;
use paddock_formats::track::Course;
use paddock_formats::vehicle::Vehicle;
use paddock_sim::proving_ground::Pad;
use paddock_sim::{STEP, World};
use paddock_vehicle::race::{Race, grid_slots, on_road};
use paddock_vehicle::road_test::{Host, RoadTest};
use paddock_vehicle::{BodyContact, BodyState, DriveInput, Event, Forces, Ground, NotWheeled, VehicleInstance};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::built::{out, vehicle};
use super::integrator::{Euler, RayCast, floor};
use super::run::{expect, keys};

fn start(name: &str, speed: f32) -> Euler {
    Euler::start(&vehicle(name), Vec3::ZERO, speed, STEP).unwrap()
}

fn hold(host: &mut Euler, seconds: f32, input: DriveInput) {
    (0..(seconds / STEP) as usize).for_each(|_| host.advance(input));
}

#[test]
fn a_second_integrator_gives_the_proving_grounds_figures_within_two_percent() {
    for name in ["car", "supra", "hatchback", "six_wheeler", "single_track"] {
        let figures = |test: Option<RoadTest>| {
            let test = test.unwrap();
            [test.zero_to_100_kmh_s.unwrap(), test.braking_from_100_kmh_m.unwrap(), test.skidpad_g, test.top_speed_kmh]
        };
        let vehicle = vehicle(name);
        let proven = figures(RoadTest::run::<Pad>(&vehicle, STEP));
        for (ground, test) in
            [("triangles", RoadTest::run::<Euler>(&vehicle, STEP)), ("rays", RoadTest::run::<RayCast>(&vehicle, STEP))]
        {
            for ((what, own), proven) in
                ["0 to 100", "braking", "skidpad", "top speed"].iter().zip(figures(test)).zip(proven)
            {
                // On the brakes a single track weaves from the least nudge. Rapier's rounding gives it one, and Euler's none.
                if (name, *what) == ("single_track", "braking") {
                    continue;
                }
                expect(&format!("{name} on {ground}, {what}: {own} over {proven}"), own / proven, 0.98..1.02);
            }
        }
    }
}

#[test]
fn a_bike_keeps_to_its_cap_and_hops_as_high_as_it_should_under_any_gravity() {
    let bike = vehicle("motorbike");
    let Motion::Wheeled(spec) = &bike.motion else { panic!() };
    let mut host = start("motorbike", 0.0);
    hold(&mut host, 25.0, keys(0.0, 1.0, 0.0));
    expect("speed over the cap", host.body.speed() / bike.traits.speed_caps.unwrap().forward[0], 0.98..1.001);

    for gravity in [9.81, 7.0, 14.0] {
        let mut host = start("motorbike", 0.0);
        host.conditions.gravity = Vec3::NEG_Y * gravity;
        hold(&mut host, 2.0, DriveInput::default());
        let hop = host.vehicle.step(
            &host.body,
            &host.conditions,
            Some(DriveInput { handbrake: true, ..keys(0.0, 0.0, 0.0) }),
        );
        let rise = hop.velocity.unwrap().y;
        expect("height over the recipe's", rise * rise / (2.0 * gravity) / spec.hop.unwrap().height, 0.99..1.01);
        expect("drift at rest", host.body.velocity.length(), ..0.01);
    }
}

#[test]
fn the_gyrocopter_takes_off_and_climbs_as_it_does_on_rapier() {
    let (mut own, mut pad) =
        (start("gyrocopter", 0.0), Pad::start(&vehicle("gyrocopter"), Vec3::ZERO, 0.0, STEP).unwrap());
    for step in 0..900 {
        let input = DriveInput { handbrake: step > 360 && step % 60 < 15, ..keys(0.0, 1.0, 0.0) };
        own.advance(input);
        pad.advance(input);
    }
    let [own, proven] = [own.body, pad.body()].map(|body| body.transform.translation);
    expect("height on rapier", proven.y, 5.0..);
    expect("apart, over the distance flown", own.distance(proven) / proven.length(), ..0.05);
}

#[test]
fn a_restored_vehicle_repeats_itself_bit_for_bit() {
    let mut random = Pcg32::seed_from_u64(3);
    for name in ["car", "motorbike", "bicycle", "gyrocopter", "six_wheeler"] {
        let mut press = || DriveInput {
            handbrake: random.random_bool(0.2),
            turbo: random.random_bool(0.5),
            shift: random.random_range(-1..=1),
            ..keys(random.random_range(-1.0..1.0), random.random_range(0.0..2.0), random.random_range(-3.0..1.0))
        };
        let (mut host, mut saved) = (start(name, 5.0), Vec::new());
        for _ in 0..6 {
            let inputs = [(); 4].map(|()| press());
            host.vehicle.hold_door(0);
            host.advance(inputs[0]);
            host.vehicle.save(&mut saved);
            // One that has been elsewhere, so that anything left out of the save shows.
            let mut other = start(name, 20.0);
            hold(&mut other, 1.3, DriveInput { turbo: true, ..press() });
            other.vehicle.restore(&saved);
            other.body = host.body;
            let shown = |host: &Euler| {
                format!("{:?}", (host.body, host.vehicle.state().groups, host.vehicle.state().telemetry))
            };
            for input in inputs.into_iter().flat_map(|input| [input; 20]) {
                assert_eq!(shown(&other), shown(&host), "{name}");
                host.advance(input);
                other.advance(input);
            }
        }
    }
}

#[test]
fn nonsense_from_the_host_gives_no_force_and_leaves_no_trace() {
    let mut host = start("car", 20.0);
    let (mut lost, mut squashed) = (host.body, host.body);
    (lost.velocity.x, squashed.transform.rotation) = (f32::NAN, Quat::from_xyzw(0.0, 0.0, 0.0, 0.0));
    for body in [lost, squashed] {
        assert_eq!(host.vehicle.step(&body, &host.conditions, Some(keys(0.0, 1.0, 0.0))), Forces::default());
        host.vehicle.update(&body, Ground::Triangles(&floor()), None, STEP);
    }
    let mut ground = floor();
    ground[0].material.grip = f32::INFINITY;
    ground[0].material.drag = f32::NAN;
    host.vehicle.update(&host.body, Ground::Triangles(&ground), None, STEP);
    hold(&mut host, 3.0, keys(f32::NAN, 7.0, -1.0));
    expect("speed", host.body.speed(), 25.0..60.0);
    assert_eq!(VehicleInstance::new(vehicle("horse")).err(), Some(NotWheeled));
}

#[test]
fn telemetry_lights_the_lamps_sounds_a_blow_and_lays_marks() {
    let (car, level) = (vehicle("car"), out().load::<Level>("demo").unwrap());
    let (mut host, tarmac) = (start("car", 25.0), &level.surfaces["tarmac"]);
    let glow = |host: &Euler| host.vehicle.state().lamps(false).glow(&car, &car.brake_lights[0]);
    let effects = |host: &Euler| {
        host.vehicle.state().emissions(0, 0.0, |_| Some(tarmac)).map(|it| it.effect.to_owned()).collect::<Vec<_>>()
    };
    hold(&mut host, 1.0, keys(0.0, 0.2, 0.0));
    assert_eq!((glow(&host), effects(&host)), (1.0, vec![]));
    hold(&mut host, 0.3, DriveInput { handbrake: true, ..keys(0.0, 0.0, 0.3) });
    assert_eq!(glow(&host), 6.0);
    assert!(effects(&host).iter().filter(|effect| *effect == "skid_marks").count() >= 2, "{:?}", effects(&host));

    let impulse = 3.0 * host.vehicle.controller().spec().mass;
    let blow = BodyContact { point: Vec3::ONE, normal: Vec3::X, velocity: Vec3::Z * 9.0, impulse };
    host.vehicle.hold_door(0);
    host.vehicle.update(&host.body, Ground::Triangles(&floor()), Some(blow), STEP);
    assert!(host.vehicle.events().any(|event| event == Event::Impact { position: Vec3::ONE, speed: 3.0 }));
    let shots: Vec<_> = host.vehicle.one_shots().map(|shot| (shot.sound, shot.input)).collect();
    assert_eq!(shots, [(&*car.sounds["impact"], ("speed", 3.0)), (&*car.sounds["door"], ("shut", 0.0))]);
    assert!(effects(&host).contains(&"sparks".to_owned()));
}

/// Cars on the grid of the demo's circuit, which is their only ground.
fn field(paces: &[f32], laps: u32) -> (Race, Vec<Euler>, Arc<Course>) {
    let level: Level = out().load("demo").unwrap();
    let (track, course) = Course::load(out(), &level.tracks[0]).unwrap();
    let (slots, course) = (grid_slots(&track, &course, paces.len(), None), Arc::new(course));
    let mut race = Race::new(&track, course.clone(), laps);
    let car = |(slot, pace): (_, &f32)| {
        let body = BodyState::new(slot, Vec3::ZERO, Vec3::ZERO);
        race.add_car(&vehicle("car"), body.transform.translation, Some((Line::Racing, *pace))).unwrap();
        Euler::new(vehicle("car"), body, STEP).unwrap()
    };
    let cars = slots.into_iter().zip(paces).map(car).collect();
    (race, cars, course)
}

fn run(race: &mut Race, cars: &mut [Euler], course: &Course, seconds: f32) {
    let mut inputs = vec![DriveInput::default(); cars.len()];
    for _ in 0..(seconds / STEP) as usize {
        race.step(&cars.iter().map(|car| car.body).collect::<Vec<_>>(), &mut inputs, STEP);
        for (car, input) in cars.iter_mut().zip(&inputs) {
            car.integrate(*input);
            let near = course.find(car.body.transform.translation).distance;
            car.cast(|hub| {
                let road = on_road(&course.at(course.follow(hub, near).distance), 0.0);
                (road.translation, road.rotation * Vec3::Y)
            });
        }
    }
}

#[test]
fn the_ai_laps_as_fast_as_in_the_game_from_a_course_and_poses_alone() {
    let mut level: Level = out().load("demo").unwrap();
    let own = level.race.as_mut().unwrap();
    own.racers.retain(|name, _| name == "yellow");
    (own.laps, own.racers[0].line, own.racers[0].pace) = (2, Line::Racing, USUAL_PACE);
    assert_eq!(out().load::<Vehicle>(&own.racers[0].vehicle).unwrap().motion, vehicle("car").motion);
    let (mut world, _) = World::from_level(out(), &level, &Collision::load(out(), "demo").unwrap(), STEP).unwrap();
    (0..(125.0 / STEP) as usize).for_each(|_| world.step());

    // The slower starts ahead.
    let (mut race, mut cars, course) = field(&[0.55, USUAL_PACE], 2);
    run(&mut race, &mut cars, &course, 20.0);
    let (mut saved, mut saved_cars) = (race.clone(), cars.clone());
    run(&mut race, &mut cars, &course, 130.0);
    assert_eq!([0, 1].map(|car| race.position(car).unwrap()), [2, 1]);
    let laps = race.laps(1).unwrap();
    assert!(laps.finish_time.is_some() && laps.peak_offset < 1.0 && !race.needs_reset(1), "{laps:?}");
    expect(
        "second lap over the game's",
        laps.lap_times[1] / world.race().unwrap().standings()[0].lap_times[1],
        0.98..1.02,
    );

    run(&mut saved, &mut saved_cars, &course, 130.0);
    assert_eq!(saved.laps(1), Some(laps));
}

#[test]
fn an_ai_that_cuts_the_course_is_sent_back_to_where_it_left_it() {
    let (mut race, mut cars, course) = field(&[USUAL_PACE], 1);
    run(&mut race, &mut cars, &course, 5.0);
    let (left_at, mut body) = (cars[0].body.transform.translation, cars[0].body);
    let across = course.at(course.length() / 3.0).position;
    for step in 1..=300_u16 {
        body.transform.translation = left_at.lerp(across, f32::from(step) / 300.0);
        race.step(&[body], &mut [DriveInput::default()], STEP);
    }
    assert!(race.needs_reset(0) && race.laps(0).unwrap().cut);
    let (covered, back) = (race.laps(0).unwrap().covered, race.reset(0).unwrap());
    expect("from the last place that counted", back.translation.distance(course.at(covered).position), ..1.0);
    assert!(!race.needs_reset(0) && race.laps(0).unwrap().resets == 1);
}
