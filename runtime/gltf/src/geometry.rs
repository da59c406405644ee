use glam::{Affine3A, Mat3A, Mat4, Vec2, Vec3, Vec4};
use paddock_formats::model::Bounds;
use serde::{Deserialize, Serialize};

use crate::{Influence, Level};

/// Triangles whose fronts are anticlockwise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Geometry {
    #[serde(with = "paddock_formats::bulk::raw")]
    pub positions: Vec<Vec3>,
    /// Empty if a file gave none. See [`Self::shaded`].
    #[serde(with = "paddock_formats::bulk::raw")]
    pub normals: Vec<Vec3>,
    /// In metres along the surface, where the material's texture has a `tile`. Empty means zero throughout.
    #[serde(with = "paddock_formats::bulk::raw")]
    pub uvs: Vec<Vec2>,
    /// For the maps on the second channel.
    #[serde(with = "paddock_formats::bulk::raw")]
    pub second_uvs: Vec<Vec2>,
    /// Linear RGBA that multiplies the material's colour. Empty means white throughout.
    #[serde(with = "paddock_formats::bulk::raw")]
    pub colours: Vec<Vec4>,
    #[serde(with = "paddock_formats::bulk::raw")]
    pub triangles: Vec<[u32; 3]>,
    /// Coarser versions over the same list of vertices, finest first. A generator that gives none has them made for it.
    pub lods: Vec<Level>,
}

impl Geometry {
    pub fn append(&mut self, other: &Self) {
        let base = self.positions.len();
        let mut errors: Vec<f32> = self.lods.iter().chain(&other.lods).map(|(error, _)| *error).collect();
        errors.sort_by(f32::total_cmp);
        // Many parts, each with errors of its own, would otherwise give as many levels.
        errors.dedup_by(|next, kept| {
            let is_alike = *next < 1.5 * *kept;
            *kept = if is_alike { *next } else { *kept };
            is_alike
        });
        let both = |error: f32| {
            let added = other.triangles_within(error).iter().map(|corners| corners.map(|corner| corner + base as u32));
            (error, self.triangles_within(error).iter().copied().chain(added).collect())
        };
        self.lods = errors.into_iter().map(both).collect();
        self.positions.extend_from_slice(&other.positions);
        self.normals.extend_from_slice(&other.normals);
        let total = self.positions.len();
        append_optional(&mut self.uvs, &other.uvs, base, total, Vec2::ZERO);
        append_optional(&mut self.second_uvs, &other.second_uvs, base, total, Vec2::ZERO);
        append_optional(&mut self.colours, &other.colours, base, total, Vec4::ONE);
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|corner| corner + base as u32)));
    }

    /// The coarsest triangles that stray no more than `error`.
    pub fn triangles_within(&self, error: f32) -> &[[u32; 3]] {
        self.lods.iter().rfind(|lod| error > 0.0 && lod.0 <= error).map_or(&self.triangles, |lod| &lod.1)
    }

    fn turn_over(&mut self) {
        let coarser = self.lods.iter_mut().flat_map(|(_, triangles)| triangles);
        self.triangles.iter_mut().chain(coarser).for_each(|corners| corners.swap(1, 2));
    }

    /// Fronts still face outward after a mirroring transform.
    pub fn transform(&mut self, transform: Affine3A) {
        let for_normals = transform.matrix3.inverse().transpose();
        self.positions.iter_mut().for_each(|point| *point = transform.transform_point3(*point));
        self.normals.iter_mut().for_each(|normal| *normal = (for_normals * *normal).normalize_or(Vec3::Y));
        self.lods.iter_mut().for_each(|(error, _)| *error *= transform.matrix3.y_axis.length());
        if transform.matrix3.determinant() < 0.0 {
            self.turn_over();
        }
    }

    /// A moved copy.
    pub fn transformed(&self, transform: Affine3A) -> Self {
        let mut copy = self.clone();
        copy.transform(transform);
        copy
    }

    /// Moves each vertex with its joints, by linear blend skinning. `joints` hold the inverse bind matrices already.
    pub fn skin(&mut self, influences: &[Influence], joints: &[Mat4]) {
        for (index, Influence { joints: own, weights }) in influences.iter().enumerate() {
            let matrix: Mat4 = (0..4).map(|slot| joints[usize::from(own[slot])] * weights[slot]).sum();
            let turn = Mat3A::from_mat4(matrix);
            self.positions[index] = turn * self.positions[index] + matrix.w_axis.truncate();
            if let Some(normal) = self.normals.get_mut(index) {
                *normal = (turn * *normal).normalize_or(Vec3::Y);
            }
            if index == 0 && turn.determinant() < 0.0 {
                self.turn_over();
            }
        }
    }

    /// New `triangles` over copies of these `vertices`, in this order.
    pub fn picked(&self, vertices: &[u32], triangles: Vec<[u32; 3]>) -> Self {
        fn pick<T: Copy>(values: &[T], vertices: &[u32]) -> Vec<T> {
            if values.is_empty() { Vec::new() } else { vertices.iter().map(|&at| values[at as usize]).collect() }
        }
        Self {
            positions: pick(&self.positions, vertices),
            normals: pick(&self.normals, vertices),
            uvs: pick(&self.uvs, vertices),
            second_uvs: pick(&self.second_uvs, vertices),
            colours: pick(&self.colours, vertices),
            triangles,
            lods: Vec::new(),
        }
    }

    /// The vertices that `triangles` use, in order of first use, and the triangles over that list.
    pub fn renumbered(&self, triangles: impl IntoIterator<Item = [u32; 3]>) -> (Vec<u32>, Vec<[u32; 3]>) {
        let (mut used, mut places) = (Vec::new(), vec![u32::MAX; self.positions.len()]);
        let mut place = |corner: u32| {
            if places[corner as usize] == u32::MAX {
                places[corner as usize] = used.len() as u32;
                used.push(corner);
            }
            places[corner as usize]
        };
        let triangles = triangles.into_iter().map(|corners| corners.map(&mut place)).collect();
        (used, triangles)
    }

    /// Those of its triangles, with only the vertices that they use.
    pub fn subset(&self, triangles: impl IntoIterator<Item = [u32; 3]>) -> Self {
        let (used, triangles) = self.renumbered(triangles);
        self.picked(&used, triangles)
    }

    /// If it has no normals it gets one for each face, which is what glTF means by that. Each corner of each triangle is
    /// then a vertex, in order.
    #[must_use]
    pub fn shaded(self) -> Self {
        if !self.normals.is_empty() {
            return self;
        }
        let triangles = (0..self.triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
        let mut flat = self.picked(self.triangles.as_flattened(), triangles);
        let normal = |&[a, b, c]: &[Vec3; 3]| [(b - a).cross(c - a).normalize_or(Vec3::Y); 3];
        flat.normals = flat.positions.as_chunks().0.iter().flat_map(normal).collect();
        flat
    }

    /// The same surface, facing the other way.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.normals.iter_mut().for_each(|normal| *normal = -*normal);
        self.turn_over();
        self
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|corner| self.positions[corner as usize])
    }

    /// A point at the origin if there are no vertices.
    pub fn bounds(&self) -> Bounds {
        bounds_of(self.positions.iter().copied())
    }
}

/// A point at the origin if there are no points.
pub fn bounds_of(mut points: impl Iterator<Item = Vec3>) -> Bounds {
    let first = points.next().unwrap_or_default();
    points.fold(Bounds { min: first, max: first }, |bounds, point| Bounds {
        min: bounds.min.min(point),
        max: bounds.max.max(point),
    })
}

/// Joins two attributes of which either may be absent.
fn append_optional<T: Copy>(own: &mut Vec<T>, other: &[T], base: usize, total: usize, absent: T) {
    if !own.is_empty() || !other.is_empty() {
        own.resize(base, absent);
        own.extend_from_slice(other);
        own.resize(total, absent);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn triangle() -> Geometry {
        let positions = vec![Vec3::ZERO, Vec3::X, Vec3::Y];
        Geometry { positions, normals: vec![Vec3::Z; 3], triangles: vec![[0, 1, 2]], ..Geometry::default() }
    }

    #[test]
    fn a_mirrored_triangle_is_wound_to_match_its_normal() {
        let mirrored = triangle().transformed(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
        let [a, b, c] = mirrored.triangles[0].map(|corner| mirrored.positions[corner as usize]);
        assert_eq!((b - a).cross(c - a), mirrored.normals[0]);
    }

    #[test]
    fn a_part_with_no_levels_is_whole_in_each_level_of_what_it_joins() {
        let mut joined = triangle();
        joined.append(&Geometry { lods: vec![(0.5, vec![[2, 1, 0]])], ..triangle() });
        assert_eq!(joined.lods, [(0.5, vec![[0, 1, 2], [5, 4, 3]])]);
    }

    #[test]
    fn colours_stay_with_their_vertices_when_only_one_side_has_them() {
        let mut joined = triangle();
        joined.append(&Geometry { colours: vec![Vec4::X; 3], ..triangle() });
        joined.append(&triangle());
        assert_eq!(joined.colours, [[Vec4::ONE; 3], [Vec4::X; 3], [Vec4::ONE; 3]].concat());
        assert_eq!(joined.triangles[2], [6, 7, 8]);
    }
}
