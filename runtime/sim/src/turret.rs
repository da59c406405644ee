//! A mount that stays put and turns its parts: a gun, a crane, a roundabout. With no axes it is a bench.

mod refit;

use paddock_formats::model::{GroupPose, Joint, Model};
use paddock_formats::mount_motion::{self, Axis, Control};
use rapier3d::prelude::RigidBodyHandle;

use crate::kinematic::Kinematic;
use crate::locomotion::{Controls, Locomotion, Output};
use crate::physics::Physics;
use crate::replica::Snapshot;
use crate::transform::AsPose;
use crate::transform::{approach, wrap_angle};
use crate::{DriveInput, Transform};
use paddock_vehicle::group_motion;

struct Motor {
    spec: Axis,
    group: usize,
    angle: f32,
    /// As a share of the axis's speed.
    rate: f32,
    /// The way that a hinge which runs by itself is going.
    swing: f32,
}

impl Motor {
    fn turn(&mut self, joint: Joint, input: &DriveInput, dt: f32) {
        let mut wanted = match self.spec.control {
            Control::Steer => input.steer,
            Control::Pedals => input.throttle - input.brake,
            Control::Always => self.swing,
            #[allow(unreachable_patterns, reason = "the type is exhaustive beside a generator")]
            _ => 0.0,
        };
        let Joint::Hinge { range: [first, second], .. } = joint else {
            self.rate = approach(self.rate, wanted, dt / self.spec.spin_up);
            self.angle = wrap_angle(self.angle + self.rate * self.spec.speed * dt);
            return;
        };
        let speed = self.spec.speed * (second - first).signum();
        let (low, high) = (first.min(second), first.max(second));
        // It slows ahead of its stop, so that a rider on it is not jolted: v² = 2 a s.
        let room = if wanted * speed > 0.0 { high - self.angle } else { self.angle - low };
        let limit = (2.0 * room.max(0.0) / (speed.abs() * self.spec.spin_up)).sqrt();
        wanted = wanted.clamp(-limit, limit);
        self.rate = approach(self.rate, wanted, dt / self.spec.spin_up);
        let free = self.angle + self.rate * speed * dt;
        self.angle = free.clamp(low, high);
        if self.angle != free {
            self.rate = 0.0;
        }
        if room < 1e-4 {
            self.swing = -self.swing;
        }
    }
}

pub(crate) struct Turret {
    body: Kinematic,
    model: Model,
    motors: Vec<Motor>,
    poses: Vec<GroupPose>,
    input: DriveInput,
}

impl Turret {
    pub(crate) fn new(spec: &mount_motion::Turret, model: &Model, physics: &mut Physics, at: Transform) -> Self {
        let motors = spec.axes.iter().filter_map(|(name, spec)| {
            Some(Motor { spec: *spec, group: model.groups.get_index_of(name)?, angle: 0.0, rate: 0.0, swing: 1.0 })
        });
        Self {
            body: Kinematic::new(model, physics, at),
            model: model.clone(),
            motors: motors.collect(),
            poses: vec![GroupPose::default(); model.groups.len()],
            input: DriveInput::default(),
        }
    }
}

impl Locomotion for Turret {
    fn body(&self) -> RigidBodyHandle {
        self.body.handle
    }

    fn before_physics(&mut self, physics: &mut Physics, controls: Controls, dt: f32) {
        self.input = controls.input;
        let mut moved = false;
        for motor in &mut self.motors {
            let (joint, before) = (self.model.groups[motor.group].joint, motor.angle);
            motor.turn(joint, &controls.input, dt);
            self.poses[motor.group].rotation = joint.rotation(motor.angle);
            moved |= motor.angle != before;
        }
        for (collider, rest, group) in self.body.colliders.iter().filter(|(.., group)| moved && group.is_some()) {
            let motion = group_motion(&self.model, &self.poses, group.as_deref());
            physics.world.colliders[*collider].set_position_wrt_parent(motion.pose() * *rest);
        }
    }

    fn after_physics(&mut self, _physics: &Physics, _dt: f32, output: &mut Output) {
        for motor in &self.motors {
            output.groups[motor.group] = self.poses[motor.group];
        }
        let steered = self.motors.iter().find(|motor| motor.spec.control == Control::Steer);
        output.telemetry.steer = steered.map_or(self.input.steer, |motor| motor.rate);
        output.telemetry.slew = self.motors.iter().map(|motor| motor.rate.abs()).fold(0.0, f32::max);
    }

    fn place(&mut self, physics: &mut Physics, at: Transform) {
        self.body.place(physics, at);
    }

    fn serialise(&mut self, _physics: &mut Physics, snapshot: &mut Snapshot) {
        for motor in &mut self.motors {
            snapshot.numbers([&mut motor.angle, &mut motor.rate, &mut motor.swing]);
        }
    }
}
