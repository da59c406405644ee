//! Triangles that can be searched by place.

use std::cell::Cell;

use glam::Vec3;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::Triangle;

/// A search gives up, with the best that it has, after this many of the tree's boxes. It usually takes under a hundred,
/// but in a pile of overlapping parts it would take them all.
const MOST_BOXES: u32 = 1000;

/// Those of its triangles that have an area. The rest draw nothing.
pub(super) struct Surface<'a> {
    positions: &'a [Vec3],
    pub(super) triangles: Vec<[u32; 3]>,
    tree: Bvh,
}

/// Along the triangle's normal, and as long as its area.
pub(super) fn area_of([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}

pub(super) fn places(positions: &[Vec3], corners: [u32; 3]) -> [Vec3; 3] {
    [positions[corners[0] as usize], positions[corners[1] as usize], positions[corners[2] as usize]]
}

impl<'a> Surface<'a> {
    pub(super) fn new(positions: &'a [Vec3], indices: &[u32]) -> Self {
        let has_area = |corners: &[u32; 3]| area_of(places(positions, *corners)).length_squared().is_normal();
        let triangles: Vec<_> = indices.as_chunks().0.iter().copied().filter(has_area).collect();
        let bounds: Vec<_> =
            triangles.iter().map(|corners| Triangle::from(places(positions, *corners)).local_aabb()).collect();
        Self { positions, triangles, tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds) }
    }

    pub(super) fn corners(&self, triangle: usize) -> [Vec3; 3] {
        places(self.positions, self.triangles[triangle])
    }

    /// The point of one triangle that is nearest to `point`.
    pub(super) fn project(&self, triangle: usize, point: Vec3) -> Vec3 {
        Triangle::from(self.corners(triangle)).project_local_point(point, true).point
    }

    /// The triangle that is nearest to `point`, or else the first that is found within `near_enough`.
    pub(super) fn nearest(&self, point: Vec3, near_enough: f32) -> Option<usize> {
        self.nearest_of(point, near_enough, |_| true)
    }

    /// The same among those that `counts`.
    pub(super) fn nearest_of(&self, point: Vec3, near_enough: f32, counts: impl Fn(usize) -> bool) -> Option<usize> {
        let to_node = |node: &BvhNode| point.distance_squared(point.max(node.mins()).min(node.maxs()));
        let to_triangle = |triangle| {
            let squared = counts(triangle).then(|| self.project(triangle, point))?.distance_squared(point);
            // Nothing can be nearer than this, so the search ends.
            if squared <= near_enough * near_enough { Some(-1.0) } else { squared.is_finite().then_some(squared) }
        };
        self.search(f32::MAX, to_node, to_triangle).map(|(triangle, _)| triangle)
    }

    /// The first triangle that `counts` within `reach` along a ray, and the distance to it.
    pub(super) fn hit(&self, ray: Ray, reach: f32, counts: impl Fn(usize) -> bool) -> Option<(usize, f32)> {
        let onto = |triangle| {
            counts(triangle).then(|| Triangle::from(self.corners(triangle)).cast_local_ray(&ray, reach, true))?
        };
        // The slab test, with its divisions done once. They are kept finite, as zero times infinity is no number.
        let inverse = ray.dir.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30));
        let entry = |node: &BvhNode| {
            let (first, second) = ((node.mins() - ray.origin) * inverse, (node.maxs() - ray.origin) * inverse);
            let (entry, exit) = (first.min(second).max_element().max(0.0), first.max(second).min_element());
            if entry <= exit { entry } else { f32::MAX }
        };
        self.search(reach, entry, onto)
    }

    /// The triangle of least cost under `most`. A box costs no more than anything in it.
    fn search(
        &self,
        most: f32,
        of_box: impl Fn(&BvhNode) -> f32,
        of_triangle: impl Fn(usize) -> Option<f32>,
    ) -> Option<(usize, f32)> {
        let seen = Cell::new(0);
        let of_box =
            |node: &BvhNode, _| if seen.replace(seen.get() + 1) < MOST_BOXES { of_box(node) } else { f32::MAX };
        let best = self.tree.find_best(most, of_box, |triangle, _| of_triangle(triangle as usize));
        best.map(|(triangle, cost)| (triangle as usize, cost))
    }
}
