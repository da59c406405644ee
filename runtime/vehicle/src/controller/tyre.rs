//! The force between one tyre and the ground, and the spin of its wheel, over one step.
//!
//! With slip `s` scaled so that the force starts as `limit · s`, the curve is `limit · (s - s²/4)`: a parabola that
//! peaks at `s = 2` and then eases down to the sliding friction. It is solved for the end of the step, as a soft
//! constraint whose give is proportional to speed. So it is stable at any tick rate, and at rest it is plain
//! static friction, which neither creeps nor shakes.

use glam::Vec2;
use paddock_formats::motion::Tyre;

use crate::scalar::{Bounded, ramp};

/// The scaled slip at which the force peaks.
const PEAK: f32 = 2.0;
/// The scaled slip at which only sliding friction is left.
const FULL_SLIDE: f32 = 8.0;
/// In m/s. Slip is a ratio to road speed, but a slide is judged against no less than this.
const CRAWL: f32 = 4.0;

/// What engine and brakes do to a wheel: they hold it at `spin` if a torque from `least` to `most` can.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Demand {
    pub(super) spin: f32,
    pub(super) least: f32,
    pub(super) most: f32,
}

/// A wheel at the start of a step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rotor {
    pub(super) spin: f32,
    pub(super) inertia: f32,
    pub(super) radius: f32,
    pub(super) demand: Demand,
}

/// A tyre on the ground. In each vector, `x` is along the wheel and `y` is to its left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    /// Of the hub over the ground at the end of the step, were this tyre to give no force.
    pub(super) velocity: Vec2,
    /// The hub's change of velocity for each newton held through the step.
    pub(super) response: Vec2,
    /// The slip velocity that each newton takes.
    pub(super) give: Vec2,
    pub(super) limit: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outcome {
    pub(super) force: Vec2,
    pub(super) spin: f32,
    /// What engine and brakes gave, together.
    pub(super) torque: f32,
}

impl Rotor {
    pub(super) fn in_air(&self, dt: f32) -> Outcome {
        let torque = (self.inertia * (self.demand.spin - self.spin) / dt).bounded(self.demand.least, self.demand.most);
        Outcome { force: Vec2::ZERO, spin: self.spin + torque * dt / self.inertia, torque }
    }

    pub(super) fn on_ground(&self, patch: &Patch, dt: f32) -> Outcome {
        let Demand { spin, least, most } = self.demand;
        let softness = patch.response + patch.give;
        let force = within_circle(Vec2::X * spin * self.radius - patch.velocity, softness, patch.limit);
        let needed = self.inertia * (spin - self.spin) / dt + force.x * self.radius;
        if (least..=most).contains(&needed) {
            return Outcome { force, spin, torque: needed };
        }
        let torque = needed.bounded(least, most);
        let per_torque = dt / self.inertia;
        let unloaded = self.spin + torque * per_torque;
        let softness = softness + Vec2::X * self.radius * self.radius * per_torque;
        let force = within_circle(Vec2::X * unloaded * self.radius - patch.velocity, softness, patch.limit);
        Outcome { force, spin: unloaded - force.x * self.radius * per_torque, torque }
    }
}

/// The force `slip / (softness + λ)`, with the least `λ >= 0` that keeps it within `limit`. What `λ` stands for is
/// sliding, which is then exactly against the force. `1 / |force|` is nearly linear in `λ`, so Newton's method
/// needs few steps (Moré and Sorensen's trust-region step).
fn within_circle(slip: Vec2, softness: Vec2, limit: f32) -> Vec2 {
    let mut force = slip / softness;
    if force.length_squared() <= limit * limit {
        return force;
    }
    let mut softness = softness;
    for step in 0..5 {
        let size_squared = force.length_squared();
        // Two steps do, unless one way is far softer than the other. After them it stops within 1% of the limit.
        if step >= 2 && size_squared <= 1.02 * limit * limit {
            break;
        }
        softness += size_squared / force.dot(force / softness) * (size_squared.sqrt() / limit - 1.0);
        force = slip / softness;
    }
    force * (limit / force.length())
}

/// The slip at which a tyre gives `usage` of its limit, over what its first stiffness would take.
pub(crate) fn bend(usage: f32) -> f32 {
    PEAK / (1.0 + (1.0 - usage).max(0.0).sqrt())
}

/// [`Patch::give`] for a tyre that already uses `usage` of its limit. `stiffness` is over load.
pub(super) fn give(stiffness: Vec2, load: f32, road_speed: f32, usage: f32) -> Vec2 {
    Vec2::splat(bend(usage) * road_speed.abs() / load) / stiffness
}

pub(super) fn stiffness(tyre: &Tyre) -> Vec2 {
    Vec2::new(tyre.slip_stiffness, tyre.cornering_stiffness)
}

/// The scaled slip of a tyre whose tread moves over the ground at `slip`.
pub(super) fn scaled_slip(tyre: &Tyre, slip: Vec2, road_speed: f32) -> f32 {
    (slip * stiffness(tyre)).length() / (tyre.grip * road_speed.abs().max(CRAWL))
}

/// The share of its peak friction that a tyre has at a scaled slip.
pub(super) fn friction_left(tyre: &Tyre, scaled_slip: f32) -> f32 {
    1.0 - (1.0 - tyre.sliding_grip) * ramp(scaled_slip, PEAK, FULL_SLIDE)
}

/// From 0 for a tyre that grips to 1 for one that smokes.
pub(super) fn skid(scaled_slip: f32, slip_speed: f32) -> f32 {
    ramp(scaled_slip, 1.15 * PEAK, 2.25 * PEAK) * ramp(slip_speed, 0.0, CRAWL / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const DT: f32 = 1.0 / 60.0;
    const LOAD: f32 = 4000.0;
    const SPEED: f32 = 20.0;

    /// The steady force on a tyre of friction 1 and stiffness 16, held at a slip ratio and the tangent of a slip angle.
    fn force_at(ratio: f32, angle: f32) -> Vec2 {
        let spin = SPEED * (1.0 + ratio) / 0.3;
        let rotor = Rotor { spin, inertia: 1.0, radius: 0.3, demand: Demand { spin, least: -1e6, most: 1e6 } };
        (0..60).fold(Vec2::ZERO, |force: Vec2, _| {
            let give = give(Vec2::splat(16.0), LOAD, SPEED, force.length() / LOAD);
            let patch = Patch { velocity: Vec2::new(SPEED, -angle * SPEED), response: Vec2::ZERO, give, limit: LOAD };
            force.midpoint(rotor.on_ground(&patch, DT).force)
        })
    }

    #[test]
    fn side_force_starts_at_the_cornering_stiffness_and_follows_the_parabola() {
        assert!((force_at(0.0, 0.001).y / (LOAD * 16.0 * 0.001) - 1.0).abs() < 0.01);
        assert!((force_at(0.0, 1.0 / 16.0).y / LOAD - 0.75).abs() < 0.005);
        assert!((force_at(0.0, 0.5).y / LOAD - 1.0).abs() < 0.001);
    }

    #[test]
    fn a_locked_or_spinning_tyre_has_little_left_for_cornering() {
        let rolling = force_at(0.0, 0.1).y;
        for ratio in [-1.0, 1.0] {
            let force = force_at(ratio, 0.1);
            assert!(force.y < 0.12 * rolling && force.length() <= LOAD * 1.0001, "{force}");
        }
    }

    #[test]
    fn a_slide_is_against_the_force_however_unequal_the_softness() {
        let (slip, softness) = (Vec2::new(9.0, 2.0), Vec2::new(1.5e-3, 5e-5));
        let force = within_circle(slip, softness, LOAD);
        assert!((slip - softness * force).angle_to(force).abs() < 0.02);
    }
}
