//! The racing driver and lap timing.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use paddock_formats::level::{Level, Line, USUAL_PACE};
use paddock_formats::track::{Course, Track};
use paddock_vehicle::race::{MOST_LAPS, Race, grid_slots, on_road};
use paddock_vehicle::{BodyState, Conditions, DriveInput};

use crate::boundary::{check, create, explained, fill, given, slice, status, text, value};
use crate::{PaddockBodyState, PaddockBytes, PaddockDriveInput, PaddockResult, PaddockTransform, PaddockVehicle};

/// The most cars in a race, and slots on a grid.
pub const PADDOCK_MAX_CARS: usize = 1000;

/// A track's centreline, racing line, grid and checkpoints.
pub struct PaddockCourse {
    track: Track,
    course: Arc<Course>,
    grid: Vec<PaddockTransform>,
}

/// Cars on a course: their laps and positions, and the AI drivers among them.
#[derive(Clone)]
pub struct PaddockRace {
    pub(crate) race: Race,
    /// Scratch space, with an item for each car.
    bodies: Vec<BodyState>,
    inputs: Vec<DriveInput>,
}

/// The road at one distance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockRoad {
    /// Standing on the centreline, and facing along it.
    pub centre: PaddockTransform,
    pub left_width: f32,
    pub right_width: f32,
    /// How far to the left of the centreline the racing line is.
    pub line_offset: f32,
    /// Dry tarmac's is 1.
    pub grip: f32,
}

/// An AI driver. Start from paddock_default_driver_def.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockDriverDef {
    /// The share of the car's grip that it uses, above 0 and up to 1.
    pub pace: f32,
    /// Whether it takes the racing line and overtakes. If not, it keeps to the middle of the road.
    pub racing_line: bool,
}

/// One car's race. A time that it does not have yet is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockStanding {
    /// From 1, for the leader.
    pub position: usize,
    /// How many it has completed.
    pub laps: usize,
    /// Of the lap in hand.
    pub lap_time: f32,
    pub last_lap: f32,
    pub best_lap: f32,
    pub finish_time: f32,
    /// Seconds after the first car that it passed its latest checkpoint. Against the clock it may be negative.
    pub behind: f32,
    /// Metres past the start line, over all laps. It is negative on the grid.
    pub covered: f32,
    pub wrong_way: bool,
    /// It took a short cut, and gains nothing until it goes back or is reset.
    pub cut: bool,
    /// It is an AI that is stuck for good or has cut the course. Call paddock_race_reset_car.
    pub needs_reset: bool,
}

/// From a track's `map/NAME.json`, with its own GLB or that of a level which has it. `name` is that NAME.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_course_create(
    name: *const c_char,
    json: PaddockBytes,
    glb: PaddockBytes,
) -> Option<Box<PaddockCourse>> {
    create(|| {
        let (name, track, glb): (_, Track, _) = unsafe { (text(name)?, json.load()?, glb.get()?) };
        let course = Course::from_glb(glb, name, &track).map_err(|cause| format!("the GLB cannot be used: {cause}"))?;
        let grid = grid_slots(&track, &course, PADDOCK_MAX_CARS, None).into_iter().map(Into::into).collect();
        Ok(PaddockCourse { track, course: Arc::new(course), grid })
    })
}

/// Gives the road the grip that it has in a level, from that level's JSON. Call it before making a race in the wet, or the
/// AI plans for a dry road.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_course_set_level(
    course: Option<&mut PaddockCourse>,
    json: PaddockBytes,
) -> PaddockResult {
    status(|| {
        let (PaddockCourse { track, course, .. }, level) = (given!(course), unsafe { json.load::<Level>() }?);
        *course = Arc::new(Course::clone(course).on(track, &level.surfaces));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_course_destroy(course: Option<Box<PaddockCourse>>) {
    drop(course);
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_course_get_length(course: Option<&PaddockCourse>) -> f32 {
    value(|| Ok(given!(course).course.length()))
}

/// At a `distance` along the centreline, which wraps round a circuit.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_course_get_road(course: Option<&PaddockCourse>, distance: f32) -> PaddockRoad {
    value(|| {
        check((!distance.is_finite()).then_some("`distance` is not finite"))?;
        let course = &given!(course).course;
        let (road, grip) = (course.at(distance), course.grip_at(distance));
        let (left_width, right_width, line_offset) = (road.left_width, road.right_width, road.line_offset);
        Ok(PaddockRoad { centre: on_road(&road, 0.0).into(), left_width, right_width, line_offset, grip })
    })
}

/// Where cars stand at the start, pole first. There are as many as the road has room for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_course_get_grid(
    course: Option<&PaddockCourse>,
    slots: *mut PaddockTransform,
    capacity: usize,
) -> usize {
    value(|| unsafe { fill(slots, capacity, given!(course).grid.iter().copied()) })
}

/// A quick driver on the racing line.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_default_driver_def() -> PaddockDriverDef {
    PaddockDriverDef { pace: USUAL_PACE, racing_line: true }
}

/// A race of up to 1000 `laps`. With 0 it is practice. An open road is one lap.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_race_create(course: Option<&PaddockCourse>, laps: u32) -> Option<Box<PaddockRace>> {
    create(|| {
        let PaddockCourse { track, course, .. } = given!(course);
        check((laps > MOST_LAPS).then_some("a race has at most 1000 laps"))?;
        Ok(PaddockRace { race: Race::new(track, course.clone(), laps), bodies: Vec::new(), inputs: Vec::new() })
    })
}

/// Makes it a race against the clock, before its first step. Each AI car queues up to the line, and starts `seconds`
/// after the car whose number is before its own. Every car is timed from when it crosses the line.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_race_set_interval(race: Option<&mut PaddockRace>, seconds: f32) -> PaddockResult {
    status(|| {
        check((!(0.0..=3600.0).contains(&seconds)).then_some("`seconds` must be from 0 to 3600"))?;
        given!(race).race.set_interval(seconds);
        Ok(())
    })
}

/// A copy of all its state, to go back to.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_race_clone(race: Option<&PaddockRace>) -> Option<Box<PaddockRace>> {
    create(|| Ok(given!(race).clone()))
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_race_destroy(race: Option<Box<PaddockRace>>) {
    drop(race);
}

/// Adds a car behind the line. Cars are numbered from 0 as they are added. With a NULL `driver`, a player drives it.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_race_add_car(
    race: Option<&mut PaddockRace>,
    vehicle: Option<&PaddockVehicle>,
    body: Option<&PaddockBodyState>,
    driver: Option<&PaddockDriverDef>,
) -> PaddockResult {
    status(|| {
        let (PaddockRace { race, bodies, inputs }, body) = (given!(race), given!(body).checked()?);
        check((race.car_count() == PADDOCK_MAX_CARS).then_some("the race has PADDOCK_MAX_CARS already"))?;
        let ai = driver.map(|driver| (if driver.racing_line { Line::Racing } else { Line::Centre }, driver.pace));
        race.add_car(given!(vehicle).instance.vehicle(), body.transform.translation, ai).map_err(explained)?;
        bodies.push(body);
        inputs.push(DriveInput::default());
        Ok(())
    })
}

/// Call it before each physics step from the start on, with a body and an input for each car. It times the cars, and
/// replaces the input of each that an AI drives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_race_step(
    race: Option<&mut PaddockRace>,
    bodies: *const PaddockBodyState,
    inputs: *mut PaddockDriveInput,
    count: usize,
    dt: f32,
) -> PaddockResult {
    status(|| {
        let own = given!(race);
        check(
            Conditions::new(dt)
                .fault()
                .or((count != own.race.car_count()).then_some("`count` is not the number of cars")),
        )?;
        let (given_bodies, given_inputs) = unsafe { (slice(bodies, count)?, slice(inputs, count)?) };
        for (body, given) in own.bodies.iter_mut().zip(given_bodies) {
            *body = given.checked()?;
        }
        own.inputs.iter_mut().zip(given_inputs).for_each(|(input, given)| *input = (*given).into());
        own.race.step(&own.bodies, &mut own.inputs, dt);
        unsafe { fill(inputs, count, own.inputs.iter().map(|input| (*input).into())) }.map(drop)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_race_get_standing(race: Option<&PaddockRace>, car: usize) -> PaddockStanding {
    value(|| {
        let race = &given!(race).race;
        let (laps, position) = race.laps(car).zip(race.position(car)).ok_or("the race has no such car")?;
        Ok(PaddockStanding {
            position,
            laps: laps.lap_times.len(),
            lap_time: laps.lap_time,
            last_lap: laps.lap_times.last().copied().unwrap_or_default(),
            best_lap: laps.best_lap().unwrap_or_default(),
            finish_time: laps.finish_time.unwrap_or_default(),
            behind: laps.behind,
            covered: laps.covered,
            wrong_way: laps.wrong_way,
            cut: laps.cut,
            needs_reset: race.needs_reset(car),
        })
    })
}

/// A car's time at each split that it has passed in the lap in hand, or in its last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_race_get_splits(
    race: Option<&PaddockRace>,
    car: usize,
    times: *mut f32,
    capacity: usize,
) -> usize {
    value(|| {
        let laps = given!(race).race.laps(car).ok_or("the race has no such car")?;
        unsafe { fill(times, capacity, laps.splits.iter().copied()) }
    })
}

/// Gives the `place` on the road where a car last was by right, clear of the others. Put its body there, at rest, and
/// call paddock_vehicle_reset.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_race_reset_car(
    race: Option<&mut PaddockRace>,
    car: usize,
    place: Option<&mut MaybeUninit<PaddockTransform>>,
) -> PaddockResult {
    status(|| {
        given!(place).write(given!(race).race.reset(car).ok_or("the race has no such car")?.into());
        Ok(())
    })
}
