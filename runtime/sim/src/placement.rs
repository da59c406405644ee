//! Standing a mount on the ground, whatever its slope, and telling whether it has room there.

use glam::Vec3;
use paddock_formats::model::Bounds;
use paddock_formats::motion::{Motion, Resting};
use paddock_formats::vehicle::Wheel;
use rapier3d::prelude::{Pose, SharedShape};

use crate::physics::Physics;
use crate::space::Space;
use crate::transform::AsPose;
use crate::{Mount, Transform};

/// The cosine of the steepest ground that a mount is put on when there is a choice, 30 degrees.
const STEEPEST: f32 = 0.866;
/// Metres by which the ground under one support may be off the plane of the rest, as it is on a kerb.
const MOST_WARP: f32 = 0.2;
/// The cosine of the tilt past which a mount has been laid on its side on purpose, 45 degrees.
const ON_ITS_SIDE: f32 = 0.707;
/// The height of a step, as a share of a tyre's radius, that any wheel gets over from a standstill.
const CLIMBED: f32 = 0.25;
/// Ground is looked for from half a mount's height above each support, or from this many metres.
const LEAST_REACH: f32 = 0.5;
/// Metres above a point that has nothing at all beneath it, from which the surface of a hill is looked for.
const DEEPEST_BURIAL: f32 = 64.0;

impl Mount {
    /// The points that carry it, in its own frame: the bottoms of its tyres, or else the corners of its hull.
    fn supports(&self) -> Vec<Vec3> {
        let (Bounds { min, max }, wheels) = (self.hull, &self.vehicle().wheels);
        if wheels.is_empty() {
            return [(min.x, min.z), (min.x, max.z), (max.x, min.z), (max.x, max.z)]
                .map(|(x, z)| Vec3::new(x, 0.0, z))
                .into();
        }
        wheels.values().map(|wheel| wheel.hub - Vec3::Y * wheel.radius).collect()
    }

    /// How far above and below a point it looks for the ground that it would stand on there.
    pub(crate) fn reach(&self) -> f32 {
        (self.hull.max.y / 2.0).max(LEAST_REACH)
    }

    /// How it would rest on the ground that is within its reach of `point`.
    pub(crate) fn resting(&self, physics: &Physics, point: Vec3, heading: f32) -> Option<Resting> {
        let (scenery, reach) = (Space::of(physics).scenery(), self.reach());
        let ground = |near: Vec3| {
            let hit = scenery.below(near + Vec3::Y * reach, 2.0 * reach)?;
            (hit.distance > 0.0).then_some(hit.point.y)
        };
        Resting::on(ground, &self.supports(), point, heading)
    }

    /// Where it is when it rests so. What hovers or walks stays upright.
    pub(crate) fn pose_on(&self, resting: &Resting) -> Transform {
        let tilted = Transform { translation: resting.position, rotation: resting.rotation };
        let upright = |height: f32| Transform::upright(resting.position.with_y(height), tilted.heading());
        match &self.vehicle().motion {
            Motion::Hover(_) => {
                upright(self.supports().iter().map(|corner| tilted.point(*corner).y).fold(f32::MIN, f32::max))
            }
            // The round end of its capsule rests above a slope.
            Motion::Walker(walker) => upright(resting.position.y + walker.radius * (1.0 / resting.up().y - 1.0)),
            _ => tilted,
        }
    }

    /// `at`, unless that has it partly or wholly in the ground: then it is stood on that. In the air it is left to fall.
    pub(crate) fn out_of_the_ground(&self, physics: &Physics, at: Transform) -> Transform {
        let is_built_in =
            matches!(self.vehicle().motion, Motion::Fixed | Motion::Turret(_)) && self.vehicle().wheels.is_empty();
        if is_built_in || (at.rotation * Vec3::Y).y < ON_ITS_SIDE {
            return at;
        }
        let scenery = Space::of(physics).scenery();
        let is_buried = scenery.below(at.translation + Vec3::Y * self.reach(), f32::MAX).is_none();
        let surface = is_buried.then(|| scenery.below(at.translation + Vec3::Y * DEEPEST_BURIAL, DEEPEST_BURIAL));
        let point = surface.flatten().map_or(at.translation, |surface| surface.point);
        let is_sunk = |resting: &Resting| match self.vehicle().motion {
            Motion::Walker(_) => resting.is_above(at.translation),
            // It rises by itself from anywhere that its hull is clear.
            Motion::Hover(_) => self.supports().iter().any(|it| resting.is_above(at.point(it.with_y(self.hull.min.y)))),
            _ => self.supports().iter().any(|support| resting.is_above(at.point(*support))),
        };
        self.resting(physics, point, at.heading()).filter(is_sunk).map_or(at, |resting| self.pose_on(&resting))
    }

    /// Whether it would be clear of everything in `space` at `at`.
    pub(crate) fn fits(&self, physics: &Physics, space: &Space, at: &Transform) -> bool {
        let touches = self.shapes(physics).any(|(rest, shape)| space.overlap(&*shape, &(at.pose() * rest)).is_some());
        // A bicycle's wheels reach far past its colliders, so each hub must be in the open too.
        let middle = self.middle(at);
        let mut hubs = self.vehicle().wheels.values().map(|wheel| at.point(wheel.hub));
        !touches && hubs.all(|hub| space.is_open(middle, hub, 0.02))
    }

    /// Whether it meets nothing on the short way between two places.
    pub(crate) fn passes(&self, physics: &Physics, space: &Space, from: &Transform, to: &Transform) -> bool {
        let is_free = |(rest, shape): (Pose, SharedShape)| {
            let [start, end] = [from, to].map(|at| at.pose() * rest);
            space.sweep_from(&*shape, &start, end.translation - start.translation).is_none()
        };
        let rolls =
            |wheel: &Wheel| space.is_open(from.point(wheel.hub), to.point(wheel.hub), wheel.radius * (1.0 - CLIMBED));
        self.vehicle().wheels.values().all(rolls) && self.shapes(physics).all(is_free)
    }

    /// All that must be clear for it to move, in its own frame.
    fn shapes(&self, physics: &Physics) -> impl Iterator<Item = (Pose, SharedShape)> {
        let world = &physics.world;
        let colliders = world.bodies[self.body()].colliders().iter().map(|handle| &world.colliders[*handle]);
        let colliders = colliders.filter_map(|it| Some((*it.position_wrt_parent()?, it.shared_shape().clone())));
        colliders.chain(self.locomotion.moving_shape())
    }

    /// Where the middle of its hull would be at `at`.
    pub(crate) fn middle(&self, at: &Transform) -> Vec3 {
        at.point(self.hull.min.midpoint(self.hull.max))
    }
}

/// Whether all of a mount's supports are on the ground, or nearly.
pub(crate) fn is_even(resting: &Resting) -> bool {
    resting.warp <= MOST_WARP
}

/// Whether a mount can be left there: on even ground that is not too steep.
pub(crate) fn is_parking(resting: &Resting) -> bool {
    is_even(resting) && resting.up().y >= STEEPEST
}
