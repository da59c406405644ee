//! What stops a lift.

use std::sync::Arc;

use glam::{Vec3, vec3};
use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_formats::level::Level;
use paddock_sim::{Request, STEP, Transform, World};

use super::{block, vehicle};

#[test]
fn it_waits_under_a_ceiling_for_a_car_or_a_walker_and_can_be_sent_back_down() {
    let out = Out::open(crate::support::demo()).unwrap();
    let mut level: Level = out.load("demo").unwrap();
    (level.race, level.tracks, level.vehicles) = Default::default();
    let foot = level.lifts[0].position;
    let solids =
        vec![block(foot - Vec3::Y, vec3(400.0, 2.0, 400.0)), block(foot + Vec3::Y * 6.1, vec3(20.0, 0.2, 20.0))];
    let collision = Collision { surfaces: vec![String::new()], meshes: Vec::new(), solids };
    for is_driving in [true, false] {
        let (mut world, player) = World::from_level(&out, &level, &collision, STEP).unwrap();
        world.place_rider(player, foot + Vec3::Y * 0.1, 0.0).unwrap();
        let mut tall = paddock_sim::Clearance::RIDER.height;
        if is_driving {
            let car = Arc::new(vehicle("safari"));
            tall = car.model.bounds.max.y;
            let car = world.add_mount("car", "safari", car, Transform::upright(foot + Vec3::Y * 0.1, 0.0));
            world.seat_at_once(player, car.seat(0)).unwrap();
        }
        let mut send = |floor: usize| {
            world.request(player, Request::Lift { lift: 0, floor }).unwrap();
            (0..600).for_each(|_| world.step());
            (world.lifts()[0].transform().translation.y - foot.y, world.lifts()[0].is_waiting())
        };
        let (height, is_waiting) = send(2);
        assert!(is_waiting && (5.4..6.0).contains(&(height + tall)), "it stands at {height} m");
        assert_eq!(send(0), (0.0, false));
    }
}
