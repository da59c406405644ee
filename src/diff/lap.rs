//! What a change to a road, a surface, the weather or a vehicle does to a lap time, by the plan that the AI drives to.

use paddock_formats::level::Level;
use paddock_formats::track::{Course, Track};
use paddock_formats::vehicle::Vehicle;
use paddock_pipeline::Kind;
use paddock_vehicle::race::Performance;

use super::fact::{Fact, Unit};
use super::side::Side;

const SECONDS: Unit = Unit::new(" s", 1.0, 1);
/// A vehicle is timed on at most this many tracks.
const MOST_TRACKS: usize = 3;

/// Each time differs only in the asset `name`. All else is as the new side has it.
pub(super) fn between(kind: Kind, name: &str, sides: [&Side; 2]) -> Vec<Fact> {
    match kind {
        Kind::Track => Vec::from_iter(of_track(name, sides)),
        Kind::Level => Vec::from_iter(of_level(name, sides)),
        Kind::Vehicle => of_vehicle(name, sides),
        _ => Vec::new(),
    }
}

fn fact(track: &Track, whose: &str, times: [f32; 2]) -> Option<Fact> {
    let what = format!("predicted {} time {whose}", if track.closed { "lap" } else { "stage" });
    Fact::measured(what, times.map(|time| Some(time.into())), SECONDS)
}

fn performance(side: &Side, vehicle: &str) -> Option<Performance> {
    Performance::of(&side.baked::<Vehicle>(vehicle)?).ok()
}

fn vehicles_of(level: &Level) -> impl Iterator<Item = &String> {
    let racers = level.race.iter().flat_map(|race| race.racers.values().map(|racer| &racer.vehicle));
    racers.chain(level.vehicles.values().map(|placement| &placement.asset))
}

/// The first wheeled vehicle that one of `levels` races, or else a typical car.
fn yardstick<'a>(side: &Side, levels: impl Iterator<Item = &'a Level>) -> (String, Performance) {
    let own = levels.flat_map(vehicles_of).find_map(|name| Some((format!("of {name}"), performance(side, name)?)));
    own.unwrap_or_else(|| ("of a typical car".to_owned(), Performance::of_a_typical_car()))
}

fn of_track(name: &str, sides: [&Side; 2]) -> Option<Fact> {
    let both = [sides[0].course(name)?, sides[1].course(name)?];
    let (whose, car) = yardstick(sides[1], sides[1].levels().iter().filter(|it| it.tracks.iter().any(|it| it == name)));
    // The release did not record what a road is made of.
    let are_both_known = both.iter().all(|(track, _)| !track.road.is_empty());
    let time = |(track, course): &(Track, Course)| match are_both_known {
        true => car.predicted_time(track, course),
        false => car.predicted_time(track, &course.clone().on(&Track::default(), &track.surfaces)),
    };
    fact(&both[1].0, &whose, both.map(time))
}

/// Only if the level has surfaces of its own, as a wet one has. Otherwise the track tells of them.
fn of_level(name: &str, sides: [&Side; 2]) -> Option<Fact> {
    let levels = [sides[0].baked::<Level>(name)?, sides[1].baked::<Level>(name)?];
    let track_name = levels[1].race.as_ref().map(|race| &race.track).or(levels[1].tracks.first())?;
    let (track, course) = sides[1].course(track_name)?;
    let has_own = |(level, side): (&Level, &Side)| {
        let grips = |track: Track| {
            track.surfaces.iter().any(|(name, dry)| level.surfaces.get(name).is_some_and(|it| it.grip != dry.grip))
        };
        side.baked(track_name).is_some_and(grips)
    };
    levels.iter().zip(sides).any(has_own).then_some(())?;
    let (whose, car) = yardstick(sides[1], std::iter::once(&levels[1]));
    fact(
        track,
        &whose,
        levels.each_ref().map(|level| car.predicted_time(track, &course.clone().on(track, &level.surfaces))),
    )
}

/// On the tracks of the levels that have it, or if there are none, on any.
fn of_vehicle(name: &str, sides: [&Side; 2]) -> Vec<Fact> {
    let [Some(old), Some(new)] = sides.map(|side| performance(side, name)) else { return Vec::new() };
    let levels = sides[1].levels().iter().filter(|level| vehicles_of(level).any(|it| it == name));
    let own: Vec<&String> = levels.flat_map(|level| &level.tracks).collect();
    let tracks = sides[1].tracks().filter(|track| own.is_empty() || own.contains(track)).take(MOST_TRACKS);
    let timed = |track_name: &String| {
        let (track, course) = sides[1].course(track_name)?;
        fact(track, &format!("on {track_name}"), [&old, &new].map(|car| car.predicted_time(track, course)))
    };
    tracks.filter_map(timed).collect()
}
