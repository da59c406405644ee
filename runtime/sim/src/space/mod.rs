//! The questions that feet and cameras ask of the colliders: what is below, what is in the way, is there room.

mod pieces;

use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::query::{self, RayCast, ShapeCastOptions};
use rapier3d::parry::shape::{Ball, Capsule, Shape};
use rapier3d::prelude::{ColliderHandle, Pose, QueryFilter, QueryFilterFlags, QueryPipeline, Ray, RigidBodyHandle};

use crate::physics::Physics;

/// The gap that characters keep from all surfaces. It must exceed the error of a shape cast.
pub(crate) const SKIN: f32 = 0.01;
/// Shapes this near count as overlapping, so that no rounding leaves one touching a collider unnoticed.
const TOUCH: f32 = 0.001;
/// The upward part of the normal of the steepest ground that can be stood on: the cosine of 45 degrees.
const LEAST_FOOTING: f32 = 0.707;

/// An upright capsule that stands on its feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearance {
    pub radius: f32,
    pub height: f32,
}

impl Clearance {
    /// The room that a standing rider takes.
    pub const RIDER: Self = Self { radius: 0.3, height: 1.76 };

    pub(crate) fn shape(&self) -> Capsule {
        Capsule::new_y((self.height / 2.0 - self.radius).max(0.0), self.radius)
    }

    pub(crate) fn centre(&self, feet: Vec3) -> Vec3 {
        feet + Vec3::Y * (self.height / 2.0 + SKIN)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// How far the ray or shape travelled; for an overlap, how deep it is.
    pub(crate) distance: f32,
    pub(crate) point: Vec3,
    /// Out of the collider.
    pub(crate) normal: Vec3,
    pub(crate) collider: ColliderHandle,
}

impl Hit {
    pub(crate) fn is_footing(&self) -> bool {
        self.normal.y >= LEAST_FOOTING
    }
}

/// A chosen part of the world's colliders.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    queries: QueryPipeline<'a>,
}

impl<'a> Space<'a> {
    pub(crate) fn of(physics: &'a Physics) -> Self {
        Self { queries: physics.world.query_pipeline_with_filter(QueryFilter::new().exclude_sensors()) }
    }

    pub(crate) fn without(self, body: RigidBodyHandle) -> Self {
        Self { queries: self.queries.with_filter(self.queries.filter.exclude_rigid_body(body)) }
    }

    /// The level alone, with no mounts.
    pub(crate) fn scenery(self) -> Self {
        Self { queries: self.queries.with_filter(QueryFilter::only_fixed().exclude_sensors()) }
    }

    /// The mounts alone, with none of the level.
    pub(crate) fn mounts(self) -> Self {
        let filter = self.queries.filter;
        Self {
            queries: self
                .queries
                .with_filter(QueryFilter { flags: filter.flags | QueryFilterFlags::EXCLUDE_FIXED, ..filter }),
        }
    }

    /// How fast the collider's surface moves where it was hit.
    pub(crate) fn velocity_at(&self, hit: &Hit) -> Vec3 {
        let body = self.queries.colliders[hit.collider].parent();
        body.map_or(Vec3::ZERO, |body| self.queries.bodies[body].velocity_at_point(hit.point))
    }

    /// The distance to the first surface along the unit vector `direction`.
    pub(crate) fn raycast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
        self.queries.cast_ray(&Ray::new(from, direction), reach, true).map(|(_, distance)| distance)
    }

    /// The first surface within `depth` under `from`.
    pub(crate) fn below(&self, from: Vec3, depth: f32) -> Option<Hit> {
        let (collider, hit) = self.queries.cast_ray_and_get_normal(&Ray::new(from, Vec3::NEG_Y), depth, true)?;
        // A ray that starts inside a solid has no normal, and so finds no footing.
        let normal = if hit.time_of_impact > 0.0 { hit.normal * hit.normal.y.signum() } else { Vec3::ZERO };
        Some(Hit { distance: hit.time_of_impact, point: from - Vec3::Y * hit.time_of_impact, normal, collider })
    }

    /// Where `shape` first comes within [`SKIN`] of something as it moves from `centre` by `travel`.
    pub(crate) fn sweep(&self, shape: &dyn Shape, centre: Vec3, travel: Vec3) -> Option<Hit> {
        self.sweep_from(shape, &Pose::from_translation(centre), travel)
    }

    /// The same for a shape that is turned, as `start` has it.
    pub(crate) fn sweep_from(&self, shape: &dyn Shape, start: &Pose, travel: Vec3) -> Option<Hit> {
        let direction = travel.try_normalize()?;
        let options = ShapeCastOptions {
            max_time_of_impact: travel.length(),
            target_distance: SKIN,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let turned = Pose::from_parts(Vec3::ZERO, start.rotation);
        let (centre, size) = (start.translation, shape.compute_aabb(&turned).half_extents() + 2.0 * SKIN);
        let region = Aabb::from_points([centre, centre + travel]).add_half_extents(size);
        let mut first: Option<Hit> = None;
        self.visit_pieces(&region, |collider, pose, piece| {
            let reach = first.map_or(options.max_time_of_impact, |hit| hit.distance);
            if piece.compute_aabb(pose).add_half_extents(size).intersects_local_ray(&Ray::new(centre, direction), reach)
                && let Ok(Some(hit)) = query::cast_shapes(pose, Vec3::ZERO, piece, start, direction, shape, options)
                && first.is_none_or(|first| hit.time_of_impact < first.distance)
            {
                let (point, normal) = (*pose * hit.witness1, pose.rotation * hit.normal1);
                first = Some(Hit { distance: hit.time_of_impact, point, normal, collider });
            }
        });
        first
    }

    /// Whether a ball of `radius` passes from `from` to `to`.
    pub(crate) fn is_open(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        // A ball that starts in contact may be let through by the sweep, but its centre never is by the ray.
        self.queries.cast_ray(&Ray::new(from, to - from), 1.0, true).is_none()
            && self.sweep(&Ball::new(radius), from, to - from).is_none()
    }

    /// The deepest overlap of `shape` with anything.
    pub(crate) fn overlap(&self, shape: &dyn Shape, pose: &Pose) -> Option<Hit> {
        let mut deepest: Option<Hit> = None;
        self.visit_pieces(&shape.compute_aabb(pose).add_half_extents(Vec3::splat(TOUCH)), |collider, at, piece| {
            if let Ok(Some(contact)) = query::contact(at, piece, pose, shape, TOUCH)
                && deepest.is_none_or(|deepest| -contact.dist > deepest.distance)
            {
                deepest =
                    Some(Hit { distance: -contact.dist, point: contact.point1, normal: contact.normal1, collider });
            }
        });
        deepest
    }

    pub(crate) fn fits(&self, clearance: Clearance, feet: Vec3) -> bool {
        let (pose, shape) = (Pose::from_translation(clearance.centre(feet)), clearance.shape());
        let mut fits = true;
        self.visit_pieces(&shape.compute_aabb(&pose), |_, at, piece| {
            fits = fits && !query::intersection_test(at, piece, &pose, &shape).is_ok_and(|test| test.intersecting);
        });
        fits
    }

    fn visit_pieces(&self, region: &Aabb, mut visit: impl FnMut(ColliderHandle, &Pose, &dyn Shape)) {
        for (handle, collider) in self.queries.intersect_aabb_conservative(*region) {
            pieces::visit_pieces(collider, region, |pose, piece| visit(handle, pose, piece));
        }
    }

    /// Where a rider's feet go on the ground within `depth` under `from`, if there is room to stand there.
    pub(crate) fn standing_room(&self, from: Vec3, depth: f32) -> Option<Vec3> {
        let ground = self.below(from, depth).filter(Hit::is_footing)?;
        // The capsule's round end rests above a slope, and may rest on the edge of a kerb.
        let feet = ground.point + Vec3::Y * Clearance::RIDER.radius * (1.0 / ground.normal.y - 1.0);
        [0.0, 0.08, 0.16].into_iter().map(|rise| feet + Vec3::Y * rise).find(|feet| self.fits(Clearance::RIDER, *feet))
    }
}
