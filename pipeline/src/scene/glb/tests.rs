use glam::{Vec2, Vec3};
use paddock_formats::bulk::{Bulk, Lod};
use paddock_formats::collision::{Collision, CollisionMesh, Shape};

use super::*;
use crate::scene::{Geometry, Material, Mesh};

/// A closed, smooth ring of `2 * rounds * rounds` triangles, 3 m across.
fn ring(rounds: u32) -> Geometry {
    let mut ring = Geometry::default();
    let direction = |step: u32| Vec2::from_angle(step as f32 / rounds as f32 * std::f32::consts::TAU);
    let index = |around: u32, tube: u32| around % rounds * rounds + tube % rounds;
    for (around, tube) in (0..rounds * rounds).map(|vertex| (vertex / rounds, vertex % rounds)) {
        let outward = Vec3::new(direction(around).x, 0.0, direction(around).y);
        let normal = outward * direction(tube).x + Vec3::Y * direction(tube).y;
        ring.positions.push(outward + normal * 0.5);
        ring.normals.push(normal);
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(i, j)| index(around + i, tube + j));
        ring.triangles.extend([[a, b, c], [a, c, d]]);
    }
    ring
}

fn scene_of(geometry: &Geometry) -> Scene {
    let (mut scene, mut mesh) = (Scene::default(), Mesh::named("mesh"));
    mesh.add("paint", geometry);
    scene.add_shape("node", None, mesh);
    scene
}

#[test]
fn levels_of_detail_get_coarser_and_add_no_node_mesh_or_extension() {
    let file = gltf::Gltf::from_slice(&scene_of(&ring(48)).to_glb(Profile::Default)).unwrap();
    assert_eq!((file.nodes().len(), file.meshes().len(), file.extensions_used().count()), (1, 1, 0));
    let primitive = file.meshes().next().unwrap().primitives().next().unwrap();
    assert_eq!(primitive.indices().unwrap().count(), 48 * 48 * 6);
    let extras: serde_json::Value = serde_json::from_str(primitive.extras().as_ref().unwrap().get()).unwrap();
    let lods: Vec<Lod> = serde_json::from_value(extras["lods"].clone()).unwrap();
    let counts: Vec<usize> = lods.iter().map(|lod| file.accessors().nth(lod.indices).unwrap().count()).collect();
    assert!(counts.is_sorted_by(|finer, coarser| finer > coarser), "{counts:?}");
    assert!(*counts.last().unwrap() < 48 * 48 * 6 / 20, "{counts:?}");
    assert!(lods.is_sorted_by(|finer, coarser| finer.error < coarser.error) && lods[0].error < 0.025, "{lods:?}");
}

#[test]
fn a_thin_plate_keeps_its_whole_face_at_every_level() {
    const SIDES: u32 = 40;
    let mut plate = Geometry::default();
    let corner = |step: u32, height: f32| {
        let direction = Vec2::from_angle((step % SIDES) as f32 / SIDES as f32 * std::f32::consts::TAU);
        Vec3::new(direction.y, height, direction.x)
    };
    for step in 0..SIDES {
        let [a, b, c, d] =
            [(0, 0.0), (1, 0.0), (1, 0.005), (0, 0.005)].map(|(next, height)| corner(step + next, height));
        for [a, b, c] in [[a, b, c], [a, c, d], [Vec3::Y * 0.005, d, c], [Vec3::ZERO, b, a]] {
            let normals = vec![(b - a).cross(c - a).normalize(); 3];
            plate.append(&Geometry {
                positions: vec![a, b, c],
                normals,
                triangles: vec![[0, 1, 2]],
                ..Geometry::default()
            });
        }
    }
    let scene = scene_of(&plate);
    let full = optimise::Indexed::welded(&scene.meshes[0].primitives[0], &scene).unwrap();
    let levels = lod::levels(std::slice::from_ref(&full), Some(2.0)).remove(0);
    assert!(!levels.is_empty());
    for level in levels.iter() {
        let triangles =
            level.indices.as_chunks::<3>().0.iter().map(|at| at.map(|at| full.vertices[at as usize].position));
        let raised = triangles.filter(|corners| corners.iter().all(|corner| corner.y == 0.005));
        let area: f32 = raised.map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
        assert!((area - 3.1287).abs() < 1e-3, "{area}");
    }
}

#[test]
fn different_materials_of_one_name_both_survive() {
    let coloured = |colour: Vec3| {
        let mut scene = scene_of(&ring(4));
        scene.materials.insert("paint".to_owned(), Material { colour, ..Material::default() });
        scene
    };
    let mut scene = coloured(Vec3::X);
    scene.append(coloured(Vec3::Y), None);
    scene.add_prefab("again", &coloured(Vec3::Y));
    scene.add_prefab("same", &coloured(Vec3::X));
    let worn: Vec<Vec3> =
        scene.meshes.iter().map(|mesh| scene.materials[&mesh.primitives[0].material].colour).collect();
    assert_eq!((worn, scene.materials.len()), (vec![Vec3::X, Vec3::Y, Vec3::Y, Vec3::X], 2));
}

#[test]
fn collision_and_arrays_come_back_as_they_went_in() {
    let (mut scene, ring) = (scene_of(&ring(4)), ring(5));
    let surfaces = vec![scene.collision.surface("grass"); ring.triangles.len()];
    scene.collision.meshes.push(CollisionMesh { positions: ring.positions, triangles: ring.triangles, surfaces });
    scene.collision.add_solid(Shape::Sphere { centre: Vec3::new(0.1, 7004.123, -3.0), radius: 0.3 }, "stone");
    scene.add_bulk("odd", &[1_u16, 2, 3]);
    scene.add_bulk("empty", &[0_f32; 0]);
    for profile in [Profile::Default, Profile::Godot] {
        let glb = scene.to_glb(profile);
        assert_eq!(Collision::from_glb(&glb).unwrap(), scene.collision);
        let bulk = Bulk::read(&glb).unwrap();
        assert_eq!(bulk.array::<u16>("odd").unwrap(), [1, 2, 3]);
        assert!(bulk.array::<f32>("empty").unwrap().is_empty());
        assert!(bulk.array::<f32>("odd").is_err() && bulk.array::<f32>("absent").is_err());
        assert!(Collision::from_glb(&glb[..glb.len() - 8]).is_err());
    }
}

#[test]
fn an_empty_scene_is_still_a_valid_file() {
    for profile in [Profile::Default, Profile::Web, Profile::Godot] {
        let file = gltf::Gltf::from_slice(&scene_of(&Geometry::default()).to_glb(profile)).unwrap();
        assert_eq!((file.nodes().len(), file.meshes().len(), file.buffers().len()), (1, 0, 0));
    }
}

#[test]
fn names_that_godot_would_act_on_are_changed_and_no_others() {
    for (name, safe) in [
        ("steering_wheel", "steeringWheel"),
        ("spare-WHEEL_2", "spareWHEEL_2"),
        ("top.col.001", "topCol_001"),
        ("a$vehicle_b", "a_vehicle_b"),
        ("x__rigid", "xRigid"),
        ("wheel_front_left", "wheel_front_left"),
        ("wheel", "wheel"),
        ("protocol", "protocol"),
    ] {
        assert_eq!(godot_safe_name(name), safe);
    }
}
