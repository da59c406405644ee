//! A vehicle's traits at work: the turbo, the ramped speed caps, water and the unstick push.

use glam::Vec3;
use paddock_formats::level::Water;
use paddock_formats::traits::Traits;

use crate::replica::Tape;
use crate::transform::{approach, level};
use crate::{DriveInput, Telemetry, Transform};

/// In m/s. The drive fades out over this much speed under a cap, so that the tyres do not fight it.
const CAP_FADE: f32 = 0.3;
/// In m/s. Slower than this is not moving.
const STUCK_SPEED: f32 = 0.3;
/// Metres under water's bed at which a vehicle is no longer in it.
const UNDER_BED: f32 = 0.5;

/// What a mount's traits and condition allow it in one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Restraint {
    /// What multiplies its drive. It is zero if it does not run.
    pub(crate) power: f32,
    /// Ahead and backwards.
    caps: [f32; 2],
    /// The share of its speed that it loses each second.
    drag: f32,
    /// The speed that it is given upwards, and also ahead or, if negative, backwards.
    pub(crate) push: f32,
}

impl Default for Restraint {
    fn default() -> Self {
        Self { power: 1.0, caps: [f32::INFINITY; 2], drag: 0.0, push: 0.0 }
    }
}

impl Restraint {
    /// With no level speed at all.
    pub(crate) fn chocked(self) -> Self {
        Self { caps: [0.0; 2], push: 0.0, ..self }
    }

    fn cap(&self, ahead: f32) -> f32 {
        self.caps[usize::from(ahead < 0.0)]
    }

    /// What multiplies its drive at `velocity`, for a mount that faces `forward`.
    pub(crate) fn drive(&self, velocity: Vec3, forward: Vec3) -> f32 {
        self.power * ((self.cap(velocity.dot(forward)) - level(velocity).length()) / CAP_FADE).clamp(0.0, 1.0)
    }

    /// `velocity` after `dt` of water, within its cap, and with any push.
    pub(crate) fn apply(&self, velocity: Vec3, forward: Vec3, dt: f32) -> Vec3 {
        let slowed = velocity / (1.0 + self.drag * dt);
        let capped = level(slowed).clamp_length_max(self.cap(velocity.dot(forward))).with_y(slowed.y);
        capped + level(forward).normalize_or_zero() * self.push + Vec3::Y * self.push.abs()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Governor {
    /// How far the caps ahead and backwards have ramped from their usual values.
    raised: [f32; 2],
    /// Seconds for which it has been beached.
    stuck: f32,
}

impl Governor {
    /// `power` is what its condition leaves of its drive, and `wet` the depth of the water that it stands in.
    pub(crate) fn step(
        &mut self,
        traits: &Traits,
        (input, telemetry): (&DriveInput, &Telemetry),
        power: f32,
        wet: f32,
        dt: f32,
    ) -> Restraint {
        let turbo = traits.turbo.filter(|_| input.turbo && power > 0.0 && input.throttle + input.brake > 0.0);
        let mut restraint = Restraint { power: power * turbo.unwrap_or(1.0), ..Restraint::default() };
        let water = traits.water.map(|water| (water, (wet / water.depth).min(1.0)));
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
            let is_beached = telemetry.wheels.is_empty() || telemetry.wheels.iter().any(|it| it.contact.is_none());
            let is_trying = telemetry.throttle > 0.0 && power > 0.0 && telemetry.speed.abs() < STUCK_SPEED;
            self.stuck = if is_beached && is_trying { self.stuck + dt } else { 0.0 };
            if self.stuck >= unstick.after {
                (self.stuck, restraint.push) = (0.0, unstick.push.copysign(f32::from(telemetry.gear)));
            }
        }
        restraint
    }

    pub(crate) fn transcribe(&mut self, tape: &mut Tape) {
        tape.numbers(self.raised.iter_mut().chain([&mut self.stuck]));
    }
}

/// How far `point` is under the surface of any of `waters`.
pub(crate) fn depth_at(waters: &[Water], point: Vec3) -> f32 {
    let depth = |water: &Water| {
        let local = Transform::upright(water.position, water.heading).local(point);
        let out = glam::Vec2::new(local.x, local.z).abs() * 2.0 / water.size;
        let is_within = if water.round { out.length() } else { out.max_element() } <= 1.0 && local.y > -UNDER_BED;
        is_within.then_some(water.depth - local.y)
    };
    waters.iter().filter_map(depth).fold(0.0, f32::max)
}
