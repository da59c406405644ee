//! Seeded random roads, most of them with corners and neighbours tighter than any real circuit's.

use std::f64::consts::TAU;

use paddock_pipeline::random::{self, Random};
use rand::Rng;

use super::*;
use crate::track::survey::rotor;

const DRESSED: &str =
    "extends: dressed_track\nterrain: { extent: 200 m }\nscatter: { oaks: null, pines: { per_km: 30 } }\n";

/// Points at random distances round a centre, so that the lap is a star whose arms are hairpins.
fn star(random: &mut Random) -> Vec<DVec2> {
    let count = random.random_range(6..16);
    let point = |index: u32| {
        rotor(TAU * (f64::from(index) + random.random_range(-0.4..0.4)) / f64::from(count))
            * random.random_range(25.0..170.0)
    };
    (0..count).map(point).collect()
}

/// Points anywhere, so that the road crosses itself.
fn tangle(random: &mut Random) -> Vec<DVec2> {
    (0..random.random_range(5..8))
        .map(|_| DVec2::new(random.random_range(0.0..450.0), random.random_range(0.0..450.0)))
        .collect()
}

fn spline(points: &[DVec2], random: &mut Random, hilly: bool) -> Result<Made, String> {
    let point = |at: &DVec2| {
        let (up, bank) = if hilly {
            (at.x * 0.04 + random.random_range(0.0..2.0), random.random_range(-6.0..6.0))
        } else {
            (0.0, 0.0)
        };
        format!(
            "{{ across: {:.2}, along: {:.2}, up: {up:.2}, bank: {bank:.1}, width: {} }}",
            at.x,
            at.y,
            random.random_range(8..16)
        )
    };
    let points: Vec<String> = points.iter().map(point).collect();
    try_build(&format!(
        "{DRESSED}centreline: {{ closed: {}, points: [{}] }}",
        random.random_bool(0.8),
        points.join(", ")
    ))
}

/// The straight lines between the points, as a survey with no rounding at its corners.
fn polygon(points: &[DVec2], random: &mut Random) -> Result<Made, String> {
    let sides = points.iter().zip(points.iter().cycle().skip(1));
    let steps = sides.flat_map(|(from, to)| {
        let count = (from.distance(*to) / 5.0).ceil();
        (0..count as u32).map(move |step| from.lerp(*to, f64::from(step) / count))
    });
    try_build_file(&survey_file(steps, random.random_range(4.0..7.5)), DRESSED)
}

fn assert_sound_or_refused(seeds: &[u32]) {
    let (mut wrong, mut refused) = (Vec::new(), Vec::new());
    for seed in seeds.iter().copied() {
        let random = &mut random::seeded(&format!("road {seed}"));
        let points = if seed % 4 == 3 { tangle(random) } else { star(random) };
        let made = if seed % 4 == 2 { polygon(&points, random) } else { spline(&points, random, seed % 4 == 1) };
        match made.map(|made| made.unsoundness()) {
            Ok(Ok(())) => {}
            Err(cause) if cause.contains("crosses itself") || cause.contains("does not fit") => refused.push(seed),
            Ok(Err(cause)) | Err(cause) => wrong.push(format!("seed {seed}: {cause}")),
        }
    }
    println!("refused: {refused:?}");
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(5 * refused.len() <= seeds.len(), "refused {refused:?}");
}

#[test]
fn random_roads_are_sound() {
    let count = std::env::var("PADDOCK_SEEDS").map_or(32, |count| count.parse().unwrap());
    assert_sound_or_refused(&Vec::from_iter(0..count));
}

#[test]
fn land_stays_under_the_lower_of_two_stacked_bridges() {
    assert_sound_or_refused(&[63, 155, 251]);
}

#[test]
fn no_lamp_reaches_over_a_higher_road() {
    assert_sound_or_refused(&[243]);
}

#[test]
fn land_falls_away_from_an_abutment() {
    assert_sound_or_refused(&[863]);
}
