//! AI races on the demo's circuit and on real ones, and the rules that a player meets.

use glam::Vec3;
use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_formats::level::{Level, Line};
use paddock_formats::motion::GRAVITY;
use paddock_formats::track::{Course, Sample};
use paddock_sim::proving_ground::{Pad, RoadTest};
use paddock_sim::{DriveInput, MountId, Phase, RaceReport, Request, RiderId, STEP, Standing, Transform, World};

use super::built::{self, spec, vehicle};
use super::run::{KMH, expect, keys};

pub(super) fn load(out: &Out, name: &str, edit: impl FnOnce(&mut Level)) -> (World, RiderId) {
    let mut level: Level = out.load(name).unwrap();
    edit(&mut level);
    let collision = Collision::from_glb(&out.bytes(&format!("map/{name}.glb")).unwrap()).unwrap();
    World::from_level(out, &level, &collision, STEP).unwrap()
}

fn racing(laps: u32, line: Line) -> impl FnOnce(&mut Level) {
    move |level| {
        let race = level.race.as_mut().unwrap();
        race.laps = laps;
        race.racers.values_mut().for_each(|racer| racer.line = line);
    }
}

pub(super) fn wait(world: &mut World, seconds: f32) {
    (0..(seconds / STEP) as usize).for_each(|_| world.step());
}

/// Steps until every AI has finished, or for ten minutes.
pub(super) fn finish(world: &mut World) -> RaceReport {
    while world.time() < 600.0 && world.race().unwrap().standings().iter().any(|it| it.finish_time.is_none()) {
        world.step();
    }
    world.race().unwrap().report()
}

fn road(world: &World, distance: f32) -> Sample {
    world.race().unwrap().course().at(distance)
}

fn standing(world: &World, mount: MountId) -> Option<Standing> {
    world.race().unwrap().standing(mount).map(|(_, standing)| standing.clone())
}

fn put(world: &mut World, mount: MountId, distance: f32, offset: f32, turn: f32) {
    let at = road(world, distance);
    world.place_mount(mount, Transform::upright(at.point(offset) + Vec3::Y * 0.1, at.heading() + turn));
}

/// The demo with no AI, and the player in a car 20 m short of the line.
fn alone() -> (World, RiderId, MountId) {
    let (mut world, player) = load(built::out(), "demo", |level| level.race.as_mut().unwrap().racers.clear());
    let at = road(&world, -20.0);
    let car = world.add_mount("mine", "car", vehicle("car"), Transform::upright(at.position, at.heading()));
    world.seat_at_once(player, world.mount(car).unwrap().seat_named("driver").unwrap()).unwrap();
    (world, player, car)
}

/// The demo with no AI and one lap, and two players at the wheels of cars on the plaza.
fn two_drivers() -> (World, [RiderId; 2], [MountId; 2]) {
    let (mut world, first) = load(built::out(), "demo", |level| {
        let race = level.race.as_mut().unwrap();
        race.laps = 1;
        race.racers.clear();
    });
    let second = world.add_rider("second", "mannequin", Vec3::X * 2.0, 0.0);
    let cars = [(first, "car"), (second, "garage_car")].map(|(rider, name)| {
        let seat = world.mount_named(name).unwrap().seat_named("driver").unwrap();
        world.seat_at_once(rider, seat).unwrap();
        seat.mount
    });
    (world, [first, second], cars)
}

/// Metres past the start line, which are negative on the grid.
fn past_line(world: &World, mount: MountId) -> f32 {
    let course = world.race().unwrap().course();
    course.gap(0.0, course.find(world.mount(mount).unwrap().transform().translation).distance)
}

fn hold(world: &mut World, player: RiderId, seconds: f32, input: DriveInput) {
    world.drive(player, input).unwrap();
    wait(world, seconds);
}

#[test]
fn centreline_ai_keeps_within_0_40_of_the_half_width_for_three_laps_of_the_demo() {
    let (mut world, _) = load(built::out(), "demo", |level| level.race.as_mut().unwrap().laps = 3);
    let report = finish(&mut world);
    assert_eq!(report.cars.len(), 4);
    for car in &report.cars {
        assert_eq!((car.laps, car.resets), (3, 0), "{car:?}");
        expect(&format!("{}, best lap {:?}", car.name, car.best_lap_s), car.peak_offset, 0.05..=0.40);
    }
    assert!(report.cars.is_sorted_by_key(|car| car.finish_s.unwrap()));
}

#[test]
fn the_ai_climbs_in_waits_for_the_start_and_leaves_pole_empty() {
    let (mut world, player) = load(built::out(), "demo", |_| ());
    let drivers =
        |world: &World| world.riders().filter(|it| it.id() != player).map(|it| it.phase()).collect::<Vec<_>>();
    assert_eq!(drivers(&world), [Phase::Entering; 4]);
    let grid: Vec<f32> = world.race().unwrap().standings().iter().map(|it| it.covered).collect();
    wait(&mut world, 3.0);
    assert_eq!(drivers(&world), [Phase::Seated; 4]);
    assert!(world.race().unwrap().countdown().is_some() && world.mounts().all(|it| it.telemetry().throttle == 0.0));

    let car = world.mount_named("car").unwrap().id();
    wait(&mut world, 8.0);
    world.restart_race(Some(car));
    let pole = world.race().unwrap().course().find(world.mount(car).unwrap().transform().translation);
    let pole = world.race().unwrap().course().gap(0.0, pole.distance);
    assert!(pole < 0.0 && grid.iter().all(|slot| *slot < pole), "{pole} {grid:?}");
    assert_eq!(world.race().unwrap().standings().iter().map(|it| it.covered).collect::<Vec<_>>(), grid);
}

#[test]
fn the_same_inputs_give_the_same_state_hash() {
    let hash = |steer: f32| {
        let (mut world, player) = load(built::out(), "demo", |level| level.player.seated_in = Some("car".to_owned()));
        hold(&mut world, player, 2.0, keys(steer, 1.0, 0.0));
        hold(&mut world, player, 18.0, DriveInput { handbrake: true, ..keys(-1.0, 1.0, 0.0) });
        world.state_hash()
    };
    let first = hash(0.5);
    assert_eq!(first, hash(0.5));
    assert_ne!(first, hash(0.501));
}

#[test]
fn any_car_joins_by_crossing_the_line_and_going_back_over_it_gains_nothing() {
    let (mut world, player, car) = alone();
    hold(&mut world, player, 1.0, keys(0.0, 0.5, 0.0));
    assert_eq!(standing(&world, car), None);
    for _ in 0..3 {
        while standing(&world, car).is_none_or(|it| it.covered < 3.0) {
            hold(&mut world, player, 0.1, keys(0.0, 0.3, 0.0));
        }
        while standing(&world, car).unwrap().covered > -3.0 {
            hold(&mut world, player, 0.1, keys(0.0, 0.0, 0.4));
        }
    }
    let standing = standing(&world, car).unwrap();
    assert!(standing.lap_times.is_empty() && standing.wrong_way && standing.covered < 0.0, "{standing:?}");
}

#[test]
fn players_who_took_the_grid_are_timed_from_the_start_however_late_they_cross_the_line() {
    let (mut world, players, cars) = two_drivers();
    players.into_iter().for_each(|player| world.request(player, Request::Race).unwrap());
    // The countdown, and ten seconds more.
    wait(&mut world, 13.0);
    let (slots, length) = (cars.map(|car| past_line(&world, car)), world.race().unwrap().course().length());
    for metres in (0..length as usize + 60).step_by(3) {
        for (car, slot) in cars.into_iter().zip(slots) {
            put(&mut world, car, slot + metres as f32, 0.0, 0.0);
        }
        world.step();
    }
    for car in cars {
        let standing = standing(&world, car).unwrap();
        expect("seconds from the start to the line", standing.finish_time.unwrap() - standing.lap_times[0], 9.9..10.3);
    }
}

#[test]
fn a_player_who_waits_on_pole_keeps_a_place_on_the_grid_when_another_starts_the_race() {
    let (mut world, players, cars) = two_drivers();
    world.request(players[0], Request::Race).unwrap();
    wait(&mut world, 10.0);
    let pole = world.mount(cars[0]).unwrap().transform().translation;
    world.request(players[1], Request::Race).unwrap();
    let [waiter, starter] = cars.map(|car| world.mount(car).unwrap().transform().translation.distance(pole));
    assert!(starter < 0.5 && (7.0..11.0).contains(&waiter), "{starter} m and {waiter} m from pole");
}

/// Keys are down or up, and change ten times a second.
#[test]
fn a_lap_can_be_driven_on_keys_alone() {
    let (mut world, player, car) = alone();
    let grip = 0.7 * spec("car").spec_sheet.grip * GRAVITY;
    let mut distance = -20.0;
    while standing(&world, car).is_none_or(|it| it.lap_times.is_empty()) && world.time() < 120.0 {
        let mount = world.mount(car).unwrap();
        let (at, speed) = (mount.transform(), mount.telemetry().speed);
        distance = world.race().unwrap().course().follow(at.translation, distance).distance;
        let target = at.local(road(&world, distance + 6.0 + 0.6 * speed).position);
        // The eye allows for the turn that the car is already making.
        let error = target.x / target.length() - 0.12 * mount.telemetry().steer;
        let steer = if error.abs() > 0.02 { error.signum() } else { 0.0 };
        let allows = |ahead: f32| (grip / road(&world, distance + ahead).curvature.abs() + 1.5 * grip * ahead).sqrt();
        let safe = (0..80_u8).map(|step| allows(3.0 * f32::from(step))).fold(f32::MAX, f32::min);
        hold(&mut world, player, 0.101, keys(steer, f32::from(speed < safe - 1.0), f32::from(speed > safe + 1.0)));
    }
    let standing = standing(&world, car).unwrap();
    expect("widest, in half widths", standing.peak_offset, ..1.0);
    expect("lap, s", standing.best_lap().unwrap(), ..70.0);
}

#[test]
fn a_short_cut_gains_nothing_and_a_reset_goes_back_to_where_it_began() {
    let (mut world, player, car) = alone();
    hold(&mut world, player, 3.0, keys(0.0, 0.6, 0.0));
    hold(&mut world, player, 0.0, keys(0.0, 0.0, 0.0));
    let before = standing(&world, car).unwrap().covered;
    // Carried in a straight line to the road a third of a lap on, and then round the rest of it.
    let length = world.race().unwrap().course().length();
    let (from, to) = (road(&world, before).position, road(&world, length / 3.0).position);
    for step in 1..=300_u16 {
        world.place_mount(car, Transform::upright(from.lerp(to, f32::from(step) / 300.0), 0.0));
        world.step();
    }
    for step in 0..=400_u16 {
        put(&mut world, car, length / 3.0 + f32::from(step) / 400.0 * (length / 1.5 + 2.0), 0.0, 0.0);
        world.step();
    }
    let cheat = standing(&world, car).unwrap();
    assert!(cheat.cut && cheat.lap_times.is_empty() && cheat.covered < length / 6.0, "{cheat:?}");

    world.reset_mount(car);
    wait(&mut world, 0.5);
    let after = standing(&world, car).unwrap();
    assert!(!after.cut && after.resets == 1);
    expect(
        "from where it left the road",
        world.mount(car).unwrap().transform().translation.distance(road(&world, cheat.covered).position),
        ..1.0,
    );
}

#[test]
fn a_reset_puts_an_overturned_car_on_its_wheels_on_the_road_or_where_it_lies() {
    let (mut world, _, car) = alone();
    let plaza = world.mount_named("car").unwrap().transform().translation + Vec3::X * 6.0;
    for (place, expected) in [(road(&world, 300.0).point(5.0), road(&world, 300.0).position), (plaza, plaza)] {
        world.place_mount(
            car,
            Transform { translation: place + Vec3::Y * 2.0, rotation: glam::Quat::from_rotation_z(3.1) },
        );
        wait(&mut world, 3.0);
        assert!(world.mount(car).unwrap().telemetry().airborne);
        world.reset_mount(car);
        wait(&mut world, 1.0);
        let mount = world.mount(car).unwrap();
        assert!(mount.telemetry().wheels.iter().all(|wheel| wheel.contact.is_some()));
        expect("from the place", mount.transform().translation.distance(expected), ..2.0);
    }
}

#[test]
fn the_ai_goes_round_a_car_parked_on_its_line_without_touching_it() {
    for line in [Line::Centre, Line::Racing] {
        let (mut world, _) = load(built::out(), "demo", racing(1, line));
        let parked = [150.0, 420.0, 700.0].map(|distance| {
            let at = road(&world, distance);
            let offset = if line == Line::Racing { at.line_offset } else { 0.0 };
            world.add_mount("parked", "car", vehicle("car"), Transform::upright(at.point(offset), at.heading()))
        });
        wait(&mut world, 3.0);
        let places = |world: &World| parked.map(|id| world.mount(id).unwrap().transform().translation);
        let before = places(&world);
        let report = finish(&mut world);
        assert!(report.cars.iter().all(|car| car.laps == 1 && car.resets == 0), "{report:?}");
        before.iter().zip(places(&world)).for_each(|(before, after)| expect("pushed", before.distance(after), ..0.01));
    }
}

#[test]
fn the_field_gets_past_a_player_who_sits_on_pole() {
    for line in [Line::Centre, Line::Racing] {
        let (mut world, player) = load(built::out(), "demo", racing(1, line));
        let seat = world.mount_named("car").unwrap().seat_named("driver").unwrap();
        world.seat_at_once(player, seat).unwrap();
        world.request(player, Request::Race).unwrap();
        wait(&mut world, 1.0);
        let pole = world.mount(seat.mount).unwrap().transform().translation;
        wait(&mut world, 14.0);
        let standings = world.race().unwrap().standings();
        assert!(
            standings.len() == 4 && standings.iter().all(|it| it.covered > 20.0 && it.resets == 0),
            "{standings:?}"
        );
        expect("pushed", pole.distance(world.mount(seat.mount).unwrap().transform().translation), ..0.01);
    }
}

#[test]
fn an_ai_that_faces_the_rail_or_the_wrong_way_gets_going_again_by_itself() {
    let (mut world, _) = load(built::out(), "demo", racing(1, Line::Centre));
    wait(&mut world, 6.0);
    let cars: Vec<MountId> = world.race().unwrap().standings().iter().map(|it| it.mount).collect();
    let width = road(&world, 0.0).left_width;
    // Backwards along the road, since a jump forwards would be a short cut.
    for (car, (distance, offset, turn)) in
        cars.into_iter().zip([(-50.0, width, 1.6), (-90.0, -width, -1.9), (-130.0, 0.0, 3.1)])
    {
        put(&mut world, car, distance, offset, turn);
    }
    let report = finish(&mut world);
    assert!(report.cars.iter().all(|car| car.laps == 1 && car.resets == 0), "{report:?}");
}

#[test]
fn on_an_open_road_the_ai_finishes_and_stops_before_the_end() {
    let (mut world, _) = load(built::tests_out(), "hill_climb_day", |level| level.vehicles.clear());
    let report = finish(&mut world);
    assert!(report.cars.iter().all(|car| car.laps == 1 && car.resets == 0), "{report:?}");
    wait(&mut world, 40.0);
    for mount in world.mounts() {
        let place = world.race().unwrap().course().find(mount.transform().translation);
        let road = road(&world, place.distance).point(place.offset);
        expect("off the road", mount.transform().translation.distance(road), ..1.0);
        expect("speed", mount.velocity().length(), ..0.5);
    }
}

#[test]
fn a_quicker_ai_on_the_racing_line_overtakes() {
    let (mut world, _) = load(built::out(), "demo", |level| {
        racing(2, Line::Racing)(level);
        let racers = level.race.as_mut().unwrap().racers.values_mut();
        // In equal cars.
        racers.zip([0.5, 0.6, 0.9, 0.92]).for_each(|(racer, pace)| (racer.vehicle, racer.pace) = ("car".into(), pace));
    });
    let slowest = world.race().unwrap().standings()[0].name.clone();
    let report = finish(&mut world);
    assert!(report.cars[2..].iter().any(|car| car.name == slowest), "{report:?}");
    assert!(report.cars.iter().all(|car| car.laps == 2 && car.resets == 0), "{report:?}");
}

/// The least time for a flying lap of the racing line by a point with the car's measured grip and brakes, and its engine's power
/// against its drag.
fn point_mass_lap(course: &Course, test: &RoadTest) -> f32 {
    let car = spec("car");
    let (grip, top_speed) = (test.skidpad_g * GRAVITY, test.top_speed_kmh * KMH);
    let brakes = (100.0 * KMH) * (100.0 * KMH) / (2.0 * test.braking_from_100_kmh_m.unwrap());
    let power = car.spec_sheet.peak_power * car.gearbox.efficiency;
    let on_line = |it: &Sample| (it.point(it.line_offset), it.line_curvature);
    let points: Vec<(Vec3, f32)> = course.samples().iter().map(on_line).collect();
    let mut speeds: Vec<f32> =
        points.iter().map(|(_, curvature)| (grip / curvature.abs()).sqrt().min(top_speed)).collect();
    let (last, length) = (points.len() - 1, |at: usize| points[at].0.distance(points[at + 1].0));
    let spare = |at: usize, speed: f32| {
        let used = (speed * speed * points[at].1 / grip).abs().min(1.0);
        (1.0 - used * used).sqrt()
    };
    for _ in 0..2 {
        speeds[0] = speeds[last].min(speeds[0]);
        for at in 0..last {
            let speed = speeds[at];
            let push = (grip * spare(at, speed)).min(power / (car.mass * speed.max(1.0))) - car.drag(speed) / car.mass;
            speeds[at + 1] = speeds[at + 1].min((speed * speed + 2.0 * push * length(at)).sqrt());
        }
        for at in (0..last).rev() {
            let speed = speeds[at + 1];
            speeds[at] = speeds[at].min((speed * speed + 2.0 * brakes * spare(at + 1, speed) * length(at)).sqrt());
        }
    }
    (0..last).map(|at| 2.0 * length(at) / (speeds[at] + speeds[at + 1])).sum()
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn on_every_real_circuit_all_four_lap_within_15_percent_of_a_point_mass() {
    let test = RoadTest::run::<Pad>(&vehicle("car"), STEP).unwrap();
    built::real_circuits(|name, out| {
        let (mut world, _) = load(out, built::TRACK_DAY, |level| {
            racing(2, Line::Racing)(level);
            level.vehicles.clear();
        });
        let ideal = point_mass_lap(world.race().unwrap().course(), &test);
        let report = finish(&mut world);
        assert_eq!(report.cars.len(), 4);
        assert!(report.cars.iter().all(|car| car.laps == 2 && car.resets == 0), "{name}: {report:?}");
        // The second lap, as the first begins just off the grid.
        let slowest = report.cars.iter().map(|car| car.lap_times_s[1]).fold(0.0, f32::max);
        let widest = report.cars.iter().map(|car| car.peak_offset).fold(0.0, f32::max);
        expect(&format!("{name}: offset {widest:.2}, {slowest:.1} s over {ideal:.1} s"), slowest / ideal, 0.85..1.15);
    });
}

#[test]
fn a_large_field_ends_in_the_same_state_on_any_number_of_threads() {
    let end = |threads: usize| {
        let (mut world, _) = load(built::out(), "demo", |level| {
            let racers = &mut level.race.as_mut().unwrap().racers;
            let model = racers[0].clone();
            racers.extend((0..100).map(|number| (format!("racer_{number}"), model.clone())));
        });
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| wait(&mut world, 15.0));
        assert!(world.mounts().filter(|mount| mount.velocity().length() > 5.0).count() > 64);
        world.state_hash()
    };
    assert_eq!([end(2), end(5)], [end(1); 2]);
}
