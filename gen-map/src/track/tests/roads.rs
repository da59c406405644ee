//! Bridges, junctions, terrain and race data.

use super::soundness::Sheet;
use super::*;

const EIGHT: [(f64, f64); 6] =
    [(-90.0, -90.0), (90.0, 90.0), (200.0, 0.0), (90.0, -90.0), (-90.0, 90.0), (-200.0, 0.0)];

#[test]
fn a_level_crossing_gets_a_bridge_with_headroom() {
    let made = build(&(centreline(&EIGHT, true) + EDGED));
    made.assert_sound();
    let (road, bridge) = (Sheet::new(made.triangles("road")), Sheet::new(made.triangles("bridge")));
    let mut under = 0;
    for point in (-24..=24).flat_map(|x| (-24..=24).map(move |z| Vec3::new(x as f32, 0.0, z as f32) / 2.0)) {
        let heights = road.heights(point);
        if heights.iter().any(|&height| height < 0.01) && heights.iter().any(|&height| height > 1.0) {
            let undersides = bridge.heights(point);
            assert!(!undersides.is_empty() && undersides.iter().all(|&height| height >= 4.5), "{undersides:?}");
            under += 1;
        }
    }
    assert!(under > 400, "{under}");
    assert!(made.built.track.steepest_grade < 0.06 && made.built.track.sections.contains_key("bridge_1"));
}

#[test]
fn a_crossing_on_the_start_line_gets_one_bridge() {
    let made = build(&(centreline(&[&[(0.0, 0.0)], &EIGHT[1..], &EIGHT[..1]].concat(), true) + EDGED));
    made.assert_sound();
    assert_eq!(made.built.track.sections.keys().collect::<Vec<_>>(), ["bridge_1"]);
}

#[test]
fn a_crossing_with_heights_keeps_them() {
    let text = centreline(&EIGHT, true).replace("across: -90.000, along: -90.000", "up: 9, across: -90, along: -90");
    let text = text
        .replace("across: 90.000, along: 90.000", "up: 9, across: 90, along: 90")
        .replace("{ across", "{ up: 0, across");
    let made = build(&(text + EDGED));
    made.assert_sound();
    assert_eq!((made.built.track.bounds.max.y, made.built.track.notes.len()), (9.0, 0));
    assert!(made.built.track.sections["bridge_1"].to < 200.0);
}

#[test]
fn side_roads_join_at_any_angle_on_either_side_and_open_the_rail() {
    let hilly = OVAL
        .replace("{ along: 200,", "{ up: 8, bank: -6, along: 200,")
        .replace("{ along: -200,", "{ up: 0, along: -200,");
    for (points, gap) in [
        ("{ across: -80 }, { across: 0 }", Vec3::new(-9.0, 0.0, 0.0)),
        ("{ across: 0, along: 20 }, { across: 60, along: 70 }", Vec3::new(9.0, 0.0, 27.5)),
        ("{ across: -40, along: -140 }, { across: 0, along: 0 }", Vec3::new(-9.0, 0.0, -31.5)),
        ("{ across: 50, along: 290 }, { across: 50, along: 200 }", Vec3::new(50.0, 0.0, 209.0)),
        ("{ across: 50, along: 120 }, { across: 50, along: 200 }", Vec3::new(50.0, 0.0, 191.0)),
    ] {
        let made = build(&format!(
            "{hilly}{EDGED}side_roads: {{ lane: {{ rails: {{}}, centreline: {{ points: [{points}] }} }} }}"
        ));
        assert_eq!(made.unsoundness(), Ok(()), "{points}");
        assert_eq!(made.surface(&made.ground(), gap), "tarmac", "{points}");
        assert!(made.triangles("rail").into_iter().flatten().all(|at| at.with_y(0.0).distance(gap) > 4.0), "{points}");
    }
}

#[test]
fn a_pit_lane_leaves_and_joins_again() {
    let lane = "{ along: -140 }, { along: -70, across: 22 }, { along: 0, across: 22 }, { along: 70, across: 22 }, { along: 140 }";
    let made = build(&format!("{OVAL}{EDGED}side_roads: {{ pits: {{ centreline: {{ points: [{lane}] }} }} }}"));
    made.assert_sound();
    let sections = &made.built.track.sections;
    assert!(sections["pits_leaves"].from > 700.0 && sections["pits_joins"].to < 160.0, "{sections:?}");
}

#[test]
fn a_road_with_no_heights_follows_a_height_map() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slope.png");
    image::ImageBuffer::from_fn(2, 2, |_, y| image::Luma([y as u16 * u16::MAX])).save(&path).unwrap();
    let map = format!("{{ file: {}, along: [-500, 500], across: [-500, 500], up: [0, 50] }}", serde_json::json!(path));
    let made = build(&format!("{OVAL}terrain: {{ height_map: {map}, extent: 300 m }}"));
    made.assert_sound();
    let ground = made.ground();
    for point in [Vec3::new(0.0, 27.5, 50.0), Vec3::new(-150.0, 15.0, -200.0)] {
        assert!((ground.heights(point)[0] - point.y).abs() < 0.1, "{:?} at {point}", ground.heights(point));
    }
}

#[test]
fn surfaces_carry_their_grip() {
    let made = build(&format!("{OVAL}run_off: {{}}\nterrain: {{ flat: {{}} }}"));
    let (ground, grip) = (made.ground(), |name: &str| made.built.track.surfaces[name].grip);
    let surfaces = [200.0, 205.9, 212.0, 240.0].map(|z| made.surface(&ground, Vec3::new(50.0, 0.0, z)));
    assert_eq!(surfaces, ["tarmac", "tarmac", "gravel", "grass"]);
    assert!(grip("tarmac") > grip("grass") && grip("tarmac") > grip("gravel"));
}

#[test]
fn the_racing_line_goes_outside_inside_outside_and_keeps_its_margin() {
    let corner = [(0.0, -300.0), (0.0, -150.0), (0.0, -30.0), (30.0, 0.0), (150.0, 0.0), (300.0, 0.0)];
    let made = build(&(centreline(&corner, false) + "race: { line_margin: 1.5 m }"));
    let course = made.course();
    let offset = |distance: f32| course.at(course.length() / 2.0 + distance).line_offset;
    assert!(offset(-70.0) < -3.5 && offset(0.0) > 4.4 && offset(70.0) < -3.5, "{:?}", [-70.0, 0.0, 70.0].map(offset));
    assert!(made.course.iter().all(|sample| sample.line_offset.abs() <= 4.5));
    let sharpest = made.course.iter().map(|sample| sample.line_curvature).fold(0.0, f32::max);
    assert!(sharpest * made.built.track.tightest_radius < 0.75, "{sharpest}");
}

#[test]
fn the_grid_stands_on_the_road_behind_the_line_facing_it() {
    let track = build(&format!("{OVAL}race: {{ grid_slots: 4 }}")).built.track;
    let places: Vec<[f32; 3]> =
        track.grid.iter().map(|slot| [slot.position.x, slot.position.z, slot.heading].map(f32::round)).collect();
    assert_eq!(places, [[2.0, -6.0, 0.0], [-2.0, -14.0, 0.0], [2.0, -22.0, 0.0], [-2.0, -30.0, 0.0]]);
    assert!(track.checkpoints[0].left.distance(Vec3::X * 6.0) < 0.01);
}

#[test]
fn a_straight_costs_few_triangles_and_its_uvs_run_along_it() {
    let made = build(&centreline(&[(0.0, 0.0), (0.0, 1200.0)], false));
    assert!(made.triangles("road").len() <= 1300);
    let scene = &made.built.scene;
    for primitive in scene.meshes.iter().filter(|mesh| mesh.name.starts_with("road")).flat_map(|mesh| &mesh.primitives)
    {
        let mut vertices = primitive.geometry.positions.iter().zip(&primitive.geometry.uvs);
        assert!(vertices.all(|(at, uv)| (uv.x - at.x).abs() < 0.01 && (uv.y - at.z).abs() < 0.01));
    }
}
