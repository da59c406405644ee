//! What is simulated on one machine is shown on the others.

use glam::{Vec3, vec3};
use paddock_sim::{DriveInput, Event, MountEvent, Request, STEP};

use super::{POOR_LINK, first_mount, own, play, yard};

#[test]
fn an_onlooker_has_the_doors_wheel_revs_gears_brakes_horn_and_smoke() {
    let mut network = yard("car", vec3(3.2, 0.0, 0.0), false, &[POOR_LINK; 2], 5);
    let seat = first_mount(network.server.world()).seat_named("driver").unwrap();
    let driver = &mut network.participants[0];
    driver.client.request(&mut driver.world, Request::Mount(seat)).unwrap();
    // For each: the most of each dial, the turn of the steering wheel, and the latches and gear changes heard.
    let (mut most, mut counts, mut steps) = ([[0.0_f32; 7]; 2], [[0; 2]; 2], 0);
    play(&mut network, 12.0, |place, it| {
        let car = first_mount(&it.world);
        let (dials, horn) = (car.telemetry(), car.input().is_some_and(|input| input.horn));
        let wheel = car.groups()[car.vehicle().model.groups.get_index_of("steering_wheel").unwrap()].rotation;
        let smoke =
            dials.wheels.iter().filter(|wheel| wheel.contact.is_some_and(|contact| contact.point.y.abs() < 0.001));
        let smoke = smoke.map(|wheel| wheel.skid).fold(0.0, f32::max);
        let now = [dials.rpm, dials.gear.into(), dials.brake, dials.steer, wheel.xyz().length(), horn.into(), smoke];
        most[place].iter_mut().zip(now).for_each(|(most, now)| *most = most.max(now));
        for event in it.world.events() {
            counts[place][0] += usize::from(matches!(event, Event::Door { .. }));
            counts[place][1] += usize::from(matches!(event, Event::Mount { event: MountEvent::Shift { .. }, .. }));
        }
        if place == 0 {
            steps += 1;
            let input = match steps as f32 * STEP {
                ..7.0 => DriveInput { throttle: 1.0, ..DriveInput::default() },
                ..8.0 => DriveInput { steer: 1.0, handbrake: true, horn: true, ..DriveInput::default() },
                ..9.0 => DriveInput { brake: 1.0, ..DriveInput::default() },
                _ => DriveInput::default(),
            };
            let _ = it.world.drive(it.player, input);
        }
    });
    assert!(most[0].iter().all(|most| *most > 0.5), "{most:?}");
    assert!(most[0].iter().zip(most[1]).all(|(own, seen)| (seen / own - 1.0).abs() < 0.05), "{most:?}");
    assert!(counts[0][0] == 2 && counts[1][0] == 2 && counts[1][1] > 0, "{counts:?}");
}

#[test]
fn a_passenger_sees_smooth_motion_on_every_kind_of_mount() {
    for vehicle in ["car", "horse"] {
        let mut network = yard(vehicle, vec3(9.0, 0.0, 0.0), true, &[POOR_LINK; 2], 6);
        play(&mut network, 2.0, |_, _| {});
        let (mut path, mut worst, mut footfalls) = (Vec::<Vec3>::new(), 0.0_f32, 0);
        play(&mut network, 10.0, |place, it| {
            let _ = it.world.drive(it.player, DriveInput { throttle: 0.6, steer: 0.1, ..DriveInput::default() });
            if place == 0 {
                worst = worst.max(it.client.correction().unwrap_or_default());
                return;
            }
            let (mount, seat) = it.world.seat(own(it).seat().unwrap()).unwrap();
            assert!(own(it).state().transform.translation.distance(mount.hips(seat).translation) < 1e-4);
            path.push(mount.transform().translation);
            let is_footfall = |event: &&Event| matches!(event, Event::Mount { event: MountEvent::Footfall { .. }, .. });
            footfalls += it.world.events().iter().filter(is_footfall).count();
        });
        let jerk = path.windows(3).map(|it| (it[0] + it[2] - 2.0 * it[1]).length()).fold(0.0, f32::max);
        assert!(path[0].distance(path[path.len() - 1]) > 20.0 && jerk < 0.05, "{vehicle}: it jerked by {jerk} m");
        assert!(worst < 0.05, "{vehicle}: the driver was corrected by {worst} m");
        assert_eq!(footfalls > 20, vehicle == "horse");
    }
}

#[test]
fn a_turret_answers_its_gunner_at_once_and_turns_for_others() {
    let mut network = yard("turret", vec3(9.0, 0.0, 0.0), true, &[POOR_LINK; 2], 7);
    play(&mut network, 1.0, |_, _| {});
    let turn = |steer| DriveInput { steer, ..DriveInput::default() };
    network.step(|_, it| drop(it.world.drive(it.player, turn(1.0))));
    play(&mut network, 2.0 * STEP, |_, _| {});
    assert!(first_mount(&network.participants[0].world).telemetry().slew > 0.0);
    play(&mut network, 1.0, |_, it| drop(it.world.drive(it.player, turn(1.0))));
    play(&mut network, 2.0, |_, it| drop(it.world.drive(it.player, turn(0.0))));
    let truth = first_mount(network.server.world()).groups();
    assert!(truth.iter().any(|pose| pose.rotation.xyz().length() > 0.2));
    for seen in network.participants.iter().map(|it| first_mount(&it.world).groups()) {
        assert!(seen.iter().zip(truth).all(|(seen, truth)| seen.rotation.abs_diff_eq(truth.rotation, 0.001)));
    }
}

#[test]
fn a_correction_is_spread_over_many_steps_and_a_lost_link_recovers() {
    let mut network = yard("car", vec3(9.0, 0.0, 0.0), true, &[POOR_LINK], 8);
    let drive = |steer| DriveInput { throttle: 0.4, steer, ..DriveInput::default() };
    play(&mut network, 4.0, |_, it| drop(it.world.drive(it.player, drive(0.0))));
    let (mut path, mut worst) = (Vec::<Vec3>::new(), 0.0_f32);
    for (loss, seconds) in [(1.0, 0.4), (0.05, 3.0)] {
        network.participants[0].link.loss = loss;
        play(&mut network, seconds, |_, it| {
            it.world.drive(it.player, drive(0.6)).unwrap();
            path.push(first_mount(&it.world).transform().translation);
            worst = worst.max(it.client.correction().unwrap_or_default());
        });
    }
    let jerk = path.windows(3).map(|it| (it[0] + it[2] - 2.0 * it[1]).length()).fold(0.0, f32::max);
    assert!(worst > 0.3 && jerk < worst / 5.0, "a correction of {worst} m moved the car by {jerk} m in a step");

    network.participants[0].link.loss = 1.0;
    play(&mut network, 4.0, |_, it| drop(it.world.drive(it.player, drive(-1.0))));
    network.participants[0].link.loss = 0.05;
    play(&mut network, 8.0, |_, it| {
        drop(it.world.drive(it.player, DriveInput { handbrake: true, ..Default::default() }))
    });
    let [seen, truth] = [&network.participants[0].world, network.server.world()].map(|it| first_mount(it).transform());
    assert!(seen.translation.distance(truth.translation) < 0.01);
}
