//! A rider on foot.

mod mover;

use glam::Vec3;

pub(crate) use mover::Mover;

use crate::replica::Snapshot;
use crate::space::{Clearance, Space};
use crate::transform::{heading_of, wrap_angle};
use crate::{RiderState, Transform, WalkInput};

/// A brisk walk and a run, in m/s.
const WALK_SPEED: f32 = 2.6;
const RUN_SPEED: f32 = 5.8;
/// In m/s². Full pace comes in a seventh of a second, so that the keys feel direct; in the air they only steer.
const ACCELERATION: f32 = 18.0;
const AIR_ACCELERATION: f32 = 5.0;
/// In rad/s: an about-turn takes a quarter of a second.
const TURN_RATE: f32 = 12.0;
const JUMP_HEIGHT: f32 = 0.9;
/// Two stairs, but not a car's bumper.
const STEP_HEIGHT: f32 = 0.36;

#[derive(Clone, Debug)]
pub(crate) struct Character {
    pub(crate) mover: Mover,
    pub(crate) heading: f32,
    /// Level, and relative to what it stands on.
    pub(crate) velocity: Vec3,
}

impl Character {
    pub(crate) fn new(feet: Vec3, heading: f32) -> Self {
        Self { mover: Mover::new(Clearance::RIDER, STEP_HEIGHT, feet), heading, velocity: Vec3::ZERO }
    }

    pub(crate) fn step(&mut self, space: &Space, input: &WalkInput, dt: f32) {
        let wanted = input.direction * if input.run { RUN_SPEED } else { WALK_SPEED };
        let acceleration = if self.mover.grounded { ACCELERATION } else { AIR_ACCELERATION };
        if input.jump {
            self.mover.jump(JUMP_HEIGHT);
        }
        self.velocity = self.mover.advance(space, self.velocity.move_towards(wanted, acceleration * dt), dt);
        match input.face {
            Some(heading) => self.heading = heading,
            None if wanted != Vec3::ZERO => self.turn_towards(heading_of(wanted), dt),
            None => {}
        }
    }

    pub(crate) fn turn_towards(&mut self, heading: f32, dt: f32) {
        let turn = wrap_angle(heading - self.heading).clamp(-TURN_RATE * dt, TURN_RATE * dt);
        self.heading = wrap_angle(self.heading + turn);
    }

    pub(crate) fn serialise(&mut self, snapshot: &mut Snapshot) {
        self.mover.serialise(snapshot);
        snapshot.number(&mut self.heading);
        snapshot.vector(&mut self.velocity);
    }

    pub(crate) fn transform(&self) -> Transform {
        Transform::upright(self.mover.feet, self.heading)
    }

    pub(crate) fn state(&self) -> RiderState {
        RiderState {
            transform: self.transform(),
            standing: self.transform(),
            velocity: self.velocity.with_y(self.mover.rise),
            airborne: !self.mover.grounded,
            ..RiderState::default()
        }
    }
}
