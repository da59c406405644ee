//! The racing driver and lap timing, from a course and each car's pose.
//!
//! [`Race`] is all that most hosts need. One with rules of its own, as `paddock-sim` has for players who come and go,
//! uses the parts: a [`Progress`] and [`Laps`] for each car, a [`Driver`] for each AI, and one [`Timing`].

pub(crate) mod controls;
mod driver;
mod grid;
mod lane;
mod performance;
mod plan;
mod progress;
mod time_trial;
mod timing;
mod traffic;

pub use driver::Driver;
pub use grid::{grid_slots, on_road};
pub use performance::Performance;
pub use progress::Progress;
pub use time_trial::TimeTrial;
pub use timing::{Laps, Timing};
pub use traffic::Traffic;

use std::sync::Arc;

use glam::Vec3;
use paddock_formats::level::Line;
use paddock_formats::model::Bounds;
use paddock_formats::track::{Course, Track};
use paddock_formats::vehicle::Vehicle;

use crate::{BodyState, DriveInput, NotWheeled, Transform};

/// Seconds from all drivers being ready to the start.
pub const COUNTDOWN: f32 = 3.0;
/// Metres from the pole slot within which a vehicle stands on it.
pub const POLE_REACH: f32 = 5.0;
/// A race makes room for its lap times at the start.
pub const MOST_LAPS: u32 = 1000;
/// Metres between the places that a reset tries, back along the road, and how many it tries.
const RESET_SEARCH: (f32, u8) = (2.0, 100);

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EntryError {
    #[error(transparent)]
    NotWheeled(#[from] NotWheeled),
    #[error("a driver's pace must be above 0 and at most 1, not {0}")]
    Pace(f32),
}

#[derive(Clone, Debug)]
struct Car {
    bounds: Bounds,
    position: Vec3,
    progress: Progress,
    laps: Laps,
    driver: Option<Driver>,
}

/// Cars on a course, numbered from 0 as they are added. Its clock starts with its first step. To save it, clone it.
#[derive(Debug)]
pub struct Race {
    course: Arc<Course>,
    timing: Timing,
    cars: Vec<Car>,
    now: f64,
    /// Scratch space.
    field: Vec<(usize, Traffic)>,
    near: Vec<Traffic>,
}

impl Race {
    /// With zero `laps` it is practice, which lasts [`MOST_LAPS`], as any more do. An open road is one lap.
    pub fn new(track: &Track, course: Arc<Course>, laps: u32) -> Self {
        let timing = Timing::new(track, &course, if laps == 0 { MOST_LAPS } else { laps.min(MOST_LAPS) });
        Self { timing, course, cars: Vec::new(), now: 0.0, field: Vec::new(), near: Vec::new() }
    }

    /// Makes it a race against the clock, before its first step. Cars start `seconds` apart, in the order of their numbers.
    pub fn set_interval(&mut self, seconds: f32) {
        self.timing.interval = seconds;
        for (number, car) in self.cars.iter_mut().enumerate() {
            car.driver.iter_mut().for_each(|driver| self.timing.stagger(driver, number, 0.0));
        }
    }

    pub fn timing(&self) -> &Timing {
        &self.timing
    }

    /// Adds a car that stands at `position`, behind the line. An AI drives it if it is given a line, and a pace from 0 to 1.
    pub fn add_car(&mut self, vehicle: &Vehicle, position: Vec3, ai: Option<(Line, f32)>) -> Result<usize, EntryError> {
        if let Some((_, pace)) = ai.filter(|(_, pace)| !(*pace > 0.0 && *pace <= 1.0)) {
            return Err(EntryError::Pace(pace));
        }
        let mut driver = ai.map(|(line, pace)| Driver::new(&self.course, vehicle, line, pace)).transpose()?;
        let progress = Progress::new(&self.course, position);
        if let Some(driver) = &mut driver {
            driver.begin(progress.place);
            self.timing.stagger(driver, self.cars.len(), self.now as f32);
        }
        let laps = Laps::new(self.course.gap(self.timing.start, progress.place.distance), 0.0);
        self.cars.push(Car { bounds: vehicle.model.bounds, position, progress, laps, driver });
        self.reserve();
        Ok(self.cars.len() - 1)
    }

    fn reserve(&mut self) {
        self.timing.reserve(self.cars.iter_mut().map(|car| &mut car.laps));
        self.field.reserve(self.cars.len());
        self.near.reserve(self.cars.len());
    }

    pub fn car_count(&self) -> usize {
        self.cars.len()
    }

    /// Call it before each physics step, with a body and an input for each car. It times the cars to where they now
    /// are, and replaces the input of each that an AI drives. A car whose body has a fault is passed over.
    pub fn step(&mut self, bodies: &[BodyState], inputs: &mut [DriveInput], dt: f32) {
        self.now += f64::from(dt);
        self.field.clear();
        let cars = self.cars.iter_mut().zip(bodies).zip(&*inputs).enumerate();
        for (number, ((car, body), input)) in cars.filter(|(_, ((_, body), _))| body.fault().is_none()) {
            car.position = body.transform.translation;
            let gain = car.progress.follow(&self.course, car.position);
            car.laps.watch(&self.course, &car.progress, body.velocity);
            self.timing.credit(&mut car.laps, gain, self.now, dt);
            if car.progress.on_road || car.driver.is_some() {
                let (place, driver) = (car.progress.place, car.driver.as_ref());
                self.field.push((number, Traffic::new(&self.course, place, body, car.bounds, input.throttle, driver)));
            }
        }
        Traffic::sort(&mut self.field);
        for (index, (number, me)) in self.field.iter().enumerate() {
            let Car { driver: Some(driver), laps, .. } = &mut self.cars[*number] else { continue };
            Traffic::watched(&self.course, &self.field, index, &mut self.near);
            driver.finished = laps.finish_time.is_some();
            inputs[*number] = driver.drive(&self.course, &bodies[*number], me, &self.near, dt).clamped();
        }
    }

    pub fn laps(&self, car: usize) -> Option<&Laps> {
        Some(&self.cars.get(car)?.laps)
    }

    /// From 1, for the leader.
    pub fn position(&self, car: usize) -> Option<usize> {
        let own = self.laps(car)?;
        let is_ahead = |(number, other): &(usize, &Car)| other.laps.order(own).then(number.cmp(&car)).is_lt();
        Some(1 + self.cars.iter().enumerate().filter(is_ahead).count())
    }

    /// Whether it is an AI that is stuck for good or has cut the course, and should be [reset](Self::reset).
    pub fn needs_reset(&self, car: usize) -> bool {
        self.cars
            .get(car)
            .is_some_and(|car| car.driver.as_ref().is_some_and(|it| it.needs_rescue() || car.progress.cut))
    }

    /// Gives the place on the road where a car last was by right, clear of the others. The host must put it there.
    pub fn reset(&mut self, car: usize) -> Option<Transform> {
        let own = self.cars.get(car)?;
        let (from, size) = (own.progress.credited, |car: &Car| car.bounds.min.distance(car.bounds.max));
        let is_clear = |at: &Transform| {
            let mut others = self.cars.iter().enumerate().filter(|(number, _)| *number != car);
            others.all(|(_, it)| it.position.distance(at.translation) > size(it).midpoint(size(own)))
        };
        let spot = |back: u8| on_road(&self.course.at(from - RESET_SEARCH.0 * f32::from(back)), 0.0);
        let at = (0..RESET_SEARCH.1).map(spot).find(is_clear).unwrap_or(spot(0));

        let car = &mut self.cars[car];
        (car.position, car.progress) = (at.translation, Progress::new(&self.course, at.translation));
        car.laps.count_reset(&self.course, from, car.progress.credited);
        car.driver.iter_mut().for_each(|driver| driver.begin(car.progress.place));
        Some(at)
    }
}

impl Clone for Race {
    fn clone(&self) -> Self {
        let (course, timing, cars) = (self.course.clone(), self.timing.clone(), self.cars.clone());
        let mut race = Self { course, timing, cars, now: self.now, field: Vec::new(), near: Vec::new() };
        race.reserve();
        race
    }
}
