//! The body's velocity through one step, as the wheels push on it.

use glam::{Mat3, Vec3};
use paddock_formats::motion::Wheeled;

use crate::{BodyState, Conditions};

/// A [`BodyState`] with its axes and its centre of mass worked out, in the level's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct BodyFrame {
    pub(super) origin: Vec3,
    pub(super) centre_of_mass: Vec3,
    pub(super) velocity: Vec3,
    pub(super) turning: Vec3,
    pub(super) forward: Vec3,
    pub(super) up: Vec3,
    pub(super) left: Vec3,
}

impl BodyFrame {
    pub(super) fn of(state: &BodyState, spec: &Wheeled) -> Self {
        let (origin, axes) = (state.transform.translation, Mat3::from_quat(state.transform.rotation));
        Self {
            origin,
            centre_of_mass: origin + axes * spec.centre_of_mass,
            velocity: state.velocity,
            turning: state.angular_velocity,
            left: axes.x_axis,
            up: axes.y_axis,
            forward: axes.z_axis,
        }
    }

    pub(super) fn place(&self, local: Vec3) -> Vec3 {
        self.origin + self.left * local.x + self.up * local.y + self.forward * local.z
    }

    pub(super) fn speed(&self) -> f32 {
        self.velocity.dot(self.forward)
    }

    pub(super) fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.turning.cross(point - self.centre_of_mass)
    }
}

/// The changes of velocity that the forces so far give by the end of the step.
pub(super) struct Chassis {
    pub(super) body: BodyFrame,
    pub(super) dt: f32,
    pub(super) gravity: Vec3,
    mass: f32,
    inertia: Mat3,
    inverse_inertia: Mat3,
    linear: Vec3,
    angular: Vec3,
}

/// A direction at a point of the body, along which a force may act.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    /// The point's speed along the line at the start of the step.
    pub(super) speed: f32,
    /// Its change for each newton held through the step.
    pub(super) response: f32,
    direction: Vec3,
    lever: Vec3,
    linear: Vec3,
    angular: Vec3,
}

impl Chassis {
    pub(super) fn new(body: BodyFrame, spec: &Wheeled, conditions: &Conditions) -> Self {
        let Conditions { dt, gravity, .. } = *conditions;
        let axes = Mat3::from_cols(body.left, body.up, body.forward);
        let in_level = |diagonal: Vec3| axes * Mat3::from_diagonal(diagonal) * axes.transpose();
        // A single track's roll is commanded, so its wheels cannot change it.
        let free = if spec.steering.lean.is_some() { Vec3::new(1.0, 1.0, 0.0) } else { Vec3::ONE };
        Self {
            body,
            dt,
            gravity,
            mass: spec.mass,
            inertia: in_level(spec.inertia),
            inverse_inertia: in_level(free / spec.inertia),
            linear: gravity * dt,
            angular: Vec3::ZERO,
        }
    }

    pub(super) fn line(&self, point: Vec3, direction: Vec3) -> Line {
        let lever = (point - self.body.centre_of_mass).cross(direction);
        let (linear, angular) = (direction * (self.dt / self.mass), self.inverse_inertia * lever * self.dt);
        let speed = self.body.velocity.dot(direction) + self.body.turning.dot(lever);
        Line { speed, response: self.dt / self.mass + angular.dot(lever), direction, lever, linear, angular }
    }

    /// The speed along `line` at the end of the step, without the `force` that already acts along it.
    pub(super) fn speed_without(&self, line: &Line, force: f32) -> f32 {
        line.speed + self.linear.dot(line.direction) + self.angular.dot(line.lever) - force * line.response
    }

    pub(super) fn push(&mut self, line: &Line, force: f32) {
        self.linear += line.linear * force;
        self.angular += line.angular * force;
    }

    pub(super) fn turn(&mut self, angular_acceleration: Vec3) {
        self.angular += angular_acceleration * self.dt;
    }

    pub(super) fn accelerate(&mut self, acceleration: Vec3) {
        self.linear += acceleration * self.dt;
    }

    /// With gravity.
    pub(super) fn acceleration(&self) -> Vec3 {
        self.linear / self.dt
    }

    /// The force and the torque that give these changes, less gravity.
    pub(super) fn wrench(&self) -> [Vec3; 2] {
        [(self.acceleration() - self.gravity) * self.mass, self.inertia * self.angular / self.dt]
    }
}
