//! Faults that other road generators have had.

use std::f64::consts::TAU;

use super::soundness::Sheet;
use super::*;
use crate::track::survey::rotor;

/// The greatest angle, in degrees, between neighbouring triangles of the ground along a line.
fn worst_crease(ground: &Sheet, line: impl Iterator<Item = Vec3>) -> f32 {
    let points: Vec<Vec3> = line.map(|point| point.with_y(ground.heights(point)[0])).collect();
    let slope = |pair: &[Vec3]| (pair[1].y - pair[0].y) / (pair[1] - pair[0]).with_y(0.0).length();
    points.windows(3).map(|three| (slope(three) - slope(&three[1..])).abs().to_degrees()).fold(0.0, f32::max)
}

#[test]
fn a_centreline_fed_point_by_point_does_not_flip() {
    // A point every 25 cm, each a centimetre or two out, and some given twice.
    let point = |step: u32| rotor(TAU * f64::from(step) / 1500.0) * (60.0 + 0.02 * f64::from(step * step % 3));
    let made = try_build_file(&survey_file((0..1500).flat_map(|step| [step, step + step % 2]).map(point), 5.0), EDGED)
        .unwrap();
    made.assert_sound();
    assert!((made.built.track.length - 377.1).abs() < 0.5, "{}", made.built.track.length);
    assert!(made.course.iter().all(|sample| (sample.curvature * 60.0 - 1.0).abs() < 0.1));
}

#[test]
fn sharp_angles_neither_kink_nor_overlap() {
    for apex in [100.0, 40.0, 14.0, 5.0] {
        let made = build(
            &(centreline(&[(0.0, 0.0), (0.0, 70.0), (0.0, 150.0), (apex / 2.0, 75.0), (apex, 0.0)], false) + EDGED),
        );
        made.assert_sound();
        assert!(made.built.track.tightest_radius > 6.0, "{apex}: {}", made.built.track.tightest_radius);
    }
}

#[test]
fn a_change_of_banking_leaves_no_kink() {
    let made = build(
        "centreline: { closed: false, points: [{ along: 0 }, { along: 80, bank: 12 }, { along: 160, bank: -12 }, { along: 240 }] }",
    );
    made.assert_sound();
    let (course, ground) = (made.course(), made.ground());
    assert!((course.at(80.0).banking.to_degrees() - 12.0).abs() < 0.2);
    assert!(course.at(80.0).point(5.0).y > 1.0, "a positive bank raises the left edge");
    for offset in [-5.5, -2.0, 1.0, 5.5] {
        assert!(worst_crease(&ground, (2..470).map(|step| course.at(step as f32 / 2.0).point(offset))) < 1.5);
    }
}

#[test]
fn an_open_road_is_not_closed_by_force() {
    let horseshoe = (0..=120).map(|step| rotor(TAU * f64::from(step) / 150.0) * 100.0);
    let made = try_build_file(&survey_file(horseshoe, 5.0), EDGED).unwrap();
    made.assert_sound();
    let track = &made.built.track;
    assert!(!track.closed && (track.length - 502.6).abs() < 1.0, "{}", track.length);
    assert!(track.grid.iter().all(|slot| slot.distance > 0.0 && slot.distance < track.checkpoints[0].distance));
}

#[test]
fn a_wheel_feels_no_seam_round_the_demo_or_through_its_junction() {
    let made = build_named("circuit", &[]).unwrap();
    made.assert_sound();
    let (course, ground) = (made.course(), made.ground());
    let lap = (0..2 * course.length() as u32 + 20).map(|step| course.at(step as f32 / 2.0));
    assert!(worst_crease(&ground, lap.map(|sample| sample.point(sample.line_offset))) < 1.5);
    let from_plaza = || (0..200).map(|step| Vec3::new(1.0, 0.0, step as f32 / 2.0));
    assert!(worst_crease(&ground, from_plaza()) < 0.1);
    assert!(from_plaza().all(|point| ["paving", "tarmac"].contains(&made.surface(&ground, point))));
}

#[test]
fn close_neighbours_share_the_ground_between_them() {
    // Two 12 m straights whose centrelines are 11 m apart.
    let points = [
        (0.0, 0.0),
        (0.0, 60.0),
        (0.0, 120.0),
        (-20.0, 190.0),
        (31.0, 190.0),
        (11.0, 120.0),
        (11.0, 60.0),
        (11.0, 0.0),
    ];
    let made = build(&(centreline(&points, false) + EDGED));
    made.assert_sound();
    assert!(made.built.track.notes.iter().any(|note| note.starts_with("narrowed")), "{:?}", made.built.track.notes);
    let between = made
        .triangles("rail")
        .into_iter()
        .flatten()
        .filter(|at| (4.0..7.0).contains(&at.x) && (20.0..100.0).contains(&at.z));
    assert!(between.count() > 0, "a rail parts them");
}

#[test]
fn terrain_meets_a_road_that_climbs_across_hills() {
    let hilly =
        OVAL.replace("{ along: 200,", "{ up: 18, along: 200,").replace("{ along: -200,", "{ up: -6, along: -200,");
    let made = build(&format!("{hilly}terrain: {{ hills: {{ height: 60 m, size: 80 m }}, extent: 200 m }}"));
    made.assert_sound();
    let highest = made.triangles("terrain").into_iter().flatten().map(|corner| corner.y).fold(0.0, f32::max);
    assert!(highest > 45.0, "{highest}");
}

#[test]
fn a_kerb_keeps_its_height_and_its_stripes() {
    let made = build(&format!("{OVAL}{EDGED}"));
    let ground = made.ground();
    let stripes: Vec<&str> =
        (0..4).map(|nth| made.surface(&ground, Vec3::new(6.5, 0.0, 1.0 + 2.0 * nth as f32))).collect();
    assert_eq!(stripes, ["kerb_red", "kerb_white", "kerb_red", "kerb_white"]);
    assert!((ground.heights(Vec3::new(6.55, 0.0, 1.0))[0] - 0.035).abs() < 0.002);
    assert_eq!(ground.heights(Vec3::new(5.99, 0.0, 1.0))[0], 0.0);
}
