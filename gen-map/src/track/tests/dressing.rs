//! Features, sections and scatter.

use super::*;
use crate::track::footprint::Footprint;
use crate::track::survey::to_plan;

#[test]
fn what_is_placed_by_name_stays_put_when_an_earlier_corner_moves() {
    let dressing = "features: { stand: { use: grandstand, at: back + 20 m, side: right }, arch: { use: gantry, at: (back + entry) / 2 } }
sections: { pits: { from: back - 40 m, to: back + 40 m, kerbs: { side: left } } }";
    let [before, after] =
        [OVAL.to_owned(), OVAL.replace("along: 200", "along: 260")].map(|oval| build(&(oval + dressing)));
    assert!(after.built.track.points["back"] > before.built.track.points["back"] + 80.0);
    let extent =
        |made: &Made, name: &str| Footprint::around(DVec2::X, made.triangles(name).into_iter().flatten().map(to_plan));
    for name in ["stand", "arch", "kerb"] {
        let (before, after) = (extent(&before, name), extent(&after, name));
        assert!(
            before.half.max_element() > 5.0 && before.centre.distance(after.centre) < 1.0,
            "{name}: {before:?} {after:?}"
        );
    }
}

#[test]
fn a_section_changes_one_side_of_one_stretch() {
    let sections = "sections:
  gap: { from: 20 m, to: 80 m, verge: paving, rails: { where: nowhere, side: left } }
  wide: { from: back - 50 m, to: back + 50 m, run_off: { material: concrete, width: 8 m, side: right } }";
    let made = build(&format!("{OVAL}rails: {{}}\n{sections}"));
    made.assert_sound();
    let posts_near =
        |x: f32, z: f32| made.placed("post").iter().filter(|at| at.distance(Vec3::new(x, 0.0, z)) < 5.0).count();
    assert!(posts_near(9.0, 50.0) == 0 && posts_near(-9.0, 50.0) > 0 && posts_near(9.0, 120.0) > 0);
    assert!(posts_near(109.0, 0.0) == 0 && posts_near(114.8, 0.0) > 0, "the rail steps back for the run-off");
    let ground = made.ground();
    assert_eq!([112.0, 92.0].map(|x| made.surface(&ground, Vec3::X * x)), ["concrete", "grass"]);
    assert_eq!([50.0, 90.0].map(|z| made.surface(&ground, Vec3::new(8.0, 0.0, z))), ["paving", "grass"]);
}

#[test]
fn no_prop_of_the_demo_stands_in_another_or_off_the_ground() {
    let made = build_named("circuit", &[]).unwrap();
    let (scene, ground) = (&made.built.scene, made.ground());
    let mut standing = Vec::new();
    for (node, frame) in scene.nodes.iter().zip(scene.world_transforms()) {
        if ["grandstand", "hairpin_stand", "tyres", "lamps", "pines", "oaks"]
            .iter()
            .any(|name| node.name.starts_with(name))
        {
            let points =
                scene.meshes[node.mesh.unwrap()].primitives.iter().flat_map(|primitive| &primitive.geometry.positions);
            let low = points.filter(|point| point.y < 4.0).map(|point| to_plan(frame.transform_point3(*point)));
            standing.push((&node.name, Footprint::around(to_plan(node.rotation * Vec3::X), low)));
            assert!((ground.heights(node.translation)[0] - node.translation.y).abs() < 0.15, "{}", node.name);
        }
    }
    assert!(standing.len() > 900 && made.built.track.dressing.values().all(|&count| count > 0));
    for (index, (name, area)) in standing.iter().enumerate() {
        assert_eq!(
            standing[..index].iter().find(|(_, other)| other.overlaps(area)).map(|(other, _)| other),
            None,
            "{name}"
        );
    }
}

#[test]
fn tyres_go_on_the_outside_of_corners_only() {
    let made = build(&format!(
        "{OVAL}rails: {{}}\nfeatures: {{ tyres: {{ use: tyre_stack, where: corners, side: outside, offset: -10 cm }} }}"
    ));
    let (course, tyres) = (made.course(), made.placed("tyres"));
    assert!(tyres.len() > 200);
    assert!(tyres.iter().all(|at| at.z.abs() > 130.0 && (-9.0..-8.0).contains(&course.find(*at).offset)));
}

#[test]
fn a_tunnel_covers_and_lights_its_whole_stretch() {
    let made = build(&format!(
        "{OVAL}rails: {{}}\nfeatures: {{ tube: {{ use: tunnel, ends: tunnel_portal, from: braking, to: north }} }}"
    ));
    made.assert_sound();
    let (course, roof, stretch) =
        (made.course(), soundness::Sheet::new(made.triangles("tube")), made.built.track.sections["tube"]);
    for distance in (stretch.from as u32 + 1..stretch.to as u32).map(|metres| metres as f32) {
        let sample = course.at(distance);
        assert!([-6.0, 0.0, 6.0].iter().all(|&offset| !roof.heights(sample.point(offset)).is_empty()), "{distance}");
        assert!(
            made.built.track.lights.iter().any(|light| light.position.distance(sample.position) < light.range / 2.0)
        );
    }
}

#[test]
fn one_more_tree_moves_no_other() {
    let trees = |count: u32| {
        build(&format!("{OVAL}scatter: {{ trees: {{ use: pine, count: {count}, between: [10, 60] }} }}"))
            .placed("trees")
    };
    let (fewer, more) = (trees(200), trees(201));
    assert!(fewer.len() == 200 && more.len() == 201 && fewer.iter().all(|tree| more.contains(tree)));
}

#[test]
fn a_project_replaces_the_kerb_and_the_rail_with_props_of_its_own() {
    let kerb =
        "kind: prop\nparts: { slab: { box: { along: [0, 2], up: [0, 8 cm], across: [0, 50 cm] }, material: brick } }";
    let wall =
        "kind: prop\nparts: { wall: { box: { along: [0, 2], up: [0, 1.2], across: [0, 40 cm] }, material: concrete } }";
    let track = format!("kind: track\n{OVAL}kerbs: {{ where: everywhere }}\nrails: {{ use: barrier }}");
    let made = build_named("trial", &[("trial", &track), ("kerb", kerb), ("barrier", wall)]).unwrap();
    made.assert_sound();
    let (ground, on_kerb) = (made.ground(), Vec3::new(6.25, 0.0, 3.0));
    assert_eq!((made.surface(&ground, on_kerb), ground.heights(on_kerb)[0]), ("brick", 0.08));
    assert_eq!(made.triangles("rail").into_iter().flatten().map(|at| at.y).fold(0.0, f32::max), 1.2);
    assert!(made.placed("post").is_empty());
}
