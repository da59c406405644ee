//! A rider on foot.

use glam::{Quat, Vec3, vec3};
use paddock_formats::collision::Shape;
use paddock_sim::{RiderId, STEP, Transform, WalkInput, World};

use crate::fixtures::*;

/// Walks for `seconds`, and checks at every step that the rider is inside nothing. Returns the steps in the air.
fn walk(world: &mut World, rider: RiderId, input: WalkInput, seconds: f32) -> usize {
    world.walk(rider, input).unwrap();
    let in_the_air = |_: &usize| {
        world.step();
        assert!(world.has_room(position(world, rider)), "inside something at {}", position(world, rider));
        world.rider(rider).unwrap().state().airborne
    };
    (0..(seconds / STEP) as usize).filter(in_the_air).count()
}

fn towards(direction: Vec3) -> WalkInput {
    WalkInput { direction, ..WalkInput::default() }
}

/// A slope that rises towards +Z from z = 2.
fn slope(degrees: f32) -> Shape {
    let rotation = Quat::from_rotation_x(-degrees.to_radians());
    Shape::Box { centre: vec3(0.0, 0.0, 2.0) + rotation * vec3(0.0, -0.5, 9.0), size: vec3(40.0, 1.0, 20.0), rotation }
}

#[test]
fn the_pace_is_even_in_every_direction_and_across_the_seams_of_the_ground() {
    for step in 0..16 {
        let direction = Quat::from_rotation_y(step as f32 * 0.4) * Vec3::Z;
        let mut world = world(vec![]);
        let rider = stand(&mut world, -3.0 * direction.x, -3.0 * direction.z);
        walk(&mut world, rider, towards(direction), 0.5);
        let start = position(&world, rider);
        assert_eq!(walk(&mut world, rider, towards(direction), 2.001), 0);
        assert_near(position(&world, rider) - start, direction * 5.2, 0.02);
        assert_near(world.rider(rider).unwrap().state().transform.forward(), direction, 1e-3);
    }
}

#[test]
fn ground_kilometres_wide_is_as_even_as_a_small_patch() {
    let slab = scenery(vec![block(vec3(-3000.0, 0.0, -3000.0), vec3(3000.0, 1.0, 3000.0))]);
    let mut sheet = scenery(vec![]);
    sheet.meshes[0].positions.iter_mut().for_each(|corner| *corner = (*corner * 50.0).with_y(1.0));
    for ground in [slab, sheet] {
        let mut world = World::new(STEP, &ground, &Default::default());
        let rider = world.add_rider("rider", "fixture", vec3(90.0, 1.0, 70.0), 0.0);
        walk(&mut world, rider, towards(Vec3::Z), 0.5);
        let start = position(&world, rider);
        assert_eq!(walk(&mut world, rider, towards(Vec3::Z), 20.001), 0);
        assert_near(position(&world, rider), start.with_y(1.0) + Vec3::Z * 52.0, 0.02);
    }
}

#[test]
fn stairs_are_climbed_and_descended_without_leaving_them() {
    let stairs =
        (0..8).map(|step| block(vec3(-2.0, 0.0, 1.0 + 0.28 * step as f32), vec3(2.0, 0.18 * (step + 1) as f32, 20.0)));
    let mut world = world(stairs.collect());
    let rider = stand(&mut world, 0.0, 0.0);
    assert_eq!(walk(&mut world, rider, towards(Vec3::Z), 2.0), 0);
    assert!((position(&world, rider).y - 1.44).abs() < 0.02 && position(&world, rider).z > 4.5);
    assert_eq!(walk(&mut world, rider, towards(Vec3::NEG_Z), 2.5), 0);
    assert!(position(&world, rider).y.abs() < 0.02);
}

#[test]
fn a_low_ledge_is_a_step_at_any_pace_and_a_high_one_is_a_wall() {
    for (height, pace, climbed) in [(0.3, 1.0, true), (0.3, 0.25, true), (0.05, 1.0, true), (0.5, 1.0, false)] {
        let mut world = world(vec![block(vec3(-5.0, 0.0, 1.0), vec3(5.0, height, 30.0))]);
        let rider = stand(&mut world, 0.0, 0.0);
        walk(&mut world, rider, towards(Vec3::Z * pace), 3.0);
        let end = position(&world, rider);
        assert!(
            (end.y - if climbed { height } else { 0.0 }).abs() < 0.02 && (end.z > 1.0) == climbed,
            "{height}: {end}"
        );
    }
}

#[test]
fn a_slope_is_walked_up_and_stood_on_unless_it_is_too_steep() {
    for (degrees, climbed) in [(15.0, true), (40.0, true), (55.0, false)] {
        let mut world = world(vec![slope(degrees)]);
        let rider = stand(&mut world, 0.0, 0.0);
        assert_eq!(walk(&mut world, rider, towards(Vec3::Z), 3.0), 0, "{degrees}");
        walk(&mut world, rider, WalkInput::default(), 0.5);
        let rest = position(&world, rider);
        assert!(if climbed { rest.y > 1.2 } else { rest.y < 0.1 }, "{degrees}: {rest}");
        walk(&mut world, rider, WalkInput::default(), 5.0);
        assert_near(position(&world, rider), rest, 1e-3);
    }
}

#[test]
fn a_wall_is_slid_along_and_a_corner_holds_still() {
    let mut world =
        world(vec![block(vec3(-9.0, 0.0, 1.0), vec3(9.0, 3.0, 1.1)), block(vec3(6.0, 0.0, -9.0), vec3(6.1, 3.0, 9.0))]);
    let rider = stand(&mut world, 0.0, 0.0);
    let slanting = towards(vec3(0.707, 0.0, 0.707));
    walk(&mut world, rider, slanting, 2.0);
    assert!(position(&world, rider).x > 3.3, "{}", position(&world, rider));
    for _ in 0..3 {
        walk(&mut world, rider, slanting, 2.0);
        assert_near(position(&world, rider), vec3(5.69, 0.0, 0.69), 0.02);
    }
}

#[test]
fn a_jump_rises_90_cm_unless_it_meets_a_ceiling_and_cannot_be_repeated_in_the_air() {
    for (ceiling, expected) in [(9.0, 0.9), (2.2, 0.42)] {
        let mut world = world(vec![block(vec3(-5.0, ceiling, -5.0), vec3(5.0, 10.0, 5.0))]);
        let rider = stand(&mut world, 0.0, 0.0);
        let mut highest = 0.0_f32;
        for step in 0..90 {
            walk(&mut world, rider, WalkInput { jump: step < 15, ..WalkInput::default() }, STEP);
            highest = highest.max(position(&world, rider).y);
        }
        assert!((highest - expected).abs() < 0.02 && position(&world, rider).y.abs() < 0.01, "{highest}");
    }
}

#[test]
fn a_rider_pinned_between_a_mount_and_a_wall_is_not_pushed_through_it() {
    let mut world = world(vec![left_wall()]);
    let mount = park(&mut world, cabin());
    world.place_mount(mount, Transform::upright(Vec3::X * -2.0, 0.0));
    let rider = stand(&mut world, 0.5, 0.0);
    for step in 0..=45 {
        world.place_mount(mount, Transform::upright(Vec3::X * (0.05 * step as f32 - 2.0), 0.0));
        walk(&mut world, rider, WalkInput::default(), STEP);
        assert!(position(&world, rider).x < 1.2);
    }
}

#[test]
fn riders_make_room_for_each_other_and_one_who_falls_off_the_level_comes_back() {
    let mut world = world(vec![]);
    let (first, second) = (stand(&mut world, 58.0, 0.0), stand(&mut world, 58.0, 0.0));
    run(&mut world, 1.0);
    assert!(position(&world, first).distance(position(&world, second)) > 0.59);
    walk(&mut world, second, towards(Vec3::X), 2.0);
    assert!(walk(&mut world, second, WalkInput::default(), 6.0) > 100);
    assert_near(position(&world, second), vec3(58.0, 0.0, 0.0), 0.5);
}
