//! The land's shape, lakes and layers.

use super::*;

/// The heights along a line across the road, every 10 m, from 200 m to 900 m on its left.
fn transect(made: &Made) -> Vec<f32> {
    let ground = made.ground();
    (20..90).map(|step| ground.heights(Vec3::new(step as f32 * 10.0, 0.0, 300.0))[0]).collect()
}

fn range(heights: &[f32]) -> (f32, f32) {
    heights.iter().fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(*it), high.max(*it)))
}

#[test]
fn each_key_shapes_the_land_by_about_what_it_says() {
    let of = |keys: &str| transect(&build(&format!("{STRAIGHT}terrain: {{ {keys} }}")));
    assert_eq!(range(&of("flat: {}")), (0.0, 0.0));
    let tilted = of("slope: { across: 10% }");
    assert!((tilted[30] - 50.0).abs() < 0.1, "{tilted:?}");
    let (low, high) = range(&of("ridges: { height: 100 m, size: 300 m }"));
    assert!((50.0..=101.0).contains(&(high - low)), "{low} {high}");
    let (low, high) = range(&of("valleys: { depth: 40 m, size: 300 m }"));
    assert!((-40.1..-25.0).contains(&low) && (-5.0..=0.1).contains(&high), "{low} {high}");
    let eroded = of("slope: { along: 30% }, erosion: { depth: 20 m }");
    assert!((6.0..=27.1).contains(&(range(&eroded[20..]).1 - range(&eroded[20..]).0)), "{eroded:?}");
    assert_ne!(of("hills: { height: 9 m }"), of("hills: { height: 9 m }, seed: 2"));
}

#[test]
fn distant_hills_stand_over_the_horizon_all_round() {
    let ground = build(&format!("{OVAL}terrain: {{ hills: {{ height: 5 m, rim: 150 m }} }}")).ground();
    for way in (0..36).map(|step| crate::track::survey::rotor(f64::from(step) * 10_f64.to_radians()).as_vec2()) {
        let heights = (5..22).flat_map(|step| ground.heights(Vec3::new(way.x, 0.0, way.y) * step as f32 * 100.0));
        assert!(heights.fold(0.0, f32::max) > 40.0, "{way}");
    }
}

#[test]
fn a_road_across_a_hillside_gets_a_rock_cutting_above_and_an_embankment_below() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("step.png");
    // The land is 8 m above the road on its left, and 8 m below on its right.
    image::ImageBuffer::from_fn(400, 2, |x, _| image::Luma([if x < 200 { 0 } else { u16::MAX }])).save(&path).unwrap();
    let map = format!("{{ file: {}, along: [0, 600], across: [-200, 200], up: [-8, 8] }}", serde_json::json!(path));
    let made = build(&format!("{STRAIGHT}terrain: {{ height_map: {map}, cutting: 50 deg, embankment: 30 deg }}"));
    made.assert_sound();
    let ground = made.ground();
    for along in [100.0, 233.0, 407.0] {
        let height = |across: f32| ground.heights(Vec3::new(across, 0.0, along))[0];
        // The verge ends 7 m from the middle.
        assert!((height(10.0) - 3.0 * 1.192).abs() < 0.8 && (height(30.0) - 8.0).abs() < 0.1, "{}", height(10.0));
        assert!((height(-13.0) + 6.0 * 0.577).abs() < 0.5 && (height(-40.0) + 8.0).abs() < 0.1, "{}", height(-13.0));
        assert_eq!([12.5, -13.0].map(|across| made.surface(&ground, Vec3::new(across, 0.0, along))), ["rock", "grass"]);
    }
}

#[test]
fn a_road_with_no_heights_climbs_a_slope_and_stays_level_among_hills() {
    let road = centreline(&[(0.0, 0.0), (0.0, 600.0)], false);
    let top = |keys: &str| build(&format!("{road}terrain: {{ {keys} }}")).built.track.bounds.max.y;
    assert!((top("slope: { along: 5% }") - 30.0).abs() < 0.1);
    assert_eq!(top("hills: { height: 30 m }"), 0.0);
}

#[test]
fn a_lake_lies_in_a_basin_with_a_beach_and_no_tree_in_it() {
    let lake = "lakes: { mere: { along: [200, 400], across: [40, 160], depth: 4 m } }";
    let trees = "scatter: { trees: { use: pine, per_hectare: 100 } }";
    let made = build(&format!("{STRAIGHT}terrain: {{ hills: {{ height: 15 m }}, {lake} }}\n{trees}"));
    made.assert_sound();
    let (ground, water) = (made.ground(), made.built.track.water["mere"]);
    let (level, surface) = (water.position.y + water.depth, made.triangles("lake_mere"));
    assert!((ground.heights(water.position)[0] - water.position.y).abs() < 0.5);
    assert_eq!(made.surface(&ground, water.position), "sand");
    assert!(surface.iter().all(|[_, rim, _]| (rim.y - level).abs() < 1e-3 && ground.heights(*rim)[0] > level));
    let wet = soundness::Sheet::new(surface);
    assert!(made.placed("trees").iter().all(|tree| tree.y > level || wet.heights(*tree).is_empty()));
}

#[test]
fn layers_lie_where_they_are_told_and_colour_and_grip_change_together() {
    let layers = "layers:
    snow: { height: { above: 20 m, fade: 2 m } }
    belt: { material: forest_floor, on: grass, from_road: { above: 20 m, below: 60 m } }
    pit: { material: sand, area: { along: [250, 350], across: [-200, -100] } }";
    let made = build(&format!("{STRAIGHT}terrain:\n  slope: {{ across: 10% }}\n  {layers}"));
    made.assert_sound();
    let ground = made.ground();
    let surfaces =
        [260.0, 150.0, 44.0, 12.0, -44.0, -150.0].map(|across| made.surface(&ground, Vec3::new(across, 0.0, 300.0)));
    assert_eq!(surfaces, ["snow", "grass", "forest_floor", "grass", "forest_floor", "sand"]);
    assert_eq!(made.built.track.surfaces["snow"].sliding, ["powder"]);
    // The edge of the snow's grip is where the colour is half way to white, in both materials alike.
    let colours = made.colours("terrain");
    let edge = |material: &str| {
        let is_edge = |at: &Vec3| (at.y - 20.0).abs() < 3.0 && (0.0..600.0).contains(&at.z);
        colours
            .iter()
            .filter(|(at, _, own)| *own == material && is_edge(at))
            .map(|(at, colour, _)| (*at, *colour))
            .collect::<Vec<_>>()
    };
    let (snow, grass) = (edge("snow.blend"), edge("grass.blend"));
    let shared: Vec<_> =
        snow.iter().filter_map(|(at, own)| Some((own, grass.iter().find(|it| it.0 == *at)?.1))).collect();
    assert!(shared.len() > 5, "{}", shared.len());
    assert!(
        shared
            .iter()
            .all(|(snow, grass)| (0.1..0.65).contains(&snow.z) && snow.normalize().distance(grass.normalize()) < 0.01),
        "{shared:?}"
    );
}

#[test]
fn the_built_in_layers_leave_another_material_alone() {
    let made = build(&format!("extends: dressed_track\n{OVAL}terrain: {{ material: sand }}"));
    let materials: std::collections::BTreeSet<&str> = made.colours("terrain").iter().map(|it| it.2).collect();
    assert!(materials.iter().all(|name| ["sand.blend", "rock.blend"].contains(name)), "{materials:?}");
}

#[test]
fn the_demos_stage_is_sound_and_short_to_write() {
    let made = build_named("stage", &[]).unwrap();
    made.assert_sound();
    assert!(made.built.track.dressing.values().all(|&count| count > 0), "{:?}", made.built.track.dressing);
    assert!(include_str!("../../../../recipes/tracks/stage.yaml").lines().count() < 80);
}

#[test]
fn lakes_may_overlap_only_at_one_height() {
    let lakes = |up: i32| {
        format!(
            "a: {{ along: [100, 300], across: [80, 200], up: -5 }}, b: {{ along: [150, 350], across: [80, 200], up: {up} }}"
        )
    };
    let [level, stepped] =
        [-5, -1].map(|up| try_build(&format!("{STRAIGHT}terrain: {{ lakes: {{ {} }} }}", lakes(up))));
    assert!(level.is_ok() && stepped.err().unwrap().contains("`b`, at -1.0 m, runs into `a`, at -5.0 m"));
}
