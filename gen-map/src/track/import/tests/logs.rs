//! Sessions of several laps.

use super::*;

/// Metres outside a ring of 200 m at each of `per_lap` steps of each lap.
fn session(laps: f64, outside: impl Fn(f64) -> f64) -> Vec<DVec2> {
    (0..(laps * 200.0) as u32)
        .map(|step| f64::from(step) / 200.0)
        .map(|lap| rotor(TAU * lap) * (200.0 + outside(lap)))
        .collect()
}

/// The least and the most metres by which the lap that is read is outside that ring.
fn spread(fixes: &[DVec2]) -> (f64, f64, Vec<String>) {
    let (read, notes) = read_with(&logged(fixes), &USUAL);
    let outside = || read.points.iter().map(|point| (point.at + fixes[0]).length() - 200.0);
    (outside().fold(f64::MAX, f64::min), outside().fold(f64::MIN, f64::max), notes)
}

/// A pit lane 16 m outside the road, from a tenth of a lap before the line to a tenth after it.
fn pit_lane(from_line: f64) -> f64 {
    16.0 * crate::track::series::smoothstep((0.12 - from_line.abs()) / 0.04)
}

#[test]
fn no_session_from_the_pits_gives_the_pit_lane() {
    for laps in [1.4, 2.0, 3.0, 4.0, 7.0] {
        let in_lap = |lap: f64| if f64::fract(laps) == 0.0 { pit_lane(lap - laps) } else { 0.0 };
        let (least, most, _) = spread(&session(laps, |lap| pit_lane(lap) + in_lap(lap)));
        assert!(least > -0.5 && most < 0.5, "{laps} laps: {least} to {most}");
    }
}

#[test]
fn the_flying_laps_are_averaged_and_a_stop_among_them_is_left_out() {
    // Wide on the out-lap and the in-lap, and 2 m to each side in turn between them.
    let weave = |lap: f64| 2.0 * libm::sin(TAU * lap / 2.0) + 5.0 * (smooth(1.0 - lap) + smooth(lap - 8.0));
    let (least, most, notes) = spread(&session(9.0, weave));
    assert!(least > -0.3 && most < 0.3, "{least} to {most}");
    assert!(notes.iter().any(|note| note.contains("mean of 6 flying laps")), "{notes:?}");
    let (least, most, _) = spread(&session(7.0, |lap| pit_lane(lap - 4.0)));
    assert!(least > -0.5 && most < 0.5, "{least} to {most}");
}

fn smooth(laps: f64) -> f64 {
    crate::track::series::smoothstep(laps * 10.0)
}

#[test]
fn a_loggers_own_line_is_the_start() {
    let fixes: Vec<DVec2> = session(3.5, |_| 0.0).iter().map(degrees).collect();
    let rows = |row: &dyn Fn(usize, DVec2) -> String| {
        fixes.iter().enumerate().map(|(step, at)| row(step, *at)).collect::<String>()
    };
    let table = |lap_of: fn(usize) -> usize| {
        "lap_number,lat,lon\n".to_owned() + &rows(&|step, at| format!("{},{},{}\n", lap_of(step), at.y, at.x))
    };
    let (line, data) = (fixes[50] * 60.0, rows(&|_, at| format!("{} {}\n", at.y * 60.0, -at.x * 60.0)));
    let vbo = format!(
        "[laptiming]\nStart {} {} 0 0 ¬ Start / Finish\n[column names]\nlat long\n[data]\n{data}",
        -line.x, line.y
    );
    for text in [table(|step| (step + 150) / 200), vbo] {
        let StartLine::At(marks) = survey(&text).start else { panic!("{text}") };
        assert!(marks[0].distance(DVec2::new(-200.0, 200.0)) < 0.5, "{marks:?}");
    }
    assert_eq!(survey(&table(|step| step / 130)).start, StartLine::First, "a lap for each kilometre is no line");
}

#[test]
fn the_way_to_the_circuit_and_home_is_left_out() {
    let laps = session(4.0, |_| 0.0);
    let road = |km: u32| (1..km * 40).rev().map(|step| DVec2::new(200.0 + 25.0 * f64::from(step), 0.0));
    let cold_start = || std::iter::repeat_n(DVec2::new(-4e5, 3e5), 5);
    for fixes in [
        road(50).chain(laps.clone()).chain(road(50).rev()).collect::<Vec<_>>(),
        road(8).chain(laps.clone()).collect(),
        cold_start().chain(laps.clone()).collect(),
    ] {
        let (read, notes) = read_with(&logged(&fixes), &USUAL);
        assert!(read.closed && (path_length(&read.points) - TAU * 200.0).abs() < 15.0, "{notes:?}");
        assert!(read.points.iter().all(|point| point.at.length() < 700.0), "the origin is at the circuit");
        assert!(notes[0].contains("not on its lap"), "{notes:?}");
    }
}

#[test]
fn a_lap_that_lost_its_fix_gives_way_to_a_whole_one_or_is_noted() {
    let with_gap = |laps: f64, gap: std::ops::Range<usize>| {
        let mut fixes = session(laps, |_| 0.0);
        fixes.drain(gap);
        read_with(&logged(&fixes), &USUAL)
    };
    for first in (200..1000).step_by(100) {
        let (read, notes) = with_gap(6.0, first..first + 30);
        assert!(super::log::laps::longest_step(&read.points) < 15.0, "{first}: {notes:?}");
    }
    assert!(with_gap(1.0, 50..80).1.iter().any(|note| note.contains("no fix for 187 m")));
}
