use std::sync::Arc;

use glam::{Quat, Vec3, vec3};
use paddock_formats::Baked;
use paddock_formats::collision::{Collision, CollisionMesh, Shape, Solid};
use paddock_formats::vehicle::Vehicle;
use paddock_sim::{Event, MountId, Phase, RiderId, STEP, SeatId, Transform, World};
use serde_json::{Value, json};

pub(crate) const DRIVER: usize = 0;
pub(crate) const PASSENGER: usize = 1;
pub(crate) const REAR_LEFT: usize = 2;
pub(crate) const REAR_RIGHT: usize = 3;

pub(crate) fn block(min: Vec3, max: Vec3) -> Shape {
    Shape::Box { centre: min.midpoint(max), size: max - min, rotation: Quat::IDENTITY }
}

/// Level ground of two triangles, 120 m square, with `shapes` on it.
pub(crate) fn scenery(shapes: Vec<Shape>) -> Collision {
    let ground = CollisionMesh {
        positions: [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| 60.0 * vec3(x, 0.0, z)).into(),
        triangles: vec![[0, 1, 2], [0, 2, 3]],
        surfaces: vec![0; 2],
    };
    let solids = shapes.into_iter().map(|shape| Solid { shape, surface: 0 }).collect();
    Collision { surfaces: vec!["stone".to_owned()], meshes: vec![ground], solids }
}

pub(crate) fn world(shapes: Vec<Shape>) -> World {
    World::new(STEP, &scenery(shapes), &Default::default())
}

/// A wall along the cabin's left, which is the driver's side, 30 cm away.
pub(crate) fn left_wall() -> Shape {
    block(vec3(1.2, 0.0, -8.0), vec3(1.3, 3.0, 8.0))
}

fn seat(role: &str, x: f32, z: f32, door: &str) -> Value {
    let side = x.signum() * 1.4;
    json!({
        "role": role, "priority": 0, "hips": [x, 0.55, z], "facing": 0, "recline": 0.3, "door": door,
        "entries": [[side, 0, z]], "exits": [[side, 0, z], [-side, 0, z], [0, 0, -2.8]], "fallback_exit": true,
        "camera": [0, 1.2, 0], "look": {"yaw": 90_f32.to_radians(), "pitch": 30_f32.to_radians()},
    })
}

fn door(x: f32, z: f32) -> Value {
    json!({"pivot": [x, 0.5, z], "joint": {"hinge": {"axis": [0, 1, 0], "range": [0, -x.signum()]}}})
}

/// A car-sized box, 1.8 by 1.4 by 4.4 m, with four seats and four doors. It stays where it is put.
pub(crate) fn cabin() -> Vehicle {
    let (min, max) = (vec3(-0.9, 0.1, -2.2), vec3(0.9, 1.4, 2.2));
    let vehicle = json!({
        "seats": {
            "driver": seat("driver", 0.4, 0.4, "front_left"),
            "passenger": seat("passenger", -0.4, 0.4, "front_right"),
            "rear_left": seat("passenger", 0.4, -0.6, "rear_left"),
            "rear_right": seat("passenger", -0.4, -0.6, "rear_right"),
        },
        "motion": "fixed",
        "model": {
            "bounds": {"min": min, "max": max},
            "groups": {
                "front_left": door(0.9, 1.0), "front_right": door(-0.9, 1.0),
                "rear_left": door(0.9, 0.0), "rear_right": door(-0.9, 0.0),
            },
            "colliders": {"body": {"surface": "paint", "shape": block(min, max)}},
        },
    });
    serde_json::from_value(vehicle).unwrap()
}

/// Seats on a platform that the driver's steering turns, and on a plank that tips by itself.
pub(crate) fn fairground() -> Vehicle {
    let mut vehicle = serde_json::to_value(cabin()).unwrap();
    vehicle["model"]["colliders"] = json!({});
    vehicle["model"]["groups"]["platform"] = json!({"pivot": [0, 0, 0], "joint": {"spin": {"axis": [0, 1, 0]}}});
    vehicle["model"]["groups"]["plank"] =
        json!({"pivot": [0, 0.5, 0], "joint": {"hinge": {"axis": [1, 0, 0], "range": [-0.3, 0.3]}}});
    vehicle["seats"]["driver"]["group"] = json!("platform");
    vehicle["seats"]["rear_left"]["group"] = json!("plank");
    vehicle["motion"] = json!({"turret": {"axes": {
        "platform": {"control": "steer", "speed": 1, "spin_up": 0.01},
        "plank": {"control": "always", "speed": 1, "spin_up": 0.2},
    }}});
    serde_json::from_value(vehicle).unwrap()
}

/// Adds `vehicle` at the origin.
pub(crate) fn park(world: &mut World, vehicle: Vehicle) -> MountId {
    vehicle.validate().unwrap();
    world.add_mount("mount", "fixture", Arc::new(vehicle), Transform::default())
}

pub(crate) fn stand(world: &mut World, x: f32, z: f32) -> RiderId {
    world.add_rider("rider", "fixture", vec3(x, 0.0, z), 0.0)
}

/// A new rider who is already in `seat`.
pub(crate) fn seated(world: &mut World, seat: SeatId) -> RiderId {
    let rider = stand(world, -20.0, -20.0);
    world.seat_at_once(rider, seat).unwrap();
    world.step();
    rider
}

pub(crate) fn position(world: &World, rider: RiderId) -> Vec3 {
    world.rider(rider).unwrap().state().transform.translation
}

pub(crate) fn phase(world: &World, rider: RiderId) -> Phase {
    world.rider(rider).unwrap().phase()
}

/// Steps for `seconds`, and returns what happened.
pub(crate) fn run(world: &mut World, seconds: f32) -> Vec<Event> {
    let step = |_| {
        world.step();
        world.events().to_vec()
    };
    (0..(seconds / STEP).round() as usize).flat_map(step).collect()
}

#[track_caller]
pub(crate) fn assert_near(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
