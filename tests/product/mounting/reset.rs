//! The reset key, on a mount that has no need of it.

use glam::{Vec3, vec3};
use paddock_sim::{Request, Transform};

use super::{vehicle, world};

#[test]
fn resetting_an_upright_mount_again_and_again_moves_it_nowhere() {
    // The turret is as if on a tower that has no collider.
    for (name, place) in [("car", Vec3::ZERO), ("horse", Vec3::ZERO), ("turret", Vec3::Y)] {
        let mut world = world(&[]);
        let mount = world.add_mount(name, name, vehicle(name), Transform::upright(place, 1.0));
        let rider = world.add_rider("rider", "", vec3(30.0, 0.0, 0.0), 0.0);
        world.seat_at_once(rider, mount.seat(0)).unwrap();
        for _ in 0..20 {
            world.request(rider, Request::Reset).unwrap();
            world.step();
        }
        let moved = world.mount(mount).unwrap().transform().translation.distance(place);
        assert!(moved < 0.05, "the {name} moved by {moved} m");
    }
}
