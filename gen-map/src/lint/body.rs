//! A piece with a search tree over its triangles.

use glam::{Vec2, Vec3, Vec3Swizzles};
use paddock_formats::model::Bounds;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Pose;
use parry3d::query::{self, PointQuery};
use parry3d::shape::{Shape, TriMesh};

use crate::model::Piece;

pub(super) struct Body<'a> {
    /// Among the draft's pieces.
    pub index: usize,
    pub piece: &'a Piece,
    pub bounds: Bounds,
    pub mesh: TriMesh,
    /// Its material, if it has only one.
    pub material: Option<u32>,
}

impl<'a> Body<'a> {
    pub(super) fn new(index: usize, piece: &'a Piece) -> Option<Self> {
        let triangles = piece.solid.faces.iter().map(|face| face.corners).collect();
        let mesh = TriMesh::new(piece.solid.positions.clone(), triangles).ok()?;
        let mut materials = piece.solid.faces.iter().map(|face| face.material);
        let material = materials.next().filter(|&first| materials.all(|other| other == first));
        Some(Self { index, piece, bounds: piece.solid.bounds(), mesh, material })
    }

    pub(super) fn aabb(&self, margin: f32) -> Aabb {
        Aabb::new(self.bounds.min - margin, self.bounds.max + margin)
    }

    /// The faces whose bounds reach into `region`, in order.
    pub(super) fn faces_in(&self, region: Aabb) -> Vec<usize> {
        let mut faces: Vec<usize> = self.mesh.bvh().intersect_aabb(&region).map(|face| face as usize).collect();
        faces.sort_unstable();
        faces
    }

    pub(super) fn triangle(&self, face: usize) -> [Vec3; 3] {
        self.piece.solid.triangle(&self.piece.solid.faces[face])
    }

    /// Where a line straight up from `point` crosses the surface: the height, and whether it leaves the solid.
    pub(super) fn above(&self, point: Vec3) -> Vec<(f32, bool)> {
        // Recipes are full of round numbers. This keeps the line off the edges that they make.
        let flat = point.xz() + Vec2::new(0.000_017_3, 0.000_029_1);
        let column = Aabb::new(Vec3::new(flat.x, point.y, flat.y), Vec3::new(flat.x, f32::MAX, flat.y));
        let crossing = |face: usize| {
            let corners = self.triangle(face);
            let [a, b, c] = corners.map(|corner| (corner.xz() - flat).as_dvec2());
            let weights = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
            let total: f64 = weights.iter().sum();
            let height =
                weights.iter().zip(corners).map(|(weight, corner)| weight * f64::from(corner.y)).sum::<f64>() / total;
            let is_over = weights.iter().all(|weight| weight * total > 0.0) && height as f32 > point.y;
            is_over.then_some((height as f32, total < 0.0))
        };
        self.faces_in(column).into_iter().filter_map(crossing).collect()
    }

    /// Counting ways out against ways in also serves a piece made of overlapping solids.
    pub(super) fn contains(&self, point: Vec3) -> bool {
        let balance = || self.above(point).iter().map(|&(_, leaves)| if leaves { 1 } else { -1 }).sum::<i32>();
        self.aabb(0.0).contains_local_point(point) && balance() > 0
    }

    /// How far under the surface a point is. Zero outside.
    pub(super) fn depth(&self, point: Vec3) -> f32 {
        if self.contains(point) { self.mesh.project_local_point(point, false).point.distance(point) } else { 0.0 }
    }

    /// Whether a convex shape crosses the surface.
    pub(super) fn crosses(&self, shape: &dyn Shape, pose: &Pose) -> bool {
        shape.compute_aabb(pose).intersects(&self.aabb(0.0))
            && query::intersection_test(&Pose::IDENTITY, &self.mesh, pose, shape).is_ok_and(|test| test.intersecting)
    }

    /// Whether a convex shape about its pose's origin crosses the surface or lies inside.
    pub(super) fn meets(&self, shape: &dyn Shape, pose: &Pose) -> bool {
        self.crosses(shape, pose) || self.contains(pose.translation)
    }
}

/// Steps from 0 to `limit`, and narrows down the first amount at which `obstacle` finds something.
pub(super) fn first_contact<T>(limit: f32, obstacle: impl Fn(f32) -> Option<T>) -> Option<(f32, T)> {
    const STEPS: u8 = 8;
    let at = |amount: f32| Some((amount, obstacle(amount)?));
    let mut blocked = (0..=STEPS).find_map(|step| at(limit * f32::from(step) / f32::from(STEPS)))?;
    let mut free = if blocked.0 == 0.0 { return Some(blocked) } else { blocked.0 - limit / f32::from(STEPS) };
    for _ in 0..10 {
        let middle = free.midpoint(blocked.0);
        match at(middle) {
            Some(nearer) => blocked = nearer,
            None => free = middle,
        }
    }
    Some(blocked)
}
