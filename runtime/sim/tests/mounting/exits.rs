//! Where getting out puts a rider.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec3};
use paddock_formats::collision::{CollisionMesh, Shape};
use paddock_formats::vehicle::Vehicle;
use paddock_sim::{Event, Phase, Refusal, RiderId, STEP, Transform, World};
use rand::{Rng, SeedableRng};

use crate::fixtures::*;

fn strict_cabin() -> Vehicle {
    let mut vehicle = cabin();
    vehicle.seats.values_mut().for_each(|seat| seat.fallback_exit = false);
    vehicle
}

fn right_wall() -> Shape {
    block(vec3(-1.3, 0.0, -8.0), vec3(-1.2, 3.0, 8.0))
}

fn back_wall() -> Shape {
    block(vec3(-1.3, 0.0, -2.4), vec3(1.3, 3.0, -2.3))
}

/// 150 cm of headroom, open only at z = -6.
fn garage() -> Vec<Shape> {
    vec![
        block(vec3(-2.6, 1.5, -6.0), vec3(2.6, 1.6, 2.6)),
        block(vec3(-2.6, 0.0, -6.0), vec3(-2.5, 1.5, 2.6)),
        block(vec3(2.5, 0.0, -6.0), vec3(2.6, 1.5, 2.6)),
        block(vec3(-2.6, 0.0, 2.5), vec3(2.6, 1.5, 2.6)),
    ]
}

/// Gets out, and returns everywhere that the rider went, ending where they stand.
fn get_out(world: &mut World, rider: RiderId) -> Result<Vec<Vec3>, Refusal> {
    world.request_dismount(rider)?;
    let mut path = Vec::new();
    while phase(world, rider) == Phase::Leaving {
        world.step();
        path.push(position(world, rider));
        assert!(path.len() < 600);
    }
    assert!(phase(world, rider) == Phase::OnFoot && world.has_room(position(world, rider)));
    Ok(path)
}

fn drivers_exit(shapes: Vec<Shape>, vehicle: Vehicle) -> Result<Vec3, Refusal> {
    let mut world = world(shapes);
    let seat = park(&mut world, vehicle).seat(DRIVER);
    let rider = seated(&mut world, seat);
    get_out(&mut world, rider).map(|path| path[path.len() - 1])
}

#[test]
fn exits_are_tried_in_order_and_then_the_roof() {
    for (walls, expected) in [
        (vec![], vec3(1.4, 0.0, 0.4)),
        (vec![left_wall()], vec3(-1.4, 0.0, 0.4)),
        (vec![left_wall(), right_wall()], vec3(0.0, 0.0, -2.8)),
        (vec![left_wall(), right_wall(), back_wall()], vec3(0.4, 1.4, 0.4)),
    ] {
        assert_near(drivers_exit(walls, cabin()).unwrap(), expected, 0.02);
    }
}

#[test]
fn the_clearance_is_176_cm() {
    let ceiling = |height: f32| vec![block(vec3(-9.0, height, -9.0), vec3(9.0, 3.0, 9.0))];
    assert!(drivers_exit(ceiling(1.78), strict_cabin()).is_ok());
    assert_eq!(drivers_exit(ceiling(1.75), strict_cabin()), Err(Refusal::NoRoom));
}

#[test]
fn room_beyond_a_wall_with_no_thickness_is_no_exit() {
    let mut collision = scenery(vec![]);
    for triangles in [vec![[0, 1, 2], [0, 2, 3]], vec![[0, 2, 1], [0, 3, 2]]] {
        let positions = vec![vec3(0.95, 0.0, -8.0), vec3(0.95, 3.0, -8.0), vec3(0.95, 3.0, 8.0), vec3(0.95, 0.0, 8.0)];
        collision.meshes.truncate(1);
        collision.meshes.push(CollisionMesh { positions, triangles, surfaces: vec![0; 2] });
        let mut world = World::new(STEP, &collision, &Default::default());
        let seat = park(&mut world, cabin()).seat(DRIVER);
        assert!(world.has_room(vec3(1.4, 0.0, 0.4)));
        assert_near(world.exit_for(seat).unwrap(), vec3(-1.4, 0.0, 0.4), 0.02);
    }
}

#[test]
fn an_exit_over_a_drop_is_passed_over() {
    let mut world = world(vec![block(vec3(-9.0, 0.0, -9.0), vec3(1.0, 3.0, 9.0))]);
    let mount = park(&mut world, cabin());
    world.place_mount(mount, Transform::upright(Vec3::Y * 3.0, 0.0));
    assert_near(world.exit_for(mount.seat(DRIVER)).unwrap(), vec3(-1.4, 3.0, 0.4), 0.02);
}

#[test]
fn from_a_low_garage_the_fallback_leaves_by_the_opening_and_not_by_the_nearer_wall_or_roof() {
    let mut world = world(garage());
    let seat = park(&mut world, cabin()).seat(DRIVER);
    let rider = seated(&mut world, seat);
    let path = get_out(&mut world, rider).unwrap();
    let end = path[path.len() - 1];
    assert!(end.z < -6.0 && end.z > -6.8 && end.y.abs() < 0.02, "{end}");
    assert!(path.iter().all(|point| point.x.abs() < 2.5 && point.y < 1.0));
}

#[test]
fn with_the_fallback_off_or_nowhere_to_go_the_rider_stays_seated() {
    assert_eq!(drivers_exit(garage(), strict_cabin()), Err(Refusal::NoRoom));
    let sealed = [garage(), vec![block(vec3(-2.6, 0.0, -6.0), vec3(2.6, 1.5, -5.9))]].concat();
    assert_eq!(drivers_exit(sealed, cabin()), Err(Refusal::NoRoom));
}

#[test]
fn from_a_mount_lying_any_way_up_beside_a_wall_the_rider_stands_on_the_same_side_of_it() {
    let mut random = rand_pcg::Pcg32::seed_from_u64(7);
    for case in 0..120 {
        let (roll, lift) = [(PI, 1.4), (PI / 2.0, 0.9), (-PI / 2.0, 0.9)][case % 3];
        let rotation = Quat::from_rotation_y(random.random_range(0.0..TAU)) * Quat::from_rotation_z(roll);
        let corners = [-0.9, 0.9]
            .into_iter()
            .flat_map(|x| [0.1, 1.4].into_iter().flat_map(move |y| [-2.2, 2.2].map(|z| vec3(x, y, z))));
        let wall = corners.map(|corner| (rotation * corner).x).fold(0.0, f32::max) + random.random_range(0.0..0.3);
        let mut world = world(vec![block(vec3(wall, 0.0, -30.0), vec3(wall + 0.05, 4.0, 30.0))]);
        let mount = park(&mut world, cabin());
        let rider = seated(&mut world, mount.seat(case % 4));
        world.place_mount(mount, Transform { translation: Vec3::Y * lift, rotation });
        let path = get_out(&mut world, rider).unwrap();
        assert!(path.iter().all(|point| point.x < wall && point.y > -0.01), "case {case}");
        assert_near(world.rider(rider).unwrap().state().transform.rotation * Vec3::Y, Vec3::Y, 1e-5);
    }
}

#[test]
fn an_exit_that_is_taken_during_the_slide_is_chosen_again() {
    for (walls, expected) in [(vec![], Some(vec3(-1.4, 0.0, 0.4))), (vec![right_wall(), back_wall()], None)] {
        let mut world = world(walls);
        let seat = park(&mut world, strict_cabin()).seat(DRIVER);
        let rider = seated(&mut world, seat);
        world.request_dismount(rider).unwrap();
        run(&mut world, 0.4);
        let neighbour = park(&mut world, cabin());
        world.place_mount(neighbour, Transform::upright(vec3(2.0, 0.0, 0.0), 0.0));
        let refused = run(&mut world, 2.0).contains(&Event::Refused { rider, reason: Refusal::NoRoom });
        assert_eq!(refused, expected.is_none());
        assert_near(position(&world, rider), expected.unwrap_or(vec3(0.4, 0.55, 0.4)), 0.02);
    }
}

#[test]
fn a_door_against_a_wall_stays_shut_while_the_rider_leaves_by_another() {
    let mut world = world(vec![left_wall()]);
    let mount = park(&mut world, cabin());
    let rider = seated(&mut world, mount.seat(DRIVER));
    world.request_dismount(rider).unwrap();
    run(&mut world, 0.5);
    let open: Vec<_> =
        world.mount(mount).unwrap().groups().iter().map(|door| door.rotation != Quat::IDENTITY).collect();
    assert_eq!(open, [false, true, false, false]);
}
