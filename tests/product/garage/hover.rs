//! No length of step takes the hover bike through anything.

use glam::{Vec3, vec3};
use paddock_formats::collision::{Collision, CollisionMesh};
use paddock_sim::{DriveInput, Transform};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{Ride, throttle, vehicle};

/// Half the side of the room, and its height.
const HALF: f32 = 40.0;
const HEIGHT: f32 = 6.0;

/// Four walls and a ceiling, with no thickness at all.
fn room() -> Collision {
    let plan = [(-HALF, -HALF), (-HALF, HALF), (HALF, HALF), (HALF, -HALF)];
    let positions = [0.0, HEIGHT].into_iter().flat_map(|y| plan.map(|(x, z)| vec3(x, y, z))).collect();
    let walls =
        (0..4).flat_map(|side| [[side, (side + 1) % 4, side + 4], [(side + 1) % 4, (side + 1) % 4 + 4, side + 4]]);
    let triangles: Vec<_> = walls.chain([[4, 5, 6], [4, 6, 7]]).collect();
    let mesh = CollisionMesh { positions, surfaces: vec![0; triangles.len()], triangles };
    Collision { meshes: vec![mesh], ..Collision::default() }
}

#[test]
fn flat_out_in_a_room_of_thin_walls_it_stays_inside_at_any_step() {
    let mut bike = vehicle("hover_bike");
    (bike.upkeep.damage, bike.traits.speed_caps) = (None, None);
    for (seed, dt) in (0..).zip([1.0 / 60.0, 0.05, 0.1, 0.25, 0.5, 1.0]) {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut ride = Ride::new(bike.clone(), Transform::default(), room(), dt);
        let (mut fastest, mut furthest, mut late) = (0_f32, Vec3::ZERO, 0_f32);
        for second in 0..120 {
            let steer = if random.random_bool(0.4) { random.random_range(-1.0..1.0) } else { 0.0 };
            let input = DriveInput { steer, handbrake: random.random_bool(0.4), descend: true, ..throttle(true) };
            for _ in 0..(1.0 / dt).round() as usize {
                let speed = ride.hold(dt, input);
                let at = ride.mount().transform().translation;
                assert!(at.x.abs() < HALF && at.z.abs() < HALF && (-0.5..HEIGHT).contains(&at.y), "at {at}, by {dt} s");
                (fastest, furthest) = (fastest.max(speed), furthest.max(at.abs()));
                late = if second < 90 { 0.0 } else { late.max(speed) };
            }
        }
        // It did meet the walls and the ceiling, at speed, and was not stuck there.
        assert!(furthest.x.max(furthest.z) > HALF - 2.0 && furthest.y > HEIGHT - 2.5, "{furthest}, by {dt} s");
        assert!(fastest > 20.0 && late > 5.0, "{fastest} and {late} m/s, by {dt} s");
    }
}

#[test]
fn its_floor_is_soft_and_does_not_bounce() {
    let at = Transform::upright(Vec3::Y * -0.3, 0.0);
    let mut ride = Ride::new(vehicle("hover_bike"), at, Collision::default(), paddock_sim::STEP);
    let mut height = |seconds| {
        ride.hold(seconds, DriveInput::default());
        ride.mount().transform().translation.y
    };
    let heights = [0.1; 15].map(&mut height);
    assert!(heights[0] < -0.15 && heights.is_sorted() && heights[14].abs() < 0.002, "{heights:?}");
}
