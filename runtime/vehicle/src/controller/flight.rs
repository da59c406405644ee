//! What acts on the body besides its wheels: motors and forces, the air's damping, righting and the hop.

use glam::Vec3;
use paddock_formats::flight::{Flight, Trigger};
use paddock_formats::motion::{Hop, Righting, Wheeled};

use super::chassis::{BodyFrame, Chassis};
use crate::DriveInput;
use crate::scalar::{Bounded, lerp, ramp};

/// A motor with less than this share of its speed has stopped.
const STOPPED: f32 = 1e-3;

/// What triggers read in one step.
pub(super) struct Commands<'a> {
    pub(super) input: &'a DriveInput,
    /// It has a driver, fuel and health. Without, only the steering answers.
    pub(super) runs: bool,
    pub(super) body: &'a BodyFrame,
}

impl Commands<'_> {
    /// `motors` are their shares of full speed, in order.
    fn read(&self, trigger: &Trigger, flight: &Flight, motors: &[f32]) -> f32 {
        let powered = |value: f32| if self.runs { value } else { 0.0 };
        match trigger {
            Trigger::Throttle => powered(self.input.throttle),
            Trigger::Brake => powered(self.input.brake),
            Trigger::Steer => self.input.steer,
            Trigger::Up => powered(self.input.handbrake.into()),
            Trigger::Down => powered(self.input.descend.into()),
            Trigger::Always => powered(1.0),
            Trigger::Speed(full) => (self.body.velocity.length() / full).min(1.0),
            Trigger::Motor(name) => flight.motors.get_index_of(name).map_or(0.0, |index| motors[index]),
            #[allow(unreachable_patterns, reason = "the type is exhaustive beside a generator")]
            _ => 0.0,
        }
    }

    pub(super) fn spin(&self, flight: &Flight, motors: &mut [f32], dt: f32) {
        for (index, motor) in flight.motors.values().enumerate() {
            let (wanted, now) = (self.read(&motor.trigger, flight, motors), motors[index]);
            let slowed = wanted + (now - wanted) / (1.0 + motor.drag * dt);
            motors[index] = match wanted.abs() > now.abs() || wanted * now < 0.0 {
                true => now + (wanted - now).bounded(-dt / motor.spin_up, dt / motor.spin_up),
                false if slowed.abs() < STOPPED => 0.0,
                false => slowed,
            };
        }
    }

    /// `drive` multiplies all thrust ahead.
    pub(super) fn push(&self, flight: &Flight, motors: &[f32], drive: f32, chassis: &mut Chassis) {
        let BodyFrame { left, up, forward, velocity, turning, origin, .. } = *self.body;
        let in_level = |local: Vec3| left * local.x + up * local.y + forward * local.z;
        for force in flight.forces.values() {
            let triggers = force.scaled_by.iter().chain([&force.trigger]);
            let amount = triggers.map(|trigger| self.read(trigger, flight, motors)).product::<f32>()
                * force.ceiling.map_or(1.0, |[from, to]| 1.0 - ramp(origin.y, from, to));
            let ahead = force.thrust.z * if force.thrust.z > 0.0 && self.runs { drive } else { 1.0 };
            chassis.accelerate(in_level(force.thrust.with_z(ahead)) * amount);
            chassis.turn(in_level(force.torque) * amount);
        }
        let local = Vec3::new(velocity.dot(left), velocity.dot(up), velocity.dot(forward));
        chassis.accelerate(-in_level(local * flight.damping / (1.0 + flight.damping * chassis.dt)));
        chassis.turn(-turning * flight.turn_damping / (1.0 + flight.turn_damping * chassis.dt));
    }
}

/// The revs of the motor that stands in for the engine, if one does, and how hard it works.
pub(super) fn revs(spec: &Wheeled, motors: &[f32]) -> Option<(f32, f32)> {
    let share = spec.flight.motors.values().zip(motors).find(|(motor, _)| motor.revs)?.1.abs();
    Some((lerp(spec.engine.idle_rpm, spec.engine.redline_rpm, share), share))
}

/// The angular acceleration that brings a body back to within the tilt that is allowed, critically damped.
pub(super) fn right(righting: &Righting, body: &BodyFrame) -> Vec3 {
    let excess = libm::acosf(body.up.y.clamp(-1.0, 1.0)) - righting.from;
    if excess <= 0.0 {
        return Vec3::ZERO;
    }
    // On its roof it goes over its side, which is the shorter lift.
    let axis = body.up.cross(Vec3::Y);
    let axis = if body.up.y < -0.7 { body.forward * 1_f32.copysign(axis.dot(body.forward)) } else { axis };
    let tilting = body.turning.reject_from_normalized(body.up);
    (axis.normalize_or_zero() * excess * righting.rate - 2.0 * tilting) * righting.rate
}

/// The body's velocity and rate of turn just after a hop.
pub(super) fn hop(hop: &Hop, spec: &Wheeled, body: &BodyFrame, gravity: f32) -> [Vec3; 2] {
    let speed = (2.0 * gravity * hop.height).sqrt();
    [body.velocity + Vec3::Y * speed, body.turning - body.left * spec.mass * speed * hop.ahead / spec.inertia.x]
}
