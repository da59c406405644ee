//! A vehicle on sprung wheels.
//!
//! The body is rapier's. Before each of its steps, the wheels' springs and tyres are solved together, for the
//! velocities at the end of that step, and their sum is handed over as one force and one torque.

mod assists;
mod body;
mod chassis;
mod corner;
mod drivetrain;
mod flight;
mod locomotion;
mod refit;
mod replica;
mod torque;
mod tyre;

pub use assists::Aids;
pub(crate) use tyre::bend;

use glam::Vec3;
use paddock_formats::model::GroupPose;
use paddock_formats::motion::{Assists, GRAVITY, Turning, Wheeled};
use paddock_formats::vehicle::Vehicle;
use rapier3d::prelude::{Pose, RigidBodyHandle};

use crate::governor::Restraint;
use crate::input::DriveInput;
use crate::physics::Physics;
use crate::telemetry::Telemetry;
use body::Touch;
use chassis::{Chassis, Stance};
use corner::RoadWheel;
use drivetrain::{Drivetrain, REVERSE, Rolling};
use flight::{Commands, Spinners};
use torque::{Effort, Lever, Limit};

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
/// In m/s: the least change of velocity in a step that counts as an impact.
const IMPACT_SPEED: f32 = 1.0;
/// Seconds in which a single track takes up its lean.
const LEAN_TIME: f32 = 0.2;

pub(crate) struct Car {
    spec: Wheeled,
    turning: Turning,
    body: RigidBodyHandle,
    wheels: Vec<RoadWheel>,
    drivetrain: Drivetrain,
    /// Each one's share of its full speed.
    motors: Vec<f32>,
    spinners: Spinners,
    /// The throttle that traction control allows.
    allowance: f32,
    /// Without a driver, it would roll to a stop and not lock its wheels.
    coasting: bool,
    acceleration: Vec3,
    /// The upward speed when the body was last clear of everything.
    climb: f32,
    touch: Option<Touch>,
    /// All but the wheels, as of the last step.
    dials: Telemetry,
    /// Scratch space for the faces under the wheels.
    nearby: Vec<u32>,
}

/// A blow to the body.
pub(crate) struct Impact {
    pub(crate) point: Vec3,
    pub(crate) speed: f32,
}

/// From 0 at `from` to 1 at `to`, and level beyond.
pub(crate) fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// One step of a first-order lag.
fn approach(value: f32, target: f32, lag: f32, dt: f32) -> f32 {
    lerp(value, target, dt / (lag + dt))
}

impl Car {
    pub(crate) fn new(physics: &mut Physics, vehicle: &Vehicle, spec: &Wheeled, pose: Pose) -> Self {
        let fitted = || spec.corners.values().zip(vehicle.wheels.values());
        let wheels = fitted().map(|(corner, wheel)| {
            let partner = fitted().position(|(it, other)| it.axle == corner.axle && other.hub.x * wheel.hub.x < 0.0);
            let group = vehicle.model.groups.get_index_of(&wheel.group).unwrap_or(usize::MAX);
            RoadWheel::new(corner.clone(), wheel.clone(), group, partner)
        });
        let mut car = Self {
            spec: spec.clone(),
            turning: spec.turning(&vehicle.wheels),
            body: body::insert(physics, spec, &vehicle.model, pose),
            wheels: wheels.collect(),
            drivetrain: Drivetrain::new(),
            motors: vec![0.0; spec.flight.motors.len()],
            spinners: Spinners::new(spec, &vehicle.model),
            allowance: 1.0,
            coasting: false,
            acceleration: Vec3::ZERO,
            climb: 0.0,
            touch: None,
            dials: Telemetry::default(),
            nearby: Vec::new(),
        };
        car.find_ground(physics);
        car
    }

    pub(crate) fn handle(&self) -> RigidBodyHandle {
        self.body
    }

    /// Stands the vehicle at `pose`, rolling forwards at `speed`.
    pub(crate) fn put(&mut self, physics: &mut Physics, pose: Pose, speed: f32) {
        let body = &mut physics.world.bodies[self.body];
        body.set_position(pose, true);
        body.set_linvel(pose.rotation * Vec3::Z * speed, true);
        body.set_angvel(Vec3::ZERO, true);
        for wheel in &mut self.wheels {
            *wheel = RoadWheel::new(wheel.spec.clone(), wheel.fitting.clone(), wheel.group, wheel.partner);
            wheel.rotor.spin = speed / wheel.fitting.radius;
        }
        self.motors.fill(0.0);
        self.drivetrain = Drivetrain::at_speed(&self.spec, self.rolling(speed));
        (self.allowance, self.acceleration, self.touch, self.dials.steer) = (1.0, Vec3::ZERO, None, 0.0);
        self.find_ground(physics);
    }

    /// Sets the forces for rapier's next step. With no `driver`, it stops and stays stopped.
    pub(crate) fn drive(&mut self, physics: &mut Physics, driver: Option<DriveInput>, restraint: &Restraint) {
        let (dt, input) = (physics.dt(), driver.unwrap_or_default());
        self.jolt(&mut physics.world.bodies[self.body], &input, restraint, dt);
        let stance = Stance::of(&physics.world.bodies[self.body], &self.spec);
        let (runs, power) =
            (driver.is_some() && restraint.power > 0.0, restraint.drive(stance.velocity, stance.forward));
        let commands = Commands { input: &input, runs, stance: &stance };
        commands.spin(&self.spec.flight, &mut self.motors, dt);
        let assists = input.aids.filter(self.spec.assists);
        let rolling = self.rolling(stance.speed());
        let [throttle, brake] = if input.aids.automatic.unwrap_or(self.spec.gearbox.automatic) {
            self.drivetrain.select(&self.spec, [input.throttle, input.brake], rolling, dt)
        } else {
            self.drivetrain.shift(&self.spec, input.shift, rolling);
            [input.throttle, input.brake]
        };
        let lever = self.lever(input.handbrake, throttle, rolling);
        let mut drive = self.drivetrain.run(&self.spec, throttle, lever == Lever::Locks, rolling.spin, dt);
        let is_changing = drive.direction != 0.0 && drive.torque == 0.0;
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
            slip_angle: self.slip_angle(&stance),
            ..Telemetry::default()
        };
        let speed = stance.velocity.length();
        self.coasting =
            if driver.is_some() { speed > COAST_SPEEDS[0] } else { self.coasting && speed > COAST_SPEEDS[1] };
        let parked = driver.is_none() && !self.coasting;
        if !parked {
            self.steer(input.steer, &assists, stance.speed(), dt);
        }

        let brake = if driver.is_some() { brake } else { COAST_BRAKE };
        let is_pushed = runs && !self.spec.flight.forces.is_empty();
        let held = parked || (throttle * drive.torque == 0.0 && speed < HOLD_SPEED);
        let body = &mut physics.world.bodies[self.body];
        if !held || is_pushed {
            body.wake_up(true);
        } else if body.is_sleeping() {
            return;
        }
        let mut chassis = Chassis::new(stance, &self.spec, dt);
        self.push_air(&mut chassis);
        if !self.spec.flight.is_none() {
            commands.push(&self.spec.flight, &self.motors, power, &mut chassis);
        }
        self.spec.righting.iter().for_each(|righting| chassis.turn(flight::right(righting, &stance)));
        self.wheels.iter_mut().for_each(|wheel| wheel.touch(physics, &mut chassis));
        let lift = self.assist(&assists, &mut chassis);
        let traction = assists.traction.filter(|_| !input.handbrake);
        let wanted = throttle * (1.0 - lift);
        let effort = Effort {
            drive,
            throttle: if traction.is_some() { wanted.min(self.allowance) } else { wanted },
            brake: if held { 1.0 } else { brake },
            lever: if held { Lever::Locks } else { lever },
            assists,
        };
        self.solve(&effort, &mut chassis);
        chassis.apply(&mut physics.world.bodies[self.body]);

        let limit = torque::limit_met(&effort, &self.wheels);
        let usable = if let Some(Limit::Traction(usable)) = limit { Some(usable) } else { None };
        self.allowance = traction.map_or(1.0, |traction| assists::allowance(&traction, self.allowance, usable, dt));
        let opened = effort.throttle.min(usable.unwrap_or(1.0));
        let cut = matches!(limit, Some(Limit::Redline)) || is_changing;
        self.dials.engine_load = revs.map_or(if cut { 0.0 } else { opened * power.min(1.0) }, |(_, load)| load);
        self.dials.traction_effort = if wanted > 0.0 { 1.0 - opened / wanted } else { 0.0 };
    }

    /// Reads the outcome of rapier's step.
    pub(crate) fn show(
        &mut self,
        physics: &Physics,
        telemetry: &mut Telemetry,
        groups: &mut [GroupPose],
    ) -> Option<Impact> {
        let body = &physics.world.bodies[self.body];
        let stance = Stance::of(body, &self.spec);
        if !body.is_sleeping() {
            self.find_ground(physics);
        }
        let before = self.touch.map_or(0.0, |touch| touch.impulse);
        self.touch = Touch::of(physics, self.body).filter(|_| !body.is_sleeping());
        let mut wheels = std::mem::take(&mut telemetry.wheels);
        wheels.clear();
        for wheel in &self.wheels {
            wheels.push(wheel.telemetry(&stance));
            if let Some(group) = groups.get_mut(wheel.group) {
                *group = wheel.pose();
            }
        }
        *telemetry = Telemetry {
            speed: stance.speed(),
            skid: wheels.iter().map(|wheel| wheel.skid).fold(0.0, f32::max),
            airborne: self.airborne(),
            scrape: self.touch.and_then(Touch::scrape),
            wheels,
            motors: self.motors.clone(),
            ..self.dials
        };
        self.spinners.turn(telemetry, physics.dt(), groups);
        let blow = self.touch.filter(|touch| touch.impulse > 2.0 * before);
        blow.map(|touch| Impact { point: touch.point, speed: touch.impulse / self.spec.mass })
            .filter(|impact| impact.speed > IMPACT_SPEED)
    }

    /// Pedals have none to show.
    fn redline(&self) -> f32 {
        if self.spec.pedals.is_some() { 0.0 } else { self.spec.engine.redline_rpm }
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

    fn airborne(&self) -> bool {
        self.wheels.iter().all(|wheel| wheel.footing.is_none())
    }

    /// The ground's normal, if all the wheels of one side are off it.
    fn ground_under_one_side(&self) -> Option<Vec3> {
        let mut down = self.wheels.iter().filter_map(|wheel| Some((wheel.fitting.hub.x, wheel.footing?.normal)));
        let (side, normal) = down.find(|(side, _)| *side != 0.0)?;
        down.all(|(other, _)| other * side >= 0.0).then_some(normal)
    }

    fn rolling(&self, speed: f32) -> Rolling {
        let mean = |of: &dyn Fn(&RoadWheel) -> f32| self.wheels.iter().map(|it| it.spec.drive * of(it)).sum();
        Rolling {
            speed,
            spin: mean(&|wheel| wheel.rotor.spin),
            road_spin: mean(&|wheel| speed / wheel.fitting.radius),
            grounded: !self.airborne(),
        }
    }

    /// Taken at the unsteered wheels, where a turn with no slide has none.
    fn slip_angle(&self, stance: &Stance) -> f32 {
        let velocity = stance.velocity_at(stance.place(self.spec.centre_of_mass.with_z(self.turning.pivot)));
        let left = stance.left.with_y(stance.left.y * f32::from(self.spec.steering.lean.is_none()));
        let moving = velocity.length() > HOLD_SPEED;
        if moving { libm::atan2f(velocity.dot(left), velocity.dot(stance.forward)) } else { 0.0 }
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
        let stance = chassis.stance;
        let drag = chassis.line(stance.centre_of_mass, -stance.velocity.normalize_or_zero());
        chassis.push(&drag, self.spec.drag(stance.velocity.length()));
        let down = chassis.line(stance.centre_of_mass + stance.forward * self.spec.aero.downforce_ahead, -stance.up);
        chassis.push(&down, self.spec.downforce(stance.speed()));
    }

    fn find_ground(&mut self, physics: &Physics) {
        self.find_ground_under(physics, &Stance::of(&physics.world.bodies[self.body], &self.spec));
    }

    fn find_ground_under(&mut self, physics: &Physics, stance: &Stance) {
        let (mut min, mut max) = (Vec3::MAX, Vec3::MIN);
        for wheel in &self.wheels {
            let hub = stance.place(wheel.fitting.hub);
            let dropped = hub - stance.up * wheel.droop();
            (min, max) =
                (min.min(hub.min(dropped) - wheel.fitting.radius), max.max(hub.max(dropped) + wheel.fitting.radius));
        }
        physics.ground.gather(min, max, &mut self.nearby);
        for wheel in &mut self.wheels {
            wheel.feel(physics, &self.nearby, stance);
        }
    }

    /// Turns the body as the assists would have it, and returns the share of the throttle to lift.
    fn assist(&mut self, assists: &Assists, chassis: &mut Chassis) -> f32 {
        let stance = chassis.stance;
        if let Some(most) = self.spec.steering.lean {
            let wanted = libm::atanf(stance.speed() * stance.turning.y / GRAVITY).clamp(-most, most);
            // Rolling forwards about +Z lifts the left side, so a lean to the left is a negative roll.
            let rate = (-wanted - libm::atan2f(stance.left.y, stance.up.y)) / LEAN_TIME;
            chassis.turn(stance.forward * (rate - stance.turning.dot(stance.forward)) / chassis.dt);
        }
        match self.touch {
            None => self.climb = stance.velocity.y,
            Some(touch) if touch.is_sideways() && assists.stability.is_some() && stance.up.y > 0.0 => {
                let (angular, linear) = assists::keep_down(&stance, self.climb, chassis.dt);
                chassis.turn(angular);
                chassis.accelerate(linear);
            }
            Some(_) => {}
        }
        if self.airborne() {
            if let Some(stability) = assists.stability.filter(|_| self.touch.is_none()) {
                chassis.turn(assists::level(&stability, &stance));
            }
            return 0.0;
        }
        if let Some(ground) = self.ground_under_one_side().filter(|_| assists.stability.is_some()) {
            chassis.turn(assists::hold_down(&stance, ground));
        }
        let Telemetry { steer, slip_angle, handbrake, gear, .. } = self.dials;
        // A cap limits the speed, and leaves the handling under it as it is.
        let top_speed = self.spec.spec_sheet.uncapped_top_speed.unwrap_or(self.spec.spec_sheet.top_speed);
        let turn_in = assists.turn_in.map_or(0.0, |assist| assists::turn_in(&assist, steer, stance.speed(), top_speed));
        let correction = assists.stability.filter(|_| gear != REVERSE).map_or_else(Default::default, |assist| {
            assists::stabilise(&assist, &stance, slip_angle, self.acceleration, handbrake)
        });
        self.dials.stability_effort = correction.effort;
        chassis.turn(stance.up * (turn_in + correction.yaw));
        correction.lift
    }

    fn solve(&mut self, effort: &Effort, chassis: &mut Chassis) {
        torque::share_out(effort, &self.spec, &mut self.wheels, chassis);
        let (count, mean_load) = (self.wheels.len(), self.spec.mean_load());
        for pass in 0..if chassis.stance.speed().abs() < SLOW_SPEED { SLOW_PASSES } else { PASSES } {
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
