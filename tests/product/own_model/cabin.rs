//! Riders in a user's model, judged by casting rays at the GLB that was built.

use glam::{Affine3A, Vec3};
use paddock_formats::Out;
use paddock_formats::pose::{Bone, Side};
use paddock_rig::Character;

use super::baked::{Baked, project};
use super::driving::drives;
use super::maker::{Model, RADIUS, Shape, tyre};
use crate::support::run;

struct Face {
    corners: [Vec3; 3],
    is_opaque: bool,
    has_back: bool,
}

/// Of all but the wheels that it rolls on and steers by.
fn faces(baked: &Baked) -> Vec<Face> {
    let mut faces = Vec::new();
    for node in baked.glb.nodes().filter(|node| !node.name().unwrap_or_default().to_lowercase().contains("wheel")) {
        let place = Vec3::from(node.transform().decomposed().0);
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let (reader, material) = (primitive.reader(|_| baked.glb.blob.as_deref()), primitive.material());
            let points: Vec<Vec3> = reader.read_positions().unwrap().map(|it| Vec3::from(it) + place).collect();
            let corners: Vec<Vec3> = reader.read_indices().unwrap().into_u32().map(|at| points[at as usize]).collect();
            let (is_opaque, has_back) =
                (material.alpha_mode() != gltf::material::AlphaMode::Blend, material.double_sided());
            faces.extend(corners.as_chunks().0.iter().map(|&corners| Face { corners, is_opaque, has_back }));
        }
    }
    faces
}

impl Face {
    fn normal(&self) -> Vec3 {
        (self.corners[1] - self.corners[0]).cross(self.corners[2] - self.corners[0])
    }

    fn is_hit(&self, from: Vec3, way: Vec3) -> bool {
        let ([a, b, c], normal) = (self.corners, self.normal());
        let distance = normal.dot(a - from) / normal.dot(way);
        let point = from + way * distance;
        distance > 0.0 && [(a, b), (b, c), (c, a)].iter().all(|(p, q)| (*q - *p).cross(point - *p).dot(normal) >= 0.0)
    }
}

/// The project must have been built whole. Feet have the body above and ahead of them, no limb is beside it or under it, a
/// roof covers the head and hands, and the driver sees the road from 20 to 60 m ahead.
pub(super) fn assert_riders_belong(baked: &Baked, case: &str) {
    let character = Character::load(&Out::open(baked.sandbox.dir().join("out")).unwrap(), "mannequin").unwrap();
    let faces = faces(baked);
    let meets = |from: Vec3, way: Vec3| faces.iter().any(|face| face.is_hit(from, way));
    for (index, (name, seat)) in baked.vehicle.seats.iter().enumerate() {
        let posture = character.seating(&baked.vehicle, index).unwrap().solve(&[], 0.0);
        let places = character.places(&posture);
        let both = |bone: fn(Side) -> Bone| Side::BOTH.map(|side| places[bone(side).index()].position);
        let crown = character.skull(&posture) + Vec3::Y * character.rig().skull.radius;
        let upper = [both(Bone::hand), both(Bone::lower_arm), both(Bone::upper_arm), [crown; 2], both(Bone::lower_leg)];
        let covered = upper.into_iter().filter(|_| seat.headroom.is_some()).chain([both(Bone::toes), both(Bone::foot)]);
        for point in covered.flatten() {
            assert!(meets(point, Vec3::Y), "{case}: {name} is out at {point}");
        }
        for point in [both(Bone::toes), both(Bone::foot), both(Bone::upper_leg)].concat() {
            assert!([Vec3::Z, Vec3::NEG_Y].iter().all(|way| meets(point, *way)), "{case}: {name} is out at {point}");
        }
        let eyes = character.eyes(&posture);
        for road in [20.0, 35.0, 60.0].into_iter().filter(|_| name == "driver") {
            let is_hidden = |across: &f32| {
                let way = Vec3::new(across * road, 0.0, road) - eyes.with_x(0.0);
                faces
                    .iter()
                    .any(|it| it.is_opaque && (it.has_back || it.normal().dot(way) < 0.0) && it.is_hit(eyes, way))
            };
            let hidden = [-0.15, -0.07, 0.01, 0.08, 0.15].iter().filter(|across| is_hidden(across)).count();
            assert!(hidden <= 1, "{case}: the road is hidden at {road} m");
        }
    }
}

fn built(model: &Model) -> Baked {
    drives(project(&model.glb(&[]), "extends: builtin:sports_gear\nbody: model.glb"))
}

#[test]
fn a_single_seaters_driver_is_alone_in_its_cockpit() {
    let mut racer = Model::default();
    for (node, min, max) in [
        ("Nose", [-0.3, 0.08, 0.45], [0.3, 0.62, 2.3]),
        ("Floor", [-0.7, 0.06, -1.2], [0.7, 0.1, 0.45]),
        ("Engine", [-0.3, 0.08, -2.0], [0.3, 0.95, -0.55]),
        ("Side", [0.3, 0.08, -1.2], [0.7, 0.55, 0.45]),
        ("Side", [-0.7, 0.08, -1.2], [-0.3, 0.55, 0.45]),
        ("Rear wing", [-0.5, 0.9, -2.3], [0.5, 0.95, -1.95]),
    ] {
        racer.add(node, "Paint", Shape::block(min, max), Affine3A::IDENTITY);
    }
    for (across, along) in [(0.8, 1.55), (-0.8, 1.55), (0.8, -1.55), (-0.8, -1.55)] {
        racer.add("Tyre", "Rubber", tyre(24, 8), Affine3A::from_translation(Vec3::new(across, RADIUS, along)));
    }
    let baked = built(&racer);
    let hips = baked.vehicle.seats["driver"].hips;
    assert!(
        baked.vehicle.seats.len() == 1 && hips.x == 0.0 && (-0.45..0.1).contains(&hips.z) && hips.y < 0.45,
        "{hips}"
    );
    assert_riders_belong(&baked, "single-seater");
}

#[test]
fn doors_that_are_nodes_open_and_the_models_own_seat_is_sat_on_and_slides() {
    let mut car = Model::car(&tyre(24, 8), 0.0, 0.0).without("wheel");
    for side in [1.0_f32, -1.0] {
        let place = Affine3A::from_scale(Vec3::new(side, 1.0, 1.0));
        car.add("Door", "Paint", Shape::block([0.8, 0.3, -0.5], [0.86, 0.85, 0.6]), place);
        car.add("DoorHandle", "Chrome", Shape::block([0.86, 0.7, -0.4], [0.88, 0.73, -0.25]), place);
    }
    let cushion = Shape::block([-0.55, 0.25, -0.55], [-0.1, 0.38, 0.0]);
    let back = Shape::block([-0.55, 0.25, -0.7], [-0.1, 1.0, -0.55]);
    car.add("Seat", "Leather", cushion.with(&back, Affine3A::IDENTITY), Affine3A::IDENTITY);
    let baked = built(&car);
    let driver = &baked.vehicle.seats["driver"];
    assert!(driver.hips.abs_diff_eq(Vec3::new(-0.325, 0.49, -0.33), 0.07), "{}", driver.hips);
    assert_eq!(baked.materials_of(driver.adjust.as_ref().unwrap().group.as_deref())[0], "Leather");
    let door = driver.door.as_deref().unwrap();
    assert_eq!(baked.materials_of(Some(door)), ["Chrome", "Paint", "cabin_lining"]);
    let group = &baked.vehicle.model.groups[door];
    let paddock_formats::model::Joint::Hinge { range, .. } = group.joint else { panic!("{group:?}") };
    let open = group.pivot + group.joint.rotation(range[1]) * Vec3::NEG_Z;
    assert!(group.pivot.z == 0.6 && open.x < -1.5, "{group:?}");

    // The seats that `inspect` prints hold the stock wheel too.
    let text = run(baked.sandbox.paddock().args(["map", "inspect", "recipes/model.glb"]));
    let pasted = baked.sandbox.read("recipes/mine.yaml") + "\n" + &text[text.find("seats:").unwrap()..];
    baked.sandbox.write("recipes/mine.yaml", pasted);
    assert_eq!(Baked::of(baked.sandbox).vehicle.seats, baked.vehicle.seats);
}
