//! An effect on the turntable. One in world space is driven round a circle, as a drifting tyre is.

use anyhow::Result;
use glam::{Quat, Vec3};
use paddock_formats::Out;
use paddock_formats::effect::{Effect, Space};
use paddock_particles::Emitter;

use crate::model::Aabb;
use crate::particles::Particles;

/// Metres, and radians a second.
const CIRCLE: (f32, f32) = (2.5, 2.4);

/// Metres above the floor, for an effect in local space.
const NOZZLE_HEIGHT: f32 = 0.4;

/// It runs for the first of these many seconds in every second of them, so that its start and its end are seen.
const CYCLE: (f32, f32) = (2.2, 3.2);

/// The moment of a still picture, in seconds.
pub(super) const STILL_AT: f32 = 2.0;

pub(super) struct Demonstration {
    pub(super) particles: Particles,
    name: String,
    effect: Effect,
}

impl Demonstration {
    pub(super) fn new(out: &Out, name: &str) -> Result<Self> {
        Ok(Self { particles: Particles::new(out, [name.to_owned()])?, name: name.to_owned(), effect: out.load(name)? })
    }

    pub(super) fn bounds(&self) -> Aabb {
        let reach = if self.effect.space == Space::Local { 0.5 } else { CIRCLE.0 + 0.5 };
        Aabb { min: Vec3::new(-reach, 0.0, -reach), max: Vec3::new(reach, reach.min(2.0), reach) }
    }

    /// Moves on to `time`, with every input at the top of its range.
    pub(super) fn step(&mut self, time: f32, dt: f32) {
        let outward = Quat::from_rotation_y(time * CIRCLE.1) * Vec3::Z * CIRCLE.0;
        let emitter = match self.effect.space {
            Space::World => Emitter::new(outward, Vec3::Y, Vec3::Y.cross(outward) * CIRCLE.1),
            Space::Local => {
                Emitter::new(Vec3::new(-0.2, NOZZLE_HEIGHT, 0.0), Vec3::X, Vec3::ZERO).over_ground(Vec3::ZERO, Vec3::Y)
            }
        };
        if time % CYCLE.1 < CYCLE.0 {
            let inputs: Vec<_> =
                self.effect.inputs.iter().map(|(name, input)| (name.as_str(), input.range[1])).collect();
            self.particles.effects.emit(&self.name, 0, &emitter, &inputs);
        }
        self.particles.effects.step(dt);
    }
}
