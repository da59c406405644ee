//! Constants for what the simulation and the synthesiser make of the release's own files, as Box2D pins its hash.
//!
//! No recipe or generator has a part in them. A change that moves one changes how every user's vehicle drives or
//! sounds: if that is meant, say so in `CHANGELOG.md` and pin the new value.

use std::sync::Arc;

use gen_audio::Take;
use glam::Vec3;
use indexmap::IndexMap;
use paddock_formats::Baked;
use paddock_formats::collision::{Collision, CollisionMesh};
use paddock_formats::manifest::hash;
use paddock_formats::palette::Surface;
use paddock_formats::sound::Sound;
use paddock_sim::{DriveInput, STEP, Transform, World};

fn released<T: Baked>(name: &str) -> T {
    let path = super::stored(&format!("project/out/{}/{name}.json", T::FOLDER));
    paddock_formats::from_text(&std::fs::read(&path).unwrap(), &path).unwrap()
}

/// Strips 10 m long, level for the first 40 m and then in waves 30 cm high, with one in four of gravel.
fn ground() -> (Collision, IndexMap<String, Surface>) {
    let mut mesh = CollisionMesh::default();
    for strip in 0..=100_u16 {
        let (along, up) = (f32::from(strip) * 10.0 - 300.0, if strip > 34 && strip % 2 == 1 { 0.3 } else { 0.0 });
        mesh.positions.extend([-500.0, 500.0].map(|across| Vec3::new(across, up, along)));
    }
    mesh.triangles = (0..100).flat_map(|it| [[0, 2, 1], [1, 2, 3]].map(|face| face.map(|at| 2 * it + at))).collect();
    mesh.surfaces = (0..200).map(|triangle| u16::from(triangle % 8 >= 6)).collect();
    let surface = Surface::new;
    let surfaces =
        IndexMap::from([("tarmac".to_owned(), surface(1.0, 0.012)), ("gravel".to_owned(), surface(0.6, 0.04))]);
    (Collision { surfaces: surfaces.keys().cloned().collect(), meshes: vec![mesh], solids: Vec::new() }, surfaces)
}

/// The state after 14 s of pulling away, turning, sliding or hopping, braking and reversing.
fn drive(vehicle: &str) -> String {
    let (collision, surfaces) = ground();
    let mut world = World::new(STEP, &collision, &surfaces);
    let mount = world.add_mount(vehicle, vehicle, Arc::new(released(vehicle)), Transform::upright(Vec3::ZERO, 0.0));
    let rider = world.add_rider("driver", "mannequin", Vec3::X * 5.0, 0.0);
    let seat = world.mount(mount).unwrap().seats().next().unwrap().0;
    world.seat_at_once(rider, seat).unwrap();
    let keys = |steer, throttle, brake| DriveInput { steer, throttle, brake, ..DriveInput::default() };
    let script = [
        (30, keys(0.0, 0.0, 0.0)),
        (300, DriveInput { turbo: true, ..keys(0.0, 1.0, 0.0) }),
        (90, keys(0.4, 0.7, 0.0)),
        (60, DriveInput { handbrake: true, ..keys(-1.0, 1.0, 0.0) }),
        (60, keys(0.2, 1.0, 0.0)),
        (300, keys(0.0, 0.0, 1.0)),
    ];
    for (steps, input) in script {
        world.drive(rider, input).unwrap();
        (0..steps).for_each(|_| world.step());
    }
    let gone = world.mount(mount).unwrap().transform().translation.length();
    assert!(gone > 30.0, "the {vehicle} went only {gone} m, which pins little");
    format!("{:016x}", world.state_hash())
}

#[test]
fn the_simulation_ends_in_the_pinned_states() {
    assert_eq!(["car", "bike", "gyro"].map(drive), ["e2d8a794a2fc70fb", "53d578cbc2525198", "32f8ce33b5688c2d"]);
}

#[test]
fn a_second_of_each_engine_has_the_pinned_samples() {
    let second = |name: &str| {
        let mut take = Take::new(1.0, &[("rpm", 1500.0), ("throttle", 1.0), ("speed", 20.0), ("skid", 0.5)]);
        take.changes
            .extend([(0.4, "rpm", 1900.0), (0.7, "throttle", 0.0)].map(|(at, input, to)| (at, input.to_owned(), to)));
        let samples = take.render(&released::<Sound>(name)).unwrap();
        assert!(samples.len() == 48_000 && samples.iter().any(|sample| sample.abs() > 0.05));
        hash(&samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>())
    };
    assert_eq!(
        ["v8", "v_twin", "hum"].map(second),
        ["bd03d5d1645855e041bde7249f5f8549", "735b5c4745628b9b85e009857e18c2bb", "83e32669ed89b19eaebb375007185142"]
    );
}
