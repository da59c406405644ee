//! What acts on the body besides its wheels: motors and forces, the air's damping, righting and the hop.

use std::f32::consts::TAU;

use glam::Vec3;
use paddock_formats::flight::{Flight, Trigger};
use paddock_formats::model::{GroupPose, Joint, Model};
use paddock_formats::motion::{GRAVITY, Hop, Righting, Wheeled};
use rapier3d::prelude::RigidBody;

use super::chassis::{Chassis, Stance};
use super::{Car, lerp, ramp};
use crate::governor::Restraint;
use crate::{DriveInput, Telemetry};

/// A motor with less than this share of its speed has stopped.
const STOPPED: f32 = 1e-3;

/// What triggers read in one step.
pub(super) struct Commands<'a> {
    pub(super) input: &'a DriveInput,
    /// It has a driver, fuel and health. Without, only the steering answers.
    pub(super) runs: bool,
    pub(super) stance: &'a Stance,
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
            Trigger::Speed(full) => (self.stance.velocity.length() / full).min(1.0),
            Trigger::Motor(name) => flight.motors.get_index_of(name).map_or(0.0, |index| motors[index]),
        }
    }

    pub(super) fn spin(&self, flight: &Flight, motors: &mut [f32], dt: f32) {
        for (index, motor) in flight.motors.values().enumerate() {
            let (wanted, now) = (self.read(&motor.trigger, flight, motors), motors[index]);
            let slowed = wanted + (now - wanted) / (1.0 + motor.drag * dt);
            motors[index] = match wanted.abs() > now.abs() || wanted * now < 0.0 {
                true => now + (wanted - now).clamp(-dt / motor.spin_up, dt / motor.spin_up),
                false if slowed.abs() < STOPPED => 0.0,
                false => slowed,
            };
        }
    }

    /// `drive` multiplies all thrust ahead.
    pub(super) fn push(&self, flight: &Flight, motors: &[f32], drive: f32, chassis: &mut Chassis) {
        let Stance { left, up, forward, velocity, turning, origin, .. } = *self.stance;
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
pub(super) fn right(righting: &Righting, stance: &Stance) -> Vec3 {
    let excess = libm::acosf(stance.up.y.clamp(-1.0, 1.0)) - righting.from;
    if excess <= 0.0 {
        return Vec3::ZERO;
    }
    // On its roof it goes over its side, which is the shorter lift.
    let axis = stance.up.cross(Vec3::Y);
    let axis = if stance.up.y < -0.7 { stance.forward * 1_f32.copysign(axis.dot(stance.forward)) } else { axis };
    let tilting = stance.turning.reject_from_normalized(stance.up);
    (axis.normalize_or_zero() * excess * righting.rate - 2.0 * tilting) * righting.rate
}

impl Car {
    /// Changes the body's velocity at once: by its caps and by water, or with a push or a hop.
    pub(super) fn jolt(&self, body: &mut RigidBody, input: &DriveInput, restraint: &Restraint, dt: f32) {
        let restrained = restraint.apply(body.linvel(), *body.rotation() * Vec3::Z, dt);
        if restrained != body.linvel() {
            body.set_linvel(restrained, restraint.push != 0.0);
        }
        if let Some(hop) = self.spec.hop.filter(|_| input.handbrake && !self.dials.handbrake && !self.airborne()) {
            jump(&hop, &self.spec, &Stance::of(body, &self.spec), body);
        }
    }
}

fn jump(hop: &Hop, spec: &Wheeled, stance: &Stance, body: &mut RigidBody) {
    let speed = (2.0 * GRAVITY * hop.height).sqrt();
    body.set_linvel(stance.velocity + Vec3::Y * speed, true);
    body.set_angvel(stance.turning - stance.left * spec.mass * speed * hop.ahead / spec.inertia.x, true);
}

/// The groups that motors and pedals turn. They follow from telemetry alone, so a replica turns them too.
pub(super) struct Spinners(Vec<Spinner>);

struct Spinner {
    group: usize,
    joint: Joint,
    /// The index of its motor, and that one's full speed. With none it is the crank.
    motor: Option<(usize, f32)>,
    /// -1 for a pedal, which turns against its crank to stay level.
    sense: f32,
    angle: f32,
}

impl Spinners {
    pub(super) fn new(spec: &Wheeled, model: &Model) -> Self {
        let motors = spec.flight.motors.values().enumerate().map(|(index, it)| (&it.group, Some((index, it.speed))));
        let spinners = motors.chain(spec.pedals.iter().map(|it| (&it.crank, None))).filter_map(|(name, motor)| {
            let (group, _, found) = model.groups.get_full(name.as_ref()?)?;
            Some(Spinner { group, joint: found.joint, motor, sense: 1.0, angle: 0.0 })
        });
        let crank = spec.pedals.as_ref().and_then(|pedals| pedals.crank.as_ref());
        let on_crank =
            model.groups.values().enumerate().filter(|(_, it)| crank.is_some() && it.parent.as_ref() == crank);
        let pedals =
            on_crank.map(|(group, it)| Spinner { group, joint: it.joint, motor: None, sense: -1.0, angle: 0.0 });
        Self(spinners.chain(pedals).collect())
    }

    pub(super) fn turn(&mut self, telemetry: &Telemetry, dt: f32, groups: &mut [GroupPose]) {
        for Spinner { group, joint, motor, sense, angle } in &mut self.0 {
            let speed = match *motor {
                Some((index, full)) => telemetry.motors.get(index).map_or(0.0, |share| share * full),
                None => telemetry.rpm * TAU / 60.0 * f32::from(telemetry.throttle > 0.0 && telemetry.gear > 0),
            };
            *angle = (*angle + *sense * speed * dt).rem_euclid(TAU);
            groups[*group].rotation = joint.rotation(*angle);
        }
    }
}
