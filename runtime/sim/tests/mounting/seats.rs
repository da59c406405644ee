//! Taking, holding, changing and leaving seats.

use glam::{Quat, vec3};
use paddock_sim::{DriveInput, Event, Look, Phase, Refusal, Request, Transform, WalkInput};

use crate::fixtures::*;

fn without_doors(events: Vec<Event>) -> Vec<Event> {
    events.into_iter().filter(|event| !matches!(event, Event::Door { .. })).collect()
}

#[test]
fn a_seats_handle_outlives_other_mounts_and_is_never_reused() {
    let mut world = world(vec![]);
    let (first, second) = (park(&mut world, cabin()), park(&mut world, cabin()));
    let seat = world.mount(second).unwrap().seat_named("rear_left").unwrap();
    assert_eq!(world.mount(second).unwrap().seats().count(), 4);
    world.remove_mount(first);
    let third = park(&mut world, cabin());
    assert!(third != first && world.seat(first.seat(DRIVER)).is_none());
    assert_eq!(world.seat(seat).unwrap().1.hips, vec3(0.4, 0.55, -0.6));
    assert!(world.seat(second.seat(4)).is_none());
}

#[test]
fn a_rider_gets_in_and_out_and_in_again_with_no_jumps() {
    let mut world = world(vec![]);
    let seat = park(&mut world, cabin()).seat(DRIVER);
    let rider = stand(&mut world, 3.0, 1.0);
    for round in 0..2 {
        for (during, after, end) in [
            (Phase::Entering, Phase::Seated, vec3(0.4, 0.55, 0.4)),
            (Phase::Leaving, Phase::OnFoot, vec3(1.4, 0.0, 0.4)),
        ] {
            let entering = during == Phase::Entering;
            if entering { world.request_mount(rider, seat) } else { world.request_dismount(rider) }.unwrap();
            let (mut steps, mut events) = (0, Vec::new());
            while phase(&world, rider) == during {
                assert_eq!(world.mount(seat.mount).unwrap().occupant(DRIVER), Some(rider));
                for request in [Request::Shuffle, Request::Reset, Request::Race] {
                    assert_eq!(world.request(rider, request), Err(Refusal::InTransition));
                }
                let before = position(&world, rider);
                events.extend(run(&mut world, paddock_sim::STEP));
                assert_near(position(&world, rider), before, 0.08);
                steps += 1;
                assert!(steps < 120);
            }
            assert!(steps > 30 && phase(&world, rider) == after);
            assert_near(position(&world, rider), end, 0.02);
            let expected = if entering { Event::Seated { rider, seat } } else { Event::Left { rider, seat } };
            assert_eq!(without_doors(events), [expected]);
            assert_eq!(world.rider(rider).unwrap().last_mount(), (round > 0 || !entering).then_some(seat.mount));
        }
        assert_eq!(world.mount(seat.mount).unwrap().occupant(DRIVER), None);
    }
}

#[test]
fn the_seats_own_door_swings_and_its_latch_sounds_on_the_first_and_last_frames() {
    let mut world = world(vec![]);
    let mount = park(&mut world, cabin());
    let rider = stand(&mut world, -2.5, -0.6);
    world.request_mount(rider, mount.seat(REAR_RIGHT)).unwrap();
    let (mut was_open, mut widest, mut latches) = (false, 0.0_f32, 0);
    for _ in 0..150 {
        world.step();
        let groups = world.mount(mount).unwrap().groups();
        assert!(groups[..REAR_RIGHT].iter().all(|door| door.rotation == Quat::IDENTITY));
        let open = groups[REAR_RIGHT].rotation.y != 0.0;
        let latch = Event::Door { mount, position: vec3(-0.9, 0.5, 0.0), open };
        assert_eq!(world.events().contains(&latch), open != was_open);
        latches += usize::from(open != was_open);
        (was_open, widest) = (open, widest.max(groups[REAR_RIGHT].rotation.to_axis_angle().1));
    }
    assert!(latches == 2 && !was_open && (widest - 1.0).abs() < 1e-3);
}

#[test]
fn of_two_requests_on_one_tick_exactly_one_is_seated() {
    let mut world = world(vec![]);
    let seat = park(&mut world, cabin()).seat(DRIVER);
    let (first, second) = (stand(&mut world, 2.0, 1.0), stand(&mut world, 2.5, 0.0));
    assert_eq!([first, second].map(|rider| world.request_mount(rider, seat)), [Ok(()), Err(Refusal::Taken)]);
    assert_eq!(without_doors(run(&mut world, 3.0)), [Event::Seated { rider: first, seat }]);
    assert_eq!(phase(&world, second), Phase::OnFoot);
    assert_near(position(&world, second), vec3(2.5, 0.0, 0.0), 0.01);
}

#[test]
fn a_seat_is_out_of_reach_from_afar_from_above_and_through_a_wall_or_the_mount() {
    let fence = block(vec3(2.0, 0.0, -8.0), vec3(2.05, 1.0, 8.0));
    let balcony = block(vec3(-3.0, 2.0, -1.0), vec3(-2.0, 2.2, 1.0));
    let mut world = world(vec![fence, balcony]);
    let mount = park(&mut world, cabin());
    for (feet, seat) in [
        (vec3(-4.5, 0.0, 0.4), PASSENGER),
        (vec3(-2.5, 2.2, 0.4), PASSENGER),
        (vec3(2.5, 0.0, 0.4), DRIVER),
        (vec3(-1.4, 0.0, 0.4), DRIVER),
    ] {
        let rider = world.add_rider("rider", "fixture", feet, 0.0);
        assert_eq!(world.request_mount(rider, mount.seat(seat)), Err(Refusal::OutOfReach), "{feet}");
    }
    let rider = stand(&mut world, -4.3, 0.4);
    assert_eq!(world.request_mount(rider, mount.seat(PASSENGER)), Ok(()));
}

#[test]
fn access_rules_bind_getting_in_and_shuffling() {
    let mut vehicle = cabin();
    vehicle.seats[DRIVER].requires = vec!["licence".to_owned()];
    let mut world = world(vec![]);
    let mount = park(&mut world, vehicle);
    let (learner, passenger) = (stand(&mut world, 2.0, 0.4), seated(&mut world, mount.seat(REAR_RIGHT)));
    assert_eq!(world.request_mount(learner, mount.seat(DRIVER)), Err(Refusal::Needs("licence".to_owned())));
    assert_eq!(world.request_shuffle(passenger), Ok(mount.seat(PASSENGER)));
    world.set_tags(learner, vec!["licence".to_owned()]).unwrap();
    assert_eq!(world.request_mount(learner, mount.seat(DRIVER)), Ok(()));
}

#[test]
fn a_shuffle_swaps_seats_in_one_call_and_skips_those_taken() {
    let mut world = world(vec![]);
    let mount = park(&mut world, cabin());
    let [rider, other] = [DRIVER, PASSENGER].map(|seat| seated(&mut world, mount.seat(seat)));
    assert_eq!(world.request_shuffle(rider), Ok(mount.seat(REAR_LEFT)));
    assert_eq!(
        [0, 1, 2, 3].map(|seat| world.mount(mount).unwrap().occupant(seat)),
        [None, Some(other), Some(rider), None]
    );
    let events =
        [Event::Left { rider, seat: mount.seat(DRIVER) }, Event::Seated { rider, seat: mount.seat(REAR_LEFT) }];
    assert_eq!(run(&mut world, 1.0), events);
    assert_near(position(&world, rider), vec3(0.4, 0.55, -0.6), 1e-4);
    for seat in [DRIVER, REAR_RIGHT] {
        seated(&mut world, mount.seat(seat));
    }
    assert_eq!(world.request_shuffle(rider), Err(Refusal::NoFreeSeat));
}

#[test]
fn every_call_made_in_the_wrong_state_gives_its_reason() {
    let mut world = world(vec![]);
    let mount = park(&mut world, cabin());
    let (walker, passenger) = (stand(&mut world, 2.0, 0.4), seated(&mut world, mount.seat(PASSENGER)));
    assert_eq!(world.request_dismount(walker), Err(Refusal::NotMounted));
    assert_eq!(world.request_shuffle(walker), Err(Refusal::NotMounted));
    assert_eq!(world.drive(walker, DriveInput::default()), Err(Refusal::NotMounted));
    assert_eq!(world.request_mount(walker, mount.seat(9)), Err(Refusal::NoSuchSeat));
    assert_eq!(world.drive(passenger, DriveInput::default()), Err(Refusal::NotDriver));
    assert_eq!(world.request(passenger, Request::Race), Err(Refusal::NotDriver));
    assert_eq!(world.walk(passenger, WalkInput::default()), Err(Refusal::AlreadyMounted));
    assert_eq!(world.request_mount(passenger, mount.seat(DRIVER)), Err(Refusal::AlreadyMounted));
    world.remove_rider(passenger);
    assert_eq!(world.request_dismount(passenger), Err(Refusal::NoSuchRider));
    assert_eq!(world.mount(mount).unwrap().occupant(PASSENGER), None);
}

#[test]
fn a_mount_with_no_doors_groups_or_motion_still_seats_a_rider() {
    let mut bench = cabin();
    bench.model.groups.clear();
    bench.seats.values_mut().for_each(|seat| seat.door = None);
    let mut world = world(vec![]);
    let seat = park(&mut world, bench).seat(DRIVER);
    let rider = stand(&mut world, 2.0, 0.4);
    world.request_mount(rider, seat).unwrap();
    assert_eq!(run(&mut world, 1.5), [Event::Seated { rider, seat }]);
    world.drive(rider, DriveInput { throttle: 1.0, steer: 1.0, ..Default::default() }).unwrap();
    run(&mut world, 1.0);
    assert_eq!(world.mount(seat.mount).unwrap().transform(), Transform::default());
}

#[test]
fn drive_input_is_clamped_and_ends_when_the_driver_leaves_the_seat() {
    let mut world = world(vec![]);
    let mount = park(&mut world, cabin());
    let rider = seated(&mut world, mount.seat(DRIVER));
    world
        .drive(rider, DriveInput { steer: -7.0, throttle: f32::NAN, brake: 0.5, shift: 3, ..Default::default() })
        .unwrap();
    for shift in [1, 0] {
        world.step();
        assert_eq!(
            world.mount(mount).unwrap().input(),
            Some(DriveInput { steer: -1.0, brake: 0.5, shift, ..Default::default() })
        );
    }
    world.request_shuffle(rider).unwrap();
    world.step();
    assert_eq!(world.mount(mount).unwrap().input(), None);
}

#[test]
fn a_seat_limits_the_look() {
    let mut world = world(vec![]);
    let seat = park(&mut world, cabin()).seat(DRIVER);
    let (walker, sitter) = (stand(&mut world, 5.0, 0.0), seated(&mut world, seat));
    let far = Look { yaw: 2.5, pitch: -1.0 };
    assert_eq!(world.look(walker, far), Ok(far));
    assert_eq!(world.look(sitter, far), Ok(Look { yaw: 90_f32.to_radians(), pitch: -30_f32.to_radians() }));
}

#[test]
fn riders_go_with_the_parts_that_their_seats_are_on() {
    let mut world = world(vec![]);
    let mount = park(&mut world, fairground());
    let [turner, tipper, still] = [DRIVER, REAR_LEFT, PASSENGER].map(|seat| seated(&mut world, mount.seat(seat)));
    world.drive(turner, DriveInput { steer: 1.0, ..Default::default() }).unwrap();
    let heights: Vec<f32> = (0..180).map(|_| (world.step(), position(&world, tipper).y).1).collect();
    assert!((world.rider(turner).unwrap().state().transform.heading() - 3.0).abs() < 1e-3);
    assert_near(position(&world, turner), Quat::from_rotation_y(3.0) * vec3(0.4, 0.55, 0.4), 1e-3);
    assert_near(position(&world, still), vec3(-0.4, 0.55, 0.4), 1e-5);
    // The seat is 60 cm from the plank's pivot, which tips 0.3 rad each way, and it has been to both ends and back.
    let swings = heights.windows(2).filter(|pair| (pair[0] < 0.55) != (pair[1] < 0.55)).count();
    let range = heights.iter().copied().fold(0.0, f32::max) - heights.iter().copied().fold(9.0, f32::min);
    assert!(swings >= 3 && (range - 1.2 * libm::sinf(0.3)).abs() < 0.005, "{swings} swings over {range} m");
}

#[test]
fn removing_a_mount_in_any_phase_stands_its_rider_on_free_ground() {
    for wanted in [Phase::Entering, Phase::Seated, Phase::Shuffling, Phase::Leaving] {
        let mut world = world(vec![left_wall()]);
        let seat = park(&mut world, cabin()).seat(PASSENGER);
        let rider = stand(&mut world, -2.0, 0.4);
        world.request_mount(rider, seat).unwrap();
        let mut events = run(&mut world, if wanted == Phase::Entering { 0.1 } else { 2.0 });
        match wanted {
            Phase::Shuffling => drop(world.request_shuffle(rider).unwrap()),
            Phase::Leaving => world.request_dismount(rider).unwrap(),
            _ => {}
        }
        events.extend(run(&mut world, 0.3));
        assert_eq!(phase(&world, rider), wanted);
        world.remove_mount(seat.mount);
        assert!(phase(&world, rider) == Phase::OnFoot && world.has_room(position(&world, rider)));
        events.extend(run(&mut world, 1.0));
        assert!(position(&world, rider).y.abs() < 0.02 && position(&world, rider).x < 1.0);
        let expected = [Event::Seated { rider, seat }, Event::Left { rider, seat }];
        assert_eq!(without_doors(events), expected[..if wanted == Phase::Entering { 0 } else { 2 }]);
    }
}
