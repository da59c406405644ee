use glam::Vec3;
use paddock_formats::collision::Shape;
use paddock_formats::model::{GroupPose, Model, Prop};
use paddock_pipeline::Kind;

use super::testing::Bake;

const CUBE: &str = "box: {along: [0, 1], up: [0, 1], across: [1, 2]}, material: iron";

fn bake(body: &str) -> Bake {
    Bake::of(Kind::Prop, &format!("kind: prop\n{}", body.replace("CUBE", CUBE)))
}

fn model(body: &str) -> Model {
    bake(body).baked::<Prop>().0
}

fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!(found.distance(expected.into()) < 0.002, "{found} is not {expected:?}");
}

#[test]
fn mirrored_copies_are_named_for_their_sides() {
    let model = model("parts: {leg: {CUBE, mirror: [across, along]}, left_arm: {CUBE, at: {up: 1}, mirror: across}}");
    let names: Vec<_> = model.parts.keys().collect();
    assert_eq!(
        names,
        ["leg_front_left", "leg_front_right", "leg_rear_left", "leg_rear_right", "left_arm", "right_arm"]
    );
    assert_near(model.parts["leg_rear_right"].min, [-2.0, 0.0, -1.0]);
}

#[test]
fn mirrored_doors_both_open_outward_and_carry_their_own_parts() {
    let model = model(
        "groups: {door: {pivot: {along: 1, across: 2}, hinge: {axis: up, range: [0, -90]}, mirror: across}}\n\
         parts: {panel: {CUBE, group: door, mirror: across}}",
    );
    assert_eq!(model.parts["panel_right"].group.as_deref(), Some("door_right"));
    let open = |group: &paddock_formats::model::Group| group.joint.rotation(-90_f32.to_radians());
    let poses: Vec<_> =
        model.groups.values().map(|group| GroupPose { rotation: open(group), offset: Vec3::ZERO }).collect();
    let transforms = model.group_transforms(&poses);
    assert_near(transforms[0].transform_point3(Vec3::new(2.0, 0.0, 0.0)), [3.0, 0.0, 1.0]);
    assert_near(transforms[1].transform_point3(Vec3::new(-2.0, 0.0, 0.0)), [-3.0, 0.0, 1.0]);
}

#[test]
fn mirrored_lettering_is_not_mirror_writing() {
    let model = model(
        "parts: {word: {text: {text: \"I\\nIIIII\", align: left, height: 1, facing: left, centre: {across: 2}}, \
         material: iron, mirror: across}, \
         top: {out_of: word, box: {along: [-9, 9], up: [0, 9], across: [0, 9]}, mirror: across}}",
    );
    // The short first line is on the reader's left: forward from the left side, and back from the right.
    assert!(model.parts["top_left"].min.z > 0.0 && model.parts["top_right"].max.z < 0.0, "{:?}", model.parts);
    assert!(model.parts["word_right"].max.x < -1.99);
}

#[test]
fn turns_go_the_documented_ways() {
    let model = model(
        "parts: {a: {CUBE}}\nsockets: {yaw: {turn: {yaw: 90}}, pitch: {turn: {pitch: 90}}, roll: {turn: {roll: 90}}}",
    );
    assert_near(model.sockets["yaw"].rotation * Vec3::Z, [1.0, 0.0, 0.0]);
    assert_near(model.sockets["pitch"].rotation * Vec3::Z, [0.0, 1.0, 0.0]);
    assert_near(model.sockets["roll"].rotation * Vec3::X, [0.0, 1.0, 0.0]);
}

#[test]
fn a_used_prop_takes_parameters_and_brings_its_sockets() {
    let model = model("parts: {helm: {use: steering_wheel, with: {radius: 30 cm}, scale: 2, at: {up: 1}}}");
    assert_near(model.sockets["helm_grip_left"].position, [0.6 * 0.866, 1.3, 0.0]);
    assert!(model.colliders.len() > 1 && model.colliders.keys().all(|name| name.starts_with("helm/")));
}

#[test]
fn out_of_moves_a_piece_from_one_part_to_another_and_leaves_a_gap() {
    let model = model(
        "parts: {block: {CUBE}, lid: {out_of: block, gap: 2 cm, offset: {along: 5 cm}, \
         box: {along: [-9, 9], up: [0.75, 9], across: [-9, 9]}}}",
    );
    assert_near(model.parts["block"].max, [2.0, 0.73, 1.0]);
    assert_near(model.parts["lid"].min, [1.0, 0.75, 0.05]);
    assert_eq!(model.parts["lid"].material, "iron");
}

#[test]
fn overlapping_copies_in_a_ring_cut_as_one() {
    let model = model(
        "tools: {star: {box: {along: [-9, 9], up: [0.5, 9], across: [-3, 3]}, ring: {count: 3}}}\n\
         parts: {block: {CUBE, cut: star}}",
    );
    assert_near(model.parts["block"].max, [2.0, 0.5, 1.0]);
}

#[test]
fn an_arch_collides_as_its_posts_and_lintel_and_is_open_between() {
    let model = model(
        "parts: {arch: {material: brick, extrude: {along: [0, 1], \
         outline: [[-2, 0], [-1, 0], [-1, 2], [1, 2], [1, 0], [2, 0], [2, 3], [-2, 3]]}}}",
    );
    let volume = |shape: &Shape| match shape {
        Shape::Hull { points } => crate::solid::hull(points).unwrap().volume(),
        other => panic!("{other:?}"),
    };
    let total: f32 = model.colliders.values().map(|collider| volume(&collider.shape)).sum();
    assert!((total - 8.0).abs() < 0.01 && model.colliders.len() <= 4, "{total} in {:?}", model.colliders);
}

#[test]
fn listed_colliders_replace_the_derived_ones() {
    let model = model("parts: {a: {CUBE}, b: {CUBE, at: {up: 1}}}\ncolliders: {low: {around: [a, b], up: [0, 1.5]}}");
    assert_eq!(model.colliders.keys().collect::<Vec<_>>(), ["low"]);
    let Shape::Hull { points } = &model.colliders["low"].shape else { panic!() };
    assert_eq!((points.len(), crate::solid::bounds_of(points.clone()).unwrap().max.y), (8, 1.5));
}

#[test]
fn one_fault_gives_one_message_and_separate_faults_are_all_reported() {
    let messages = bake(
        "parts:\n  a: {sphere: {radius: 0}, material: iron}\n  b: {out_of: a, sphere: {radius: 1}}\n  \
         c: {sphere: {radius: 1}, material: irn}",
    )
    .messages;
    assert_eq!(messages, ["cannot make `a`: its `radius` must be at least 0.5 mm", "unknown material `irn`"]);
}

#[test]
fn the_drawing_shows_the_nearer_part_and_labels_the_table() {
    let bake = bake(
        "let: {top: 1 m}\ntable: {up: [top]}\n\
         parts: {a: {CUBE}, core: {sphere: {centre: {along: 0.5, up: 0.5, across: 1.5}, radius: 0.2}, material: brick}}",
    );
    let svg = std::str::from_utf8(bake.file(".svg")).unwrap();
    roxmltree::Document::parse(svg).unwrap();
    assert_eq!(svg.matches("class=\"part m_iron\"").count(), 3, "{svg}");
    assert!(svg.contains(">top 100<") && !svg.contains("m_brick"), "{svg}");
}
