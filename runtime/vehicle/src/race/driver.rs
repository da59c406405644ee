//! An AI driver. It sees the road and the cars near it, and gives the input that a player would.

use std::sync::Arc;

use paddock_formats::level::Line;
use paddock_formats::motion::{GRAVITY, Motion};
use paddock_formats::track::{Course, Place, Sample};
use paddock_formats::vehicle::Vehicle;

use super::Performance;
use super::controls::{Controls, Senses};
use super::lane::Lane;
use super::plan::Plans;
use super::traffic::{self, CREEP, Traffic};
use crate::scalar::{ramp, within};
use crate::{BodyState, DriveInput, NotWheeled};

/// Metres from its lane between which a driver comes to slow for the path that leads back, and how many times
/// faster than that path allows a driver who is in lane may go.
const ASTRAY: [f32; 2] = [0.8, 3.0];
const TRUST: f32 = 1.3;
/// The share of its speed that a driver keeps off the tarmac.
const OFF_ROAD_PACE: f32 = 0.7;
/// What a straight's throttle adds, for spinning up the engine and wheels. Traction control trims any excess.
const SPIN_UP: f32 = 0.45;
/// The share of the braking that is left at full lock. More would take the front tyres' grip, and run wider still.
const TRAIL_BRAKING: f32 = 0.5;
/// Seconds at a standstill before backing up, and seconds of backing up.
const STUCK_TIME: f32 = 1.5;
const BACKING_TIME: f32 = 2.2;
const BACKING_PEDAL: f32 = 0.4;
/// A driver who has not gained this many metres in this many seconds asks to be put back on the road.
const HOPELESS: (f32, f32) = (10.0, 15.0);
/// In m/s and m/s²: how a car that waits for its start moves up to the line, and how gently it stops there.
const QUEUEING: (f32, f32) = (5.0, 1.0);
/// The least grip that a road is reckoned to have, so that nothing is divided by zero.
const LEAST_GRIP: f32 = 0.02;

/// A clone shares its plan of the lap, which takes a while to make.
#[derive(Clone, Debug)]
pub struct Driver {
    controls: Controls,
    plans: Arc<Plans>,
    lane: Lane,
    /// It has done its laps.
    pub finished: bool,
    stuck_for: f32,
    backing_for: f32,
    /// The distance at which ground was last gained, and the seconds since.
    milestone: (f32, f32),
    /// The distance at which it waits for its own start, and the seconds until then.
    held: (f32, f32),
}

impl Driver {
    /// `pace` is the share of the vehicle's grip that it uses, from 0 to 1.
    pub fn new(course: &Course, vehicle: &Vehicle, line: Line, pace: f32) -> Result<Self, NotWheeled> {
        let Motion::Wheeled(spec) = &vehicle.motion else { return Err(NotWheeled) };
        Ok(Self {
            controls: Controls::new(spec, &vehicle.wheels),
            plans: Arc::new(Plans::new(course, line, &Performance::of(vehicle)?, within(pace, 0.0, 1.0))),
            lane: Lane::default(),
            finished: false,
            stuck_for: 0.0,
            backing_for: 0.0,
            milestone: (0.0, 0.0),
            held: (0.0, 0.0),
        })
    }

    /// What a driver gives while waiting for the start.
    pub fn waiting() -> DriveInput {
        Controls::input(0.0, [0.0; 2])
    }

    /// Starts afresh from `place`, and moves over to the line from there.
    pub fn begin(&mut self, place: Place) {
        self.lane = Lane::at(place.offset);
        (self.stuck_for, self.backing_for, self.milestone) = (0.0, 0.0, (place.distance, 0.0));
    }

    /// For a staggered start: it queues up to the distance `at`, and goes from there after `seconds` of driving.
    pub fn hold(&mut self, at: f32, seconds: f32) {
        self.held = (at, seconds);
    }

    /// The cornering that it uses on dry tarmac, in g.
    pub fn grip(&self) -> f32 {
        self.plans.own.grip(1.0)
    }

    /// It has made no headway for so long that it should be put back on the road.
    pub fn needs_rescue(&self) -> bool {
        self.milestone.1 > HOPELESS.1
    }

    /// The input for the next step of `dt` seconds. `near` are the other cars that it is to watch.
    pub fn drive(&mut self, course: &Course, body: &BodyState, me: &Traffic, near: &[Traffic], dt: f32) -> DriveInput {
        let senses = &Senses { surface: course.grip_at(me.place.distance).max(LEAST_GRIP), ..Senses::of(body) };
        let (speed, reach, plan) = (senses.speed(), senses.look_ahead(), &self.plans.own);
        let (here, ahead) = (course.at(me.place.distance), course.at(me.place.distance + reach));
        let is_held = self.held.1 > 0.0;
        let queues = is_held || self.finished && !course.closed();
        let mut advice = traffic::weigh(course, &self.plans, &self.lane, (plan.offset(&ahead), queues), me, near);
        if is_held {
            let room = course.gap(me.place.distance, self.held.0).max(0.0);
            advice.speed = advice.speed.min((2.0 * QUEUEING.1 * room).sqrt()).min(QUEUEING.0);
            self.held.1 -= dt;
        }
        // At a crawl there is little road in which to move over.
        let haste = if advice.offset.is_some() { 1.0 + 2.0 * ramp(speed, 2.0 * CREEP, 0.0) } else { 1.0 };
        self.lane.change(advice.offset, plan.offset(&ahead), haste * dt);

        let lane = |road: &Sample| self.lane.offset(plan.offset(road), road, me.half_width);
        let astray = lane(&here) - me.place.offset;
        let curvature = senses.follow(|ahead| {
            let road = course.at(me.place.distance + ahead);
            let beyond = if course.closed() { 0.0 } else { me.place.distance + ahead - road.distance };
            road.point(lane(&road)) + road.forward * beyond
        });
        let steer = self.controls.steer(senses, curvature, dt);

        let (planned, trend) = self.plans.speed(me.place.distance, self.lane.hold);
        let trust = TRUST + (1.0 - TRUST) * ramp(astray.abs(), ASTRAY[0], ASTRAY[1]);
        let tight = trust * (plan.grip(senses.surface) * GRAVITY / curvature.abs().max(1e-6)).sqrt();
        let off_road = me.place.offset > here.left_width || -me.place.offset > here.right_width;
        let limit = advice.speed.min(if off_road { OFF_ROAD_PACE * tight.min(planned) } else { tight }.max(CREEP));
        let (wanted, trend) = if limit < planned { (limit, 0.0) } else { (planned, trend.min(0.0)) };
        let mut range = self.acceleration_range(senses, steer);
        if advice.speed < speed {
            range[0] = f32::MIN;
        }
        let pedals = self.controls.pedals(speed, wanted, trend, range);

        if self.must_back_up(course, me, speed, queues, dt) {
            return Controls::input(-steer, [0.0, BACKING_PEDAL * ramp(-speed, 1.5 * CREEP, CREEP)]);
        }
        Controls::input(steer, pedals)
    }

    /// The hardest braking and driving, in g, that the cornering leaves room for.
    fn acceleration_range(&self, senses: &Senses, steer: f32) -> [f32; 2] {
        let spec = self.controls.spec();
        let grip = spec.spec_sheet.grip * senses.surface;
        let cornering = (senses.speed() * senses.yaw_rate / (grip * GRAVITY)).abs().min(0.98);
        let spare = 1.0 - cornering * cornering;
        let spin_up = if spec.assists.traction.is_some() { SPIN_UP * spare } else { 0.0 };
        let braking = 1.5 + (TRAIL_BRAKING - 1.5) * ramp(steer.abs(), 0.4, 0.9);
        [-braking * spec.spec_sheet.braking, spec.spec_sheet.traction_limit * spare.sqrt() * (1.0 + spin_up)]
            .map(|limit| limit * senses.surface)
    }

    /// Keeps count of the time without headway. A driver who `queues`, at the start or the end, is not stuck.
    fn must_back_up(&mut self, course: &Course, me: &Traffic, speed: f32, queues: bool, dt: f32) -> bool {
        let gained = course.gap(self.milestone.0, me.place.distance).abs() > HOPELESS.0;
        self.milestone =
            if gained || queues { (me.place.distance, 0.0) } else { (self.milestone.0, self.milestone.1 + dt) };
        let still = speed.abs() < CREEP / 4.0 && !queues && self.backing_for <= 0.0;
        self.stuck_for = if still { self.stuck_for + dt } else { 0.0 };
        self.backing_for = if self.stuck_for > STUCK_TIME { BACKING_TIME } else { self.backing_for - dt };
        self.backing_for > 0.0
    }
}
