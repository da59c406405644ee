//! Triangles that can be searched by place.

use glam::Vec3;
use wide::f32x4;

use super::tree::{Leaf, Node, Tree, Vec3x4};

/// Those of its triangles that have an area. The rest draw nothing.
pub(super) struct Surface<'a> {
    positions: &'a [Vec3],
    pub(super) triangles: Vec<[u32; 3]>,
    tree: Tree,
}

/// A triangle, and its point that is nearest to another.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub(super) triangle: usize,
    pub(super) point: Vec3,
}

/// Where the last search ended. The next is often near it.
#[derive(Default)]
pub(super) struct Hint(usize);

/// Along the triangle's normal, and as long as its area.
#[inline]
pub(super) fn area_of([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}

#[inline]
pub(super) fn places(positions: &[Vec3], corners: [u32; 3]) -> [Vec3; 3] {
    [positions[corners[0] as usize], positions[corners[1] as usize], positions[corners[2] as usize]]
}

impl Leaf {
    /// From the nearest point of each triangle to `point`.
    #[inline(always)]
    fn offsets(&self, point: Vec3x4) -> Vec3x4 {
        let [a, b, c] = self.corners;
        let (ab, bc, ca, from_a, from_b, from_c) = (b - a, c - b, a - c, point - a, point - b, point - c);
        let off_edge = |edge: Vec3x4, from: Vec3x4| {
            from - edge * (from.dot(edge) / edge.dot(edge)).fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
        };
        let nearer = |one: Vec3x4, other: Vec3x4| {
            let is_nearer = one.dot(one).simd_lt(other.dot(other));
            one.zip(other, |one, other| is_nearer.select(one, other))
        };
        let off_rim = nearer(nearer(off_edge(ab, from_a), off_edge(bc, from_b)), off_edge(ca, from_c));
        let normal = ca.cross(ab);
        let inward = |edge: Vec3x4, from: Vec3x4| edge.cross(from).dot(normal);
        let is_over = inward(ab, from_a).fast_min(inward(bc, from_b)).fast_min(inward(ca, from_c)).simd_gt(f32x4::ZERO);
        (normal * (from_a.dot(normal) / normal.dot(normal))).zip(off_rim, |face, rim| is_over.select(face, rim))
    }

    /// How far along a ray each triangle is, or infinity (Möller and Trumbore, 1997).
    #[inline(always)]
    fn hits(&self, origin: Vec3x4, direction: Vec3x4) -> f32x4 {
        let [a, b, c] = self.corners;
        let (ab, ac, from) = (b - a, c - a, origin - a);
        let (across, up) = (direction.cross(ac), from.cross(ab));
        let scale = f32x4::ONE / ab.dot(across);
        let (u, v, along) = (from.dot(across) * scale, direction.dot(up) * scale, ac.dot(up) * scale);
        let is_hit = u.simd_ge(f32x4::ZERO) & v.simd_ge(f32x4::ZERO) & (u + v).simd_le(f32x4::ONE);
        (is_hit & along.simd_ge(f32x4::ZERO)).select(along, f32x4::splat(f32::INFINITY))
    }
}

impl<'a> Surface<'a> {
    pub(super) fn new(positions: &'a [Vec3], indices: &[u32]) -> Self {
        Self::tagged(positions, indices, |_, _| 1)
    }

    /// `tags` gets a triangle's corners and its [area](area_of), and gives at least one bit.
    pub(super) fn tagged(positions: &'a [Vec3], indices: &[u32], tags: impl Fn([u32; 3], Vec3) -> u32) -> Self {
        let (mut triangles, mut placed) =
            (Vec::with_capacity(indices.len() / 3), Vec::with_capacity(indices.len() / 3));
        for &triangle in indices.as_chunks().0 {
            let corners = places(positions, triangle);
            if area_of(corners).length_squared().is_normal() {
                triangles.push(triangle);
                placed.push((corners, tags(triangle, area_of(corners))));
            }
        }
        Self { positions, triangles, tree: Tree::new(&placed) }
    }

    #[inline]
    pub(super) fn corners(&self, triangle: usize) -> [Vec3; 3] {
        places(self.positions, self.triangles[triangle])
    }

    /// The nearest to `point` of the triangles that `counts`, or else the first that is found within `near_enough`.
    pub(super) fn nearest(
        &self,
        point: Vec3,
        (near_enough, hint): (f32, &mut Hint),
        counts: impl Fn(usize) -> bool,
    ) -> Option<Nearest> {
        let (wide, mut found, hinted) = (Vec3x4::splat(point), None, hint.0);
        let mut visit = |index: usize, mut most: f32| {
            let leaf = &self.tree.leaves[index];
            let offsets = leaf.offsets(wide);
            let squares = offsets.dot(offsets);
            let mut lanes = squares.simd_lt(f32x4::splat(most)).to_bitmask();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % 4;
                lanes &= lanes - 1;
                let (squared, triangle) = (squares.as_array()[lane], leaf.triangles[lane] as usize);
                if squared < most && counts(triangle) {
                    let [x, y, z] = &offsets.0;
                    let offset = Vec3::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane]);
                    (most, hint.0, found) = (squared, index, Some(Nearest { triangle, point: point - offset }));
                }
            }
            if most <= near_enough * near_enough { -1.0 } else { most }
        };
        let most = if hinted < self.tree.leaves.len() { visit(hinted, f32::MAX) } else { f32::MAX };
        let to_boxes = |node: &Node| {
            let outside =
                (node.min - wide).zip(wide - node.max, |under, over| under.fast_max(over).fast_max(f32x4::ZERO));
            outside.dot(outside)
        };
        if most >= 0.0 {
            self.tree.search(
                most,
                [u32::MAX; 2],
                to_boxes,
                |leaf, most| if leaf == hinted { most } else { visit(leaf, most) },
            );
        }
        found
    }

    /// The first triangle that `counts` within `reach` along a ray, and the distance to it. Every triangle that counts
    /// has a tag of each of the `wanted`.
    pub(super) fn hit(
        &self,
        (origin, direction, reach): (Vec3, Vec3, f32),
        wanted: [u32; 2],
        counts: impl Fn(usize) -> bool,
    ) -> Option<(usize, f32)> {
        // The slab test, with its divisions done once. They are kept finite, as zero times infinity is no number.
        let inverse = Vec3x4::splat(direction.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30)));
        let (origin, direction, mut found) = (Vec3x4::splat(origin), Vec3x4::splat(direction), None);
        let entries = |node: &Node| {
            let along = |side: Vec3x4| (side - origin).zip(inverse, |way, inverse| way * inverse);
            let (first, second) = (along(node.min), along(node.max));
            let ([a, b, c], [x, y, z]) = (first.zip(second, f32x4::fast_min).0, first.zip(second, f32x4::fast_max).0);
            let (entry, exit) = (a.fast_max(b).fast_max(c.fast_max(f32x4::ZERO)), x.fast_min(y).fast_min(z));
            entry.simd_le(exit).select(entry, f32x4::splat(f32::INFINITY))
        };
        self.tree.search(reach, wanted, entries, |leaf, mut most| {
            let leaf = &self.tree.leaves[leaf];
            for (along, triangle) in leaf.hits(origin, direction).to_array().into_iter().zip(leaf.triangles) {
                if along < most && counts(triangle as usize) {
                    (most, found) = (along, Some((triangle as usize, along)));
                }
            }
            most
        });
        found
    }
}
