//! A vehicle's traits at work: the turbo, the ramped speed caps, water and the unstick push.

use glam::Vec3;
use paddock_formats::traits::Traits;

use crate::scalar::{approach, level};
use crate::{Conditions, DriveInput, Snapshot};

/// In m/s. The drive fades out over this much speed under a cap, so that the tyres do not fight it.
const CAP_FADE: f32 = 0.3;
/// In m/s. Slower than this is not moving.
const STUCK_SPEED: f32 = 0.3;

/// What a mount's traits and condition allow it in one step.
#[derive(Clone, Copy, Debug)]
pub struct Restraint {
    /// What multiplies its drive. It is zero if it does not run.
    pub power: f32,
    /// Ahead and backwards.
    caps: [f32; 2],
    /// The share of its speed that it loses each second.
    drag: f32,
    /// The speed that it is given upwards, and also ahead or, if negative, backwards.
    pub push: f32,
}

impl Default for Restraint {
    fn default() -> Self {
        Self { power: 1.0, caps: [f32::INFINITY; 2], drag: 0.0, push: 0.0 }
    }
}

impl Restraint {
    fn cap(&self, ahead: f32) -> f32 {
        self.caps[usize::from(ahead < 0.0)]
    }

    /// What multiplies its drive at `velocity`, for a mount that faces `forward`.
    pub fn drive(&self, velocity: Vec3, forward: Vec3) -> f32 {
        self.power * ((self.cap(velocity.dot(forward)) - level(velocity).length()) / CAP_FADE).clamp(0.0, 1.0)
    }

    /// `velocity` after `dt` of water, within its cap, and with any push.
    pub fn apply(&self, velocity: Vec3, forward: Vec3, dt: f32) -> Vec3 {
        let slowed = velocity / (1.0 + self.drag * dt);
        let capped = level(slowed).clamp_length_max(self.cap(velocity.dot(forward))).with_y(slowed.y);
        capped + level(forward).normalize_or_zero() * self.push + Vec3::Y * self.push.abs()
    }
}

/// How a mount is getting on, for the unstick push.
#[derive(Clone, Copy, Debug)]
pub struct Headway {
    pub throttle: f32,
    pub speed: f32,
    pub backwards: bool,
    /// It has no wheels, or one is off the ground.
    pub is_beached: bool,
}

impl Headway {
    pub fn without_wheels(input: &DriveInput, speed: f32) -> Self {
        Self { throttle: input.throttle, speed, backwards: speed < -STUCK_SPEED / 3.0, is_beached: true }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Governor {
    traits: Traits,
    /// How far the caps ahead and backwards have ramped from their usual values.
    raised: [f32; 2],
    /// Seconds for which it has been beached.
    stuck: f32,
}

impl Governor {
    pub fn new(traits: Traits) -> Self {
        Self { traits, raised: [0.0; 2], stuck: 0.0 }
    }

    pub fn carry_on(&mut self, old: &Self) {
        *self = Self { traits: self.traits, ..*old };
    }

    /// What the turbo multiplies the drive by, if it is in use.
    pub fn turbo(traits: &Traits, input: &DriveInput, power: f32) -> Option<f32> {
        traits.turbo.filter(|_| input.turbo && power > 0.0 && input.throttle + input.brake > 0.0)
    }

    pub fn step(&mut self, input: &DriveInput, conditions: &Conditions, headway: Headway) -> Restraint {
        let (traits, Conditions { dt, power, water_depth: wet, .. }) = (&self.traits, *conditions);
        let turbo = Self::turbo(traits, input, power);
        let mut restraint = Restraint { power: power * turbo.unwrap_or(1.0), ..Restraint::default() };
        let water = traits.water.map(|water| (water, (wet / water.depth).clamp(0.0, 1.0)));
        restraint.drag = water.map_or(0.0, |(water, immersed)| water.drag * immersed);
        if let Some(caps) = traits.speed_caps {
            let left = water.map_or(1.0, |(water, immersed)| 1.0 + (water.cap - 1.0) * immersed);
            for (index, [usual, boosted]) in [caps.forward, caps.reverse].into_iter().enumerate() {
                let (wanted, raised) =
                    (left * if turbo.is_some() { boosted } else { usual } - usual, self.raised[index]);
                self.raised[index] = approach(raised, wanted, dt * if wanted > raised { caps.rise } else { caps.fall });
                restraint.caps[index] = (usual + self.raised[index]).max(0.0);
            }
        }
        if let Some(unstick) = traits.unstick {
            let is_trying = headway.throttle > 0.0 && power > 0.0 && headway.speed.abs() < STUCK_SPEED;
            self.stuck = if headway.is_beached && is_trying { self.stuck + dt } else { 0.0 };
            if self.stuck >= unstick.after {
                (self.stuck, restraint.push) = (0.0, if headway.backwards { -unstick.push } else { unstick.push });
            }
        }
        if conditions.chocked { Restraint { caps: [0.0; 2], push: 0.0, ..restraint } } else { restraint }
    }

    pub fn serialise(&mut self, snapshot: &mut Snapshot) {
        snapshot.numbers(self.raised.iter_mut().chain([&mut self.stuck]));
    }
}
