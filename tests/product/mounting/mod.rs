//! The demo's own mounts, in the simulation alone.

mod horse;
mod random_requests;
mod reset;

use std::sync::Arc;

use glam::{Quat, Vec3, vec3};
use paddock_formats::Out;
use paddock_formats::collision::{Collision, Shape, Solid};
use paddock_formats::vehicle::Vehicle;
use paddock_sim::{STEP, World};

fn vehicle(name: &str) -> Arc<Vehicle> {
    Arc::new(Out::open(crate::support::demo()).unwrap().load(name).unwrap())
}

/// Level ground, 400 m square, with a block from each first corner to each second.
fn world(blocks: &[[Vec3; 2]]) -> World {
    let ground = [vec3(-200.0, -1.0, -200.0), vec3(200.0, 0.0, 200.0)];
    let solid = |&[min, max]: &[Vec3; 2]| Solid {
        shape: Shape::Box { centre: min.midpoint(max), size: max - min, rotation: Quat::IDENTITY },
        surface: 0,
    };
    let solids = blocks.iter().chain([&ground]).map(solid).collect();
    let collision = Collision { surfaces: vec!["tarmac".to_owned()], meshes: Vec::new(), solids };
    World::new(STEP, &collision, &Default::default())
}

/// Walls 20 cm thick around the square that reaches `half` metres from the origin.
fn pen(half: f32, height: f32) -> Vec<[Vec3; 2]> {
    let outer = half + 0.2;
    let sides = [[-outer, -half], [half, outer]].into_iter().flat_map(|[from, to]| {
        [[vec3(from, 0.0, -outer), vec3(to, height, outer)], [vec3(-outer, 0.0, from), vec3(outer, height, to)]]
    });
    sides.collect()
}
