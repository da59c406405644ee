//! Which seat the prompt offers.

use glam::{Vec3, vec3};
use paddock_formats::vehicle::Vehicle;
use paddock_sim::{Cone, Offer, Refusal, Transform, heading_of};

use crate::fixtures::*;

/// The points midway between standing and sitting.
const DRIVER_DOOR: Vec3 = vec3(0.9, 0.275, 0.4);
const REAR_LEFT_DOOR: Vec3 = vec3(0.9, 0.275, -0.6);

fn offer(vehicle: Vehicle, feet: Vec3, heading: Option<f32>) -> Option<Offer> {
    let mut world = world(vec![]);
    park(&mut world, vehicle);
    let rider = stand(&mut world, feet.x, feet.z);
    world.offer(rider, heading.map(Cone::prompt))
}

fn offered(vehicle: Vehicle, feet: Vec3, heading: Option<f32>) -> Option<usize> {
    offer(vehicle, feet, heading).map(|offer| offer.seat.index)
}

#[test]
fn a_rider_on_or_past_the_entry_point_is_offered_the_door_in_front_of_them() {
    // From here the entry point itself is behind the rider, and the far door's is dead ahead.
    for x in [1.4, 1.25] {
        let offer = offer(cabin(), vec3(x, 0.0, 0.4), Some(heading_of(Vec3::NEG_X))).unwrap();
        assert_eq!((offer.seat.index, offer.refusal), (DRIVER, None));
        assert_near(offer.door, DRIVER_DOOR, 1e-5);
    }
}

#[test]
fn looking_at_a_passengers_door_beats_the_preference_for_the_driver() {
    let feet = vec3(3.0, 0.0, -0.1);
    let [to_driver, to_rear] = [DRIVER_DOOR, REAR_LEFT_DOOR].map(|door| heading_of(door - feet));
    assert!((to_driver - to_rear).abs() < 30_f32.to_radians(), "both doors must be in the cone");
    assert_eq!(offered(cabin(), feet, Some(to_rear)), Some(REAR_LEFT));
    assert_eq!(offered(cabin(), feet, Some(to_driver)), Some(DRIVER));
}

#[test]
fn looking_at_a_door_beats_the_highest_priority() {
    let mut vehicle = cabin();
    vehicle.seats[DRIVER].role = vehicle.seats[PASSENGER].role;
    vehicle.seats[DRIVER].priority = 1000;
    let feet = vec3(3.0, 0.0, -0.1);
    assert_eq!(offered(vehicle, feet, Some(heading_of(REAR_LEFT_DOOR - feet))), Some(REAR_LEFT));
}

#[test]
fn midway_between_two_doors_the_role_and_then_the_priority_break_the_tie() {
    let mut vehicle = cabin();
    vehicle.seats[REAR_LEFT].priority = 5;
    vehicle.seats[REAR_RIGHT].priority = 5;
    assert_eq!(offered(vehicle.clone(), vec3(3.0, 0.0, -0.1), Some(heading_of(Vec3::NEG_X))), Some(DRIVER));
    assert_eq!(offered(vehicle, vec3(-3.0, 0.0, -0.1), Some(heading_of(Vec3::X))), Some(REAR_RIGHT));
}

#[test]
fn without_a_cone_the_role_decides_then_the_priority_then_the_distance() {
    assert_eq!(offered(cabin(), vec3(1.5, 0.0, -0.6), None), Some(DRIVER));
    assert_eq!(offered(cabin(), vec3(-1.5, 0.0, -0.6), None), Some(REAR_RIGHT));
    let mut vehicle = cabin();
    vehicle.seats[PASSENGER].priority = 1;
    assert_eq!(offered(vehicle, vec3(-1.5, 0.0, -0.6), None), Some(PASSENGER));
}

#[test]
fn the_cone_reaches_38_degrees_to_either_side_whatever_the_height_of_the_door() {
    for hips in [0.55, 2.5] {
        let mut vehicle = cabin();
        vehicle.seats.truncate(1);
        vehicle.seats[DRIVER].hips.y = hips;
        for (degrees, seen) in [(37.5_f32, true), (-37.5, true), (38.5, false), (-38.5, false), (180.0, false)] {
            let heading = heading_of(Vec3::NEG_X) + degrees.to_radians();
            assert_eq!(offered(vehicle.clone(), vec3(1.6, 0.0, 0.4), Some(heading)).is_some(), seen, "{degrees}");
        }
    }
}

#[test]
fn a_seat_with_one_entry_blocked_and_another_free_is_offered_from_both() {
    let mut vehicle = cabin();
    vehicle.seats.truncate(1);
    vehicle.seats[DRIVER].entries.push(vec3(0.0, 0.0, 2.7));
    let mut world = world(vec![left_wall()]);
    let seat = park(&mut world, vehicle).seat(DRIVER);
    let rider = stand(&mut world, 0.8, 2.7);
    let offer = world.offer(rider, Some(Cone { heading: heading_of(Vec3::NEG_Z), half_angle: 0.1 })).unwrap();
    assert_near(offer.door, DRIVER_DOOR, 1e-5);
    assert_eq!((offer.refusal, world.request_mount(rider, seat)), (None, Ok(())));
}

#[test]
fn an_overturned_mount_can_be_got_back_into() {
    let mut world = world(vec![]);
    let mount = park(&mut world, cabin());
    let rotation = glam::Quat::from_rotation_z(std::f32::consts::PI);
    // Its entries are then more than 1.5 m up, and its seats less than 1 m.
    world.place_mount(mount, Transform { translation: Vec3::Y * 1.52, rotation });
    let rider = stand(&mut world, -1.4, 0.4);
    let offer = world.offer(rider, Some(Cone::prompt(heading_of(Vec3::X)))).unwrap();
    assert_eq!((offer.seat.index, offer.refusal), (DRIVER, None));
}

#[test]
fn a_blocked_door_is_refused_with_its_reason_until_the_mount_moves_away() {
    let mut world = world(vec![left_wall()]);
    let mount = park(&mut world, cabin());
    let rider = stand(&mut world, -1.6, 0.4);
    let ahead = Some(Cone::prompt(heading_of(Vec3::X)));
    assert_eq!(world.offer(rider, None).unwrap().seat.index, PASSENGER);
    let offered =
        |world: &paddock_sim::World| world.survey(mount).iter().map(|seat| seat.is_offered()).collect::<Vec<_>>();
    assert_eq!(offered(&world), [false, true, false, true]);
    assert_eq!(world.request_mount(rider, mount.seat(DRIVER)), Err(Refusal::DoorBlocked));

    // With the near seats taken, the only free ones are behind the wall, and the prompt says so.
    for seat in [PASSENGER, REAR_RIGHT] {
        seated(&mut world, mount.seat(seat));
    }
    assert_eq!(world.offer(rider, ahead).unwrap().refusal, Some(Refusal::DoorBlocked));
    world.place_mount(mount, Transform::upright(vec3(-5.0, 0.0, 0.0), 0.0));
    assert_eq!(offered(&world), [true, false, true, false]);
}
