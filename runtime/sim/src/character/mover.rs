//! Moves an upright capsule over the ground: along walls, up steps and slopes, and through the air.
//!
//! A step on the ground is three sweeps: up by the step height, across, and down again. The capsule never drags
//! along the floor, so the seams between triangles cannot catch it.

use glam::Vec3;
use paddock_formats::motion::GRAVITY;
use rapier3d::prelude::Pose;

use crate::replica::Snapshot;
use crate::space::{Clearance, Hit, SKIN, Space};
use crate::transform::level;

/// Enough to follow a wall into a corner and stop there.
const MOST_SLIDES: usize = 4;
/// A standing capsule ignores changes of height below this, which are the sweep's own error.
const STILL: f32 = 0.004;
/// Metres by which a step that climbs nothing is lifted off the floor.
const LOW_LIFT: f32 = 4.0 * SKIN;

#[derive(Clone, Debug)]
pub(crate) struct Mover {
    pub(crate) clearance: Clearance,
    /// The highest ledge that it walks up, and the furthest that it steps down without falling.
    pub(crate) step_height: f32,
    pub(crate) feet: Vec3,
    /// Upward speed, in the air.
    pub(crate) rise: f32,
    pub(crate) grounded: bool,
    /// The velocity of what it stands on.
    carried: Vec3,
}

impl Mover {
    pub(crate) fn new(clearance: Clearance, step_height: f32, feet: Vec3) -> Self {
        Self { clearance, step_height, feet, rise: 0.0, grounded: true, carried: Vec3::ZERO }
    }

    pub(crate) fn serialise(&mut self, snapshot: &mut Snapshot) {
        snapshot.vector(&mut self.feet);
        snapshot.vector(&mut self.carried);
        snapshot.number(&mut self.rise);
        snapshot.flag(&mut self.grounded);
    }

    pub(crate) fn jump(&mut self, height: f32) {
        if self.grounded {
            self.rise = (2.0 * GRAVITY * height).sqrt();
            self.grounded = false;
        }
    }

    /// Goes for `dt` at a level `velocity`, and returns the velocity that obstacles left of it.
    pub(crate) fn advance(&mut self, space: &Space, velocity: Vec3, dt: f32) -> Vec3 {
        let (start, carried) = (self.feet, self.carried);
        let travel = (velocity + carried) * dt;
        if self.grounded {
            self.walk(space, travel);
        } else {
            self.fly(space, travel, dt);
        }
        (level(self.feet - start) / dt - carried).clamp_length_max(velocity.length())
    }

    /// Moves by `travel`, as far as it can without passing through anything.
    pub(crate) fn shove(&mut self, space: &Space, travel: Vec3) {
        self.feet = self.slide(space, self.feet, travel).0;
    }

    /// Gets out of whatever has moved into it, and says whether that worked.
    pub(crate) fn come_clear(&mut self, space: &Space) -> bool {
        let shape = self.clearance.shape();
        for _ in 0..MOST_SLIDES {
            let Some(overlap) = space.overlap(&shape, &Pose::from_translation(self.clearance.centre(self.feet))) else {
                break;
            };
            self.shove(&space.scenery(), overlap.normal * (overlap.distance + SKIN));
        }
        space.fits(self.clearance, self.feet)
    }

    fn walk(&mut self, space: &Space, travel: Vec3) {
        let moving = travel != Vec3::ZERO;
        // The low lift is for where the high one ends on something too tall or too steep, which then acts as a wall.
        for lift in [if moving { self.step_height } else { LOW_LIFT }, LOW_LIFT] {
            let lift = self.sweep(space, self.feet, Vec3::Y * lift).map_or(lift, |ceiling| ceiling.distance);
            let (across, blocked) = self.slide(space, self.feet + Vec3::Y * lift, travel);
            // It is only the lift that brings its head up against a lintel.
            if blocked && lift > LOW_LIFT && self.sweep(space, self.feet + Vec3::Y * LOW_LIFT, travel).is_none() {
                continue;
            }
            let Some(hit) = self.sweep(space, across, Vec3::NEG_Y * (lift + self.step_height)) else {
                self.leave_ground(across, lift, space);
                return;
            };
            let landing = across - Vec3::Y * hit.distance;
            if self.supports(space, &hit, landing) && hit.point.y - self.feet.y <= self.step_height + SKIN {
                if moving || (landing.y - self.feet.y).abs() > STILL {
                    self.feet = landing;
                }
                self.carried = level(space.velocity_at(&hit));
                return;
            }
            if landing.y <= self.feet.y + STILL {
                self.leave_ground(across, lift, space);
                return;
            }
        }
    }

    fn leave_ground(&mut self, lifted: Vec3, lift: f32, space: &Space) {
        let drop = self.sweep(space, lifted, Vec3::NEG_Y * lift).map_or(lift, |hit| hit.distance);
        self.feet = lifted - Vec3::Y * drop;
        self.grounded = false;
        self.rise = 0.0;
    }

    fn fly(&mut self, space: &Space, travel: Vec3, dt: f32) {
        let climb = (self.rise - GRAVITY * dt / 2.0) * dt;
        self.rise -= GRAVITY * dt;
        let (across, _) = self.slide(space, self.feet, travel);
        self.feet = across;
        let Some(hit) = self.sweep(space, across, Vec3::Y * climb) else {
            self.feet.y += climb;
            return;
        };
        self.feet.y += hit.distance.copysign(climb);
        if climb > 0.0 {
            self.rise = 0.0;
        } else if self.supports(space, &hit, self.feet) {
            (self.grounded, self.rise) = (true, 0.0);
        } else {
            let rest = Vec3::Y * (climb + hit.distance);
            let (slid, blocked) = self.slide(space, self.feet + hit.normal * 0.001, rest.reject_from(hit.normal));
            // Wedged between two steep faces, it can fall no further, so it may walk or jump out.
            if blocked && self.feet.y - slid.y < 0.001 {
                (self.grounded, self.rise) = (true, 0.0);
            }
            self.feet = slid;
        }
    }

    /// Whether `hit` can be stood on. On the edge of a step the contact is steep, though the tread behind it is not.
    fn supports(&self, space: &Space, hit: &Hit, feet: Vec3) -> bool {
        let behind_edge = hit.point + level(hit.point - feet).normalize_or_zero() * 0.03;
        hit.is_footing() || space.below(behind_edge + Vec3::Y * 0.1, 0.15).is_some_and(|tread| tread.is_footing())
    }

    /// Where `travel` from `feet` ends, turning along what it meets, and whether it met anything.
    fn slide(&self, space: &Space, mut feet: Vec3, travel: Vec3) -> (Vec3, bool) {
        let mut rest = travel;
        let mut blocked = false;
        for _ in 0..MOST_SLIDES {
            let Some(hit) = self.sweep(space, feet, rest) else {
                return (feet + rest, blocked);
            };
            blocked = true;
            let gone = rest.normalize() * hit.distance;
            // Level travel stays level, or a steep face would act as a ramp and an overhang as a wedge.
            let keeps_level = travel.y == 0.0 && !hit.is_footing();
            let Some(normal) = (if keeps_level { level(hit.normal) } else { hit.normal }).try_normalize() else {
                return (feet + gone, true);
            };
            feet += gone;
            rest = (rest - gone).reject_from_normalized(normal);
            if rest.dot(travel) <= 1e-8 {
                break;
            }
            // Veering off a little keeps the next sweep from meeting the same face at once.
            rest += normal * 0.0005;
        }
        (feet, blocked)
    }

    fn sweep(&self, space: &Space, feet: Vec3, travel: Vec3) -> Option<Hit> {
        space.sweep(&self.clearance.shape(), self.clearance.centre(feet), travel)
    }
}
