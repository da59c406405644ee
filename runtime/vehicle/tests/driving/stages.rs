//! The demo's stage: tarmac, gravel, a jump and snow, against the clock.

use paddock_formats::level::Level;
use paddock_formats::track::Course;
use paddock_vehicle::race::Performance;

use super::built;
use super::race::{finish, load, wait};
use super::run::expect;

#[test]
fn six_unlike_vehicles_finish_on_the_road_with_no_reset_and_near_their_predicted_times() {
    let (out, mut best) = (built::tests_out(), Vec::new());
    for name in ["stage_field", "wet_stage_field"] {
        let (level, (track, course)): (Level, _) = (out.load(name).unwrap(), Course::load(out, "stage").unwrap());
        let (mut world, _) = load(out, name, |_| {});
        let report = finish(&mut world);
        assert_eq!(report.cars.len(), 6);
        for car in &report.cars {
            assert!(car.laps == 1 && car.resets == 0 && car.peak_offset < 1.0, "{name}: {car:?}");
            assert!(
                car.splits_s.len() == 2 && car.splits_s[0] < car.splits_s[1] && car.splits_s[1] < car.lap_times_s[0],
                "{car:?}"
            );
            let vehicle = built::vehicle(&level.race.as_ref().unwrap().racers[&car.name].vehicle);
            let predicted =
                Performance::of(&vehicle).unwrap().predicted_time(&track, &course.clone().on(&track, &level.surfaces));
            println!(
                "{name}: {} took {:.1} s, of {predicted:.1} s predicted, at an offset of {:.2}",
                car.name, car.lap_times_s[0], car.peak_offset
            );
            expect(
                &format!("{name}: {}'s time over its prediction", car.name),
                car.lap_times_s[0] / predicted,
                0.95..1.25,
            );
        }
        best.push(report.cars[0].lap_times_s[0]);

        // Each has stopped on the road, clear of the line.
        wait(&mut world, 40.0);
        for mount in world.mounts() {
            let place = course.find(mount.transform().translation);
            expect("past the finish", place.distance - track.checkpoints.last().unwrap().distance, 10.0..);
            expect("off the middle", place.offset.abs(), ..3.5);
            expect("speed", mount.velocity().length(), ..0.5);
        }
    }
    expect("the wet time over the dry", best[1] / best[0], 1.04..1.3);
}

#[test]
fn cars_leave_the_line_an_interval_apart() {
    let (mut world, _) = load(built::tests_out(), "stage_field", |_| {});
    let line = Course::load(built::tests_out(), "stage").unwrap().0.checkpoints[0].distance;
    let mut starts = Vec::new();
    while starts.len() < 6 && world.time() < 120.0 {
        world.step();
        let away = world.mounts().filter(|mount| mount.transform().translation.z > line + 1.0).count();
        starts.resize(away, world.time());
    }
    assert!(starts.len() == 6 && starts.windows(2).all(|pair| (pair[1] - pair[0] - 12.0).abs() < 1.5), "{starts:?}");
}
