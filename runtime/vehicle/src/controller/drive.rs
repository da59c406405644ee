//! From a driver's input to the force and torque on the body.
//!
//! The wheels' springs and tyres are solved together, for the velocities at the end of the step, and their sum is
//! handed over as one force and one torque.

use glam::Vec3;
use paddock_formats::motion::{Assists, GRAVITY};

use super::chassis::{BodyFrame, Chassis};
use super::drivetrain::{REVERSE, Rolling};
use super::flight::{self, Commands};
use super::torque::{self, Effort, Lever, Limit};
use super::{Controller, assists};
use crate::scalar::Bounded;
use crate::{BodyState, Conditions, DriveInput, Forces, Headway, Restraint, Telemetry};

/// In m/s. Below it, with no throttle, the brakes hold the vehicle.
const HOLD_SPEED: f32 = 0.4;
/// In m/s. A vehicle that loses its driver above the first, which is faster than one may get out, rolls on with
/// this share of its brakes until it is down to the second.
const COAST_SPEEDS: [f32; 2] = [6.5, 1.0];
const COAST_BRAKE: f32 = 0.25;
/// Passes over the wheels. A rolling tyre is soft and settles at once; a standing one is rigid.
const PASSES: usize = 2;
const SLOW_PASSES: usize = 5;
const SLOW_SPEED: f32 = 5.0;
/// In radians. In a slide wider than this, steering into it gains as much lock again as the slide's angle.
const COUNTER_STEER_FROM: f32 = 0.12;
/// How far past the tyres' grip the engine must push, to spin them against the handbrake.
const WHEELSPIN_MARGIN: f32 = 1.15;
/// Seconds in which a single track takes up its lean.
const LEAN_TIME: f32 = 0.2;

impl Controller {
    /// What to do to the body for the physics step that comes next. With no `driver`, it stops and stays stopped.
    pub fn step(&mut self, body: &BodyState, conditions: &Conditions, driver: Option<DriveInput>) -> Forces {
        if body.fault().or(conditions.fault()).is_some() {
            return Forces::default();
        }
        let (mut state, driver) = (*body, driver.map(DriveInput::clamped));
        let input = driver.unwrap_or_default();
        let headway = Headway {
            throttle: self.dials.throttle,
            speed: state.speed(),
            backwards: self.drivetrain.gear == REVERSE,
            is_beached: self.wheels.iter().any(|wheel| wheel.contact.is_none()),
        };
        let restraint = self.governor.step(&input, conditions, headway);
        let restrained = restraint.apply(state.velocity, state.transform.forward(), conditions.dt);
        if restrained != state.velocity {
            state.velocity = restrained;
        }
        let hop = self.spec.hop.filter(|_| input.handbrake && !self.dials.handbrake && !self.airborne());
        if let Some(hop) = &hop {
            [state.velocity, state.angular_velocity] =
                flight::hop(hop, &self.spec, &BodyFrame::of(&state, &self.spec), conditions.gravity.length());
        }
        let is_jolted = hop.is_some() || restraint.push != 0.0;
        state.asleep &= !is_jolted;
        let wake = self.drive(&state, conditions, driver, &restraint) || is_jolted;

        let [force, torque] = self.wrench;
        // A NaN would spread to every body that this one touches, and would stay in the wheels for good.
        if !(force + torque + state.velocity + state.angular_velocity).is_finite() {
            self.reset(0.0);
            (self.wrench, self.climb) = (Default::default(), 0.0);
            return Forces::default();
        }
        let velocity = (state.velocity != body.velocity).then_some(state.velocity);
        Forces { wake, velocity, angular_velocity: hop.map(|_| state.angular_velocity), force, torque }
    }

    /// Returns whether the body must be awake. One that stays asleep keeps the forces that held it up.
    fn drive(
        &mut self,
        state: &BodyState,
        conditions: &Conditions,
        driver: Option<DriveInput>,
        restraint: &Restraint,
    ) -> bool {
        let (dt, input, body) = (conditions.dt, driver.unwrap_or_default(), BodyFrame::of(state, &self.spec));
        let (runs, power) = (driver.is_some() && restraint.power > 0.0, restraint.drive(body.velocity, body.forward));
        let commands = Commands { input: &input, runs, body: &body };
        commands.spin(&self.spec.flight, &mut self.motors, dt);
        let assists = input.aids.filter(self.spec.assists);
        let rolling = self.rolling(body.speed());
        let [throttle, brake] = if input.aids.automatic.unwrap_or(self.spec.gearbox.automatic) {
            self.drivetrain.select(&self.spec, [input.throttle, input.brake], rolling, dt)
        } else {
            self.drivetrain.shift(&self.spec, input.shift, rolling);
            [input.throttle, input.brake]
        };
        let lever = self.lever(input.handbrake, throttle, rolling);
        let mut drive = self.drivetrain.run(&self.spec, throttle, lever == Lever::Locks, rolling.spin, dt);
        let is_changing = drive.direction != 0.0 && drive.torque == 0.0;
        let asked = throttle * drive.torque;
        drive.torque *= power;
        let revs = flight::revs(&self.spec, &self.motors);
        self.dials = Telemetry {
            steer: self.dials.steer,
            throttle,
            brake,
            handbrake: input.handbrake,
            rpm: if runs { revs.map_or(self.drivetrain.rpm, |(rpm, _)| rpm) } else { 0.0 },
            redline_rpm: self.redline(),
            gear: self.drivetrain.gear,
            slip_angle: self.slip_angle(&body),
            ..Telemetry::default()
        };
        let speed = body.velocity.length();
        self.coasting =
            if driver.is_some() { speed > COAST_SPEEDS[0] } else { self.coasting && speed > COAST_SPEEDS[1] };
        let parked = driver.is_none() && !self.coasting;
        if !parked {
            self.steer(input.steer, &assists, body.speed(), dt);
        }

        let brake = if driver.is_some() { brake } else { COAST_BRAKE };
        let is_pushed = runs && !self.spec.flight.forces.is_empty();
        let held = parked || (throttle * drive.torque == 0.0 && speed < HOLD_SPEED);
        let wake = !held || is_pushed;
        if state.asleep && !wake {
            return false;
        }
        let mut chassis = Chassis::new(body, &self.spec, conditions);
        self.push_air(&mut chassis);
        if !self.spec.flight.is_none() {
            commands.push(&self.spec.flight, &self.motors, power, &mut chassis);
        }
        self.spec.righting.iter().for_each(|righting| chassis.turn(flight::right(righting, &body)));
        self.wheels.iter_mut().for_each(|wheel| wheel.touch(&mut chassis));
        let lift = self.assist(&assists, &mut chassis);
        let traction = assists.traction.filter(|_| !input.handbrake);
        let wanted = throttle * (1.0 - lift);
        let effort = Effort {
            drive,
            asked,
            throttle: if traction.is_some() { wanted.min(self.allowance) } else { wanted },
            brake: if held { 1.0 } else { brake },
            lever: if held { Lever::Locks } else { lever },
            assists,
        };
        self.solve(&effort, &mut chassis);
        self.wrench = chassis.wrench();

        let limit = torque::limit_met(&effort, &self.wheels);
        let usable = if let Some(Limit::Traction(usable)) = limit { Some(usable) } else { None };
        self.allowance = traction.map_or(1.0, |traction| assists::allowance(&traction, self.allowance, usable, dt));
        let opened = effort.throttle.min(usable.unwrap_or(1.0));
        let cut = matches!(limit, Some(Limit::Redline)) || is_changing;
        self.dials.engine_load = revs.map_or(if cut { 0.0 } else { opened * power.min(1.0) }, |(_, load)| load);
        self.dials.traction_effort = if wanted > 0.0 { 1.0 - opened / wanted } else { 0.0 };
        wake
    }

    /// A handbrake that only cancelled the engine would start no slide. So one of the two wins outright.
    fn lever(&self, pulled: bool, throttle: f32, rolling: Rolling) -> Lever {
        let driven = || self.wheels.iter().filter(|wheel| wheel.spec.drive > 0.0);
        let spins = || {
            let radius: f32 = driven().map(|wheel| wheel.spec.drive * wheel.fitting.radius).sum();
            let gripped = self.spec.spec_sheet.traction_limit * self.spec.mass * GRAVITY * radius;
            throttle * self.drivetrain.torque(&self.spec, rolling.road_spin) > WHEELSPIN_MARGIN * gripped
        };
        match pulled {
            false => Lever::Down,
            true if driven().all(|wheel| wheel.spec.handbrake == 0.0) || spins() => Lever::SparesDriven,
            true => Lever::Locks,
        }
    }

    /// The ground's normal, if all the wheels of one side are off it.
    fn ground_under_one_side(&self) -> Option<Vec3> {
        let mut down = self.wheels.iter().filter_map(|wheel| Some((wheel.fitting.hub.x, wheel.contact?.normal)));
        let (side, normal) = down.find(|(side, _)| *side != 0.0)?;
        down.all(|(other, _)| other * side >= 0.0).then_some(normal)
    }

    /// Taken at the unsteered wheels, where a turn with no slide has none.
    fn slip_angle(&self, body: &BodyFrame) -> f32 {
        let velocity = body.velocity_at(body.place(self.spec.centre_of_mass.with_z(self.turning.pivot)));
        let left = body.left.with_y(body.left.y * f32::from(self.spec.steering.lean.is_none()));
        let moving = velocity.length() > HOLD_SPEED;
        if moving { libm::atan2f(velocity.dot(left), velocity.dot(body.forward)) } else { 0.0 }
    }

    fn steer(&mut self, wanted: f32, assists: &Assists, speed: f32, dt: f32) {
        let limited = |rate| assists::limit_steering(&rate, self.dials.steer, wanted, speed, dt);
        let steer = assists.steering_rate.map_or(wanted, limited);
        self.dials.steer = steer;
        let steering = &self.spec.steering;
        let slide = if speed > SLOW_SPEED { self.dials.slip_angle * steer.signum() - COUNTER_STEER_FROM } else { 0.0 };
        for wheel in self.wheels.iter_mut().filter(|wheel| wheel.fitting.lock != 0.0) {
            let (hub, lock) = (wheel.fitting.hub, wheel.fitting.lock.abs());
            let share = (steering.by_speed.at(speed.abs()) + slide.max(0.0) / lock).min(1.0);
            let curvature = steer * share * self.turning.curvature;
            let slope = curvature * (hub.z - self.turning.pivot) / (1.0 - steering.ackermann * curvature * hub.x);
            wheel.steer = libm::atanf(slope);
        }
    }

    fn push_air(&self, chassis: &mut Chassis) {
        let body = chassis.body;
        let drag = chassis.line(body.centre_of_mass, -body.velocity.normalize_or_zero());
        chassis.push(&drag, self.spec.drag(body.velocity.length()));
        let down = chassis.line(body.centre_of_mass + body.forward * self.spec.aero.downforce_ahead, -body.up);
        chassis.push(&down, self.spec.downforce(body.speed()));
    }

    /// Turns the body as the assists would have it, and returns the share of the throttle to lift.
    fn assist(&mut self, assists: &Assists, chassis: &mut Chassis) -> f32 {
        let body = chassis.body;
        if let Some(most) = self.spec.steering.lean {
            let wanted = libm::atanf(body.speed() * body.turning.y / chassis.gravity.length().max(f32::EPSILON))
                .bounded(-most, most);
            // Rolling forwards about +Z lifts the left side, so a lean to the left is a negative roll.
            let rate = (-wanted - libm::atan2f(body.left.y, body.up.y)) / LEAN_TIME;
            chassis.turn(body.forward * (rate - body.turning.dot(body.forward)) / chassis.dt);
        }
        match self.contact {
            None => self.climb = body.velocity.y,
            Some(contact) if contact.is_sideways() && assists.stability.is_some() && body.up.y > 0.0 => {
                let (angular, linear) = assists::keep_down(&body, self.climb, chassis.dt);
                chassis.turn(angular);
                chassis.accelerate(linear);
            }
            Some(_) => {}
        }
        if self.airborne() {
            if let Some(stability) = assists.stability.filter(|_| self.contact.is_none()) {
                chassis.turn(assists::level(&stability, &body));
            }
            return 0.0;
        }
        if let Some(ground) = self.ground_under_one_side().filter(|_| assists.stability.is_some()) {
            chassis.turn(assists::hold_down(&body, ground));
        }
        let Telemetry { steer, slip_angle, handbrake, gear, .. } = self.dials;
        // A cap limits the speed, and leaves the handling under it as it is.
        let top_speed = self.spec.spec_sheet.uncapped_top_speed.unwrap_or(self.spec.spec_sheet.top_speed);
        let turn_in = assists.turn_in.map_or(0.0, |assist| assists::turn_in(&assist, steer, body.speed(), top_speed));
        let correction = assists.stability.filter(|_| gear != REVERSE).map_or_else(Default::default, |assist| {
            assists::stabilise(&assist, &body, slip_angle, self.acceleration, handbrake)
        });
        self.dials.stability_effort = correction.effort;
        chassis.turn(body.up * (turn_in + correction.yaw));
        correction.lift
    }

    fn solve(&mut self, effort: &Effort, chassis: &mut Chassis) {
        torque::share_out(effort, &self.spec, &mut self.wheels, chassis);
        let (count, mean_load) = (self.wheels.len(), self.spec.mean_load());
        for pass in 0..if chassis.body.speed().abs() < SLOW_SPEED { SLOW_PASSES } else { PASSES } {
            // Going back and forth favours neither side.
            for index in (0..count).map(|index| if pass % 2 == 0 { index } else { count - 1 - index }) {
                let opposite = self.wheels[self.wheels[index].partner.unwrap_or(index)].rise;
                self.wheels[index].carry(chassis, opposite);
                self.wheels[index].grip(chassis, mean_load);
            }
        }
        self.wheels.iter_mut().for_each(|wheel| wheel.finish(chassis));
        self.acceleration = chassis.acceleration();
    }
}
