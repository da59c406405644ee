//! Where an effect comes from, and what is remembered of it between steps.

use glam::{Quat, Vec3};
use rand_pcg::Pcg32;

use crate::ribbon::Strip;

/// An emitter as it is at the end of the coming step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitter {
    pub position: Vec3,
    /// A unit vector: the surface's normal at a tyre, or the way a nozzle points.
    pub normal: Vec3,
    pub velocity: Vec3,
    /// A point and the unit normal of the plane that particles bounce on.
    pub ground: (Vec3, Vec3),
}

impl Emitter {
    /// One that sits on the surface whose normal it has.
    pub fn new(position: Vec3, normal: Vec3, velocity: Vec3) -> Self {
        let normal = normal.normalize_or(Vec3::Y);
        Self { position, normal, velocity, ground: (position, normal) }
    }

    #[must_use]
    pub fn over_ground(self, point: Vec3, normal: Vec3) -> Self {
        Self { ground: (point, normal.normalize_or(Vec3::Y)), ..self }
    }

    /// Takes +Y to the normal.
    pub(crate) fn rotation(&self) -> Quat {
        Quat::from_rotation_arc(Vec3::Y, self.normal)
    }

    /// Where it was a `share` of the way through the step from `before`.
    pub(crate) fn since(&self, before: &Self, share: f32) -> Self {
        Self {
            position: before.position.lerp(self.position, share),
            normal: before.normal.lerp(self.normal, share).normalize_or(self.normal),
            velocity: before.velocity.lerp(self.velocity, share),
            ground: self.ground,
        }
    }
}

/// One run of an emitter, from the step that it starts in until its last particle has gone.
pub(crate) struct Run {
    pub(crate) key: u64,
    pub(crate) now: Emitter,
    /// `None` in its first step.
    pub(crate) before: Option<Emitter>,
    /// Whether it was told to emit in this step.
    pub(crate) asked: bool,
    /// Seconds since it last emitted.
    pub(crate) idle: f32,
    /// Each input's place in its range, from 0 to 1.
    pub(crate) inputs: Vec<f32>,
    /// The part of a particle that is owed from earlier steps.
    pub(crate) owed: f64,
    pub(crate) random: Pcg32,
    pub(crate) strip: Strip,
}

impl Run {
    pub(crate) fn new(key: u64, now: Emitter, random: Pcg32, inputs: Vec<f32>) -> Self {
        Self { key, now, before: None, asked: true, idle: 0.0, inputs, owed: 0.0, random, strip: Strip::default() }
    }
}
