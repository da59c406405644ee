//! Where scatter grows, and how features face.

use super::*;

fn strewn(keys: &str) -> Made {
    let terrain =
        "terrain: { slope: { across: 20% }, layers: { meadow: { area: { along: [100, 300], across: [-200, 200] } } } }";
    build(&format!("{STRAIGHT}{terrain}\nscatter: {{ it: {{ use: pine, {keys} }} }}"))
}

#[test]
fn each_limit_holds_and_the_density_is_what_was_asked() {
    let all = strewn("per_hectare: 40, between: [10, 110]").placed("it_");
    let beside = all.iter().filter(|at| (0.0..600.0).contains(&at.z)).count();
    assert!((430..530).contains(&beside), "{beside} in 12 hectares");
    assert!((270..400).contains(&strewn("per_km: 500, between: [10, 60], groves: 30 m").placed("it_").len()));
    let holds = |keys: &str, test: &dyn Fn(&Vec3) -> bool| {
        let placed = strewn(&format!("per_hectare: 40, {keys}")).placed("it_");
        assert!(placed.len() > 15, "{keys}: {}", placed.len());
        assert_eq!(placed.iter().find(|at| !test(at)), None, "{keys}");
    };
    holds("height: { above: 5 m, below: 15 m }", &|at| (4.9..=15.0).contains(&at.y));
    holds("on: meadow", &|at| (90.0..310.0).contains(&at.z));
    holds("on: [grass]", &|at| !(110.0..290.0).contains(&at.z));
    holds("area: { along: [0, 100], across: [-700, -600] }", &|at| (-700.0..-600.0).contains(&at.x));
    holds("between: [20, 34], side: left, from: 50 m, to: 550 m", &|at| (23.9..38.1).contains(&at.x));
}

#[test]
fn a_slope_limit_keeps_trees_off_hillsides() {
    let land = "terrain: { hills: { height: 60 m, size: 150 m } }";
    let made =
        build(&format!("{STRAIGHT}{land}\nscatter: {{ it: {{ use: pine, count: 300, slope: {{ below: 10 deg }} }} }}"));
    let ground = made.ground();
    let grade = |at: &Vec3| {
        glam::Vec2::from([Vec3::X, Vec3::Z].map(|way| ground.heights(at + way * 0.05)[0] - ground.heights(*at)[0]))
            .length()
            / 0.05
    };
    assert!(made.placed("it_").iter().filter(|at| grade(at) > 0.18).count() < 6 && made.placed("it_").len() == 300);
}

#[test]
fn a_denser_scatter_keeps_every_prop_of_a_thinner_one() {
    let [thin, dense] = [30, 90].map(|density| strewn(&format!("per_hectare: {density}")).placed("it_"));
    assert!(dense.len() > 2 * thin.len() && thin.iter().all(|tree| dense.contains(tree)));
}

#[test]
fn a_generated_prop_comes_in_variants_and_any_other_in_one() {
    let meshes = |made: Made| {
        made.built
            .scene
            .nodes
            .iter()
            .filter(|it| it.name.starts_with("it_"))
            .map(|it| it.mesh)
            .collect::<std::collections::BTreeSet<_>>()
            .len()
    };
    assert_eq!(["count: 200", "count: 200, variants: 5"].map(|keys| meshes(strewn(keys))), [3, 5]);
    assert_eq!(meshes(build(&format!("{STRAIGHT}scatter: {{ it: {{ use: bale, count: 50 }} }}"))), 1);
}

#[test]
fn far_props_can_be_spared_their_colliders() {
    let made = strewn("count: 400, collide_within: 30 m");
    let near = made
        .placed("it_")
        .iter()
        .filter(|at| at.distance(Vec3::Z * at.z.clamp(0.0, 600.0) + Vec3::Y * at.y) < 34.0)
        .count();
    assert!(near > 30 && made.built.scene.collision.solids.len().abs_diff(near) < 3, "{near}");
}

#[test]
fn a_sign_turns_to_face_the_cars_and_points_the_way_of_each_corner() {
    let esses = centreline(
        &[
            (0.0, 0.0),
            (0.0, 150.0),
            (0.0, 300.0),
            (60.0, 360.0),
            (200.0, 360.0),
            (340.0, 360.0),
            (400.0, 420.0),
            (400.0, 600.0),
        ],
        false,
    );
    let signs = "{ use: chevron, every: 20 m, where: corners, side: both, turn: 90 deg, mirror: corner }";
    let made = build(&format!("{esses}features: {{ signs: {signs} }}"));
    let (course, scene, mut hands) = (made.course(), &made.built.scene, [0; 2]);
    for node in scene.nodes.iter().filter(|node| node.name.starts_with("signs")) {
        let road = course.at(course.find(node.translation).distance);
        assert!((node.rotation * Vec3::Z).dot(road.forward) < -0.95, "{}", node.name);
        // An arrow's tip is its furthest corner at half its height.
        let arrows = scene.meshes[node.mesh.unwrap()].primitives.iter().find(|it| it.material == "lettering").unwrap();
        let across = |is_tip: bool| {
            arrows.geometry.positions.iter().filter(move |at| ((at.y - 1.2).abs() < 0.01) == is_tip).map(|at| at.x)
        };
        let way = across(true).fold(f32::MIN, f32::max) - across(false).fold(f32::MIN, f32::max);
        if road.curvature.abs() > 0.008 {
            assert_eq!(
                (node.rotation * Vec3::X * way).dot(road.leftward()) > 0.0,
                road.curvature > 0.0,
                "{}",
                node.name
            );
            hands[usize::from(road.curvature > 0.0)] += 1;
        }
    }
    assert!(hands.iter().all(|count| *count > 3), "{hands:?}");
}

#[test]
fn tape_stops_no_car() {
    let walls = |keys: &str| {
        build(&format!("{STRAIGHT}rails: {{ use: tape, post: stake{keys} }}")).built.scene.collision.meshes.len() - 1
    };
    assert_eq!(["", ", solid: false"].map(walls), [1, 0]);
}
