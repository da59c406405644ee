//! What a road is made of and painted with, and what is built into it.

use super::soundness::Sheet;
use super::*;

const MIXED: &str = "sections:
  loose: { from: 200 m, to: 400 m, material: gravel, ditches: { side: left } }
  winter: { from: 400 m, to: end, material: snow, snow_banks: {} }
";

#[test]
fn a_road_changes_surface_by_section_and_fades_between_them() {
    let made = build(&format!("{STRAIGHT}{MIXED}"));
    made.assert_sound();
    let (ground, track) = (made.ground(), &made.built.track);
    let surfaces = [199.0, 201.0, 399.0, 401.0].map(|along| made.surface(&ground, Vec3::new(1.0, 0.0, along)));
    assert_eq!(surfaces, ["tarmac", "gravel.packed", "gravel.packed", "snow.packed"]);
    let stretches: Vec<_> = track.road.iter().map(|it| (it.from.round(), it.surface.as_str())).collect();
    assert_eq!(stretches, [(0.0, "tarmac"), (200.0, "gravel.packed"), (400.0, "snow.packed")]);
    assert!(track.surfaces["gravel.packed"].drag < track.surfaces["gravel"].drag / 4.0);
    let colours = made.colours("road");
    let red = |along: f32| {
        colours.iter().find(|(at, ..)| (at.z - along).abs() < 0.6 && (at.x - 3.8).abs() < 0.01).unwrap().1.x
    };
    assert!(
        [192.0, 196.0, 200.0, 204.0].map(red).is_sorted_by(|a, b| a < b),
        "{:?}",
        [192.0, 196.0, 200.0, 204.0].map(red)
    );
}

#[test]
fn a_loose_road_has_a_ragged_edge_and_is_never_narrower_than_it_says() {
    let made = build(&format!("{STRAIGHT}material: gravel"));
    let edges: Vec<f32> =
        made.triangles("road").into_iter().flatten().map(|at| at.x).filter(|across| *across > 3.9).collect();
    let (least, most) = edges.iter().fold((f32::MAX, 0.0_f32), |(least, most), it| (least.min(*it), most.max(*it)));
    assert!(least >= 4.0 && most - least > 0.3 && most < 4.6, "{least} {most}");
    assert!(made.triangles("markings").is_empty() && !made.built.scene.materials.contains_key("line_white"));
}

#[test]
fn ditches_and_snow_banks_are_in_the_ground_that_wheels_feel() {
    let made = build(&format!("{STRAIGHT}{MIXED}"));
    let ground = made.ground();
    let height = |across: f32, along: f32| ground.heights(Vec3::new(across, 0.0, along))[0];
    assert!((-0.6..-0.25).contains(&height(6.1, 300.0)) && height(-6.1, 300.0) == 0.0 && height(6.1, 100.0) == 0.0);
    assert!([6.1, -6.1].iter().all(|across| (0.4..1.0).contains(&height(*across, 500.0))));
    assert_eq!(made.surface(&ground, Vec3::new(6.1, 0.0, 500.0)), "snow");
}

#[test]
fn paint_can_be_left_out_and_a_centre_line_added() {
    let painted = |keys: &str| {
        let marks = Sheet::new(build(&format!("{STRAIGHT}{keys}")).triangles("markings"));
        (0..800).filter(|step| !marks.heights(Vec3::new(0.01, 0.0, 200.05 + *step as f32 / 10.0)).is_empty()).count()
    };
    assert_eq!(
        ["", "centre_line: {}", "centre_line: { style: solid }", "centre_line: { style: double }"].map(painted),
        [0, 300, 800, 0]
    );
    assert_eq!(
        painted(
            "centre_line: { style: solid }\nsections: { gap: { from: 240 m, to: 300 m, centre_line: { style: none } } }"
        ),
        400
    );
    assert!(!build(&format!("{STRAIGHT}lines: none")).built.scene.materials.contains_key("line_white"));
}

#[test]
fn rubber_lies_on_the_racing_line() {
    let made = build(OVAL);
    let course = made.course();
    let dark: Vec<Vec3> =
        made.colours("road").into_iter().filter(|(_, colour, _)| colour.x < 0.9).map(|it| it.0).collect();
    let is_on_line =
        |at: &Vec3| (course.find(*at).offset - course.at(course.find(*at).distance).line_offset).abs() < 0.1;
    assert!(dark.len() > 100 && dark.iter().all(is_on_line));
    assert!(build(&format!("{OVAL}wear: 0")).colours("road").is_empty());
}

#[test]
fn a_jump_has_a_lip_and_a_crest_has_none_and_both_can_be_named() {
    let humps = "jumps: { leap: { at: 200 m, height: 1 m } }\ncrests: { brow: { at: 400 m } }";
    let made = build(&format!(
        "{STRAIGHT}{humps}\nfeatures: {{ post: {{ use: marshal_post, at: leap + 50 m, side: left }} }}"
    ));
    made.assert_sound();
    let ground = made.ground();
    let height = |along: f32| ground.heights(Vec3::new(1.0, 0.0, along))[0];
    assert!(
        [(200.0, 1.0), (400.0, 2.0), (170.0, 0.0), (300.0, 0.0)].iter().all(|(at, up)| (height(*at) - up).abs() < 0.01)
    );
    assert!(height(200.0) - height(199.0) > 0.1 && height(400.0) - height(399.0) < 0.01);
    assert!((made.placed("post_1")[0].z - 250.0).abs() < 0.1 && made.built.track.points["brow"] == 400.0);
}

#[test]
fn a_side_road_crosses_on_the_level_and_both_rails_open() {
    for (from, to) in
        [("across: -90, along: 0", "across: 190, along: 0"), ("across: -70, along: -60", "across: 50, along: 40")]
    {
        let lane =
            format!("{{ crossroads: true, rails: {{}}, centreline: {{ points: [{{ {from}, up: 2 }}, {{ {to} }}] }} }}");
        let made = build(&format!("{OVAL}{EDGED}side_roads: {{ lane: {lane} }}"));
        assert_eq!(made.unsoundness(), Ok(()), "{from}");
        let (road, track) = (Sheet::new(made.triangles("road")), &made.built.track);
        assert!(
            made.triangles("bridge").is_empty()
                && track.sections.contains_key("lane_joins")
                && track.sections.contains_key("lane_leaves")
        );
        for across in [-9.0, -3.0, 0.3, 9.0] {
            let point = Vec3::new(across, 0.0, if from.ends_with(" 0") { 0.3 } else { -1.67 + across / 1.2 });
            assert!(road.heights(point).iter().any(|height| height.abs() < 0.01), "{point}");
            assert!(made.triangles("rail").into_iter().flatten().all(|at| at.distance(point) > 4.0));
        }
    }
}

#[test]
fn only_a_wet_road_has_puddles_and_they_lie_on_it() {
    let recipes = concat!(env!("CARGO_MANIFEST_DIR"), "/../recipes");
    let project = Project::open(recipes, "unused", Builtins::default()).unwrap();
    let soaked = |wet| {
        let make = |job: &paddock_pipeline::Job| {
            crate::track::make_with(job, crate::palette::Palette::of(job, None)?, "", wet)
        };
        project.with_job("circuit", Kind::Track, make).result.unwrap()
    };
    let (dry, wet) = (soaked(0.0), soaked(1.0));
    let (road, puddles) = (Sheet::new(wet.triangles("road")), wet.triangles("puddles"));
    assert!(dry.triangles("puddles").is_empty() && puddles.len() > 500);
    for [a, b, c] in puddles {
        assert!(
            (b - a).cross(c - a).y > 0.0
                && road.heights(b).iter().any(|height| (0.005..0.03).contains(&(b.y - height))),
            "{b}"
        );
    }
}
